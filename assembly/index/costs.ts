// The prepare and commit steps of a query: the only times that a query may change its index.
//
// Before it runs, `auto` may build. Afterwards, any work that a better structure would have spared it is counted as
// *waste*, and once that would pay for the better structure, it is built. That one count covers empty space between
// clumps, masks that few items have, and cells of the wrong size.

import { candidates, partCost, query } from '../workspace/workspace';
import { Workload, noteQueries } from './auto';
import { abandonGrid, build, loadSlots } from './build';
import { Index } from './index';

// A grid is abandoned once it has wasted this many passes over all the items. `auto` gives up sooner than a named grid
// does, unless the grid is saving more than that on `pairs`.
const GRID_WASTE_PASSES = 48;
const AUTO_WASTE_PASSES = 12;

/** After many changes, a structure is rebuilt once queries on it have made this many passes over the items. */
const PASSES_BEFORE_REBUILD = 12;

/** A grid with gaps for moving items is rebuilt without them once queries have made so many passes with no change between. */
const QUIET_PASSES = 64;

@inline function wasteLimit(index: Index): i32 {
  return (index.isAuto && !index.grid.isForPairs ? AUTO_WASTE_PASSES : GRID_WASTE_PASSES) * index.items.size;
}

@inline function isGridWasteful(index: Index): bool {
  return index.hasCells && index.grid.waste > wasteLimit(index);
}

/** Copies items whose ids are sparse side by side, so that a scan need not pass over the gaps. */
function packForScan(index: Index): void {
  loadSlots(index);
  index.isPacked = true;
}

/** Before `count` queries, which may be the rows of one batch: builds or rebuilds if that has become worth its cost. */
@inline export function prepareIndex(index: Index, count: i32, workload: Workload): void {
  if (index.isAuto && noteQueries(index, count, workload)) build(index, false);
  else if (isGridWasteful(index)) abandonGrid(index);
  else if (index.workAfterChanges > PASSES_BEFORE_REBUILD * index.items.size + 4096 && !index.isScan)
    build(index, true);
  else if (index.quietWork / QUIET_PASSES > index.items.size + 4096 && index.hasCells) build(index, false);
  if (index.isScan && !index.isPacked && index.items.isSparse) packForScan(index);
}

/** The same, in one copy for all the batches, to which a call is nothing. */
export function prepareForBatch(index: Index, count: i32, workload: Workload): void {
  prepareIndex(index, count, workload);
}

/** After a single query. */
@inline export function commitQuery(index: Index): void {
  const size = index.items.size;
  index.tested = query.tested;
  if (index.hasCells) {
    const budget = index.isAuto ? 4 * candidates.count + 256 : 16 * candidates.count + (size >> 4) + 1024;
    index.grid.waste = max(index.grid.waste + query.tested + query.cellSteps - budget, 0);
    if (index.hasGaps) index.quietWork = min(index.quietWork + query.tested + 32, 1 << 30);
  }
  if (index.changes > (size >> 3) + 64 && !index.isScan) index.workAfterChanges += query.tested + 32;
}

/**
 * Within a part of a batch: adds the walk just made to the part's cost, where work beyond `budget` is waste.
 * A part that has wasted enough to have the grid replaced stops early. This writes only the workspace.
 */
export function chargeWalk(index: Index, budget: i32): void {
  partCost.addTested(query.tested);
  // Cheap walks that finish a group must not take the waste back under the limit.
  if (!index.hasCells || partCost.isAbandoned) return;
  partCost.waste = max(partCost.waste + query.tested + query.cellSteps - budget, -(1 << 29));
  if (partCost.waste > wasteLimit(index)) partCost.isAbandoned = true;
}

/** After a part of a batch. Returns whether the grid should now be abandoned, and the batch started again. */
export function commitPartCost(index: Index): bool {
  index.tested = min(index.tested + partCost.tested, 1 << 30);
  if (index.hasCells) index.grid.waste = max(index.grid.waste + partCost.waste, 0);
  return isGridWasteful(index);
}
