// The coarse half of the sort: distributing entries into about as many buckets as there are of them.
//
// Each key is scaled to a *place*, an integer that never falls as the key rises, whose leading bits are its bucket.
// What moves is one word for each entry, its *label*: the place, and then the entry's index in the list.
//
//     │ bucket │ fraction of the bucket │ index │
//
// In a long list, the leading bits of the bucket do not fit, and are dropped.

import { F, I, LANES, M } from 'lanes';
import { fromBits } from '../base/numbers';
import { Words, clearWords } from '../base/pointer';
import { findStarts } from './counting';

/** Scaling is done in float32, which has no more bits to give. */
const PLACE_BITS = 22;
export const MAX_SORT_BUCKETS = 1 << (PLACE_BITS - 2);

/** With fewer, too many of a bucket's entries would share a place. */
const LEAST_FRACTION_BITS = 5;

/** The bits that can number so many things. */
@inline export function bitsFor(count: i32): i32 {
  return 32 - clz(count - 1);
}

@inline function fractionBitsFor(count: i32, buckets: i32): i32 {
  const room = 31 - bitsFor(count);
  return min(max(room - bitsFor(buckets), min(room, LEAST_FRACTION_BITS)), PLACE_BITS - bitsFor(buckets));
}

/** Labels compare as their places do only within a run of this many buckets, from a multiple of it. */
@inline export function comparableBuckets(count: i32, buckets: i32): i32 {
  return 1 << (31 - bitsFor(count) - fractionBitsFor(count, buckets));
}

/** Writes the least of the values to `range[0]`, and the greatest to `range[1]`. */
function findRange(values: Words, count: i32, range: Words): void {
  // The last vector first, so that the loop needs no mask.
  let i = (count - 1) & -LANES;
  let least = I.choose(M.first(count - i), I.load(values.at(i)), I.splatAt(values.at(0)));
  let greatest = least;
  while ((i -= LANES) >= 0) {
    const value = I.load(values.at(i));
    least = I.min(least, value);
    greatest = I.max(greatest, value);
  }
  range[0] = I.least(least);
  range[1] = I.greatest(greatest);
}

/**
 * Places distances by their squares. Evenly spread items then fill the buckets evenly in 2D, and in 3D the last get
 * half as many again as the average. Fails if the distances span too little.
 */
function placeByArea(keys: Words, count: i32, range: Words, places: Words, lastPlace: i32): bool {
  const nearest = fromBits(max(range[0], 0));
  const farthest = fromBits(max(range[1], 0));
  const scale = <f32>lastPlace / (farthest * farthest - nearest * nearest);
  if (!(scale < Infinity)) return false;
  const floor = F.splat(nearest * nearest);
  const scales = F.splat(scale);
  const last = F.splat(<f32>lastPlace);
  const zero = I.splat(0);
  let i = 0;
  do {
    const distance = F.fromBits(I.max(I.load(keys.at(i)), zero));
    const place = F.mul(F.sub(F.mul(distance, distance), floor), scales);
    I.store(places.at(i), F.nearestInts(F.min(last, place)));
  } while ((i += LANES) < count);
  return true;
}

/** Places integers by their values, which are not all equal. */
function placeByValue(values: Words, count: i32, range: Words, places: Words, lastPlace: i32): void {
  // A width of 2³¹ or more is halved, so that it converts as a signed integer.
  const width = range[1] - range[0];
  const shift = i32(width < 0);
  const least = I.splat(range[0]);
  const scale = F.splat(<f32>lastPlace / <f32>(width >>> shift));
  const last = F.splat(<f32>lastPlace);
  let i = 0;
  do {
    const offset = F.fromInts(I.shiftRight(I.sub(I.load(values.at(i)), least), shift));
    I.store(places.at(i), F.nearestInts(F.min(last, F.mul(offset, scale))));
  } while ((i += LANES) < count);
}

function countBuckets(places: Words, count: i32, fractionBits: i32, table: Words): void {
  let i = 0;
  for (; i + 4 <= count; i += 4) {
    const next = places.from(i);
    table[next[0] >> fractionBits]++;
    table[next[1] >> fractionBits]++;
    table[next[2] >> fractionBits]++;
    table[next[3] >> fractionBits]++;
  }
  for (; i < count; i++) table[places[i] >> fractionBits]++;
}

@inline function addLabel(place: i32, index: i32, fractionBits: i32, scale: i32, table: Words, labels: Words): void {
  const end = table.from(place >> fractionBits);
  const at = end[0];
  end[0] = at + 1;
  labels[at] = place * scale + index;
}

function fillBuckets(places: Words, count: i32, fractionBits: i32, table: Words, labels: Words): void {
  // A product rather than a second shift, since x86 has only one register for a shift's count.
  const scale = 1 << bitsFor(count);
  let i = 0;
  for (; i + 4 <= count; i += 4) {
    const next = places.from(i);
    addLabel(next[0], i, fractionBits, scale, table, labels);
    addLabel(next[1], i + 1, fractionBits, scale, table, labels);
    addLabel(next[2], i + 2, fractionBits, scale, table, labels);
    addLabel(next[3], i + 3, fractionBits, scale, table, labels);
  }
  for (; i < count; i++) addLabel(places[i], i, fractionBits, scale, table, labels);
}

/**
 * Writes the entries' labels bucket by bucket, and the end of each bucket to `table`. Returns the size of the
 * fullest. If all the keys are equal, the ids stand in for them. `places` is space to work in.
 */
export function distribute(
  keys: Words,
  ids: Words,
  count: i32,
  areDistances: bool,
  table: Words,
  buckets: i32,
  places: Words,
  labels: Words,
): i32 {
  const fractionBits = fractionBitsFor(count, buckets);
  const lastPlace = (buckets << fractionBits) - 1;
  const range = table;
  findRange(keys, count, range);
  if (range[0] == range[1]) {
    findRange(ids, count, range);
    placeByValue(ids, count, range, places, lastPlace);
  } else if (!(areDistances && placeByArea(keys, count, range, places, lastPlace))) {
    placeByValue(keys, count, range, places, lastPlace);
  }

  clearWords(table, buckets);
  countBuckets(places, count, fractionBits, table);
  const fullest = findStarts(table, buckets, 0);
  fillBuckets(places, count, fractionBits, table, labels);
  return fullest;
}
