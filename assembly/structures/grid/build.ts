// Building a grid: one counting sort by bucket.
//
// Each item has a label, which is `~sizeClass` until the item is given a bucket in that level. Levels are filled from the
// coarsest down, so that an overfull bucket can pass its items on.

import { F, I, LANES, M } from 'lanes';
import { Box } from '../../base/box';
import { MAX_BUCKET } from '../../base/limits';
import { LARGEST, fastMax, fastMin, nthRoot, unitBall } from '../../base/numbers';
import { Words, clearWords, gatherWords, words } from '../../base/pointer';
import { countLabels, findStarts, placeByLabel } from '../../select/counting';
import { Fields } from '../../store/fields';
import { scratch } from '../../workspace/workspace';
import { reorderSlots } from '../reorder';
import { buildTree } from '../tree/build';
import { markAllDenseCells } from './dense-cells';
import { chooseFineLimit, chooseGeometry, chooseTable, spacingOfLarge } from './geometry';
import { Grid, Level, NO_LEVEL, SIZE_CLASSES } from './grid';

/** How many items are to try each size class. The last entry counts those that spill into the tree. */
const waiting = changetype<Words>(memory.data((SIZE_CLASSES + 1) * 4, 4));

function labelOne(grid: Grid, labels: Words, slot: i32): void {
  const size = grid.slots.sizeOf(slot);
  const sizeClass = max(grid.sizeClassFor(size), grid.baseClass);
  waiting[sizeClass]++;
  labels[slot] = sizeClass < SIZE_CLASSES ? ~sizeClass : grid.spillBucket;
  if (sizeClass < SIZE_CLASSES) grid.level(sizeClass).largestSize = fastMax(grid.level(sizeClass).largestSize, size);
}

/** Lists the slots of the items past the fine limit and returns how many, and finds the largest size of the others. */
function listLarge(grid: Grid, count: i32, large: Words): i32 {
  const limit = F.splat(grid.fineLimit);
  let largest = F.splat(0);
  const slots = grid.slots;
  const lastAxis = slots.fields - slots.dims - 1;
  // A sphere's one size stands for all three.
  const xs = slots.field(slots.dims);
  const ys = slots.field(slots.dims + min(lastAxis, 1));
  const zs = slots.field(slots.dims + lastAxis);
  let length = 0;
  let slot = 0;
  // Lanes past the end have no size.
  for (let field = slots.dims; field < slots.fields; field++) F.store(slots.field(field).at(count), largest);
  do {
    const sizes = F.max(F.max(F.load(xs.at(slot)), F.load(ys.at(slot))), F.load(zs.at(slot)));
    const isLarge = F.less(limit, sizes);
    const bits = M.bits(isLarge);
    largest = F.max(largest, F.orZero(F.atMost(sizes, limit), sizes));
    if (!bits) continue;
    I.pack(large.at(length), I.from(slot), I.packing(bits));
    length += M.count(bits);
  } while ((slot += LANES) < count);
  grid.level(0).largestSize = F.greatest(largest);
  return length;
}

/** Gives buckets to the listed slots that wait for a level, and counts them. A null list stands for all slots. */
function fillFromList(grid: Grid, level: Level, labels: Words, list: Words, length: i32): void {
  for (let i = 0; i < length; i++) {
    const slot = list ? list[i] : i;
    if (labels[slot] == ~level.sizeClass) grid.cursors[(labels[slot] = grid.bucketAt(level, slot))]++;
  }
}

/** Sends an item on to a finer level if it fits one, or else to the tree. */
function evict(grid: Grid, level: Level, labels: Words, slot: i32): void {
  const size = grid.slots.sizeOf(slot);
  // Above the base class an item is as large as its level allows, so it fits no finer one.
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

/** Empties a level's overfull buckets. */
function evictOverfull(grid: Grid, level: Level, labels: Words, count: i32): void {
  const counts = grid.cursors;
  const evicted = scratch.allocate(count);
  const first = I.splat(level.firstBucket);
  const end = I.splat(level.endBucket);
  let length = 0;
  let slot = 0;
  // Every label can be looked up: those that wait for a level fall in the table's margin.
  I.store(labels.at(count), I.splat(-1));
  do {
    const label = I.load(labels.at(slot));
    const isOverfull = I.less(I.splat(MAX_BUCKET), I.lookUp(counts.at(0), labels.at(slot)));
    const bits = M.bits(M.and(isOverfull, M.unless(I.less(label, end), I.less(label, first))));
    I.pack(evicted.at(length), I.from(slot), I.packing(bits));
    length += M.count(bits);
  } while ((slot += LANES) < count);
  for (let i = 0; i < length; i++) {
    counts[labels[evicted[i]]] = 0;
    evict(grid, level, labels, evicted[i]);
  }
  scratch.free(evicted);
}

/** Makes the next finer level, at the end of the table so far, with its counts cleared. */
function openLevel(grid: Grid, sizeClass: i32, coarser: Level): Level {
  const level = grid.level(sizeClass);
  level.sizeClass = sizeClass;
  level.cellSize = grid.cellSizeOf(sizeClass);
  level.firstBucket = coarser ? coarser.endBucket : 0;
  level.next = NO_LEVEL;
  chooseTable(grid, level, waiting[sizeClass]);
  if (coarser) coarser.next = level;
  else grid.coarsest = level;
  // A vector more, for `closeLevel` to read.
  clearWords(grid.cursors.from(level.firstBucket), level.buckets + LANES);
  return level;
}

function closeLevel(grid: Grid, level: Level, labels: Words, count: i32): void {
  let fullest = I.splat(0);
  let at = grid.cursors.at(level.firstBucket);
  const end = grid.cursors.at(level.endBucket);
  do fullest = I.max(fullest, I.load(at));
  while ((at += LANES * 4) < end);
  if (I.greatest(fullest) > MAX_BUCKET) evictOverfull(grid, level, labels, count);
}

/** Gives every item a bucket in a hierarchical grid, and returns the finest level. */
function fillHierarchy(grid: Grid, labels: Words, count: i32, bounds: Box | null): Level {
  chooseGeometry(grid, count, 0, 0, bounds);
  for (let slot = 0; slot < count; slot++) labelOne(grid, labels, slot);
  let level = NO_LEVEL;
  for (let sizeClass = SIZE_CLASSES - 1; sizeClass >= 0; sizeClass--) {
    if (!waiting[sizeClass]) continue;
    level = openLevel(grid, sizeClass, level);
    if (waiting[sizeClass] < count) fillFromList(grid, level, labels, words(0), count);
    else {
      grid.findBuckets(level, 0, count, labels);
      countLabels(labels, count, grid.cursors);
    }
    closeLevel(grid, level, labels, count);
  }
  return level;
}

/** Labels the large items of a plain grid or a hash, and gives those that are not too large a level of their own. */
function fillCoarseLevel(grid: Grid, labels: Words, count: i32, large: Words, largeCount: i32): Level {
  const spacing = spacingOfLarge(grid, count, largeCount);
  grid.coarseLimit = fastMax(1.5 * spacing, 4 * grid.fineLimit);
  for (let i = 0; i < largeCount; i++) labelOne(grid, labels, large[i]);
  if (!waiting[1]) return NO_LEVEL;
  const reach = grid.level(1).largestSize * 2 + (grid.isForPairs ? grid.pairDistance : 0);
  grid.coarseCellSize = fastMin(fastMax(fastMax(1.02 * reach, spacing), grid.cellSize), LARGEST);
  const level = openLevel(grid, 1, NO_LEVEL);
  fillFromList(grid, level, labels, large, largeCount);
  return level;
}

/** Gives every item a bucket in a plain grid or a hash, and returns the finest level. */
function fillTwoLevels(grid: Grid, labels: Words, count: i32, bounds: Box | null): Level {
  const large = scratch.allocate(count);
  grid.fineLimit = grid.coarseLimit = chooseFineLimit(grid);
  const largeCount = grid.slots.isSolid && count ? listLarge(grid, count, large) : 0;
  waiting[0] = count - largeCount;
  chooseGeometry(grid, waiting[0], grid.level(0).largestSize, largeCount, bounds);
  let level = largeCount ? fillCoarseLevel(grid, labels, count, large, largeCount) : NO_LEVEL;

  if (waiting[0]) {
    // It is quickest to find a fine bucket for every item, and then give the few large ones their labels back.
    const largeLabels = scratch.allocate(largeCount);
    gatherWords(largeLabels, labels, large, largeCount);
    level = openLevel(grid, 0, level);
    grid.findBuckets(level, 0, count, labels);
    countLabels(labels, count, grid.cursors);
    for (let i = 0; i < largeCount; i++) {
      grid.cursors[labels[large[i]]]--;
      labels[large[i]] = largeLabels[i];
    }
  }
  scratch.free(large);
  for (let each = grid.coarsest; each; each = each.next) closeLevel(grid, each, labels, count);
  return level;
}

/**
 * Moves the buckets' starts apart to make room for `gaps`: two thirds where the items are, and a
 * third evenly, for moving items that reach empty places.
 */
function spread(starts: Words, buckets: i32, items: i32, gaps: i32): void {
  const perItem = (<f64>gaps * 2) / (3.0 * <f64>items);
  const perBucket = <f64>gaps / (3.0 * <f64>buckets);
  for (let bucket = 0; bucket <= buckets; bucket++)
    starts[bucket] += <i32>(<f64>starts[bucket] * perItem + <f64>bucket * perBucket);
}

/** See `Grid.evenRadius`. No cell of an even scatter has many more than the mean. */
function findEvenRadius(grid: Grid, level: Level, fullest: i32): f32 {
  if (!level || level.isHashed) return 0;
  const mean = <f32>waiting[0] / <f32>level.buckets;
  if (<f32>fullest > 2 * mean + 14) return 0;
  return level.cellSize / nthRoot(mean * unitBall(grid.dims), grid.dims);
}

/**
 * Builds a grid from the first `count` slots, by what `survey` has just found of them. With `withGaps`, tombstones are
 * spread through it for moving items to replace. If instead slot `i` is a copy of id `i` in some `source`, it is
 * quicker to sort the ids alone and read the rest again.
 */
export function buildGrid(grid: Grid, count: i32, bounds: Box | null, withGaps: bool, source: Fields | null): void {
  const slots = grid.slots;
  const labels = scratch.allocate(count);
  const cursors = grid.cursors;
  clearWords(waiting, SIZE_CLASSES + 1);
  for (let sizeClass = 0; sizeClass < SIZE_CLASSES; sizeClass++) grid.level(sizeClass).largestSize = 0;
  grid.coarsest = NO_LEVEL;
  const finest = grid.isHierarchical
    ? fillHierarchy(grid, labels, count, bounds)
    : fillTwoLevels(grid, labels, count, bounds);
  const buckets = finest ? finest.endBucket : 0;

  const spilled = waiting[SIZE_CLASSES];
  const gaps = withGaps ? (count - spilled) / 3 : 0;
  const fullest = findStarts(cursors, buckets, 0);
  grid.evenRadius = findEvenRadius(grid, finest, fullest);
  cursors[buckets] = count - spilled;
  if (gaps) spread(cursors, buckets, count - spilled, gaps);
  const end = cursors[buckets];
  if (gaps) source = null;
  const order = source ? slots.ids : scratch.allocate(end + spilled);
  if (gaps) for (let slot = 0; slot < end; slot++) order[slot] = slots.tombstone;

  // Each cursor stops at its bucket's last item, so a gap belongs to the bucket that follows it.
  cursors[grid.spillBucket] = end;
  placeByLabel(labels, count, cursors, order, 0);
  grid.starts[0] = 0;
  grid.starts[buckets] = end;
  if (source) slots.reloadByIds(source, count);
  else reorderSlots(slots, 0, order, end + spilled, end + spilled == count);
  scratch.free(labels);
  if (grid.baseClass) markAllDenseCells(grid);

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
