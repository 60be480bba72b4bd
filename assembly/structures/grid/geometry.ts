// Choosing a grid's cell size and bounds from a survey.

import { Box } from '../../base/box';
import { LARGEST, TINY, fastMax, fastMin, nthRoot } from '../../base/numbers';
import { survey } from '../survey';
import { FARTHEST_CELL, FINER_LEVELS, GROWTH, Grid, Level } from './grid';

/** Items to a cell: fewer means more rows to visit, and more means more items to test. */
const OCCUPANCY: f32 = 3;

function naturalCellSize(grid: Grid): f32 {
  const even = survey.evenSpacing;
  const spacing = survey.spacing > 0 && survey.spacing < 0.7 * even ? survey.spacing : even;
  let size = fastMax(spacing * nthRoot(OCCUPANCY, grid.dims), grid.isHierarchical ? 0 : 2 * survey.usualSize);
  // Pairs are found fastest in cells just as wide as they reach.
  if (grid.pairReach > 0) size = fastMax(1.02 * grid.pairReach, grid.isHashed ? spacing / 4 : spacing);
  return size > 0 ? fastMin(fastMax(size, TINY), LARGEST) : 1;
}

/** Sets the last cell on each axis, and returns the number of cells. */
function tile(grid: Grid, bounds: Box): f64 {
  let cells = 1.0;
  for (let axis = 0; axis < grid.dims; axis++) {
    const along = fastMax(1, ceil(bounds.side(axis) / grid.cellSize));
    grid.limits.hi[axis] = along - 1;
    cells *= along;
  }
  return cells;
}

/** `bounds` is what the caller asked for, if anything. */
export function chooseGeometry(grid: Grid, count: i32, bounds: Box | null): void {
  const isAsked = grid.askedCellSize > 0;
  grid.extent.copy(survey.extent);
  grid.cellSize = isAsked ? grid.askedCellSize : naturalCellSize(grid);
  grid.baseClass = grid.isHierarchical && !isAsked ? FINER_LEVELS : 0;
  for (let sizeClass = 0; sizeClass < grid.baseClass; sizeClass++) grid.cellSize /= GROWTH;

  const tiled = bounds ? bounds : survey.core;
  for (let axis = 0; axis < 3; axis++) {
    grid.origin[axis] = grid.isHashed ? 0 : tiled.lo[axis];
    grid.limits.lo[axis] = grid.isHashed ? -FARTHEST_CELL : 0;
    grid.limits.hi[axis] = grid.isHashed ? FARTHEST_CELL : 0;
  }
  if (grid.isHashed) return;

  // Float32 counts cells exactly only up to 2²⁴ on an axis.
  const most = <f64>min(isAsked ? grid.tableSize : 2 * count + 64, 1 << 24);
  for (let cells = tile(grid, tiled); cells > most; cells = tile(grid, tiled)) {
    const excess = nthRoot(<f32>min(cells / most, 1e6), grid.dims);
    grid.cellSize = fastMax(grid.cellSize * fastMax(excess, 1.02), TINY);
  }
}

/** Sizes a level's range of the table for `count` items. */
export function chooseTable(grid: Grid, level: Level, count: i32): void {
  if (!grid.isHashed) {
    level.strideY = grid.cellsAlong(0);
    level.strideZ = level.strideY * grid.cellsAlong(1);
    level.buckets = level.strideZ * grid.cellsAlong(2);
    level.wrapMask = -1;
    return;
  }
  // The hash is linear, so that a cell's neighbours are the same buckets away wherever it is. Its
  // strides are odd and far from round, lest a line or a lattice of items fall on few buckets.
  level.buckets = 1 << (31 - clz(count) + i32(!grid.isHierarchical));
  level.wrapMask = level.buckets - 1;
  level.strideY = (<i32>(1.13 * nthRoot(<f32>level.buckets, grid.dims))) | 1;
  level.strideZ = grid.dims == 2 ? level.buckets : (<i32>(0.91 * <f32>level.strideY * <f32>level.strideY)) | 1;
}
