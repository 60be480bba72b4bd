// Guessing, from the counts in a grid's cells, a radius around the probe that holds so many items.

import { F, LANES, M } from 'lanes';
import { fastMax, fastMin, nthRoot, unitBall } from '../../base/numbers';
import { Context } from '../../context/context';
import { isFinerLevel, shrinkToDenseCells } from './dense-cells';
import { Grid, Level } from './grid';
import { findCellsAround, spareRange } from './walk';

/** Counting stops being cheap beyond this many cells each way. */
@inline function widest(grid: Grid): i32 {
  return grid.dims == 2 ? 24 : 5;
}

/** For no more items than this, counting would cost more than a poor guess does, among even cells. */
const FEW = 40;

/** Counts the slots in the cells within `distance` of the probe, and scales that to a radius for `wanted` items. */
function scaleFrom(ctx: Context, grid: Grid, level: Level, distance: f32, wanted: f32): f32 {
  const range = spareRange(ctx);
  if (!findCellsAround(grid, level, ctx.probeBounds, distance, range))
    return 2 * (grid.isHierarchical ? grid.coarsest : level).cellSize;
  if (isFinerLevel(grid, level) && !shrinkToDenseCells(grid, level, range)) return Infinity;
  // A large probe, or float32's coarse steps far from the origin, can make the range wider than was asked.
  for (let axis = 0; axis < grid.dims; axis++)
    range.hi[axis] = min(range.hi[axis], range.lo[axis] + 2 * widest(grid) + 1);
  const length = range.side(0) + 1;
  let count = 0;
  for (let z = range.lo[2]; z <= range.hi[2]; z++) {
    for (let y = range.lo[1]; y <= range.hi[1]; y++) {
      const first = level.bucket(range.lo[0], y, z);
      count += grid.starts[min(first + length, level.endBucket)] - grid.starts[first];
    }
  }
  // A finer level is empty wherever the items are not dense, which says nothing of the coarser ones.
  if (!count && grid.isHierarchical && level != grid.coarsest) return Infinity;
  const cells = <f32>(length * (range.side(1) + 1) * (range.side(2) + 1));
  return level.cellSize * nthRoot((wanted * cells) / ((<f32>count + 0.5) * unitBall(grid.dims)), grid.dims);
}

function guessByCounting(ctx: Context, grid: Grid, size: i32, wanted: i32): f32 {
  const slotsWanted = (<f32>wanted * <f32>grid.end) / <f32>size;
  let radius: f32 = Infinity;
  for (let level = grid.coarsest; level; level = level.next) {
    // A few large items say nothing of the density.
    if (!grid.isHierarchical && level.next) continue;
    let guess = scaleFrom(ctx, grid, level, level.cellSize, slotsWanted);
    if (guess > 3 * level.cellSize && guess < Infinity)
      guess = scaleFrom(ctx, grid, level, fastMin(0.75 * guess, <f32>widest(grid) * level.cellSize), slotsWanted);
    radius = fastMin(radius, guess);
  }
  return radius;
}

@inline function isProbeInside(ctx: Context, grid: Grid): bool {
  let outside = 0;
  for (let axis = 0; axis < grid.dims; axis += LANES) {
    const x = F.gather(ctx.probe.at(axis), 4);
    const isOutside = M.or(F.less(x, F.load(grid.extent.lo.at(axis))), F.less(F.load(grid.extent.hi.at(axis)), x));
    outside |= M.bits(M.and(isOutside, M.first(grid.dims - axis)));
  }
  return !outside;
}

/** A radius around the probe that may hold `wanted` of the grid's `size` items. */
export function guessInGrid(ctx: Context, grid: Grid, size: i32, wanted: i32): f32 {
  if (!size) return Infinity;
  const radius =
    wanted <= FEW && grid.evenRadius > 0
      ? grid.evenRadius * nthRoot(<f32>wanted + 0.5, grid.dims)
      : guessByCounting(ctx, grid, size, wanted);
  return isProbeInside(ctx, grid) ? radius : radius + findGap(ctx, grid);
}

/** Sets `ctx.guessGap` to the distance from the probe to the box around the centres, and returns it. */
function findGap(ctx: Context, grid: Grid): f32 {
  let squaredGap: f32 = 0;
  for (let axis = 0; axis < grid.dims; axis++) {
    const gap = fastMax(0, fastMax(grid.extent.lo[axis] - ctx.probe[axis], ctx.probe[axis] - grid.extent.hi[axis]));
    squaredGap += gap * gap;
  }
  return (ctx.guessGap = sqrt(squaredGap));
}
