import { describe, expect, it } from 'vitest';
import { exam, query } from '../support/answers.js';
import { released } from '../support/backends.js';
import { built, holds, idsOf, lattice, moveTo, scene, sidesOf } from '../support/fixtures.js';
import { dimsOf, indexOf, item } from '../support/items.js';
import { AXES, cross, GRIDS } from '../support/matrix.js';
import { Oracle } from '../support/oracle.js';
import { Random, range, times } from '../support/random.js';

describe.each(cross({ structure: ['grid', 'spatial-hash'], axes: AXES }))(
  '$structure in $axes',
  (options) => {
    const all = (x: number) => times(dimsOf(options.axes), () => x);
    const origin = options.structure === 'grid' ? -520 : 0;
    const placed = {
      ...options,
      cellSize: 64,
      ...(origin ? { bounds: { min: all(origin), max: all(520) } } : {}),
    };
    const coordsOf = (point: number[]) => point.map((x) => Math.floor((x - origin) / 64));
    const items = scene('uniform', 2000, options.axes);

    it('finds a cell by arithmetic, and stores each item in the cell of its centre', () => {
      const index = built({ ...placed, shape: 'sphere' }, items);
      expect(index.stats().cellSize).toBe(64);
      for (const { centre } of items.slice(0, 50)) {
        const coords = coordsOf(centre);
        const mates = range(items.length).filter((id) => `${coordsOf(items[id].centre)}` === `${coords}`);
        const cell = index.cellAt(centre);
        const min = coords.map((n) => origin + 64 * n);
        expect(cell).toMatchObject({
          coords,
          min,
          max: min.map((x) => x + 64),
          count: mates.length,
          leaf: true,
        });
        expect(idsOf(cell).sort((a, b) => a - b)).toEqual(mates);
      }
    });

    it('lists each occupied cell once', () => {
      const cells = built(placed, items).cells();
      const occupied = new Set(items.map((it) => `${coordsOf(it.centre)}`));
      expect(cells.map((cell) => `${coordsOf(cell.min)}`).sort()).toEqual([...occupied].sort());
    });

    it('moves an item between cells only when it crosses a border', () => {
      const index = built({ ...placed, axes: options.axes.replace('xz', 'xy') }, items);
      moveTo(index, 0, all(origin + 65));
      const before = index.cells();
      moveTo(index, 0, all(origin + 127));
      expect(index.cells()).toEqual(before);
      moveTo(index, 0, all(origin + 128));
      expect(idsOf(index.cellAt(all(origin + 130)))).toContain(0);
      expect(index.cellAt(all(origin + 65))?.ids ?? []).not.toContain(0);
    });

    it.each([0, 1, 2, 5])('with rings: %i sorts exactly the items in that block of cells', (rings) => {
      const random = new Random(rings);
      const format = { axes: options.axes, shape: 'sphere' };
      const oracle = new Oracle(format, items);
      const indexes = Object.values(released).map((spatial) =>
        indexOf(spatial, { ...placed, ...format }, items),
      );
      for (const k of [1, 5, 40, 300, Infinity]) {
        const point = all(0).map(() => random.real(-500, 500));
        const home = coordsOf(point);
        const filter = (id) =>
          coordsOf(items[id].centre).every((n, axis) => Math.abs(n - home[axis]) <= rings);
        const { ids, distances } = oracle.nearest(point, k, { filter });
        for (const index of indexes) {
          const hits = index.nearest(point, k, { rings });
          expect([hits.ids, hits.distances]).toEqual([ids, distances]);
        }
      }
    });
  },
);

describe.each(GRIDS)('%s', (structure) => {
  it('chooses a cell size in proportion to the data', () => {
    const chosen = (unit: number) => {
      const items = scene('uniform', 5000).map((it) => item(it.centre.map((x) => x * unit)));
      return built({ structure }, items).stats().cellSize;
    };
    expect(chosen(1)).toBeGreaterThan(0.1);
    expect(chosen(1)).toBeLessThan(200);
    expect(chosen(1024) / chosen(1)).toBeCloseTo(1024, -2);
  });

  it('widens its search across empty cells until nothing nearer can remain', () => {
    // The item in the next cell is farther than the one two cells away.
    const index = built({ structure, cellSize: 10 }, [
      item([0, 0]),
      item([519, 519]),
      item([489, 505]),
      item([990, 990]),
    ]);
    expect(idsOf(index.nearest([501, 501], 4))).toEqual([2, 1, 3, 0]);
  });
});

describe('grid', () => {
  const bounds = { min: [0, 0], max: [100, 100] };

  it('enlarges a cellSize that would make too many cells, and says so', () => {
    const index = built({ structure: 'grid', bounds, cellSize: 1e-5 }, lattice(30));
    const { cellSize, bytes } = index.stats();
    expect(cellSize).toBeGreaterThan(0.01);
    expect(bytes).toBeLessThan(1e7);
    expect(sidesOf(index.cellAt([0, 0]))[0]).toBeCloseTo(cellSize, 4);
  });

  it('stores and finds items outside its bounds, where it has no cell', () => {
    const index = built({ structure: 'grid', bounds, cellSize: 10 }, [
      item([5, 5]),
      item([-400, 50]),
      item([900, 900]),
    ]);
    expect(index.closest([-399, 50])).toBe(1);
    expect(idsOf(index.withinBox([800, 800], [1000, 1000]))).toEqual([2]);
    expect(index.cellAt([5000, -5000])).toBeNull();
  });
});

describe('spatial-hash', () => {
  const scattered = (unit: number) =>
    scene('uniform', 1000).map((it) => item(it.centre.map((x) => x * unit)));

  it('takes memory by its items, not by the size of the world', () => {
    const stats = (unit: number) =>
      built({ structure: 'spatial-hash', cellSize: 4 }, scattered(unit)).stats();
    expect(stats(10_000)).toMatchObject({ bytes: stats(1).bytes, cellSize: 4 });
  });

  it('gives no duplicates when far more cells are searched than it has buckets', () => {
    const items = scattered(1).slice(0, 60);
    const index = built({ structure: 'spatial-hash', cellSize: 4 }, items);
    const questions = [20, 60, 200, 600].flatMap((reach) => [
      query('withinRadius', [items[0].centre, reach]),
      query('withinBox', [
        [-reach, -reach],
        [reach, reach],
      ]),
      query('pairs', [], { distance: reach }),
    ]);
    exam(new Oracle({ axes: 'xy', shape: 'point' }, items), questions)(index);
  });
});

describe('hierarchical-grid', () => {
  it('keeps each item at the level that fits it', () => {
    const radii = [0.2, 3, 40, 600];
    const items = radii.map((radius, i) => item([5000 * i + 0.5, 0.5], radius));
    const index = built({ structure: 'hierarchical-grid', shape: 'sphere', cellSize: 1 }, items);
    const leaves = index.cells().filter((cell) => cell.leaf);
    const sides = items.map((it) => sidesOf(leaves.find((cell) => holds(cell, it.centre)))[0]);
    expect(index.stats().cellSize).toBe(1);
    expect(sides[0]).toBe(1);
    radii.forEach((radius, i) => {
      expect(sides[i]).toBeGreaterThanOrEqual(radius);
      expect(sides[i]).toBeLessThanOrEqual(16 * radius);
    });
  });

  it('is not slowed by a crowded place', () => {
    const crowd = scene('uniform', 20_000).map((it, id) =>
      id % 2 ? it : item(it.centre.map((x) => x / 1000)),
    );
    const index = built({ structure: 'hierarchical-grid' }, crowd);
    index.nearest([0.1, 0.1], 5);
    expect(index.stats().tested).toBeLessThan(1000);
  });
});
