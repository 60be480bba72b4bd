// Building the active structure over all the items, from one source or the other.

import { buildGrid, giveUp } from '../grid/build';
import { takeSurvey } from '../grid/survey';
import { Shape, Split, Structure } from '../protocol';
import { buildTree } from '../tree/build';
import { Kind } from '../tree/node';
import { pickStructure } from './auto';
import { World } from './world';

function configureTree(world: World): void {
  const tree = world.tree;
  const active = world.active;
  if (active == Structure.Quadtree || active == Structure.Octree) tree.kind = Kind.Orthant;
  else if (world.isGrid) tree.kind = world.items.shape == Shape.Point ? Kind.Kd : Kind.Bvh;
  else tree.kind = active == Structure.Bvh ? Kind.Bvh : Kind.Kd;

  const usual = tree.kind == Kind.Orthant ? Split.Center : Split.Widest;
  tree.split = world.asked == active && !world.isGrid ? world.split : usual;
}

function noteBuilt(world: World): void {
  world.slots.located = world.isCounted = false;
  world.changes = world.untidyWork = 0;
}

/** Builds from the first slots, which hold all the items. */
function construct(world: World, roomy: bool): void {
  const count = world.items.size;
  if (world.isGrid || world.asked == Structure.Auto) takeSurvey(world.slots, count);
  if (world.asked == Structure.Auto) world.active = pickStructure(world);
  configureTree(world);
  world.grid.end = 0;
  world.grid.isHashed = world.active >= Structure.SpatialHash;
  if (world.isGrid) buildGrid(world.grid, count, world.bounds, roomy);
  else buildTree(world.tree, 0, count, world.bounds);
  noteBuilt(world);
}

/** Builds from the caller's arrays. Unless they have just been `checked`, they may hold anything. */
export function loadItems(world: World, checked: bool): void {
  const slots = world.slots;
  const items = world.items;
  if (items.size == items.span) slots.fetchAll(items, items.size);
  else {
    items.list(slots.ids);
    slots.fetch(items, 0, items.size);
  }
  if (!checked) slots.disarm(0, items.size);
  construct(world, false);
}

/** Packs the structure's own copy of the items into the first slots. One that is not in it is in the hand slot. */
function pack(world: World): void {
  const order = world.scratch.order;
  const count = world.tree.listSlots(world.tree.root, order, world.grid.end ? world.grid.listSlots(order, 0) : 0);
  order[count] = world.slots.hand;
  world.slots.rearrange(0, order, world.items.size);
}

/** Builds again from the structure's own copy, which nothing that the caller has written can spoil. */
export function rebuild(world: World): void {
  pack(world);
  construct(world, true);
}

/** Leaves a grid's work to a tree until the next build. */
export function abandonGrid(world: World): void {
  pack(world);
  if (world.asked == Structure.Auto) return construct(world, true);
  giveUp(world.grid, world.items.size);
  noteBuilt(world);
}

export function locate(world: World): void {
  if (world.isGrid) world.grid.locate();
  world.tree.locate(world.tree.root);
  world.slots.located = true;
}
