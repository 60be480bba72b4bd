// Pairing the items of one level of a grid with each other.
//
// Each item meets those in earlier slots, so a pair arises once. Buckets are numbered along rows, even in a hash, so the
// rows of cells near an item lie the same numbers of buckets away wherever it is: no cell's coordinates are needed.

import { BUCKET_BATCH, MAX_JOIN_ROWS } from '../../base/limits';
import { fastMax, padded } from '../../base/numbers';
import { Words } from '../../base/pointer';
import { QUAD, join } from '../../predicates/pair-loop';
import { NONE } from '../../protocol';
import { GRID_JOIN_MEMORY, isPartGoing, partCost, query } from '../../workspace/workspace';
import { Grid, Level } from './grid';

/** How many buckets before a cell each row near it lies, farthest first. In a hash a row can appear up to three times. */
const offsets = changetype<Words>(GRID_JOIN_MEMORY);
const buckets = changetype<Words>(GRID_JOIN_MEMORY + 3 * MAX_JOIN_ROWS * 4);

/** How many cells apart the two of a pair can be on an axis, rounding and all. */
function cellsOfReach(grid: Grid, level: Level, distance: f32): f32 {
  let farthest: f32 = 0;
  for (let axis = 0; axis < grid.dims; axis++) {
    const origin = grid.origin[axis];
    const lo = grid.isHashed ? grid.extent.lo[axis] : origin;
    const hi = grid.isHashed ? grid.extent.hi[axis] : origin + <f32>grid.cellsAlong(axis) * level.cellSize;
    farthest = fastMax(farthest, fastMax(abs(lo), abs(hi)) + abs(origin));
  }
  return floor(padded(distance + 2 * level.largestSize, 4 * farthest) / level.cellSize) + 1;
}

function addOffset(count: i32, offset: i32): i32 {
  let at = count;
  for (; at > 0 && offsets[at - 1] < offset; at--) offsets[at] = offsets[at - 1];
  offsets[at] = offset;
  return count + 1;
}

/**
 * Lists the rows that can hold earlier slots, and returns how many. In a hash, later rows wrap round
 * to be among them.
 */
function findOffsets(grid: Grid, level: Level, reach: i32): i32 {
  const depth = grid.dims == 3 ? reach : 0;
  let count = 0;
  for (let z = -depth; z <= depth; z++) {
    for (let y = -reach; y <= reach; y++) {
      const offset = (y * level.strideY + z * level.strideZ) & level.wrapMask;
      if (offset >= -reach) count = addOffset(count, offset);
      if (!grid.isHashed) continue;
      if (offset <= reach) count = addOffset(count, offset + level.buckets);
      if (offset >= level.buckets - reach) count = addOffset(count, offset - level.buckets);
    }
  }
  return count;
}

/**
 * Pairs each of a level's slots from `from` to `to` with the level's earlier slots. Declines, for every range of the
 * level alike, if a pair can span too many rows.
 */
export function joinWithinLevel(grid: Grid, level: Level, from: i32, to: i32): bool {
  const across: f32 = 2 * cellsOfReach(grid, level, join.distance) + 1;
  if ((grid.dims == 2 ? across : across * across) > <f32>MAX_JOIN_ROWS || across > <f32>level.buckets) return false;
  const reach = (<i32>across) >> 1;
  const rows = findOffsets(grid, level, reach);
  const starts = grid.starts.from(level.firstBucket);
  const ids = grid.slots.ids;

  let firstRow = rows;
  for (let batch = from; batch < to && isPartGoing(); batch += BUCKET_BATCH) {
    const batchEnd = min(batch + BUCKET_BATCH, to);
    grid.findBuckets(level, batch, batchEnd, buckets);
    query.tested = 0;
    for (let quad = batch; quad < batchEnd; quad += QUAD) {
      // A tombstone's coordinates mean nothing.
      let first = quad;
      let last = min(quad + QUAD, batchEnd) - 1;
      while (first <= last && ids[first] == NONE) first++;
      if (first > last) continue;
      while (ids[last] == NONE) last--;
      const lowest = buckets[first - batch] - level.firstBucket - reach;
      const highest = buckets[last - batch] - level.firstBucket + reach;

      while (firstRow > 0 && offsets[firstRow - 1] <= highest) firstRow--;
      // Each range starts no earlier than the last ended, so no two slots meet twice however the rows overlap.
      for (let row = firstRow, done = 0; row < rows; row++) {
        const start = max(done, starts[min(max(lowest - offsets[row], 0), level.buckets)]);
        done = min(last, starts[min(highest - offsets[row] + 1, level.buckets)]);
        join.run(grid.slots, quad, batchEnd, start, done);
      }
    }
    partCost.addTested(query.tested);
  }
  return true;
}
