// Listing the tiles that pair the items of one level of a grid with each other: see predicates/tile-loop.ts.
//
// Buckets are numbered along rows, even in a hash, so the cells near an item are a few *runs* of buckets that lie the same
// distance on wherever it is. With cells as wide as the pairs reach, in 2D, two runs have all the later slots: the rest of its own
// row, and three cells of the next. Their mirror images have the earlier ones. The four items of a quad share their runs.

import { ALL_LANES, F, I, LANES, M } from 'lanes';
import { BUCKET_BATCH, MAX_JOIN_ROWS, QUAD, TILE_BATCH } from '../../base/limits';
import { fastMax, padded } from '../../base/numbers';
import { Words, copyWords, fillWords } from '../../base/pointer';
import { Context } from '../../context/context';
import { Links } from '../../predicates/links';
import { JoinQuestion, Tiles, flushTiles } from '../../predicates/tile-loop';
import { NONE } from '../../protocol';
import { lowestBit } from '../../store/sparse-set';
import { Grid, Level } from './grid';

/** What one thread needs to list a level's tiles. */
@unmanaged
export class Runs {
  grid: Grid;
  level: Level;
  tiles: Tiles;
  /** If not null, the items of other levels that are to be listed too. */
  guests: Links | null;
  /** For each run, in order, how many buckets on from an item's own it starts and ends. A hash has up to three a row. */
  offsets: Words;
  // The ends of those that can reach later slots, and earlier ones, from the slots at hand.
  laterEnd: Words;
  earlierEnd: Words;
  /** The buckets of the slots from `tiles.origin` on. */
  buckets: Words;
  /** The slots that the tiles list. */
  list: Words;
}

/** The caller frees it. `longest` is the most slots that one quad can list. */
export function openRuns(ctx: Context, grid: Grid, level: Level, tiles: Tiles, longest: i32): Runs {
  const runs = ctx.scratch.create<Runs>();
  runs.grid = grid;
  runs.level = level;
  runs.tiles = tiles;
  runs.offsets = ctx.scratch.allocate(6 * MAX_JOIN_ROWS);
  runs.buckets = ctx.scratch.allocate(BUCKET_BATCH);
  runs.list = ctx.scratch.allocate(QUAD * TILE_BATCH + longest);
  return runs;
}

/** The greatest magnitude on an axis among the askers in a range of slots. */
function farthestAsker(question: JoinQuestion, axis: i32, from: i32, to: i32): f32 {
  const column = question.slots.field(axis);
  let farthest = F.splat(0);
  for (let quad = from; quad < to; quad += QUAD) {
    const askers = question.askersIn(quad, to);
    for (let lane = 0; lane < QUAD; lane += LANES)
      farthest = F.max(
        farthest,
        F.orZero(M.fromBits((askers >> lane) & ALL_LANES), F.abs(F.load(column.at(quad + lane)))),
      );
  }
  return F.greatest(farthest);
}

/**
 * How many cells apart the two of a pair can be on an axis, rounding and all, if the first is in a range of slots. In a
 * hash it goes by those slots alone, so that an item which is parked far away does not widen the reach of all.
 */
function cellsOfReach(question: JoinQuestion, grid: Grid, level: Level, from: i32, to: i32): f32 {
  let farthest: f32 = 0;
  for (let axis = 0; axis < grid.dims; axis++) {
    const origin = grid.origin[axis];
    const onAxis = level.isHashed
      ? farthestAsker(question, axis, from, to)
      : fastMax(abs(origin), abs(origin + <f32>grid.cellsAlong(axis) * level.cellSize));
    farthest = fastMax(farthest, onAxis + abs(origin));
  }
  return floor(padded(question.distance + 2 * level.largestSize, 4 * farthest) / level.cellSize) + 1;
}

/** Inserts the part of a run that lies in the table, in order of start, and returns the new number of runs. */
function addRun(runs: Words, level: Level, count: i32, middle: i32, reach: i32): i32 {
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
function findRuns(runs: Words, grid: Grid, level: Level, reach: i32): Words {
  const depth = grid.dims == 3 ? reach : 0;
  let count = 0;
  for (let z = -depth; z <= depth; z++) {
    for (let y = -reach; y <= reach; y++) {
      const middle = (y * level.strideY + z * level.strideZ) & level.wrapMask;
      count = addRun(runs, level, count, middle, reach);
      // A hash wraps round, so a row that lies before an item may be at the far end of the table.
      if (!level.isHashed) continue;
      count = addRun(runs, level, count, middle - level.buckets, reach);
      count = addRun(runs, level, count, middle + level.buckets, reach);
    }
  }
  let last = runs;
  for (let run = runs.from(2); run != runs.from(2 * count); run = run.from(2)) {
    if (run[0] <= last[1]) last[1] = max(last[1], run[1]);
    else copyWords((last = last.from(2)), run, 2);
  }
  return last.from(2);
}

/** Lists the slots from `start` to `end`, which may be none, and returns the list's new end. */
@inline function listRange(out: Words, start: i32, end: i32): Words {
  const stop = out.from(max(end - start, 0));
  const step = I.splat(LANES);
  let slots = I.from(start);
  let at = out.at(0);
  do {
    I.store(at, slots);
    I.store(at + 4 * LANES, (slots = I.add(slots, step)));
    I.store(at + 8 * LANES, (slots = I.add(slots, step)));
    I.store(at + 12 * LANES, (slots = I.add(slots, step)));
    slots = I.add(slots, step);
  } while ((at += 16 * LANES) < stop.at(0));
  return stop;
}

/** Lists the tiles of the quads from `quad` to `to`, and returns the first quad that is left for another list. */
function listTiles(runs: Runs, quad: i32, to: i32): i32 {
  const tiles = runs.tiles;
  const question = tiles.question;
  const starts = runs.grid.starts;
  const firstBucket = runs.level.firstBucket;
  const endBucket = runs.level.endBucket;
  const guests = runs.guests;
  // Before this, every slot of a quad asks.
  const allAskEnd = question.slots.showsAll(question.askerMask ? question.askerMask : -1) ? to - (QUAD - 1) : 0;
  const buckets = runs.buckets.from(-tiles.origin);
  const offsets = runs.offsets;
  const laterEnd = runs.laterEnd;
  const earlierEnd = runs.earlierEnd;
  // If a pair arises only once, a quad's first slot is not listed.
  const skipped = i32(!question.isWhole);
  let out = runs.list;
  do {
    const own = buckets.from(quad);
    let first = own[0];
    let last = own[QUAD - 1];
    let askers = 15;
    if (quad >= allAskEnd) {
      askers = question.askersIn(quad, to);
      if (!askers) continue;
      first = own[lowestBit(askers)];
      last = own[31 - clz(askers)];
    }

    // The quad's ranges may overlap, so each starts no sooner than the last has ended.
    const list = out;
    let run = offsets;
    let covered = starts[min(last + run[1], endBucket)];
    out = listRange(out, quad + skipped, covered);
    while ((run = run.from(2)) != laterEnd) {
      const start = max(covered, starts[min(first + run[0], endBucket)]);
      out = listRange(out, start, (covered = starts[min(last + run[1], endBucket)]));
    }
    covered = quad;
    for (run = offsets; run != earlierEnd; run = run.from(2)) {
      const end = min(covered, starts[max(last + 1 - run[0], firstBucket)]);
      const start = starts[max(first + 1 - run[1], firstBucket)];
      out = listRange(out, start, end);
      covered = min(covered, start);
    }
    if (guests) out = out.from(guests.list((quad - guests.firstSlot) >> 2, 4, out));
    tiles.add(quad, askers, list, (<i32>(out.at(0) - list.at(0))) >> 2, 0);
  } while ((quad += QUAD) < to && tiles.count < TILE_BATCH);
  fillWords(out, tiles.origin, QUAD);
  return quad;
}

/** The end of the runs that start no more than `most` buckets on. */
function runsWithin(offsets: Words, end: Words, most: i32): Words {
  while (end != offsets.from(2) && end[-2] > most) end = end.from(-2);
  return end;
}

/** Pairs the askers in a level's slots from `from` to `to` with the level's items. Declines if a pair can span too many rows. */
export function joinByRuns(ctx: Context, runs: Runs, from: i32, to: i32): bool {
  const grid = runs.grid;
  const level = runs.level;
  const tiles = runs.tiles;
  const across: f32 = 2 * cellsOfReach(tiles.question, grid, level, from, to) + 1;
  if ((grid.dims == 2 ? across : across * across) > <f32>MAX_JOIN_ROWS || across > <f32>level.buckets) return false;
  const offsetsEnd = findRuns(runs.offsets, grid, level, (<i32>across) >> 1);
  for (let start = from; start < to && ctx.cost.isAffordable; start += BUCKET_BATCH) {
    const end = min(start + BUCKET_BATCH, to);
    const ids = grid.slots.ids;
    grid.findBuckets(level, grid.slots, start, end, runs.buckets);
    // For all but a hash's first and last buckets, the runs that have wrapped round lie outside the table.
    const first = ids[start] == NONE ? level.firstBucket : runs.buckets[0];
    const last = ids[end - 1] == NONE ? level.endBucket : runs.buckets[end - 1 - start];
    runs.laterEnd = runsWithin(runs.offsets, offsetsEnd, level.endBucket - 1 - first);
    runs.earlierEnd = runs.offsets;
    if (tiles.question.isWhole) runs.earlierEnd = runsWithin(runs.offsets, offsetsEnd, last - level.firstBucket);

    tiles.origin = start;
    for (let quad = start; quad < end && ctx.cost.isAffordable; flushTiles(ctx, tiles))
      quad = listTiles(runs, quad, end);
  }
  return true;
}
