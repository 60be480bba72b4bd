// Most run in a process of their own, which is killed if it overruns its heap or its time.
import { load } from 'nearfield';
import { describe, expect, it } from 'vitest';
import { Arenas } from '../../bindings/runtime/arenas.js';
import { Config } from '../../bindings/check/config.js';
import { PAGE } from '../../bindings/abi/kernel.js';
import { Index } from '../../bindings/saving/savable.js';
import { inChild } from '../support/child.js';
import { instancesOf } from '../support/kernels.js';
import { structuresFor } from '../support/matrix.js';
import { spread } from '../support/spread.js';

const MEGABYTE = 2 ** 20;
const SMALL_HEAP = '--max-old-space-size=128';

/** Fills an index to capacity with a shuffled lattice, where the answers are known without an oracle. */
async function fillAndQuery({ load }, { columns, rows, options }) {
  const count = columns * rows;
  const spatial = await load();
  const index = spatial.createIndex({ capacity: count, ...options });
  const { positions } = index;
  const width = positions.length / count;
  for (let id = 0; id < count; id++) {
    const place = (id * 7919) % count;
    positions[width * id] = place % columns;
    positions[width * id + 1] = Math.floor(place / columns);
  }
  index.build(count);

  const placeOf = (id) => positions.slice(width * id, width * (id + 1));
  const at = (x, y) => [x, y, 0];
  let found = 0;
  for (let i = 0; i < 200; i++) found += index.closest(placeOf(count - 1 - 997 * i)) === count - 1 - 997 * i;
  const { bytes, tested } = index.stats();
  const answers = {
    found,
    nearest: [...index.nearest(at(500, 500), 1000).distances.subarray(0, 6)],
    inRadius: index.withinRadius(at(500, 500), 10).count,
    onRay: index.raycast(at(-1, 7), at(1, 0), { radius: 0.25 }).count,
    everything: index.withinBox(at(0, 0), at(columns, rows), { sorted: false }).count,
  };
  return { answers, bytes, tested, resident: globalThis.peakMemory() };
}

async function expectFullIndexToWork(columns: number, rows: number, options: object) {
  const count = columns * rows;
  const input = { columns, rows, options };
  const { answers, bytes, tested, resident } = await inChild(fillAndQuery, { flags: [SMALL_HEAP], input });
  const nearest = [0, 1, 1, 1, 1, Math.fround(Math.SQRT2)];
  expect(answers).toEqual({ found: 200, nearest, inRadius: 317, onRay: columns, everything: count });
  expect(tested).toBeLessThanOrEqual(options.structure === 'brute-force' ? count : 2000);
  expect(bytes / count).toBeLessThanOrEqual(options.structure === 'octree' ? 300 : 220);
  expect(resident).toBeLessThan(100 * MEGABYTE + 200 * count);
}

describe('below the limits', () => {
  it.each(spread([...structuresFor('xy'), 'octree'], 2, 3))(
    '%s builds and queries 1,000,000 items',
    (structure) => expectFullIndexToWork(1000, 1000, { structure }),
  );

  it('the default structure builds and queries 8,388,608 items', () => expectFullIndexToWork(4096, 2048, {}));
});

describe('past the limits', () => {
  async function askTooMuch({ load, Pairs, Neighborhoods }, { structure, call }) {
    const spatial = await load();
    const index = spatial.createIndex({ capacity: 1_000_000, structure });
    index.build(1_000_000);
    const out = call === 'pairs' ? new Pairs() : new Neighborhoods();
    const args = { pairs: [], neighbors: [Infinity], nearestEach: [new Float32Array(2000), 1e6] }[call];
    let refusal;
    try {
      index[call](...args, call === 'pairs' ? { distance: 0, out } : { out });
    } catch (error) {
      refusal = String(error);
    }
    const resident = globalThis.peakMemory();
    return { refusal, left: out.count, after: [...index.nearest([1, 1], 3)], resident };
  }

  it.each([
    ...spread(['auto', 'brute-force', 'bvh', 'spatial-hash'], 0).map((structure) => ({
      structure,
      call: 'pairs',
    })),
    { structure: 'auto', call: 'neighbors' },
    { structure: 'quadtree', call: 'nearestEach' },
  ])('$call of a million coincident points is refused on $structure', async (input) => {
    const { refusal, left, after, resident } = await inChild(askTooMuch, {
      flags: [SMALL_HEAP],
      input,
      seconds: 60,
    });
    expect(refusal).toMatch(/^RangeError.*67,?108,?864/);
    expect([left, after]).toEqual([0, [0, 1, 2]]);
    expect(resident).toBeLessThan(1500 * MEGABYTE);
  });

  it('memory that the platform will not give is a RangeError, and the index lives on', async () => {
    async function outgrowThePlatform({ load }) {
      const spatial = await load();
      const index = spatial.createIndex({ capacity: 10 });
      index.buildFrom([0, 0, 5, 5]);
      const refusals = [() => spatial.createIndex({ capacity: 8e6 }), () => index.reserve(8e6)].map(
        (attempt) => {
          try {
            return attempt();
          } catch (error) {
            return String(error);
          }
        },
      );
      return { refusals, after: [index.capacity, index.closest([4, 4])] };
    }
    const { refusals, after } = await inChild(outgrowThePlatform, { flags: ['--wasm-max-mem-pages=2048'] });
    expect(refusals).toEqual([1, 2].map(() => expect.stringMatching(/^RangeError(?=.*memory)(?=.*\d)/i)));
    expect(after).toEqual([10, 1]);
  });

  it.each([
    ['createIndex', 100_000],
    ['createIndex', 500_000],
    ['reserve', 100_000],
  ])('%s for %i makes do with the exact size when more is refused', async (call, capacity) => {
    const options = { capacity };
    const { bytes } = (await load()).createIndex(options).stats();
    const instantiate = instancesOf('simd');
    const arenas = new Arenas((pages, imports) => {
      if (pages * PAGE > bytes + MEGABYTE / 2) throw new RangeError('out of address space');
      return instantiate(pages, imports);
    });
    const index = new Index(arenas, new Config(call === 'reserve' ? { capacity: capacity - 1 } : options));
    index.reserve(capacity);
    index.buildFrom([0, 0, 5, 5]);
    expect([index.capacity, index.closest([4, 4])]).toEqual([capacity, 1]);
  });
});
