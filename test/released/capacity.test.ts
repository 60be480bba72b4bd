// The largest indexes that release 0.1.0 could create, just under the 2 GiB limit, can still be created.
import { load } from 'nearfield';
import { expect, it } from 'vitest';

const spatial = await load();

it.each([
  { structure: 'bvh', shape: 'box', capacity: 7_886_575 },
  { structure: 'grid', shape: 'box', capacity: 7_661_439 },
  { structure: 'spatial-hash', shape: 'box', capacity: 7_448_802 },
  { structure: 'auto', stride: 64, capacity: 5_404_960 },
  { structure: 'brute-force', stride: 64, capacity: 6_876_321 },
  { structure: 'octree', stride: 400, capacity: 1_244_503 },
  { structure: 'brute-force', stride: 20_000, capacity: 26_788 },
])('creates %o', (options) => {
  const index = spatial.createIndex({ axes: 'xyz', ...options });
  index.build([options.capacity - 1]);
  expect(index.closest([1, 1, 1])).toBe(options.capacity - 1);
  index.dispose();
});
