// Every two shapes' distances and contacts, and the casts and regions of capsules and triangles, against a float64 oracle.
import { describe, expect, it } from 'vitest';
import { released } from '../support/backends.js';
import {
  add,
  ball,
  dot,
  gapBetween,
  hullOf,
  in3D,
  length,
  magnitudeOf,
  minus,
  moved,
  overlapAlong,
  path,
} from '../support/hulls.js';
import { dimsOf, indexOf, item, project, widthOf } from '../support/items.js';
import { AXES, SHAPES, VERTEX_SHAPES, cross } from '../support/matrix.js';
import { Random, range, times } from '../support/random.js';
import { randomItems, terrain } from '../support/scenes.js';

const { simd: spatial } = released;
const LANDS = ['uniform', 'lattice', 'piles', 'line', 'distant', 'mixedSizes', 'scaled'];

/** A few roundings of the largest number, and any distance whose square underflows. */
const errorOf = (...hulls) => 2 ** -21 * magnitudeOf(...hulls) + 2 ** -60;

function sceneOf(format, name, count, seed) {
  const random = new Random(seed);
  const land = terrain(name, random, dimsOf(format.axes));
  const draw = (shape) => {
    const items = randomItems(random, land, count).map((it) => ({ ...it, layers: 1 }));
    return {
      items,
      index: indexOf(spatial, { ...format, shape }, items),
      hulls: items.map((it) => hullOf(shape, it)),
    };
  };
  const place = () => land.place().map(Math.fround);
  return { random, land, draw, place, ...draw(format.shape) };
}

function expectNear(actual, expected, error, what) {
  if (!(Math.abs(actual - expected) <= error))
    expect.fail(`${what} is ${actual}, not within ${error} of ${expected}`);
}

const normalOf = (axes, result, i) => project(axes, result.normals, i * widthOf(axes));

describe.each(cross({ axes: ['xy', 'xyz'], shape: ['oriented-box', ...VERTEX_SHAPES] }))(
  '$shape items in $axes',
  (format) => {
    it.each([...SHAPES, ...VERTEX_SHAPES])('have a distance and a contact with %s items', (otherShape) => {
      LANDS.forEach((name, seed) => {
        const { random, index, hulls, draw } = sceneOf(format, name, 9, seed);
        const other = draw(otherShape);
        const pairs = index.pairs({ against: other.index, distance: Infinity, contacts: true });
        expect(pairs.count).toBe(81);
        const gaps = [...pairs].map(([a, b]) => gapBetween(hulls[a], other.hulls[b]));

        for (const [i, [a, b]] of [...pairs].entries()) {
          const [first, second, depth] = [hulls[a], other.hulls[b], pairs.depth(i)];
          const [error, what] = [2 * errorOf(first, second), `${name}: the depth of ${a}, ${b}`];
          const normal = normalOf(format.axes, pairs, i);
          expectNear(length(normal), 1, 1e-6, what);
          if (gaps[i] > error) expectNear(depth, -gaps[i], error, what);
          // Moved so far, it just touches, and no other way out is shorter.
          expectNear(overlapAlong(first, second, normal), depth, 2 * error, `${what}, along its normal,`);
          for (const way of times(8, () => times(dimsOf(format.axes), () => random.bell()))) {
            const unit = way.map((x) => x / length(way));
            expect(overlapAlong(first, second, unit), what).toBeGreaterThanOrEqual(depth - 2 * error);
          }
        }

        const distance = Math.max(gaps.toSorted((a, b) => a - b)[20], 0);
        const close = new Set([...index.pairs({ against: other.index, distance })].map(String));
        for (const [i, [a, b]] of [...pairs].entries()) {
          if (Math.abs(gaps[i] - distance) > 2 * errorOf(hulls[a], other.hulls[b]))
            expect(close.has(`${a},${b}`), `${name}: ${a}, ${b} at ${gaps[i]}`).toBe(gaps[i] < distance);
        }
      });
    });

    it('have neighbours', () => {
      LANDS.forEach((name, seed) => {
        const { index, hulls } = sceneOf(format, name, 12, seed);
        const { ids, distances } = index.neighbors(11);
        expect(ids.length).toBe(132);
        ids.forEach((other, i) => {
          const pair = [hulls[Math.floor(i / 11)], hulls[other]];
          expectNear(
            distances[i],
            Math.max(gapBetween(...pair), 0),
            2 * errorOf(...pair),
            `${name}: neighbour ${i}`,
          );
        });
      });
    });
  },
);

describe.each(cross({ axes: AXES, shape: [...SHAPES, ...VERTEX_SHAPES] }))(
  'the nearest $shape items in $axes',
  (format) => {
    it('have normals that lead from their nearest points', () => {
      LANDS.forEach((name, seed) => {
        const { index, hulls, place } = sceneOf(format, name, 30, seed);
        for (const point of times(6, place)) {
          const hits = index.nearest(point, Infinity, { normals: true });
          expect(hits.count).toBe(30);
          hits.ids.forEach((id, i) => {
            const [error, what] = [2 * errorOf(hulls[id], ball(point)), `${name}: item ${id} from ${point}`];
            const normal = normalOf(format.axes, hits, i);
            expectNear(hits.distance(i), Math.max(gapBetween(hulls[id], ball(point)), 0), error, what);
            expectNear(length(normal), 1, 1e-6, `${what}: its normal's length`);
            const nearest = ball(add(point, normal, -hits.distance(i)));
            expect(gapBetween(hulls[id], nearest), what).toBeLessThanOrEqual(2 * error);
          });
          const flat = format.axes === 'xz' ? [point[0], 0, point[1]] : point;
          expect(index.nearestEach(flat, Infinity, { normals: true }).normals).toEqual(hits.normals);
        }
      });
    });
  },
);

describe.each(cross({ axes: AXES, shape: VERTEX_SHAPES }))('$shape items in $axes', (format) => {
  it('are hit where a path first comes within its radius', () => {
    LANDS.forEach((name, seed) => {
      const { random, land, index, hulls, place } = sceneOf(format, name, 40, seed);
      let seen = 0;
      for (let cast = 0; cast < 30; cast++) {
        const { points } = random.pick(hulls);
        const middle = points
          .reduce((sum, point) => add(sum, point, 1 / points.length), [0, 0, 0])
          .slice(0, land.dims);
        const from = place();
        const to = add(middle, minus(middle, from), random.pick([0, 0.5])).map(Math.fround);
        const radius = Math.fround(random.pick([0, land.size()]));
        const hits = index.sweep(from, to, { radius, normals: true });
        const way = minus(to, from).map((x) => x / length(minus(to, from)) || 0);
        seen += hits.count;
        hulls.forEach((hull, id) => {
          const [error, what] = [
            errorOf(hull, path(from, to, radius)),
            `${name}: item ${id} from ${from} to ${to}, ${radius}`,
          ];
          const i = hits.ids.indexOf(id);
          // The exact test is in float64, and only its answer is rounded.
          if (i < 0) return expect(gapBetween(hull, path(from, to, radius)), what).toBeGreaterThan(0);
          const there = add(from, way, hits.distance(i));
          expect(gapBetween(hull, ball(there, radius)), what).toBeLessThanOrEqual(error);
          const normal = normalOf(format.axes, hits, i);
          expectNear(length(normal), 1, 1e-6, `${what}: its normal's length`);
          if (hits.distance(i) <= 2 * error) return;
          expect(gapBetween(hull, path(from, add(there, way, -2 * error), radius)), what).toBeGreaterThan(
            -error / 1000,
          );
          expectNear(
            overlapAlong(hull, ball(there, radius), normal),
            0,
            4 * error,
            `${what}: its normal's plane`,
          );
          expect(dot(normal, way), what).toBeLessThanOrEqual(1e-5);
        });
      }
      expect(seen).toBeGreaterThan(10);
    });
  });

  it('are within the boxes and planes that they touch', () => {
    LANDS.forEach((name, seed) => {
      const { random, land, index, hulls, items } = sceneOf(format, name, 40, seed);
      for (const { centre, halfSize, rotation } of items.slice(0, 10)) {
        const region = {
          ...item(
            centre.map((x) => Math.fround(x + land.size())),
            halfSize,
          ),
          rotation,
        };
        const [min, max] = [-1, 1].map((side) => add(region.centre, halfSize, side));
        const normal = times(land.dims, () => Math.fround(random.bell()));
        const plane = [
          ...(format.axes === 'xz' ? [normal[0], 0, normal[1]] : in3D(normal)),
          -dot(normal, centre),
        ];
        const unit = normal.map((x) => x / length(normal));
        for (const [hits, gapTo] of [
          [index.withinBox(min, max), (hull) => gapBetween(hull, hullOf('box', region))],
          [
            index.withinOrientedBox(region.centre, halfSize, rotation),
            (hull) => gapBetween(hull, hullOf('oriented-box', region)),
          ],
          [index.withinPlanes(plane), (hull) => -overlapAlong(hull, ball(centre), unit)],
        ]) {
          for (const id of range(40)) {
            const [gap, error] = [gapTo(hulls[id]), 2 * errorOf(hulls[id], hullOf('box', region))];
            if (gap > error) expect(hits.ids, `${name}: ${id}`).not.toContain(id);
            else if (gap <= 0 && !hits.ids.includes(id))
              expect(isBarelyIn(hulls[id], gapTo, error), `${name}: ${id}`).toBe(true);
          }
        }
      }
    });
  });
});

/** Whether a nudge along some diagonal would take it out. */
function isBarelyIn(hull, gapTo, error) {
  return range(27).some(
    (i) =>
      gapTo(moved(hull, [(i % 3) - 1, (Math.floor(i / 3) % 3) - 1, Math.floor(i / 9) - 1], 2 * error)) > 0,
  );
}
