/** Serves the demo, from Vite's build and its dev server, to one Chromium for the tests of the file that imports this. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, createServer, preview } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchBrowser } from '../../scripts/browsers.js';
import { DESKTOP, DemoPage } from './demo-page.js';

const scratch = mkdtempSync(join(tmpdir(), 'nearfield-demo-'));
const config = {
  root: fileURLToPath(new URL('../../examples/demo', import.meta.url)),
  cacheDir: join(scratch, 'cache'),
  build: { outDir: join(scratch, 'dist') },
  server: { host: '127.0.0.1', port: 0, watch: null },
  preview: { host: '127.0.0.1', port: 0 },
  logLevel: 'error',
};
const servers = {};
let browser;

beforeAll(async () => {
  await build(config);
  servers.build = await preview(config);
  servers.dev = await (await createServer(config)).listen();
  browser = await launchBrowser('chromium', ['--enable-unsafe-swiftshader']);
});

afterAll(async () => {
  await browser?.close();
  await Promise.all(Object.values(servers).map((server) => server.close()));
  rmSync(scratch, { recursive: true });
});

export async function newPage(device = DESKTOP) {
  const page = await browser.newPage(device);
  onTestFinished(() => page.close());
  return new DemoPage(page);
}

/** Opens a page that must get through the test without an error. */
export async function open(path, { device, server = 'build', initScript } = {}) {
  const demo = await newPage(device);
  onTestFinished(() => expect(demo.problems).toEqual([]));
  if (initScript) await demo.page.addInitScript(initScript);
  await demo.page.goto(addressOf(path, server));
  await demo.ready();
  return demo;
}

export const addressOf = (path, server = 'build') => servers[server].resolvedUrls.local[0] + path;

/** The panels are inside the screen, and nothing in them runs over. */
export async function expectFits({ page }) {
  const { width, height } = page.viewportSize();
  const overflow = (it) => it.scrollWidth - it.clientWidth;
  for (const panel of ['header', 'aside']) {
    const box = await page.locator(panel).boundingBox();
    expect(Math.min(box.x, box.y, width - box.x - box.width, height - box.y - box.height)).toBeGreaterThan(0);
    expect(await page.locator(panel).evaluate(overflow)).toBe(0);
  }
}
