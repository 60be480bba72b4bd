import { describe, expect, it } from 'vitest';
import { built, holds, leavesOf, moveTo, row, scene, sidesOf, sum } from '../support/fixtures.js';
import { item } from '../support/items.js';
import { Random, range, times } from '../support/random.js';

/** Sixty-four times as wide as it is tall. */
const strip = scene('uniform', 1024).map(({ centre: [x, y] }) => item([x, y / 64]));

describe.each(['kd-tree', 'bvh'])('%s', (structure) => {
  it.each([1, 4, 20, 100])('splits exactly the nodes above leafSize %i', (leafSize) => {
    const cells = built({ structure, leafSize }, scene('clustered', 3000)).cells();
    expect(cells.filter((cell) => cell.leaf !== cell.count <= leafSize)).toEqual([]);
  });

  it('splits at medians, however uneven the data', () => {
    const cells = built({ structure, leafSize: 8 }, scene('clustered', 4096)).cells();
    for (const [, level] of groupByDepth(cells))
      expect(new Set(level.map((cell) => cell.count)).size).toBe(1);
    expect(cells.filter((cell) => cell.leaf)).toHaveLength(4096 / 8);
  });

  it('cuts the longest axis by default', () => {
    const leaves = leavesOf(built({ structure, leafSize: 64 }, strip));
    expect(leaves).toHaveLength(16);
    for (const leaf of leaves) expect(sidesOf(leaf)[1]).toBeGreaterThan(13);
  });

  it('rebalances as items pour into one corner', () => {
    const items = [
      ...scene('uniform', 1000),
      ...row(7000).map((it) => item([500 + it.centre[0] / 1000, 500])),
    ];
    const index = built({ structure }, items);
    const balanced = index.stats().depth;
    index.build(1000);
    for (let id = 1000; id < items.length; id++) index.insert(id);
    expect(index.stats().depth).toBeLessThanOrEqual(2 * balanced + 2);
  });
});

function groupByDepth(cells) {
  const levels = new Map();
  for (const cell of cells) levels.set(cell.depth, [...(levels.get(cell.depth) ?? []), cell]);
  return levels;
}

describe('kd-tree', () => {
  it("takes the axes in turn with splitAxis: 'cycle'", () => {
    const leaves = leavesOf(built({ structure: 'kd-tree', splitAxis: 'cycle', leafSize: 64 }, strip));
    expect(leaves).toHaveLength(16);
    for (const leaf of leaves) expect(sidesOf(leaf)[1]).toBeLessThan(6);
  });

  it.each<[string, (share: number) => number]>([
    ['even', (share) => share],
    ['skewed', (share) => 2 ** (60 * share - 30)],
    ['in two far clumps', (share) => share + (share < 0.3 ? 0 : 1e4)],
    ['mostly tied', (share) => Math.floor(5 * share) - 2],
    ['zeros of both signs', (share) => (share < 0.5 ? -0 : 0)],
  ])('splits at the exact median of coordinates that are %s', (_, place) => {
    const random = new Random(5);
    for (const count of [9, 38, 1003]) {
      const xs = times(count, () => Math.fround(place(random.real(0, 1))));
      const options = { structure: 'kd-tree', splitAxis: 'cycle', leafSize: count - 1 };
      const index = built(
        options,
        xs.map((x) => item([x, 0])),
      );
      const sorted = xs.toSorted((a, b) => a - b);
      const half = count >> 1;
      expect(leavesOf(index)).toMatchObject([
        { count: half, max: [sorted[half] + 0, 0] },
        { count: count - half },
      ]);
    }
  });

  it('has leaves that tile its root', () => {
    const cells = built({ structure: 'kd-tree', leafSize: 8 }, scene('clustered', 1000)).cells();
    const area = (cell) => sidesOf(cell)[0] * sidesOf(cell)[1];
    const root = cells.find((cell) => cell.depth === 0);
    expect(sum(cells.filter((cell) => cell.leaf).map(area)) / area(root)).toBeCloseTo(1, 4);
  });
});

describe('bvh', () => {
  const boxes = (options: object, items) => built({ structure: 'bvh', shape: 'box', ...options }, items);

  it.each(['median', 'sah'])("has each %s node's box as the union of the boxes below it", (split) => {
    const items = times(64, (i) => item([10 * i, 3 * i], [1, 2]));
    for (const cell of boxes({ split, leafSize: 4 }, items).cells()) {
      const below = items.filter((it) => holds(cell, it.centre)).map((it) => it.centre);
      const [first, last] = [below[0], below.at(-1)];
      expect(cell).toMatchObject({
        min: [first[0] - 1, first[1] - 2],
        max: [last[0] + 1, last[1] + 2],
        count: below.length,
      });
    }
  });

  it('has less surface by SAH than by median on uneven data', () => {
    const items = scene('clustered', 5000, 'xyz');
    const surface = (split: string) => {
      const cells = boxes({ axes: 'xyz', split, leafSize: 4 }, items).cells();
      return sum(cells.map(sidesOf).map(([x, y, z]) => x * y + y * z + z * x));
    };
    expect(surface('sah')).toBeLessThan(0.9 * surface('median'));
  });

  it.each(['update(id)', 'update()'])('does not change until an item moves past `margin`, on %s', (call) => {
    const index = boxes({ margin: 2, leafSize: 4 }, row(100, 0.25));
    const lift = (y: number) => {
      index.positions[2 * 50 + 1] = y;
      if (call === 'update()') index.update();
      else index.update(50);
      expect(index.closest([50, y], { maxDistance: 0 })).toBe(50);
      return index.cells();
    };
    const before = index.cells();
    expect(lift(1.9)).toEqual(before);
    expect(lift(2.5)).not.toEqual(before);
  });

  it('refits at once without a margin', () => {
    const index = boxes({ margin: 0 }, row(100, 0.25));
    moveTo(index, 50, [50, 1]);
    expect(index.cells().find((cell) => cell.depth === 0).max[1]).toBe(1.25);
  });

  it('rebuilds what has degraded when items wander far in small steps', () => {
    const random = new Random(3);
    const index = boxes({}, scene('uniform', 3000));
    const leafArea = () => sum(leavesOf(index).map((leaf) => sidesOf(leaf)[0] * sidesOf(leaf)[1]));
    const velocities = times(6000, () => random.real(-3, 3));
    times(100, () => {
      for (const i of range(6000)) index.positions[i] += velocities[i];
      index.update();
    });
    const worn = leafArea();
    index.build(3000);
    expect(worn).toBeLessThan(3 * leafArea());
  });
});
