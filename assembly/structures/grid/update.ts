// Changes to single items, in constant time.
//
// An item that leaves its bucket leaves a tombstone. One that arrives replaces a tombstone in its bucket. If there is
// none, the nearest is passed along, by moving one item in each bucket between, so that a row stays one range of slots.

import { extend } from '../../base/box';
import { MAX_BUCKET } from '../../base/limits';
import { fastMax } from '../../base/numbers';
import { Reals } from '../../base/pointer';
import { Grid, Level } from './grid';

// How far away a tombstone may be, in slots and in buckets. A hash has up to two buckets an item.
const SEARCH = 48;
const SEARCH_BUCKETS = 3 * SEARCH;

const centre = changetype<Reals>(memory.data(12, 4));

/** Brings the tombstone in slot `free`, which is at or after the bucket's end, into the bucket. Returns its new slot, or -1. */
function pullFromAfter(grid: Grid, level: Level, bucket: i32, free: i32): i32 {
  const starts = grid.starts;
  const last = min(bucket + SEARCH_BUCKETS, level.endBucket - 1);
  if (starts[last + 1] <= free) return -1;
  let owner = bucket;
  while (starts[owner + 1] <= free) owner++;
  for (; owner > bucket; owner--) {
    const first = starts[owner]++;
    if (first != free) grid.slots.move(free, first);
    free = first;
  }
  return free;
}

function pullFromBefore(grid: Grid, level: Level, bucket: i32, free: i32): i32 {
  const starts = grid.starts;
  if (starts[max(bucket - SEARCH_BUCKETS, level.firstBucket)] > free) return -1;
  let owner = bucket;
  while (starts[owner] > free) owner--;
  for (; owner < bucket; owner++) {
    const last = --starts[owner + 1];
    if (last != free) grid.slots.move(free, last);
    free = last;
  }
  return free;
}

/** A slot in the bucket that is free to overwrite, or -1. Only the nearest tombstone moves, so no other lies between. */
function makeRoom(grid: Grid, level: Level, bucket: i32): i32 {
  const ids = grid.slots.ids;
  const start = grid.starts[bucket];
  const end = grid.starts[bucket + 1];
  for (let slot = start; slot < end; slot++) if (ids[slot] < 0) return slot;
  if (end - start >= MAX_BUCKET) return -1;
  for (let step = 0; step < SEARCH; step++) {
    if (end + step < grid.end && ids[end + step] < 0) return pullFromAfter(grid, level, bucket, end + step);
    if (start - step > 0 && ids[start - step - 1] < 0) return pullFromBefore(grid, level, bucket, start - step - 1);
  }
  return -1;
}

/** Widens what queries assume of a level to allow for the item in the incoming slot. */
function widenToIncoming(grid: Grid, level: Level, size: f32): void {
  level.largestSize = fastMax(level.largestSize, size);
  grid.slots.readCentre(grid.slots.incoming, centre);
  extend(grid.extent, centre, centre, grid.dims);
}

function placeInBucket(grid: Grid, level: Level, bucket: i32, size: f32): bool {
  const slots = grid.slots;
  const slot = makeRoom(grid, level, bucket);
  if (slot < 0) return false;
  widenToIncoming(grid, level, size);
  slots.move(slot, slots.incoming);
  slots.containerOf[slots.ids[slot]] = bucket;
  return true;
}

/** Adds the item in the incoming slot, unless it must spill. */
export function insertInGrid(grid: Grid): bool {
  const incoming = grid.slots.incoming;
  const size = grid.slots.sizeOf(incoming);
  const sizeClass = max(grid.sizeClassFor(size), grid.baseClass);
  for (let level = grid.coarsest; level; level = level.next) {
    if (level.sizeClass == sizeClass) return placeInBucket(grid, level, grid.bucketAt(level, incoming), size);
  }
  return false;
}

/** Replaces the item in `slot` with the one in the incoming slot. If that fails, the old one is gone all the same. */
export function moveInGrid(grid: Grid, slot: i32): bool {
  const slots = grid.slots;
  const level = grid.levelOfSlot(slot);
  const size = slots.sizeOf(slots.incoming);
  const sizeClass = grid.sizeClassFor(size);
  if (level.sizeClass < sizeClass || level.sizeClass > max(sizeClass, grid.baseClass)) {
    slots.vacate(slot);
    return insertInGrid(grid);
  }
  const bucket = grid.bucketAt(level, slots.incoming);
  if (bucket != slots.containerOf[slots.ids[slots.incoming]]) {
    slots.vacate(slot);
    return placeInBucket(grid, level, bucket, size);
  }
  widenToIncoming(grid, level, size);
  slots.copy(slot, slots.incoming);
  return true;
}

/** Whether enough has spilled, or left, to pay for a rebuild. */
@inline export function gridNeedsRebuild(grid: Grid, size: i32): bool {
  return grid.tree.size - grid.builtSpill > (size >> 4) + 8 || 4 * size + 64 < grid.builtSize;
}
