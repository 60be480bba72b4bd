// One counting sort by bucket. Until an item has a bucket, its label is ~rank of the level it is to try.

import { I, LANES } from 'lanes';
import { FIRST_STAMP, FULLEST_BUCKET } from '../limits';
import { Box } from '../memory/box';
import { Words, clearWords } from '../memory/run';
import { Shape } from '../protocol';
import { countLabels, findStarts, placeByLabel } from '../select/counting';
import { sizeOf } from '../shape/item';
import { greater } from '../shape/numbers';
import { buildTree } from '../tree/build';
import { chooseGeometry, chooseTable } from './geometry';
import { Grid, Level, NO_LEVEL, RANKS } from './grid';

/** How many items are to try each rank. */
const waiting = changetype<Words>(memory.data((RANKS + 1) * 4, 4));

function labelBySize(grid: Grid, labels: Words, count: i32): void {
  clearWords(waiting, RANKS + 1);
  for (let rank = 0; rank < RANKS; rank++) grid.level(rank).reach = 0;
  if (grid.slots.shape == Shape.Point) {
    for (let i = 0; i < count; i += LANES) I.store(labels.at(i), I.splat(~grid.baseRank));
    waiting[grid.baseRank] = count;
    return;
  }
  for (let slot = 0; slot < count; slot++) {
    const size = sizeOf(grid.slots, slot);
    const rank = max(grid.rankFor(size), grid.baseRank);
    waiting[rank]++;
    labels[slot] = rank < RANKS ? ~rank : grid.spillBucket;
    if (rank < RANKS) grid.level(rank).reach = greater(grid.level(rank).reach, size);
  }
}

/** Sends the items of crowded buckets on to a finer level if they fit one, or else to the tree. */
function thinOut(grid: Grid, level: Level, labels: Words, count: i32): void {
  const sizes = grid.sizes;
  const first = level.firstBucket;
  const buckets = level.buckets;
  for (let slot = 0; slot < count; slot++) {
    const bucket = labels[slot];
    if (<u32>(bucket - first) >= <u32>buckets || sizes[bucket] <= FULLEST_BUCKET) continue;
    const size = sizeOf(grid.slots, slot);
    if (level.rank <= grid.baseRank && grid.rankFor(size) < level.rank) {
      const finer = grid.level(level.rank - 1);
      finer.reach = greater(finer.reach, size);
      labels[slot] = ~(level.rank - 1);
      waiting[level.rank - 1]++;
    } else {
      labels[slot] = grid.spillBucket;
      waiting[RANKS]++;
    }
  }
  for (let bucket = level.firstBucket; bucket < level.endBucket; bucket++)
    if (sizes[bucket] > FULLEST_BUCKET) sizes[bucket] = 0;
}

/** Gives buckets to the items that wait for a level, and leaves the buckets' sizes in `sizes`. */
function fillLevel(grid: Grid, level: Level, labels: Words, count: i32): void {
  const sizes = grid.sizes;
  clearWords(sizes.from(level.firstBucket), level.buckets + LANES);
  if (waiting[level.rank] == count) {
    grid.findBuckets(level, 0, count, labels);
    countLabels(labels, count, sizes);
  } else {
    for (let slot = 0; slot < count; slot++) {
      if (labels[slot] == ~level.rank) sizes[(labels[slot] = grid.bucketAt(level, slot))]++;
    }
  }
  let fullest = I.splat(0);
  for (let bucket = level.firstBucket, end = level.endBucket; bucket < end; bucket += LANES) {
    fullest = I.max(fullest, I.load(sizes.at(bucket)));
  }
  if (I.greatest(fullest) > FULLEST_BUCKET) thinOut(grid, level, labels, count);
}

/** Opens the levels that have items, coarsest first, and returns the number of buckets. */
function fillLevels(grid: Grid, labels: Words, count: i32): i32 {
  let buckets = 0;
  let previous = NO_LEVEL;
  grid.coarsest = NO_LEVEL;
  for (let rank = RANKS - 1; rank >= 0; rank--) {
    if (!waiting[rank]) continue;
    const level = grid.level(rank);
    level.rank = rank;
    level.cellSize = grid.cellSizeOf(rank);
    level.firstBucket = buckets;
    chooseTable(grid, level, waiting[rank]);
    level.next = NO_LEVEL;
    if (previous) previous.next = level;
    else grid.coarsest = level;
    previous = level;
    buckets += level.buckets;
    fillLevel(grid, level, labels, count);
  }
  return buckets;
}

/**
 * Moves the buckets' starts apart to make room for `holes`: two thirds where the items are, and a
 * third evenly, for movers that reach empty places.
 */
function spread(starts: Words, buckets: i32, items: i32, holes: i32): void {
  const perItem = <f64>holes / (1.5 * <f64>items);
  const perBucket = <f64>holes / (3.0 * <f64>buckets);
  for (let bucket = 0; bucket <= buckets; bucket++)
    starts[bucket] += <i32>(<f64>starts[bucket] * perItem + <f64>bucket * perBucket);
}

/** Builds a grid from the first `count` slots, which have just been surveyed. A `roomy` one has holes for movers. */
export function buildGrid(grid: Grid, count: i32, bounds: Box | null, roomy: bool): void {
  const slots = grid.slots;
  const labels = slots.scratch.keys;
  const order = slots.scratch.order;
  const starts = grid.sizes;
  chooseGeometry(grid, count, bounds);
  labelBySize(grid, labels, count);
  const buckets = fillLevels(grid, labels, count);

  const spilled = waiting[RANKS];
  const holes = roomy ? (count - spilled) / 3 : 0;
  findStarts(starts, buckets, 0);
  starts[buckets] = count - spilled;
  if (holes) spread(starts, buckets, count - spilled, holes);
  const end = starts[buckets];
  if (holes) for (let slot = 0; slot < end; slot++) order[slot] = slots.hole;

  // Placing turns starts into ends, and an end is the next bucket's start: any holes fall to that one.
  starts[grid.spillBucket] = end;
  placeByLabel(labels, count, starts, order, 0);
  grid.starts[0] = 0;
  grid.starts[buckets] = end;
  slots.rearrange(0, order, end + spilled, end + spilled == count);

  if (grid.isHashed) clearWords(grid.stamps, buckets);
  grid.stamp = FIRST_STAMP;
  grid.waste = 0;
  grid.end = end;
  grid.builtSize = count;
  grid.builtSpill = spilled;
  buildTree(grid.tree, end, spilled, null);
}

/** Puts all of the first `count` slots in the tree. The cells keep their geometry. */
export function giveUp(grid: Grid, count: i32): void {
  grid.coarsest = NO_LEVEL;
  grid.end = grid.waste = 0;
  grid.builtSize = grid.builtSpill = count;
  buildTree(grid.tree, 0, count, null);
}
