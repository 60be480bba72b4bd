/** Serves folders on loopback and opens their pages in a real browser. */
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Browser } from 'playwright';
import sirv from 'sirv';
import { createServer as createViteServer } from 'vite';
import { afterAll, beforeAll } from 'vitest';
import { launchBrowser, type BrowserName } from '../../scripts/browsers.js';

export interface Site {
  url: string;
  close(): Promise<void>;
}

export interface StaticSite extends Site {
  /** The path of every request so far. */
  requests: string[];
}

export interface Serving {
  headers?: Record<string, string>;
  routes?: Record<string, RequestListener>;
}

export async function serve(
  folder: string,
  { headers = {}, routes = {} }: Serving = {},
): Promise<StaticSite> {
  const requests: string[] = [];
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    const [path] = request.url!.split('?');
    requests.push(path);
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    (routes[path] ?? files)(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    requests,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

export async function serveWithVite(root: string, { headers }: Serving = {}): Promise<Site> {
  const server = await createViteServer({
    root,
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, headers },
  });
  await server.listen();
  return { url: server.resolvedUrls!.local[0], close: () => server.close() };
}

/** Writes an index.html that runs one script. */
export function writePage(folder: string, script: string, type = 'module'): void {
  const html = `<!doctype html><link rel="icon" href="data:,"><body><script type="${type}" src="${script}"></script>`;
  writeFileSync(join(folder, 'index.html'), html);
}

export const useChromium = (args: string[] = []) => useBrowser('chromium', args);

/** Keeps one browser for the tests of the enclosing file or `describe`. */
export function useBrowser(name: BrowserName, args: string[] = []): () => Browser {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser(name, args);
  });
  afterAll(() => browser?.close());
  return () => browser;
}
