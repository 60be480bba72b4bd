/** `load({ wasm })` with the shipped files, hosted well and badly. */
import { readFileSync, writeFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { version } from '../../package.json';
import {
  answeredBy,
  copyApp,
  importByPath,
  reportFromNode,
  reportFromPage,
  type Request,
} from './reports.js';
import { serve, useChromium, type StaticSite } from './site.js';

const app = importByPath(copyApp());
const shipped = (backend: string) => createRequire(join(app, 'main.js')).resolve(`nearfield/${backend}.wasm`);
const simd = readFileSync(shipped('simd'));

/** A kernel ends with a custom section that names its release. This changes the major version there. */
function ofAnotherRelease(kernel: Buffer) {
  const changed = Buffer.from(kernel);
  changed[kernel.lastIndexOf(`nearfield${version}`) + 'nearfield'.length] ^= 1;
  return changed;
}

function answer(status: number, type: string, body: string | Buffer): RequestListener {
  return (_, response) => response.writeHead(status, { 'Content-Type': type }).end(body);
}

const WASM = 'application/wasm';
const routes = {
  '/simd.wasm': answer(200, WASM, simd),
  '/scalar.wasm': answer(200, WASM, readFileSync(shipped('scalar'))),
  '/mistyped.wasm': answer(200, 'text/html', simd),
  '/a.wasm': answer(404, 'text/html', '<h1>Not found</h1>'),
  '/b.wasm': answer(200, 'text/html', '<!doctype html><title>Game</title>'),
  '/c.wasm': answer(200, WASM, ofAnotherRelease(simd)),
  '/d.wasm': answer(200, WASM, Buffer.from('\0asm\x01\0\0\0')),
  '/e.wasm': answer(200, WASM, simd.subarray(0, 1000)),
  '/f.wasm': answer(200, WASM, ''),
  '/g.wasm': (request) => request.destroy(),
} satisfies Record<string, RequestListener>;

// Messages quote the URL, so these names say nothing that a pattern could match.
const BAD_FILES: [string, keyof typeof routes, RegExp][] = [
  ['a 404', '/a.wasm', /404/],
  ['an HTML page', '/b.wasm', /HTML/],
  ['a file from another release', '/c.wasm', /release/],
  ["another program's module", '/d.wasm', /release/],
  ["the other backend's file", '/scalar.wasm', /scalar build/],
  ['a file cut short', '/e.wasm', /damaged/],
  ['an empty file', '/f.wasm', /not WebAssembly/],
  ['a dropped connection', '/g.wasm', /g\.wasm/],
];

const browser = useChromium();
let site: StaticSite;
const at = (path: string) => new URL(path, site.url).href;

beforeAll(async () => {
  site = await serve(app, { routes });
});
afterAll(() => site.close());

describe.each([
  ['Node', (request: Request) => reportFromNode(request)],
  ['Chromium', (request: Request) => reportFromPage(browser(), site, request)],
])('%s', (_, report) => {
  test.each(['string', 'URL', 'Response', 'ArrayBuffer', 'Uint8Array', 'Module'])(
    'takes a %s',
    async (form) => {
      expect(await report({ wasm: { simd: at('/simd.wasm') }, form })).toEqual(answeredBy('simd'));
      // Shows that the argument was used, and not the embedded copy.
      const stale = await report({ wasm: { simd: at('/c.wasm') }, form });
      expect(stale).toEqual({ error: expect.stringMatching(/release/) });
    },
  );

  test.each(['simd', 'scalar'])('fetches only the file of %s when that is in use', async (backend) => {
    site.requests.length = 0;
    const wasm = { simd: at('/simd.wasm'), scalar: at('/scalar.wasm') };
    expect(await report({ backend, wasm })).toEqual(answeredBy(backend));
    expect(site.requests.filter((path) => path.endsWith('.wasm'))).toEqual([`/${backend}.wasm`]);
  });

  test('loads a file served with the wrong MIME type', async () => {
    expect(await report({ wasm: { simd: at('/mistyped.wasm') } })).toEqual(answeredBy('simd'));
  });

  test.each(BAD_FILES)('rejects %s, says so, and does not fall back', async (_, path, message) => {
    const wasm = { simd: at(path), scalar: at('/scalar.wasm') };
    expect(await report({ wasm })).toEqual({ error: expect.stringMatching(message) });
  });
});

test('a page takes a relative URL', async () => {
  expect(await reportFromPage(browser(), site, { wasm: { simd: 'simd.wasm' } })).toEqual(answeredBy('simd'));
});

describe.each(['string', 'URL'])('Node, given a file: %s', (form) => {
  const report = (path: string) => reportFromNode({ wasm: { simd: pathToFileURL(path).href }, form });

  test('reads the file', async () => {
    expect(await report(shipped('simd'))).toEqual(answeredBy('simd'));
  });

  test('names a file that is missing', async () => {
    expect(await report(join(app, 'absent.wasm'))).toEqual({ error: expect.stringContaining('absent.wasm') });
  });

  test('rejects a file that is not WebAssembly', async () => {
    const path = join(app, 'text.wasm');
    writeFileSync(path, 'Some text');
    expect(await report(path)).toEqual({ error: expect.stringContaining('not WebAssembly') });
  });
});
