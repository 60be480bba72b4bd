// The `rings` option: only the items whose cells are within so many of the probe's own.

import { CellRange } from '../base/box';
import { Context } from '../context/context';
import { InRegion } from '../predicates/region';
import { FARTHEST_CELL } from '../structures/grid/grid';
import { boundsOfCells } from '../structures/grid/walk';
import { Index } from './index';
import { walk } from './walk';

/** Lists the items up to `ctx.maxKey` in those cells. */
export function walkRings(ctx: Context, index: Index, count: i32): void {
  const grid = index.grid;
  const rings = changetype<CellRange>(ctx.driverMemory);
  count = min(count, 2 * <i32>FARTHEST_CELL);
  grid.cellOf(ctx.probe, grid.cellSize, rings.lo);
  for (let axis = 0; axis < grid.dims; axis++) {
    rings.hi[axis] = rings.lo[axis] + count;
    rings.lo[axis] -= count;
  }
  boundsOfCells(grid, grid.cellSize, 0, rings, ctx.region);
  walk<InRegion>(ctx, index);

  // The walk has also found solids that only reach into them.
  const candidates = ctx.candidates;
  const found = candidates.count;
  candidates.count = 0;
  for (let i = 0; i < found; i++)
    if (isInRings(index, rings, candidates.ids[i])) candidates.push(candidates.keys[i], candidates.ids[i]);
}

function isInRings(index: Index, rings: CellRange, id: i32): bool {
  const grid = index.grid;
  for (let axis = 0; axis < grid.dims; axis++) {
    const cell = grid.coordinate(index.items.field(axis)[id], axis, grid.cellSize);
    if (cell < rings.lo[axis] || cell > rings.hi[axis]) return false;
  }
  return true;
}
