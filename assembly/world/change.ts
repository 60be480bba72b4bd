// Changes to one item, on whichever structure is active.

import { insertInGrid, isWorn, moveInGrid } from '../grid/update';
import { sizeOf } from '../shape/item';
import { greater } from '../shape/numbers';
import { insertInTree, moveInTree, removeFromTree } from '../tree/update';
import { payForChange } from './auto';
import { locate, rebuild } from './build';
import { World } from './world';

/** Says whether there is a structure to change, and readies it. */
@inline function beginChange(world: World): bool {
  world.isCounted = false;
  payForChange(world);
  return !world.isScan;
}

function endChange(world: World, isStored: bool): void {
  world.changes = min(world.changes + 1, 1 << 30);
  if (!isStored || world.tree.worn || (world.isGrid && isWorn(world.grid, world.items.size))) rebuild(world);
}

function add(world: World): bool {
  return (world.isGrid && insertInGrid(world.grid)) || insertInTree(world.tree);
}

/** Replaces a stored item with the one in the hand slot. */
export function replace(world: World, id: i32): void {
  if (!world.slots.located) locate(world);
  const slot = world.slots.slotOf[id];
  if (slot < world.grid.end) endChange(world, moveInGrid(world.grid, slot) || insertInTree(world.tree));
  else if (moveInTree(world.tree, id)) endChange(world, true);
  else {
    removeFromTree(world.tree, id);
    endChange(world, add(world));
  }
}

/** Adds an item from the caller's arrays, or re-reads it. Fails, changing nothing, if its numbers are bad. */
export function put(world: World, id: i32): bool {
  const items = world.items;
  const slots = world.slots;
  if (!slots.take(items, id)) return false;
  if (items.fields > items.dims) items.largestSize = greater(items.largestSize, sizeOf(slots, slots.hand));
  const isStructured = beginChange(world);
  if (items.has(id)) {
    if (isStructured) replace(world, id);
    return true;
  }
  items.add(id);
  if (isStructured) {
    if (!slots.located) locate(world);
    endChange(world, add(world));
  }
  return true;
}

/** Takes out an item that is present. */
export function drop(world: World, id: i32): void {
  const slots = world.slots;
  world.items.delete(id);
  if (!beginChange(world)) return;
  if (!slots.located) locate(world);
  if (slots.slotOf[id] < world.grid.end) slots.vacate(slots.slotOf[id]);
  else removeFromTree(world.tree, id);
  endChange(world, true);
}
