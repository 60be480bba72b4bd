// Builds quadtrees and octrees that halve space. One counting sort by Morton key settles several
// levels at once; a cell that is still overfull is then keyed again within its own bounds.

import { BOX_BYTES, Box } from '../../base/box';
import { Reals, Words, clearWords, copyDisjoint, gatherWords } from '../../base/pointer';
import { D2, D3, dimsOf, is3D } from '../../base/tags';
import { Limit } from '../../protocol';
import { countLabels, findStarts, placeByLabel } from '../../select/counting';
import { scratch } from '../../workspace/workspace';
import { buildBinary } from './binary';
import { firstColumn } from './column-set';
import { MAX_KEYS, canResolve, findKeys, planeAt } from './morton-keys';
import { Kind, Link, Node } from './node';
import { centreOf, closeCell, halvingsLeft, openCell, orthantAt, orthantLink, shrinkTo } from './orthant';
import { makeLeaf, summarise } from './summary';
import { Tree } from './tree';

/** A sort has up to this many times the keys that evenly spread items would need, as few are spread evenly. */
const KEY_SURPLUS = 8;

const FIRST_FEW = 8;

/** The latest sort. Its nodes are all made before the next begins. */
@unmanaged
class Sort {
  /** The first of its slots. */
  start: i32;
  /** How many steps its keys cut `sortedCell` into, along each axis. */
  steps: i32;
}

const sort = changetype<Sort>(memory.data(offsetof<Sort>(), 4));
const sortedCell = changetype<Box>(memory.data(BOX_BYTES, 8));

// Temporaries, which no function keeps across a recursive call.
const box = changetype<Box>(memory.data(BOX_BYTES, 8));
const centre = changetype<Reals>(memory.data(12, 4));

/** Whether the items in `extent` lie in more than one orthant of a cell. Sets `centre` to the cell's. */
function isSeparated(extent: Box, cell: Box, dims: i32): bool {
  centreOf(cell, centre);
  return orthantAt(extent.lo, centre, dims) != orthantAt(extent.hi, centre, dims);
}

/**
 * Shrinks `cell` until its centre separates the items in `extent`, skipping a chain of single children. Returns how
 * many more times `maxDepth` lets it be halved: 0 if the items cannot be separated within that.
 */
function skipSingleChildren(tree: Tree, cell: Box, extent: Box): i32 {
  const dims = tree.dims;
  for (let halvings = halvingsLeft(tree, cell); halvings > 0; halvings--) {
    if (isSeparated(extent, cell, dims)) return halvings;
    shrinkTo(cell, centre, orthantAt(extent.lo, centre, dims), dims);
  }
  return 0;
}

/** Enough levels that one sort finds most leaves, if the key, the scratch and float32 allow. */
function chooseLevels(tree: Tree, count: i32, maxLevels: i32): i32 {
  const dims = tree.dims;
  // At worst, even items fill one level of cells just past `leafSize`, and each of those is split.
  const evenKeys = min(count / tree.leafSize, MAX_KEYS) << dims;
  const maxKeys = min(evenKeys * KEY_SURPLUS, min(MAX_KEYS, scratch.length));
  let levels = min((31 - clz(maxKeys)) / dims, maxLevels);
  while (levels > 1 && !canResolve(sortedCell, dims, 1 << levels)) levels--;
  return levels;
}

/** Sorts the slots by key. Afterwards `offsets[key]` items have a lower key, for every key up to `keyCount`. */
function sortByKey(tree: Tree, count: i32, offsets: Words, keyCount: i32): void {
  const keys = scratch.allocate(count);
  const order = scratch.allocate(count);
  findKeys(tree.slots, sort.start, count, sortedCell, sort.steps, keys);

  // Placing turns each key's start into its end, which is the start of the next.
  const table = offsets.from(1);
  clearWords(offsets, keyCount + 1);
  countLabels(keys, count, table);
  findStarts(table, keyCount, 0);
  placeByLabel(keys, count, table, order, 0);

  const reordered = keys;
  for (let columns = tree.varyingColumns; columns; columns &= columns - 1) {
    const column = tree.slots.column(firstColumn(columns)).from(sort.start);
    gatherWords(reordered, column, order, count);
    copyDisjoint(column, reordered, count);
  }
  scratch.free(keys);
}

@inline function setSpan(axis: i32, firstStep: i32, steps: i32): void {
  box.lo[axis] = planeAt(sortedCell, axis, sort.steps, firstStep);
  centre[axis] = planeAt(sortedCell, axis, sort.steps, firstStep + (steps >> 1));
  box.hi[axis] = planeAt(sortedCell, axis, sort.steps, firstStep + steps);
}

/** Opens the cell that begins at steps `x`, `y` and `z` of the sorted cell, and is `steps` wide. */
@inline function openCellAt<D>(tree: Tree, link: Link, x: i32, y: i32, z: i32, steps: i32): Node {
  setSpan(0, x, steps);
  setSpan(1, y, steps);
  if (is3D<D>()) setSpan(2, z, steps);
  return openCell(tree, link, box, centre);
}

/** Gives a link its sorted slots, and says whether they are few enough for a leaf. */
@inline function assignSlots(tree: Tree, link: Link, offset: i32, count: i32): bool {
  link.start = sort.start + offset;
  link.count = link.capacity = count;
  const fits = count <= tree.leafSize;
  tree.pending -= select(count, 0, fits);
  return fits;
}

/**
 * Splits an overfull leaf as far as the keys tell, which may leave smaller ones overfull. Its cell is given as for
 * `openCellAt`, and `offsets` begins at its first key.
 */
function makeNodes<D>(tree: Tree, link: Link, offsets: Words, x: i32, y: i32, z: i32, steps: i32): void {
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
      if (link.isLeaf) openCellAt<D>(tree, link, x, y, z, steps);
      orthant = orthantLink(tree, link.child, which);
      if (assignSlots(tree, orthant, offsets[0], count)) continue;
    }
    makeNodes<D>(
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

function sortAndMakeNodes<D>(tree: Tree, link: Link, start: i32, count: i32, levels: i32): void {
  const keyCount = 1 << (tree.dims * levels);
  const offsets = scratch.allocate(keyCount + 1);
  sort.start = start;
  sort.steps = 1 << levels;
  sortByKey(tree, count, offsets, keyCount);
  assignSlots(tree, link, 0, count);
  makeNodes<D>(tree, link, offsets, 0, 0, 0, sort.steps);
  scratch.free(offsets);
}

/** Splits the overfull leaves that `makeNodes` left, and summarises all. */
function finish(tree: Tree, link: Link, sorts: i32): void {
  if (link.isLeaf) return buildMorton(tree, link, link.start, link.count, sorts);
  for (let which = 0; which < 1 << tree.dims; which++) {
    const orthant = orthantLink(tree, link.child, which);
    if (orthant.count > tree.leafSize) finish(tree, orthant, sorts);
    else if (orthant.count) summarise(tree, orthant);
  }
  closeCell(tree, link);
}

/** `sorts` counts those that these items have been through. */
export function buildMorton(tree: Tree, link: Link, start: i32, count: i32, sorts: i32 = 0): void {
  if (count <= tree.leafSize) return makeLeaf(tree, link, start, count);
  link.readCell(sortedCell);
  // The first few items usually show that there is no level to skip, which spares measuring them all.
  tree.slots.measure(start, min(count, FIRST_FEW), box);
  if (!isSeparated(box, sortedCell, tree.dims)) tree.slots.measure(start, count, box);
  const isPile = box.widestSide(tree.dims) == 0;
  const maySplit = !isPile && !tree.isShortOfNodes && sorts <= Limit.Depth;
  const maxLevels = maySplit ? skipSingleChildren(tree, sortedCell, box) : 0;
  if (!maxLevels) return buildBinary(tree, link, start, count, Kind.Overflow, 0);

  const levels = chooseLevels(tree, count, maxLevels);
  if (tree.dims == 2) sortAndMakeNodes<D2>(tree, link, start, count, levels);
  else sortAndMakeNodes<D3>(tree, link, start, count, levels);
  finish(tree, link, sorts + 1);
}
