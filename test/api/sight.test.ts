import { load } from 'nearfield';
import { describe, expect, it } from 'vitest';
import { everyBuild, released } from '../support/backends.js';
import { withHelpers } from '../support/helpers.js';
import { dimsOf, indexOf, item, widen } from '../support/items.js';
import { AXES, SHAPES, VERTEX_SHAPES, cross, structuresFor } from '../support/matrix.js';
import { Random, range, times } from '../support/random.js';
import { randomItems, terrain } from '../support/scenes.js';
import { spread, turnOf } from '../support/spread.js';

const { simd: spatial } = released;
const minus = (a, b) => a.map((x, i) => x - b[i]);
const dot = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0);
const lengthOf = (a) => Math.hypot(...a);
const rowsOf = ({ offsets, ids, count }) =>
  times(count, (i) => [...ids.subarray(offsets[i], offsets[i + 1])]);

/** By angles, which the kernel never takes. */
function isInCone({ eye, facing, halfAngle }, centre, radius) {
  const to = minus(centre, eye);
  if (lengthOf(to) <= radius) return true;
  const angle = Math.acos(Math.max(-1, Math.min(dot(to, facing) / lengthOf(to) / lengthOf(facing), 1)));
  return angle - Math.asin(radius / lengthOf(to)) <= halfAngle;
}

function isBehindBall(eye, centre, ball) {
  const [line, toBall] = [minus(centre, eye), minus(ball.centre, eye)];
  const share = Math.max(0, Math.min(dot(line, toBall) / dot(line, line), 1));
  return lengthOf(toBall.map((x, i) => x - share * line[i])) <= ball.radius;
}

function sceneOf({ axes, shape }, count = 300, askers = 24) {
  const random = new Random(turnOf({ axes, shape }));
  const place = () => times(dimsOf(axes), () => Math.fround(random.real(-50, 50)));
  const items = times(count, () =>
    item(place(), shape === 'sphere' ? random.real(0, 4) : 0, random.int(1, 3)),
  );
  const balls = times(40, () => item(place(), random.real(1, axes === 'xyz' ? 12 : 4)));
  const looks = times(askers, () => ({
    eye: place(),
    facing: place(),
    halfAngle: Math.fround(random.pick([0, 0.05, 0.6, Math.PI / 2, 2.5, Math.PI])),
  }));
  const column = (key) => looks.flatMap((look) => widen(axes, look[key], 0));
  const cones = { facing: column('facing'), halfAngle: looks.map((it) => it.halfAngle) };
  return { items, balls, looks, eyes: column('eye'), cones };
}

describe.each(cross({ axes: AXES, shape: ['point', 'sphere'] }))(
  'sight among $shape items in $axes',
  (format) => {
    const { axes } = format;
    const { items, balls, looks, eyes, cones } = sceneOf(format);
    const cases = cross({ build: Object.keys(everyBuild), structure: structuresFor(axes) });

    it.each(spread(cases, turnOf(format), 6))('agrees with float64 geometry on $build, $structure', (it) => {
      const index = indexOf(everyBuild[it.build], { ...format, structure: it.structure }, items);
      const blockedBy = indexOf(
        everyBuild[it.build],
        { axes, shape: 'sphere', structure: it.structure },
        balls,
      );
      for (const [hasCone, hasBlockers] of [
        [true, false],
        [false, true],
        [true, true],
      ]) {
        const shared = { mask: 1, blockedBy: hasBlockers ? blockedBy : undefined };
        const rows = looks.map((look) => {
          const eye = widen(axes, look.eye, 0);
          const cone = hasCone && { facing: widen(axes, look.facing, 7), halfAngle: look.halfAngle };
          const options = { ...shared, ...cone };
          const all = index.withinRadius(eye, Infinity, { mask: 1 }).toJSON();
          const isSeen = (id) =>
            (!hasCone || isInCone(look, items[id].centre, items[id].radius)) &&
            !(hasBlockers && balls.some((ball) => isBehindBall(look.eye, items[id].centre, ball)));
          const seen = all.ids.filter(isSeen);
          const near = seen.filter((id) => all.distances[all.ids.indexOf(id)] <= 30);
          const filter = (id) => id % 50 === 0;

          expect(index.nearest(eye, 5, options).toJSON()).toMatchObject({
            ids: seen.slice(0, 5),
            distances: seen.slice(0, 5).map((id) => all.distances[all.ids.indexOf(id)]),
          });
          expect([...index.nearest(eye, Infinity, options)]).toEqual(seen);
          expect([...index.nearest(eye, 2, { ...options, filter })]).toEqual(seen.filter(filter).slice(0, 2));
          expect(index.closest(eye, { ...options, maxDistance: 30 })).toBe(near[0] ?? -1);
          expect([...index.withinRadius(eye, 30, { ...options, limit: 3 })]).toEqual(near.slice(0, 3));
          const unsorted = index.withinRadius(eye, 30, { ...options, sorted: false, distances: false });
          expect(new Set(unsorted)).toEqual(new Set(near));
          return { seen, near };
        });
        const options = { ...shared, ...(hasCone && cones) };
        expect(rowsOf(index.nearestEach(eyes, 2, options))).toEqual(rows.map(({ seen }) => seen.slice(0, 2)));
        expect(rowsOf(index.withinRadiusEach(eyes, 30, options))).toEqual(rows.map(({ near }) => near));
      }
      expect(index.stats().size + blockedBy.stats().size).toBe(items.length + balls.length);
    });
  },
);

describe('a cone', () => {
  const ring = [1, 0, 1, 1, 0, 1, -1, 1, -1, 0, 0, 0].map((x) => 3 * x);
  const index = spatial.createIndex({ capacity: 6 });
  index.buildFrom(ring);

  it.each([
    [0, [0, 5]],
    [Math.PI / 4, [0, 1, 5]],
    [Math.PI / 2 - 1e-4, [0, 1, 5]],
    [Math.PI / 2, [0, 1, 2, 5]],
    [0.75 * Math.PI, [0, 1, 2, 3, 5]],
    [Math.PI, [0, 1, 2, 3, 4, 5]],
  ])('of half-angle %f includes its side and its tip', (halfAngle, ids) => {
    for (const facing of [[1e-30, 0], { x: 1e18, y: 0 }])
      expect([...index.withinRadius([0, 0], 9, { facing, halfAngle })].sort()).toEqual(ids);
  });

  it('goes with rings, and does not outlive its call', () => {
    const grid = spatial.createIndex({ capacity: 6, structure: 'spatial-hash', cellSize: 10 });
    grid.buildFrom(ring);
    expect([...grid.nearest([0, 0], 9, { facing: [-1, 0], halfAngle: 0.1, rings: 1 })]).toEqual([5, 4]);
    expect(grid.nearest([0, 0], 9).count).toBe(6);
  });
});

describe('blockedBy', () => {
  it.each([...SHAPES.slice(1), ...VERTEX_SHAPES])('hides just what a sweep hits, among %s items', (shape) => {
    const random = new Random(3);
    const land = terrain('uniform', random, 2);
    const units = indexOf(spatial, {}, randomItems(random, land, 200));
    const blockedBy = indexOf(spatial, { shape }, randomItems(random, land, 60));
    let hidden = 0;
    for (const eye of times(20, (id) => units.positions.slice(2 * id, 2 * id + 2))) {
      const isClear = (id) => !blockedBy.sweep(eye, units.positions.subarray(2 * id, 2 * id + 2)).count;
      const expected = [...units.nearest(eye, 200)].filter(isClear);
      expect([...units.nearest(eye, 200, { blockedBy })]).toEqual(expected);
      hidden += 200 - expected.length;
    }
    expect(hidden).toBeGreaterThan(100);
    expect(hidden).toBeLessThan(3990);
  });

  // A large index has a memory to itself.
  const CAPACITIES = [
    ['one memory', 300],
    ['two memories', 200_000],
  ];
  const format = { axes: 'xy', shape: 'sphere' };

  function askAll(spatial, capacity, { items, balls, eyes, cones }, structure = 'auto') {
    const blockedBy = indexOf(spatial, { ...format, structure }, balls);
    return indexOf(spatial, { ...format, capacity }, items).nearestEach(eyes, 3, { ...cones, blockedBy });
  }

  it.each(CAPACITIES)('gives the same answers with helpers, in %s', (_, capacity) => {
    const scene = sceneOf(format, 300, 200);
    const helped = withHelpers('tiny-simd', 3);
    for (const structure of ['auto', 'brute-force', 'grid'])
      expect(askAll(helped, capacity, scene, structure).toJSON()).toEqual(
        askAll(spatial, 300, scene).toJSON(),
      );
    expect(helped.helped()).toBeGreaterThan(20);
  });

  it.each(CAPACITIES)('gives the same answers on real threads, in %s', async (_, capacity) => {
    const scene = sceneOf(format, 300, 9000);
    const threaded = await load({ threads: 3 });
    const expected = askAll(spatial, 300, scene).toJSON();
    const index = indexOf(threaded, { ...format, capacity }, scene.items);
    const blockedBy = indexOf(threaded, format, scene.balls);
    for (let frame = 0; frame < 5; frame++)
      expect(index.nearestEach(scene.eyes, 3, { ...scene.cones, blockedBy }).toJSON()).toEqual(expected);
    expect(threaded.threads).toBe(3);
    threaded.dispose();
  });

  it('costs a unit that is walled in no more than its range holds', () => {
    const random = new Random(1);
    const units = spatial.createIndex({ capacity: 100_000 });
    units.buildFrom(times(200_000, () => random.real(-500, 500)));
    const cell = spatial.createWalls([[-1, -1, 1, -1, 1, 1, -1, 1].map((x) => x / 100)], { closed: true });
    const inRange = units.withinRadius([0, 0], 40).count;
    expect(units.closest([0, 0], { maxDistance: 40, blockedBy: cell })).toBe(-1);
    expect(units.stats().tested).toBeGreaterThanOrEqual(inRange);
    expect(units.stats().tested).toBeLessThan(6 * inRange);
  });

  it('follows the blockers as they change, grow and go', () => {
    const units = spatial.createIndex({ capacity: 2 });
    units.buildFrom([2, 0, -5, 0]);
    const blockedBy = spatial.createWalls([[1, -1, 1, 1]]);
    expect(units.closest([0, 0], { blockedBy })).toBe(1);
    blockedBy.reserve(100_000);
    expect(units.closest([0, 0], { blockedBy })).toBe(1);
    blockedBy.remove(0);
    expect(units.closest([0, 0], { blockedBy })).toBe(0);
    blockedBy.dispose();
    expect(() => units.closest([0, 0], { blockedBy })).toThrow(/blockedBy must be an index in use/);
    expect(units.closest([0, 0])).toBe(0);
  });
});

describe('a mistake', () => {
  const units = spatial.createIndex({ capacity: 2 });
  const boxes = spatial.createIndex({ capacity: 2, shape: 'box' });

  it.each([
    [{ facing: [1, 0] }, /halfAngle must be given with facing/],
    [{ halfAngle: 1 }, /facing must be given with halfAngle/],
    [{ facing: [0, 0], halfAngle: 1 }, /facing must be non-zero/],
    [{ facing: [NaN, 0], halfAngle: 1 }, /facing.* NaN/],
    ...[45, -1, NaN, '1'].map((halfAngle) => [{ facing: [1, 0], halfAngle }, /halfAngle must be in radians/]),
    [{ blockedBy: [] }, /blockedBy must be an index/],
    [{ blockedBy: units }, /blockedBy must be another index/],
    [
      { blockedBy: spatial.createIndex({ capacity: 1 }) },
      /the shape of blockedBy must be one that has a size/,
    ],
    [{ blockedBy: spatial.createIndex({ capacity: 1, shape: 'box', axes: 'xz' }) }, /the axes of blockedBy/],
    [{ blockedBy: released.js.createIndex({ capacity: 1, shape: 'box' }) }, /the same load/],
  ])('is named: %#', (options, message) => {
    expect(() => units.nearest([0, 0], 1, options)).toThrow(message);
    expect(() => units.withinRadiusEach([0, 0], 1, options)).toThrow(message);
  });

  it('in a row names the row, and other shapes are refused', () => {
    const eyes = range(4);
    expect(() => units.nearestEach(eyes, 1, { facing: [1, 0, 0, 0], halfAngle: 1 })).toThrow(
      /item 1 in facing/,
    );
    expect(() => units.nearestEach(eyes, 1, { facing: eyes, halfAngle: [1, 4] })).toThrow(/halfAngle\[1\]/);
    expect(() => units.nearestEach(eyes, 1, { facing: [1, 0], halfAngle: 1 })).toThrow(
      /facing.length must be 4/,
    );
    expect(() => boxes.closest([0, 0], { facing: [1, 0], halfAngle: 1 })).toThrow(
      /'point' or 'sphere' for facing/,
    );
  });
});
