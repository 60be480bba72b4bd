// Changes to single items, in constant time. A leaver leaves a hole. A newcomer takes a hole in its
// bucket, or has the nearest one passed along, one move for each bucket between; so rows stay in one piece.

import { FULLEST_BUCKET } from '../limits';
import { stretch } from '../memory/box';
import { Reals } from '../memory/run';
import { sizeOf } from '../shape/item';
import { greater } from '../shape/numbers';
import { Grid, Level } from './grid';

// How far away a hole may be. A hash has up to two buckets an item.
const SEARCH = 48;
const SEARCH_BUCKETS = 3 * SEARCH;

const centre = changetype<Reals>(memory.data(12, 4));

/** Brings a hole at or after the bucket's end to it, and returns its slot; or -1. */
function pullFromAfter(grid: Grid, level: Level, bucket: i32, hole: i32): i32 {
  const starts = grid.starts;
  const last = min(bucket + SEARCH_BUCKETS, level.endBucket - 1);
  if (starts[last + 1] <= hole) return -1;
  let owner = bucket;
  while (starts[owner + 1] <= hole) owner++;
  for (; owner > bucket; owner--) {
    const first = starts[owner]++;
    if (first != hole) grid.slots.move(hole, first);
    hole = first;
  }
  return hole;
}

function pullFromBefore(grid: Grid, level: Level, bucket: i32, hole: i32): i32 {
  const starts = grid.starts;
  if (starts[max(bucket - SEARCH_BUCKETS, level.firstBucket)] > hole) return -1;
  let owner = bucket;
  while (starts[owner] > hole) owner--;
  for (; owner < bucket; owner++) {
    const last = --starts[owner + 1];
    if (last != hole) grid.slots.move(hole, last);
    hole = last;
  }
  return hole;
}

/** A slot in the bucket that is free to overwrite, or -1. Only nearest holes move, so no other lies between. */
function makeRoom(grid: Grid, level: Level, bucket: i32): i32 {
  const ids = grid.slots.ids;
  const start = grid.starts[bucket];
  const end = grid.starts[bucket + 1];
  for (let slot = start; slot < end; slot++) if (ids[slot] < 0) return slot;
  if (end - start >= FULLEST_BUCKET) return -1;
  for (let step = 0; step < SEARCH; step++) {
    if (end + step < grid.end && ids[end + step] < 0) return pullFromAfter(grid, level, bucket, end + step);
    if (start - step > 0 && ids[start - step - 1] < 0) return pullFromBefore(grid, level, bucket, start - step - 1);
  }
  return -1;
}

/** Widens what queries assume of a level to allow for the item in the hand slot. */
function admit(grid: Grid, level: Level, size: f32): void {
  level.reach = greater(level.reach, size);
  grid.slots.readCentre(grid.slots.hand, centre);
  stretch(grid.extent, centre, centre, grid.dims);
}

function settle(grid: Grid, level: Level, bucket: i32, size: f32): bool {
  const slots = grid.slots;
  const slot = makeRoom(grid, level, bucket);
  if (slot < 0) return false;
  admit(grid, level, size);
  slots.move(slot, slots.hand);
  slots.homeOf[slots.ids[slot]] = bucket;
  return true;
}

/** Adds the item in the hand slot, unless it must spill. */
export function insertInGrid(grid: Grid): bool {
  const hand = grid.slots.hand;
  const size = sizeOf(grid.slots, hand);
  const rank = max(grid.rankFor(size), grid.baseRank);
  for (let level = grid.coarsest; level; level = level.next) {
    if (level.rank == rank) return settle(grid, level, grid.bucketAt(level, hand), size);
  }
  return false;
}

/** Replaces the item in `slot` with the one in the hand slot. If that fails, the old one is gone all the same. */
export function moveInGrid(grid: Grid, slot: i32): bool {
  const slots = grid.slots;
  const level = grid.levelOfSlot(slot);
  const size = sizeOf(slots, slots.hand);
  const rank = grid.rankFor(size);
  if (level.rank < rank || level.rank > max(rank, grid.baseRank)) {
    slots.vacate(slot);
    return insertInGrid(grid);
  }
  const bucket = grid.bucketAt(level, slots.hand);
  if (bucket != slots.homeOf[slots.ids[slots.hand]]) {
    slots.vacate(slot);
    return settle(grid, level, bucket, size);
  }
  admit(grid, level, size);
  slots.copy(slot, slots.hand);
  return true;
}

/** Whether enough has spilled, or left, to pay for a rebuild. */
@inline export function isWorn(grid: Grid, size: i32): bool {
  return grid.tree.size - grid.builtSpill > (size >> 4) + 8 || 4 * size + 64 < grid.builtSize;
}
