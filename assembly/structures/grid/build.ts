// Building a grid: one counting sort by bucket.
//
// Each item has a label, which is `~sizeClass` until the item is given a bucket in that level. Levels are filled from the
// coarsest down, so that an overfull bucket can pass its items on.

import { F, I, LANES, M } from 'lanes';
import { Box } from '../../base/box';
import { MAX_BUCKET, PASS_PART } from '../../base/limits';
import { LARGEST, fastMax, fastMin, nthRoot, unitBall } from '../../base/numbers';
import { Words, clearWords, copyWords, fillWords, gatherWords, greatestWord, words } from '../../base/pointer';
import { Context } from '../../context/context';
import { countParts, runJob } from '../../context/jobs';
import { NONE } from '../../protocol';
import { findStarts } from '../../select/counting';
import { Fields } from '../../store/fields';
import { Items } from '../../store/items';
import { countInBands, placeInBands } from '../bands';
import { Source, loadSlots } from '../filling';
import { Survey } from '../survey';
import { buildTree } from '../tree/build';
import { markAllDenseCells } from './dense-cells';
import { chooseFineLimit, chooseGeometry, chooseTable, spacingOfLarge } from './geometry';
import { Grid, Level, NO_LEVEL, SIZE_CLASSES } from './grid';

/** What a build works from, and how far it has got. */
@unmanaged
export class GridBuild {
  grid: Grid;
  survey: Survey;
  bounds: Box | null;
  items: Items;
  /** The items side by side: the snapshot itself if no id is missing, or else a copy in the first slots. */
  source: Fields;
  count: i32;
  labels: Words;
  /** The level that `labelPart` finds buckets in. */
  level: Level;
}

function labelOne(build: GridBuild, slot: i32): void {
  const grid = build.grid;
  const size = build.source.sizeOf(slot);
  const sizeClass = max(grid.sizeClassFor(size), grid.baseClass);
  grid.waiting[sizeClass]++;
  build.labels[slot] = sizeClass < SIZE_CLASSES ? ~sizeClass : grid.spillBucket;
  if (sizeClass < SIZE_CLASSES) grid.level(sizeClass).largestSize = fastMax(grid.level(sizeClass).largestSize, size);
}

/** Lists the slots of the items past the fine limit and returns how many, and finds the largest size of the others. */
function listLarge(grid: Grid, slots: Fields, count: i32, large: Words): i32 {
  const limit = F.splat(grid.fineLimit);
  let largest = F.splat(0);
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
function fillFromList(build: GridBuild, level: Level, list: Words, length: i32): void {
  const grid = build.grid;
  const labels = build.labels;
  clearWords(grid.cursors.from(level.firstBucket), level.buckets);
  for (let i = 0; i < length; i++) {
    const slot = list ? list[i] : i;
    if (labels[slot] == ~level.sizeClass) grid.cursors[(labels[slot] = grid.bucketAt(level, build.source, slot))]++;
  }
}

function labelPart(_ctx: Context, build: GridBuild, part: i32): void {
  const start = part * PASS_PART;
  build.grid.findBuckets(
    build.level,
    build.source,
    start,
    min(start + PASS_PART, build.count),
    build.labels.from(start),
  );
}

/** Gives every item a bucket in one level. */
function labelAll(ctx: Context, build: GridBuild, level: Level): void {
  build.level = level;
  runJob<GridBuild>(ctx, labelPart, build, countParts(build.count, PASS_PART));
}

/** Sends an item on to a finer level if it fits one, or else to the tree. */
function evict(build: GridBuild, level: Level, slot: i32): void {
  const grid = build.grid;
  const labels = build.labels;
  const size = build.source.sizeOf(slot);
  // Above the base class an item is as large as its level allows, so it fits no finer one.
  if (level.sizeClass <= grid.baseClass && grid.sizeClassFor(size) < level.sizeClass) {
    const finer = grid.level(level.sizeClass - 1);
    finer.largestSize = fastMax(finer.largestSize, size);
    labels[slot] = ~(level.sizeClass - 1);
    grid.waiting[level.sizeClass - 1]++;
  } else {
    labels[slot] = grid.spillBucket;
    grid.waiting[SIZE_CLASSES]++;
  }
}

/** Empties a level's overfull buckets, if it has any. */
function evictOverfull(ctx: Context, build: GridBuild, level: Level): void {
  const labels = build.labels;
  const count = build.count;
  const counts = build.grid.cursors;
  if (greatestWord(counts.from(level.firstBucket), level.buckets) <= MAX_BUCKET) return;
  const evicted = ctx.scratch.allocate(count);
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
    evict(build, level, evicted[i]);
  }
  ctx.scratch.free(evicted);
}

/** Makes the next finer level, at the end of the table so far. */
function openLevel(grid: Grid, sizeClass: i32, coarser: Level): Level {
  const level = grid.level(sizeClass);
  level.sizeClass = sizeClass;
  level.cellSize = grid.cellSizeOf(sizeClass);
  level.firstBucket = coarser ? coarser.endBucket : 0;
  level.next = NO_LEVEL;
  chooseTable(grid, level, grid.waiting[sizeClass]);
  if (coarser) coarser.next = level;
  else grid.coarsest = level;
  return level;
}

/** Gives every item a bucket in a hierarchical grid, counts the buckets' items, and returns the finest level. */
function fillHierarchy(ctx: Context, build: GridBuild): Level {
  const grid = build.grid;
  const count = build.count;
  chooseGeometry(build.survey, grid, count, 0, 0, build.bounds);
  for (let slot = 0; slot < count; slot++) labelOne(build, slot);
  let level = NO_LEVEL;
  for (let sizeClass = SIZE_CLASSES - 1; sizeClass >= 0; sizeClass--) {
    if (!grid.waiting[sizeClass]) continue;
    level = openLevel(grid, sizeClass, level);
    if (grid.waiting[sizeClass] < count) fillFromList(build, level, words(0), count);
    else {
      labelAll(ctx, build, level);
      countInBands(ctx, build.labels, count, grid.cursors, level.endBucket);
    }
    evictOverfull(ctx, build, level);
  }
  return level;
}

/** Labels the large items of a plain grid or a hash, and gives those that are not too large a level of their own. */
function fillCoarseLevel(build: GridBuild, large: Words, largeCount: i32): Level {
  const grid = build.grid;
  const spacing = spacingOfLarge(build.survey, grid, build.count, largeCount);
  grid.coarseLimit = fastMax(1.5 * spacing, 4 * grid.fineLimit);
  for (let i = 0; i < largeCount; i++) labelOne(build, large[i]);
  if (!grid.waiting[1]) return NO_LEVEL;
  const reach = grid.level(1).largestSize * 2 + (grid.isForPairs ? grid.pairDistance : 0);
  grid.coarseCellSize = fastMin(fastMax(fastMax(1.02 * reach, spacing), grid.cellSize), LARGEST);
  const level = openLevel(grid, 1, NO_LEVEL);
  fillFromList(build, level, large, largeCount);
  return level;
}

/** The same as `fillHierarchy` for a plain grid or a hash. */
function fillTwoLevels(ctx: Context, build: GridBuild): Level {
  const grid = build.grid;
  const labels = build.labels;
  const count = build.count;
  const large = ctx.scratch.allocate(count);
  grid.fineLimit = grid.coarseLimit = chooseFineLimit(build.survey, grid);
  const largeCount = grid.slots.isSolid && count ? listLarge(grid, build.source, count, large) : 0;
  grid.waiting[0] = count - largeCount;
  chooseGeometry(build.survey, grid, grid.waiting[0], grid.level(0).largestSize, largeCount, build.bounds);
  let level = largeCount ? fillCoarseLevel(build, large, largeCount) : NO_LEVEL;

  if (grid.waiting[0]) {
    // It is quickest to find a fine bucket for every item, and then give the few large ones their labels back.
    const largeLabels = ctx.scratch.allocate(largeCount);
    gatherWords(largeLabels, labels, large, largeCount);
    labelAll(ctx, build, (level = openLevel(grid, 0, level)));
    for (let i = 0; i < largeCount; i++) labels[large[i]] = largeLabels[i];
  }
  ctx.scratch.free(large);
  if (level && countInBands(ctx, labels, count, grid.cursors, level.endBucket) > MAX_BUCKET)
    for (let each = grid.coarsest; each; each = each.next) evictOverfull(ctx, build, each);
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
  const mean = <f32>grid.waiting[0] / <f32>level.buckets;
  if (<f32>fullest > 2 * mean + 14) return 0;
  return level.cellSize / nthRoot(mean * unitBall(grid.dims), grid.dims);
}

/** With `withGaps`, tombstones are spread through the grid for moving items to replace. */
export function buildGrid(ctx: Context, build: GridBuild, withGaps: bool): void {
  const grid = build.grid;
  const slots = grid.slots;
  const count = build.count;
  const cursors = grid.cursors;
  build.labels = ctx.scratch.allocate(count);
  clearWords(grid.waiting, SIZE_CLASSES + 1);
  for (let sizeClass = 0; sizeClass < SIZE_CLASSES; sizeClass++) grid.level(sizeClass).largestSize = 0;
  grid.coarsest = NO_LEVEL;
  const finest = grid.isHierarchical ? fillHierarchy(ctx, build) : fillTwoLevels(ctx, build);
  const buckets = finest ? finest.endBucket : 0;

  const spilled = grid.waiting[SIZE_CLASSES];
  const gaps = withGaps ? (count - spilled) / 3 : 0;
  grid.evenRadius = findEvenRadius(grid, finest, findStarts(cursors, buckets, 0));
  cursors[buckets] = count - spilled;
  if (gaps) spread(cursors, buckets, count - spilled, gaps);
  const end = cursors[buckets];

  // Only the items' places in the source are sorted. The rest is then read again, by id.
  let idsOfPlaces = words(0);
  if (build.source == slots) {
    copyWords((idsOfPlaces = ctx.scratch.allocate(count + 1).from(1)), slots.ids, count);
    idsOfPlaces[NONE] = NONE;
  }
  if (gaps) fillWords(slots.ids, NONE, end);
  // Each cursor stops at its bucket's last item, so a gap belongs to the bucket that follows it.
  cursors[grid.spillBucket] = end;
  placeInBands(ctx, build.labels, count, cursors, buckets, slots.ids, 0);
  grid.starts[0] = 0;
  grid.starts[buckets] = end;
  loadSlots(ctx, slots, build.items, end + spilled, gaps ? Source.IdsWithGaps : Source.Ids, idsOfPlaces);
  ctx.scratch.free(build.labels);
  if (grid.baseClass) markAllDenseCells(grid);

  grid.end = end;
  grid.builtSize = count;
  grid.builtSpill = spilled;
  buildTree(ctx, grid.tree, end, spilled, null);
}

/** Puts all of the first `count` slots in the tree. The cells keep their geometry. */
export function spillAll(ctx: Context, grid: Grid, count: i32): void {
  grid.coarsest = NO_LEVEL;
  grid.end = 0;
  grid.builtSize = grid.builtSpill = count;
  buildTree(ctx, grid.tree, 0, count, null);
}
