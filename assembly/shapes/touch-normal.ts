// An item's outward normal where a cast first touches it. The exact test is run again, since an answer keeps only the
// distance in float32, which from far away says too little about where that is.

import { Doubles, ROUNDING, lengthOf } from '../base/doubles';
import { D3 } from '../base/tags';
import { Body, firstOf } from './body';
import { Cast } from './cast';
import { Touch, touchBall, touchOwnSides, touchSides } from './touch';
import { findHullNormal, touchHull } from './touch-hull';

/** Runs the test for an item's shape, and returns the cast on the item's own axes. */
function touchBody(cast: Cast, body: Body, touch: Touch): Cast {
  if (body.isOriented) {
    touchOwnSides(cast, body, touch);
    return touch.turnedCast;
  }
  touch.low[2] = 0;
  for (let axis = 0; axis < body.dims; axis++)
    touch.setBox(axis, <f32>firstOf(body.centre, axis), <f32>firstOf(body.extent, axis));
  if (body.isBox) touchSides(cast, body.dims, touch);
  else touchBall<D3>(cast, touch.low[0], touch.low[1], touch.low[2], firstOf(body.radius, 0), touch);
  return cast;
}

/** Finds the way from the item's box to the ball's centre, and says whether that is more than rounding. */
function findWayOut(cast: Cast, dims: i32, touch: Touch, way: Doubles): bool {
  const origin = cast.end(touch.end);
  way[2] = 0;
  for (let axis = 0; axis < dims; axis++) {
    const x = touch.time * cast.move[axis];
    way[axis] = min(x - (touch.low[axis] - origin[axis]), 0) + max(x - (touch.high[axis] - origin[axis]), 0);
  }
  return lengthOf(way) > abs(touch.time) * cast.length * ROUNDING;
}

/** Finds the normal of the face whose plane the centre crossed last, or, if it has not moved, of the nearest. */
function findFace(cast: Cast, dims: i32, touch: Touch, normal: Doubles): void {
  const hasMoved = touch.time > touch.earliest;
  let best = -Infinity;
  for (let face = 0; face < 2 * dims; face++) {
    const axis = face >> 1;
    const outward = <f64>(2 * (face & 1) - 1);
    const speed = hasMoved ? -outward * cast.move[axis] : 1;
    // When it crossed the face, or how high it is above it.
    const score = (outward * (cast.end(touch.end)[axis] - (face & 1 ? touch.high : touch.low)[axis])) / speed;
    if (!(speed > 0 && score > best)) continue;
    best = score;
    for (let i = 0; i < 3; i++) normal[i] = i == axis ? outward : 0;
  }
}

/** A ball has no faces, and faces back along the path. */
function faceBack(cast: Cast, normal: Doubles): void {
  for (let axis = 0; axis < 3; axis++) normal[axis] = -cast.move[axis];
  if (cast.length == 0) normal[0] = -1;
}

/** For the item in a body's first lane, which the cast hits. The result has unit length, and lasts until the next test. */
export function findTouchNormal(cast: Cast, body: Body, touch: Touch): Doubles {
  if (body.hasVertices) {
    touch.convex.a.read(body);
    touchHull(cast, touch);
    return findHullNormal(cast, touch);
  }
  const dims = body.dims;
  const ownCast = touchBody(cast, body, touch);
  const normal = touch.gap;
  if (!findWayOut(ownCast, dims, touch, normal)) {
    if (body.isBox) findFace(ownCast, dims, touch, normal);
    else faceBack(cast, normal);
  }
  const length = lengthOf(normal);
  for (let axis = 0; axis < dims; axis++) normal[axis] /= length;
  if (!body.isOriented) return normal;

  const inWorld = touch.rate;
  for (let i = 0; i < dims; i++) {
    inWorld[i] = 0;
    for (let own = 0; own < dims; own++) inWorld[i] += normal[own] * firstOf(body.axis(own), i);
  }
  return inWorld;
}
