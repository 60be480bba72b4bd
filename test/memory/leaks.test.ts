import { describe, expect, it } from 'vitest';
import { inChild } from '../support/child.js';
import { BACKENDS, cross } from '../support/matrix.js';
import { spread } from '../support/spread.js';

const MEGABYTE = 2 ** 20;

/** Creates and drops 100,000 indexes, and reports what stays behind. */
async function createAndDrop({ load }, { backend, dispose }) {
  const spatial = await load({ backend });
  const structures = ['auto', 'quadtree', 'bvh', 'grid', 'spatial-hash'];
  const survivor = spatial.createIndex({ capacity: 2 });
  survivor.buildFrom([0, 0, 5, 5]);
  const { positions: orphan } = spatial.createIndex({ capacity: 2 });
  orphan.fill(7);

  async function usageAfter(count) {
    for (let i = 0; i < count; i++) {
      const index = spatial.createIndex({ capacity: 8 + (i % 50), structure: structures[i % 5] });
      index.buildFrom([i, 0, 1, 1]);
      index.closest([0, 0]);
      if (dispose) index.dispose();
    }
    for (let pass = 0; pass < 3; pass++) {
      await new Promise((resolve) => setTimeout(resolve, 10));
      globalThis.gc();
    }
    return process.memoryUsage();
  }

  const [early, late] = [await usageAfter(5000), await usageAfter(95_000)];
  return {
    heap: late.heapUsed - early.heapUsed,
    external: late.external - early.external,
    resident: late.rss - early.rss,
    survivors: [survivor.closest([4, 4]), ...orphan],
  };
}

it.each(spread(cross({ backend: BACKENDS, dispose: [true, false] }), 0, 5))(
  '100,000 indexes on $backend leave nothing behind (dispose: $dispose)',
  async (input) => {
    const grown = await inChild(createAndDrop, { flags: ['--expose-gc'], input });
    expect(grown.heap).toBeLessThan(2 * MEGABYTE);
    expect(grown.external).toBeLessThan(70 * MEGABYTE);
    expect(grown.resident).toBeLessThan(150 * MEGABYTE);
    expect(grown.survivors).toEqual([1, 7, 7, 7, 7]);
  },
);

/** Returns the most that the process has grown by, and the bytes of the index. */
async function growInSteps({ load }, { backend, layout }) {
  const spatial = await load({ backend });
  const before = process.memoryUsage().rss;
  const index = spatial.createIndex({ capacity: 100, shape: 'sphere', layout });
  for (let capacity = 200; capacity <= 80_000; capacity += 100) {
    index.reserve(capacity);
    for (let id = capacity - 100; id < capacity; id++) index.insert(id);
  }
  const grown = globalThis.peakMemory() - before;
  return { grown, bytes: spatial.createIndex({ capacity: 80_000, shape: 'sphere' }).stats().bytes };
}

it.each(cross({ backend: ['simd', 'js'], layout: ['interleaved', 'planar'] }))(
  'growing 100 at a time on $backend, $layout, takes at most three times the index',
  async (input) => {
    const { grown, bytes } = await inChild(growInSteps, { input });
    expect(grown).toBeLessThan(3 * bytes);
  },
);

/** One job, in which no finalizer runs and nothing asks for a collection. Returns the most memory that it held. */
async function churn({ load }, { backend, end, isOldEngine }) {
  if (isOldEngine) for (const name of ['WeakRef', 'FinalizationRegistry']) delete globalThis[name];
  const spatial = await load({ backend });
  for (let i = 0; i < 3000; i++) {
    const index = spatial.createIndex({ capacity: [50, 2000, 20_000, 20_000, 100_000][i % 5] });
    index.reserve(index.capacity + 1);
    index.build(50);
    const tracker = spatial.createTracker();
    tracker.track(index.nearest([0, 0], 9));
    if (end === 'dispose' || (end === 'either' && i % 2)) for (const each of [index, tracker]) each.dispose();
  }
  return globalThis.peakMemory();
}

// The arrays alone come to 1.3 GiB if they are kept.
it.each(
  spread(
    cross({ backend: ['simd', 'js'], isOldEngine: [false, true], end: ['dispose', 'drop', 'either'] }),
    0,
    5,
  ),
)('thousands of indexes grow and end in bounded memory: %j', async (input) => {
  expect(await inChild(churn, { input })).toBeLessThan(400 * MEGABYTE);
});

describe.each(['simd', 'js'])('what is dropped on %s', (backend) => {
  it.each(['index', 'tracker'])('leaves the room of each %s to be used again', async (kind) => {
    async function dropAmongSurvivors({ load }, { backend, kind }) {
      const spatial = await load({ backend });
      const [survivors, orphans] = [[], []];
      function round() {
        const survivor = spatial.createIndex({ capacity: 10 });
        survivor.build(10);
        survivors.push(survivor);
        const rows = survivor.nearestEach(new Float32Array(100), 10);
        for (let i = 0; i < 40; i++) {
          if (kind === 'tracker') spatial.createTracker().track(rows);
          else orphans.push(spatial.createIndex({ capacity: 10 }).positions.fill(7));
        }
      }
      for (let i = 0; i < 30; i++) {
        round();
        globalThis.gc();
        await new Promise((resolve) => setTimeout(resolve, 5));
      }
      const memories = [...new Set(survivors.map((it) => it.positions.buffer))];
      return {
        bytes: memories.reduce((sum, it) => sum + it.byteLength, 0),
        isIntact: orphans.every((it) => it.every((x) => x === 7)) && survivors.every((it) => it.size === 10),
      };
    }
    const input = { backend, kind };
    const { bytes, isIntact } = await inChild(dropAmongSurvivors, { flags: ['--expose-gc'], input });
    // Over 80 MiB are dropped.
    expect(bytes).toBeLessThan(16 * MEGABYTE);
    expect(isIntact).toBe(true);
  });

  it.each(['drop', 'dispose'])('is not held by a small survivor, nor by the load (%s)', async (end) => {
    async function keepOne({ load }, { backend, end }) {
      const spatial = await load({ backend });
      const before = process.memoryUsage().external;
      const small = [];
      (() => {
        for (let i = 0; i < 200; i++) {
          const index = spatial.createIndex({ capacity: i % 50 ? 90_000 : 500_000 });
          if (i % 10 === 0) small.push(spatial.createIndex({ capacity: 10 }));
          if (end === 'dispose') index.dispose();
        }
      })();
      for (let pass = 0; pass < 5; pass++) {
        globalThis.gc();
        await new Promise((resolve) => setTimeout(resolve, 10));
      }
      return [process.memoryUsage().external - before, small.length, spatial.backend];
    }
    const [held] = await inChild(keepOne, { flags: ['--expose-gc'], input: { backend, end } });
    expect(held).toBeLessThan(8 * MEGABYTE);
  });
});
