// Builds quadtrees and octrees that halve space. One counting sort by Morton key settles several
// levels at once; a cell that is still overfull is then keyed again within its own bounds.

import { F, I, LANES } from 'lanes';
import { BOX_BYTES, Box } from '../../base/box';
import { Reals, Words, clearWords } from '../../base/pointer';
import { D2, D3, dimsOf, is3D } from '../../base/tags';
import { Limit } from '../../protocol';
import { countLabels, findStarts, placeByLabel } from '../../select/counting';
import { scratch } from '../../workspace/workspace';
import { reorderSlots } from '../reorder';
import { buildBinary } from './binary';
import { Kind, Link } from './node';
import { centreOf, closeCell, halvingsLeft, openCell, orthantAt, orthantLink, shrinkTo } from './orthant';
import { makeLeaf, summarise } from './summary';
import { Tree } from './tree';

/** A wider key makes a histogram that falls out of the cache. */
const KEY_BITS = 16;

const extent = changetype<Box>(memory.data(BOX_BYTES, 8));
const cells = changetype<Box>(memory.data((KEY_BITS / 2 + 1) * BOX_BYTES, 8));
const centre = changetype<Reals>(memory.data(12, 4));
/** Half the sides of a cell, for each level of a key. Keys and nodes both add these, so they agree on every plane. */
const halves = changetype<Reals>(memory.data((KEY_BITS / 2) * 12, 4));

/**
 * Halves `cell` until its centre parts the items, skipping a chain of single children. Returns the
 * halvings left then.
 */
function skipSingleChildren(tree: Tree, cell: Box): i32 {
  const dims = tree.dims;
  if (extent.widestSide(dims) == 0) return 0;
  for (let left = halvingsLeft(tree, cell); left > 0; left--) {
    centreOf(cell, centre);
    const which = orthantAt(extent.lo, centre, dims);
    if (which != orthantAt(extent.hi, centre, dims)) return left;
    shrinkTo(cell, centre, which, dims);
  }
  return 0;
}

/** Finds keys by bisection, which unlike scaling puts every item on the same side as the planes do. */
function findKeys<D>(tree: Tree, start: i32, count: i32, levels: i32, keys: Words): void {
  const xs = tree.slots.field(0).from(start);
  const ys = tree.slots.field(1).from(start);
  const zs = tree.slots.field(dimsOf<D>() - 1).from(start);
  const last = halves.from(levels * 3);
  let i = 0;
  do {
    const x = F.load(xs.at(i));
    const y = F.load(ys.at(i));
    const z = F.load(zs.at(i));
    let loX = F.splatAt(cells.lo.at(0));
    let loY = F.splatAt(cells.lo.at(1));
    let loZ = F.splatAt(cells.lo.at(2));
    let key = I.splat(0);
    let half = halves;
    do {
      if (is3D<D>()) {
        const halfZ = F.splatAt(half.at(2));
        const aboveZ = F.atMost(F.add(loZ, halfZ), z);
        loZ = F.add(loZ, F.orZero(aboveZ, halfZ));
        key = I.tally(I.add(key, key), aboveZ);
      }
      const halfY = F.splatAt(half.at(1));
      const aboveY = F.atMost(F.add(loY, halfY), y);
      loY = F.add(loY, F.orZero(aboveY, halfY));
      const halfX = F.splatAt(half.at(0));
      const aboveX = F.atMost(F.add(loX, halfX), x);
      loX = F.add(loX, F.orZero(aboveX, halfX));
      key = I.tally(I.add(key, key), aboveY);
      key = I.tally(I.add(key, key), aboveX);
    } while ((half = half.from(3)) != last);
    I.store(keys.at(i), key);
  } while ((i += LANES) < count);
}

/**
 * Makes nodes from the sorted keys' table, where `ends[key]` is the slot after the key's last. Leaves
 * may be overfull.
 */
function makeNodes(tree: Tree, link: Link, cell: Box, half: Reals, ends: Words, buckets: i32): void {
  const start = ends[-1];
  const count = ends[buckets - 1] - start;
  if (count <= tree.leafSize || buckets == 1 || tree.isShortOfNodes) {
    link.start = start;
    link.count = count;
    if (count <= tree.leafSize) tree.pending -= count;
    return;
  }

  const dims = tree.dims;
  const each = buckets >> dims;
  // If one orthant has all the items, it takes this cell's place and no node is made.
  let only = -1;
  for (let which = 0; which < 1 << dims; which++) {
    if (ends[(which + 1) * each - 1] - ends[which * each - 1] == count) only = which;
  }
  for (let which = max(only, 0); which < (only < 0 ? 1 << dims : only + 1); which++) {
    for (let axis = 0; axis < dims; axis++) centre[axis] = cell.lo[axis] + half[axis];
    if (only < 0 && which == 0) openCell(tree, link, cell, centre);
    cell.next.copy(cell);
    shrinkTo(cell.next, centre, which, dims);
    makeNodes(
      tree,
      only < 0 ? orthantLink(tree, link.child, which) : link,
      cell.next,
      half.from(3),
      ends.from(which * each),
      each,
    );
  }
}

/** Splits the overfull leaves that `makeNodes` left, and summarises all. */
function finishLeaves(tree: Tree, link: Link, passes: i32): void {
  if (!link.isLeaf) {
    for (let which = 0; which < 1 << tree.dims; which++) finishLeaves(tree, orthantLink(tree, link.child, which), passes);
    closeCell(tree, link);
  } else if (link.count > tree.leafSize) buildMorton(tree, link, link.start, link.count, passes);
  else if ((link.capacity = link.count)) summarise(tree, link);
}

/** `passes` counts the sorts that these items have been through. */
export function buildMorton(tree: Tree, link: Link, start: i32, count: i32, passes: i32 = 0): void {
  if (count <= tree.leafSize) return makeLeaf(tree, link, start, count);
  const slots = tree.slots;
  const dims = tree.dims;

  slots.measure(start, count, extent);
  link.readCell(cells);
  const left = tree.isShortOfNodes || passes > Limit.Depth ? 0 : skipSingleChildren(tree, cells);
  if (!left) return buildBinary(tree, link, start, count, Kind.Overflow, 0);

  // Enough levels that most leaves are found in this pass.
  let levels = 1;
  const mostBuckets = min(1 << KEY_BITS, min(scratch.length, (count / tree.leafSize) << (dims + 2)));
  while (levels < left && 1 << (dims * (levels + 1)) <= mostBuckets) levels++;
  const buckets = 1 << (dims * levels);

  const ends = scratch.allocate(buckets);
  const keys = scratch.allocate(count);
  const order = scratch.allocate(count);
  for (let i = 0; i < 3 * levels; i++) halves[i] = (i < 3 ? cells.side(i) : halves[i - 3]) / 2;
  if (dims == 2) findKeys<D2>(tree, start, count, levels, keys);
  else findKeys<D3>(tree, start, count, levels, keys);

  clearWords(ends, buckets);
  countLabels(keys, count, ends);
  findStarts(ends, buckets, start);
  placeByLabel(keys, count, ends, order.from(-start), start);
  ends[-1] = start;
  reorderSlots(slots, start, order, count, true);

  makeNodes(tree, link, cells, halves, ends, buckets);
  scratch.free(ends);
  finishLeaves(tree, link, passes + 1);
}
