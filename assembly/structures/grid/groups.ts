// A grid's groups, for batch queries: blocks of cells, or in a hash, where rows are mixed, strips along one row.

import { MAX_GROUP } from '../../base/limits';
import { fastMin, nthRoot } from '../../base/numbers';
import { Context } from '../../context/context';
import { NONE } from '../../protocol';
import { Slots } from '../../store/slots';
import { GroupTask } from '../group';
import { Grid, Level } from './grid';

/** Blocks are cut for this many items, so that few have more than a group can. */
const USUAL_BLOCK: f32 = 0.85 * <f32>MAX_GROUP;

const STRIP_CELLS: f32 = 24;

/** The row that a slot of a bounded level is in, counting through all planes. */
function rowOfSlot(grid: Grid, level: Level, slot: i32): i32 {
  let row = 0;
  for (let end = level.buckets / level.strideY; end - row > 1;) {
    const middle = (row + end) >> 1;
    if (grid.starts[level.bucket(0, middle, 0)] <= slot) row = middle;
    else end = middle;
  }
  return row;
}

/** The length of the equal pieces, each of about `wanted`, that `length` cells are cut into. */
@inline function pieceLength(length: i32, wanted: f32): i32 {
  const pieces = max(<i32>fastMin(<f32>length / wanted + 0.5, <f32>length), 1);
  return (length + pieces - 1) / pieces;
}

/** Gives the task a bounded level's slots from `from` to `to`. */
export function forEachBlock(
  ctx: Context,
  grid: Grid,
  level: Level,
  from: i32,
  to: i32,
  task: GroupTask,
  subject: usize,
): void {
  const columns = level.strideY;
  const rowsInPlane = grid.cellsAlong(1);
  const firstRow = rowOfSlot(grid, level, from);
  const lastRow = rowOfSlot(grid, level, to - 1);
  const firstZ = firstRow / rowsInPlane;
  const endZ = lastRow / rowsInPlane + 1;
  const firstY = endZ - firstZ > 1 ? 0 : firstRow % rowsInPlane;
  const endY = endZ - firstZ > 1 ? rowsInPlane : (lastRow % rowsInPlane) + 1;

  // Blocks are as nearly cubes as these rows allow.
  const cells = (USUAL_BLOCK * <f32>columns * <f32>(endY - firstY) * <f32>(endZ - firstZ)) / <f32>(to - from);
  const depth = pieceLength(endZ - firstZ, nthRoot(cells, 3));
  const height = pieceLength(endY - firstY, sqrt(cells / <f32>depth));
  const width = pieceLength(columns, cells / (<f32>depth * <f32>height));
  for (let z = firstZ; z < endZ; z += depth) {
    for (let y = firstY; y < endY; y += height) {
      for (let x = 0; x < columns; x += width) {
        for (let plane = z; plane < min(z + depth, endZ); plane++) {
          for (let row = y; row < min(y + height, endY); row++) {
            const first = level.bucket(x, row, plane);
            const start = max(grid.starts[first], from);
            const end = min(grid.starts[first + min(width, columns - x)], to);
            if (start < end) task(ctx, subject, start, end, false);
          }
        }
        task(ctx, subject, 0, 0, true);
      }
    }
  }
}

/** Whether two slots can be in one strip: a hashed bucket mixes cells from anywhere. */
@inline function isInStrip(slots: Slots, first: i32, slot: i32, cellSize: f32): bool {
  let isNear = i32(abs(slots.field(0)[slot] - slots.field(0)[first]) <= STRIP_CELLS * cellSize);
  for (let axis = 1; axis < slots.dims; axis++) {
    isNear &= i32(abs(slots.field(axis)[slot] - slots.field(axis)[first]) <= cellSize);
  }
  return isNear != 0;
}

/** The same for a hashed level. */
export function forEachStrip(
  ctx: Context,
  slots: Slots,
  level: Level,
  from: i32,
  to: i32,
  task: GroupTask,
  subject: usize,
): void {
  for (let start = from; start < to;) {
    let end = start + 1;
    if (slots.ids[start] != NONE) {
      while (end < to && (slots.ids[end] == NONE || isInStrip(slots, start, end, level.cellSize))) end++;
      task(ctx, subject, start, end, true);
    }
    start = end;
  }
}
