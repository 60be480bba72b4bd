// A grid as its user pictures it: every item in the cell of its centre, whether or not it has spilled.

import { Box, CellRange, extend } from '../../base/box';
import { Reals, Words } from '../../base/pointer';
import { Context } from '../../context/context';
import { sort } from '../../select/sort';
import { CellReport } from '../cell-report';
import { Link } from '../tree/node';
import { Grid, SIZE_CLASSES } from './grid';
import { boundsOfCells } from './walk';

/** The cell that is being looked at, and space to work in. */
// prettier-ignore
@unmanaged
class Cursor {
  /** Three coordinates and a size class. */
  @inline get cell(): Words { return changetype<Words>(this); }
  /** And the `next` box. */
  @inline get box(): Box { return changetype<Box>(this.cell.from(4)); }
  @inline get otherCell(): Words { return this.cell.from(16); }
  @inline get centre(): Reals { return changetype<Reals>(this.cell.from(20)); }
  @inline get range(): CellRange { return changetype<CellRange>(this.cell.from(24)); }
}

const CURSOR_BYTES = 120;

function sizeClassOf(grid: Grid, slot: i32): i32 {
  if (!grid.isHierarchical) return 0;
  return slot < grid.end
    ? grid.levelOfSlot(slot).sizeClass
    : min(grid.sizeClassFor(grid.slots.sizeOf(slot)), SIZE_CLASSES - 1);
}

/** Also leaves the item's centre in the cursor. */
function readCell(cursor: Cursor, grid: Grid, slot: i32, cell: Words): void {
  grid.slots.readCentre(slot, cursor.centre);
  grid.cellOf(cursor.centre, grid.cellSizeOf((cell[3] = sizeClassOf(grid, slot))), cell);
}

function openBox(cursor: Cursor, grid: Grid): void {
  const cellSize = grid.cellSizeOf(cursor.cell[3]);
  for (let axis = 0; axis < grid.dims; axis++) {
    cursor.box.lo[axis] = grid.origin[axis] + <f32>cursor.cell[axis] * cellSize;
    cursor.box.hi[axis] = grid.origin[axis] + <f32>(cursor.cell[axis] + 1) * cellSize;
  }
}

/** Whether a slot's item is in `cell`. If so, `box` is widened to it: outermost cells also hold what lies beyond. */
function claim(cursor: Cursor, grid: Grid, slot: i32): bool {
  readCell(cursor, grid, slot, cursor.otherCell);
  for (let i = 0; i < 4; i++) if (cursor.otherCell[i] != cursor.cell[i]) return false;
  extend(cursor.box, cursor.centre, cursor.centre, grid.dims);
  return true;
}

/** Lists every slot in `candidates`, with each cell's together. Different cells may share a key. */
function sortByCell(ctx: Context, cursor: Cursor, grid: Grid): void {
  const candidates = ctx.candidates;
  candidates.count = grid.tree.listSlots(grid.tree.root, candidates.ids, grid.listSlots(candidates.ids, 0));
  for (let i = 0; i < candidates.count; i++) {
    readCell(cursor, grid, candidates.ids[i], cursor.cell);
    candidates.keys[i] =
      (cursor.cell[0] + cursor.cell[1] * 0x3c6d5 + cursor.cell[2] * 0x297a2d39 + cursor.cell[3] * 0x45d9f3b) &
      0x3fffffff;
  }
  sort(candidates, candidates.count, false);
}

/** Depth counts down from the coarsest level that has an item. */
function coarsestClass(ctx: Context, grid: Grid): i32 {
  if (!grid.isHierarchical) return 0;
  const slots = ctx.scratch.allocate(grid.tree.size);
  const coarsest = grid.coarsest;
  let sizeClass = coarsest ? coarsest.sizeClass : 0;
  for (let i = 0, count = grid.tree.listSlots(grid.tree.root, slots, 0); i < count; i++)
    sizeClass = max(sizeClass, sizeClassOf(grid, slots[i]));
  ctx.scratch.free(slots);
  return sizeClass;
}

/** Reports every occupied cell. */
export function reportGridCells(ctx: Context, grid: Grid, report: CellReport): void {
  const candidates = ctx.candidates;
  const cursor = ctx.scratch.create<Cursor>(CURSOR_BYTES);
  const topClass = coarsestClass(ctx, grid);
  sortByCell(ctx, cursor, grid);
  const slots = candidates.ids;
  for (let start = 0; start < candidates.count;) {
    readCell(cursor, grid, slots[start], cursor.cell);
    openBox(cursor, grid);
    let end = start;
    for (let i = start; i < candidates.count && candidates.keys[i] == candidates.keys[start]; i++) {
      const slot = slots[i];
      if (!claim(cursor, grid, slot)) continue;
      slots[i] = slots[end];
      slots[end++] = slot;
    }
    report.add(cursor.box, cursor.cell, topClass - cursor.cell[3], end - start, true);
    start = end;
  }
}

function claimRange(ctx: Context, cursor: Cursor, grid: Grid, start: i32, end: i32): void {
  for (let slot = start; slot < end; slot++) {
    const id = grid.slots.ids[slot];
    if (id >= 0 && claim(cursor, grid, slot)) ctx.candidates.push(id, id);
  }
}

function claimSpilled(ctx: Context, cursor: Cursor, grid: Grid, link: Link, near: Box): void {
  for (let axis = 0; axis < grid.dims; axis++) {
    const row = grid.tree.centreSlab + axis;
    if (link.lo(row) > near.hi[axis] || link.hi(row) < near.lo[axis]) return;
  }
  if (link.isLeaf) claimRange(ctx, cursor, grid, link.start, link.end);
  else for (let lane = 0; lane < 4; lane++) claimSpilled(ctx, cursor, grid, link.child.link(lane), near);
}

/**
 * Reports the finest occupied cell that holds a point, or the empty one of a bounded grid.
 * Its ids are added to the candidates.
 */
export function reportGridCellAt(ctx: Context, grid: Grid, point: Reals, report: CellReport): void {
  const cursor = ctx.scratch.create<Cursor>(CURSOR_BYTES);
  const cell = cursor.cell;
  const box = cursor.box;
  const range = cursor.range;
  for (let sizeClass = 0; sizeClass < (grid.isHierarchical ? SIZE_CLASSES : 1); sizeClass++) {
    const cellSize = grid.cellSizeOf((cell[3] = sizeClass));
    grid.cellOf(point, cellSize, cell);
    openBox(cursor, grid);
    for (let level = grid.coarsest; level; level = level.next) {
      const bucket = level.bucket(cell[0], cell[1], cell[2]);
      if (level.sizeClass == sizeClass) claimRange(ctx, cursor, grid, grid.starts[bucket], grid.starts[bucket + 1]);
      // The user sees one cell size here, so the large items count as being in the fine cells.
      else if (!grid.isHierarchical)
        claimRange(ctx, cursor, grid, grid.starts[level.firstBucket], grid.starts[level.endBucket]);
    }
    for (let axis = 0; axis < 3; axis++) range.lo[axis] = range.hi[axis] = cell[axis];
    boundsOfCells(grid, cellSize, 0, range, box.next);
    claimSpilled(ctx, cursor, grid, grid.tree.root, box.next);

    if (grid.isHashed ? ctx.candidates.count > 0 : isWithin(cursor, grid, point)) {
      report.add(box, cell, coarsestClass(ctx, grid) - sizeClass, ctx.candidates.count, true);
      return;
    }
  }
}

/** Only past an outermost cell's box is a point in no cell; between cells, rounding must not leave a crack. */
function isWithin(cursor: Cursor, grid: Grid, point: Reals): bool {
  for (let axis = 0; axis < grid.dims; axis++) {
    if (cursor.cell[axis] == 0 && point[axis] < cursor.box.lo[axis]) return false;
    if (cursor.cell[axis] == grid.cellsAlong(axis) - 1 && point[axis] > cursor.box.hi[axis]) return false;
  }
  return true;
}
