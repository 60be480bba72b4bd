// Building the active structure over all the items, from the caller's arrays or from the structure's own copy.

import { LANES } from 'lanes';
import { copyWords, isUniform } from '../base/pointer';
import { Split, Structure } from '../protocol';
import { Items } from '../store/items';
import { buildGrid, spillAll } from '../structures/grid/build';
import { reorderSlots } from '../structures/reorder';
import { takeSurvey } from '../structures/survey';
import { buildTree } from '../structures/tree/build';
import { Kind } from '../structures/tree/node';
import { scratch } from '../workspace/workspace';
import { GRID_COOLDOWN, pickStructure } from './auto';
import { listUsedSlots } from './groups';
import { Index } from './index';

function configureTree(index: Index): void {
  const tree = index.tree;
  const active = index.active;
  if (active == Structure.Quadtree || active == Structure.Octree) tree.kind = Kind.Orthant;
  else if (index.isGrid) tree.kind = index.items.isSolid ? Kind.Bvh : Kind.Kd;
  else tree.kind = active == Structure.Bvh ? Kind.Bvh : Kind.Kd;

  const usual = tree.kind == Kind.Orthant ? Split.Center : Split.Widest;
  tree.split = index.asked == active && !index.isGrid ? index.split : usual;
}

function noteBuilt(index: Index): void {
  index.slots.hasLookup = index.isCounted = index.isChanging = false;
  index.changes = index.workAfterChanges = index.quietWork = 0;
}

/** Builds from the first slots, which hold all the items. A grid `withGaps` has space for items to move into. */
function buildFromSlots(index: Index, withGaps: bool, source: Items | null = null): void {
  const count = index.items.size;
  if (withGaps) index.slots.forgetLayers();
  else index.slots.noteLayers(count);
  if (index.isGrid || index.isAuto) takeSurvey(index.slots, count);
  if (index.isAuto) index.active = pickStructure(index);
  configureTree(index);
  index.grid.end = 0;
  index.grid.isHashed = index.active >= Structure.SpatialHash;
  if (index.isGrid) buildGrid(index.grid, count, index.bounds, withGaps, source);
  else buildTree(index.tree, 0, count, index.bounds);
  index.hasGaps = withGaps;
  noteBuilt(index);
}

/** Builds from the caller's arrays. Unless they have just been checked, they may hold anything. */
export function buildFromItems(index: Index, areChecked: bool): void {
  const slots = index.slots;
  const items = index.items;
  index.isChanging = true;
  const isSavedOrder = index.tree.savedSplitCount > 0;
  const isById = items.size == items.idEnd && !isSavedOrder;
  if (isById) slots.loadFirst(items, items.size);
  else {
    if (isSavedOrder) copyWords(slots.ids, scratch.ids, items.size);
    else items.list(slots.ids);
    // Layers are usually all alike, and then need not be looked up one by one.
    if (LANES > 1 && isUniform(items.layers, items.idEnd)) {
      copyWords(slots.layers, items.layers, items.size);
      slots.loadFieldsByIds(items, items.size, items.fields);
    } else slots.loadByIds(items, items.size);
  }
  if (!areChecked) slots.hideInvalid(items.size);
  if (items.isOriented) slots.fitBounds(items, 0, items.size);
  // Positions with more between them would miss the cache too often when read out of order.
  const isQuickToRead = areChecked && isById && items.positionStep <= 16 && !items.isOriented;
  buildFromSlots(index, false, isQuickToRead ? items : null);
}

/** Moves all the items to the first slots. If the structure had no place for the incoming item, that is the last. */
function packSlots(index: Index): void {
  index.isChanging = true;
  const order = scratch.allocate(index.items.size + 1);
  order[listUsedSlots(index, order)] = index.slots.incoming;
  reorderSlots(index.slots, 0, order, index.items.size);
  scratch.free(order);
}

/** Builds again from the structure's own copy, which nothing that the caller has written can spoil. */
export function rebuild(index: Index, withGaps: bool = true): void {
  packSlots(index);
  buildFromSlots(index, withGaps);
}

/** Replaces a grid that serves its queries badly with a tree: for a while under `auto`, else until the next build. */
export function abandonGrid(index: Index): void {
  packSlots(index);
  if (index.isAuto) {
    index.gridCooldown = GRID_COOLDOWN;
    return buildFromSlots(index, true);
  }
  spillAll(index.grid, index.items.size);
  noteBuilt(index);
}

/** If `auto` has fitted cells to a join that was then given up, has it choose again. */
@inline export function unfitFromPairs(index: Index): void {
  if (!index.hasCells || !index.grid.isForPairs) return;
  index.pairsDemand = 0;
  rebuild(index, false);
}

/** Fills the slots' tables by id, unless they are filled already. Changes to single items need them. */
@inline export function ensureLookup(index: Index): void {
  if (!index.slots.hasLookup) fillLookup(index);
}

function fillLookup(index: Index): void {
  index.slots.forgetLayers();
  if (index.isGrid) index.grid.fillLookup();
  index.tree.fillLookup(index.tree.root);
  index.slots.hasLookup = true;
}
