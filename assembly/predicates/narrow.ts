// The *narrow phase*: exact tests of what has passed a cheaper one, for geometry that is too long to inline in every loop.
//
// The candidates are read from the snapshot by id, so that every lane has one to test.

import { F, Floats, I, Ints, LANES, M } from 'lanes';
import { Words } from '../base/pointer';
import { Shape } from '../protocol';
import { findOverlap, reachesInsidePlanes } from '../shapes/oriented-box';
import { separation } from '../shapes/slabs';
import { loadBody } from '../store/bodies';
import { Items } from '../store/items';
import { ExactTest } from '../workspace/query';
import { candidates, itemBody, pairBuffer, probeBody, query, slabs } from '../workspace/workspace';
import { keyOfHit } from './predicate';

/** Stores the lanes that have passed side by side, from `to` on. */
@inline function keepLanes(array: Words, to: i32, values: Ints, passed: i32): void {
  I.pack(array.at(to), values, I.packing(passed));
}

/** Gives the candidates from `start` on their true keys, and drops those that are no longer wanted. */
export function narrowCandidates(start: i32): void {
  const test = query.exactTest as ExactTest;
  const end = candidates.count;
  let kept = start;
  for (let i = start; i < end; i += LANES) {
    loadBody(query.items, candidates.ids.from(i), end - i, itemBody);
    const keys = test(I.load(candidates.keys.at(i)));
    const passed = M.bits(M.unless(M.first(end - i), I.less(I.splat(query.maxKey), keys)));
    keepLanes(candidates.keys, kept, keys, passed);
    keepLanes(candidates.ids, kept, I.load(itemBody.idsAt), passed);
    kept += M.count(passed);
  }
  candidates.count = kept;
}

/** Drops the pairs in the pair buffer that do not touch. */
export function narrowPairs(): void {
  const end = pairBuffer.count;
  let kept = 0;
  for (let i = 0; i < end; i += LANES) {
    loadBody(query.items, pairBuffer.firsts.from(i), end - i, itemBody);
    loadBody(query.items, pairBuffer.seconds.from(i), end - i, probeBody);
    const passed = M.bits(M.and(M.first(end - i), F.atMost(separation(itemBody, probeBody, slabs), F.splat(0))));
    keepLanes(pairBuffer.firsts, kept, I.load(itemBody.idsAt), passed);
    keepLanes(pairBuffer.seconds, kept, I.load(probeBody.idsAt), passed);
    kept += M.count(passed);
  }
  pairBuffer.count = kept;
}

// The exact tests. Each finds the candidates in `itemBody`.

/** By distance from `probeBody`. */
export function nearBody(_keys: Ints): Ints {
  const distance = separation(itemBody, probeBody, slabs);
  return I.choose(F.less(F.splat(0), distance), F.bits(distance), I.splat(i32.MIN_VALUE));
}

/** By distance from the point `query.probe`. A box that holds it keeps its key, which goes by its centre. */
function nearPoint(keys: Ints): Ints {
  probeBody.setToPoint(query.probe, itemBody.dims);
  return I.max(keys, nearBody(keys));
}

/** For a walk by distance from a point. */
@inline export function narrowNearPoint(items: Items): void {
  if (items.isOriented) query.useExactTest(nearPoint, items);
}

/** The region may be vast, so only its part in a box's bounds is tested, and that from the box's centre. */
export function inRegion(_keys: Ints): Ints {
  const zero = F.splat(0);
  probeBody.begin(Shape.Box, itemBody.dims);
  for (let axis = 0; axis < itemBody.dims; axis++) {
    const centre = itemBody.centre[axis];
    const lo = F.max(F.sub(F.splatAt(query.region.lo.at(axis)), centre), F.sub(zero, itemBody.extent[axis]));
    const hi = F.min(F.sub(F.splatAt(query.region.hi.at(axis)), centre), itemBody.extent[axis]);
    itemBody.centre[axis] = zero;
    probeBody.centre[axis] = halve(F.add(lo, hi));
    probeBody.half[axis] = halve(F.sub(hi, lo));
  }
  return keyOfHit(F.atMost(zero, findOverlap(itemBody, probeBody, slabs.normal, slabs.spare)));
}

@inline function halve(x: Floats): Floats {
  return F.mul(x, F.splat(0.5));
}

export function inPlanes(_keys: Ints): Ints {
  return keyOfHit(reachesInsidePlanes(itemBody, query.planes, slabs.spare));
}
