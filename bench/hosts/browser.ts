/** Runs trials in a browser, on a page served from localhost. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { launchBrowser, type BrowserName, type Tab } from '../../scripts/browsers.js';
import { openWebKit } from '../../scripts/webkit.js';
import type { Outcome } from '../harness/task.js';
import { checkouts, ENTRIES, entryOf, ROOT, type Host } from './host.js';

const PAGE =
  '<!doctype html><title>nearfield benchmark</title><script type="module" src="/own/page.js"></script>';

// Browsers coarsen their clocks on pages without these.
const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

// static-kdtree pools its arrays with a package that asks Node's `Buffer` whether each array is one.
const withoutBuffer: Plugin = {
  name: 'without-buffer',
  setup(build) {
    build.onResolve({ filter: /^buffer$/ }, ({ path }) => ({ path, namespace: 'absent' }));
    build.onLoad({ filter: /./, namespace: 'absent' }, () => ({
      contents: 'export const Buffer = { isBuffer: () => false };',
    }));
  },
};

/** An entry point that the checkout lacks is left out of the bundle, so only a row that imports it fails. */
function fromCheckout(checkout: string): Plugin {
  return {
    name: 'from-checkout',
    setup(build) {
      build.onResolve({ filter: ENTRIES }, ({ path }) => {
        const entry = entryOf(checkout, path);
        return existsSync(entry) ? { path: entry } : { path, external: true };
      });
    },
  };
}

async function servePage(against?: string): Promise<Server> {
  const scripts = new Map<string, Uint8Array>();
  for (const [name, checkout] of checkouts(against)) {
    const { outputFiles } = await build({
      entryPoints: ['page.ts', 'web-worker.ts'].map((file) => join(ROOT, 'bench/hosts', file)),
      outdir: 'unwritten',
      write: false,
      bundle: true,
      splitting: true,
      format: 'esm',
      define: { global: 'globalThis' },
      plugins: [fromCheckout(checkout), withoutBuffer],
    });
    for (const file of outputFiles) scripts.set(`/${name}/${basename(file.path)}`, file.contents);
  }
  const server = createServer(({ url = '' }, response) => {
    const [type, body] = url === '/' ? ['text/html', PAGE] : ['text/javascript', scripts.get(url)];
    response.writeHead(body ? 200 : 404, { 'Content-Type': type, ...ISOLATION }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

async function openWithPlaywright(name: BrowserName): Promise<Tab> {
  const browser = await launchBrowser(name);
  try {
    const page = await browser.newPage();
    return {
      version: browser.version(),
      goto: (url) => page.goto(url),
      evaluate: (expression) => page.evaluate(expression),
      close: () => browser.close(),
    };
  } catch (error) {
    await browser.close();
    throw error;
  }
}

export async function openBrowser(name: BrowserName | 'webkit', against?: string): Promise<Host> {
  const tab = await (name === 'webkit' ? openWebKit() : openWithPlaywright(name));
  let server: Server | undefined;
  const close = async (): Promise<void> => {
    await tab.close();
    server?.close();
  };
  try {
    server = await servePage(against);
    await tab.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    if (!(await tab.evaluate('crossOriginIsolated'))) throw new Error(`${name} would not isolate the page`);
    return {
      name,
      version: tab.version,
      run: (trial) => tab.evaluate<Outcome>(`runTrial(${JSON.stringify(trial)})`),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
