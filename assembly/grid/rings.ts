// The coarse filter: only the items whose cells are within so many of the point's own.

import { BOX_BYTES, Block } from '../memory/box';
import { Items } from '../memory/items';
import { query } from '../query/query';
import { FARTHEST_CELL, Grid } from './grid';
import { boxOfBlock } from './walk';

@unmanaged
class Rings {
  grid: Grid;
  items: Items;
}

const rings = changetype<Rings>(memory.data(offsetof<Rings>(), 8));
const block = changetype<Block>(memory.data(BOX_BYTES, 8));

function isOutside(id: i32): bool {
  const grid = rings.grid;
  for (let axis = 0; axis < grid.dims; axis++) {
    const cell = grid.coordinate(rings.items.read(axis, id), axis, grid.cellSize);
    if (cell < block.lo[axis] || cell > block.hi[axis]) return true;
  }
  return false;
}

/** Sets the query's region to the block of cells around its point, and vetoes what lies in other cells. */
export function confineToRings(grid: Grid, items: Items, count: i32): void {
  rings.grid = grid;
  rings.items = items;
  count = min(count, 2 * <i32>FARTHEST_CELL);
  grid.cellOf(query.point, grid.cellSize, block.lo);
  for (let axis = 0; axis < grid.dims; axis++) {
    block.hi[axis] = block.lo[axis] + count;
    block.lo[axis] -= count;
  }
  boxOfBlock(grid, grid.cellSize, 0, block, query.region);
  query.veto = isOutside;
}
