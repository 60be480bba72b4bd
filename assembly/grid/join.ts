// Joining one level of a grid with itself, by the half neighbourhood. The rows near a cell are the same
// numbers of buckets away wherever it is, so no cell's coordinates are ever needed.

import { BUCKET_BATCH } from '../limits';
import { realArgs } from '../memory/args';
import { Words } from '../memory/run';
import { Arg, NONE } from '../protocol';
import { Outcome, QUAD, join } from '../query/join';
import { query } from '../query/query';
import { greater, padded } from '../shape/numbers';
import { World } from '../world/world';
import { Grid, Level } from './grid';

const MOST_ROWS = 64;

/** How many buckets before a cell each row near it lies, farthest first. */
const offsets = changetype<Words>(memory.data(3 * MOST_ROWS * 4, 4));
const buckets = changetype<Words>(memory.data((BUCKET_BATCH + 4) * 4, 16));

/** How many cells apart the two of a pair can be on an axis, rounding and all. */
function cellsOfReach(grid: Grid, level: Level, distance: f32): f32 {
  let farthest: f32 = 0;
  for (let axis = 0; axis < grid.dims; axis++) {
    const origin = grid.origin[axis];
    const lo = grid.isHashed ? grid.extent.lo[axis] : origin;
    const hi = grid.isHashed ? grid.extent.hi[axis] : origin + <f32>grid.cellsAlong(axis) * level.cellSize;
    farthest = greater(farthest, greater(abs(lo), abs(hi)) + abs(origin));
  }
  return floor(padded(distance + 2 * level.reach, 4 * farthest) / level.cellSize) + 1;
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
      const offset = (y * level.strideY + z * level.strideZ) & level.fold;
      if (offset >= -reach) count = addOffset(count, offset);
      if (!grid.isHashed) continue;
      if (offset <= reach) count = addOffset(count, offset + level.buckets);
      if (offset >= level.buckets - reach) count = addOffset(count, offset - level.buckets);
    }
  }
  return count;
}

/** Pairs a level's items among themselves. Declines if a pair can span too many rows. */
export function joinLevel(world: World, level: Level): bool {
  const grid = world.grid;
  const across: f32 = 2 * cellsOfReach(grid, level, realArgs[Arg.Distance]) + 1;
  if ((grid.dims == 2 ? across : across * across) > <f32>MOST_ROWS || across > <f32>level.buckets) return false;
  const reach = (<i32>across) >> 1;
  const rows = findOffsets(grid, level, reach);
  const starts = grid.starts.from(level.firstBucket);
  const ids = world.slots.ids;
  const end = starts[level.buckets];

  let firstRow = rows;
  for (let batch = starts[0]; batch < end && join.outcome == Outcome.Going; batch += BUCKET_BATCH) {
    const batchEnd = min(batch + BUCKET_BATCH, end);
    grid.findBuckets(level, batch, batchEnd, buckets);
    query.tested = 0;
    for (let quad = batch; quad < batchEnd; quad += QUAD) {
      // A hole's coordinates mean nothing.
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
        join.run(world, quad, batchEnd, start, done);
      }
    }
    world.noteTested(query.tested);
  }
  return true;
}
