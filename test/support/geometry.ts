// The formulas of docs/distance.md, written from that page and sharing nothing with the kernel.
import type { Shape } from 'nearfield';

const f = Math.fround;
const LARGEST_FLOAT32 = 3.4028234663852886e38;

/** One number for each indexed axis. */
export type Vector = number[];

/** An item in float32. Points and spheres have `lo = hi = centre`; points and boxes have radius 0. */
export interface Body {
  centre: Vector;
  lo: Vector;
  hi: Vector;
  radius: number;
}

export interface Plane {
  normal: Vector;
  constant: number;
  length: number;
}

export interface Ray {
  origin: Vector;
  direction: Vector;
  thickness: number;
}

export function body(centre: Vector, radius = 0, halfSize?: Vector): Body {
  const p = centre.map(f);
  const side = (sign: number) => (halfSize ? p.map((x, axis) => f(x + sign * f(halfSize[axis]))) : p);
  return { centre: p, lo: side(-1), hi: side(1), radius: f(radius) };
}

function dot(a: Vector, b: Vector) {
  return a.reduce((sum, x, axis) => f(sum + f(x * b[axis])), 0);
}

function squaredGap(loA: Vector, hiA: Vector, loB: Vector, hiB: Vector) {
  let sum = 0;
  for (let axis = 0; axis < loA.length; axis++) {
    const gap = f(Math.max(loA[axis] - hiB[axis], loB[axis] - hiA[axis], 0));
    sum = f(sum + f(gap * gap));
  }
  return sum;
}

/** Every row of the table of distances: a query point is a body of no size. */
export function distance(a: Body, b: Body) {
  const apart = f(Math.sqrt(squaredGap(a.lo, a.hi, b.lo, b.hi)));
  return Math.max(f(apart - f(a.radius + b.radius)), 0);
}

export const squaredCentreDistance = (a: Body, b: Body) => squaredGap(a.centre, a.centre, b.centre, b.centre);

export function touchesBox(shape: Shape, item: Body, min: Vector, max: Vector) {
  if (shape === 'sphere') return f(Math.sqrt(squaredGap(item.lo, item.hi, min, max))) <= item.radius;
  return min.every((_, axis) => item.lo[axis] <= max[axis] && item.hi[axis] >= min[axis]);
}

export function plane(normal: Vector, constant: number): Plane {
  const largest = Math.max(...normal.map((x) => Math.abs(f(x))));
  let scale = 1;
  while (largest * scale >= 2) scale /= 2;
  while (largest > 0 && largest * scale < 1) scale *= 2;
  const scaled = normal.map((x) => f(f(x) * scale));
  return { normal: scaled, constant: f(f(constant) * scale), length: f(length64(scaled)) };
}

export function reachesInside(item: Body, { normal, constant, length }: Plane) {
  const corner = normal.map((n, axis) => (n >= 0 ? item.hi : item.lo)[axis]);
  return f(f(dot(normal, corner) + constant) + f(item.radius * length)) >= 0;
}

function length64(vector: Vector) {
  return Math.sqrt(vector.reduce((sum, x) => sum + x * x, 0));
}

export function ray(origin: Vector, direction: Vector, thickness: number): Ray {
  const largest = Math.max(...direction.map(Math.abs));
  const scaled = direction.map((x) => x / largest);
  const length = length64(scaled);
  return { origin: origin.map(f), direction: scaled.map((x) => f(x / length)), thickness: f(thickness) };
}

function enterBox({ origin, direction, thickness }: Ray, lo: Vector, hi: Vector) {
  let enter = 0;
  let exit = LARGEST_FLOAT32;
  direction.forEach((d, axis) => {
    const inverse = d === 0 ? Infinity : f(1 / d);
    const a = f(f(f(lo[axis] - origin[axis]) - thickness) * inverse);
    const b = f(f(f(hi[axis] - origin[axis]) + thickness) * inverse);
    const [near, far] = inverse < 0 ? [b, a] : [a, b];
    if (near > enter) enter = near;
    if (far < exit) exit = far;
  });
  return enter <= exit ? enter : undefined;
}

function enterSphere({ origin, direction, thickness }: Ray, { centre, radius }: Body) {
  const offset = centre.map((x, axis) => f(x - origin[axis]));
  const reach = f(radius + thickness);
  const squaredReach = f(reach * reach);
  if (dot(offset, offset) <= squaredReach) return 0;
  const along = dot(offset, direction);
  const across = offset.map((x, axis) => f(x - f(along * direction[axis])));
  const squaredDepth = f(squaredReach - dot(across, across));
  return squaredDepth >= 0 && along >= 0 ? Math.max(f(along - f(Math.sqrt(squaredDepth))), 0) : undefined;
}

function sphereBox({ centre, radius }: Body) {
  const hair = (x: number) => f(f(f(Math.abs(x) + radius) / 0x10_0000) + 1 / 0x1000_0000_0000_0000);
  return body(
    centre,
    0,
    centre.map((x) => radius + hair(x)),
  );
}

/** How far along the ray it first touches the item, or `undefined`. */
export function hitDistance(shape: Shape, item: Body, ray: Ray) {
  if (shape === 'box') return enterBox(ray, item.lo, item.hi);
  const sphereHit = enterSphere(ray, item);
  if (sphereHit === undefined) return undefined;
  const { lo, hi } = shape === 'sphere' ? sphereBox(item) : item;
  const boxHit = enterBox(ray, lo, hi);
  return boxHit === undefined ? undefined : Math.max(sphereHit, boxHit);
}

/** The ray along which a ball moves, and how far it goes. */
export function path(from: Vector, to: Vector, thickness: number) {
  const move = to.map((x, axis) => f(x) - f(from[axis]));
  const length = length64(move);
  const direction = move.map((x, axis) => (length === 0 ? +(axis === 0) : f(x / length)));
  return { ray: { origin: from.map(f), direction, thickness: f(thickness) }, length };
}

/** How far the ball has gone when it first touches the item, or `undefined`. */
export function touchDistance(shape: Shape, item: Body, ray: Ray) {
  let s = hitDistance(shape, item, ray);
  if (shape !== 'box' || ray.thickness === 0 || s === undefined) return s;
  const slabs = ray.direction.map((d, axis) => {
    const inverse = d === 0 ? Infinity : f(1 / d);
    const sides = [item.lo, item.hi].map((side) => f(side[axis] - ray.origin[axis]));
    const [near, far] = inverse < 0 ? sides.reverse() : sides;
    return { d, near, far, enter: f(near * inverse), exit: f(far * inverse) };
  });
  const squaredRadius = f(ray.thickness * ray.thickness);
  while (s < Infinity) {
    const outside = slabs.filter(({ enter, exit }) => s < enter || exit <= s);
    const rates = outside.map(({ d }) => d);
    const gaps = outside.map(({ d, near, far, enter }) => f((s < enter ? near : far) - f(s * d)));
    const end = Math.min(...slabs.flatMap(({ enter, exit }) => [enter, exit].filter((x) => x > s)));
    const isInside = !slabs.some(({ enter, exit }) => s < enter || exit < s);
    if (isInside || dot(gaps, gaps) <= squaredRadius) return s;
    const along = f(dot(gaps, rates) / dot(rates, rates));
    const across = gaps.map((gap, i) => f(gap - f(along * rates[i])));
    const squaredDepth = f(f(squaredRadius - dot(across, across)) / dot(rates, rates));
    const touch = f(s + Math.max(f(along - f(Math.sqrt(squaredDepth))) || 0, 0));
    if (squaredDepth >= 0 && along >= 0 && touch <= end) return touch;
    s = end;
  }
  return undefined;
}

/** The item's outward normal where the ball touches it, having gone `distance`. */
export function normal(shape: Shape, item: Body, { origin, direction }: Ray, distance: number) {
  const past = (side: Vector) => side.map((x, axis) => distance * direction[axis] - (x - origin[axis]));
  const [pastLow, pastHigh] = [past(item.lo), past(item.hi)];
  const offset = pastLow.map((x, axis) => Math.min(x, 0) + Math.max(pastHigh[axis], 0));
  const length = length64(offset);
  if (length > distance / 2 ** 20) return offset.map((x) => x / length + 0);
  if (shape !== 'box') return direction.map((d) => 0 - d);

  const faces = direction.flatMap((d, axis) =>
    [
      { axis, sign: -1, depth: pastLow[axis] },
      { axis, sign: 1, depth: -pastHigh[axis] },
    ]
      .filter(({ sign }) => distance === 0 || sign * d < 0)
      .map((face) => (distance === 0 ? face : { ...face, depth: face.depth / Math.abs(d) })),
  );
  const best = faces.reduce((a, b) => (b.depth < a.depth ? b : a));
  return direction.map((_, axis) => (axis === best.axis ? best.sign : 0));
}
