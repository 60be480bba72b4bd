// Cutting a built index into the parts of a batch query, and each part into groups (see structures/group.ts).
//
// Parts are cut from one sequence: a grid's slots, and then the tree's items in the tree's order. They depend only on
// the data, so they can be run in any order and give the same answers.

import { PART_SIZE } from '../base/limits';
import { join } from '../predicates/pair-loop';
import { NO_LEVEL } from '../structures/grid/grid';
import { forEachStrip } from '../structures/grid/groups';
import { joinWithinLevel } from '../structures/grid/join';
import { GroupTask } from '../structures/group';
import { forEachLeaf } from '../structures/tree/groups';
import { Index } from './index';

/** The parts that it takes to cover `count` of anything. */
@inline export function countParts(count: i32): i32 {
  return (count + PART_SIZE - 1) / PART_SIZE;
}

export function countGroupParts(index: Index): i32 {
  return countParts(index.grid.end + index.tree.size);
}

/** Gives the task each group of a part, with the index as its context, until it returns false. */
export function forEachGroup(index: Index, part: i32, task: GroupTask): void {
  visitPart(index, part, task, false);
}

/**
 * Makes the running join's pairs whose later slot is in a part. A grid's level pairs its own items if it can. The task
 * is given each group that has more to pair with: all earlier slots, its own too, that are below `join.pairedFrom`.
 */
export function joinPart(index: Index, part: i32, task: GroupTask): void {
  visitPart(index, part, task, true);
}

function visitPart(index: Index, part: i32, task: GroupTask, isJoin: bool): void {
  const grid = index.grid;
  const context = changetype<usize>(index);
  const from = part * PART_SIZE;
  const to = from + PART_SIZE;
  for (let level = index.hasCells ? grid.coarsest : NO_LEVEL; level; level = level.next) {
    const levelStart = grid.starts[level.firstBucket];
    const start = max(from, levelStart);
    const end = min(to, grid.starts[level.endBucket]);
    if (start >= end) continue;
    if (isJoin) {
      join.pairedFrom = joinWithinLevel(grid, level, start, end) ? levelStart : i32.MAX_VALUE;
      if (join.pairedFrom == 0) continue;
    }
    if (!forEachStrip(grid, level, start, end, task, context)) return;
  }
  if (isJoin) join.pairedFrom = i32.MAX_VALUE;
  forEachLeaf(index.tree.root, from - grid.end, to - grid.end, task, context);
}
