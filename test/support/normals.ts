// The contacts of docs/distance.md.
import { dot, leastOverlap, needsSeparatingAxes, normalised, slabs } from './geometry.js';
import type { Body, Vector } from './geometry.js';

const f = Math.fround;

/** The normal of `a` toward `b`, and how far that is from `a`'s box. */
function toward(a: Body, b: Body) {
  const { low, high } = slabs(a, b);
  const { unit, length } = normalised(low.map((x, i) => f(Math.min(-x, 0) - Math.min(high[i], 0))));
  const inWorld = (own: Vector) =>
    a.axes
      ? own.map((_, i) =>
          dot(
            own,
            a.axes.map((axis) => axis[i]),
          ),
        )
      : own;
  if (length > 0) return { normal: inWorld(unit), distance: length };

  const faces = low.flatMap((_, axis) => [
    { axis, sign: -1, depth: -low[axis] },
    { axis, sign: 1, depth: high[axis] },
  ]);
  const best = faces.reduce((one, other) => (other.depth < one.depth ? other : one));
  return {
    normal: inWorld(low.map((_, axis) => (axis === best.axis ? best.sign : 0))),
    distance: -best.depth,
  };
}

/** In float32, on the axes of whichever is oriented. The depth is the two radii less the distance, which is negative inside. */
function contactOfSlabs(a: Body, b: Body) {
  const { normal, distance } = b.axes ? toward(b, a) : toward(a, b);
  return { normal: b.axes ? normal.map((x) => -x) : normal, depth: f(f(a.radius + b.radius) - distance) };
}

export function contact(a: Body, b: Body) {
  const { normal, depth } = needsSeparatingAxes(a, b) ? leastOverlap(a, b) : contactOfSlabs(a, b);
  return { normal: normal.map((x) => x + 0), depth: depth + 0 };
}
