// Whole-world queries take the items a small *group* at a time: a leaf, or a strip of cells. The group
// and its *halo*, all that comes near it, are lined up on the stage, so one walk serves them all.

import { I, LANES, M } from 'lanes';
import { LARGEST_GROUP } from '../limits';
import { Level } from '../grid/grid';
import { Words, gatherWords } from '../memory/run';
import { ID, Slots } from '../memory/slots';
import { NONE } from '../protocol';
import { MISS, found } from '../select/list';
import { sizeOf } from '../shape/item';
import { LARGEST, greater, lesser, padded } from '../shape/numbers';
import { Link } from '../tree/node';
import { gather } from '../world/walk';
import { World } from '../world/world';
import { Collector, RangeTest, query } from './query';
import { Region } from './region';

/** Takes the slots from `start` to `end`, and says whether to go on. */
export type GroupTask = (world: World, start: i32, end: i32) => bool;

/** A grid's group is a strip along a row, of at most this many slots and cells. */
const STRIP_SLOTS = 16;
const STRIP_CELLS: f32 = 8;

export function forEachLeaf(world: World, link: Link, task: GroupTask): bool {
  if (!link.isLeaf) {
    for (let lane = 0; lane < 4; lane++) if (!forEachLeaf(world, link.child.link(lane), task)) return false;
    return true;
  }
  for (let start = link.start, end = link.end; start < end; start += LARGEST_GROUP) {
    if (!task(world, start, min(start + LARGEST_GROUP, end))) return false;
  }
  return true;
}

/** Whether two slots can be in one strip: rows wrap, and a hashed bucket mixes cells from anywhere. */
@inline function isInStrip(slots: Slots, first: i32, slot: i32, cellSize: f32): bool {
  let near = i32(abs(slots.field(0)[slot] - slots.field(0)[first]) <= STRIP_CELLS * cellSize);
  for (let axis = 1; axis < slots.dims; axis++) {
    near &= i32(abs(slots.field(axis)[slot] - slots.field(axis)[first]) <= cellSize);
  }
  return near != 0;
}

export function forEachStrip(world: World, level: Level, task: GroupTask): bool {
  const slots = world.slots;
  const levelEnd = world.grid.starts[level.endBucket];
  for (let start = world.grid.starts[level.firstBucket]; start < levelEnd;) {
    let end = start + 1;
    if (slots.ids[start] != NONE) {
      const most = min(start + STRIP_SLOTS, levelEnd);
      while (end < most && (slots.ids[end] == NONE || isInStrip(slots, start, end, level.cellSize))) end++;
      if (!task(world, start, end)) return false;
    }
    start = end;
  }
  return true;
}

/** Copies the slots named in `from` to the stage, from its place `at`. */
export function stage(slots: Slots, at: i32, from: Words, count: i32): void {
  for (let c = ID; c < slots.fields; c++)
    gatherWords(slots.column(c).from(slots.stage + at), slots.column(c), from, count);
}

/** Stages a group's items that are in `mask`, or all of them, and returns how many. */
export function stageGroup(slots: Slots, start: i32, end: i32, mask: i32, isForAll: bool): i32 {
  const members = slots.scratch.keys;
  let size = 0;
  for (let slot = start; slot < end; slot += LANES) {
    const isOut = isForAll
      ? I.less(I.load(slots.ids.at(slot)), I.splat(0))
      : I.equal(I.and(I.load(slots.layers.at(slot)), I.splat(mask)), I.splat(0));
    const bits = M.bits(M.unless(M.first(end - slot), isOut));
    I.pack(members.at(size), I.from(slot), I.packing(bits));
    size += M.count(bits);
  }
  stage(slots, 0, members, size);
  return size;
}

/**
 * Lists as the keys of `found` the slots that may be within `distance` of the first `size` on the stage,
 * or at least `enough` of them. `test` is the Halo visitor's.
 */
export function findHalo(world: World, size: i32, distance: f32, test: RangeTest, enough: i32): void {
  const slots = world.slots;
  const region = query.region;
  let largest: f32 = 0;
  if (query.solid) for (let i = 0; i < size; i++) largest = greater(largest, sizeOf(slots, slots.stage + i));
  const reach = lesser(largest + distance, 6 * LARGEST);
  slots.measure(slots.stage, size, region);
  for (let axis = 0; axis < slots.dims; axis++) {
    region.lo[axis] -= padded(padded(reach, region.lo[axis]), 0);
    region.hi[axis] += padded(padded(reach, region.hi[axis]), 0);
  }
  found.useArrays(world.scratch);
  query.use(test);
  query.collect(Collector.List, MISS - 1, enough);
  gather<Region>(world);
}
