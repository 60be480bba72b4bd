// The `rings` option: only the items whose cells are within so many of the probe's own.

import { CellRange } from '../base/box';
import { FARTHEST_CELL } from '../structures/grid/grid';
import { boundsOfCells } from '../structures/grid/walk';
import { DRIVER_MEMORY, query } from '../workspace/workspace';
import { Index } from './index';

const INDEX = DRIVER_MEMORY;
const rings = changetype<CellRange>(DRIVER_MEMORY + 4);

function isInRings(id: i32): bool {
  const index = load<Index>(INDEX);
  const grid = index.grid;
  for (let axis = 0; axis < grid.dims; axis++) {
    const cell = grid.coordinate(index.items.field(axis)[id], axis, grid.cellSize);
    if (cell < rings.lo[axis] || cell > rings.hi[axis]) return false;
  }
  return true;
}

/** Sets the query's region to the cells around the probe, and its recheck to drop items that lie in other cells. */
export function confineToRings(index: Index, count: i32): void {
  const grid = index.grid;
  store<Index>(INDEX, index);
  count = min(count, 2 * <i32>FARTHEST_CELL);
  grid.cellOf(query.probe, grid.cellSize, rings.lo);
  for (let axis = 0; axis < grid.dims; axis++) {
    rings.hi[axis] = rings.lo[axis] + count;
    rings.lo[axis] -= count;
  }
  boundsOfCells(grid, grid.cellSize, 0, rings, query.region);
  query.recheck = isInRings;
}
