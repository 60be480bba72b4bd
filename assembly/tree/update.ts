// Changes to single items. All need the slots to be located.

import { Kind, Link, SCATTERED } from './node';
import { mayStay, route } from './route';
import { covers, refitUpward, widenUpward } from './summary';
import { HALVES_OWED, Tree } from './tree';
import { findSlots, tend } from './upkeep';

/** Moves a full leaf to fresh slots with room to grow. */
function rehouse(tree: Tree, leaf: Link): bool {
  const count = leaf.count;
  const room = max(count + 1, min(count + min((count >> 1) + 4, 64), tree.leafSize + 1));
  if (!findSlots(tree, room)) return false;
  for (let i = 0; i < count; i++) tree.slots.move(tree.nextSlot + i, leaf.start + i);
  leaf.start = tree.nextSlot;
  leaf.room = room;
  tree.nextSlot += room;
  return true;
}

@inline function countUpward(leaf: Link, change: i32): void {
  leaf.count += change;
  for (let link = leaf.up; changetype<usize>(link); link = link.up) {
    link.count += change;
    link.piece = SCATTERED;
  }
}

/** Adds the item in the hand slot. Fails, without it, if the tree is out of nodes or slots. */
export function insertInTree(tree: Tree): bool {
  const slots = tree.slots;
  if (tree.spareNodes < HALVES_OWED) return false;
  const leaf = route(tree, slots.hand);
  if (leaf.count == leaf.room && !rehouse(tree, leaf)) return false;
  const slot = leaf.end;
  slots.move(slot, slots.hand);
  slots.homeOf[slots.ids[slot]] = <i32>leaf.address;
  countUpward(leaf, 1);
  widenUpward(tree, leaf, slot);
  tend(tree, leaf);
  return true;
}

export function removeFromTree(tree: Tree, id: i32): void {
  const slots = tree.slots;
  const leaf = tree.leafOf(id);
  slots.move(slots.slotOf[id], leaf.end - 1);
  countUpward(leaf, -1);
  // The box around some points in a cell cannot grow stale by much. Other summaries can.
  const isConfined = tree.kind != Kind.Bvh && tree.centreRow == 0;
  if (!isConfined || !leaf.count || id == leaf.lowestId) refitUpward(tree, leaf);
  tend(tree, leaf);
}

/** Overwrites an item with the one in the hand slot, if it can stay in its leaf. */
export function moveInTree(tree: Tree, id: i32): bool {
  const slots = tree.slots;
  const leaf = tree.leafOf(id);
  const isCovered = covers(tree, leaf, slots.hand);
  if (!isCovered && !mayStay(tree, leaf, slots.hand)) return false;
  const slot = slots.slotOf[id];
  slots.copy(slot, slots.hand);
  if (isCovered) return true;
  if (tree.kind != Kind.Bvh) widenUpward(tree, leaf, slot);
  else {
    refitUpward(tree, leaf);
    tend(tree, leaf);
  }
  return true;
}
