// Builds quadtrees and octrees that halve space. One counting sort by Morton key settles several
// levels at once; a cell that is still overfull is then keyed again within its own bounds.

import { Box } from '../../base/box';
import { PASS_PART } from '../../base/limits';
import { Words } from '../../base/pointer';
import { D2, D3, dimsOf, is3D } from '../../base/tags';
import { Context } from '../../context/context';
import { countParts, runJob } from '../../context/jobs';
import { listLengthFor } from '../../context/scratch';
import { Limit } from '../../protocol';
import { findStarts } from '../../select/counting';
import { Slots } from '../../store/slots';
import { countInBands, placeInBands } from '../bands';
import { reorderSlots } from '../filling';
import { buildBinary } from './binary';
import { MAX_KEYS, canResolve, findKeys, planeAt } from './morton-keys';
import { Kind, Link, Node } from './node';
import { centreOf, closeCell, halvingsLeft, openCell, orthantAt, orthantLink, shrinkTo } from './orthant';
import { makeLeaf, summarise } from './summary';
import { temporaries } from './temporaries';
import { Tree } from './tree';

/** A sort has up to this many times the keys that evenly spread items would need, as few are spread evenly. */
const KEY_SURPLUS = 8;

const FIRST_FEW = 8;

/** The latest sort. Its nodes are all made before the next begins. */
@unmanaged
class Sort {
  /** The first of its slots. */
  start: i32;
  /** How many steps its keys cut its cell into, along each axis. */
  steps: i32;
  slots: Slots;
  count: i32;
  keys: Words;

  @inline get cell(): Box {
    return changetype<Box>(changetype<usize>(this) + offsetof<Sort>());
  }
}

@inline function sortOf(ctx: Context): Sort {
  return temporaries(ctx).mortonSort<Sort>();
}

/** Whether the items in `extent` lie in more than one orthant of a cell. Sets the temporary centre to the cell's. */
function isSeparated(ctx: Context, extent: Box, cell: Box, dims: i32): bool {
  const centre = temporaries(ctx).centre;
  centreOf(cell, centre);
  return orthantAt(extent.lo, centre, dims) != orthantAt(extent.hi, centre, dims);
}

/**
 * Shrinks `cell` until its centre separates the items in `extent`, skipping a chain of single children. Returns how
 * many more times `maxDepth` lets it be halved: 0 if the items cannot be separated within that.
 */
function skipSingleChildren(ctx: Context, tree: Tree, cell: Box, extent: Box): i32 {
  const centre = temporaries(ctx).centre;
  const dims = tree.dims;
  for (let halvings = halvingsLeft(tree, cell); halvings > 0; halvings--) {
    if (isSeparated(ctx, extent, cell, dims)) return halvings;
    shrinkTo(cell, centre, orthantAt(extent.lo, centre, dims), dims);
  }
  return 0;
}

/** Enough levels that one sort finds most leaves, if the key, the scratch and float32 allow. */
function chooseLevels(ctx: Context, tree: Tree, count: i32, maxLevels: i32): i32 {
  const dims = tree.dims;
  // At worst, even items fill one level of cells just past `leafSize`, and each of those is split.
  const evenKeys = min(count / tree.leafSize, MAX_KEYS) << dims;
  const maxKeys = min(evenKeys * KEY_SURPLUS, min(MAX_KEYS, listLengthFor(tree.slots.idCount)));
  let levels = min((31 - clz(maxKeys)) / dims, maxLevels);
  while (levels > 1 && !canResolve(sortOf(ctx).cell, dims, 1 << levels)) levels--;
  return levels;
}

function keyPart(_ctx: Context, sort: Sort, part: i32): void {
  const first = part * PASS_PART;
  findKeys(
    sort.slots,
    sort.start + first,
    min(sort.count - first, PASS_PART),
    sort.cell,
    sort.steps,
    sort.keys.from(first),
  );
}

/** Sorts the slots by key. Afterwards `offsets[key]` items have a lower key, for every key up to `keyCount`. */
function sortByKey(ctx: Context, tree: Tree, count: i32, offsets: Words, keyCount: i32): void {
  const sort = sortOf(ctx);
  const order = ctx.scratch.allocate(count);
  sort.slots = tree.slots;
  sort.count = count;
  sort.keys = ctx.scratch.allocate(count);
  runJob<Sort>(ctx, keyPart, sort, countParts(count, PASS_PART));

  // Placing turns each key's start into its end, which is the start of the next.
  const table = offsets.from(1);
  offsets[0] = 0;
  countInBands(ctx, sort.keys, count, table, keyCount);
  findStarts(table, keyCount, 0);
  placeInBands(ctx, sort.keys, count, table, keyCount, order, sort.start);
  ctx.scratch.free(sort.keys);
  reorderSlots(ctx, tree.slots, tree.varyingColumns, sort.start, order, count);
  ctx.scratch.free(order);
}

@inline function setSpan(ctx: Context, axis: i32, firstStep: i32, steps: i32): void {
  const sort = sortOf(ctx);
  const sortedCell = sortOf(ctx).cell;
  const box = temporaries(ctx).box;
  box.lo[axis] = planeAt(sortedCell, axis, sort.steps, firstStep);
  temporaries(ctx).centre[axis] = planeAt(sortedCell, axis, sort.steps, firstStep + (steps >> 1));
  box.hi[axis] = planeAt(sortedCell, axis, sort.steps, firstStep + steps);
}

/** Opens the cell that begins at steps `x`, `y` and `z` of the sorted cell, and is `steps` wide. */
@inline function openCellAt<D>(ctx: Context, tree: Tree, link: Link, x: i32, y: i32, z: i32, steps: i32): Node {
  setSpan(ctx, 0, x, steps);
  setSpan(ctx, 1, y, steps);
  if (is3D<D>()) setSpan(ctx, 2, z, steps);
  return openCell(tree, link, temporaries(ctx).box, temporaries(ctx).centre);
}

/** Gives a link its sorted slots, and says whether they are few enough for a leaf. */
@inline function assignSlots(ctx: Context, tree: Tree, link: Link, offset: i32, count: i32): bool {
  link.start = sortOf(ctx).start + offset;
  link.count = link.capacity = count;
  const fits = count <= tree.leafSize;
  tree.pending -= select(count, 0, fits);
  return fits;
}

/**
 * Splits an overfull leaf as far as the keys tell, which may leave smaller ones overfull. Its cell is given as for
 * `openCellAt`, and `offsets` begins at its first key.
 */
function makeNodes<D>(ctx: Context, tree: Tree, link: Link, offsets: Words, x: i32, y: i32, z: i32, steps: i32): void {
  if (steps == 1 || tree.isShortOfNodes) return;
  const half = steps >> 1;
  const keysEach = is3D<D>() ? half * half * half : half * half;
  const total = link.count;
  for (let which = 0; which < 1 << dimsOf<D>(); which++, offsets = offsets.from(keysEach)) {
    const count = offsets[keysEach] - offsets[0];
    if (!count) continue;
    // An orthant that has all the items takes this cell's place, and no node is made.
    let orthant = link;
    if (count < total) {
      if (link.isLeaf) openCellAt<D>(ctx, tree, link, x, y, z, steps);
      orthant = orthantLink(tree, link.child, which);
      if (assignSlots(ctx, tree, orthant, offsets[0], count)) continue;
    }
    makeNodes<D>(
      ctx,
      tree,
      orthant,
      offsets,
      x + half * (which & 1),
      y + half * ((which >> 1) & 1),
      z + half * (which >> 2),
      half,
    );
  }
}

function sortAndMakeNodes<D>(ctx: Context, tree: Tree, link: Link, start: i32, count: i32, levels: i32): void {
  const sort = sortOf(ctx);
  const keyCount = 1 << (tree.dims * levels);
  const offsets = ctx.scratch.allocate(keyCount + 1);
  sort.start = start;
  sort.steps = 1 << levels;
  sortByKey(ctx, tree, count, offsets, keyCount);
  assignSlots(ctx, tree, link, 0, count);
  makeNodes<D>(ctx, tree, link, offsets, 0, 0, 0, sort.steps);
  ctx.scratch.free(offsets);
}

/** Splits the overfull leaves that `makeNodes` left, and summarises all. */
export function finishMorton(ctx: Context, tree: Tree, link: Link, sorts: i32): void {
  if (tree.defer(link, link.start, link.count)) return;
  if (link.isLeaf) return buildMorton(ctx, tree, link, link.start, link.count, sorts);
  for (let which = 0; which < 1 << tree.dims; which++) {
    const orthant = orthantLink(tree, link.child, which);
    if (orthant.count > tree.leafSize) finishMorton(ctx, tree, orthant, sorts);
    else if (orthant.count) summarise(tree, orthant);
  }
  closeCell(tree, link);
}

/** `sorts` counts those that these items have been through. */
export function buildMorton(ctx: Context, tree: Tree, link: Link, start: i32, count: i32, sorts: i32 = 0): void {
  const sortedCell = sortOf(ctx).cell;
  const box = temporaries(ctx).box;
  if (count <= tree.leafSize) return makeLeaf(tree, link, start, count);
  link.readCell(sortedCell);
  // The first few items usually show that there is no level to skip, which spares measuring them all.
  tree.slots.measure(start, min(count, FIRST_FEW), box);
  if (!isSeparated(ctx, box, sortedCell, tree.dims)) tree.slots.measure(start, count, box);
  const isPile = box.widestSide(tree.dims) == 0;
  const maySplit = !isPile && !tree.isShortOfNodes && sorts <= Limit.Depth;
  const maxLevels = maySplit ? skipSingleChildren(ctx, tree, sortedCell, box) : 0;
  if (!maxLevels) return buildBinary(ctx, tree, link, start, count, Kind.Overflow, 0);

  const levels = chooseLevels(ctx, tree, count, maxLevels);
  if (tree.dims == 2) sortAndMakeNodes<D2>(ctx, tree, link, start, count, levels);
  else sortAndMakeNodes<D3>(ctx, tree, link, start, count, levels);
  finishMorton(ctx, tree, link, sorts + 1);
}
