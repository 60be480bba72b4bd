// Looking inside: counting a structure's cells, listing them, or finding one.

import { findGridCell, tourGrid } from '../grid/cells';
import { realArgs } from '../memory/args';
import { BOX_BYTES, Box } from '../memory/box';
import { outbox } from '../memory/outbox';
import { Reals, Words } from '../memory/run';
import { Arg } from '../protocol';
import { findOnlyCell } from '../scan/cells';
import { found } from '../select/list';
import { sort } from '../select/sort';
import { tourTree } from '../tree/cells';
import { Link } from '../tree/node';
import { Tree } from '../tree/tree';
import { World } from './world';

const enum Errand {
  Count,
  List,
  Find,
}

const NO_COORDS = changetype<Words>(0);
const bestCell = changetype<Box>(memory.data(BOX_BYTES, 8));

@inline function sought(): Reals {
  return realArgs.from(Arg.Point);
}

function nearestCentre(tree: Tree, leaf: Link): f32 {
  const slots = tree.slots.scratch.order;
  let nearest: f32 = Infinity;
  for (let i = 0, count = tree.listSlots(leaf, slots, 0); i < count; i++) {
    let distance: f32 = 0;
    for (let axis = 0; axis < tree.dims; axis++) distance += abs(tree.slots.field(axis)[slots[i]] - sought()[axis]);
    nearest = min(nearest, distance);
  }
  return nearest;
}

/** What a tour of the cells reports to. */
@unmanaged
export class Census {
  errand: Errand;
  dims: i32;
  cells: i32;
  depth: i32;
  bestLeaf: Link | null;
  bestDistance: f32;

  meet(cell: Box, coords: Words, depth: i32, count: i32, leaf: bool): void {
    this.cells++;
    this.depth = max(this.depth, depth);
    if (this.errand != Errand.Count) outbox.postCell(cell, coords, depth, count, leaf);
  }

  /** Returns whether to go on into the branch. */
  meetBranch(cell: Box, depth: i32, count: i32): bool {
    if (this.errand == Errand.Find) return cell.holds(sought(), this.dims);
    this.meet(cell, NO_COORDS, depth, count, false);
    return true;
  }

  /** Leaves share borders, and those of a BVH overlap. Of several, the point is in the one with the nearest item. */
  meetLeaf(tree: Tree, leaf: Link | null, cell: Box, depth: i32): void {
    if (this.errand != Errand.Find) return this.meet(cell, NO_COORDS, depth, leaf ? leaf.count : 0, true);
    if (!cell.holds(sought(), this.dims)) return;
    const distance = leaf ? nearestCentre(tree, leaf) : <f32>Infinity;
    if (distance > this.bestDistance) return;
    this.bestDistance = distance;
    this.bestLeaf = leaf;
    this.depth = depth;
    this.cells = 1;
    bestCell.copy(cell);
  }
}

const census = changetype<Census>(memory.data(offsetof<Census>(), 8));

function begin(world: World, errand: Errand): void {
  census.errand = errand;
  census.dims = world.items.dims;
  census.cells = census.depth = 0;
  census.bestDistance = Infinity;
  outbox.open();
}

function tour(world: World, errand: Errand): void {
  begin(world, errand);
  if (world.isGrid) tourGrid(world.grid, census);
  else if (!world.isScan) tourTree(world.tree, census);
  else if (findOnlyCell(world.items, world.slots, bestCell))
    census.meet(bestCell, NO_COORDS, 0, world.items.size, true);
}

export function countCells(world: World): void {
  if (world.isCounted) return;
  tour(world, Errand.Count);
  world.nodes = census.cells;
  world.depth = census.depth;
  world.isCounted = true;
}

export function postCells(world: World): void {
  tour(world, Errand.List);
  outbox.flush();
}

/** Posts the cell at the argument point, if there is one, and lists its ids in `found`. */
export function postCellAt(world: World): void {
  found.useArrays(world.scratch);
  if (world.isGrid) {
    begin(world, Errand.Find);
    findGridCell(world.grid, sought(), census);
  } else if (world.isScan) {
    if (!findOnlyCell(world.items, world.slots, bestCell) || !bestCell.holds(sought(), world.items.dims)) return;
    tour(world, Errand.List);
    world.items.list(found.ids);
  } else {
    tour(world, Errand.Find);
    if (!census.cells) return;
    const leaf = census.bestLeaf;
    const slots = world.scratch.order;
    const count = leaf ? world.tree.listSlots(leaf, slots, 0) : 0;
    for (let i = 0; i < count; i++) found.push(world.slots.ids[slots[i]], world.slots.ids[slots[i]]);
    census.meet(bestCell, NO_COORDS, census.depth, count, true);
  }
  outbox.flush();
  sort(found, found.count, false, world.scratch);
}
