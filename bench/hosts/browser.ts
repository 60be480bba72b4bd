/** Runs trials in a browser, on a page served from localhost. */
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { launchBrowser, type BrowserName } from '../../scripts/browsers.js';
import type { Outcome } from '../harness/task.js';
import { checkouts, entryOf, ROOT, type Host } from './host.js';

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
      alias: { nearfield: entryOf(checkout) },
      define: { global: 'globalThis' },
      plugins: [withoutBuffer],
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

export async function openBrowser(name: BrowserName, against?: string): Promise<Host> {
  const browser = await launchBrowser(name);
  let server: Server | undefined;
  const close = async (): Promise<void> => {
    await browser.close();
    server?.close();
  };
  try {
    server = await servePage(against);
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    if (!(await page.evaluate('crossOriginIsolated'))) throw new Error(`${name} would not isolate the page`);
    return {
      name,
      version: browser.version(),
      run: (trial) => page.evaluate<Outcome>(`runTrial(${JSON.stringify(trial)})`),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
