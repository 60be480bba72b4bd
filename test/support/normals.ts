// The normals and contacts of docs/distance.md.
import { body, dot, leastOverlap, needsSeparatingAxes, normalised, onOwnAxes, slabs } from './geometry.js';
import type { Body, Ray, Vector } from './geometry.js';

const f = Math.fround;

/** The normal of `a` toward `b`, which has gone `s` along `direction`, and how far it then is from `a`'s box. */
function toward(a: Body, b: Body, direction: Vector, s: number) {
  const { low, high } = slabs(a, b);
  const rates = onOwnAxes(a, direction);
  const pastLow = rates.map((d, i) => f(f(s * d) - low[i]));
  const beforeHigh = rates.map((d, i) => f(high[i] - f(s * d)));
  const { unit, length } = normalised(pastLow.map((x, i) => f(Math.min(x, 0) - Math.min(beforeHigh[i], 0))));
  const inWorld = (own: Vector) =>
    a.axes
      ? own.map((_, i) =>
          dot(
            own,
            a.axes.map((axis) => axis[i]),
          ),
        )
      : own;
  if (length > f(s / 2 ** 20)) return { normal: inWorld(unit), distance: length, isOutside: true };

  const faces = rates.flatMap((d, axis) =>
    [
      { axis, sign: -1, depth: pastLow[axis] },
      { axis, sign: 1, depth: beforeHigh[axis] },
    ]
      .filter(({ sign }) => s === 0 || sign * d < 0)
      .map((face) => (s === 0 ? face : { ...face, depth: f(face.depth / Math.abs(d)) })),
  );
  const best = faces.reduce((one, other) => (other.depth < one.depth ? other : one));
  const normal = inWorld(rates.map((_, axis) => (axis === best.axis ? best.sign : 0)));
  return { normal, distance: -best.depth, isOutside: false };
}

const withoutNegativeZero = (vector: Vector) => vector.map((x) => x + 0);

/** The item's outward normal where the ball touches it, having gone `distance`. */
export function sweepNormal(item: Body, { origin, direction }: Ray, distance: number) {
  const { normal, isOutside } = toward(item, body(origin), direction, distance);
  return withoutNegativeZero(isOutside || item.half ? normal : direction.map((d) => -d));
}

function contactOfSlabs(a: Body, b: Body) {
  const still = a.centre.map(() => 0);
  const { normal, distance } = b.axes ? toward(b, a, still, 0) : toward(a, b, still, 0);
  return { normal: b.axes ? normal.map((x) => -x) : normal, depth: f(f(a.radius + b.radius) - distance) };
}

export function contact(a: Body, b: Body) {
  const { normal, depth } = needsSeparatingAxes(a, b) ? leastOverlap(a, b) : contactOfSlabs(a, b);
  return { normal: withoutNegativeZero(normal), depth: depth + 0 };
}
