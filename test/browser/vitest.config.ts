import { join } from 'node:path';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { BROWSERS, launchOptions, type BrowserName } from '../../scripts/browsers.js';

const root = join(import.meta.dirname, '../..');
const DEMO = 'test/browser/demo-*.test.ts';
const WEBKIT = 'test/browser/webkit.test.ts';
// No test depends on a clock: these only end a hang.
const timeouts = { testTimeout: 300_000, hookTimeout: 300_000 };

/** Tests that run inside the browser. One browser runs at a time, in `groupOrder`. */
function inside(browser: BrowserName, groupOrder: number): TestProjectInlineConfiguration {
  return {
    root,
    test: {
      ...timeouts,
      include: ['test/browser/*.test.ts'],
      exclude: [DEMO, WEBKIT],
      sequence: { groupOrder },
      fileParallelism: false,
      browser: {
        enabled: true,
        headless: true,
        screenshotFailures: false,
        provider: playwright({ launchOptions: launchOptions(browser) }),
        instances: [{ browser, name: browser }],
      },
    },
  };
}

/** Tests that run in Node and drive a browser from outside. */
function outside(name: string, files: string, groupOrder: number): TestProjectInlineConfiguration {
  return {
    root,
    test: { ...timeouts, name, include: [files], fileParallelism: false, sequence: { groupOrder } },
  };
}

export default defineConfig({
  root,
  test: {
    globalSetup: ['test/browser/node-answers.ts'],
    projects: [
      ...BROWSERS.map(inside),
      outside('demo', DEMO, BROWSERS.length),
      outside('webkit', WEBKIT, BROWSERS.length + 1),
    ],
  },
});
