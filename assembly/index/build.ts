// Building the active structure over all the items, from the snapshot.

import { copyWords } from '../base/pointer';
import { Split, Structure } from '../protocol';
import { buildGrid, spillAll } from '../structures/grid/build';
import { takeSurvey } from '../structures/survey';
import { buildTree } from '../structures/tree/build';
import { Kind } from '../structures/tree/node';
import { scratch } from '../workspace/workspace';
import { GRID_COOLDOWN, pickStructure } from './auto';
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
  index.slots.hasLookup = index.isCounted = index.isPacked = index.isChanging = false;
  index.changes = index.workAfterChanges = index.quietWork = 0;
}

/** Fills the first slots with all the items. Returns whether each slot is then its item's id. */
export function loadSlots(index: Index): bool {
  const slots = index.slots;
  const items = index.items;
  const isSavedOrder = index.tree.savedSplitCount > 0;
  const isById = items.size == items.idEnd && !isSavedOrder;
  if (isById) slots.loadFirst(items, items.size);
  else {
    if (isSavedOrder) copyWords(slots.ids, scratch.ids, items.size);
    else items.list(slots.ids);
    slots.loadByIds(items, items.size);
  }
  slots.noteLayers(items.size, items.sharedLayers);
  return isById;
}

/** A grid `withGaps` has space for items to move into. */
export function build(index: Index, withGaps: bool): void {
  const count = index.items.size;
  index.isChanging = true;
  const isById = loadSlots(index);
  if (withGaps) index.slots.forgetLayers();
  if (index.isGrid || index.isAuto) takeSurvey(index.slots, count);
  if (index.isAuto) index.active = pickStructure(index);
  configureTree(index);

  index.grid.end = 0;
  index.grid.isHashed = index.active >= Structure.SpatialHash;
  if (index.isGrid) buildGrid(index.grid, count, index.bounds, withGaps, isById ? index.items : null);
  else buildTree(index.tree, 0, count, index.bounds);
  index.hasGaps = withGaps;
  noteBuilt(index);
}

/** Replaces a grid that serves its queries badly with a tree: for a while under `auto`, else until the next build. */
export function abandonGrid(index: Index): void {
  if (index.isAuto) {
    // Cells that were fitted to pairs at another distance say nothing against grids.
    if (!index.grid.isForPairs || index.grid.pairDistance == index.pairDistance) index.gridCooldown = GRID_COOLDOWN;
    return build(index, true);
  }
  index.isChanging = true;
  loadSlots(index);
  spillAll(index.grid, index.items.size);
  noteBuilt(index);
}

/** If `auto` has fitted cells to a join that was then given up, has it choose again. */
@inline export function unfitFromPairs(index: Index): void {
  if (!index.hasCells || !index.grid.isForPairs) return;
  index.pairsDemand = 0;
  build(index, false);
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
