// The queries that ask one question. The caller has begun `query` and set its probe, region, planes or cast. Each leaves
// its answer in the candidates.

import { I, LANES } from 'lanes';
import { fromBits, toBits } from '../base/numbers';
import { Index } from '../index/index';
import { confineToRings } from '../index/rings';
import { isRegionSmall, walk } from '../index/walk';
import { castLoop, enclosedLoop, itemLoop, radiusLoop } from '../predicates/item-loop';
import { Near } from '../predicates/near';
import { OnRay } from '../predicates/ray';
import { InRegion } from '../predicates/region';
import { sort, sortById } from '../select/sort';
import { Collector, ExactTest } from '../workspace/query';
import { candidates, query } from '../workspace/workspace';
import { listNearBody } from './near-body';
import { findFewInCells, findNearest, listByHeap } from './nearest';

/** Lists what passes a predicate up to `maxKey`. If any `limit` of them will do, it stops at that many. */
@inline function listAll<P>(index: Index, maxKey: i32, limit: i32, isSorted: bool): void {
  candidates.count = 0;
  query.useCollector(Collector.List, maxKey, isSorted ? i32.MAX_VALUE : limit);
  if (limit) walk<P>(index);
  if (!isSorted) candidates.count = min(candidates.count, limit);
}

@inline export function askNearest(index: Index, k: i32, maxKey: i32, isSorted: bool): void {
  query.useTest(itemLoop<Near>(index.items));
  query.guess = 0;
  if (!findFewInCells(index, k, maxKey)) findNearest(index, k, maxKey, isSorted);
}

export function askNearestInRings(index: Index, k: i32, maxKey: i32, rings: i32): void {
  query.useTest(itemLoop<Near>(index.items));
  confineToRings(index, rings);
  listAll<InRegion>(index, maxKey, k, true);
  sort(candidates, k, true);
  candidates.zeroNegativeKeys();
}

export function askWithinRadius(index: Index, maxKey: i32, limit: i32, isSorted: bool): void {
  query.useTest(itemLoop<Near>(index.items));
  query.guess = 0;
  if (isSorted) return findNearest(index, limit, maxKey, true);
  listAll<Near>(index, maxKey, limit, false);
  if (index.items.isSolid) candidates.zeroNegativeKeys();
}

/** Unsorted, and with no distances. */
export function askIdsWithinRadius(index: Index, maxKey: i32, limit: i32): void {
  query.useTest(radiusLoop(index.items));
  query.setDistance(fromBits(maxKey));
  listAll<Near>(index, maxKey, limit, false);
}

/** For the predicates with no distance: InRegion and InPlanes. */
export function askWithin<P>(index: Index, exactTest: ExactTest, limit: i32, isSorted: bool): void {
  if (index.items.isOriented) query.useExactTest(exactTest, index.items);
  query.test = itemLoop<P>(index.items);
  query.testEnclosed = enclosedLoop();
  listAll<P>(index, 0, limit, isSorted);
  if (isSorted) sortById(candidates, limit);
}

/** Touching `probeBody`. */
export function askWithinBody(index: Index, limit: i32, isSorted: bool): void {
  listNearBody(index, 0, isSorted ? i32.MAX_VALUE : limit);
  if (isSorted) sortById(candidates, limit);
  else candidates.count = min(candidates.count, limit);
}

/** A ray often starts inside several items, and ties slow a sort down. So for the moment those get their ids as keys. */
function sortHits(limit: i32): void {
  const keys = candidates.keys;
  for (let i = 0; i < candidates.count; i += LANES) {
    const key = I.load(keys.at(i));
    const first = I.or(I.load(candidates.ids.at(i)), I.splat(i32.MIN_VALUE));
    I.store(keys.at(i), I.choose(I.equal(key, I.splat(0)), first, key));
  }
  sort(candidates, limit, true);
  candidates.zeroNegativeKeys();
}

/** For `query.ray.cast`, once that is aimed. */
export function askCast(index: Index, maxKey: i32, limit: i32): void {
  const cast = query.ray.cast;
  maxKey = min(maxKey, toBits(<f32>(cast.length * cast.duration)));
  query.ray.follow(fromBits(maxKey), query.region);
  query.items = index.items;
  query.useTest(castLoop(index.items));
  // A search that stops at the limit pays only if there is much to pass over.
  if (limit > 0 && limit < index.items.size && !isRegionSmall(index)) listByHeap<OnRay>(index, limit, maxKey);
  else listAll<OnRay>(index, maxKey, limit, true);
  if (candidates.count > 1) sortHits(limit);
}
