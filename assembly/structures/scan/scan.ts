// Brute force. A quick pass over the caller's own arrays keeps the items whose centres lie in a ball that is sure to
// hold every answer. Those are copied to the item buffer, and get the same tests as any leaf.
//
// A scan's `query.cellSteps` counts the words of 32 entries that it reads from the caller's arrays, and the items it copies.

import { Box } from '../../base/box';
import { BUFFER_SLOTS, SCAN_BATCH } from '../../base/limits';
import { fromBits, padded } from '../../base/numbers';
import { Coverage } from '../../predicates/predicate';
import { hasEnough } from '../../predicates/ranges';
import { Items } from '../../store/items';
import { Collector } from '../../workspace/query';
import { candidates, heap, query } from '../../workspace/workspace';
import { chooseEntries, entryCount, presentEntries, shareInMask } from './entries';
import { guessBySampling } from './guess';
import { guessByFollowing, startsNearby, staysNearby } from './nearby';
import { noteSizes } from './oversized';
import { addPassed, dropMasked, dropNearby, testPassed } from './passed';
import { prefilter } from './prefilter';
import { filterBall, scan } from './state';

/** A search with a heap takes the entries in blocks of this many, and tests what has passed once this many words have. */
const SEARCH_BLOCK = 2 * BUFFER_SLOTS;
const SEARCH_WORDS = 16;

/** With no more items in 256 than this, a mask rejects more than a ball would. */
const RARE_SHARE = 5;

/** Which entries a pass over them keeps. */
const enum Keep {
  InBall,
  /** Those in the ball that a pass for `Nearby` has not tested. */
  RestOfBall,
  Nearby,
  InMask,
}

/** Before a query on a scan. */
export function prepareScan(items: Items): void {
  scan.found = -1;
  chooseEntries(items);
  if (items.isSolid && !items.notes.areSizesNoted) noteSizes(items);
}

/** Centres the ball on a box, and finds the reach that takes in every item that touches it and is not oversized. */
function centreBall(items: Items, box: Box): void {
  let squaredHalf: f32 = 0;
  let magnitude: f32 = 0;
  filterBall.z = 0;
  for (let axis = 0; axis < items.dims; axis++) {
    filterBall.centre[axis] = box.lo[axis] / 2 + box.hi[axis] / 2;
    squaredHalf += (box.side(axis) / 2) * (box.side(axis) / 2);
    magnitude += abs(filterBall.centre[axis]);
  }
  const size = items.notes.hasOversized ? items.notes.usualSize : items.largestSize;
  scan.reach = padded(sqrt(squaredHalf) + size * items.radiusPerSize, magnitude);
}

/** Shrinks the ball to what the query still wants. */
@inline function fitBall(coverage: Coverage): void {
  scan.distance = coverage == Coverage.NearProbe ? fromBits(max(query.maxKey, 0)) : 0;
  filterBall.radius = padded(scan.reach + scan.distance, 0);
}

/** Adds to the `count` words that have passed, and returns the new count. */
@inline function markEntries(items: Items, keep: Keep, first: i32, end: i32, count: i32): i32 {
  if (keep == Keep.Nearby) return addPassed(items, items.notes.nearby.from(first >> 5), first, end, count);
  query.cellSteps += (end - first + 31) >> 5;
  if (keep == Keep.InMask) return addPassed(items, presentEntries(items).from(first >> 5), first, end, count);
  return prefilter(items, first, end, count);
}

/** Tests the `count` words that have passed out of `entries` entries. */
function testMarked(items: Items, coverage: Coverage, keep: Keep, count: i32, entries: i32): void {
  if (keep == Keep.RestOfBall) count = dropNearby(items, count);
  // The layers are worth a look when most words have passed.
  if (query.mask != -1 && (keep == Keep.InMask || 48 * count > entries)) count = dropMasked(items, count);
  testPassed(items, count);
  fitBall(coverage);
}

/**
 * Returns the number of entries that it got through. A heap's ball shrinks as it fills, but would do so slowly if ids drew
 * steadily nearer to the probe. So it takes blocks out of order, in strides of the golden section.
 */
function passOverEntries(items: Items, coverage: Coverage, keep: Keep): i32 {
  const entries = entryCount(items);
  const isSearch = query.collector == Collector.Heap;
  const blockEntries = isSearch ? SEARCH_BLOCK : SCAN_BATCH;
  const blocks = 1 << (32 - clz(max(entries - 1, 0) / blockEntries));
  const stride = isSearch ? ((blocks * 633) >> 10) | 1 : 1;
  let seen = 0;
  let tested = 0;
  let count = 0;
  for (let block = 0; seen < entries && !hasEnough(); block = (block + stride) & (blocks - 1)) {
    const blockEnd = min((block + 1) * blockEntries, entries);
    for (let first = block * blockEntries; first < blockEnd && !hasEnough();) {
      // Batches start small, so that a falling `query.maxKey` is low before most entries are seen.
      const end = min(first + ((3 * seen + 64) & -32), blockEnd);
      count = markEntries(items, keep, first, end, count);
      seen += end - first;
      first = end;
      if (isSearch && count < SEARCH_WORDS && seen < 2 * tested && seen < entries) continue;
      testMarked(items, coverage, keep, count, seen - tested);
      tested = seen;
      count = 0;
    }
  }
  return seen;
}

/** Prefilters the positions. Every item counts as tested, once. */
function passOverPositions(items: Items, coverage: Coverage, keep: Keep, testedBefore: i32): void {
  query.tested = testedBefore + min(passOverEntries(items, coverage, keep), items.size);
}

export function scanItems(items: Items, coverage: Coverage): void {
  const testedBefore = query.tested;
  if (coverage == Coverage.Anywhere) {
    passOverEntries(items, coverage, Keep.InMask);
    return;
  }
  centreBall(items, coverage == Coverage.NearProbe ? query.probeBounds : query.region);
  fitBall(coverage);
  const isInside = startsNearby(items) && staysNearby(items);
  if (!isInside && shareInMask(items, query.mask) <= RARE_SHARE) passOverEntries(items, coverage, Keep.InMask);
  else if (!startsNearby(items)) passOverPositions(items, coverage, Keep.InBall, testedBefore);
  else {
    passOverEntries(items, coverage, Keep.Nearby);
    if (!hasEnough() && !staysNearby(items)) passOverPositions(items, coverage, Keep.RestOfBall, testedBefore);
  }
  scan.found = query.collector == Collector.Heap ? heap.count : candidates.count;
}

/** Sets `query.guess` to a radius around the probe that may hold `wanted` items in the mask, unless it cannot tell. */
export function guessInItems(items: Items, wanted: i32): void {
  centreBall(items, query.probeBounds);
  scan.aim = wanted;
  if (guessByFollowing(items)) return;
  const share = shareInMask(items, query.mask);
  if (share < 256 && (items.size >> 8) * share < wanted) return;
  // Under a rare mask no position is read, so all that are in it may as well be listed.
  if (share <= RARE_SHARE) query.guess = f32.MAX_VALUE;
  else guessBySampling(items, <i32>((<f64>wanted * 256) / <f64>share));
}
