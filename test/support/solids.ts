// Closed polygons and meshes whose insides can be seen whole from their centres. Runs in Node and in browsers.
import type { Spatial } from 'nearfield';
import { add, length } from './hulls.js';
import { times, type Random } from './random.js';

/** A star, whose vertices lie from 0.6 to 1 from the origin. Some of its edges are very short. */
function polygon(count: number) {
  const corners = [
    [1, -1],
    [1, 1],
    [-1, 1],
    [-1, -1],
  ];
  const points = times(count, (i) => {
    const place = (4 * (i + (i % 5 === 1 ? -0.9999 : 0))) / count;
    const [from, to] = [0, 1].map((step) => corners[(Math.floor(place) + step) % 4]);
    return add(from, add(to, from, -1), place % 1);
  });
  return { points, faces: times(count, (i) => [i, (i + 1) % count]) };
}

/** An octahedron whose faces are cut in four, again and again. Some cuts are near an edge's end, which makes slivers. */
function polyhedron(random: Random, cuts: number) {
  const points = times(6, (i) => times(3, (axis) => (axis === i >> 1 ? 1 - 2 * (i & 1) : 0)));
  let faces = times(8, (i) => [i & 1, 2 + ((i >> 1) & 1), 4 + (i >> 2)]);
  for (let cut = 0; cut < cuts; cut++) {
    const middles = new Map();
    const middleOf = (a: number, b: number) => {
      const key = `${Math.min(a, b)} ${Math.max(a, b)}`;
      const share = cut === cuts - 1 ? random.pick([0.5, 0.5, 0.3, 1e-4, 1e-8]) : 0.5;
      if (!middles.has(key))
        middles.set(key, points.push(add(points[a], add(points[b], points[a], -1), share)) - 1);
      return middles.get(key);
    };
    faces = faces.flatMap(([a, b, c]) => {
      const [ab, bc, ca] = [middleOf(a, b), middleOf(b, c), middleOf(c, a)];
      return [
        [a, ab, ca],
        [b, bc, ab],
        [c, ca, bc],
        [ab, bc, ca],
      ];
    });
  }
  return { points, faces };
}

export function solidOf(
  spatial: Spatial,
  random: Random,
  { dims, scale = 1, offset = 0, structure = 'auto' },
) {
  const { points, faces } = dims === 2 ? polygon(60) : polyhedron(random, 3);
  const centre = times(dims, () => Math.fround(offset * scale * random.real(0.5, 1)));
  const bumps = times(dims, () => random.real(3, 9));
  const vertices = points.map((point) => {
    // A smooth wave, so that neighbours that nearly coincide still do.
    const wave =
      point.reduce((sum, x, axis) => sum + Math.abs((((x / length(point) + 1) * bumps[axis]) % 2) - 1), 0) /
      dims;
    return add(centre, point, (scale * (0.6 + 0.4 * wave)) / length(point)).map(Math.fround);
  });
  const index =
    dims === 2
      ? spatial.createWalls([vertices], { closed: true, structure })
      : spatial.createMesh(vertices.flat(), faces.flat(), { structure });
  return { index, centre, vertices, faces };
}
