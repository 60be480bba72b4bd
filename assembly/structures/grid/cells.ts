// A grid as its user pictures it: every item in the cell of its centre, whether or not it has spilled.

import { BOX_BYTES, Box, CellRange, extend } from '../../base/box';
import { Reals, Words } from '../../base/pointer';
import { sort } from '../../select/sort';
import { candidates, scratch } from '../../workspace/workspace';
import { CellReport } from '../cell-report';
import { Link } from '../tree/node';
import { Grid, SIZE_CLASSES } from './grid';
import { boundsOfCells } from './walk';

/** Three coordinates and a size class. */
const cell = changetype<Words>(memory.data(16, 4));
const other = changetype<Words>(memory.data(16, 4));
const centre = changetype<Reals>(memory.data(12, 4));
const box = changetype<Box>(memory.data(2 * BOX_BYTES, 8));
const range = changetype<CellRange>(memory.data(BOX_BYTES, 8));

function sizeClassOf(grid: Grid, slot: i32): i32 {
  if (!grid.isHierarchical) return 0;
  return slot < grid.end
    ? grid.levelOfSlot(slot).sizeClass
    : min(grid.sizeClassFor(grid.slots.sizeOf(slot)), SIZE_CLASSES - 1);
}

/** Also leaves the item's centre in `centre`. */
function readCell(grid: Grid, slot: i32, cell: Words): void {
  grid.slots.readCentre(slot, centre);
  grid.cellOf(centre, grid.cellSizeOf((cell[3] = sizeClassOf(grid, slot))), cell);
}

function openBox(grid: Grid): void {
  const cellSize = grid.cellSizeOf(cell[3]);
  for (let axis = 0; axis < grid.dims; axis++) {
    box.lo[axis] = grid.origin[axis] + <f32>cell[axis] * cellSize;
    box.hi[axis] = grid.origin[axis] + <f32>(cell[axis] + 1) * cellSize;
  }
}

/** Whether a slot's item is in `cell`. If so, `box` is widened to it: outermost cells also hold what lies beyond. */
function claim(grid: Grid, slot: i32): bool {
  readCell(grid, slot, other);
  for (let i = 0; i < 4; i++) if (other[i] != cell[i]) return false;
  extend(box, centre, centre, grid.dims);
  return true;
}

/** Lists every slot in `candidates`, with each cell's together. Different cells may share a key. */
function sortByCell(grid: Grid): void {
  candidates.count = grid.tree.listSlots(grid.tree.root, candidates.ids, grid.listSlots(candidates.ids, 0));
  for (let i = 0; i < candidates.count; i++) {
    readCell(grid, candidates.ids[i], cell);
    candidates.keys[i] = (cell[0] + cell[1] * 0x3c6d5 + cell[2] * 0x297a2d39 + cell[3] * 0x45d9f3b) & 0x3fffffff;
  }
  sort(candidates, candidates.count, false);
}

/** Depth counts down from the coarsest level that has an item. */
function coarsestClass(grid: Grid): i32 {
  if (!grid.isHierarchical) return 0;
  const slots = scratch.allocate(grid.tree.size);
  const coarsest = grid.coarsest;
  let sizeClass = coarsest ? coarsest.sizeClass : 0;
  for (let i = 0, count = grid.tree.listSlots(grid.tree.root, slots, 0); i < count; i++)
    sizeClass = max(sizeClass, sizeClassOf(grid, slots[i]));
  scratch.free(slots);
  return sizeClass;
}

/** Reports every occupied cell. */
export function reportGridCells(grid: Grid, report: CellReport): void {
  const topClass = coarsestClass(grid);
  sortByCell(grid);
  const slots = candidates.ids;
  for (let start = 0; start < candidates.count;) {
    readCell(grid, slots[start], cell);
    openBox(grid);
    let end = start;
    for (let i = start; i < candidates.count && candidates.keys[i] == candidates.keys[start]; i++) {
      const slot = slots[i];
      if (!claim(grid, slot)) continue;
      slots[i] = slots[end];
      slots[end++] = slot;
    }
    report.add(box, cell, topClass - cell[3], end - start, true);
    start = end;
  }
}

function claimRange(grid: Grid, start: i32, end: i32): void {
  for (let slot = start; slot < end; slot++) {
    const id = grid.slots.ids[slot];
    if (id >= 0 && claim(grid, slot)) candidates.push(id, id);
  }
}

function claimSpilled(grid: Grid, link: Link, near: Box): void {
  for (let axis = 0; axis < grid.dims; axis++) {
    const row = grid.tree.centreSlab + axis;
    if (link.lo(row) > near.hi[axis] || link.hi(row) < near.lo[axis]) return;
  }
  if (link.isLeaf) claimRange(grid, link.start, link.end);
  else for (let lane = 0; lane < 4; lane++) claimSpilled(grid, link.child.link(lane), near);
}

/**
 * Reports the finest occupied cell that holds a point, or the empty one of a bounded grid.
 * Its ids are added to the candidates.
 */
export function reportGridCellAt(grid: Grid, point: Reals, report: CellReport): void {
  for (let sizeClass = 0; sizeClass < (grid.isHierarchical ? SIZE_CLASSES : 1); sizeClass++) {
    const cellSize = grid.cellSizeOf((cell[3] = sizeClass));
    grid.cellOf(point, cellSize, cell);
    openBox(grid);
    for (let level = grid.coarsest; level; level = level.next) {
      const bucket = level.bucket(cell[0], cell[1], cell[2]);
      if (level.sizeClass == sizeClass) claimRange(grid, grid.starts[bucket], grid.starts[bucket + 1]);
      // The user sees one cell size here, so the large items count as being in the fine cells.
      else if (!grid.isHierarchical) claimRange(grid, grid.starts[level.firstBucket], grid.starts[level.endBucket]);
    }
    for (let axis = 0; axis < 3; axis++) range.lo[axis] = range.hi[axis] = cell[axis];
    boundsOfCells(grid, cellSize, 0, range, box.next);
    claimSpilled(grid, grid.tree.root, box.next);

    if (grid.isHashed ? candidates.count > 0 : isWithin(grid, point)) {
      report.add(box, cell, coarsestClass(grid) - sizeClass, candidates.count, true);
      return;
    }
  }
}

/** Only past an outermost cell's box is a point in no cell; between cells, rounding must not leave a crack. */
function isWithin(grid: Grid, point: Reals): bool {
  for (let axis = 0; axis < grid.dims; axis++) {
    if (cell[axis] == 0 && point[axis] < box.lo[axis]) return false;
    if (cell[axis] == grid.cellsAlong(axis) - 1 && point[axis] > box.hi[axis]) return false;
  }
  return true;
}
