// The exact test of a cast against a capsule or a triangle. It only ever steps up to a plane that the item lies behind, and
// takes anything within rounding for a hit. So it cannot pass between two items that share an edge.

import {
  Doubles,
  ROUNDING,
  copyVector,
  greater,
  inner,
  largestOf,
  lesser,
  scaleVector,
  setVector,
  subtract,
} from '../base/doubles';
import { Body, firstOf } from './body';
import { Cast } from './cast';
import { Touch } from './touch';

/** The time at which a path passes a point, counted from one of its ends. */
@inline function timeOfPassing(cast: Cast, end: i32, point: Doubles, spare: Doubles): f64 {
  subtract(spare, point, cast.end(end));
  return inner(spare, cast.move) / (cast.length * cast.length);
}

/** For the item in a body's first lane. */
export function touchHull(cast: Cast, body: Body, touch: Touch): i32 {
  const convex = touch.convex;
  const hull = convex.a;
  hull.read(body);
  convex.reach = hull.radius + cast.radius;
  convex.time = convex.lastTime = 0;

  let end = 0;
  if (cast.length > 0) {
    // It starts and stops just outside a ball around the item, so that a long way to there costs neither steps nor accuracy.
    let size = cast.radius;
    for (let axis = 0; axis < hull.dims; axis++) size += 2 * firstOf(body.extent, axis);
    const leeway = (1.01 * size) / cast.length;
    let passing = timeOfPassing(cast, 0, hull.vertex(0), touch.gap);
    if (passing > cast.duration / 2) passing = timeOfPassing(cast, (end = 1), hull.vertex(0), touch.gap);
    convex.lastTime = lesser(cast.duration - <f64>end, passing + leeway);
    convex.time = greater(<f64>-end, lesser(passing - leeway, convex.lastTime));
  }

  let scale = convex.reach;
  for (let i = 0; i < hull.count; i++) {
    const vertex = hull.vertex(i);
    subtract(vertex, vertex, cast.end(end));
    scale = greater(scale, largestOf(vertex));
  }
  convex.noise = convex.tolerance = convex.margin = (ROUNDING / 2) * scale;
  convex.b.count = 1;
  setVector(convex.b.vertex(0), 0, 0, 0);
  copyVector(convex.move, cast.move);
  convex.measure();
  const isHit = convex.approach();
  return touch.settle(cast, end, isHit ? convex.time : Infinity);
}

/** Nearer to a core than so many times its noise, the way from it says too little. */
const ROUGH = 1048576.0;

/** For an item that `touchHull` has just hit. */
export function findHullNormal(cast: Cast, touch: Touch): Doubles {
  const convex = touch.convex;
  const normal = convex.normal;
  if (convex.distance > ROUGH * convex.noise) return normal;
  const hasMoved = touch.time > touch.earliest;
  if (convex.a.findFace(normal)) {
    if (hasMoved && inner(normal, cast.move) > 0) scaleVector(normal, normal, -1);
    return normal;
  }
  if (hasMoved) {
    convex.time -= (ROUGH * convex.noise) / cast.length;
    convex.measure();
  }
  if (convex.distance == 0) convex.findDepth();
  return normal;
}
