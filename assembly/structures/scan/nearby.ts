// Following an asker who moves a little from frame to frame, as a player does.
//
// An update must read every position to check it. While the first query after each update keeps coming close to the
// last, that same pass marks the items in a ball around it, and a query that stays inside the ball reads only those.

import { I, LANES, M } from 'lanes';
import { countBits, wordsFor } from '../../base/bitset';
import { SCAN_BATCH } from '../../base/limits';
import { fastMax, fromBits, padded } from '../../base/numbers';
import { Items } from '../../store/items';
import { Collector } from '../../workspace/query';
import { candidates, query } from '../../workspace/workspace';
import { MANY_ENTRIES } from './entries';
import { SAFE_DISTANCE, markNearby } from './prefilter';
import { filterBall, scan } from './state';

/** Fetching a marked item costs about as much as prefiltering this many. */
const FETCH_COST = 12;

// The asker's pace is taken to be a little more than its last step, and is forgotten slowly when it moves less.
const PACE_MARGIN: f32 = 1.2;
const PACE_DECAY: f32 = 0.99;

/** Words that are looked at to tell whether too many items were marked. */
const SAMPLED_WORDS = 64;

/** A radius that held `count` items, widened to hold as many again after they have moved. */
@inline function withNoise(radius: f32, count: i32): f32 {
  return radius * (1 + 0.6 / sqrt(<f32>(count + 1)));
}

/** After a step, the same items are within the radius plus the step, of a centre that is one step away. */
@inline function radiusToMark(radius: f32, count: i32, pace: f32): f32 {
  return 1.001 * withNoise(radius, count) + 2 * pace;
}

/** Whether few enough items would be marked for an asker at this pace, were they all as dense as those just found. */
@inline function isWorthMarking(items: Items, pace: f32): bool {
  const growth = radiusToMark(filterBall.radius, scan.found, pace) / filterBall.radius;
  const marked = <f32>(scan.found + 1) * growth * growth * (items.dims == 3 ? growth : 1);
  return marked * <f32>FETCH_COST < <f32>items.size;
}

/** Shrinks the ball from the guess to the farthest of the k nearest, which are the candidates. */
function shrinkToAnswer(): void {
  let farthest = I.splat(0);
  for (let i = 0, count = candidates.count; i < count; i += LANES)
    farthest = I.max(farthest, I.choose(M.first(count - i), I.load(candidates.keys.at(i)), farthest));
  scan.distance = fromBits(I.greatest(farthest));
  scan.found = candidates.count;
  filterBall.radius = padded(scan.reach + scan.distance, 0);
}

/** After a single query on a scan. */
export function followQuery(items: Items): void {
  if (scan.found < 0) return;
  const notes = items.notes;
  const followed = notes.followed;
  const step = filterBall.distanceTo(followed);
  const wasGuessed = query.collector == Collector.TrimmedList && candidates.count == query.k;
  if (wasGuessed) shrinkToAnswer();
  if (notes.isFollowedFresh) {
    // The same asker may have further questions.
    if (step <= notes.pace && isWorthMarking(items, notes.pace))
      followed.radius = fastMax(followed.radius, filterBall.radius + step);
    return;
  }
  notes.isFollowedFresh = true;
  notes.pace = notes.isWalking ? fastMax(PACE_MARGIN * step, PACE_DECAY * notes.pace) : PACE_MARGIN * step;
  notes.isWalking = isWorthMarking(items, notes.pace);
  followed.moveTo(filterBall);
  followed.radius = filterBall.radius;
  notes.followedCount = scan.found;
  notes.followedMask = query.mask;
  notes.followedAim = wasGuessed ? scan.aim : 0;
  notes.followedDistance = scan.distance;
}

function areFewMarked(items: Items): bool {
  const words = wordsFor(items.idEnd);
  const stride = (words / SAMPLED_WORDS) | 1;
  let marked = 0;
  for (let word = 0; word < words; word += stride) marked += countBits(items.notes.nearby[word] & items.present[word]);
  // Twice the share that pays, since the sample is rough.
  return marked * stride * FETCH_COST < 2 * items.size;
}

/** In an update of all items: marks the nearby ones, if that is likely to pay. Says whether that showed every coordinate valid. */
export function noteNearby(items: Items): bool {
  const notes = items.notes;
  notes.isWalking = notes.isWalking && notes.isFollowedFresh;
  notes.isFollowedFresh = false;
  if (!notes.isWalking || !notes.hasSpace || notes.isListed || items.idEnd < MANY_ENTRIES) return false;

  const ball = notes.nearbyBall;
  ball.moveTo(notes.followed);
  filterBall.moveTo(ball);
  filterBall.radius = ball.radius = radiusToMark(notes.followed.radius, notes.followedCount, notes.pace);
  let doAllFit = abs(ball.x) + abs(ball.y) + abs(ball.z) < SAFE_DISTANCE;
  // Backward, since the end of the array, which the caller wrote last, is still in the cache.
  for (let first = (items.idEnd - 1) & -SCAN_BATCH; first >= 0; first -= SCAN_BATCH) {
    if (!markNearby(items, first, min(first + SCAN_BATCH, items.idEnd))) doAllFit = false;
  }
  notes.hasNearby = areFewMarked(items);
  notes.changesLeft = items.size >> 5;
  return doAllFit;
}

/** Whether the marked items are the place for a query around `filterBall`'s centre to start. */
@inline export function startsNearby(items: Items): bool {
  const notes = items.notes;
  return notes.hasNearby && filterBall.distanceTo(notes.nearbyBall) <= notes.nearbyBall.radius;
}

/** Whether every centre in `filterBall` is sure to be marked. */
@inline export function staysNearby(items: Items): bool {
  const ball = items.notes.nearbyBall;
  return padded(filterBall.distanceTo(ball) + filterBall.radius, 0) <= ball.radius;
}

/** Sets `query.guess` from the followed query's answer, if this is the same question from close by. Says whether it is. */
export function guessByFollowing(items: Items): bool {
  const notes = items.notes;
  const step = filterBall.distanceTo(notes.followed);
  const isSame = scan.aim == notes.followedAim && query.mask == notes.followedMask;
  if (!notes.isWalking || !isSame || !(step < notes.followedDistance / 2)) return false;
  query.guess = withNoise(notes.followedDistance, notes.followedCount) + step;
  return true;
}
