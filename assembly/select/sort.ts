// Sorting by key, then id, in linear time and almost without a branch that depends on the data:
// mispredictions, not comparisons, are what a sort of a thousand candidates costs.

import { I, LANES, M } from 'lanes';
import { Words, copyVectors } from '../base/pointer';
import { INNER_TABLE_WORDS, MAX_UNSORTED, distribute } from './buckets';
import { List, MISS, precedes } from './list';

/** Up to here, comparing everything with everything is quicker than buckets. */
const FEW = LANES > 1 ? 40 : 16;

/** A list's `sortMemory` holds this many ranks, and then the tables for distributing overfull buckets. */
const RANK_WORDS = 48;
export const SORT_MEMORY_BYTES = 4 * (RANK_WORDS + INNER_TABLE_WORDS);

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

/** An entry's place is the number of smaller keys. Gives up, changing nothing, if two keys are equal. */
@inline function rankAll(list: List): bool {
  const keys = list.keys;
  const ids = list.ids;
  const spareKeys = list.spareKeys;
  const spareIds = list.spareIds;
  const count = list.count;
  const ranks = list.sortMemory;
  let total = I.splat(0);
  for (let i = 0; i < count; i += 2 * LANES) {
    const a = I.load(keys.at(i));
    const b = I.load(keys.at(i + LANES));
    let rankA = I.splat(0);
    let rankB = rankA;
    for (let other = 0; other < count; other++) {
      const key = I.splat(keys[other]);
      rankA = I.tally(rankA, I.less(key, a));
      rankB = I.tally(rankB, I.less(key, b));
    }
    I.store(ranks.at(i), rankA);
    I.store(ranks.at(i + LANES), rankB);
    I.store(spareKeys.at(i), a);
    I.store(spareKeys.at(i + LANES), b);
    I.store(spareIds.at(i), I.load(ids.at(i)));
    I.store(spareIds.at(i + LANES), I.load(ids.at(i + LANES)));
    const counts = I.splat(count);
    total = I.add(total, I.choose(I.less(I.from(i), counts), rankA, I.splat(0)));
    total = I.add(total, I.choose(I.less(I.from(i + LANES), counts), rankB, I.splat(0)));
  }
  // Equal keys share a rank, so the ranks fall short of 0 + 1 + 2 + ….
  if (I.sum(total) != (count * (count - 1)) >> 1) return false;
  for (let i = 0; i < count; i++) {
    keys[ranks[i]] = spareKeys[i];
    ids[ranks[i]] = spareIds[i];
  }
  return true;
}

/**
 * Brings distributed entries back from the spare arrays in key order. None is out of order with an entry
 * `fullest` or more places away, so looking that far each way gives its place.
 */
function rankNearby(list: List, count: i32, fullest: i32): void {
  const fromKeys = list.spareKeys;
  const fromIds = list.spareIds;
  const keys = list.keys;
  const ids = list.ids;
  // Sentinels at both ends spare the loop any test of its bounds.
  for (let i = 0; i < MAX_UNSORTED + LANES; i++) {
    fromKeys[-1 - i] = i32.MIN_VALUE;
    fromKeys[count + i] = MISS;
  }
  const places = list.sortMemory;
  for (let i = 0; i < count; i += LANES) {
    const key = I.load(fromKeys.at(i));
    let forward = I.from(i);
    let back = I.splat(0);
    for (let step = 1; step < fullest; step++) {
      forward = I.tally(forward, I.less(I.load(fromKeys.at(i + step)), key));
      back = I.tally(back, I.less(key, I.load(fromKeys.at(i - step))));
    }
    I.store(places.at(0), I.sub(forward, back));
    for (let lane = 0; lane < LANES; lane++) {
      keys[places[lane]] = fromKeys[i + lane];
      ids[places[lane]] = fromIds[i + lane];
    }
  }
}

/** Puts runs of equal keys in id order. */
function breakTies(keys: Words, ids: Words, count: i32): void {
  for (let i = 1; i < count; i += LANES) {
    if (!M.bits(I.equal(I.load(keys.at(i)), I.load(keys.at(i - 1))))) continue;
    for (let tied = i, end = min(i + LANES, count); tied < end; tied++) sink(keys, ids, tied);
  }
}

function sortMany(list: List, wanted: i32, areDistances: bool): void {
  const count = list.count;
  const buckets = min(count, list.tableLength);
  // The bucket of the last wanted entry ends by here.
  const needed = min(count, wanted + MAX_UNSORTED);
  const fullest = distribute(
    list.keys,
    list.ids,
    list.spareKeys,
    list.spareIds,
    count,
    needed,
    areDistances,
    list.table,
    buckets,
    list.sortMemory.from(RANK_WORDS),
  );
  if (LANES > 1) {
    rankNearby(list, needed, fullest);
    breakTies(list.keys, list.ids, needed);
  } else {
    copyVectors(list.keys, list.spareKeys, needed);
    copyVectors(list.ids, list.spareIds, needed);
    insertionSort(list.keys, list.ids, needed);
  }
}

/** Cuts a list down to its first `wanted` entries, in order. */
export function sort(list: List, wanted: i32, areDistances: bool): void {
  const count = list.count;
  wanted = min(wanted, count);
  if (count > FEW) sortMany(list, wanted, areDistances);
  else if (count > 1 && !(LANES > 1 && rankAll(list))) insertionSort(list.keys, list.ids, count);
  list.count = wanted;
}

/** The same in order of id. The keys are lost. */
export function sortById(list: List, wanted: i32): void {
  copyVectors(list.keys, list.ids, list.count);
  sort(list, wanted, false);
}
