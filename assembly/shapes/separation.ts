// The distance between any two bodies.

import { F, Floats, LANES, M } from 'lanes';
import { fromBits } from '../base/numbers';
import { Body, BodyKind, usedLanes } from './body';
import { distanceToCapsules } from './capsule';
import { findOverlap } from './separating-axes';
import { Slabs, needsSeparatingAxes } from './slabs';
import { distanceToTriangles } from './triangle';

/** By the routine for any two hulls, one at a time, for the lanes whose bits are set. The others get 0. */
function distanceOfHulls(a: Body, b: Body, lanes: i32, slabs: Slabs): Floats {
  const convex = slabs.convex;
  const distances = slabs.spare;
  distances[0] = F.splat(0);
  for (let lane = 0; lane < LANES; lane++) {
    if (!((lanes >> lane) & 1)) continue;
    convex.measureBodies(a.item(lane), b.item(lane));
    const distance = convex.distance - (convex.a.radius + convex.b.radius);
    if (distance > convex.noise) store<f32>(distances.at(0) + 4 * lane, <f32>distance);
  }
  return distances[0];
}

/** Separating axes decide whether turned boxes touch, so those that they find apart are at least the least float apart. */
function distanceOfBoxes(a: Body, b: Body, lanes: i32, limit: f32, slabs: Slabs): Floats {
  const isApart = F.less(findOverlap(a, b, slabs.normal, slabs.spare), F.splat(0));
  const distance = distanceOfHulls(a, b, limit > 0 ? lanes & M.bits(isApart) : 0, slabs);
  return F.choose(isApart, F.max(distance, F.splat(fromBits(1))), F.splat(0));
}

/**
 * It is 0 or less if they touch. Past `limit` it may be any number that is past it too. It is never less than the distance between
 * their bounds, so that pruning by bounds can never change an answer.
 */
export function separation(a: Body, b: Body, limit: f32, slabs: Slabs): Floats {
  // The kinds are in order of how much they need.
  if (a.kind < b.kind) return separation(b, a, limit, slabs);
  slabs.findInWorld(a, b);
  const radii = F.add(a.radius[0], b.radius[0]);
  const ofBounds = slabs.gap(a.dims);
  let gap = ofBounds;
  if (b.kind != BodyKind.Ball && a.kind != BodyKind.Box) {
    const lanes = usedLanes(a, b) & M.bits(F.atMost(ofBounds, F.splat(limit)));
    if (needsSeparatingAxes(a, b)) gap = distanceOfBoxes(a, b, lanes, limit, slabs);
    else gap = distanceOfHulls(a, b, lanes, slabs);
  } else if (a.kind == BodyKind.Triangle) gap = distanceToTriangles(a, b.centre, slabs.spare);
  else if (a.kind == BodyKind.Capsule) gap = distanceToCapsules(a, b.centre, slabs.spare);
  else if (a.isOriented) {
    slabs.find(a, b);
    gap = slabs.gap(a.dims);
  }
  return F.sub(F.max(ofBounds, gap), radii);
}
