// Sorting by key, then id, in linear time and almost without a branch that depends on the data:
// mispredictions, not comparisons, are what a sort of a thousand candidates costs.

import { ALL_LANES, I, LANES, M } from 'lanes';
import { Words, copyDisjoint, copyVectors, gatherWords } from '../base/pointer';
import { bitsFor, comparableBuckets, distribute } from './buckets';
import { List, precedes } from './list';
import { radixSort } from './radix';
import { sortBuckets } from './short-sort';

/** Up to here, comparing everything with everything is quicker than buckets. */
const FEW = LANES > 1 ? 40 : 16;

/** A bucket with more entries than this is sorted as a list of its own. */
const MAX_UNSORTED = 12;

// An overfull bucket is distributed into at least 16, so each depth settles 3 bits or more of key and id.
const INNER_BUCKETS = 512;
const INNER_DEPTH = 24;
const INNER_TABLE_WORDS = INNER_BUCKETS + 4;

/** A list's `sortMemory` holds this many ranks, and then a table for each depth of overfull buckets. */
const RANK_WORDS = 48;
export const SORT_MEMORY_BYTES = 4 * (RANK_WORDS + INNER_DEPTH * INNER_TABLE_WORDS);

/** Moves the entry at `from` back to its place among those before it. */
@inline function sink(keys: Words, ids: Words, from: i32): void {
  const key = keys[from];
  const id = ids[from];
  let at = from;
  for (; at > 0 && precedes(key, id, keys[at - 1], ids[at - 1]); at--) {
    keys[at] = keys[at - 1];
    ids[at] = ids[at - 1];
  }
  keys[at] = key;
  ids[at] = id;
}

function insertionSort(keys: Words, ids: Words, count: i32): void {
  for (let i = 1; i < count; i++) sink(keys, ids, i);
}

/** An entry's place is the number before it. Going by keys alone, it gives up, changing nothing, if two are equal. */
@inline function rankAll(list: List, keys: Words, ids: Words, count: i32, breaksTies: bool): bool {
  const spareKeys = list.spareKeys;
  const spareIds = list.spareIds;
  const ranks = list.sortMemory;
  let total = I.splat(0);
  for (let i = 0; i < count; i += 2 * LANES) {
    const a = I.load(keys.at(i));
    const b = I.load(keys.at(i + LANES));
    const idA = I.load(ids.at(i));
    const idB = I.load(ids.at(i + LANES));
    let rankA = I.splat(0);
    let rankB = rankA;
    for (let other = 0; other < count; other++) {
      const key = I.splat(keys[other]);
      const id = I.splat(ids[other]);
      // No key is the greatest integer, so one can be added.
      rankA = I.tally(rankA, I.less(key, breaksTies ? I.tally(a, I.less(id, idA)) : a));
      rankB = I.tally(rankB, I.less(key, breaksTies ? I.tally(b, I.less(id, idB)) : b));
    }
    I.store(ranks.at(i), rankA);
    I.store(ranks.at(i + LANES), rankB);
    I.store(spareKeys.at(i), a);
    I.store(spareKeys.at(i + LANES), b);
    I.store(spareIds.at(i), idA);
    I.store(spareIds.at(i + LANES), idB);
    const counts = I.splat(count);
    total = I.add(total, I.choose(I.less(I.from(i), counts), rankA, I.splat(0)));
    total = I.add(total, I.choose(I.less(I.from(i + LANES), counts), rankB, I.splat(0)));
  }
  // Equal keys share a rank, so the ranks fall short of 0 + 1 + 2 + ….
  if (!breaksTies && I.sum(total) != (count * (count - 1)) >> 1) return false;
  for (let i = 0; i < count; i++) {
    keys[ranks[i]] = spareKeys[i];
    ids[ranks[i]] = spareIds[i];
  }
  return true;
}

/** Moves the entries that the first `count` labels (see buckets.ts) name to the front of the arrays. The labels are lost. */
function applyLabels(list: List, keys: Words, ids: Words, count: i32, indexBits: i32): void {
  const order = list.spareIds;
  const mask = I.splat((1 << indexBits) - 1);
  let i = 0;
  do I.store(order.at(i), I.and(I.load(order.at(i)), mask));
  while ((i += LANES) < count);
  gatherWords(list.spareKeys, keys, order, count);
  gatherWords(order, ids, order, count);
  copyDisjoint(keys, list.spareKeys, count);
  copyDisjoint(ids, order, count);
}

/** An insertion sort that passes quickly over rising keys. It settles ties, and keys that labels could not tell apart. */
function finishSort(keys: Words, ids: Words, count: i32): void {
  for (let i = 1; i < count; i += LANES) {
    if (M.bits(I.less(I.load(keys.at(i - 1)), I.load(keys.at(i)))) == ALL_LANES) continue;
    for (let next = i, end = min(i + LANES, count); next < end; next++) sink(keys, ids, next);
  }
}

/** `depth` is 0 for a whole list, and one more for each overfull bucket that these entries lie in. */
function sortMany(list: List, keys: Words, ids: Words, count: i32, wanted: i32, areDistances: bool, depth: i32): void {
  const table = depth ? list.sortMemory.from(RANK_WORDS + (depth - 1) * INNER_TABLE_WORDS) : list.table;
  const buckets = min(count, depth ? INNER_BUCKETS : list.tableLength);
  const labels = list.spareIds;
  const fullest = distribute(keys, ids, count, areDistances, table, buckets, list.spareKeys, labels);

  // The bucket of the last wanted entry ends by here, unless it is overfull.
  const needed = min(count, wanted + MAX_UNSORTED);
  // Only copies of one entry go deeper, and those need no sorting.
  const hasOverfull = fullest > MAX_UNSORTED && depth < INNER_DEPTH;
  // With one lane, leaving it all to the insertion sort is quicker.
  if (LANES > 1) {
    const run = comparableBuckets(count, buckets);
    for (let bucket = 0, start = 0; start < needed; bucket += run) {
      const end = min(table[min(bucket + run, buckets) - 1], needed);
      sortBuckets(labels.from(start), end - start, min(fullest, MAX_UNSORTED));
      start = end;
    }
  }
  applyLabels(list, keys, ids, hasOverfull ? count : needed, bitsFor(count));

  for (let bucket = 0, start = 0; hasOverfull && start < needed; start = table[bucket++]) {
    const size = table[bucket] - start;
    if (size > MAX_UNSORTED) sortRange(list, keys.from(start), ids.from(start), size, needed - start, false, depth + 1);
  }
  finishSort(keys, ids, needed);
}

/** Sorts some of a list's entries, as far as the first `wanted`. */
function sortRange(list: List, keys: Words, ids: Words, count: i32, wanted: i32, areDistances: bool, depth: i32): void {
  if (count > FEW) sortMany(list, keys, ids, count, wanted, areDistances, depth);
  else if (LANES == 1) insertionSort(keys, ids, count);
  else if (count > 1 && (count <= 2 * LANES || !rankAll(list, keys, ids, count, false)))
    rankAll(list, keys, ids, count, true);
}

/** Cuts a list down to its first `wanted` entries, in order. Keys that are the bits of distances get buckets to suit them. */
export function sort(list: List, wanted: i32, areDistances: bool): void {
  wanted = min(wanted, list.count);
  if (wanted == 1) list.keepFirst();
  else sortRange(list, list.keys, list.ids, list.count, wanted, areDistances, 0);
  list.count = wanted;
}

/** Sorts distinct ids in place. `other` and `spare` are as long. Of the list it uses only the table. */
export function sortIds(list: List, ids: Words, count: i32, other: Words, spare: Words): void {
  let used = I.splat(0);
  I.store(ids.at(count), used);
  for (let i = 0; i < count; i += LANES) used = I.or(used, I.load(ids.at(i)));
  const sorted = radixSort(list, ids, count, 32 - clz(I.union(used)), other, spare);
  if (sorted != ids) copyVectors(ids, sorted, count);
}

/** Cuts a list down to its first `wanted` entries in order of id. The keys are lost. */
export function sortById(list: List, wanted: i32): void {
  if (list.count > 1) sortIds(list, list.ids, list.count, list.keys, list.spareKeys);
  list.count = min(wanted, list.count);
}
