// What a link knows about the items below it: their count, box, layers and lowest id.

import { F, Floats, I, LANES, M, Mask } from 'lanes';
import { fastMax, fastMin } from '../../base/numbers';
import { Reals } from '../../base/pointer';
import { D2, D3, is3D, zAxis } from '../../base/tags';
import { Link, Node, SCATTERED } from './node';
import { Tree } from './tree';

@inline function setSlabAround(tree: Tree, leaf: Link, slab: i32, lo: Floats, hi: Floats): void {
  leaf.boxes.setSlab(slab, F.least(lo) - tree.margin, F.greatest(hi) + tree.margin);
}

/** The vector at `last` in a column, with the item at `start` standing in for lanes that are not live. */
@inline function loadLast(column: Reals, start: i32, last: i32, live: Mask): Floats {
  return F.choose(live, F.load(column.at(last)), F.splatAt(column.at(start)));
}

/** All but the sizes, in one loop: leaves differ in length, so the end of each loop is a misprediction. */
function summariseCentres<D>(tree: Tree, leaf: Link): void {
  const slots = tree.slots;
  const ids = slots.ids;
  const layerSets = slots.layers;
  const xs = slots.field(0);
  const ys = slots.field(1);
  const zs = slots.field(zAxis<D>());
  const start = leaf.start;
  // The last vector first, so that the loop needs no mask.
  const last = start + ((leaf.count - 1) & -LANES);
  const live = M.first(leaf.end - last);
  let layers = I.choose(live, I.load(layerSets.at(last)), I.splatAt(layerSets.at(start)));
  let lowestId = I.choose(live, I.load(ids.at(last)), I.splatAt(ids.at(start)));
  let loX = loadLast(xs, start, last, live);
  let loY = loadLast(ys, start, last, live);
  let loZ = loadLast(zs, start, last, live);
  let hiX = loX;
  let hiY = loY;
  let hiZ = loZ;
  for (let slot = start; slot < last; slot += LANES) {
    layers = I.or(layers, I.load(layerSets.at(slot)));
    lowestId = I.min(lowestId, I.load(ids.at(slot)));
    const x = F.load(xs.at(slot));
    const y = F.load(ys.at(slot));
    loX = F.min(loX, x);
    hiX = F.max(hiX, x);
    loY = F.min(loY, y);
    hiY = F.max(hiY, y);
    if (!is3D<D>()) continue;
    const z = F.load(zs.at(slot));
    loZ = F.min(loZ, z);
    hiZ = F.max(hiZ, z);
  }
  leaf.layers = I.union(layers);
  leaf.lowestId = I.least(lowestId);
  setSlabAround(tree, leaf, tree.centreSlab, loX, hiX);
  setSlabAround(tree, leaf, tree.centreSlab + 1, loY, hiY);
  if (is3D<D>()) setSlabAround(tree, leaf, tree.centreSlab + 2, loZ, hiZ);
}

function summariseSolids(tree: Tree, leaf: Link): void {
  const slots = tree.slots;
  const start = leaf.start;
  const end = leaf.end;
  for (let axis = 0; axis < tree.dims; axis++) {
    const column = slots.field(axis);
    const first = F.splatAt(column.at(start));
    let lo = first;
    let hi = first;
    for (let slot = start; slot < end; slot += LANES) {
      const live = M.first(end - slot);
      const x = F.load(column.at(slot));
      const half = slots.halfExtents(slot, axis);
      lo = F.min(lo, F.choose(live, F.sub(x, half), first));
      hi = F.max(hi, F.choose(live, F.add(x, half), first));
    }
    setSlabAround(tree, leaf, axis, lo, hi);
  }
}

function summariseLeaf(tree: Tree, leaf: Link): void {
  if (!leaf.count) return summariseEmpty(tree, leaf);
  if (tree.dims == 2) summariseCentres<D2>(tree, leaf);
  else summariseCentres<D3>(tree, leaf);
  if (tree.slots.isSolid) summariseSolids(tree, leaf);
}

function summariseEmpty(tree: Tree, leaf: Link): void {
  leaf.layers = 0;
  leaf.lowestId = i32.MAX_VALUE;
  for (let slab = 0; slab < tree.slabs; slab++) leaf.boxes.setSlab(slab, Infinity, -Infinity);
}

/** The first slot of a node's items, if its lanes' ranges follow each other with no gap. */
function findRangeStart(node: Node): i32 {
  let first = SCATTERED;
  for (let lane = 3; lane >= 0; lane--) {
    const link = node.link(lane);
    if (!link.count) continue;
    if (link.firstSlot == SCATTERED || (first != SCATTERED && link.firstSlot + link.count != first)) return SCATTERED;
    first = link.firstSlot;
  }
  return first;
}

function summariseBranch(tree: Tree, link: Link): void {
  const node = link.child;
  let count = I.splat(0);
  let layers = I.splat(0);
  let lowestId = I.splat(i32.MAX_VALUE);
  for (let lane = 0; lane < 4; lane += LANES) {
    count = I.add(count, I.load(node.link(lane).countAt));
    layers = I.or(layers, I.load(node.link(lane).layersAt));
    lowestId = I.min(lowestId, I.load(node.link(lane).lowestIdAt));
  }
  link.rangeStart = findRangeStart(node);
  link.count = I.sum(count);
  link.layers = I.union(layers);
  link.lowestId = I.least(lowestId);

  for (let slab = 0; slab < tree.slabs; slab++) {
    let lo = node.link(0).boxes.lows(slab);
    let hi = node.link(0).boxes.highs(slab);
    for (let lane = LANES; lane < 4; lane += LANES) {
      lo = F.min(lo, node.link(lane).boxes.lows(slab));
      hi = F.max(hi, node.link(lane).boxes.highs(slab));
    }
    link.boxes.setSlab(slab, F.least(lo), F.greatest(hi));
  }
}

/** Recomputes a link from its items, or from the links just below it. */
export function summarise(tree: Tree, link: Link): void {
  if (link.isLeaf) summariseLeaf(tree, link);
  else summariseBranch(tree, link);
}

/** Recomputes a link and all above it. */
export function refitUpward(tree: Tree, link: Link): void {
  for (; changetype<usize>(link); link = link.up) summarise(tree, link);
}

@inline function coversSlab(link: Link, slab: i32, lo: f32, hi: f32): i32 {
  return i32(link.lo(slab) <= lo) & i32(hi <= link.hi(slab));
}

/** Whether a link's summary, but for its count, already accounts for the item in a slot. */
export function covers(tree: Tree, link: Link, slot: i32): bool {
  const slots = tree.slots;
  const centreSlab = tree.centreSlab;
  let covered = i32(!(slots.layers[slot] & ~link.layers));
  for (let axis = 0; axis < tree.dims; axis++) {
    const x = slots.field(axis)[slot];
    covered &= coversSlab(link, centreSlab + axis, x, x);
    if (!centreSlab) continue;
    const half = F.first(slots.halfExtents(slot, axis));
    covered &= coversSlab(link, axis, x - half, x + half);
  }
  return covered != 0;
}

@inline function widenSlab(link: Link, slab: i32, lo: f32, hi: f32, margin: f32): void {
  link.boxes.setSlab(slab, fastMin(link.lo(slab), lo - margin), fastMax(link.hi(slab), hi + margin));
}

/** Widens a link to account for the item in a slot, and those above it as far as need be. */
export function widenUpward(tree: Tree, link: Link, slot: i32): void {
  const slots = tree.slots;
  const centreSlab = tree.centreSlab;
  const margin = tree.margin;
  const id = slots.ids[slot];
  for (; changetype<usize>(link); link = link.up) {
    if (margin == 0 && link.lowestId <= id && covers(tree, link, slot)) return;
    link.layers |= slots.layers[slot];
    link.lowestId = min(link.lowestId, id);
    for (let axis = 0; axis < tree.dims; axis++) {
      const x = slots.field(axis)[slot];
      widenSlab(link, centreSlab + axis, x, x, margin);
      if (!centreSlab) continue;
      const half = F.first(slots.halfExtents(slot, axis));
      widenSlab(link, axis, x - half, x + half, margin);
    }
  }
}

/** Makes a finished leaf of a range of slots. */
export function makeLeaf(tree: Tree, link: Link, start: i32, count: i32): void {
  link.start = start;
  link.count = link.capacity = count;
  tree.pending -= count;
  summariseLeaf(tree, link);
}
