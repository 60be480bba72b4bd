// The `…Each` calls: long lists against loops of single calls, and bad input. The conformance suite has the short lists.
import { Neighborhoods } from 'nearfield';
import { describe, expect, it } from 'vitest';
import { everyBuild } from '../support/backends.js';
import { built, row } from '../support/fixtures.js';
import { item } from '../support/items.js';
import { Random, times } from '../support/random.js';

const rowsOf = ({ offsets, ids, count }) =>
  times(count, (i) => [...ids.subarray(offsets[i], offsets[i + 1])]);

describe.each(Object.keys(everyBuild))('more rows than the kernel takes at once, on %s', (build) => {
  const ROWS = 1300;
  const random = new Random(3);
  const index = everyBuild[build].createIndex({ capacity: 200, shape: 'sphere' });
  index.positions.set(times(400, () => 100 * random.real()));
  index.radii.set(times(200, () => 2 * random.real()));
  index.layers.set(times(200, (id) => 1 << (id % 3)));
  index.build(200);

  const [from, to] = times(2, () => times(ROWS, () => times(2, () => 100 * random.real())));
  const reach = times(ROWS, (i) => i % 30);
  const mask = Int8Array.from(times(ROWS, (i) => (i % 9) - 1));
  const exclude = times(ROWS, (i) => (i % 201) - 1);
  const own = (i) => ({ mask: mask[i], exclude: exclude[i] });

  function expectRows(rows, single, members) {
    const singles = times(ROWS, single);
    expect(rowsOf(rows).join(';')).toBe(singles.map((hits) => hits.ids.join()).join(';'));
    for (const member of members)
      expect(rows[member].join()).toBe(singles.flatMap((hits) => [...hits[member]]).join());
  }

  it('equal `nearest`', () => {
    const rows = index.nearestEach(from.flat(), 3, { maxDistance: reach, mask, exclude });
    expectRows(rows, (i) => index.nearest(from[i], 3, { maxDistance: reach[i], ...own(i) }), ['distances']);
  });

  it('equal `withinRadius`', () => {
    const rows = index.withinRadiusEach(from.flat(), reach, { mask, exclude });
    expectRows(rows, (i) => index.withinRadius(from[i], reach[i], own(i)), ['distances']);
  });

  it('equal `sweep`', () => {
    const radius = reach.map((it) => it / 10);
    const rows = index.sweepEach(from.flat(), to.flat(), { radius, mask, exclude, limit: 4, normals: true });
    const single = (i) =>
      index.sweep(from[i], to[i], { radius: radius[i], ...own(i), limit: 4, normals: true });
    expectRows(rows, single, ['distances', 'normals']);
  });
});

describe('a batch', () => {
  const index = built({ shape: 'sphere' }, row(4, 0.25));
  const two = [0, 0, 3, 0];

  it('may have no rows', () => {
    expect(index.sweepEach([], [], { radius: [] }).toJSON()).toMatchObject({
      count: 0,
      offsets: [0],
      ids: [],
    });
  });

  it('may be asked from the arrays of the result that it fills', () => {
    const out = index.withinRadiusEach(two, 1);
    expect(rowsOf(index.withinRadiusEach(two, [9, 9], { exclude: out.ids.subarray(0, 2), out }))).toEqual([
      [1, 2, 3],
      [3, 2, 0],
    ]);
  });

  it.each([
    [() => index.sweepEach(two, [0, 0]), /to\.length.*4 \(2 for each row\).*2/],
    [() => index.sweepEach(two, [0, 0, 1, NaN]), /y of item 1 in to/],
    [() => index.sweepEach(two, two, { radius: [0, Infinity] }), /radius\[1\]/],
    [() => index.withinRadiusEach([0, 0, 1], 1), /points\.length.*multiple of 2/],
    [() => index.withinRadiusEach(new BigInt64Array(2), 1), /x of item 0 in points.*0n/],
    [() => index.sweepEach(two, two, { refine: () => 0 }), /refine.*for raycast and sweep/],
    [() => index.withinRadiusEach(two, [1]), /radius\.length/],
    [() => index.withinRadiusEach(two, [1, NaN]), /radius\[1\].*NaN/],
    [() => index.withinRadiusEach(two, -1), /radius.*-1/],
    [() => index.withinRadiusEach(two), /radius.*undefined/],
    [() => index.withinRadiusEach(two, 1, { filter: () => true }), /filter/],
    [() => index.nearestEach(two, 1, { maxDistance: [1, '2'] }), /maxDistance\[1\]/],
    [() => index.nearestEach(two, 1, { mask: [0.5, 1] }), /mask\[0\]/],
    [() => index.nearestEach(two, 1, { exclude: [0, 4] }), /exclude\[1\]/],
    [() => built({}, row(2)).sweepEach(two, two), /radius.*points/],
  ])('refuses bad input %#, and answers as before', (call, message) => {
    expect(call).toThrow(message);
    expect(rowsOf(index.withinRadiusEach(two, [0, 1]))).toEqual([[0], [3, 2]]);
  });

  it('is refused if its answer would be too large, and leaves `out` empty', () => {
    const heap = built(
      {},
      times(8200, () => item([0, 0])),
    );
    const out = heap.withinRadiusEach([0, 0], 1, { out: new Neighborhoods() });
    const options = { sorted: false, distances: false, out };
    expect(() => heap.withinRadiusEach(heap.positions, 1, options)).toThrow(/67,108,864/);
    expect(out.count).toBe(0);
    expect(heap.withinRadiusEach(heap.positions, Infinity, { ...options, limit: 2 }).ids.length).toBe(16_400);
  });
});
