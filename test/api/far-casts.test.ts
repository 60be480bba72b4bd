// Casts from far away, judged by known answers, by exact arithmetic on integers, and by the oracle.
import { describe, expect, it } from 'vitest';
import { exam, query } from '../support/answers.js';
import { released } from '../support/backends.js';
import { built } from '../support/fixtures.js';
import { indexOf, item } from '../support/items.js';
import { SHAPES, structuresFor } from '../support/matrix.js';
import { Oracle } from '../support/oracle.js';
import { Random, range, times } from '../support/random.js';

const f = Math.fround;

describe.each(structuresFor('xy'))('on %s, a cast from afar', (structure) => {
  const from = [-100_000, -700_000];

  it.each(SHAPES)('hits a small %s that it passes through', (shape) => {
    const index = built({ structure, shape }, [item([0, 0], 0.05), item([0.5, 0], 0.05)]);
    const radius = shape === 'point' ? 0.05 : 0;
    expect([...index.sweep(from, [1, 7], { radius }).ids]).toEqual([0]);
    expect([...index.sweepEach(from, [1, 7], { radius }).ids]).toEqual([0]);
    expect([...index.raycast([-1e8, -7e8], [1, 7], { radius }).ids]).toEqual([0]);
  });

  it.each(SHAPES)('misses a %s that it stops just short of', (shape) => {
    const index = built({ structure, shape }, [item([0, 0], shape === 'point' ? 0 : 0.5)]);
    const radius = shape === 'point' ? 1 : 0.5;
    for (const start of [-1e6, -1e9, -1e18]) {
      expect(index.sweep([start, 0], [-1.000001, 0], { radius }).count).toBe(0);
      expect([...index.sweep([start, 0], [-1, 0], { radius, normals: true }).normals]).toEqual([-1, 0]);
    }
  });
});

it('finds a near side of a vast box as well on a long sweep as on a short one', () => {
  const index = built({ shape: 'box' }, [item([2 ** 59, 0], [2 ** 59, 1])]);
  expect(index.sweep([-5, 0], [1e18, 0]).distance(0)).toBe(5);
});

/** Lengths are whole numbers of 2⁻¹⁰⁰, and times are of 2⁻⁸⁰. */
const exact = (x) => BigInt(x * 2 ** 100);
const TIME_BITS = 80n;
const dot = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0n);

/** Turns whose axes are whole numbers over `scale`. The first is none. */
const TURNS = {
  2: [
    { rotation: [1, 0], scale: 1, axes: [[1, 0], [0, 1]] },
    { rotation: [3, 4], scale: 5, axes: [[3, 4], [-4, 3]] },
  ],
  3: [
    { rotation: [0, 0, 0, 1], scale: 1, axes: [[1, 0, 0], [0, 1, 0], [0, 0, 1]] },
    { rotation: [1, 1, 0, 1], scale: 3, axes: [[1, 2, -2], [2, 1, 2], [2, -2, -1]] },
  ],
}; // prettier-ignore

/** The first time, up to `latest`, at which a point is within `reach` of a box, and the way from the box to it then. */
function firstTouch({ centre, half, turn }, from, move, latest, reach) {
  const axes = turn.axes.map((axis) => axis.map(BigInt));
  const scaled = (x) => (exact(x) * BigInt(turn.scale)) << TIME_BITS;
  const offset = from.map((x, i) => exact(x) - exact(centre[i]));
  const starts = axes.map((axis) => dot(offset, axis) << TIME_BITS);
  const rates = axes.map((axis) => dot(move, axis));
  const sides = half.map(scaled);
  const limit = scaled(reach) ** 2n;
  const gapAt = (time) =>
    sides.map((side, i) => {
      const x = starts[i] + time * rates[i];
      return x > side ? x - side : x < -side ? x + side : 0n;
    });
  // The gap is convex in time, so this holds from the first touch or the nearest approach on.
  const isOver = (gap) => dot(gap, gap) <= limit || dot(gap, rates) >= 0n;
  let [early, late] = [-1n, BigInt(latest) << TIME_BITS];
  while (late - early > 1n) {
    const middle = (early + late) >> 1n;
    if (isOver(gapAt(middle))) late = middle;
    else early = middle;
  }
  const gap = gapAt(late);
  if (dot(gap, gap) > limit) return undefined;
  const way = centre.map((_, i) => gap.reduce((sum, x, own) => sum + Number(x) * turn.axes[own][i], 0));
  return { time: Number(late) / 2 ** Number(TIME_BITS), normal: way.map((x) => x / Math.hypot(...way)) };
}

describe.each([2, 3])('in %iD, casts from up to 1e9 away agree with exact arithmetic', (dims) => {
  /** It covers the rounding of a turned box's axes. A start 1e9 away is itself rounded by up to 32. */
  const TOLERANCE = 2e-6;

  it.each(SHAPES)('on a %s', (shape) => {
    const random = new Random(dims);
    const some = (most) => times(dims, () => random.int(-64 * most, 64 * most) / 64);
    const isBox = shape.endsWith('box');
    const size = shape === 'point' ? 0 : 0.75;
    const turn = TURNS[dims][+(shape === 'oriented-box')];
    const box = { centre: some(50), half: [size, 0.25, 0.5].slice(0, dims).map((x) => x * +isBox), turn };
    const items = [{ ...item(box.centre, isBox ? box.half : size), rotation: turn.rotation }];
    const axes = 'xyz'.slice(0, dims);
    const indexes = Object.values(released).map((spatial, i) =>
      indexOf(spatial, { shape, axes, structure: ['bvh', 'grid', 'brute-force'][i] }, items),
    );

    const counts = times(600, (i) => {
      const radius = isBox && random.chance(0.3) ? 0 : f(random.real(0.1, 1));
      const distance = random.magnitude(3, 9);
      const from = times(dims, () => f(distance * random.real(-1, 1)));
      const aim = some(1.25).map((x, axis) => x + box.centre[axis]);
      const direction = aim.map((x, axis) => x - from[axis]);
      // A ray, a sweep that ends beside the item, and one that goes well past.
      const isRay = i % 3 === 0;
      const to = aim.map((x, axis) => f(x + (i % 3 === 2 ? (direction[axis] / distance) * 900 : 0)));
      const move = isRay ? direction.map(exact) : to.map((x, axis) => exact(x) - exact(from[axis]));
      const length = Math.hypot(...move.map(Number)) / 2 ** 100;

      const [hits, ...others] = indexes.map((index) =>
        isRay ? index.raycast(from, direction, { radius }) : index.sweep(from, to, { radius, normals: true }),
      );
      for (const other of others) expect(other.toJSON()).toEqual(hits.toJSON());
      const touchOf = (growth) => {
        const half = box.half.map((x) => (isBox ? x + growth : 0));
        return firstTouch(
          { ...box, half },
          from,
          move,
          isRay ? 2 : 1,
          isBox ? radius : size + radius + growth,
        );
      };
      const [sure, possible] = [touchOf(-TOLERANCE), touchOf(TOLERANCE)];
      if (!possible) expect(hits.count).toBe(0);
      if (!sure) return 0;
      expect(hits.distance(0)).toBeGreaterThanOrEqual(f(possible.time * length));
      expect(hits.distance(0)).toBeLessThanOrEqual(f(sure.time * length));
      if (!isRay && radius > 0)
        for (const axis of range(dims)) expect(hits.normal(axis)).toBeCloseTo(sure.normal[axis], 2);
      return 1;
    });
    expect(counts.filter(Boolean).length).toBeGreaterThan(100);
    expect(counts.filter(Boolean).length).toBeLessThan(550);
  });
});

describe.each(['xy', 'xyz'])('on %s, pruning loses nothing that a cast of any length grazes', (axes) => {
  it.each(SHAPES)('among %s items of any size', (shape) => {
    const random = new Random(axes.length);
    const vector = (make) => times(axes.length, make);
    for (const scale of [1e-25, 1e-3, 1, 1e5, 1e13]) {
      const middle = vector(() => scale * random.pick([0, 0, 100, -5000]));
      const size = () => (shape === 'point' ? 0 : scale * random.pick([0, 0.5, random.real(), 20]));
      const items = times(60, () => ({
        ...item(
          middle.map((x) => f(x + scale * random.real(-9, 9))),
          vector(size),
        ),
        rotation: times(2 * axes.length - 2, (i) => (i ? random.pick([0, 1, 1e-7, random.bell()]) : 1)),
      }));
      const oracle = new Oracle({ axes, shape }, items);
      const casts = times(150, () => {
        const { lo, hi, radius: reach } = oracle.body(random.int(0, items.length - 1));
        const radius = scale * random.pick([0, 1e-6, 1]);
        const side = random.int(0, axes.length - 1);
        const aim = vector((axis) =>
          axis === side ? hi[axis] + reach + radius : random.pick([lo, hi])[axis],
        );
        const way = vector((axis) => random.pick(axis === side ? [0, 1e-9, 0.5] : [1, -1, random.bell()]));
        const far = () => Math.min(scale * random.magnitude(0, 25), 3e17);
        const [from, to] = [-far(), random.pick([0, far()])].map((u) =>
          aim.map((x, axis) => x + u * way[axis]),
        );
        const [call, ...args] = random.chance(0.5) ? ['sweep', from, to] : ['raycast', from, way];
        const maxDistance = random.pick([
          Infinity,
          ...oracle[call](...args, { radius }).distances.slice(0, 2),
        ]);
        return query(call, args, { radius, maxDistance, limit: random.pick([1, 99]) });
      });
      const assertAnswers = exam(oracle, casts);
      for (const [name, spatial] of Object.entries(released)) {
        for (const structure of structuresFor(axes)) {
          const index = indexOf(spatial, { axes, shape, structure }, items);
          assertAnswers(index, `${name} ${structure}`);
          index.dispose();
        }
      }
    }
  });
});
