// Visiting a grid's own items. The tree that it spills into is walked like any other.

import { F, I, LANES, M } from 'lanes';
import { BOX_BYTES, Block, Box } from '../memory/box';
import { clearWords } from '../memory/run';
import { query } from '../query/query';
import { isDone, visit } from '../query/range';
import { SLACK, TINY, greater, lesser, paddedLanes } from '../shape/numbers';
import { tag } from '../shape/tags';
import { Link } from '../tree/node';
import { Grid, Level } from './grid';

/** Halving a block stops at this many cells: testing their items is then as cheap as testing boxes. */
const SMALL_BLOCK = 8.0;

/** A walk may pass over a hash's buckets many times, and its count of them must not wrap. */
const MOST_STEPS = 1 << 27;

/** Thirty halvings on each axis. */
const blocks = changetype<Block>(memory.data(96 * BOX_BYTES, 8));
const box = changetype<Box>(memory.data(BOX_BYTES, 8));
/** A node of no tree, so that a visitor's test of boxes can be used on a block. */
const probeLink = changetype<Link>(memory.data(256, 16));

/** Only a hash has stamps. They are cleared before their count wraps. */
function beginWalk(grid: Grid): void {
  if (!grid.isHashed || ++grid.stamp < i32.MAX_VALUE) return;
  for (let level = grid.coarsest; level; level = level.next)
    clearWords(grid.stamps.from(level.firstBucket), level.buckets);
  grid.stamp = 1;
}

@inline function visitBuckets(grid: Grid, first: i32, end: i32): void {
  visit(query.test, grid.slots, grid.starts[first], grid.starts[end]);
}

/** Visits those of some hashed buckets that this walk has not seen. */
function visitUnseen(grid: Grid, first: i32, end: i32): void {
  const stamps = grid.stamps;
  const stamp = grid.stamp;
  query.steps = min(query.steps + end - first, MOST_STEPS);
  for (let bucket = first; bucket < end; bucket++) {
    if (stamps[bucket] == stamp) {
      visitBuckets(grid, first, bucket);
      first = bucket + 1;
    }
    stamps[bucket] = stamp;
  }
  visitBuckets(grid, first, end);
}

@inline function cellsIn(block: Block): f64 {
  return <f64>(block.side(0) + 1) * <f64>(block.side(1) + 1) * <f64>(block.side(2) + 1);
}

/** Whether each of a block's cells has a bucket of its own. */
@inline function isUnfolded(level: Level, block: Block): bool {
  return (
    block.side(0) < level.strideY &&
    <f32>(block.side(1) + 1) * <f32>level.strideY <= <f32>level.strideZ &&
    <f32>(block.side(2) + 1) * <f32>level.strideZ <= <f32>level.buckets
  );
}

/** `isAlone` if the walk visits no other block of this level. */
function visitBlock(grid: Grid, level: Level, block: Block, isAlone: bool): void {
  const mayRepeat = grid.isHashed && !(isAlone && isUnfolded(level, block));
  if (mayRepeat && cellsIn(block) > <f64>level.buckets) return visitUnseen(grid, level.firstBucket, level.endBucket);
  const length = block.side(0) + 1;
  for (let z = block.lo[2]; z <= block.hi[2]; z++) {
    query.steps += block.side(1) + 1;
    for (let y = block.lo[1]; y <= block.hi[1]; y++) {
      // A row that runs off the end of a hash's table goes on at its start.
      for (let first = level.bucket(block.lo[0], y, z), left = length; left > 0; first = level.firstBucket) {
        const end = min(first + left, level.endBucket);
        if (mayRepeat) visitUnseen(grid, first, end);
        else visitBuckets(grid, first, end);
        left -= end - first;
      }
    }
  }
}

/**
 * Finds the cells of every centre within `distance` of a box, and says whether there are any. Writes a
 * word past `block`.
 */
export function blockAround(grid: Grid, level: Level, around: Box, distance: f32, block: Block): bool {
  const dims = grid.dims;
  let apart = 0;
  for (let axis = 0; axis < dims; axis += LANES) {
    const least = F.load(around.lo.at(axis));
    const most = F.load(around.hi.at(axis));
    const lo = F.max(F.sub(least, paddedLanes(F.splat(distance), least)), F.load(grid.extent.lo.at(axis)));
    const hi = F.min(F.add(most, paddedLanes(F.splat(distance), most)), F.load(grid.extent.hi.at(axis)));
    I.store(block.lo.at(axis), grid.corner(lo, axis, level.cellSize));
    I.store(block.hi.at(axis), grid.corner(hi, axis, level.cellSize));
    apart |= M.bits(M.and(M.first(dims - axis), F.less(hi, lo)));
  }
  if (dims == 2) block.lo[2] = block.hi[2] = 0;
  return !apart;
}

/** Visits the items that may lie within `distance` of a box. */
export function walkAround(grid: Grid, around: Box, distance: f32): void {
  beginWalk(grid);
  for (let level = grid.coarsest; level; level = level.next) {
    if (blockAround(grid, level, around, distance + level.reach, blocks)) visitBlock(grid, level, blocks, true);
  }
}

/** A box that is sure to hold the own box of every item in a block, if none is larger than `reach`. */
export function boxOfBlock(grid: Grid, cellSize: f32, reach: f32, block: Block, box: Box): void {
  for (let axis = 0; axis < grid.dims; axis++) {
    const origin = grid.origin[axis];
    const first = <f32>block.lo[axis];
    const last = <f32>block.hi[axis];
    const lo = first <= grid.limits.lo[axis] ? -f32.MAX_VALUE / 2 : origin + first * cellSize;
    const hi = last >= grid.limits.hi[axis] ? f32.MAX_VALUE / 2 : origin + (last + 1) * cellSize;
    box.lo[axis] = lo - (reach + ((abs(lo) + abs(origin) + reach) * (2 * SLACK) + 2 * TINY));
    box.hi[axis] = hi + (reach + ((abs(hi) + abs(origin) + reach) * (2 * SLACK) + 2 * TINY));
  }
}

/** Halves a block for as long as the visitor's box test passes it. Returns what is left of `budget`. */
function bisect<Q, D>(grid: Grid, level: Level, block: Block, budget: i32): i32 {
  if (budget <= 0 || isDone()) return budget;
  query.steps += 8;
  boxOfBlock(grid, level.cellSize, level.reach, block, box);
  for (let axis = 0; axis < grid.dims; axis++) {
    const lo = grid.extent.lo[axis];
    const hi = grid.extent.hi[axis];
    const reach = level.reach + ((greater(abs(lo), abs(hi)) + level.reach) * (2 * SLACK) + 2 * TINY);
    probeLink.setRow(axis, greater(box.lo[axis], lo - reach), lesser(box.hi[axis], hi + reach));
  }
  if (I.first(tag<Q>().box<D>(probeLink)) > query.bound) return budget - 1;
  if (cellsIn(block) <= SMALL_BLOCK || M.bits(tag<Q>().encloses<D>(probeLink)) & 1) {
    visitBlock(grid, level, block, false);
    return budget - 1;
  }

  // Rows are cheap, so x is cut last.
  let axis = block.side(2) > block.side(1) ? 2 : 1;
  if (block.side(0) >> 1 > block.side(axis)) axis = 0;
  const middle = block.lo[axis] + (block.side(axis) >> 1);
  for (let turn = 0; turn < 2; turn++) {
    const half = block.next;
    half.copy(block);
    // A ray meets the nearer half first, so that a limit soon shrinks its bound.
    if (turn == i32(tag<Q>().keyed && query.direction[axis] < 0)) half.hi[axis] = middle;
    else half.lo[axis] = middle + 1;
    budget = bisect<Q, D>(grid, level, half, budget);
  }
  return budget - 1;
}

/** Visits the items wherever a visitor's box test passes: for rays and planes, which no block bounds well. */
export function walkAnywhere<Q, D>(grid: Grid): void {
  beginWalk(grid);
  for (let level = grid.coarsest; level; level = level.next) {
    blockAround(grid, level, grid.extent, 0, blocks);
    // A hash may span far more cells than it has buckets. Once it has cost as much as they would, visit those.
    const budget = grid.isHashed ? (level.buckets >> 3) + 8 : i32.MAX_VALUE;
    if (bisect<Q, D>(grid, level, blocks, budget) <= 0) visitUnseen(grid, level.firstBucket, level.endBucket);
  }
}
