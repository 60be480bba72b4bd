// Testing a grid's own items. The tree that it spills into is walked like any other.

import { F, I, LANES, M } from 'lanes';
import { hasBit, setBit, wordsFor } from '../../base/bitset';
import { Box, CellRange } from '../../base/box';
import { LARGEST, SLACK, TINY, fastMax, fastMin, padded, paddedLanes } from '../../base/numbers';
import { Words, clearWords } from '../../base/pointer';
import { tag } from '../../base/tags';
import { FourBoxes, SLAB_BYTES } from '../../base/vectors';
import { Context } from '../../context/context';
import { flushRanges, hasEnough, queueRange, testSlots } from '../../predicates/ranges';
import { isFinerLevel, shrinkToDenseCells } from './dense-cells';
import { Grid, Level } from './grid';

/** Halving a range of cells stops at this many: testing their items is then as cheap as testing boxes. */
const FEW_CELLS = 32.0;

/** What a step of bisection costs, beside testing one item. */
const BISECTION_COST = 32;

/** A ray or planes test all the items in so many cells, and bisect any more. A power of two. */
const SMALL_RANGE = 128;

/** Cells along x and y together from which it pays to see whether a ball lies mostly outside the grid. */
const WIDE_RANGE = 40;

// prettier-ignore
@unmanaged
class Walk {
  /** One box, in the form that a predicate tests. */
  @inline get cellBoxes(): FourBoxes { return changetype<FourBoxes>(this); }
  @inline get box(): Box { return changetype<Box>(changetype<usize>(this) + 4 * SLAB_BYTES); }
  /** A range for each step of a bisection, which makes up to thirty halvings on each axis. */
  @inline get ranges(): CellRange { return changetype<CellRange>(this.box.next); }
}

@inline function walkOf(ctx: Context): Walk {
  return changetype<Walk>(ctx.walkMemory);
}

const NO_BITS = changetype<Words>(0);

@inline function testBuckets(ctx: Context, grid: Grid, first: i32, end: i32): void {
  testSlots(ctx, ctx.test, grid.slots, grid.starts[first], grid.starts[end]);
}

/** In a hash, cells share buckets. A walk that may reach one twice keeps a bit for each that it has tested. */
function allocateSeen(ctx: Context, level: Level): Words {
  const seen = ctx.scratch.allocate(wordsFor(level.buckets));
  clearWords(seen, wordsFor(level.buckets));
  return seen;
}

function testUnseen(ctx: Context, grid: Grid, level: Level, first: i32, end: i32, seen: Words): void {
  ctx.cellSteps += end - first;
  for (let bucket = first; bucket < end; bucket++) {
    const bit = bucket - level.firstBucket;
    if (hasBit(seen, bit)) {
      testBuckets(ctx, grid, first, bucket);
      first = bucket + 1;
    }
    setBit(seen, bit);
  }
  testBuckets(ctx, grid, first, end);
}

@inline function cellsIn(range: CellRange): f64 {
  return <f64>(range.side(0) + 1) * <f64>(range.side(1) + 1) * <f64>(range.side(2) + 1);
}

/** Whether a range has at most SMALL_RANGE cells. */
@inline function isSmall(range: CellRange): bool {
  if ((range.side(0) | range.side(1) | range.side(2)) >= SMALL_RANGE) return false;
  return (range.side(0) + 1) * (range.side(1) + 1) * (range.side(2) + 1) <= SMALL_RANGE;
}

/** Whether each cell of a range is sure to have a bucket of its own in a hash. */
@inline function hasDistinctBuckets(level: Level, range: CellRange): bool {
  return (
    range.side(0) < level.strideY &&
    <f32>(range.side(1) + 1) * <f32>level.strideY <= <f32>level.strideZ &&
    <f32>(range.side(2) + 1) * <f32>level.strideZ <= <f32>level.buckets
  );
}

/** Queues a range of cells that have a bucket each. */
function queueCells(ctx: Context, grid: Grid, level: Level, range: CellRange): void {
  const starts = grid.starts;
  const length = range.side(0) + 1;
  const endBucket = level.endBucket;
  const lastY = range.hi[1];
  ctx.cellSteps += (range.side(1) + 1) * (range.side(2) + 1);
  let z = range.lo[2];
  do {
    let y = range.lo[1];
    let first = level.bucket(range.lo[0], y, z);
    do {
      // A hash's rows run off the end of its table, and go on at its start.
      if (first >= endBucket) first -= level.buckets;
      if (first + length > endBucket) queueWrappedRow(ctx, grid, level, first, length);
      else queueRange(ctx, grid.slots, starts[first], starts[first + length]);
      first += level.strideY;
    } while (++y <= lastY);
  } while (++z <= range.hi[2]);
}

function queueWrappedRow(ctx: Context, grid: Grid, level: Level, first: i32, length: i32): void {
  testBuckets(ctx, grid, level.firstBucket, first + length - level.buckets);
  testBuckets(ctx, grid, first, level.endBucket);
}

/** Tests a range of cells in a hash where two of the cells, or one of them and an earlier one, may share a bucket. */
function testUnseenCells(ctx: Context, grid: Grid, level: Level, range: CellRange, seen: Words): void {
  for (let z = range.lo[2]; z <= range.hi[2]; z++) {
    for (let y = range.lo[1]; y <= range.hi[1]; y++) {
      const first = level.bucket(range.lo[0], y, z);
      const end = first + range.side(0) + 1;
      testUnseen(ctx, grid, level, first, min(end, level.endBucket), seen);
      if (end > level.endBucket) testUnseen(ctx, grid, level, level.firstBucket, end - level.buckets, seen);
    }
  }
}

/** Takes the only range of cells that a walk looks at in a level. */
@inline function queueOnlyCells(ctx: Context, grid: Grid, level: Level, range: CellRange): void {
  if (level.isHashed && !hasDistinctBuckets(level, range)) testSharedBuckets(ctx, grid, level, range);
  else queueCells(ctx, grid, level, range);
}

function testSharedBuckets(ctx: Context, grid: Grid, level: Level, range: CellRange): void {
  if (4 * cellsIn(range) > <f64>level.buckets) return testBuckets(ctx, grid, level.firstBucket, level.endBucket);
  const seen = allocateSeen(ctx, level);
  testUnseenCells(ctx, grid, level, range, seen);
  ctx.scratch.free(seen);
}

/**
 * Finds the cells of every centre within `distance` of a box, and says whether there are any. Writes a
 * word past `range`.
 */
export function findCellsAround(grid: Grid, level: Level, around: Box, distance: f32, range: CellRange): bool {
  const dims = grid.dims;
  let apart = 0;
  for (let axis = 0; axis < dims; axis += LANES) {
    // Lane by lane: one vector load would have to wait for the several stores that have just written the box.
    const least = F.gather(around.lo.at(axis), 4);
    const most = F.gather(around.hi.at(axis), 4);
    const lo = F.max(F.sub(least, paddedLanes(F.splat(distance), least)), F.load(grid.extent.lo.at(axis)));
    const hi = F.min(F.add(most, paddedLanes(F.splat(distance), most)), F.load(grid.extent.hi.at(axis)));
    I.store(range.lo.at(axis), grid.corner(lo, axis, level.cellSize));
    I.store(range.hi.at(axis), grid.corner(hi, axis, level.cellSize));
    apart |= M.bits(M.and(M.first(dims - axis), F.less(hi, lo)));
  }
  if (dims == 2) range.lo[2] = range.hi[2] = 0;
  return !apart;
}

/**
 * Of the ball within `distance` of a box that lies outside the grid, only a cap reaches any item. This finds the cells
 * under the cap, which are far fewer than those under the ball.
 */
function findCellsUnderCap(ctx: Context, grid: Grid, level: Level, around: Box, distance: f32, range: CellRange): bool {
  const box = walkOf(ctx).box;
  const gaps = box.lo;
  let squaredGap: f32 = 0;
  let magnitude: f32 = 0;
  for (let axis = 0; axis < grid.dims; axis++) {
    gaps[axis] = fastMax(0, fastMax(grid.extent.lo[axis] - around.hi[axis], around.lo[axis] - grid.extent.hi[axis]));
    squaredGap += gaps[axis] * gaps[axis];
    magnitude += abs(around.lo[axis]) + abs(around.hi[axis]);
  }
  if (squaredGap == 0) return true;
  const radius = padded(distance + level.largestSize * grid.slots.radiusPerSize, 4 * magnitude) * (1 + 8 * SLACK);
  for (let axis = 0; axis < grid.dims; axis++) {
    const halfWidth = sqrt(fastMax(0, radius * radius - (squaredGap - gaps[axis] * gaps[axis])));
    box.lo[axis] = around.lo[axis] - padded(fastMin(halfWidth, 16 * LARGEST), around.lo[axis]);
    box.hi[axis] = around.hi[axis] + padded(fastMin(halfWidth, 16 * LARGEST), around.hi[axis]);
  }
  return findCellsAround(grid, level, box, 0, range);
}

/** Queues a level's items that may lie within `distance` of a box. */
export function queueLevelAround(ctx: Context, grid: Grid, level: Level, around: Box, distance: f32): void {
  const ranges = walkOf(ctx).ranges;
  if (!findCellsAround(grid, level, around, distance + level.largestSize, ranges)) return;
  if (ranges.side(0) + ranges.side(1) > WIDE_RANGE && !findCellsUnderCap(ctx, grid, level, around, distance, ranges))
    return;
  if (!isFinerLevel(grid, level) || shrinkToDenseCells(grid, level, ranges)) queueOnlyCells(ctx, grid, level, ranges);
}

@inline export function walkCellsAround(ctx: Context, grid: Grid, around: Box, distance: f32): void {
  for (let level = grid.coarsest; level; level = level.next) queueLevelAround(ctx, grid, level, around, distance);
  flushRanges(ctx, grid.slots);
}

/** A box that is sure to hold the bounds of every item in a range of cells, if none is larger than `reach`. */
export function boundsOfCells(grid: Grid, cellSize: f32, reach: f32, range: CellRange, box: Box): void {
  for (let axis = 0; axis < grid.dims; axis++) {
    const origin = grid.origin[axis];
    const first = <f32>range.lo[axis];
    const last = <f32>range.hi[axis];
    const lo = first <= grid.limits.lo[axis] ? -f32.MAX_VALUE / 2 : origin + first * cellSize;
    const hi = last >= grid.limits.hi[axis] ? f32.MAX_VALUE / 2 : origin + (last + 1) * cellSize;
    box.lo[axis] = lo - (reach + ((abs(lo) + abs(origin) + reach) * (2 * SLACK) + 2 * TINY));
    box.hi[axis] = hi + (reach + ((abs(hi) + abs(origin) + reach) * (2 * SLACK) + 2 * TINY));
  }
}

const enum Overlap {
  None,
  Part,
  Whole,
}

/** How much of `cellBoxes` a predicate passes. Called by pointer, so that one copy of the bisection serves them all. */
type CellTest = (ctx: Context) => Overlap;

@inline function testCells<P, D>(ctx: Context): Overlap {
  const cellBoxes = walkOf(ctx).cellBoxes;
  if (I.first(tag<P>().bounds<D>(ctx, cellBoxes)) > ctx.maxKey) return Overlap.None;
  return M.bits(tag<P>().encloses<D>(ctx, cellBoxes)) & 1 ? Overlap.Whole : Overlap.Part;
}

@inline export function cellTest<P, D>(): CellTest {
  return (ctx: Context): Overlap => testCells<P, D>(ctx);
}

/**
 * Halves a range of cells for as long as the predicate passes its bounds, and tests what is left. Each step spends some
 * of `budget`, and it returns the rest: if that is 0 or less, it has not finished.
 */
function bisect(
  ctx: Context,
  grid: Grid,
  level: Level,
  range: CellRange,
  seen: Words,
  test: CellTest,
  isRay: bool,
  budget: i32,
): i32 {
  const box = walkOf(ctx).box;
  if (budget <= 0 || hasEnough(ctx)) return budget;
  ctx.cellSteps = min(ctx.cellSteps + BISECTION_COST, 1 << 28);
  boundsOfCells(grid, level.cellSize, level.largestSize, range, box);
  // The outermost cells reach to infinity, but their items do not.
  for (let axis = 0; axis < grid.dims; axis++) {
    const lo = grid.extent.lo[axis];
    const hi = grid.extent.hi[axis];
    const reach = level.largestSize + ((fastMax(abs(lo), abs(hi)) + level.largestSize) * (2 * SLACK) + 2 * TINY);
    walkOf(ctx).cellBoxes.setSlab(axis, fastMax(box.lo[axis], lo - reach), fastMin(box.hi[axis], hi + reach));
  }
  const overlap = test(ctx);
  if (overlap == Overlap.None) return budget - 1;
  const cells = cellsIn(range);
  if (cells <= FEW_CELLS || overlap == Overlap.Whole) {
    if (seen && cells > <f64>level.buckets) return 0;
    if (seen) testUnseenCells(ctx, grid, level, range, seen);
    else queueCells(ctx, grid, level, range);
    flushRanges(ctx, grid.slots);
    return budget - 1 - (seen ? (<i32>cells) >> 5 : 0);
  }

  // A row of cells is one range of slots however long it is, so x is cut last.
  let axis = range.side(2) > range.side(1) ? 2 : 1;
  if (range.side(0) >> 1 > range.side(axis)) axis = 0;
  const middle = range.lo[axis] + (range.side(axis) >> 1);
  for (let turn = 0; turn < 2; turn++) {
    const half = range.next;
    half.copy(range);
    // A ray takes the nearer half first, so that with a limit `ctx.maxKey` soon falls.
    if (turn == i32(isRay && ctx.ray.direction[axis] < 0)) half.hi[axis] = middle;
    else half.lo[axis] = middle + 1;
    budget = bisect(ctx, grid, level, half, seen, test, isRay, budget);
  }
  return budget - 1;
}

/** Tests the items in `ctx.region` wherever a predicate passes the cells' bounds: for rays and planes. */
export function walkCellsAnywhere(ctx: Context, grid: Grid, test: CellTest, isRay: bool): void {
  const ranges = walkOf(ctx).ranges;
  for (let level = grid.coarsest; level; level = level.next) {
    if (!findCellsAround(grid, level, ctx.region, level.largestSize, ranges)) continue;
    if (isFinerLevel(grid, level) && !shrinkToDenseCells(grid, level, ranges)) continue;
    if (isSmall(ranges)) {
      queueOnlyCells(ctx, grid, level, ranges);
      continue;
    }
    flushRanges(ctx, grid.slots);
    // A hash may span far more cells than it has buckets. Once it has cost as much as they would, test those.
    const seen = level.isHashed ? allocateSeen(ctx, level) : NO_BITS;
    const budget = level.isHashed ? (level.buckets >> 3) + 8 : i32.MAX_VALUE;
    if (bisect(ctx, grid, level, ranges, seen, test, isRay, budget) <= 0)
      testUnseen(ctx, grid, level, level.firstBucket, level.endBucket, seen);
    if (seen) ctx.scratch.free(seen);
  }
  flushRanges(ctx, grid.slots);
}

/** A range of cells for other code to work in between walks. It has a word to spare after it. */
@inline export function spareRange(ctx: Context): CellRange {
  return walkOf(ctx).ranges;
}
