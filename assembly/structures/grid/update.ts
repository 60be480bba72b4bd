// Changes to single items, in constant time.
//
// An item that leaves its bucket leaves a tombstone. One that arrives replaces a tombstone in its bucket. If there is
// none, the nearest is passed along, by moving one item in each bucket between, so that a row stays one range of slots.

import { I, LANES, M } from 'lanes';
import { MAX_BUCKET } from '../../base/limits';
import { fastMax } from '../../base/numbers';
import { Words } from '../../base/pointer';
import { lowestBit } from '../../store/sparse-set';
import { isFinerLevel, markDenseCell } from './dense-cells';
import { Grid, Level } from './grid';

// How far away a tombstone may be, in slots and in buckets. A hash has up to two buckets an item.
const SEARCH = 48;
const SEARCH_BUCKETS = 3 * SEARCH;

/** Slots that are searched at once, since a branch for each would often be mispredicted. */
const WINDOW = 8;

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

/** A bit for each of WINDOW slots that is a tombstone. Those outside the grid may be anything. */
@inline function tombstonesFrom(ids: Words, slot: i32): i32 {
  const zero = I.splat(0);
  let bits = 0;
  for (let i = 0; i < WINDOW; i += 2 * LANES) {
    const low = M.bits(I.less(I.load(ids.at(slot + i)), zero));
    bits |= (low | (M.bits(I.less(I.load(ids.at(slot + i + LANES)), zero)) << LANES)) << i;
  }
  return bits;
}

/** Bits for the first `count` slots of a window. */
@inline function firstSlots(count: i32): i32 {
  return (1 << max(min(count, WINDOW), 0)) - 1;
}

/** A slot in the bucket that is free to overwrite, or -1. Only the nearest tombstone moves, so no other lies between. */
@inline function makeRoom(grid: Grid, level: Level, bucket: i32): i32 {
  const ids = grid.slots.ids;
  const start = grid.starts[bucket];
  const end = grid.starts[bucket + 1];
  for (let slot = start; slot < end; slot += WINDOW) {
    const inside = tombstonesFrom(ids, slot) & firstSlots(end - slot);
    if (inside) return slot + lowestBit(inside);
  }
  if (end - start >= MAX_BUCKET) return -1;
  for (let step = 0; step < SEARCH; step += WINDOW) {
    const after = tombstonesFrom(ids, min(end + step, grid.end)) & firstSlots(grid.end - end - step);
    const first = max(start - step - WINDOW, 0);
    const before = tombstonesFrom(ids, first) & firstSlots(start - step - first);
    if (!(after | before)) continue;
    const next = end + step + lowestBit(after);
    const previous = first + 31 - clz(before);
    if (!before || (after && next - end < start - previous)) return pullFromAfter(grid, level, bucket, next);
    return pullFromBefore(grid, level, bucket, previous);
  }
  return -1;
}

/** Widens what queries assume of a level to allow for the item in the incoming slot. */
@inline function widenToIncoming(grid: Grid, level: Level, size: f32): void {
  level.largestSize = fastMax(level.largestSize, size);
  if (isFinerLevel(grid, level)) markDenseCell(grid, level, grid.slots.incoming);
  const extent = grid.extent;
  for (let axis = 0; axis < grid.dims; axis++) {
    const x = grid.slots.field(axis)[grid.slots.incoming];
    if (x < extent.lo[axis]) extent.lo[axis] = x;
    if (x > extent.hi[axis]) extent.hi[axis] = x;
  }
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
    if (level.sizeClass == sizeClass)
      return placeInBucket(grid, level, grid.bucketAt(level, grid.slots, incoming), size);
  }
  return false;
}

/** Replaces the item in `slot` with the one in the incoming slot. If that fails, the old one is gone all the same. */
export function moveInGrid(grid: Grid, slot: i32): bool {
  const slots = grid.slots;
  const level = grid.levelOfSlot(slot);
  let size: f32 = 0;
  if (slots.isSolid) {
    size = slots.sizeOf(slots.incoming);
    const sizeClass = grid.sizeClassFor(size);
    if (level.sizeClass < sizeClass || level.sizeClass > max(sizeClass, grid.baseClass)) {
      slots.vacate(slot);
      return insertInGrid(grid);
    }
  }
  const bucket = grid.bucketAt(level, slots, slots.incoming);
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
