// The exact tests of a cast: when it first touches one item. docs/distance.md gives their arithmetic.
//
// They work in float64, and measure from the end of the path that is nearer to the touch, so that the other end may be
// any distance away. Each returns a key (see select/list.ts): the bits of the distance travelled, or MISS.

import { Doubles, VECTOR_BYTES } from '../base/doubles';
import { toBits } from '../base/numbers';
import { D3, is3D } from '../base/tags';
import { MISS } from '../select/list';
import { Body, firstOf } from './body';
import { CAST_BYTES, Cast } from './cast';
import { CONVEX_BYTES, Convex } from './convex';

/** Up to this many radii from a path's start, measuring from there is off by under 2⁻⁴⁰ of a ball's radius. */
const FAR = 1024.0;

const CONVEX = 16 + 6 * VECTOR_BYTES + CAST_BYTES;
export const TOUCH_BYTES = CONVEX + CONVEX_BYTES;

/** An item's box, and when a cast touches it. The tests work here, and leave what the normal is found from. */
// prettier-ignore
@unmanaged
export class Touch {
  /** Counted from the end that was measured from, so from `to` it is not positive. */
  time: f64;
  /** That end: see `Cast.end`. */
  end: i32;

  @inline private vector(place: i32): Doubles { return changetype<Doubles>(changetype<usize>(this) + 16).from(3 * place); }
  @inline get low(): Doubles { return this.vector(0); }
  @inline get high(): Doubles { return this.vector(1); }
  /** The sides as the cast meets them, from the end that is measured from, with the axes mirrored so that it goes forward. */
  @inline get near(): Doubles { return this.vector(2); }
  @inline get far(): Doubles { return this.vector(3); }
  // Two vectors to work in.
  @inline get gap(): Doubles { return this.vector(4); }
  @inline get rate(): Doubles { return this.vector(5); }
  /** The cast on an oriented box's own axes. */
  @inline get turnedCast(): Cast { return changetype<Cast>(this.vector(6)); }
  /** For a capsule or a triangle, in place of all those. */
  @inline get convex(): Convex { return changetype<Convex>(changetype<usize>(this) + CONVEX); }

  /** The time at which the cast starts. */
  @inline get earliest(): f64 { return <f64>-this.end; }

  @inline setSides(axis: i32, low: f64, high: f64): void {
    this.low[axis] = low;
    this.high[axis] = high;
  }

  /** A box's sides are rounded to float32, as they are for every other query. */
  @inline setBox(axis: i32, centre: f32, half: f32): void {
    this.setSides(axis, centre - half, centre + half);
  }

  /** Notes when the cast touches, or Infinity, and returns the key. */
  @inline settle(cast: Cast, end: i32, time: f64): i32 {
    this.end = end;
    this.time = time;
    return time < Infinity ? toBits(<f32>((time + <f64>end) * cast.length)) : MISS;
  }
}

@inline function sum<D>(x: f64, y: f64, z: f64): f64 {
  return is3D<D>() ? x + y + z : x + y;
}

@inline function sumOfSquares<D>(x: f64, y: f64, z: f64): f64 {
  return sum<D>(x * x, y * y, z * z);
}

/**
 * The first time from `earliest` on at which `time · rate` is in the ball around (x, y, z), which it is outside until then.
 * It goes by the distance across the line, which stays accurate far away where the textbook quadratic does not.
 */
@inline function enterBall<D>(x: f64, y: f64, z: f64, squaredRadius: f64, rate: Doubles, earliest: f64): f64 {
  const across = x * rate[1] - y * rate[0];
  const squaredAcross = sumOfSquares<D>(across, y * rate[2] - z * rate[1], z * rate[0] - x * rate[2]);
  const squaredRate = sumOfSquares<D>(rate[0], rate[1], rate[2]);
  const squaredDepth = squaredRadius * squaredRate - (is3D<D>() ? squaredAcross : across * across);
  const along = sum<D>(x * rate[0], y * rate[1], z * rate[2]);
  if (!(squaredDepth >= 0 && along > earliest * squaredRate)) return Infinity;
  const time = (along - sqrt(squaredDepth)) / squaredRate;
  return time > earliest ? time : earliest;
}

@inline function squaredDistance<D>(x: f64, y: f64, z: f64, point: Doubles): f64 {
  return sumOfSquares<D>(x - point[0], y - point[1], z - point[2]);
}

/** For a sphere, or a point, which is one of no radius. */
@inline export function touchBall<D>(cast: Cast, x: f64, y: f64, z: f64, radius: f64, touch: Touch): i32 {
  const squaredReach = (radius + cast.radius) * (radius + cast.radius);
  const atStart = squaredDistance<D>(x, y, z, cast.from);
  if (atStart <= squaredReach) return touch.settle(cast, 0, 0);
  if (atStart > FAR * FAR * squaredReach && squaredDistance<D>(x, y, z, cast.to) < atStart)
    return touchBallFrom<D>(1, cast, x, y, z, squaredReach, touch);
  return touchBallFrom<D>(0, cast, x, y, z, squaredReach, touch);
}

/** For a ball that the cast starts outside, measuring from one of its ends. */
@inline function touchBallFrom<D>(end: i32, cast: Cast, x: f64, y: f64, z: f64, squaredReach: f64, touch: Touch): i32 {
  const origin = cast.end(end);
  const latest = cast.duration - <f64>end;
  const time = enterBall<D>(x - origin[0], y - origin[1], z - origin[2], squaredReach, cast.move, <f64>-end);
  if (time <= latest) return touch.settle(cast, end, time);
  // Rounding must not lose a ball that the cast ends in.
  return touch.settle(cast, end, squaredDistance<D>(x, y, z, cast.to) <= squaredReach ? latest : Infinity);
}

/**
 * The first time from `time` to `exit` at which the ball touches a box. All that while its centre is in the box grown by
 * its radius, and can miss only by passing outside a round edge or corner.
 *
 * The planes of the faces cut the path into a few pieces. Along one piece the centre is outside the same faces, so its gap
 * to the box changes at a steady rate, and it touches when a ray would enter a ball.
 */
@inline function passCorners(cast: Cast, dims: i32, touch: Touch, time: f64, exit: f64): f64 {
  const gap = touch.gap;
  gap[2] = touch.rate[2] = 0;
  while (true) {
    let pieceEnd = exit;
    let outside = 0;
    let squaredGap = 0.0;
    for (let axis = 0; axis < dims; axis++) {
      const speed = abs(cast.move[axis]);
      const enters = touch.near[axis] / speed;
      const leaves = touch.far[axis] / speed;
      const isBefore = time < enters;
      const isOutside = isBefore || leaves <= time;
      const next = isBefore ? enters : leaves;
      if (time < next && next < pieceEnd) pieceEnd = next;
      gap[axis] = isOutside ? (isBefore ? touch.near : touch.far)[axis] : 0;
      touch.rate[axis] = isOutside ? speed : 0;
      outside += i32(isOutside);
      const left = gap[axis] - time * touch.rate[axis];
      squaredGap += left * left;
    }
    // Over a face, the grown box is the true shape.
    if (outside < 2 || squaredGap <= cast.radius * cast.radius) return time;
    const touches = enterBall<D3>(gap[0], gap[1], gap[2], cast.radius * cast.radius, touch.rate, time);
    if (touches <= pieceEnd) return touches;
    if (pieceEnd == exit) return Infinity;
    time = pieceEnd;
  }
}

function endsTouching(cast: Cast, dims: i32, touch: Touch): bool {
  let squaredGap = 0.0;
  for (let axis = 0; axis < dims; axis++) {
    const gap = max(max(touch.low[axis] - cast.to[axis], cast.to[axis] - touch.high[axis]), 0);
    squaredGap += gap * gap;
  }
  return squaredGap <= cast.radius * cast.radius;
}

/** For the box whose sides are in `touch`. It measures from the start, and again from the end if the box is past half way. */
export function touchSides(cast: Cast, dims: i32, touch: Touch, end: i32 = 0): i32 {
  const radius = cast.radius;
  const origin = cast.end(end);
  const latest = cast.duration - <f64>end;
  let enter = <f64>-end;
  let exit = latest;
  let axis = 0;
  do {
    const isBackward = i32(cast.move[axis] < 0);
    const mirror = <f64>(1 - 2 * isBackward);
    // The highs follow the lows, so this picks the sides with no branch.
    const near = mirror * (touch.low[axis + 3 * isBackward] - origin[axis]);
    const far = mirror * (touch.high[axis - 3 * isBackward] - origin[axis]);
    touch.near[axis] = near;
    touch.far[axis] = far;
    // Dividing keeps equal times equal, as a reciprocal would not. A path along a face gives NaN, which is passed over.
    const enters = (near - radius) / abs(cast.move[axis]);
    const leaves = (far + radius) / abs(cast.move[axis]);
    if (enters > enter) enter = enters;
    if (leaves < exit) exit = leaves;
  } while (++axis < dims);
  if (!end && enter > latest / 2) return touchSides(cast, dims, touch, 1);

  let time = enter <= exit ? enter : Infinity;
  if (radius > 0 && time < Infinity) time = passCorners(cast, dims, touch, enter, exit);
  // Rounding must not lose a box that the cast ends on.
  if (time == Infinity && endsTouching(cast, dims, touch)) time = latest;
  return touch.settle(cast, end, time);
}

/**
 * Finds the normal of two of an oriented box's faces. Rounding leaves its axes a little askew in 3D, so this is made
 * square to the other two: the faces then lie between the very corners that the box's bounds were found from.
 */
@inline function findFaceNormal(box: Body, own: i32, normal: Doubles): void {
  if (box.dims == 2) {
    normal[0] = firstOf(box.axis(own), 0);
    normal[1] = firstOf(box.axis(own), 1);
    return;
  }
  const a = box.axis((own + 1) % 3);
  const b = box.axis((own + 2) % 3);
  for (let i = 0, j = 1, k = 2; i < 3; j = k, k = i++)
    normal[i] = firstOf(a, j) * firstOf(b, k) - firstOf(a, k) * firstOf(b, j);
}

/** For the oriented box in a body's first lane, on its own axes. */
export function touchOwnSides(cast: Cast, box: Body, touch: Touch): i32 {
  const dims = box.dims;
  const turned = touch.turnedCast;
  const normal = touch.gap;
  turned.radius = cast.radius;
  turned.length = cast.length;
  turned.duration = cast.duration;
  for (let own = 0; own < dims; own++) {
    findFaceNormal(box, own, normal);
    let from = 0.0;
    let to = 0.0;
    let move = 0.0;
    for (let i = 0; i < dims; i++) {
      from += (cast.from[i] - firstOf(box.centre, i)) * normal[i];
      to += (cast.to[i] - firstOf(box.centre, i)) * normal[i];
      move += cast.move[i] * normal[i];
    }
    turned.from[own] = from;
    turned.to[own] = to;
    // A sweep must end on the very point where the next one starts, or a thin wall could slip between them.
    turned.move[own] = cast.duration < Infinity ? to - from : move;
    touch.setSides(own, -firstOf(box.half, own), firstOf(box.half, own));
  }
  return touchSides(turned, dims, touch);
}

/** An oriented box counts as hit only where its bounds are hit too, so that pruning by those can never change an answer. */
export function touchOrientedBox(cast: Cast, box: Body, touch: Touch): i32 {
  const key = touchOwnSides(cast, box, touch);
  if (key == MISS) return key;
  for (let axis = 0; axis < box.dims; axis++) {
    const centre = firstOf(box.centre, axis);
    touch.setSides(axis, centre - firstOf(box.extent, axis), centre + firstOf(box.extent, axis));
  }
  return max(key, touchSides(cast, box.dims, touch));
}
