// Which way one body lies from another, and how deep in it. Results are unit vectors in the world, in `slabs.normal`.

import { F, Floats, I, LANES, M } from 'lanes';
import { Body, BodyKind, dot, normalise, usedLanes } from './body';
import { findOverlap } from './separating-axes';
import { separation } from './separation';
import { Slabs, needsSeparatingAxes } from './slabs';
import { normalOf } from './triangle';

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
 * Finds the outward normal of a body, whose slabs have been found, toward another. If that is inside the box, the normal is
 * of the nearest face. Returns its distance from the box, which is negative inside.
 */
function findNormal(body: Body, slabs: Slabs): Floats {
  const dims = body.dims;
  const zero = F.splat(0);
  let least = F.splat(Infinity);
  let faceAxis = I.splat(0);
  let faceSign = zero;
  for (let axis = 0; axis < dims; axis++) {
    const pastLow = F.sub(zero, slabs.low[axis]);
    const beforeHigh = slabs.high[axis];
    slabs.normal[axis] = F.sub(F.min(pastLow, zero), F.min(beforeHigh, zero));

    const isLow = F.atMost(pastLow, beforeHigh);
    const depth = F.choose(isLow, pastLow, beforeHigh);
    const isLeast = F.less(depth, least);
    least = F.choose(isLeast, depth, least);
    faceAxis = I.choose(isLeast, I.splat(axis), faceAxis);
    faceSign = F.choose(isLeast, F.choose(isLow, F.splat(-1), F.splat(1)), faceSign);
  }

  const distance = normalise(slabs.normal, dims);
  const isOutside = F.less(zero, distance);
  for (let axis = 0; axis < dims; axis++) {
    const ofFace = F.choose(I.equal(faceAxis, I.splat(axis)), faceSign, zero);
    slabs.normal[axis] = F.choose(isOutside, slabs.normal[axis], ofFace);
  }
  if (body.isOriented) turnNormal(body, slabs);
  return F.choose(isOutside, distance, F.sub(zero, least));
}

/** `findContact` by the routine for any two hulls, for the lanes whose bits are set. The others keep `depths`. */
function findHullContacts(a: Body, b: Body, lanes: i32, depths: Floats, slabs: Slabs): Floats {
  const convex = slabs.convex;
  slabs.spare[0] = depths;
  for (let lane = 0; lane < LANES; lane++) {
    if (!((lanes >> lane) & 1)) continue;
    convex.measureBodies(a.item(lane), b.item(lane));
    if (convex.distance == 0) convex.findDepth();
    store<f32>(slabs.spare.at(0) + 4 * lane, <f32>(convex.a.radius + convex.b.radius - convex.distance));
    for (let axis = 0; axis < 3; axis++) store<f32>(slabs.normal.at(axis) + 4 * lane, <f32>convex.normal[axis]);
  }
  return slabs.spare[0];
}

/** Finds the normal from the first bodies toward the second, and returns how far the second must move along it to just touch. */
export function findContact(a: Body, b: Body, slabs: Slabs): Floats {
  if (a.hasVertices || b.hasVertices) return findHullContacts(a, b, usedLanes(a, b), F.splat(0), slabs);
  if (needsSeparatingAxes(a, b)) {
    const overlap = findOverlap(a, b, slabs.normal, slabs.spare);
    return findHullContacts(a, b, usedLanes(a, b) & M.bits(F.less(overlap, F.splat(0))), overlap, slabs);
  }
  const zero = F.splat(0);
  const first = b.isOriented ? b : a;
  slabs.find(first, b.isOriented ? a : b);
  const distance = findNormal(first, slabs);
  if (b.isOriented) for (let i = 0; i < a.dims; i++) slabs.normal[i] = F.sub(zero, slabs.normal[i]);
  return F.sub(F.add(a.radius[0], b.radius[0]), distance);
}

/** The normals of items toward points. A point that is on a triangle, as far as float32 can tell, is on its front. */
export function findNormalToward(item: Body, point: Body, slabs: Slabs): void {
  if (item.kind != BodyKind.Triangle || item.dims == 2) {
    findContact(item, point, slabs);
    return;
  }
  const face = normalOf(item);
  const isOnFace = M.and(
    F.atMost(separation(item, point, 0, slabs), F.splat(0)),
    F.less(F.splat(0), dot(face, face, 3)),
  );
  findContact(item, point, slabs);
  for (let axis = 0; axis < 3; axis++) slabs.normal[axis] = F.choose(isOnFace, face[axis], slabs.normal[axis]);
}
