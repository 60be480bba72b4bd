// Building the active structure over all the items, from the snapshot.

import { copyWords } from '../base/pointer';
import { Context } from '../context/context';
import { Split, Structure } from '../protocol';
import { Fields } from '../store/fields';
import { Source, loadSlots } from '../structures/filling';
import { GridBuild, buildGrid, spillAll } from '../structures/grid/build';
import { takeSurvey } from '../structures/survey';
import { buildTree } from '../structures/tree/build';
import { Kind } from '../structures/tree/node';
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

function noteBuilt(index: Index, hasGaps: bool): void {
  if ((index.hasGaps = hasGaps)) index.slots.forgetLayers();
  else index.slots.noteLayers(index.items.size, index.items.sharedLayers);
  index.slots.hasLookup = index.isCounted = index.isPacked = index.isChanging = false;
  index.changes = index.workAfterChanges = index.quietWork = 0;
}

/** Whether the ids are just 0 to `size - 1`, and are wanted in that order. */
@inline function isInOrder(index: Index): bool {
  return index.items.size == index.items.idEnd && !index.hasSavedOrder;
}

/** Fills the first slots with all the items. */
export function packItems(ctx: Context, index: Index): void {
  const slots = index.slots;
  const items = index.items;
  if (index.hasSavedOrder) copyWords(slots.ids, ctx.candidates.ids, items.size);
  else if (!isInOrder(index)) items.list(slots.ids);
  loadSlots(ctx, slots, items, items.size, isInOrder(index) ? Source.InOrder : Source.Ids);
}

/** A grid `withGaps` has space for items to move into. */
export function build(ctx: Context, index: Index, withGaps: bool): void {
  const items = index.items;
  // A grid that has proved wasteful would be so again, so the next query must still hear of it.
  if (!index.isWasteful) index.grid.waste = 0;
  index.isChanging = true;
  const plan = ctx.scratch.create<GridBuild>();
  plan.grid = index.grid;
  plan.bounds = index.bounds;
  plan.items = items;
  plan.count = items.size;
  plan.source = isInOrder(index) ? <Fields>items : index.slots;
  if (!isInOrder(index)) packItems(ctx, index);
  if (index.isGrid || index.isAuto) plan.survey = takeSurvey(ctx, plan.source, items.size);
  if (index.isAuto) index.active = pickStructure(index, plan.survey);
  configureTree(index);

  index.grid.end = 0;
  index.grid.isHashed = index.active >= Structure.SpatialHash;
  if (index.isGrid) buildGrid(ctx, plan, withGaps);
  else {
    if (isInOrder(index)) packItems(ctx, index);
    buildTree(ctx, index.tree, 0, items.size, index.bounds);
  }
  ctx.scratch.free(plan);
  noteBuilt(index, withGaps);
}

/** Replaces a grid that serves its queries badly with a tree: for a while under `auto`, else until the next build. */
export function abandonGrid(ctx: Context, index: Index): void {
  index.grid.waste = 0;
  if (index.isAuto) {
    // Cells that were fitted to pairs at another distance say nothing against grids.
    if (!index.grid.isForPairs || index.grid.pairDistance == index.pairDistance) index.gridCooldown = GRID_COOLDOWN;
    return build(ctx, index, true);
  }
  index.isChanging = true;
  packItems(ctx, index);
  spillAll(ctx, index.grid, index.items.size);
  noteBuilt(index, false);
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
