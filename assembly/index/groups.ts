// Cutting a built index into groups (see structures/group.ts), and finding what is near one.
//
// A job's parts are cut from one sequence: a grid's slots, and then the tree's items in the tree's order.

import { I, LANES, M } from 'lanes';
import { MAX_GROUP } from '../base/limits';
import { SLACK, TINY, toBits } from '../base/numbers';
import { Words } from '../base/pointer';
import { Context, RangeTest } from '../context/context';
import { Keeping } from '../context/query';
import { lacks } from '../store/layers';
import { Slots } from '../store/slots';
import { forEachBlock, forEachStrip } from '../structures/grid/groups';
import { GroupTask } from '../structures/group';
import { forEachLeaf } from '../structures/tree/groups';
import { Index } from './index';

/** Gives the task the tree's groups that start from `from` to `to` in that sequence. */
// prettier-ignore
export function forEachTreeGroup(
  ctx: Context, index: Index, from: i32, to: i32, largestBranch: i32, task: GroupTask, subject: usize,
): void {
  forEachLeaf(ctx, index.tree.root, from - index.grid.end, to - index.grid.end, largestBranch, task, subject);
}

/** The same for all the groups, which are as large as they can be. */
export function forEachGroup(ctx: Context, index: Index, from: i32, to: i32, task: GroupTask, subject: usize): void {
  const grid = index.grid;
  for (let level = index.firstLevel; level; level = level.next) {
    const start = max(from, grid.starts[level.firstBucket]);
    const end = min(to, grid.starts[level.endBucket]);
    if (start >= end) continue;
    if (level.isHashed) forEachStrip(ctx, grid.slots, level, start, end, task, subject);
    else forEachBlock(ctx, grid, level, start, end, task, subject);
  }
  forEachTreeGroup(ctx, index, from, to, MAX_GROUP, task, subject);
}

/** Lists the slots of all the items, and returns how many. */
export function listUsedSlots(index: Index, slots: Words): i32 {
  return index.tree.listSlots(index.tree.root, slots, index.hasCells ? index.grid.listSlots(slots, 0) : 0);
}

/** Lists the slots of a range whose items are in `mask`, or if that is 0 that have any item, and returns how many. */
export function listMembers(slots: Slots, start: i32, end: i32, mask: i32, members: Words): i32 {
  let size = 0;
  for (let slot = start; slot < end; slot += LANES) {
    let isOut = I.less(I.load(slots.ids.at(slot)), I.splat(0));
    if (mask) isOut = lacks(I.load(slots.layers.at(slot)), I.splat(mask));
    const bits = M.bits(M.unless(M.first(end - slot), isOut));
    I.pack(members.at(size), I.from(slot), I.packing(bits));
    size += M.count(bits);
  }
  return size;
}

/** A distance between bounds, with enough to spare that no item within it by its own test is lost. */
@inline export function withRounding(distance: f32): f32 {
  return distance * (1 + 8 * SLACK) + 4 * TINY;
}

/**
 * Readies the query for a walk that finds a group's *halo*: all that may be within `reach` of the box `ctx.probeBounds`. The walk
 * may stop once the candidates' count is `stopAt`.
 */
export function beginHalo(ctx: Context, reach: f32, test: RangeTest, stopAt: i32): void {
  const radius = withRounding(reach);
  ctx.squaredDistance = radius * radius;
  for (let axis = 0; axis < 3; axis++) ctx.probe[axis] = ctx.probeBounds.lo[axis];
  ctx.useTest(test);
  ctx.keepBy(Keeping.List, toBits(radius), stopAt);
}
