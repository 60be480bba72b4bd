import { describe, expect, it } from 'vitest';
import { built, holds, idsOf, leavesOf, moveTo, scene, sidesOf, sum } from '../support/fixtures.js';
import { item } from '../support/items.js';
import { Random, range, times } from '../support/random.js';

describe.each([
  { structure: 'quadtree', axes: 'xy', dims: 2, children: 4 },
  { structure: 'octree', axes: 'xyz', dims: 3, children: 8 },
])('$structure', ({ structure, axes, dims, children }) => {
  const all = (x: number) => times(dims, () => x);
  const bounds = { min: all(-512), max: all(512) };
  const tree = (options: object, items) => built({ structure, axes, ...options }, items);
  const uniform = scene('uniform', 4096, axes);
  const atDepth = (index, depth: number) => index.cells().filter((cell) => cell.depth === depth);

  /** Item `i` lies in orthant `i % children`. */
  const spread = (count: number) =>
    times(count, (i) => item(times(dims, (axis) => ((i >> axis) & 1 ? 1 : -1) * (100 + 10 * i))));

  it('has `bounds` as its root and splits it into equal parts', () => {
    const index = tree({ bounds }, uniform);
    expect(atDepth(index, 0)).toEqual([{ ...bounds, depth: 0, count: 4096, leaf: false }]);
    expect(atDepth(index, 1)).toHaveLength(children);
    for (const cell of index.cells()) {
      const side = 1024 / 2 ** cell.depth;
      expect(sidesOf(cell)).toEqual(all(side));
      expect(cell.min.map((x) => (x + 512) % side)).toEqual(all(0));
    }
  });

  it('counts in each cell the items whose centres it holds', () => {
    const items = uniform.slice(0, 500);
    for (const cell of tree({ bounds, leafSize: 8 }, items).cells()) {
      expect(cell.count).toBe(items.filter((it) => holds(cell, it.centre)).length);
    }
  });

  it.each([
    { min: 0.1, max: 777.7 },
    { min: -1e-3, max: 3e-3 },
    { min: 1e6, max: 1e6 + 37 },
  ])('agrees with its rounded planes about items on and beside them, from $min to $max', ({ min, max }) => {
    const random = new Random(2);
    const nearPlane = () => {
      const plane = min + ((max - min) * random.int(1, 63)) / 64;
      return Math.fround(plane * (1 + random.int(-2, 2) * 2 ** -24));
    };
    const items = times(1000, () => item(times(dims, nearPlane)));
    const index = tree({ bounds: { min: all(min), max: all(max) }, leafSize: 1, maxDepth: 6 }, items);
    expect(range(items.length).filter((id) => !idsOf(index.cellAt(items[id].centre)).includes(id))).toEqual(
      [],
    );
  });

  it('chooses a root around the data when given no bounds', () => {
    const [root] = atDepth(tree({}, uniform), 0);
    expect(uniform.every((it) => holds(root, it.centre))).toBe(true);
    expect(Math.max(...sidesOf(root))).toBeLessThanOrEqual(2048);
  });

  it.each([1, 4, 20, 100])('splits exactly the cells above leafSize %i', (leafSize) => {
    const wrong = tree({ bounds, leafSize }, uniform)
      .cells()
      .filter((cell) => cell.leaf !== cell.count <= leafSize);
    expect(wrong).toEqual([]);
  });

  it.each([0, 1, 3])('stops at maxDepth %i, in builds and in inserts', (maxDepth) => {
    const index = tree({ bounds, leafSize: 2, maxDepth }, uniform);
    const deepest = () => Math.max(...index.cells().map((cell) => cell.depth));
    expect(deepest()).toBe(maxDepth);
    index.clear();
    for (const id of range(1000)) index.insert(id);
    expect(deepest()).toBe(maxDepth);
  });

  it("puts equal numbers in each child with split: 'median'", () => {
    const clustered = scene('clustered', 4096, axes);
    const counts = (split: string, depth: number) =>
      atDepth(tree({ split, leafSize: 8 }, clustered), depth).map((cell) => cell.count);
    expect(counts('median', 1)).toEqual(times(children, () => 4096 / children));
    expect(counts('median', 2)).toEqual(times(children ** 2, () => 4096 / children ** 2));
    expect(new Set(counts('center', 1)).size).toBeGreaterThan(1);
  });

  it.each([2, 5])('splits above leafSize and merges only at mergeSize %i', (mergeSize) => {
    const index = tree({ bounds, leafSize: 8, mergeSize }, spread(9));
    index.build(8);
    expect(leavesOf(index)).toHaveLength(1);
    index.insert(8);
    while (index.size > mergeSize) {
      expect(leavesOf(index).length, `with ${index.size} items`).toBeGreaterThan(1);
      index.remove(index.size - 1);
    }
    expect(leavesOf(index)).toMatchObject([{ count: mergeSize }]);
  });

  it('leaves a gap between splitting and merging by default', () => {
    const index = tree({ bounds, leafSize: 8 }, spread(9));
    index.remove(8);
    expect(leavesOf(index).length).toBeGreaterThan(1);
  });

  it.each([
    { looseness: 1, x: 10, stays: false },
    { looseness: 1.5, x: 120, stays: true },
    { looseness: 1.5, x: 140, stays: false },
    { looseness: 2, x: 250, stays: true },
    { looseness: 2, x: 270, stays: false },
  ])(
    'with looseness $looseness, a mover $x past its cell of 512 stays: $stays',
    ({ looseness, x, stays }) => {
      const index = tree({ bounds, leafSize: 8, looseness }, spread(2 * children + 2));
      const destination = all(-100).with(0, x);
      moveTo(index, 0, destination);
      expect(idsOf(index.cellAt(all(-100))).includes(0)).toBe(stays);
      expect(index.closest(destination, { maxDistance: 0 })).toBe(0);
    },
  );

  it('grows its root for an item outside it', () => {
    const index = tree({}, uniform);
    moveTo(index, 7, all(-90_000));
    const [root] = atDepth(index, 0);
    expect(holds(root, all(-90_000))).toBe(true);
    expect(idsOf(index.cellAt(all(-90_000)))).toEqual([7]);
    expect(sum(leavesOf(index).map((cell) => cell.count))).toBe(4096);
  });
});
