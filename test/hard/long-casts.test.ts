// A cast costs by the part of its path that matters, however long the rest. Cost is counted in items tested.
import { describe, expect, it } from 'vitest';
import { built, sum } from '../support/fixtures.js';
import { item } from '../support/items.js';
import { structuresFor } from '../support/matrix.js';
import { Random, times } from '../support/random.js';

const SIDE = 1000;
const FAR = 1e9;
const random = new Random(7);
const somewhere = () => [random.real(0, SIDE), random.real(0, SIDE)];
const circles = times(50_000, () => item(somewhere(), 0.5));

/** Lines through the world. Each gives the point at a distance along it. */
const lines = times(60, () => {
  const [place, angle] = [somewhere(), random.real(0, 2 * Math.PI)];
  return (distance) => [place[0] + distance * Math.cos(angle), place[1] + distance * Math.sin(angle)];
});

const sweep = (start, end, options) => (index, at) => index.sweep(at(start), at(end), options);
const sweepEach = (start, end, options) => (index, at) => index.sweepEach(at(start), at(end), options);
const ray = (start, options) => (index, at) => {
  const origin = at(start).map(Math.fround);
  return index.raycast(origin, [at(0)[0] - origin[0], at(0)[1] - origin[1]], options);
};

const SPAN = 1.5 * SIDE;
const first = { limit: 1 };

describe.each(structuresFor('xy'))('on %s', (structure) => {
  it.each([
    ['a long sweep to its first hit', sweep(0, FAR, first), sweep(0, SPAN, first)],
    ['the longest sweep to its first hit', sweep(0, 9e17, first), sweep(0, SPAN, first)],
    ['a long sweep with a maxDistance', sweep(0, FAR, { maxDistance: 100 }), sweep(0, 100, {})],
    ['a batch of those', sweepEach(0, FAR, { maxDistance: 100 }), sweepEach(0, 100, {})],
    ['a sweep from afar', sweep(-FAR, 0, {}), sweep(-SPAN, 0, {})],
    ['a sweep from afar to its first hit', sweep(-FAR, 0, first), sweep(-SPAN, 0, first)],
    ['a sweep from afar to afar', sweep(-FAR, FAR, {}), sweep(-SPAN, SPAN, {})],
    ['a ray from afar', ray(-FAR, {}), ray(-SPAN, {})],
    ['a ray from afar to its first hit', ray(-FAR, first), ray(-SPAN, first)],
  ])('%s costs at most three times what a short one does', (_, hard, control) => {
    const costOf = (cast) => {
      const index = built({ structure, shape: 'sphere' }, circles);
      const cost = sum(lines.map((at) => (cast(index, at), index.stats().tested)));
      index.dispose();
      return cost;
    };
    expect(costOf(hard)).toBeLessThanOrEqual(3 * costOf(control));
  });
});
