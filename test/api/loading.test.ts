import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { load } from 'nearfield';
import { afterAll, describe, expect, it } from 'vitest';
import { inChild } from '../support/child.js';
import { row } from '../support/fixtures.js';
import { indexOf } from '../support/items.js';
import { BACKENDS } from '../support/matrix.js';

const fileOf = (backend: string) => new URL(`../../dist/${backend}.wasm`, import.meta.url);
const simdBytes = readFileSync(fileOf('simd'));
const EMPTY_MODULE = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);

const server = createServer((request, response) => {
  const [status, type, body] = {
    '/simd.wasm': [200, 'application/wasm', simdBytes],
    '/mislabelled.wasm': [200, 'text/plain', simdBytes],
    '/page.wasm': [200, 'text/html', '<!doctype html><title>Home</title>'],
  }[request.url] ?? [404, 'text/plain', 'Not found'];
  response.writeHead(status, { 'content-type': type, connection: 'close' }).end(body);
});
await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
afterAll(() => server.close());
const hosted = (name: string) => `http://127.0.0.1:${server.address().port}/${name}`;

function expectWorking(spatial, backend: string) {
  expect(spatial).toMatchObject({ backend, fallbackReason: undefined });
  expect(indexOf(spatial, {}, row(9)).closest([6.2, 1])).toBe(6);
}

describe('load', () => {
  it.each([undefined, {}, { backend: 'auto' }])('takes simd where it runs, given %j', async (options) => {
    expectWorking(await load(options), 'simd');
  });

  it.each(BACKENDS)('takes %s by name', async (backend) => expectWorking(await load({ backend }), backend));

  it.each([
    ['bytes', () => simdBytes],
    ['an ArrayBuffer', () => new Uint8Array(simdBytes).buffer],
    ['a module', () => new WebAssembly.Module(simdBytes)],
    ['a Response', () => new Response(simdBytes)],
    ['a file URL', () => fileOf('simd')],
    ['a file URL string', () => fileOf('simd').href],
    ['a web URL', () => new URL(hosted('simd.wasm'))],
    ['a web URL string', () => hosted('simd.wasm')],
    ['a file served with the wrong type', () => hosted('mislabelled.wasm')],
  ])('takes the kernel as %s', async (_, source) =>
    expectWorking(await load({ wasm: { simd: source() } }), 'simd'),
  );

  it('takes a hosted scalar kernel', async () => {
    expectWorking(await load({ backend: 'scalar', wasm: { scalar: fileOf('scalar') } }), 'scalar');
  });

  it.each([
    ['a missing file', () => fileOf('absent'), /absent\.wasm/],
    ['a 404', () => hosted('absent.wasm'), /404/],
    ['an HTML page', () => hosted('page.wasm'), /not .*WebAssembly/],
    ['no bytes', () => new Uint8Array(0), /not .*WebAssembly/],
    ['a file cut short', () => simdBytes.subarray(0, 5000), /WebAssembly/],
    ['a file from another release', () => EMPTY_MODULE, /release/],
    ['a module from another release', () => new WebAssembly.Module(EMPTY_MODULE), /release/],
  ])('rejects %s, and does not hide it by falling back', async (_, source, message) => {
    await expect(load({ wasm: { simd: source() } })).rejects.toThrow(message);
  });

  it('rejects an unknown backend, and lists the known', async () => {
    await expect(load({ backend: 'gpu' })).rejects.toThrow(/^(?=.*backend)(?=.*gpu)(?=.*scalar)/);
  });
});

describe('where a backend cannot run', () => {
  async function tryEveryBackend({ load }, platform) {
    if (platform !== 'as it is') {
      const { Module, compile, instantiate, validate } = WebAssembly;
      // Stands in for an engine without SIMD, whose instructions begin with 0xfd. The scalar kernel has that
      // byte only in its operands.
      const scalar = process.getBuiltinModule('node:fs').readFileSync('dist/scalar.wasm');
      const usesSimd = (bytes) => bytes.includes(0xfd) && !scalar.equals(bytes);
      const refused = (bytes) =>
        !(bytes instanceof Module) && (platform === 'strict policy' || usesSimd(bytes));
      const guard = (bytes) => {
        if (refused(bytes)) throw new WebAssembly.CompileError(`refused: ${platform}`);
        return bytes;
      };
      WebAssembly.validate = (bytes) => validate(bytes) && (platform === 'strict policy' || !refused(bytes));
      WebAssembly.compile = async (bytes) => compile(guard(bytes));
      WebAssembly.instantiate = async (bytes, imports) => instantiate(guard(bytes), imports);
      WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(guard(bytes)) });
    }
    const named = (backend) => load({ backend }).then(() => 'loads', String);
    const spatial = await load();
    const { backend, fallbackReason } = spatial;
    const index = spatial.createIndex({ capacity: 3 });
    index.buildFrom([0, 0, 5, 5, 9, 9]);
    const closest = index.closest([6, 6]);
    return { backend, fallbackReason, closest, simd: await named('simd'), scalar: await named('scalar') };
  }

  const saying = (pattern: RegExp) => expect.stringMatching(pattern);

  it('steps down to scalar without SIMD', async () => {
    expect(await inChild(tryEveryBackend, { input: 'no SIMD' })).toMatchObject({
      backend: 'scalar',
      fallbackReason: saying(/simd/i),
      closest: 1,
      simd: saying(/Error.*simd/i),
      scalar: 'loads',
    });
  });

  it('steps down to scalar where SIMD computes wrong results', async () => {
    async function loadOnFaultyEngine({ load }) {
      const { Instance } = WebAssembly;
      WebAssembly.Instance = function (module, imports) {
        const { exports } = new Instance(module, imports);
        WebAssembly.Instance = Instance;
        return { exports: { ...exports, ask: () => 0 } };
      };
      return load();
    }
    expect(await inChild(loadOnFaultyEngine)).toEqual({
      threads: 1,
      backend: 'scalar',
      fallbackReason: saying(/wrong.*SIMD/),
    });
  });

  it('steps down to js where compiling is forbidden', async () => {
    expect(await inChild(tryEveryBackend, { input: 'strict policy' })).toMatchObject({
      backend: 'js',
      fallbackReason: saying(/policy/),
      closest: 1,
      simd: saying(/Error.*policy/),
      scalar: saying(/Error.*policy/),
    });
  });

  it('steps down to js under node --jitless, which has no WebAssembly', async () => {
    expect(await inChild(tryEveryBackend, { input: 'as it is', flags: ['--jitless'] })).toMatchObject({
      backend: 'js',
      fallbackReason: saying(/WebAssembly/),
      closest: 1,
      simd: saying(/Error.*WebAssembly/),
      scalar: saying(/Error.*WebAssembly/),
    });
  });
});
