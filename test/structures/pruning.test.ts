// Cost is judged by `stats().tested`, never by a clock.
import { describe, expect, it } from 'vitest';
import { released } from '../support/backends.js';
import { built, holds, idsOf, leavesOf, moveTo, scene, sum } from '../support/fixtures.js';
import { dimsOf, indexOf, item, widen, write } from '../support/items.js';
import { cross, pairDistance, partitionsFor, SHAPES, structuresFor } from '../support/matrix.js';
import { Random, range, times } from '../support/random.js';
import { spread, turnOf } from '../support/spread.js';

const COUNT = 20_000;

function testedBy(index, run: () => unknown) {
  run();
  return index.stats().tested;
}

describe.each(cross({ axes: ['xy', 'xyz'], shape: SHAPES }))('$shape items in $axes', (format) => {
  const items = scene('uniform', COUNT, format.axes).map((it) => item(it.centre, it.radius / 8));
  const at = (x: number) => times(dimsOf(format.axes), (axis) => x + 70 * axis);
  const cube = range(dimsOf(format.axes)).flatMap((axis) => [
    [0, 0, 0, 40].with(axis, 1),
    [0, 0, 0, 40].with(axis, -1),
  ]);

  const TURN = format.axes === 'xy' ? [1, 1] : [1, 2, 3, 4];

  /** Each query, and the share of the items that it may test. */
  const QUERIES = {
    closest: [0.02, (index) => index.closest(at(100))],
    'nearest 10': [0.04, (index) => index.nearest(at(100), 10)],
    'nearest 500': [0.3, (index) => index.nearest(at(100), 500)],
    withinRadius: [0.04, (index) => index.withinRadius(at(100), 30)],
    withinBox: [0.04, (index) => index.withinBox(at(100), at(150))],
    withinOrientedBox: [0.06, (index) => index.withinOrientedBox(at(0), at(9).reverse(), TURN)],
    sweep: [0.04, (index) => index.sweep(at(0), at(50), { radius: 2 })],
    withinPlanes: [0.06, (index) => index.withinPlanes(cube.flat())],
    raycast: [0.2, (index) => index.raycast(at(-500), at(900), { radius: 1 })],
    'first hit of a ray': [0.05, (index) => index.raycast(at(-400), at(900), { radius: 15, limit: 1 })],
    'is anything there': [0.06, (index) => index.withinRadius(at(0), 400, { sorted: false, limit: 1 })],
    nearestEach: [0.08, (index) => index.nearestEach([...widen(format.axes, at(0)), ...at(300)], 5)],
    pairs: [0.02 * COUNT, (index) => index.pairs({ distance: pairDistance(format.shape, 2) })],
    ...(format.shape !== 'oriented-box' && { neighbors: [0.03 * COUNT, (index) => index.neighbors(4)] }),
  };

  it.each(spread(partitionsFor(format.axes), turnOf(format)))('%s tests few of them', (structure) => {
    const index = built({ ...format, structure }, items);
    for (const [name, [share, run]] of Object.entries(QUERIES)) {
      const tested = testedBy(index, () => run(index));
      expect.soft(tested, name).toBeGreaterThan(0);
      expect.soft(tested, name).toBeLessThan(share * COUNT);
    }
  });

  it('brute-force tests each of them, and `tested` counts the last query alone', () => {
    const index = built({ ...format, structure: 'brute-force' }, items);
    expect(testedBy(index, () => index.closest(at(0)))).toBe(COUNT);
    expect(testedBy(index, () => index.withinBox(at(0), at(1)))).toBe(COUNT);
  });
});

describe.each(partitionsFor('xy'))('%s', (structure) => {
  const format = { axes: 'xy', shape: 'point' };
  const places = scene('uniform', 200, 'xy', 2).map((it) => it.centre);
  const cost = (index) => sum(places.map((place) => testedBy(index, () => index.nearest(place, 10))));

  it('prunes nearly as well after long churn as on a fresh build', () => {
    const random = new Random(4);
    const index = built({ structure }, scene('uniform', 5000));
    times(100_000, () => {
      const id = random.int(0, 4999);
      if (random.chance(0.25)) return index.remove(id);
      write(index, format, id, item([random.real(-500, 500), random.real(-500, 500)]));
      index.insert(id);
    });
    const worn = cost(index);
    index.build(index.ids());
    expect(worn).toBeLessThan(2 * cost(index));
  });

  it('changes only locally when one item moves', () => {
    const index = built({ structure }, scene('uniform', 5000));
    const before = new Set(index.cells().map((cell) => JSON.stringify(cell)));
    moveTo(index, 0, [123, -321]);
    expect(index.closest([123, -321])).toBe(0);
    expect(index.cells().filter((cell) => !before.has(JSON.stringify(cell))).length).toBeLessThan(40);
  });

  it.each(SHAPES)('stores each %s once, in the leaf that cellAt gives for its centre', (shape) => {
    const items = scene('clustered', 600).map((it) => item(it.centre, 0.01));
    const index = built({ structure, shape }, items);
    expect(sum(leavesOf(index).map((leaf) => leaf.count))).toBe(600);
    items.forEach(({ centre }, id) => {
      const cell = index.cellAt(centre);
      expect(cell).toMatchObject({ leaf: true, count: cell.ids.length });
      expect(holds(cell, centre.map(Math.fround))).toBe(true);
      // The leaves of a BVH may overlap, so that a point lies in several.
      if (structure !== 'bvh') expect(idsOf(cell)).toContain(id);
    });
  });
});

describe.each(structuresFor('xy').slice(1))('stats() of %s', (structure) => {
  it('describes the index, alike on every backend', () => {
    const items = scene('clustered', 3000);
    const [first, ...others] = Object.values(released).map((spatial) =>
      indexOf(spatial, { structure }, items),
    );
    const stats = first.stats();
    expect(stats).toMatchObject({ structure, size: 3000 });
    expect(stats.bytes).toBeGreaterThan(first.positions.byteLength + first.layers.byteLength);
    expect(stats.depth).toBe(Math.max(...first.cells().map((cell) => cell.depth)));
    expect(stats.nodes > 1).toBe(structure !== 'brute-force');
    expect(stats.cellSize > 0).toBe(/grid|hash/.test(structure));
    for (const index of others) expect(index.cells()).toEqual(first.cells());
  });
});
