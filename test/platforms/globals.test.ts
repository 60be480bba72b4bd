/** Hosts that lack the web's globals, or have their own: Jest with jsdom, mini-games, React Native. */
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { BACKENDS } from '../support/matrix.js';
import { answersOf, bundle, createHost, kernelBytes } from './host.js';

class Utf8Decoder {
  constructor(label = 'utf-8') {
    if (label !== 'utf-8') throw new RangeError(`${label} is not supported`);
  }
}

describe.each([
  ['no TextDecoder', {}],
  ['a TextDecoder for UTF-8 only', { TextDecoder: Utf8Decoder }],
])('a host with %s', (_, globals) => {
  it.each(BACKENDS)('runs %s', async (backend) => {
    expect(answersOf(await createHost({ globals }).load({ backend }))).toEqual([1, 1]);
  });
});

it('runs on js with no WebAssembly either', async () => {
  const spatial = await createHost({ globals: { WebAssembly: undefined } }).load();
  expect(spatial).toMatchObject({ backend: 'js', fallbackReason: 'WebAssembly is not available' });
  expect(answersOf(spatial)).toEqual([1, 1]);
});

it('runs when a bundler evaluates every chunk at the start, as Rollup does for one file', async () => {
  const dist = new URL('../../dist', import.meta.url);
  const files = readdirSync(dist).filter((file) => file.endsWith('.js') && !file.startsWith('node'));
  const code = await bundle({
    entryPoints: undefined,
    ignoreAnnotations: true,
    stdin: {
      contents: `${files.map((file) => `import './${file}';`).join('')} export * from './index.js';`,
      resolveDir: fileURLToPath(dist),
    },
  });
  expect(answersOf(await createHost({ code }).load())).toEqual([1, 1]);
});

it("Node's entry differs from the one tested here only in its simd chunk", () => {
  const [index, node] = ['index', 'node'].map((name) =>
    readFileSync(new URL(`../../dist/${name}.js`, import.meta.url), 'utf8').replace(
      /"\.\/(node-)?simd-\w+\.js"/,
      '',
    ),
  );
  expect(node).toBe(index);
});

it('has the loader word a failed assertion', async () => {
  let imports;
  const prepare = (wasm) => {
    wasm.Instance = new Proxy(wasm.Instance, {
      construct: (Instance, [module, given]) => new Instance(module, (imports = given)),
    });
  };
  await createHost({ prepare }).load();
  expect(() => imports.env.abort(4, 4, 12, 3)).toThrow(/^abort: .*:12:3$/);
});

describe('a hosted kernel, in a host with no URL', () => {
  const file = new URL('../../dist/simd.wasm', import.meta.url);

  it.each([
    ['bytes', () => kernelBytes('simd')],
    ['an ArrayBuffer', () => kernelBytes('simd').buffer],
    ['a module', () => new WebAssembly.Module(kernelBytes('simd'))],
    ['a URL', () => file],
    ['a URL string', () => file.href],
  ])('may be %s from another realm', async (_, source) => {
    const spatial = await createHost({ globals: { process } }).load({ wasm: { simd: source() } });
    expect(spatial).toMatchObject({ backend: 'simd', fallbackReason: undefined });
  });

  it('is refused if it is of no known kind', async () => {
    for (const simd of [5, null, {}]) {
      await expect(createHost().load({ wasm: { simd } })).rejects.toThrow(/wasm\.simd must be a URL/);
    }
  });
});
