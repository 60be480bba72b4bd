// Pairing the items of one level of a grid with each other.
//
// Each item meets those in later slots, so a pair arises once. Buckets are numbered along rows, even in a hash, so the
// cells near an item are a few *runs* of buckets that lie the same distance on wherever it is. With cells as wide as the
// pairs reach, in 2D, there are two: the rest of its own row, and three cells of the next. Four items at a time share
// their runs, which are cut into tiles: see predicates/tile-loop.ts.

import { F, I, LANES, M } from 'lanes';
import { BUCKET_BATCH, MAX_JOIN_ROWS, QUAD, TILE_BATCH } from '../../base/limits';
import { fastMax, padded } from '../../base/numbers';
import { Words, copyWords } from '../../base/pointer';
import { ALL_PAIRS, EACH_FIRST, hiddenInQuad, pairTiles, tileHeads, tileSeconds } from '../../predicates/tile-loop';
import { NONE } from '../../protocol';
import { lacks } from '../../store/layers';
import { Slots } from '../../store/slots';
import { lowestBit } from '../../store/sparse-set';
import { GRID_JOIN_MEMORY, candidates, isPartGoing, query } from '../../workspace/workspace';
import { Grid, Level } from './grid';

/** For each run, in order, how many buckets on from an item's own it starts and ends. A hash has up to three a row. */
const runs = changetype<Words>(GRID_JOIN_MEMORY);
const buckets = changetype<Words>(GRID_JOIN_MEMORY + 6 * MAX_JOIN_ROWS * 4);

/** The greatest magnitude on an axis among the visible slots of a range. */
function farthestVisible(slots: Slots, axis: i32, from: i32, to: i32): f32 {
  let farthest = F.splat(0);
  for (let slot = from; slot < to; slot += LANES) {
    const isVisible = M.unless(M.first(to - slot), lacks(I.load(slots.layers.at(slot)), I.splat(query.mask)));
    farthest = F.max(farthest, F.orZero(isVisible, F.abs(F.load(slots.field(axis).at(slot)))));
  }
  return F.greatest(farthest);
}

/**
 * How many cells apart the two of a pair can be on an axis, rounding and all, if the first is in a range of slots. In a
 * hash it goes by those slots alone, so that an item which is parked far away does not widen the reach of all.
 */
function cellsOfReach(grid: Grid, level: Level, from: i32, to: i32): f32 {
  let farthest: f32 = 0;
  for (let axis = 0; axis < grid.dims; axis++) {
    const origin = grid.origin[axis];
    const onAxis = level.isHashed
      ? farthestVisible(grid.slots, axis, from, to)
      : fastMax(abs(origin), abs(origin + <f32>grid.cellsAlong(axis) * level.cellSize));
    farthest = fastMax(farthest, onAxis + abs(origin));
  }
  return floor(padded(query.distance + 2 * level.largestSize, 4 * farthest) / level.cellSize) + 1;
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

/** In a tile whose second quad starts one slot after its first, the pairs whose second slot is the later. */
const LATER_PAIRS = 0x8cef;

/** For each set of a first quad's slots, the pairs that they are in. */
// prettier-ignore
const PAIRS_OF_FIRSTS = memory.data<u16>([
  0x0000, 0x000f, 0x00f0, 0x00ff, 0x0f00, 0x0f0f, 0x0ff0, 0x0fff,
  0xf000, 0xf00f, 0xf0f0, 0xf0ff, 0xff00, 0xff0f, 0xfff0, 0xffff,
]);

/**
 * Lists the tiles that pair quads of slots with the later slots in their runs, and returns the first quad that is left for
 * another list. `buckets` are those of the slots from `origin`.
 */
function listTiles(grid: Grid, level: Level, runsEnd: Words, origin: i32, quad: i32, to: i32): i32 {
  const starts = grid.starts;
  const layers = grid.slots.layers;
  const endBucket = level.endBucket;
  const allVisibleEnd = grid.slots.showsAll(query.mask) ? to - (QUAD - 1) : 0;
  const endSlot = starts[endBucket];
  const heads = tileHeads();
  const seconds = tileSeconds();
  const steps = I.shiftLeft(I.from(0), 2);
  let count = 0;
  do {
    const own = buckets.from(quad - origin);
    let first = own[0];
    let last = own[QUAD - 1];
    let head = ((quad - origin) << 16) | ALL_PAIRS;
    if (quad >= allVisibleEnd) {
      const visible = ~hiddenInQuad(layers.at(quad), I.splat(query.mask)) & ((1 << min(to - quad, QUAD)) - 1);
      if (!visible) continue;
      first = own[lowestBit(visible)];
      last = own[31 - clz(visible)];
      head &= ~ALL_PAIRS | load<u16>(PAIRS_OF_FIRSTS + 2 * visible);
    }
    heads[count] = head & (LATER_PAIRS | ~ALL_PAIRS);
    seconds[count++] = quad + 1;

    // The quad's slots share one range for each run. A tile may reach past its range, so the next starts no sooner.
    let start = quad + 1 + QUAD;
    let run = runs;
    do {
      start = max(start, starts[min(first + run[0], endBucket)]);
      const length = max(starts[min(last + run[1], endBucket)] - start + QUAD - 1, 0) >> 2;
      let slots = I.add(I.splat(start), steps);
      let i = count;
      count += length;
      do {
        I.store(heads.at(i), I.splat(head));
        I.store(seconds.at(i), slots);
        slots = I.add(slots, I.splat(QUAD * LANES));
      } while ((i += LANES) < count);
      start += QUAD * length;
    } while ((run = run.from(2)) != runsEnd);

    // What follows the level is not its to pair.
    const excess = start - endSlot;
    if (excess > 0) heads[count - 1] &= ~ALL_PAIRS | (EACH_FIRST * (0b1111 >> excess));
  } while ((quad += QUAD) < to && count < TILE_BATCH);
  candidates.count = count;
  return quad;
}

/** Pairs each of a level's slots from `from` to `to` with the level's later slots. Declines if a pair can span too many rows. */
export function joinWithinLevel(grid: Grid, level: Level, from: i32, to: i32): bool {
  const across: f32 = 2 * cellsOfReach(grid, level, from, to) + 1;
  if ((grid.dims == 2 ? across : across * across) > <f32>MAX_JOIN_ROWS || across > <f32>level.buckets) return false;
  let runsEnd = findRuns(grid, level, (<i32>across) >> 1);
  for (let start = from; start < to && isPartGoing(); start += BUCKET_BATCH) {
    const end = min(start + BUCKET_BATCH, to);
    grid.findBuckets(level, start, end, buckets);
    // For all but a hash's first buckets, the runs that have wrapped round lie past the table.
    const firstBucket = grid.slots.ids[start] == NONE ? level.firstBucket : buckets[0];
    while (runsEnd != runs.from(2) && firstBucket + runsEnd[-2] >= level.endBucket) runsEnd = runsEnd.from(-2);
    for (let quad = start; quad < end; pairTiles(grid.slots, start, candidates.count))
      quad = listTiles(grid, level, runsEnd, start, quad, end);
  }
  return true;
}
