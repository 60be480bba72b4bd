// Building a grid: one counting sort by bucket.
//
// Each item has a label. It starts as the complement of the size class that the item is to try, and becomes a bucket
// when that level is filled. Levels are filled from the coarsest down, so an overfull bucket can pass its items on.

import { I, LANES } from 'lanes';
import { Box } from '../../base/box';
import { MAX_BUCKET } from '../../base/limits';
import { fastMax } from '../../base/numbers';
import { Words, clearWords } from '../../base/pointer';
import { countLabels, findStarts, placeByLabel } from '../../select/counting';
import { scratch } from '../../workspace/workspace';
import { reorderSlots } from '../reorder';
import { buildTree } from '../tree/build';
import { chooseGeometry, chooseTable } from './geometry';
import { Grid, Level, NO_LEVEL, SIZE_CLASSES } from './grid';

/** How many items are to try each size class. The last entry counts those that spill into the tree. */
const waiting = changetype<Words>(memory.data((SIZE_CLASSES + 1) * 4, 4));

function labelBySize(grid: Grid, labels: Words, count: i32): void {
  clearWords(waiting, SIZE_CLASSES + 1);
  for (let sizeClass = 0; sizeClass < SIZE_CLASSES; sizeClass++) grid.level(sizeClass).largestSize = 0;
  if (!grid.slots.isSolid) {
    for (let i = 0; i < count; i += LANES) I.store(labels.at(i), I.splat(~grid.baseClass));
    waiting[grid.baseClass] = count;
    return;
  }
  for (let slot = 0; slot < count; slot++) {
    const size = grid.slots.sizeOf(slot);
    const sizeClass = max(grid.sizeClassFor(size), grid.baseClass);
    waiting[sizeClass]++;
    labels[slot] = sizeClass < SIZE_CLASSES ? ~sizeClass : grid.spillBucket;
    if (sizeClass < SIZE_CLASSES) grid.level(sizeClass).largestSize = fastMax(grid.level(sizeClass).largestSize, size);
  }
}

/** Sends the items of overfull buckets on to a finer level if they fit one, or else to the tree. */
function evictOverfull(grid: Grid, level: Level, labels: Words, count: i32): void {
  const sizes = grid.sizes;
  const first = level.firstBucket;
  const buckets = level.buckets;
  for (let slot = 0; slot < count; slot++) {
    const bucket = labels[slot];
    if (<u32>(bucket - first) >= <u32>buckets || sizes[bucket] <= MAX_BUCKET) continue;
    const size = grid.slots.sizeOf(slot);
    if (level.sizeClass <= grid.baseClass && grid.sizeClassFor(size) < level.sizeClass) {
      const finer = grid.level(level.sizeClass - 1);
      finer.largestSize = fastMax(finer.largestSize, size);
      labels[slot] = ~(level.sizeClass - 1);
      waiting[level.sizeClass - 1]++;
    } else {
      labels[slot] = grid.spillBucket;
      waiting[SIZE_CLASSES]++;
    }
  }
  for (let bucket = level.firstBucket; bucket < level.endBucket; bucket++)
    if (sizes[bucket] > MAX_BUCKET) sizes[bucket] = 0;
}

/** Gives buckets to the items that wait for a level, and leaves the buckets' sizes in `sizes`. */
function fillLevel(grid: Grid, level: Level, labels: Words, count: i32): void {
  const sizes = grid.sizes;
  clearWords(sizes.from(level.firstBucket), level.buckets + LANES);
  if (waiting[level.sizeClass] == count) {
    grid.findBuckets(level, 0, count, labels);
    countLabels(labels, count, sizes);
  } else {
    for (let slot = 0; slot < count; slot++) {
      if (labels[slot] == ~level.sizeClass) sizes[(labels[slot] = grid.bucketAt(level, slot))]++;
    }
  }
  let fullest = I.splat(0);
  for (let bucket = level.firstBucket, end = level.endBucket; bucket < end; bucket += LANES) {
    fullest = I.max(fullest, I.load(sizes.at(bucket)));
  }
  if (I.greatest(fullest) > MAX_BUCKET) evictOverfull(grid, level, labels, count);
}

/** Opens the levels that have items, coarsest first, and returns the number of buckets. */
function fillLevels(grid: Grid, labels: Words, count: i32): i32 {
  let buckets = 0;
  let previous = NO_LEVEL;
  grid.coarsest = NO_LEVEL;
  for (let sizeClass = SIZE_CLASSES - 1; sizeClass >= 0; sizeClass--) {
    if (!waiting[sizeClass]) continue;
    const level = grid.level(sizeClass);
    level.sizeClass = sizeClass;
    level.cellSize = grid.cellSizeOf(sizeClass);
    level.firstBucket = buckets;
    chooseTable(grid, level, waiting[sizeClass]);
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
 * Moves the buckets' starts apart to make room for `gaps`: two thirds where the items are, and a
 * third evenly, for movers that reach empty places.
 */
function spread(starts: Words, buckets: i32, items: i32, gaps: i32): void {
  const perItem = <f64>gaps / (1.5 * <f64>items);
  const perBucket = <f64>gaps / (3.0 * <f64>buckets);
  for (let bucket = 0; bucket <= buckets; bucket++)
    starts[bucket] += <i32>(<f64>starts[bucket] * perItem + <f64>bucket * perBucket);
}

/** Builds a grid from the first `count` slots, which have just been surveyed. One `withGaps` has tombstones spread through it, for moving items to take. */
export function buildGrid(grid: Grid, count: i32, bounds: Box | null, withGaps: bool): void {
  const slots = grid.slots;
  const labels = scratch.allocate(count);
  const starts = grid.sizes;
  chooseGeometry(grid, count, bounds);
  labelBySize(grid, labels, count);
  const buckets = fillLevels(grid, labels, count);

  const spilled = waiting[SIZE_CLASSES];
  const gaps = withGaps ? (count - spilled) / 3 : 0;
  findStarts(starts, buckets, 0);
  starts[buckets] = count - spilled;
  if (gaps) spread(starts, buckets, count - spilled, gaps);
  const end = starts[buckets];
  const order = scratch.allocate(end + spilled);
  if (gaps) for (let slot = 0; slot < end; slot++) order[slot] = slots.tombstone;

  // Placing turns starts into ends, and an end is the next bucket's start: any gaps fall to that one.
  starts[grid.spillBucket] = end;
  placeByLabel(labels, count, starts, order, 0);
  grid.starts[0] = 0;
  grid.starts[buckets] = end;
  reorderSlots(slots, 0, order, end + spilled, end + spilled == count);
  scratch.free(labels);

  grid.waste = 0;
  grid.end = end;
  grid.builtSize = count;
  grid.builtSpill = spilled;
  buildTree(grid.tree, end, spilled, null);
}

/** Puts all of the first `count` slots in the tree. The cells keep their geometry. */
export function spillAll(grid: Grid, count: i32): void {
  grid.coarsest = NO_LEVEL;
  grid.end = grid.waste = 0;
  grid.builtSize = grid.builtSpill = count;
  buildTree(grid.tree, 0, count, null);
}
