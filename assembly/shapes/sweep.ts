// A ball that moves along a ray: where it first touches a box, and the normal of what it touches.

import { F, I, Ints, LANES, M } from 'lanes';
import { SLACK } from '../base/numbers';
import { Pointer, Reals } from '../base/pointer';
import { MISS } from '../select/list';
import { fieldOf } from './fields';
import { Ray } from './ray';

/** Takes the keys at which a ray enters boxes that have grown by its thickness, and gives those for round corners. */
@inline export function roundCorners(ray: Ray, at: usize, pitch: i32, dims: i32, keys: Ints): Ints {
  return M.bits(I.less(keys, I.splat(MISS))) ? findTouches(ray, at, pitch, dims, keys) : keys;
}

/**
 * The planes of a box's faces cut the ray into a few pieces. Along one piece the ball's centre is outside the same faces, so
 * its gap to the box is a straight-line function of the distance, and the ball touches where a ray would enter a ball.
 */
function findTouches(ray: Ray, at: usize, pitch: i32, dims: i32, keys: Ints): Ints {
  const zero = F.splat(0);
  const never = F.splat(Infinity);
  const squaredRadius = F.splat(ray.thickness * ray.thickness);
  let start = F.choose(I.less(keys, I.splat(MISS)), F.fromBits(keys), never);
  keys = I.splat(MISS);
  while (M.bits(F.less(start, never))) {
    let end = never;
    let squaredGap = zero;
    let squaredRate = zero;
    let along = zero;
    let isInside = M.first(LANES);
    for (let axis = 0; axis < dims; axis++) {
      const centre = fieldOf(at, pitch, axis);
      const half = fieldOf(at, pitch, dims + axis);
      const low = F.sub(F.sub(centre, half), F.splatAt(ray.origin.at(axis)));
      const high = F.sub(F.add(centre, half), F.splatAt(ray.origin.at(axis)));
      const inverse = F.splatAt(ray.inverse.at(axis));
      const near = F.choose(F.less(inverse, zero), high, low);
      const far = F.choose(F.less(inverse, zero), low, high);
      const isBefore = F.less(start, F.mul(near, inverse));
      const isPast = F.atMost(F.mul(far, inverse), start);
      end = F.min(end, F.choose(isBefore, F.mul(near, inverse), F.choose(isPast, never, F.mul(far, inverse))));

      isInside = M.unless(isInside, M.or(isBefore, F.less(F.mul(far, inverse), start)));
      const isOutside = M.or(isBefore, isPast);
      const rate = F.choose(isOutside, F.splatAt(ray.direction.at(axis)), zero);
      const gap = F.choose(isOutside, F.sub(F.choose(isBefore, near, far), F.mul(start, rate)), zero);
      F.store(ray.spare + 32 * axis, gap);
      F.store(ray.spare + 32 * axis + 16, rate);
      squaredGap = F.add(squaredGap, F.mul(gap, gap));
      squaredRate = F.add(squaredRate, F.mul(rate, rate));
      along = F.add(along, F.mul(gap, rate));
    }
    along = F.div(along, squaredRate);
    let across = zero;
    for (let axis = 0; axis < dims; axis++) {
      const offset = F.sub(F.load(ray.spare + 32 * axis), F.mul(along, F.load(ray.spare + 32 * axis + 16)));
      across = F.add(across, F.mul(offset, offset));
    }
    const squaredDepth = F.div(F.sub(squaredRadius, across), squaredRate);
    const later = F.add(start, F.max(zero, F.sub(along, F.sqrt(squaredDepth))));
    const touchesLater = M.and(M.and(F.atMost(zero, squaredDepth), F.atMost(zero, along)), F.atMost(later, end));
    // A ball that is smaller than the rounding of its gap would otherwise pass through a thin wall.
    const touchesNow = M.or(isInside, F.atMost(squaredGap, squaredRadius));
    const isHit = M.and(F.less(start, never), M.or(touchesNow, touchesLater));
    keys = I.choose(isHit, F.bits(F.choose(touchesNow, start, later)), keys);
    start = F.choose(M.unless(F.less(start, never), isHit), end, never);
  }
  return keys;
}

/** Three numbers in float64, where no square underflows. */
@inline function offsetsOf(ray: Ray): Pointer<f64> {
  return changetype<Pointer<f64>>(ray.spare);
}

/** On one axis, from a coordinate to the ball's centre once it has gone `distance`. */
@inline function offsetFrom(x: f32, ray: Ray, axis: i32, distance: f32): f64 {
  return <f64>distance * <f64>ray.direction[axis] - (<f64>x - <f64>ray.origin[axis]);
}

/** Scales the offsets to a unit normal, unless they are so short that they may be only the rounding of `distance`. */
function normalise(ray: Ray, dims: i32, distance: f32, normal: Reals): bool {
  const offsets = offsetsOf(ray);
  let squared = 0.0;
  for (let axis = 0; axis < dims; axis++) squared += offsets[axis] * offsets[axis];
  const length = sqrt(squared);
  if (length <= <f64>distance * <f64>SLACK) return false;
  for (let axis = 0; axis < dims; axis++) normal[axis] = <f32>(offsets[axis] / length + 0);
  return true;
}

/** The normal of one ball. If the two centres coincide, it faces back along the ray. */
export function normalOfBall(ray: Ray, at: usize, pitch: i32, dims: i32, distance: f32, normal: Reals): void {
  for (let axis = 0; axis < dims; axis++) {
    offsetsOf(ray)[axis] = offsetFrom(load<f32>(at + axis * pitch), ray, axis, distance);
    normal[axis] = 0 - ray.direction[axis];
  }
  normalise(ray, dims, distance, normal);
}

/** The normal of one box. If the ball's centre is in it, that is of the face it came through, or else of the nearest. */
export function normalOfBox(ray: Ray, at: usize, pitch: i32, dims: i32, distance: f32, normal: Reals): void {
  let least = Infinity;
  let faceAxis = 0;
  let faceSign: f32 = 0;
  for (let axis = 0; axis < dims; axis++) {
    const centre = load<f32>(at + axis * pitch);
    const half = load<f32>(at + (dims + axis) * pitch);
    const pastLow = offsetFrom(centre - half, ray, axis, distance);
    const pastHigh = offsetFrom(centre + half, ray, axis, distance);
    offsetsOf(ray)[axis] = pastLow < 0 ? pastLow : pastHigh > 0 ? pastHigh : 0;
    normal[axis] = 0;

    const rate = <f64>ray.direction[axis];
    const isLow = distance > 0 ? rate > 0 : pastLow <= -pastHigh;
    // How long ago it crossed that face, or how far inside it is.
    let depth = isLow ? pastLow : -pastHigh;
    if (distance > 0) depth = rate == 0 ? Infinity : depth / abs(rate);
    if (!(depth < least)) continue;
    least = depth;
    faceAxis = axis;
    faceSign = isLow ? -1 : 1;
  }
  if (!normalise(ray, dims, distance, normal)) normal[faceAxis] = faceSign;
}
