import { expect, it } from 'vitest';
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
