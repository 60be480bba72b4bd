// Changes to one item, on whichever structure is active.

import { fastMax } from '../base/numbers';
import { Context } from '../context/context';
import { isValidItem } from '../store/check';
import { gridNeedsRebuild, insertInGrid, moveInGrid } from '../structures/grid/update';
import { insertInTree, moveInTree, removeFromTree } from '../structures/tree/update';
import { payForChange } from './auto';
import { build, ensureLookup } from './build';
import { Index } from './index';
import { copyItem } from './snapshot';

/** Says whether there is a structure to change. */
@inline function beginChange(index: Index): bool {
  index.noteChange();
  payForChange(index);
  return (index.isChanging = !index.isScan);
}

/** `isStored` is false if the structure had no place for the incoming item. */
@inline function endChange(ctx: Context, index: Index, isStored: bool): void {
  index.changes = min(index.changes + 1, 1 << 30);
  index.quietWork = 0;
  if (!isStored || index.tree.needsRebuild || (index.isGrid && gridNeedsRebuild(index.grid, index.items.size)))
    build(ctx, index, true);
}

function storeIncoming(ctx: Context, index: Index): bool {
  return (index.isGrid && insertInGrid(index.grid)) || insertInTree(ctx, index.tree);
}

/** Replaces a stored item with the one in the incoming slot. */
export function replaceItem(ctx: Context, index: Index, id: i32): void {
  ensureLookup(index);
  const slot = index.slots.slotOf[id];
  let isStored = true;
  if (slot < index.grid.end) isStored = moveInGrid(index.grid, slot) || insertInTree(ctx, index.tree);
  else if (!moveInTree(ctx, index.tree, id)) {
    removeFromTree(ctx, index.tree, id);
    isStored = storeIncoming(ctx, index);
  }
  endChange(ctx, index, isStored);
}

/** Adds an item from the caller's arrays, or re-reads it. Fails, changing nothing, if its numbers are invalid. */
export function putItem(ctx: Context, index: Index, id: i32): bool {
  const items = index.items;
  if (!isValidItem(index.arrays, id)) return false;

  // From here on, a call that is cut short leaves the structure to be built from the snapshot.
  const hasStructure = beginChange(index);
  const isPresent = items.has(id);
  copyItem(ctx, index.arrays, items, id);
  if (!isPresent) items.add(id);
  if (items.isSolid) items.largestSize = fastMax(items.largestSize, items.sizeOf(id));
  index.layerSummary.note(items, id);
  if (!hasStructure) return true;

  index.slots.loadIncoming(items, id);
  if (isPresent) replaceItem(ctx, index, id);
  else {
    ensureLookup(index);
    endChange(ctx, index, storeIncoming(ctx, index));
  }
  index.isChanging = false;
  return true;
}

/** Takes out an item that is present. */
export function removeItem(ctx: Context, index: Index, id: i32): void {
  const slots = index.slots;
  index.isChanging = !index.isScan;
  index.items.delete(id);
  if (!beginChange(index)) return;
  ensureLookup(index);
  if (slots.slotOf[id] < index.grid.end) slots.vacate(slots.slotOf[id]);
  else removeFromTree(ctx, index.tree, id);
  endChange(ctx, index, true);
  index.isChanging = false;
}
