// Where a ray, or a ball that moves along it, first touches boxes that may be turned.

import { F, Floats, I, Ints, LANES, M } from 'lanes';
import { MISS } from '../select/list';
import { Body, dot, splatRows } from './body';
import { Ray } from './ray';
import { Slabs } from './slabs';

/** Finds the slabs of bodies from the ray's origin, and its direction on their axes. `origin` is a body to work in. */
export function findRaySlabs(body: Body, ray: Ray, origin: Body, slabs: Slabs): void {
  const dims = body.dims;
  origin.setToPoint(ray.origin, dims);
  slabs.find(body, origin);
  splatRows(body.isOriented ? slabs.spare : slabs.direction, ray.direction, dims);
  if (!body.isOriented) return;
  for (let own = 0; own < dims; own++) slabs.direction[own] = dot(slabs.spare, body.axis(own), dims);
}

/** Orders each slab's sides as the ray meets them, and returns where it enters the boxes grown by `radius`, or Infinity. */
@inline function enterSlabs(slabs: Slabs, dims: i32, radius: Floats): Floats {
  const zero = F.splat(0);
  let enter = zero;
  let exit = F.splat(f32.MAX_VALUE);
  for (let axis = 0; axis < dims; axis++) {
    // Adding 0 turns -0 into 0.
    const inverse = (slabs.normal[axis] = F.div(F.splat(1), F.add(slabs.direction[axis], zero)));
    const isBackward = F.less(inverse, zero);
    const near = F.choose(isBackward, slabs.high[axis], slabs.low[axis]);
    const far = F.choose(isBackward, slabs.low[axis], slabs.high[axis]);
    const growth = F.choose(isBackward, F.sub(zero, radius), radius);
    slabs.low[axis] = near;
    slabs.high[axis] = far;
    enter = F.max(enter, F.mul(F.sub(near, growth), inverse));
    exit = F.min(exit, F.mul(F.add(far, growth), inverse));
  }
  return F.choose(F.atMost(enter, exit), enter, F.splat(Infinity));
}

/**
 * The keys of the distances at which the ray touches the boxes whose slabs have been found. Those are lost.
 *
 * For a ball, the planes of a box's faces cut the ray into a few pieces. Along one piece the ball's centre is outside the same
 * faces, so its gap to the box is a straight-line function of the distance, and it touches where a ray would enter a ball.
 */
export function findTouches(slabs: Slabs, ray: Ray, dims: i32): Ints {
  const zero = F.splat(0);
  const never = F.splat(Infinity);
  let start = enterSlabs(slabs, dims, F.splat(ray.radius));
  let keys = I.splat(MISS);
  if (!ray.isSweep || ray.radius == 0) return I.choose(F.less(start, never), F.bits(start), keys);

  const squaredRadius = F.splat(ray.radius * ray.radius);
  const inverses = slabs.normal;
  const gaps = slabs.spare;
  const rates = slabs.spare.from(3);
  while (M.bits(F.less(start, never))) {
    let end = never;
    let isInside = M.first(LANES);
    for (let axis = 0; axis < dims; axis++) {
      const near = slabs.low[axis];
      const far = slabs.high[axis];
      const enter = F.mul(near, inverses[axis]);
      const exit = F.mul(far, inverses[axis]);
      const isBefore = F.less(start, enter);
      const isPast = F.atMost(exit, start);
      end = F.min(end, F.choose(isBefore, enter, F.choose(isPast, never, exit)));

      isInside = M.unless(isInside, M.or(isBefore, F.less(exit, start)));
      const isOutside = M.or(isBefore, isPast);
      rates[axis] = F.choose(isOutside, slabs.direction[axis], zero);
      gaps[axis] = F.choose(isOutside, F.sub(F.choose(isBefore, near, far), F.mul(start, rates[axis])), zero);
    }
    // A ball that is smaller than the rounding of its gap would otherwise pass through a thin wall.
    const touchesNow = M.or(isInside, F.atMost(dot(gaps, gaps, dims), squaredRadius));

    const squaredRate = dot(rates, rates, dims);
    const along = F.div(dot(gaps, rates, dims), squaredRate);
    for (let axis = 0; axis < dims; axis++) gaps[axis] = F.sub(gaps[axis], F.mul(along, rates[axis]));
    const squaredDepth = F.div(F.sub(squaredRadius, dot(gaps, gaps, dims)), squaredRate);
    const later = F.add(start, F.max(zero, F.sub(along, F.sqrt(squaredDepth))));
    const touchesLater = M.and(M.and(F.atMost(zero, squaredDepth), F.atMost(zero, along)), F.atMost(later, end));

    const isHit = M.and(F.less(start, never), M.or(touchesNow, touchesLater));
    keys = I.choose(isHit, F.bits(F.choose(touchesNow, start, later)), keys);
    start = F.choose(M.unless(F.less(start, never), isHit), end, never);
  }
  return keys;
}

/**
 * Brings keys down to a sweep's length where it ends touching a box, or beyond one that it hits. Its end is judged just as the
 * next sweep's start will be, so that no wall can slip between two frames. `end` is a body to work in.
 */
export function touchByEnd(body: Body, ray: Ray, end: Body, slabs: Slabs, keys: Ints): Ints {
  const zero = F.splat(0);
  end.setToPoint(ray.end, body.dims);
  slabs.find(body, end);
  let hasReached = I.less(keys, I.splat(MISS));
  for (let axis = 0; axis < body.dims; axis++) {
    const rate = slabs.direction[axis];
    const isBeforeLow = M.and(F.less(zero, rate), F.less(zero, slabs.low[axis]));
    hasReached = M.unless(hasReached, M.or(isBeforeLow, M.and(F.less(rate, zero), F.less(slabs.high[axis], zero))));
  }
  const touches = M.or(hasReached, F.atMost(slabs.gap(body.dims), F.splat(ray.radius)));
  return I.choose(touches, I.min(keys, F.bits(F.splat(ray.length))), keys);
}
