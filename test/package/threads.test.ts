/** `load({ threads })` from the installed package, in real browsers and under every bundler. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { BROWSERS, type BrowserName } from '../../scripts/browsers.js';
import { spread } from '../support/spread.js';
import { esbuildBuild } from './bundlers.js';
import { run } from './commands.js';
import {
  answeredBy,
  copyApp,
  importByPath,
  reportFromPage,
  reportFromWebKit,
  type Request,
} from './reports.js';
import { SETUPS } from './setups.js';
import { serve, useBrowser, useChromium, type Site } from './site.js';
import { reportFromUndrivenFirefox } from './undriven.js';

const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src data:";
const PLAIN = 'a plain module script';

const sharedBy = (threads: number) => ({ threads, isSame: true, hasHelped: true });
const alone = (reason: RegExp) => ({
  threads: 1,
  threadsFallbackReason: expect.stringMatching(reason),
  isSame: true,
  hasHelped: false,
});

function useReporter(name: BrowserName | 'webkit') {
  if (name === 'webkit') return reportFromWebKit;
  const browser = useBrowser(name);
  return (site: Site, request: Request) => reportFromPage(browser(), site, request);
}

describe.each([...BROWSERS, 'webkit'] as const)('%s', (name) => {
  const reportFrom = useReporter(name);

  describe.each([
    ['a page', 'sharing.js', 1],
    ['a worker', 'sharing-in-worker.js', 0],
  ])('in %s', (_, entry, turn) => {
    async function report(setup: string, headers: Record<string, string>, threads = 2) {
      const start = (routes?) => SETUPS[setup](copyApp(entry), entry, { headers, routes });
      if (name === 'firefox' && entry === 'sharing-in-worker.js')
        return reportFromUndrivenFirefox(start, { threads });
      const site = await start();
      onTestFinished(site.close);
      return reportFrom(site, { threads });
    }

    // What a bundler does to the package is the same for any browser.
    test.each(name === 'chromium' ? spread(Object.keys(SETUPS), turn, 2) : [PLAIN])(
      'shares work, from %s',
      async (setup) => {
        expect(await report(setup, ISOLATION)).toEqual(sharedBy(2));
      },
    );

    test.each(spread([3, 8], turn))('gives the same answers on %i threads', async (threads) => {
      expect(await report(PLAIN, ISOLATION, threads)).toEqual(sharedBy(threads));
    });

    test('goes on with one thread without the headers', async () => {
      expect(await report(PLAIN, {})).toEqual(alone(/cross-origin isolated/));
    });

    test('goes on with one under a policy against workers from blobs, and shares once they are allowed', async () => {
      const under = (policy: string) => report(PLAIN, { ...ISOLATION, 'Content-Security-Policy': policy });
      expect(await under(POLICY)).toEqual(alone(/worker/));
      expect(await under(`${POLICY}; worker-src 'self' blob:`)).toEqual(sharedBy(2));
    });
  });
});

describe('Chromium', () => {
  const browser = useChromium();

  async function report(app: string, headers: Record<string, string>, request: Request) {
    const site = await serve(importByPath(app), { headers: { ...ISOLATION, ...headers } });
    onTestFinished(site.close);
    return reportFromPage(browser(), site, request);
  }

  test('goes on with one thread under Trusted Types, and shares once a default policy allows it', async () => {
    const headers = { 'Content-Security-Policy': "require-trusted-types-for 'script'" };
    expect(await report(copyApp('sharing.js'), headers, { threads: 2 })).toEqual(alone(/Trusted Types/));

    const app = copyApp('trusting.js');
    writeFileSync(
      join(app, 'trusting.js'),
      `trustedTypes.createPolicy('default', { createScriptURL: (url) => (url.startsWith('blob:') ? url : null) });
      import('./sharing.js');`,
    );
    expect(await report(app, headers, { threads: 2 })).toEqual(sharedBy(2));
  });

  test('has its workers let go of the memories of indexes that are dropped', async () => {
    expect(await report(copyApp('levels.js'), {}, { threads: 3 })).toEqual({ threads: 3, hasHelped: true });
  });

  // It still refuses a synchronous instance on the main thread, as it did at 4 KB until version 115, but now at 8 MB.
  describe('with a kernel too large for its main thread', () => {
    const wasm = { simd: '/padded.wasm' };

    function padded(entry: string) {
      const app = copyApp(entry);
      const kernel = readFileSync(join(app, 'node_modules/nearfield/dist/simd.wasm'));
      // A custom section of 2²⁴ bytes, with an empty name.
      const section = [Uint8Array.of(0, 0x80, 0x80, 0x80, 8), new Uint8Array(2 ** 24)];
      writeFileSync(join(app, wasm.simd), Buffer.concat([kernel, ...section]));
      return app;
    }

    test('stays on simd', async () => {
      expect(await report(padded('main.js'), {}, { wasm })).toEqual(answeredBy('simd'));
    });

    test('goes on with one thread on a page, and shares in a worker', async () => {
      const request = { wasm, threads: 2 };
      expect(await report(padded('sharing.js'), {}, request)).toEqual(alone(/main thread/));
      expect(await report(padded('sharing-in-worker.js'), {}, request)).toEqual(sharedBy(2));
    });
  });
});

describe('WebKit', () => {
  test('shares sweeps and slides on a mesh, with the bits of one thread', async () => {
    const site = await serve(importByPath(copyApp('hills.js')), { headers: ISOLATION });
    onTestFinished(site.close);
    const shared = { isSame: true, hasHelped: true, hasMet: true };
    expect(await reportFromWebKit(site, { threads: 2 })).toEqual({
      threads: 2,
      sweepEach: shared,
      slideEach: shared,
    });
  });
});

describe('Node', () => {
  const script = `import('nearfield').then(async ({ load }) => {
    const { compareThreads } = await import('./crowd.js');
    console.log(await compareThreads(load, { threads: 2 }));
  })`;

  test.each([
    ['this version', ''],
    ['one with no getBuiltinModule', 'delete process.getBuiltinModule;'],
  ])('shares work on %s', async (_, before) => {
    expect(JSON.parse(await run(copyApp(), process.execPath, '--eval', before + script))).toEqual(
      sharedBy(2),
    );
  });

  test('shares work from a minified bundle', async () => {
    const app = copyApp();
    writeFileSync(join(app, 'server.js'), script);
    const folder = await esbuildBuild(app, 'server.js', { platform: 'node', format: 'esm', minify: true });
    expect(JSON.parse(await run(folder, process.execPath, 'server.js'))).toEqual(sharedBy(2));
  });
});
