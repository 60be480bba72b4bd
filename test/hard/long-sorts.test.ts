// Sorts of lists so long that the leading bits of a bucket no longer fit in a word beside an entry's index.

import { describe, expect, it } from 'vitest';
import { released } from '../support/backends.js';
import { Random, range } from '../support/random.js';

const COUNT = 70_000;

/** Each gives an item's place on the x axis, which is its distance from the origin. */
const PLACES: Record<string, (random: Random, id: number) => number> = {
  'even over an area': (random) => Math.sqrt(random.real(1, 1e6)),
  'in runs of ties': (random) => Math.floor(random.real(0, 3000)),
  'over many magnitudes': (random) => 2 ** random.real(-30, 30),
  'close together, but for one': (random, id) => (id ? random.real(100, 101) : 1e9),
  'in two far clumps': (random, id) => random.real(1, 100) + (id % 2) * 1000,
  'all alike': () => 7,
};

describe.each(['simd', 'js'])('%s', (backend) => {
  it.each(Object.keys(PLACES))('sorts distances that are %s', (name) => {
    const random = new Random(1);
    const xs = Float32Array.from(range(COUNT), (id) => PLACES[name](random, id));
    const index = released[backend].createIndex({ capacity: COUNT, structure: 'kd-tree' });
    xs.forEach((x, id) => (index.positions[2 * id] = x));
    index.build(COUNT);

    const expected = range(COUNT).sort((a, b) => xs[a] - xs[b] || a - b);
    for (const k of [COUNT, 50_000]) {
      const { ids } = index.nearest([0, 0], k);
      expect(ids).toHaveLength(k);
      expect(ids.findIndex((id, rank) => id !== expected[rank])).toBe(-1);
    }
  });
});
