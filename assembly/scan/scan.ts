// Brute force: sift the caller's arrays in place by a ball that is sure to hold every answer, line up
// what passes on the stage, and give that to the same lane tests as any leaf.

import { SCAN_BATCH, STAGE } from '../limits';
import { Box } from '../memory/box';
import { Items } from '../memory/items';
import { Words, pourWords } from '../memory/run';
import { Slots } from '../memory/slots';
import { Shape } from '../protocol';
import { query } from '../query/query';
import { isDone } from '../query/range';
import { Span } from '../query/visitor';
import { kth } from '../select/kth';
import { fromBits, greater, padded } from '../shape/numbers';
import { RADIUS, sampleMinima, sieveBall, sift, siftedBits, siftedFirsts } from './sieve';

/** The number of samples behind a guess, whose area is then off by about 1.4 / √GROUPS. */
const GROUPS = 128;

/** Centres the sieve on a box, and returns the radius that takes in every item that touches the box. */
@inline function aimSieve(items: Items, box: Box): f32 {
  let squaredHalf: f32 = 0;
  let magnitude: f32 = 0;
  for (let axis = 0; axis < items.dims; axis++) {
    sieveBall[axis] = box.lo[axis] / 2 + box.hi[axis] / 2;
    squaredHalf += (box.side(axis) / 2) * (box.side(axis) / 2);
    magnitude += abs(sieveBall[axis]);
  }
  return padded(
    sqrt(squaredHalf) + items.largestSize * (items.shape == Shape.Box ? sqrt(<f32>items.dims) : 1),
    magnitude,
  );
}

function testStaged(items: Items, slots: Slots, count: i32): void {
  if (!count) return;
  slots.fetch(items, slots.stage, count);
  slots.disarm(slots.stage, count);
  query.test(slots, slots.stage, slots.stage + count);
}

/** Takes one id from each sifted word in turn: a loop over each word's bits would mispredict at every word. */
function testSifted(items: Items, slots: Slots, words: i32): void {
  const ids = slots.ids.from(slots.stage);
  let staged = 0;
  while (words > 0) {
    if (staged + words > STAGE) {
      testStaged(items, slots, staged);
      if (isDone()) return;
      staged = 0;
    }
    let left = 0;
    for (let i = 0; i < words; i++) {
      const bits = siftedBits[i];
      const first = siftedFirsts[i];
      const rest = bits & (bits - 1);
      ids[staged++] = first + 31 - clz(bits ^ rest);
      siftedBits[left] = rest;
      siftedFirsts[left] = first;
      left += i32(rest != 0);
    }
    words = left;
  }
  testStaged(items, slots, staged);
}

export function scanItems(items: Items, slots: Slots, span: Span): void {
  const reach = aimSieve(items, span == Span.Ball ? query.probe : query.region);
  const testedBefore = query.tested;
  let first = 0;
  // Batches start small, so that a shrinking bound is tight before most ids are seen.
  for (let batch = 64; first < items.span && !isDone(); batch = min(4 * batch, SCAN_BATCH)) {
    const distance = span == Span.Ball ? fromBits(max(query.bound, 0)) : 0;
    sieveBall[RADIUS] = padded(reach + distance, 0);
    const end = min(first + batch, items.span);
    let words = span == Span.Anywhere ? listPresent(items, first, end) : sift(items, first, end);
    if (query.mask != -1 && 48 * words > end - first) words = dropMasked(items, words);
    testSifted(items, slots, words);
    first = end;
  }
  query.tested = testedBefore + min(first, items.size);
}

/** Worth a look at the layers when most words have passed, as they do while a rare mask keeps the bound wide. */
function dropMasked(items: Items, words: i32): i32 {
  let left = 0;
  for (let i = 0; i < words; i++) {
    const first = (siftedFirsts[left] = siftedFirsts[i]);
    left += i32((siftedBits[left] = siftedBits[i] & items.inMask(first, query.mask)) != 0);
  }
  return left;
}

/** What `sift` gives when everything passes. */
function listPresent(items: Items, first: i32, end: i32): i32 {
  let count = 0;
  for (let id = first; id < end; id += 32) {
    siftedFirsts[count] = id;
    count += i32((siftedBits[count] = items.present[id >> 5]) != 0);
  }
  return count;
}

/**
 * Sets `query.hint` to a radius around the probe that may hold `wanted` items, unless there are too few to sample.
 * A ball with a share p of the items holds the nearest of n of them with chance 1 - (1 - p)ⁿ; so count
 * off that many of the groups' minima, and a few for luck.
 */
export function guessInItems(items: Items, slots: Slots, wanted: i32): void {
  const share = <f32>wanted / <f32>items.size;
  const each = min(<i32>(0.7 / share) + 1, items.span / (8 * GROUPS));
  if (each < 1) return;
  let outside: f32 = 1;
  for (let i = 0; i < each; i++) outside *= greater(0, 1 - share);
  const expected = <f32>GROUPS * (1 - outside);
  const rank = min(<i32>(expected + 1.5 * sqrt(expected * outside) + 1), GROUPS - 1);

  const scratch = slots.scratch;
  pourWords(changetype<Words>(sieveBall), changetype<Words>(query.point), 3);
  sampleMinima(items, scratch.keys, GROUPS, each);
  query.hint = sqrt(fromBits(kth(scratch.keys, GROUPS, rank, scratch.spareKeys, scratch.spareIds)));
}
