// Cutting a built index into the parts of a batch query, and each part into groups (see structures/group.ts).
//
// Parts are cut from one sequence: a grid's slots, and then the tree's items in the tree's order. They depend only on
// the data, so they can be run in any order and give the same answers.

import { I, LANES, M } from 'lanes';
import { MAX_GROUP, PART_SIZE } from '../base/limits';
import { SLACK, TINY, toBits } from '../base/numbers';
import { Words } from '../base/pointer';
import { lacks } from '../store/layers';
import { Slots } from '../store/slots';
import { Grid, Level } from '../structures/grid/grid';
import { forEachBlock, forEachStrip } from '../structures/grid/groups';
import { GroupTask } from '../structures/group';
import { forEachLeaf } from '../structures/tree/groups';
import { Collector, RangeTest } from '../workspace/query';
import { candidates, isPartGoing, query } from '../workspace/workspace';
import { Index } from './index';

/** The parts that it takes to cover `count` of anything. */
@inline export function countParts(count: i32): i32 {
  return (count + PART_SIZE - 1) / PART_SIZE;
}

/** For parts of `size` slots. */
export function countGroupParts(index: Index, size: i32): i32 {
  return (index.grid.end + index.tree.size + size - 1) / size;
}

/** Where a grid's level starts, within a part that starts at `from`. */
@inline export function levelStart(grid: Grid, level: Level, from: i32): i32 {
  return max(from, grid.starts[level.firstBucket]);
}

/** Where it ends, within one that ends at `to`. If the part has none of the level, that is not after the start. */
@inline export function levelEnd(grid: Grid, level: Level, to: i32): i32 {
  return min(to, grid.starts[level.endBucket]);
}

/** Gives the task the groups in a part's share of the tree, with the index as its context. */
export function forEachTreeGroup(index: Index, from: i32, to: i32, largestBranch: i32, task: GroupTask): void {
  const before = index.grid.end;
  if (isPartGoing())
    forEachLeaf(index.tree.root, from - before, to - before, largestBranch, task, changetype<usize>(index));
}

/** Gives the task each group of a part, with the index as its context, until it returns false. */
export function forEachGroup(index: Index, part: i32, task: GroupTask): void {
  const grid = index.grid;
  const first = part * PART_SIZE;
  for (let level = index.firstLevel; level && isPartGoing(); level = level.next) {
    const from = levelStart(grid, level, first);
    const to = levelEnd(grid, level, first + PART_SIZE);
    if (from >= to) continue;
    if (level.isHashed) forEachStrip(grid.slots, level, from, to, task, changetype<usize>(index));
    else forEachBlock(grid, level, from, to, task, changetype<usize>(index));
  }
  forEachTreeGroup(index, first, first + PART_SIZE, MAX_GROUP, task);
}

/** Lists the slots of all the items, and returns how many. */
export function listUsedSlots(index: Index, slots: Words): i32 {
  return index.tree.listSlots(index.tree.root, slots, index.hasCells ? index.grid.listSlots(slots, 0) : 0);
}

/** Lists the slots of a range whose items are in `mask`, or that have any item, and returns how many. */
export function listMembers(slots: Slots, start: i32, end: i32, mask: i32, takesAll: bool, members: Words): i32 {
  let size = 0;
  for (let slot = start; slot < end; slot += LANES) {
    let isOut = I.less(I.load(slots.ids.at(slot)), I.splat(0));
    if (!takesAll) isOut = lacks(I.load(slots.layers.at(slot)), I.splat(mask));
    const bits = M.bits(M.unless(M.first(end - slot), isOut));
    I.pack(members.at(size), I.from(slot), I.packing(bits));
    size += M.count(bits);
  }
  return size;
}

/**
 * Readies the query for a walk that finds a group's *halo*: all that may be within `reach` of the box
 * `query.probeBounds`, with enough to spare for rounding. The walk may stop once the candidates' count is `stopAt`.
 */
export function beginHalo(reach: f32, test: RangeTest, stopAt: i32): void {
  const radius = reach * (1 + 8 * SLACK) + 4 * TINY;
  query.squaredDistance = radius * radius;
  for (let axis = 0; axis < 3; axis++) query.probe[axis] = query.probeBounds.lo[axis];
  candidates.count = 0;
  query.useTest(test);
  query.useCollector(Collector.List, toBits(radius), stopAt);
}
