// The exact test of a cast against a capsule or a triangle. It only ever steps up to a plane that the item lies behind, and
// takes anything within rounding for a hit. So it cannot pass between two items that share an edge.

import { greaterOf, lesserOf } from 'lanes';
import { Doubles, ROUNDING, copyVector, inner, largestOf, scaleVector, setVector, subtract } from '../base/doubles';
import { MISS } from '../select/list';
import { Cast } from './cast';
import { Convex } from './convex';
import { Touch } from './touch';

/** The time at which a path passes a point, counted from one of its ends. */
@inline function timeOfPassing(cast: Cast, end: i32, point: Doubles, spare: Doubles): f64 {
  subtract(spare, point, cast.end(end));
  return inner(spare, cast.move) / (cast.length * cast.length);
}

/**
 * Cuts the times to search down to those in a ball around the item, so that a long way to there costs neither steps nor accuracy.
 * Returns the end of the path that they count from.
 */
@inline function clipToBall(cast: Cast, convex: Convex, spare: Doubles): i32 {
  const hull = convex.a;
  convex.time = convex.lastTime = 0;
  if (cast.length == 0) return 0;
  let size = 0.0;
  for (let i = 1; i < hull.count; i++) {
    subtract(spare, hull.vertex(i), hull.vertex(0));
    size = greaterOf(size, largestOf(spare));
  }
  const leeway = (2 * (size + convex.reach)) / cast.length;
  let passing = timeOfPassing(cast, 0, hull.vertex(0), spare);
  const end = i32(passing > cast.duration / 2);
  if (end) passing = timeOfPassing(cast, end, hull.vertex(0), spare);
  convex.lastTime = lesserOf(cast.duration - <f64>end, passing + leeway);
  convex.time = greaterOf(<f64>-end, lesserOf(passing - leeway, convex.lastTime));
  return end;
}

/** Cuts them down to those between two planes along its face. A thin ray is then left with one place to test. Says whether any are left. */
@inline function clipToFace(convex: Convex): bool {
  const hull = convex.a;
  const normal = convex.normal;
  if (!hull.findFace(normal)) return true;
  const first = inner(hull.vertex(0), normal);
  const second = inner(hull.vertex(1), normal);
  const last = inner(hull.vertex(hull.count - 1), normal);
  const reach = convex.reach + convex.tolerance / 2;
  const low = lesserOf(first, lesserOf(second, last)) - reach;
  const high = greaterOf(first, greaterOf(second, last)) + reach;
  const rate = inner(convex.move, normal);
  if (rate == 0) return low <= 0 && high >= 0;
  convex.time = greaterOf(convex.time, (rate > 0 ? low : high) / rate);
  convex.lastTime = lesserOf(convex.lastTime, (rate > 0 ? high : low) / rate);
  return convex.time <= convex.lastTime;
}

/** For the item that is the first hull of `touch.convex`. */
export function touchHull(cast: Cast, touch: Touch): i32 {
  const convex = touch.convex;
  const hull = convex.a;
  convex.reach = hull.radius + cast.radius;
  const end = clipToBall(cast, convex, touch.gap);
  // One that is behind the start is still measured there, in case it is within rounding.
  convex.lastTime = greaterOf(convex.lastTime, convex.time);
  let scale = convex.reach;
  for (let i = 0; i < hull.count; i++) {
    subtract(hull.vertex(i), hull.vertex(i), cast.end(end));
    scale = greaterOf(scale, largestOf(hull.vertex(i)));
  }
  convex.noise = convex.tolerance = convex.margin = (ROUNDING / 2) * scale;
  convex.b.count = 1;
  setVector(convex.b.vertex(0), 0, 0, 0);
  copyVector(convex.move, cast.move);
  if (!clipToFace(convex)) return MISS;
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
