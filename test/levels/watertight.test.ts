// Nothing gets out of a closed polygon or mesh, at any scale and however far from the origin.
import { Hits, Moves, Neighborhoods } from 'nearfield';
import { describe, expect, it } from 'vitest';
import { released } from '../support/backends.js';
import { add, ball, gapBetween, in3D, magnitudeOf, minus, path } from '../support/hulls.js';
import { cross } from '../support/matrix.js';
import { Random, times } from '../support/random.js';
import { solidOf } from '../support/solids.js';

const { simd: spatial } = released;

/** The offset is in sizes of the solid. */
const PLACES = [
  { scale: 1, offset: 0 },
  { scale: 1e-12, offset: 0 },
  { scale: 1e-3, offset: 3 },
  { scale: 37, offset: 1000 },
  { scale: 1e4, offset: -20_000 },
  { scale: 1e15, offset: 100 },
];
const STRUCTURES = ['auto', 'bvh', 'grid', 'kd-tree', 'spatial-hash', 'auto'];
const CASES = cross({ dims: [2, 3] }).flatMap(({ dims }) =>
  PLACES.map((place, i) => ({ dims, ...place, structure: STRUCTURES[i] })),
);

describe.each(CASES)('a solid in $dims dimensions, of size $scale and $offset sizes out', (place) => {
  const { dims, scale } = place;
  const random = new Random(CASES.indexOf(place));
  const { index, centre, vertices, faces } = solidOf(spatial, random, place);
  const inside = () => centre.map((x) => Math.fround(x + scale * random.real(-0.25, 0.25)));

  /** A vertex, or a place on an edge. */
  function joint() {
    const [a, b] = random.shuffled(random.pick(faces)).map((i) => vertices[i]);
    return add(a, minus(b, a), random.pick([0, 0, 0.5, random.real()]));
  }

  it('stops 200,000 rays that are aimed at its vertices and edges', () => {
    const [origins, joints] = [times(400, inside), times(500, joint)];
    const [direction, options] = [new Float64Array(dims), { limit: 1, out: new Hits() }];
    let escaped = 0;
    for (const origin of origins) {
      for (const target of joints) {
        for (let axis = 0; axis < dims; axis++) direction[axis] = target[axis] - origin[axis];
        escaped += 1 - index.raycast(origin, direction, options).count;
      }
    }
    expect(escaped).toBe(0);
  });

  it('stops a sweep that ends on a vertex, and one of two that meet anywhere', () => {
    const from = times(5000, inside);
    const onVertex = from.map(() => random.pick(vertices));
    const options = { limit: 1, sorted: false, out: new Neighborhoods() };
    expect(index.sweepEach(from.flat(), onVertex.flat(), options).ids.length).toBe(5000);

    const middle = from.map(() => joint().map(Math.fround));
    const beyond = middle.map((point) => add(centre, minus(point, centre), 3));
    const [first, second] = [
      index.sweepEach(from.flat(), middle.flat()),
      index.sweepEach(middle.flat(), beyond.flat()),
    ];
    const isMissed = ({ offsets }, row) => offsets[row] === offsets[row + 1];
    expect(from.filter((_, row) => isMissed(first, row) && isMissed(second, row))).toEqual([]);
  });

  it.each([
    ['balls', {}],
    ['balls under gravity', { up: [0, 1, 0] }],
    ['capsules', { up: [0, 1, 0], maxSlope: 0.9, tall: 3 }],
  ])('keeps in %s that walk at random for 1,500 steps', (_, { tall, ...upright }) => {
    const radius = Float32Array.from([0, 1e-6, 0.001, 0.02, 0.05, 0.1], (share) => share * scale);
    const height = tall && radius.map((it) => tall * it);
    const options = { radius, height, ...upright, out: new Moves() };
    const hulls = faces.map((face) => ({ points: face.map((i) => in3D(vertices[i])), radius: 0 }));
    const positions = Float32Array.from(times(6, () => centre).flat());
    const to = new Float32Array(positions.length);
    let touches = 0;

    for (let step = 0; step < 1500; step++) {
      const [target, speed] = [joint(), random.pick([0.01, 0.1, 0.1, 1, 5, 100])];
      for (let i = 0; i < to.length; i++) {
        const way = step % 3 ? target[i % dims] - positions[i] : scale * random.bell();
        to[i] = Math.max(-1e18, Math.min(positions[i] + speed * way, 1e18));
      }
      const moves = index.slideEach(positions, to, options);
      positions.set(moves.positions);
      touches += moves.touched.ids.length;

      const row = step % 6;
      const at = [...positions.subarray(row * dims, (row + 1) * dims)];
      const half = tall ? (tall / 2 - 1) * radius[row] : 0;
      const mover = path(add(at, [0, 1, 0], -half), add(at, [0, 1, 0], half), radius[row]);
      const allowed = Math.max(1e-3 * radius[row], 2 ** -21 * magnitudeOf(ball(at)));
      for (const id of index.nearest(at, 3))
        expect(gapBetween(hulls[id], mover), `step ${step}`).toBeGreaterThanOrEqual(-allowed);
      // It is inside if it has to cross the surface an odd number of times to get out.
      const crossings = times(
        3,
        () =>
          index.raycast(
            at,
            times(dims, () => random.bell()),
          ).count % 2,
      );
      expect(crossings.filter(Boolean).length, `step ${step}, row ${row}`).toBeGreaterThan(1);
    }
    expect(touches).toBeGreaterThan(3000);
  });
});

it('a navigation mesh has a cell for every point, on its edges too', () => {
  const random = new Random(1);
  const points = times(81, (i) =>
    [1000 + (i % 9) + random.real(-0.3, 0.3), ((i / 9) | 0) + random.real(-0.3, 0.3)].map(Math.fround),
  );
  const corners = times(64, (i) => i + (i >> 3)).flatMap((i) => [i, i + 1, i + 10, i, i + 9, i + 10]);
  const cells = spatial.createMesh(points.flat(), corners, { axes: 'xy' });
  const asked = times(20_000, () => {
    const i = 20 + 9 * random.int(0, 4) + random.int(0, 4);
    return add(
      points[i],
      minus(points[i + random.pick([1, 9, 10])], points[i]),
      random.pick([0, 0.5, random.real()]),
    );
  });
  const { offsets } = cells.withinRadiusEach(asked.flat(), 0);
  expect(asked.filter((_, row) => offsets[row] === offsets[row + 1])).toEqual([]);
});
