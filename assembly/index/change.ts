// Changes to one item, on whichever structure is active.

import { fastMax } from '../base/numbers';
import { gridNeedsRebuild, insertInGrid, moveInGrid } from '../structures/grid/update';
import { insertInTree, moveInTree, removeFromTree } from '../structures/tree/update';
import { payForChange } from './auto';
import { ensureLookup, rebuild } from './build';
import { Index } from './index';

/** Says whether there is a structure to change. */
@inline function beginChange(index: Index): bool {
  index.isCounted = false;
  payForChange(index);
  return (index.isChanging = !index.isScan);
}

/** `isStored` is false if the structure had no place for the incoming item. */
@inline function endChange(index: Index, isStored: bool): void {
  index.changes = min(index.changes + 1, 1 << 30);
  index.quietWork = 0;
  if (!isStored || index.tree.needsRebuild || (index.isGrid && gridNeedsRebuild(index.grid, index.items.size)))
    rebuild(index);
  index.isChanging = false;
}

function storeIncoming(index: Index): bool {
  return (index.isGrid && insertInGrid(index.grid)) || insertInTree(index.tree);
}

/** Replaces a stored item with the one in the incoming slot. */
export function replaceItem(index: Index, id: i32): void {
  index.isChanging = true;
  ensureLookup(index);
  const slot = index.slots.slotOf[id];
  let isStored = true;
  if (slot < index.grid.end) isStored = moveInGrid(index.grid, slot) || insertInTree(index.tree);
  else if (!moveInTree(index.tree, id)) {
    removeFromTree(index.tree, id);
    isStored = storeIncoming(index);
  }
  endChange(index, isStored);
}

/** Adds an item from the caller's arrays, or re-reads it. Fails, changing nothing, if its numbers are invalid. */
export function putItem(index: Index, id: i32): bool {
  const items = index.items;
  const slots = index.slots;
  if (!slots.loadIncoming(items, id)) return false;
  const size = items.isSolid ? slots.sizeOf(slots.incoming) : <f32>0;
  items.largestSize = fastMax(items.largestSize, size);
  items.notes.noteChange(id, size);
  index.layerSummary.note(items, id);
  const hasStructure = beginChange(index);
  if (items.has(id)) {
    if (hasStructure) replaceItem(index, id);
    return true;
  }
  items.add(id);
  if (hasStructure) {
    ensureLookup(index);
    endChange(index, storeIncoming(index));
  }
  return true;
}

/** Takes out an item that is present. */
export function removeItem(index: Index, id: i32): void {
  const slots = index.slots;
  index.isChanging = !index.isScan;
  index.items.delete(id);
  if (!beginChange(index)) return;
  ensureLookup(index);
  if (slots.slotOf[id] < index.grid.end) slots.vacate(slots.slotOf[id]);
  else removeFromTree(index.tree, id);
  endChange(index, true);
}
