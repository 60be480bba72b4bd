/** A main thread that may make an instance only asynchronously, as a page's in Chromium 114 and older. */
import { setImmediate } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { Kernel, PAGE } from '../../bindings/abi/kernel.js';
import { instantiatingAhead } from '../../bindings/loading/spares.js';
import { instancesOf } from '../support/kernels.js';
import { answersOf, createHost, kernelBytes } from './host.js';

/** Too large to share a memory. */
const LARGE = 200_000;

/** `made` has the memory of each instance, and `settle` waits for those that are under way. */
function oldChromium() {
  const host = { made: [], pending: [], mayInstantiate: true };
  const prepare = (wasm) => {
    const { instantiate } = wasm;
    for (const name of ['Module', 'Instance']) {
      wasm[name] = new Proxy(wasm[name], {
        construct() {
          throw new RangeError(`WebAssembly.${name} is disallowed on the main thread`);
        },
      });
    }
    wasm.instantiate = async (module, imports) => {
      if (!host.mayInstantiate) throw new Error('no instances');
      const making = instantiate(module, imports);
      host.pending.push(making);
      host.made.push(imports.env.memory);
      return making;
    };
  };
  const settle = () =>
    setImmediate()
      .then(() => Promise.all(host.pending))
      .then(() => setImmediate());
  const isOnWasm = (index) => host.made.some(({ buffer }) => buffer === index.positions.buffer);
  return Object.assign(host, createHost({ prepare }), { settle, isOnWasm });
}

function scattered(spatial, capacity = LARGE) {
  const index = spatial.createIndex({ capacity, shape: 'sphere' });
  for (let i = 0; i < 600; i++) index.positions[i] = (i * i * 0.37) % 30;
  index.radii.fill(0.5, 0, 300);
  index.build(300);
  return index;
}

const burst = (spatial, count: number) => Array.from({ length: count }, () => scattered(spatial));

describe.each(['simd', 'scalar'])('%s', (backend) => {
  it.each([
    ['the embedded copy', () => undefined],
    ['given bytes', () => kernelBytes(backend)],
    ['a given module', () => new WebAssembly.Module(kernelBytes(backend))],
  ])('runs from %s', async (_, source) => {
    const spatial = await oldChromium().load({ backend, wasm: { [backend]: source() } });
    expect(spatial).toMatchObject({ backend, fallbackReason: undefined });
    expect(answersOf(spatial)).toEqual([1, 1]);
  });

  it('gives the js kernel to indexes that outrun the spares, and all work together', async () => {
    const host = oldChromium();
    const indexes = burst(await host.load({ backend }), 6);
    expect(indexes.map(host.isOnWasm)).toEqual([true, true, true, true, false, false]);

    const answers = (index, against) =>
      JSON.stringify([index.pairs(), index.neighbors(3), index.pairs({ against }), [...index.save()]]);
    const expected = answers(...burst(await createHost().load({ backend }), 2));
    // prettier-ignore
    for (const [a, b] of [[0, 1], [0, 5], [5, 0], [4, 5]]) expect(answers(indexes[a], indexes[b])).toBe(expected);
  });
});

// The js kernel is made from the scalar one, and has the same data.
it('gives a block room on either kernel, whichever its memory was sized by', async () => {
  const instantiate = await instantiatingAhead(
    new WebAssembly.Module(kernelBytes('simd')),
    instancesOf('scalar'),
  );
  const kernels = Array.from({ length: 6 }, () => new Kernel(instantiate, 20));
  const mostAsked = 20 * PAGE - Math.min(...kernels.map(({ exports }) => exports.heapBase()));
  for (const { memory, exports } of kernels)
    expect(memory.buffer.byteLength - exports.heapBase()).toBeGreaterThanOrEqual(mostAsked);
});

it('takes simd by default', async () => {
  expect(await oldChromium().load()).toMatchObject({ backend: 'simd', fallbackReason: undefined });
});

it('replaces the spares that are used, and no more', async () => {
  const host = oldChromium();
  const spatial = await host.load();
  for (let round = 0; round < 3; round++) {
    const before = host.made.length;
    expect(burst(spatial, 6).filter(host.isOnWasm)).toHaveLength(4);
    await host.settle();
    expect(host.made.length - before).toBe(4);
  }
});

it('goes on if a spare cannot be made, and tries again', async () => {
  const host = oldChromium();
  const spatial = await host.load();
  host.mayInstantiate = false;
  burst(spatial, 4);
  await host.settle();
  host.mayInstantiate = true;
  expect(host.isOnWasm(scattered(spatial))).toBe(false);
  await host.settle();
  expect(host.isOnWasm(scattered(spatial))).toBe(true);
});

it('keeps a spare whose memory could not grow', async () => {
  const host = oldChromium();
  const spatial = await host.load();
  const { prototype } = host.WebAssembly.Memory;
  const { grow } = prototype;
  prototype.grow = () => {
    throw new RangeError('out of memory');
  };
  expect(() => scattered(spatial)).toThrow(/out of memory/);
  prototype.grow = grow;
  expect(burst(spatial, 4).every(host.isOnWasm)).toBe(true);
});

it('runs on one thread, and says why', async () => {
  expect(await oldChromium().load({ threads: 2 })).toMatchObject({
    backend: 'simd',
    threads: 1,
    threadsFallbackReason: expect.stringMatching(/main thread.*in a worker/),
  });
});

it('steps down if no instance may be made at all', async () => {
  const host = oldChromium();
  host.mayInstantiate = false;
  const spatial = await host.load();
  expect(spatial).toMatchObject({ backend: 'js', fallbackReason: expect.stringMatching(/no instances/) });
  expect(answersOf(spatial)).toEqual([1, 1]);
});
