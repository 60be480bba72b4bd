// The casts of docs/distance.md and their normals, in full, sharing nothing with the kernel. All is float64.
import type { Body, Vector } from './geometry.js';

const f = Math.fround;

export interface Cast {
  from: Vector;
  /** A ray has none. */
  to?: Vector;
  v: Vector;
  t: number;
  length: number;
}

/** A cast as it is measured from one of its ends. */
type Measured = Cast & { o: Vector; first: number; last: number };

/** `u` is Infinity for a miss. */
type Touch = Measured & { lo: Vector; hi: Vector; u: number };

const dot = (a: Vector, b: Vector) => a.reduce((sum, x, i) => sum + x * b[i], 0);
const squared = (a: Vector) => dot(a, a);
const minus = (a: Vector, b: Vector) => a.map((x, i) => x - b[i]);
const crossTerm = (a: Vector, b: Vector, i: number, j: number) => a[i] * b[j] - a[j] * b[i];
const cross = (a: Vector, b: Vector) => a.map((_, i) => crossTerm(a, b, (i + 1) % 3, (i + 2) % 3));

/** The direction is never rounded, and is scaled only if its products could overflow or vanish. */
export function ray(origin: Vector, direction: Vector, radius: number): Cast {
  const magnitudes = direction.map(Math.abs);
  const size = magnitudes.reduce((sum, x) => sum + x);
  const v = size < 1e-30 || size > 1e30 ? direction.map((x) => x / Math.max(...magnitudes)) : direction;
  return { from: origin.map(f), to: undefined, v, t: f(radius), length: Math.sqrt(squared(v)) };
}

export function sweep(start: Vector, end: Vector, radius: number): Cast {
  const [from, to] = [start.map(f), end.map(f)];
  const v = minus(to, from);
  return { from, to, v, t: f(radius), length: Math.sqrt(squared(v)) };
}

// Spelled out, since a spread is slow in a loop over every item.
const measure = ({ from, to, v, t, length }: Cast, isFromEnd: boolean, lo: Vector, hi: Vector): Touch => {
  const [o, first, last] = isFromEnd ? [to, -1, 0] : [from, 0, to ? 1 : Infinity];
  return { from, to, v, t, length, o, first, last, lo, hi, u: Infinity };
};

function ball(m: Vector, v: Vector, R: number, s: number) {
  const across = m.length === 2 ? [crossTerm(m, v, 0, 1)] : cross(m, v);
  const squaredDepth = R * R * squared(v) - squared([across.at(-1), ...across.slice(0, -1)]);
  if (!(squaredDepth >= 0 && dot(m, v) > s * squared(v))) return Infinity;
  return Math.max((dot(m, v) - Math.sqrt(squaredDepth)) / squared(v), s);
}

/** It is measured from `to` if that is the nearer end, and `from` is over 2¹⁰ radii away. One that the cast ends in is hit. */
function touchSphere({ centre: p, radius }: Body, cast: Cast) {
  const R = radius + cast.t;
  const atEnd = cast.to ? squared(minus(p, cast.to)) : Infinity;
  const atStart = squared(minus(p, cast.from));
  const touch = measure(cast, atStart > Math.max(2 ** 20 * (R * R), atEnd), p, p);
  const u = atStart <= R * R ? 0 : ball(minus(p, touch.o), cast.v, R, touch.first);
  if (u <= touch.last) touch.u = u;
  else if (atEnd <= R * R) touch.u = touch.last;
  return touch;
}

function slabsOf({ lo, hi, o, v, t, first, last }: Touch) {
  const slabs = v.map((rate, i) => ({
    near: rate < 0 ? o[i] - hi[i] : lo[i] - o[i],
    far: rate < 0 ? o[i] - lo[i] : hi[i] - o[i],
    speed: Math.abs(rate),
  }));
  let [enter, exit] = [first, last];
  for (const { near, far, speed } of slabs) {
    if ((near - t) / speed > enter) enter = (near - t) / speed;
    if ((far + t) / speed < exit) exit = (far + t) / speed;
  }
  return { slabs, enter, exit };
}

/**
 * The planes of a box's faces cut the path into pieces, which are tried in turn. Outside fewer than two faces, the grown box is
 * the true shape. Otherwise the edge or corner is a ball of radius `t`, on the axes where the centre is outside.
 */
function firstPiece({ slabs, enter, exit }: ReturnType<typeof slabsOf>, t: number) {
  const crossings = slabs.flatMap(({ near, far, speed }) => [near / speed, far / speed]);
  for (let s = enter; ;) {
    const sides = slabs.map(({ near, far, speed }) =>
      s < near / speed ? near : far / speed <= s ? far : null,
    );
    if (sides.filter((side) => side !== null).length < 2) return s;
    const end = Math.min(exit, ...crossings.filter((time) => time > s));
    const w = slabs.map(({ speed }, i) => (sides[i] === null ? 0 : speed));
    const m = sides.map(Number);
    if (squared(m.map((x, i) => x - s * w[i])) <= t * t) return s;
    const u = ball(m, w, t, s);
    if (u <= end) return u;
    if (end === exit) return Infinity;
    s = end;
  }
}

/** It is measured again from `to` if it is entered past half way. One that the cast ends on is hit. */
function touchBox(lo: Vector, hi: Vector, cast: Cast) {
  const { to, t } = cast;
  let touch = measure(cast, false, lo, hi);
  let span = slabsOf(touch);
  if (span.enter > touch.last / 2) span = slabsOf((touch = measure(cast, true, lo, hi)));
  if (span.enter < Infinity && span.enter <= span.exit) touch.u = t === 0 ? span.enter : firstPiece(span, t);
  if (touch.u === Infinity && to && squared(to.map((x, i) => Math.max(lo[i] - x, x - hi[i], 0))) <= t * t)
    touch.u = touch.last;
  return touch;
}

/** An oriented box is met on the normals of its faces. A sweep's `v` is then the difference of its turned ends. */
function touchItself(item: Body, cast: Cast) {
  const { axes, half, centre } = item;
  if (!axes) return half ? touchBox(item.lo, item.hi, cast) : touchSphere(item, cast);
  const N = axes.length === 2 ? axes : axes.map((_, j) => cross(axes[(j + 1) % 3], axes[(j + 2) % 3]));
  const [from, to] = [cast.from, cast.to].map((x) => x && N.map((n) => dot(minus(x, centre), n)));
  const v = to ? minus(to, from) : N.map((n) => dot(cast.v, n));
  return touchBox(
    half.map((h) => -h),
    half,
    { from, to, v, t: cast.t, length: cast.length },
  );
}

const distanceOf = ({ u, first, length }: Touch) => (u < Infinity ? f((u - first) * length) : undefined);

/** How far the ball has gone when it first touches the item, or `undefined`. */
export function hitDistance(item: Body, cast: Cast) {
  const { centre, extent } = item;
  const distance = distanceOf(touchItself(item, cast));
  if (!extent || distance === undefined) return distance;
  const [lo, hi] = [-1, 1].map((side) => centre.map((x, i) => x + side * extent[i]));
  const toBounds = distanceOf(touchBox(lo, hi, cast));
  return toBounds === undefined ? undefined : Math.max(distance, toBounds);
}

/** For when the way from the box is mere rounding. A path that lies in a turned box's face may get a neighbouring face's. */
function faceNormal(touch: Touch) {
  const { lo, hi, o, v, u, first } = touch;
  const faces =
    u === first
      ? v.flatMap((_, axis) => [
          { axis, sign: -1, rank: lo[axis] - o[axis] },
          { axis, sign: 1, rank: o[axis] - hi[axis] },
        ])
      : slabsOf(touch).slabs.flatMap(({ near, speed }, axis) =>
          speed ? [{ axis, sign: -Math.sign(v[axis]), rank: near / speed }] : [],
        );
  const best = faces.reduce((one, other) => (other.rank > one.rank ? other : one));
  return v.map((_, axis) => (axis === best.axis ? best.sign : 0));
}

/** The item's outward normal where a sweep that hits it first touches. */
export function normal(item: Body, cast: Cast) {
  const touch = touchItself(item, cast);
  const { lo, hi, o, v, u, length } = touch;
  let n = v.map((rate, i) => Math.min(u * rate - (lo[i] - o[i]), 0) + Math.max(u * rate - (hi[i] - o[i]), 0));
  if (Math.sqrt(squared(n)) <= (Math.abs(u) * length) / 2 ** 46)
    n = item.half ? faceNormal(touch) : v.map((rate, axis) => (length ? -rate : -(axis === 0)));
  const unit = n.map((x) => x / Math.sqrt(squared(n)));
  const inWorld = item.axes
    ? unit.map((_, i) =>
        dot(
          unit,
          item.axes.map((axis) => axis[i]),
        ),
      )
    : unit;
  return inWorld.map((x) => f(x) + 0);
}
