// Changes to single items. All need the slots' tables by id to be filled.

import { Context } from '../../context/context';
import { Kind, Link, SCATTERED } from './node';
import { makeRoom, rebalance } from './rebalance';
import { mayStay, route } from './route';
import { covers, refitUpward, widenUpward } from './summary';
import { RESERVED_NODES, Tree } from './tree';

/** Moves a full leaf to fresh slots with room to grow. */
function relocateLeaf(ctx: Context, tree: Tree, leaf: Link): bool {
  const count = leaf.count;
  const capacity = max(count + 1, min(count + min((count >> 1) + 4, 64), tree.leafSize + 1));
  if (!makeRoom(ctx, tree, capacity)) return false;
  for (let i = 0; i < count; i++) tree.slots.move(tree.nextSlot + i, leaf.start + i);
  leaf.start = tree.nextSlot;
  leaf.capacity = capacity;
  tree.nextSlot += capacity;
  return true;
}

@inline function countUpward(leaf: Link, change: i32): void {
  leaf.count += change;
  for (let link = leaf.up; changetype<usize>(link); link = link.up) {
    link.count += change;
    link.rangeStart = SCATTERED;
  }
}

/** Adds the item in the incoming slot. Fails, without it, if the tree is out of nodes or slots. */
export function insertInTree(ctx: Context, tree: Tree): bool {
  const slots = tree.slots;
  if (tree.spareNodes < RESERVED_NODES) return false;
  const leaf = route(ctx, tree, slots.incoming);
  if (leaf.count == leaf.capacity && !relocateLeaf(ctx, tree, leaf)) return false;
  const slot = leaf.end;
  slots.move(slot, slots.incoming);
  slots.containerOf[slots.ids[slot]] = <i32>leaf.address;
  countUpward(leaf, 1);
  widenUpward(tree, leaf, slot);
  rebalance(ctx, tree, leaf);
  return true;
}

export function removeFromTree(ctx: Context, tree: Tree, id: i32): void {
  const slots = tree.slots;
  const leaf = tree.leafOf(id);
  slots.move(slots.slotOf[id], leaf.end - 1);
  countUpward(leaf, -1);
  // Points cannot leave their cell, so their box stays nearly tight without a refit. Other boxes do not.
  const isConfined = tree.kind != Kind.Bvh && tree.centreSlab == 0;
  if (!isConfined || !leaf.count || id == leaf.lowestId) refitUpward(tree, leaf);
  rebalance(ctx, tree, leaf);
}

/** Overwrites an item with the one in the incoming slot, if it can stay in its leaf. */
export function moveInTree(ctx: Context, tree: Tree, id: i32): bool {
  const slots = tree.slots;
  const leaf = tree.leafOf(id);
  const isCovered = covers(tree, leaf, slots.incoming);
  if (!isCovered && !mayStay(ctx, tree, leaf, slots.incoming)) return false;
  const slot = slots.slotOf[id];
  slots.copy(slot, slots.incoming);
  if (isCovered) return true;
  if (tree.kind != Kind.Bvh) widenUpward(tree, leaf, slot);
  else {
    refitUpward(tree, leaf);
    rebalance(ctx, tree, leaf);
  }
  return true;
}
