// A grid as its user pictures it: every item in the cell of its centre, whether or not it has spilled.

import { BOX_BYTES, Block, Box, stretch } from '../memory/box';
import { Reals, Words } from '../memory/run';
import { found } from '../select/list';
import { sort } from '../select/sort';
import { sizeOf } from '../shape/item';
import { Link } from '../tree/node';
import { Census } from '../world/census';
import { Grid, RANKS } from './grid';
import { boxOfBlock } from './walk';

/** Three coordinates and a rank. */
const cell = changetype<Words>(memory.data(16, 4));
const other = changetype<Words>(memory.data(16, 4));
const centre = changetype<Reals>(memory.data(12, 4));
const box = changetype<Box>(memory.data(2 * BOX_BYTES, 8));
const block = changetype<Block>(memory.data(BOX_BYTES, 8));

function rankOf(grid: Grid, slot: i32): i32 {
  if (!grid.isLayered) return 0;
  return slot < grid.end ? grid.levelOfSlot(slot).rank : min(grid.rankFor(sizeOf(grid.slots, slot)), RANKS - 1);
}

/** Also leaves the item's centre in `centre`. */
function readCell(grid: Grid, slot: i32, cell: Words): void {
  grid.slots.readCentre(slot, centre);
  grid.cellOf(centre, grid.cellSizeOf((cell[3] = rankOf(grid, slot))), cell);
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
  stretch(box, centre, centre, grid.dims);
  return true;
}

/** Lists every slot in `found`, with each cell's together. Different cells may share a key. */
function sortByCell(grid: Grid): void {
  found.useArrays(grid.slots.scratch);
  found.count = grid.tree.listSlots(grid.tree.root, found.ids, grid.listSlots(found.ids, 0));
  for (let i = 0; i < found.count; i++) {
    readCell(grid, found.ids[i], cell);
    found.keys[i] = (cell[0] + cell[1] * 0x3c6d5 + cell[2] * 0x297a2d39 + cell[3] * 0x45d9f3b) & 0x3fffffff;
  }
  sort(found, found.count, false, grid.slots.scratch);
}

/** Depth counts down from the coarsest level that has an item. */
function coarsestRank(grid: Grid): i32 {
  if (!grid.isLayered) return 0;
  const slots = grid.slots.scratch.order;
  const coarsest = grid.coarsest;
  let rank = coarsest ? coarsest.rank : 0;
  for (let i = 0, count = grid.tree.listSlots(grid.tree.root, slots, 0); i < count; i++)
    rank = max(rank, rankOf(grid, slots[i]));
  return rank;
}

/** Shows the census every occupied cell. */
export function tourGrid(grid: Grid, census: Census): void {
  const topRank = coarsestRank(grid);
  sortByCell(grid);
  const slots = found.ids;
  for (let start = 0; start < found.count;) {
    readCell(grid, slots[start], cell);
    openBox(grid);
    let end = start;
    for (let i = start; i < found.count && found.keys[i] == found.keys[start]; i++) {
      const slot = slots[i];
      if (!claim(grid, slot)) continue;
      slots[i] = slots[end];
      slots[end++] = slot;
    }
    census.meet(box, cell, topRank - cell[3], end - start, true);
    start = end;
  }
}

function claimRange(grid: Grid, start: i32, end: i32): void {
  for (let slot = start; slot < end; slot++) {
    const id = grid.slots.ids[slot];
    if (id >= 0 && claim(grid, slot)) found.push(id, id);
  }
}

function claimSpilled(grid: Grid, link: Link, near: Box): void {
  for (let axis = 0; axis < grid.dims; axis++) {
    const row = grid.tree.centreRow + axis;
    if (link.lo(row) > near.hi[axis] || link.hi(row) < near.lo[axis]) return;
  }
  if (link.isLeaf) claimRange(grid, link.start, link.end);
  else for (let lane = 0; lane < 4; lane++) claimSpilled(grid, link.child.link(lane), near);
}

/**
 * Shows the census the finest occupied cell that holds a point, or the empty one of a bounded grid.
 * Its ids are left in `found`.
 */
export function findGridCell(grid: Grid, point: Reals, census: Census): void {
  for (let rank = 0; rank < (grid.isLayered ? RANKS : 1); rank++) {
    const cellSize = grid.cellSizeOf((cell[3] = rank));
    grid.cellOf(point, cellSize, cell);
    openBox(grid);
    for (let level = grid.coarsest; level; level = level.next) {
      if (level.rank != rank) continue;
      const bucket = level.bucket(cell[0], cell[1], cell[2]);
      claimRange(grid, grid.starts[bucket], grid.starts[bucket + 1]);
    }
    for (let axis = 0; axis < 3; axis++) block.lo[axis] = block.hi[axis] = cell[axis];
    boxOfBlock(grid, cellSize, 0, block, box.next);
    claimSpilled(grid, grid.tree.root, box.next);

    if (grid.isHashed ? found.count > 0 : isWithin(grid, point)) {
      census.meet(box, cell, coarsestRank(grid) - rank, found.count, true);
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
