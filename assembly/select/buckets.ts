// The coarse half of the sort: dealing entries into about as many buckets as there are of them.

import { F, I, LANES, M } from 'lanes';
import { Words, clearWords, copyWords, gatherWords, words } from '../memory/run';
import { fromBits } from '../shape/numbers';
import { countLabels, findStarts, placeByLabel } from './counting';

/** A bucket with more entries than this is dealt out again. */
export const CROWDED = 12;

/** 2²³: adding it to a smaller float leaves the nearest integer in the low bits. */
const ROUNDER: f32 = 8388608;
const ROUNDER_BITS = 0x4b000000;

// A crowded bucket is dealt into at least 16, so each depth settles 3 bits or more of key and id.
const INNER_BUCKETS = 512;
const INNER_DEPTH = 24;
const INNER_TABLES = memory.data(INNER_DEPTH * (INNER_BUCKETS + 4) * 4, 16);

/** The range of the values being labelled. */
@unmanaged
class Spread {
  least: i32;
  greatest: i32;

  measure(values: Words, count: i32): void {
    // The tail first, so that the loop needs no mask.
    let i = (count - 1) & -LANES;
    let least = I.choose(M.first(count - i), I.load(values.at(i)), I.splatAt(values.at(0)));
    let greatest = least;
    while ((i -= LANES) >= 0) {
      const value = I.load(values.at(i));
      least = I.min(least, value);
      greatest = I.max(greatest, value);
    }
    this.least = I.least(least);
    this.greatest = I.greatest(greatest);
  }
}

const spread = changetype<Spread>(memory.data(offsetof<Spread>(), 8));

/** Labels distances by their squares, which evenly spread items fill evenly. Fails if they span too little. */
function labelByArea(keys: Words, count: i32, labels: Words, buckets: i32): bool {
  const nearest = fromBits(max(spread.least, 0));
  const farthest = fromBits(max(spread.greatest, 0));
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
function labelByValue(values: Words, count: i32, labels: Words, buckets: i32): void {
  const range = spread.greatest - spread.least;
  let shift = max(clz(buckets) - clz(range), 0);
  if (<u32>(range >>> shift) >= <u32>buckets) shift++;
  const least = I.splat(spread.least);
  for (let i = 0; i < count; i += LANES) I.store(labels.at(i), I.shiftRight(I.sub(I.load(values.at(i)), least), shift));
}

/**
 * Deals `keys` and `ids` into `toKeys` and `toIds` so that each of the first `wanted` entries lies
 * in a group of at most CROWDED that is in order with all others. Returns the largest group's size.
 */
export function deal(
  keys: Words,
  ids: Words,
  toKeys: Words,
  toIds: Words,
  count: i32,
  wanted: i32,
  areDistances: bool,
  table: Words,
  buckets: i32,
  depth: i32,
): i32 {
  const labels = toKeys;
  const beyond = I.load(labels.at(count)); // It may be the next bucket's, and labelling runs over it.
  spread.measure(keys, count);
  if (spread.least == spread.greatest) {
    spread.measure(ids, count);
    labelByValue(ids, count, labels, buckets);
  } else if (!(areDistances && labelByArea(keys, count, labels, buckets))) {
    labelByValue(keys, count, labels, buckets);
  }

  clearWords(table, buckets);
  countLabels(labels, count, table);
  const fullest = findStarts(table, buckets, 0);
  placeByLabel(labels, count, table, toIds, 0);
  gatherWords(toKeys, keys, toIds, count);
  gatherWords(toIds, ids, toIds, count);
  I.store(labels.at(count), beyond);
  if (fullest <= CROWDED) return fullest;

  assert(depth < INNER_DEPTH);
  const innerTable = words(INNER_TABLES).from(depth * (INNER_BUCKETS + 4));
  for (let bucket = 0, start = 0; bucket < buckets && start < wanted; start = table[bucket++]) {
    const size = table[bucket] - start;
    if (size <= CROWDED) continue;
    // The source arrays are free by now, and serve as the spare ones.
    const crowdKeys = toKeys.from(start);
    const crowdIds = toIds.from(start);
    const innerBuckets = min(2 * size, INNER_BUCKETS);
    deal(
      crowdKeys,
      crowdIds,
      keys.from(start),
      ids.from(start),
      size,
      wanted - start,
      false,
      innerTable,
      innerBuckets,
      depth + 1,
    );
    copyWords(crowdKeys, keys.from(start), size);
    copyWords(crowdIds, ids.from(start), size);
  }
  return CROWDED;
}
