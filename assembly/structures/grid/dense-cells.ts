// Where a hierarchical grid's finer levels have items.
//
// Those levels are only for dense places. Anywhere else a query would look at very many of their cells, and find the items
// that share those cells' buckets. So a set of bits says which cells of the base class may have items on each finer level.

import { hasBit, setBit } from '../../base/bitset';
import { CellRange } from '../../base/box';
import { clearWords } from '../../base/pointer';
import { NONE } from '../../protocol';
import { DENSE_CELL_WORDS, Grid, Level } from './grid';

/** With more cells of the base class in a range than this, looking them up would cost more than it saves. */
const MOST_LOOKED_UP: f32 = 1024;

@inline export function isFinerLevel(grid: Grid, level: Level): bool {
  return level.sizeClass < grid.baseClass;
}

/** Shifted by this, a finer level's cell coordinate is that of the base class. */
@inline function shiftOf(grid: Grid, level: Level): i32 {
  return 2 * (grid.baseClass - level.sizeClass);
}

@inline function bitFor(level: Level, x: i32, y: i32, z: i32): i32 {
  return (x + 181 * y + 9473 * z + 20011 * level.sizeClass) & (32 * DENSE_CELL_WORDS - 1);
}

export function markDenseCell(grid: Grid, level: Level, slot: i32): void {
  const shift = shiftOf(grid, level);
  const slots = grid.slots;
  const x = grid.coordinate(slots.field(0)[slot], 0, level.cellSize) >> shift;
  const y = grid.coordinate(slots.field(1)[slot], 1, level.cellSize) >> shift;
  const z = grid.dims == 3 ? grid.coordinate(slots.field(2)[slot], 2, level.cellSize) >> shift : 0;
  setBit(grid.denseCells, bitFor(level, x, y, z));
}

/** After a build. */
export function markAllDenseCells(grid: Grid): void {
  clearWords(grid.denseCells, DENSE_CELL_WORDS);
  for (let level = grid.coarsest; level; level = level.next) {
    if (!isFinerLevel(grid, level)) continue;
    for (let slot = grid.starts[level.firstBucket]; slot < grid.starts[level.endBucket]; slot++)
      if (grid.slots.ids[slot] != NONE) markDenseCell(grid, level, slot);
  }
}

/** Shrinks a range of a finer level's cells to the part that may have items, and says whether there is any. */
export function shrinkToDenseCells(grid: Grid, level: Level, range: CellRange): bool {
  const shift = shiftOf(grid, level);
  let cells: f32 = 1;
  for (let axis = 0; axis < 3; axis++) cells *= <f32>((range.side(axis) >> shift) + 1);
  if (cells > MOST_LOOKED_UP) return true;
  const marked = range.next;
  for (let axis = 0; axis < 3; axis++) marked.hi[axis] = -(marked.lo[axis] = i32.MAX_VALUE);
  for (let z = range.lo[2] >> shift; z <= range.hi[2] >> shift; z++) {
    for (let y = range.lo[1] >> shift; y <= range.hi[1] >> shift; y++) {
      for (let x = range.lo[0] >> shift; x <= range.hi[0] >> shift; x++) {
        if (!hasBit(grid.denseCells, bitFor(level, x, y, z))) continue;
        include(marked, 0, x);
        include(marked, 1, y);
        include(marked, 2, z);
      }
    }
  }
  if (marked.lo[0] > marked.hi[0]) return false;
  for (let axis = 0; axis < 3; axis++) {
    range.lo[axis] = max(range.lo[axis], marked.lo[axis] << shift);
    range.hi[axis] = min(range.hi[axis], ((marked.hi[axis] + 1) << shift) - 1);
  }
  return true;
}

@inline function include(range: CellRange, axis: i32, cell: i32): void {
  range.lo[axis] = min(range.lo[axis], cell);
  range.hi[axis] = max(range.hi[axis], cell);
}
