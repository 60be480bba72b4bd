// Brute force. A quick pass over the caller's own arrays keeps the items whose centres lie in a ball that is sure to
// hold every answer. Those are copied to the item buffer, and get the same tests as any leaf.

import { Box } from '../../base/box';
import { BUFFER_SLOTS, SCAN_BATCH } from '../../base/limits';
import { fastMax, fromBits, padded } from '../../base/numbers';
import { Words, copyVectors } from '../../base/pointer';
import { Coverage } from '../../predicates/predicate';
import { hasEnough, testOneRange } from '../../predicates/ranges';
import { kth } from '../../select/kth';
import { Items } from '../../store/items';
import { itemBuffer, query, scratch } from '../../workspace/workspace';
import { RADIUS, filterBall, passedBits, passedFirsts, prefilter, sampleMinima } from './prefilter';

/** The number of samples behind a guess, whose area is then off by about 1.4 / √SAMPLES. */
const SAMPLES = 128;

/** Centres the prefilter on a box, and returns the radius that takes in every item that touches the box. */
@inline function centreFilter(items: Items, box: Box): f32 {
  let squaredHalf: f32 = 0;
  let magnitude: f32 = 0;
  for (let axis = 0; axis < items.dims; axis++) {
    filterBall[axis] = box.lo[axis] / 2 + box.hi[axis] / 2;
    squaredHalf += (box.side(axis) / 2) * (box.side(axis) / 2);
    magnitude += abs(filterBall[axis]);
  }
  return padded(sqrt(squaredHalf) + items.largestSize * items.radiusPerSize, magnitude);
}

function testBuffered(items: Items, count: i32): void {
  if (!count) return;
  itemBuffer.loadByIds(items, count);
  itemBuffer.hideInvalid(count);
  testOneRange(query.test, itemBuffer, 0, count);
}

/** Takes one id from each word that passed in turn: a loop over each word's bits would mispredict at every word. */
function testPassed(items: Items, words: i32): void {
  const ids = itemBuffer.ids;
  let buffered = 0;
  while (words > 0) {
    if (buffered + words > BUFFER_SLOTS) {
      testBuffered(items, buffered);
      if (hasEnough()) return;
      buffered = 0;
    }
    let left = 0;
    for (let i = 0; i < words; i++) {
      const bits = passedBits[i];
      const first = passedFirsts[i];
      const rest = bits & (bits - 1);
      ids[buffered++] = first + 31 - clz(bits ^ rest);
      passedBits[left] = rest;
      passedFirsts[left] = first;
      left += i32(rest != 0);
    }
    words = left;
  }
  testBuffered(items, buffered);
}

export function scanItems(items: Items, coverage: Coverage): void {
  const reach = centreFilter(items, coverage == Coverage.NearProbe ? query.probeBounds : query.region);
  const testedBefore = query.tested;
  let first = 0;
  // Batches start small, so that a falling `query.maxKey` is low before most ids are seen.
  for (let batch = 64; first < items.idEnd && !hasEnough(); batch = min(4 * batch, SCAN_BATCH)) {
    const distance = coverage == Coverage.NearProbe ? fromBits(max(query.maxKey, 0)) : 0;
    filterBall[RADIUS] = padded(reach + distance, 0);
    const end = min(first + batch, items.idEnd);
    let words = coverage == Coverage.Anywhere ? listPresent(items, first, end) : prefilter(items, first, end);
    if (query.mask != -1 && 48 * words > end - first) words = dropMasked(items, words);
    testPassed(items, words);
    first = end;
  }
  query.tested = testedBefore + min(first, items.size);
}

/** Worth a look at the layers when most words have passed, as they do while a rare mask keeps the ball large. */
function dropMasked(items: Items, words: i32): i32 {
  let left = 0;
  for (let i = 0; i < words; i++) {
    const first = (passedFirsts[left] = passedFirsts[i]);
    left += i32((passedBits[left] = passedBits[i] & items.inMask(first, query.mask)) != 0);
  }
  return left;
}

/** What `prefilter` gives when everything passes. */
function listPresent(items: Items, first: i32, end: i32): i32 {
  let count = 0;
  for (let id = first; id < end; id += 32) {
    passedFirsts[count] = id;
    count += i32((passedBits[count] = items.present[id >> 5]) != 0);
  }
  return count;
}

/**
 * Sets `query.guess` to a radius around the probe that may hold `wanted` items, unless there are too few to sample.
 * A ball with a share p of the items holds the nearest of n of them with chance 1 - (1 - p)ⁿ; so count
 * off that many of the samples' minima, and a few for luck.
 */
export function guessInItems(items: Items, wanted: i32): void {
  const share = <f32>wanted / <f32>items.size;
  const each = min(<i32>(0.7 / share) + 1, items.idEnd / (8 * SAMPLES));
  if (each < 1) return;
  let outside: f32 = 1;
  for (let i = 0; i < each; i++) outside *= fastMax(0, 1 - share);
  const expected = <f32>SAMPLES * (1 - outside);
  const rank = min(<i32>(expected + 1.5 * sqrt(expected * outside) + 1), SAMPLES - 1);

  const minima = scratch.allocate(SAMPLES);
  copyVectors(changetype<Words>(filterBall), changetype<Words>(query.probe), 3);
  sampleMinima(items, minima, SAMPLES, each);
  query.guess = sqrt(fromBits(kth(minima, SAMPLES, rank, minima, scratch.allocate(SAMPLES))));
  scratch.free(minima);
}
