// The formulas of docs/distance.md, in full, sharing nothing with the kernel.
import type { Shape } from 'nearfield';

const f = Math.fround;

/** One number for each indexed axis. */
export type Vector = number[];

/** An item in float32. `lo` and `hi` are its bounds, but points and spheres have `lo = hi = centre`. Only spheres have a radius. */
export interface Body {
  centre: Vector;
  lo: Vector;
  hi: Vector;
  radius: number;
  /** Boxes only. */
  half?: Vector;
  /** Oriented boxes only: their own axes, and half the widths of their bounds. */
  axes?: Vector[];
  extent?: Vector;
}

export interface Plane {
  normal: Vector;
  constant: number;
  length: number;
}

export function body(centre: Vector, radius = 0, halfSize?: Vector): Body {
  const p = centre.map(f);
  const side = (sign: number) => (halfSize ? p.map((x, axis) => f(x + sign * f(halfSize[axis]))) : p);
  return { centre: p, lo: side(-1), hi: side(1), radius: f(radius), half: halfSize?.map(f) };
}

export function orientedBox(centre: Vector, halfSize: Vector, rotation: Vector): Body {
  const half = halfSize.map(f);
  const axes = axesOf(rotation.map(f));
  const extent = centre.map((_, i) =>
    dot(
      half,
      axes.map((axis) => Math.abs(axis[i])),
    ),
  );
  return { ...body(centre, 0, extent), half, axes, extent };
}

export const minus = (a: Vector, b: Vector) => a.map((x, i) => f(x - b[i]));

function byLargest(vector: Vector) {
  const largest = Math.max(...vector.map(Math.abs));
  return { scaled: vector.map((x) => f(x / largest)), largest };
}

/** Both are NaN for a vector of no length. */
export function normalised(vector: Vector) {
  const { scaled, largest } = byLargest(vector);
  const length = f(Math.sqrt(dot(scaled, scaled)));
  return { unit: scaled.map((x) => f(x / length)), length: f(largest * length) };
}

function axesOf(rotation: Vector) {
  if (rotation.length === 2) {
    const [cos, sin] = normalised(rotation).unit;
    return [
      [cos, sin],
      [-sin, cos],
    ];
  }
  const q = byLargest(rotation).scaled;
  const [x, y, z, w] = q;
  const s = f(2 / dot(q, q));
  const term = (a: number, b: number, c: number, d: number) => f(s * dot([a, c], [b, d]));
  return [
    [f(1 - term(y, y, z, z)), term(x, y, z, w), term(x, z, -y, w)],
    [term(x, y, -z, w), f(1 - term(x, x, z, z)), term(y, z, x, w)],
    [term(x, z, y, w), term(y, z, -x, w), f(1 - term(x, x, y, y))],
  ];
}

const axesOrWorld = ({ axes, centre }: Body) =>
  axes ?? centre.map((_, i) => centre.map((_, j) => +(i === j)));

const reach = (box: Body, n: Vector) =>
  dot(
    box.half,
    axesOrWorld(box).map((axis) => Math.abs(dot(axis, n))),
  );

const cross = (a: Vector, b: Vector) =>
  a.map((_, i) => f(f(a[(i + 1) % 3] * b[(i + 2) % 3]) - f(a[(i + 2) % 3] * b[(i + 1) % 3])));

/** The direction of a × b, found as (a + b) × (b - a), which stays accurate for nearly parallel edges. */
function acrossEdges(a: Vector, b: Vector) {
  const turned = dot(a, b) < 0 ? a.map((x) => -x) : a;
  return cross(
    turned.map((x, i) => f(x + b[i])),
    minus(b, turned),
  );
}

/** The least overlap of two boxes on any separating axis, and that axis, pointing from `a` toward `b`. */
export function leastOverlap(a: Body, b: Body) {
  const [axesA, axesB] = [a, b].map(axesOrWorld);
  const crosses =
    axesA.length === 2 ? [] : axesA.flatMap((u) => axesB.map((v) => normalised(acrossEdges(u, v)).unit));
  const offset = minus(b.centre, a.centre);
  let least = { depth: Infinity, normal: [] };
  for (const n of [...axesA, ...axesB, ...crosses]) {
    const apart = dot(offset, n);
    const depth = f(f(reach(a, n) + reach(b, n)) - Math.abs(apart));
    if (depth < least.depth) least = { depth, normal: n.map((x) => (apart < 0 ? -x : x)) };
  }
  return least;
}

export const needsSeparatingAxes = (a: Body, b: Body) => !!(a.half && b.half && (a.axes || b.axes));

/** The sides of `a` as `b` sees them, on `a`'s own axes. */
export function slabs(a: Body, b: Body) {
  if (!a.axes) return { low: minus(a.lo, b.hi), high: minus(a.hi, b.lo) };
  const middle = onOwnAxes(a, minus(a.centre, b.centre));
  return { low: minus(middle, a.half), high: middle.map((x, i) => f(x + a.half[i])) };
}

const onOwnAxes = ({ axes }: Body, vector: Vector) => axes?.map((axis) => dot(vector, axis)) ?? vector;

export function dot(a: Vector, b: Vector) {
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
  let apart = f(Math.sqrt(squaredGap(a.lo, a.hi, b.lo, b.hi)));
  if (needsSeparatingAxes(a, b)) return apart > 0 || leastOverlap(a, b).depth < 0 ? Infinity : 0;
  if (a.axes || b.axes) {
    const { low, high } = a.axes ? slabs(a, b) : slabs(b, a);
    const origin = low.map(() => 0);
    apart = Math.max(apart, f(Math.sqrt(squaredGap(low, high, origin, origin))));
  }
  return Math.max(f(apart - f(a.radius + b.radius)), 0);
}

export const squaredCentreDistance = (a: Body, b: Body) => squaredGap(a.centre, a.centre, b.centre, b.centre);

/** An oriented box is tested by separating axes against the part of the query that lies in its bounds, from its own centre. */
export function touchesBox(shape: Shape, item: Body, min: Vector, max: Vector) {
  if (shape === 'sphere') return f(Math.sqrt(squaredGap(item.lo, item.hi, min, max))) <= item.radius;
  const touchesBounds = min.every((_, axis) => item.lo[axis] <= max[axis] && item.hi[axis] >= min[axis]);
  if (!touchesBounds || !item.axes) return touchesBounds;
  const lo = minus(min, item.centre).map((x, i) => Math.max(x, -item.extent[i]));
  const hi = minus(max, item.centre).map((x, i) => Math.min(x, item.extent[i]));
  const clipped = body(
    lo.map((x, i) => f(x + hi[i]) / 2),
    0,
    minus(hi, lo).map((x) => x / 2),
  );
  return leastOverlap({ ...item, centre: lo.map(() => 0) }, clipped).depth >= 0;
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
  if (item.axes && f(f(dot(normal, item.centre) + constant) + reach(item, normal)) < 0) return false;
  const corner = normal.map((n, axis) => (n >= 0 ? item.hi : item.lo)[axis]);
  return f(f(dot(normal, corner) + constant) + f(item.radius * length)) >= 0;
}

function length64(vector: Vector) {
  return Math.sqrt(vector.reduce((sum, x) => sum + x * x, 0));
}
