// Choosing a grid's cell size and bounds from a survey.

import { Box } from '../../base/box';
import { LARGEST, TINY, fastMax, fastMin, nthRoot } from '../../base/numbers';
import { Survey } from '../survey';
import { FARTHEST_CELL, FINER_LEVELS, GROWTH, Grid, Level } from './grid';

/** Items to a cell: fewer means more rows to visit, and more means more items to test. */
const OCCUPANCY: f32 = 3;

/** The distance between neighbouring items, where most of them are. */
function usualSpacing(survey: Survey): f32 {
  return survey.spacing > 0 && survey.spacing < 0.7 * survey.evenSpacing ? survey.spacing : survey.evenSpacing;
}

/** `largestSize` is that of the items that the cells are for. */
function naturalCellSize(survey: Survey, grid: Grid, largestSize: f32): f32 {
  const spacing = usualSpacing(survey);
  let size = fastMax(spacing * nthRoot(OCCUPANCY, grid.dims), 2.04 * largestSize);
  // Pairs are found fastest in cells just as wide as they reach.
  const pairReach = grid.pairDistance + 2 * largestSize;
  if (grid.isForPairs && pairReach > 0)
    size = fastMax(1.02 * pairReach, spacing * (grid.isHashed ? 0.25 : largestSize > 0 ? 0.72 : 1));
  return size > 0 ? fastMin(fastMax(size, TINY), LARGEST) : 1;
}

/** The size up to which an item counts as usual. Every query must look past its bounds by the largest of those. */
export function chooseFineLimit(survey: Survey, grid: Grid): f32 {
  const asked = grid.askedCellSize;
  if (asked > 0) return fastMin(fastMax(1.3 * survey.usualSize, asked / 2), 2 * asked);
  return fastMax(1.3 * survey.usualSize, usualSpacing(survey) / 4);
}

/** The distance between the `large` of `count` items that are past the fine limit, if they lie as the others do. */
export function spacingOfLarge(survey: Survey, grid: Grid, count: i32, large: i32): f32 {
  return usualSpacing(survey) * nthRoot(<f32>count / <f32>large, grid.dims);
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

/**
 * Sizes the cells for `count` items up to `largestSize`, leaving space in the table for `others` on a level of their own.
 * `bounds` is what the caller asked for, if anything.
 */
export function chooseGeometry(
  survey: Survey,
  grid: Grid,
  count: i32,
  largestSize: f32,
  others: i32,
  bounds: Box | null,
): void {
  const isAsked = grid.askedCellSize > 0;
  grid.extent.copy(survey.extent);
  grid.cellSize = isAsked ? grid.askedCellSize : naturalCellSize(survey, grid, largestSize);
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
  const most = <f64>min(isAsked ? grid.tableSize - 2 * others : 2 * count + 64, 1 << 24);
  for (let cells = tile(grid, tiled); cells > most; cells = tile(grid, tiled)) {
    const excess = nthRoot(<f32>min(cells / most, 1e6), grid.dims);
    grid.cellSize = fastMax(grid.cellSize * fastMax(excess, 1.02), TINY);
  }
}

/** Sizes a level's range of the table for `count` items. */
export function chooseTable(grid: Grid, level: Level, count: i32): void {
  if (!grid.isHashed && level.sizeClass == 0) {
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
