// The coarse half of the sort: distributing entries into about as many buckets as there are of them.

import { F, I, LANES, M } from 'lanes';
import { fromBits } from '../base/numbers';
import { Words, clearWords, copyWords, gatherWords } from '../base/pointer';
import { countLabels, findStarts, placeByLabel } from './counting';

/** A bucket with more entries than this is distributed again. */
export const MAX_UNSORTED = 12;

/** 2²³: adding it to a smaller float leaves the nearest integer in the low bits. */
const ROUNDER: f32 = 8388608;
const ROUNDER_BITS = 0x4b000000;

// An overfull bucket is distributed into at least 16, so each depth settles 3 bits or more of key and id.
const INNER_BUCKETS = 512;
const INNER_DEPTH = 24;
export const INNER_TABLE_WORDS = INNER_DEPTH * (INNER_BUCKETS + 4);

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
 * Labels distances by their squares. Evenly spread items then fill the buckets evenly in 2D, and in 3D the last get
 * half as many again as the average. Fails if the distances span too little.
 */
function labelByArea(keys: Words, count: i32, range: Words, labels: Words, buckets: i32): bool {
  const nearest = fromBits(max(range[0], 0));
  const farthest = fromBits(max(range[1], 0));
  const scale = <f32>(buckets - 2) / (farthest * farthest - nearest * nearest);
  if (!(scale < Infinity)) return false;
  const floor = F.splat(nearest * nearest);
  const scales = F.splat(scale);
  const zero = I.splat(0);
  const rounder = F.splat(ROUNDER);
  const rounderBits = I.splat(ROUNDER_BITS);
  const last = I.splat(buckets - 1);
  let i = 0;
  do {
    const distance = F.fromBits(I.max(I.load(keys.at(i)), zero));
    const place = F.mul(F.sub(F.mul(distance, distance), floor), scales);
    I.store(labels.at(i), I.min(I.sub(F.bits(F.add(place, rounder)), rounderBits), last));
  } while ((i += LANES) < count);
  return true;
}

/** Labels integers by their leading bits. */
function labelByValue(values: Words, count: i32, range: Words, labels: Words, buckets: i32): void {
  const width = range[1] - range[0];
  let shift = max(clz(buckets) - clz(width), 0);
  if (<u32>(width >>> shift) >= <u32>buckets) shift++;
  const least = I.splat(range[0]);
  for (let i = 0; i < count; i += LANES) I.store(labels.at(i), I.shiftRight(I.sub(I.load(values.at(i)), least), shift));
}

/**
 * Moves entries from `keys` and `ids` to `toKeys` and `toIds`, nearly in order: each of the first `wanted` lies in a
 * bucket of at most MAX_UNSORTED, and the buckets are in order. Returns the size of the fullest.
 */
export function distribute(
  keys: Words,
  ids: Words,
  toKeys: Words,
  toIds: Words,
  count: i32,
  wanted: i32,
  areDistances: bool,
  table: Words,
  buckets: i32,
  innerTables: Words,
): i32 {
  const labels = toKeys;
  // Labelling writes whole vectors, and in a recursion what follows `count` belongs to the next bucket.
  const beyond = I.load(labels.at(count));
  const range = table;
  findRange(keys, count, range);
  if (range[0] == range[1]) {
    findRange(ids, count, range);
    labelByValue(ids, count, range, labels, buckets);
  } else if (!(areDistances && labelByArea(keys, count, range, labels, buckets))) {
    labelByValue(keys, count, range, labels, buckets);
  }

  clearWords(table, buckets);
  countLabels(labels, count, table);
  const fullest = findStarts(table, buckets, 0);
  placeByLabel(labels, count, table, toIds, 0);
  gatherWords(toKeys, keys, toIds, count);
  gatherWords(toIds, ids, toIds, count);
  I.store(labels.at(count), beyond);
  if (fullest <= MAX_UNSORTED) return fullest;

  for (let bucket = 0, start = 0; bucket < buckets && start < wanted; start = table[bucket++]) {
    const size = table[bucket] - start;
    if (size <= MAX_UNSORTED) continue;
    // The source arrays are free by now, so the bucket is distributed into them and copied back.
    // prettier-ignore
    distribute(
      toKeys.from(start), toIds.from(start), keys.from(start), ids.from(start), size, wanted - start, false,
      innerTables, min(2 * size, INNER_BUCKETS), innerTables.from(INNER_BUCKETS + 4),
    );
    copyWords(toKeys.from(start), keys.from(start), size);
    copyWords(toIds.from(start), ids.from(start), size);
  }
  return MAX_UNSORTED;
}
