// Long, thin, diagonal items are no cliff. Their boxes all overlap, so without strips every query would test most of them.
import { describe, expect, it } from 'vitest';
import { released } from '../support/backends.js';
import { Random, times } from '../support/random.js';

const { simd: spatial } = released;
const COUNT = 2000;

/** Each makes an index, and a place among its items. */
const LEVELS = {
  'parallel walls'(random, structure) {
    const lines = times(COUNT, (i) => [i, -i, i + 3000, 2000 - i]);
    const place = (along = random.real(), i = random.real(0, COUNT)) => [i + 3000 * along, 2000 * along - i];
    return { index: spatial.createWalls(lines, { structure }), place };
  },

  'the spokes of a fan'(random, structure) {
    const rim = (i, reach = 3000) => [reach * Math.cos(0.3 + i / COUNT), reach * Math.sin(0.3 + i / COUNT)];
    const vertices = times(COUNT, (i) => [0, 0, ...rim(i), ...rim(i + 1)]).flat();
    const place = () => rim(random.real(0, COUNT), random.real(1500, 3000));
    return { index: spatial.createMesh(vertices, null, { axes: 'xy', structure }), place };
  },

  'the sides of a slanted pipe'(random, structure) {
    const at = (i, along, radius = 300) => {
      const [cos, sin] = [Math.cos, Math.sin].map((f) => radius * f((4 * Math.PI * i) / COUNT));
      return [along + cos + sin, along - cos + sin, along - 2 * sin];
    };
    const vertices = times(COUNT / 2, (i) => [
      at(i, 0),
      at(i + 1, 0),
      at(i, 9000),
      at(i + 1, 0),
      at(i + 1, 9000),
      at(i, 9000),
    ]);
    const place = () => at(random.real(0, COUNT), random.real(0, 9000), 299);
    return { index: spatial.createMesh(vertices.flat(2), null, { structure }), place };
  },
};

const beside = (point) => point.map((x, axis) => x + (axis ? -2 : 2));
const QUERIES = {
  closest: (index, point) => index.closest(point),
  withinRadius: (index, point) => index.withinRadius(point, 2),
  withinBox: (index, point) =>
    index.withinBox(
      point,
      point.map((x) => x + 2),
    ),
  raycast: (index, point) =>
    index.raycast(
      point,
      point.map((_, axis) => (axis ? -1 : 1)),
      { limit: 1 },
    ),
  sweep: (index, point) => index.sweep(point, beside(point), { radius: 0.2 }),
  slide: (index, point) => index.slide(point, beside(point), { radius: 0.2 }),
};

describe.each(Object.keys(LEVELS))('among %s', (name) => {
  it.each(
    Object.keys(QUERIES).flatMap((call, i) =>
      ['auto', ['bvh', 'grid', 'kd-tree'][i % 3]].map((it) => [call, it]),
    ),
  )('%s on %s soon tests few, and again after a change', (call, structure) => {
    const { index, place } = LEVELS[name](new Random(1), structure);
    const costs = (count) => times(count, () => (QUERIES[call](index, place()), index.stats().tested));
    for (let round = 0; round < 2; round++) {
      costs(100);
      // A slide makes a few searches, and many where it starts inside the fan's filled triangles.
      const searches = call !== 'slide' ? 1 : name.includes('fan') ? 40 : 2;
      expect(costs(100).reduce((a, b) => a + b) / 100).toBeLessThan((COUNT / 10) * searches);
      index.insert(5);
    }
  });

  it('the first batch tests few', () => {
    const { index, place } = LEVELS[name](new Random(1), 'auto');
    index.nearestEach(times(5000, () => place()).flat(), 1);
    expect(index.stats().tested / 5000).toBeLessThan(COUNT / 10);
  });
});

it('long parallel walls are paired with each other at a linear cost', () => {
  const { index } = LEVELS['parallel walls'](new Random(1), 'auto');
  expect(index.pairs({ distance: 1.5 }).count).toBe(COUNT - 1);
  expect(index.stats().tested / COUNT).toBeLessThan(COUNT / 10);
});

it('a slide from afar, or along a pile of walls, tests each item a few times at most', () => {
  const random = new Random(1);
  const specks = spatial.createWalls(
    times(50_000, () => [random.real(0, 1000), random.real(0, 1000)]).map(([x, y]) => [x, y, x + 1, y]),
  );
  for (const [from, to] of [
    [
      [-1e9, -1e9],
      [500, 500],
    ],
    [
      [-5, -5],
      [1e9, 1e9],
    ],
  ]) {
    expect(specks.slide(from, to, { radius: 1 }).touched.ids.length).toBeGreaterThan(0);
    expect(specks.stats().tested).toBeLessThan(50_000);
  }
  const pile = spatial.createWalls(times(1000, () => [0, 0, 1e5, 0]));
  expect([...pile.slide([0, 0.01], [1e5, 0.01], { radius: 0.001 }).positions]).toEqual([
    1e5,
    expect.closeTo(0.05, 1),
  ]);
  expect(pile.stats().tested).toBeLessThan(100_000);
});
