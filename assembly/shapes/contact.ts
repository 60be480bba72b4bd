// Which way one body lies from another, and how deep in it. Results are unit vectors in the world, in `slabs.normal`.

import { F, Floats, I, M } from 'lanes';
import { SLACK } from '../base/numbers';
import { Body, normalise } from './body';
import { findOverlap } from './oriented-box';
import { Slabs, needsSeparatingAxes } from './slabs';

/** Turns the normal from a body's own axes to the world's. */
function turnNormal(body: Body, slabs: Slabs): void {
  const dims = body.dims;
  for (let i = 0; i < dims; i++) {
    let sum = F.splat(0);
    for (let own = 0; own < dims; own++) sum = F.add(sum, F.mul(slabs.normal[own], body.axis(own)[i]));
    slabs.spare[i] = sum;
  }
  for (let i = 0; i < dims; i++) slabs.normal[i] = slabs.spare[i];
}

/**
 * Finds the outward normal of a body, whose slabs have been found, toward another that has gone `travelled` in their
 * direction. If that is inside the box, the normal is of the face that it came through, or else of the nearest. Returns its
 * distance from the box, which is negative inside.
 */
export function findNormal(body: Body, slabs: Slabs, travelled: Floats, isSweep: bool): Floats {
  const dims = body.dims;
  const zero = F.splat(0);
  const hasMoved = F.less(zero, travelled);
  let least = F.splat(Infinity);
  let faceAxis = I.splat(0);
  let faceSign = zero;
  for (let axis = 0; axis < dims; axis++) {
    const rate = slabs.direction[axis];
    const pastLow = F.sub(F.mul(travelled, rate), slabs.low[axis]);
    const beforeHigh = F.sub(slabs.high[axis], F.mul(travelled, rate));
    slabs.normal[axis] = F.sub(F.min(pastLow, zero), F.min(beforeHigh, zero));

    const isLow = M.or(M.and(hasMoved, F.less(zero, rate)), M.unless(F.atMost(pastLow, beforeHigh), hasMoved));
    const speed = F.choose(hasMoved, F.abs(rate), F.splat(1));
    // How long ago it crossed that face, or how far inside it is.
    const depth = F.div(F.choose(isLow, pastLow, beforeHigh), speed);
    const isLeast = M.and(F.less(zero, speed), F.less(depth, least));
    least = F.choose(isLeast, depth, least);
    faceAxis = I.choose(isLeast, I.splat(axis), faceAxis);
    faceSign = F.choose(isLeast, F.choose(isLow, F.splat(-1), F.splat(1)), faceSign);
  }

  const distance = normalise(slabs.normal, dims);
  // Anything shorter may be only the rounding of `travelled`.
  const isOutside = F.less(F.mul(travelled, F.splat(SLACK)), distance);
  for (let axis = 0; axis < dims; axis++) {
    const ofFace = F.choose(I.equal(faceAxis, I.splat(axis)), faceSign, zero);
    slabs.normal[axis] = F.choose(isOutside, slabs.normal[axis], ofFace);
    // A ball has no faces, and faces back along the ray.
    if (isSweep && !body.isBox)
      slabs.normal[axis] = F.choose(isOutside, slabs.normal[axis], F.sub(zero, slabs.direction[axis]));
  }
  if (body.isOriented) turnNormal(body, slabs);
  return F.choose(isOutside, distance, F.sub(zero, least));
}

/** Finds the normal from the first bodies toward the second, and returns how far the second must move along it to just touch. */
export function findContact(a: Body, b: Body, slabs: Slabs): Floats {
  if (needsSeparatingAxes(a, b)) return findOverlap(a, b, slabs.normal, slabs.spare);
  const zero = F.splat(0);
  const first = b.isOriented ? b : a;
  slabs.find(first, b.isOriented ? a : b);
  slabs.direction[0] = slabs.direction[1] = slabs.direction[2] = zero;
  const distance = findNormal(first, slabs, zero, false);
  if (b.isOriented) for (let i = 0; i < a.dims; i++) slabs.normal[i] = F.sub(zero, slabs.normal[i]);
  return F.sub(F.add(a.radius[0], b.radius[0]), distance);
}
