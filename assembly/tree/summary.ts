// What a link knows about the items below it: their count, box, layers and lowest id.

import { F, I, LANES, M } from 'lanes';
import { BOX_BYTES, Box } from '../memory/box';
import { reachAt, readBox } from '../shape/item';
import { greater, lesser } from '../shape/numbers';
import { Link } from './node';
import { Tree } from './tree';

const itemBox = changetype<Box>(memory.data(BOX_BYTES, 8));

function summariseLeaf(tree: Tree, leaf: Link): void {
  const slots = tree.slots;
  const start = leaf.start;
  const end = leaf.end;
  const margin = tree.margin;
  const centreRow = tree.centreRow;
  const above = F.splat(Infinity);
  const below = F.splat(-Infinity);

  let layers = I.splat(0);
  let lowestId = I.splat(i32.MAX_VALUE);
  for (let slot = start; slot < end; slot += LANES) {
    const live = M.first(end - slot);
    layers = I.choose(live, I.or(layers, I.load(slots.layers.at(slot))), layers);
    lowestId = I.choose(live, I.min(lowestId, I.load(slots.ids.at(slot))), lowestId);
  }
  leaf.layers = I.union(layers);
  leaf.lowestId = I.least(lowestId);

  for (let row = 0; row < tree.rows; row++) {
    const axis = row < centreRow ? row : row - centreRow;
    const column = slots.field(axis);
    let lo = above;
    let hi = below;
    for (let slot = start; slot < end; slot += LANES) {
      const live = M.first(end - slot);
      const x = F.load(column.at(slot));
      const reach = row < centreRow ? reachAt(slots, slot, axis) : F.splat(0);
      lo = F.min(lo, F.choose(live, F.sub(x, reach), above));
      hi = F.max(hi, F.choose(live, F.add(x, reach), below));
    }
    leaf.setRow(row, F.least(lo) - margin, F.greatest(hi) + margin);
  }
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
  link.count = I.sum(count);
  link.layers = I.union(layers);
  link.lowestId = I.least(lowestId);

  for (let row = 0; row < tree.rows; row++) {
    let lo = node.link(0).lows(row);
    let hi = node.link(0).highs(row);
    for (let lane = LANES; lane < 4; lane += LANES) {
      lo = F.min(lo, node.link(lane).lows(row));
      hi = F.max(hi, node.link(lane).highs(row));
    }
    link.setRow(row, F.least(lo), F.greatest(hi));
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

/** Recomputes a link and all below it. */
export function refitDownward(tree: Tree, link: Link): void {
  if (!link.isLeaf) for (let lane = 0; lane < 4; lane++) refitDownward(tree, link.child.link(lane));
  summarise(tree, link);
}

@inline function coversRow(link: Link, row: i32, lo: f32, hi: f32): i32 {
  return i32(link.lo(row) <= lo) & i32(hi <= link.hi(row));
}

/** Whether a link's summary, but for its count, already accounts for the item in a slot. */
@inline export function covers(tree: Tree, link: Link, slot: i32): bool {
  const slots = tree.slots;
  const centreRow = tree.centreRow;
  let covered = i32(!(slots.layers[slot] & ~link.layers));
  for (let axis = 0; axis < tree.dims; axis++) {
    const x = slots.field(axis)[slot];
    covered &= coversRow(link, centreRow + axis, x, x);
  }
  if (centreRow) {
    readBox(slots, slot, itemBox);
    for (let axis = 0; axis < tree.dims; axis++) covered &= coversRow(link, axis, itemBox.lo[axis], itemBox.hi[axis]);
  }
  return covered != 0;
}

@inline function widenRow(link: Link, row: i32, lo: f32, hi: f32, margin: f32): void {
  link.setRow(row, lesser(link.lo(row), lo - margin), greater(link.hi(row), hi + margin));
}

/** Widens a link to account for the item in a slot, and those above it as far as need be. */
export function widenUpward(tree: Tree, link: Link, slot: i32): void {
  const slots = tree.slots;
  const centreRow = tree.centreRow;
  const margin = tree.margin;
  const id = slots.ids[slot];
  if (centreRow) readBox(slots, slot, itemBox);
  for (; changetype<usize>(link); link = link.up) {
    if (margin == 0 && link.lowestId <= id && covers(tree, link, slot)) return;
    link.layers |= slots.layers[slot];
    link.lowestId = min(link.lowestId, id);
    for (let axis = 0; axis < tree.dims; axis++) {
      const x = slots.field(axis)[slot];
      widenRow(link, centreRow + axis, x, x, margin);
      if (centreRow) widenRow(link, axis, itemBox.lo[axis], itemBox.hi[axis], margin);
    }
  }
}

/** Makes a finished leaf of a range of slots. */
export function makeLeaf(tree: Tree, link: Link, start: i32, count: i32): void {
  link.start = start;
  link.count = link.room = count;
  tree.pending -= count;
  summariseLeaf(tree, link);
}
