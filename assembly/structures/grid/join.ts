// Pairing the items of one level of a grid with each other.
//
// Each item meets those in later slots, so a pair arises once. Buckets are numbered along rows, even in a hash, so the
// cells near an item are a few *runs* of buckets that lie the same distance on wherever it is. With cells as wide as the
// pairs reach, in 2D, there are two: the rest of its own row, and three cells of the next.

import { I, LANES, M } from 'lanes';
import { BUCKET_BATCH, MAX_JOIN_ROWS } from '../../base/limits';
import { fastMax, padded } from '../../base/numbers';
import { Words, copyWords } from '../../base/pointer';
import { PairTasks, appendTasks, pairStep, runPairTasks } from '../../predicates/pair-loop';
import { NONE } from '../../protocol';
import { GRID_JOIN_MEMORY, isPartGoing, query } from '../../workspace/workspace';
import { Grid, Level } from './grid';

/** For each run, in order, how many buckets on from an item's own it starts and ends. A hash has up to three a row. */
const runs = changetype<Words>(GRID_JOIN_MEMORY);
const buckets = changetype<Words>(GRID_JOIN_MEMORY + 6 * MAX_JOIN_ROWS * 4);

const tasks = changetype<PairTasks>(GRID_JOIN_MEMORY + (6 * MAX_JOIN_ROWS + BUCKET_BATCH + 4) * 4);

/** How many cells apart the two of a pair can be on an axis, rounding and all. */
function cellsOfReach(grid: Grid, level: Level, distance: f32): f32 {
  let farthest: f32 = 0;
  for (let axis = 0; axis < grid.dims; axis++) {
    const origin = grid.origin[axis];
    const lo = level.isHashed ? grid.extent.lo[axis] : origin;
    const hi = level.isHashed ? grid.extent.hi[axis] : origin + <f32>grid.cellsAlong(axis) * level.cellSize;
    farthest = fastMax(farthest, fastMax(abs(lo), abs(hi)) + abs(origin));
  }
  return floor(padded(distance + 2 * level.largestSize, 4 * farthest) / level.cellSize) + 1;
}

/** Inserts the part of a run that lies in the table, in order of start, and returns the new number of runs. */
function addRun(level: Level, count: i32, middle: i32, reach: i32): i32 {
  const start = max(middle - reach, 0);
  const end = min(middle + reach + 1, level.buckets);
  if (start >= end) return count;
  let at = 2 * count;
  for (; at > 0 && runs[at - 2] > start; at -= 2) copyWords(runs.from(at), runs.from(at - 2), 2);
  runs[at] = start;
  runs[at + 1] = end;
  return count + 1;
}

/** Lists the runs that can hold later slots, merged so that none overlap, and returns the list's end. */
function findRuns(grid: Grid, level: Level, reach: i32): Words {
  const depth = grid.dims == 3 ? reach : 0;
  let count = 0;
  for (let z = -depth; z <= depth; z++) {
    for (let y = -reach; y <= reach; y++) {
      const middle = (y * level.strideY + z * level.strideZ) & level.wrapMask;
      count = addRun(level, count, middle, reach);
      // A hash wraps round, so a row that lies before an item may be at the far end of the table.
      if (!level.isHashed) continue;
      count = addRun(level, count, middle - level.buckets, reach);
      count = addRun(level, count, middle + level.buckets, reach);
    }
  }
  let last = runs;
  for (let run = runs.from(2); run != runs.from(2 * count); run = run.from(2)) {
    if (run[0] <= last[1]) last[1] = max(last[1], run[1]);
    else copyWords((last = last.from(2)), run, 2);
  }
  return last.from(2);
}

/** Makes a task of one run for each visible slot from `first` to `end`, whose buckets are known. Returns how many. */
function listTasks(grid: Grid, level: Level, run: Words, first: i32, end: i32): i32 {
  const table = grid.starts.at(0);
  const layers = grid.slots.layers;
  const base = I.splat(<i32>grid.slots.base);
  const endBucket = I.splat(level.endBucket);
  const runStart = I.splat(run[0]);
  const runEnd = I.splat(run[1]);
  const mask = I.splat(query.mask);
  let count = 0;
  let slot = first;
  do {
    const bucket = I.load(buckets.at(slot - first));
    const own = I.from(slot);
    // The first run starts in the item's own bucket, just after it.
    let start = I.add(own, I.splat(1));
    if (run != runs) start = I.gather(table, I.min(I.add(bucket, runStart), endBucket));
    const length = I.sub(I.gather(table, I.min(I.add(bucket, runEnd), endBucket)), start);
    // A tombstone has no layers, so it is left out with the hidden.
    const isVisible = M.unless(M.first(end - slot), I.equal(I.and(I.load(layers.at(slot)), mask), I.splat(0)));
    count = appendTasks(
      tasks,
      count,
      I.add(base, I.shiftLeft(own, 2)),
      I.add(base, I.shiftLeft(start, 2)),
      length,
      isVisible,
    );
  } while ((slot += LANES) < end);
  return count;
}

/**
 * Pairs each of a level's slots from `from` to `to` with the level's later slots. Declines, for every range of the level
 * alike, if a pair can span too many rows.
 */
export function joinWithinLevel(grid: Grid, level: Level, from: i32, to: i32): bool {
  const across: f32 = 2 * cellsOfReach(grid, level, query.distance) + 1;
  if ((grid.dims == 2 ? across : across * across) > <f32>MAX_JOIN_ROWS || across > <f32>level.buckets) return false;
  const runsEnd = findRuns(grid, level, (<i32>across) >> 1);
  const step = pairStep(grid.slots);
  for (let first = from; first < to && isPartGoing(); first += BUCKET_BATCH) {
    const end = min(first + BUCKET_BATCH, to);
    grid.findBuckets(level, first, end, buckets);
    // No slot here is in an earlier bucket than this, so any run that starts past the table from it can be skipped.
    const least = grid.slots.ids[first] == NONE ? level.firstBucket : buckets[0];
    for (let run = runs; run != runsEnd && least + run[0] < level.endBucket; run = run.from(2))
      runPairTasks(tasks, listTasks(grid, level, run, first, end), grid.slots.pitch, step);
    query.tested = min(query.tested, 1 << 28);
  }
  return true;
}
