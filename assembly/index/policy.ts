// The one policy on rebuilding. It acts before a query starts, by what earlier ones have cost and what this one is forecast to.
//
// `auto` may build (see auto.ts). Besides that, any work that a better structure would have spared is counted as *waste*, and
// once that would pay for the better structure, it is built. That one count covers empty space between clumps, masks that few
// items have, cells of the wrong size, and boxes that are mostly empty.

import { Context } from '../context/context';
import { fitStrips } from '../structures/tree/strips';
import { Workload, noteQueries } from './auto';
import { abandonGrid, build, packItems } from './build';
import { Index } from './index';

/** After many changes, a structure is rebuilt once queries on it have made this many passes over the items. */
const PASSES_BEFORE_REBUILD = 12;

/** A grid with gaps for moving items is rebuilt without them once queries have made so many passes with no change between. */
const QUIET_PASSES = 64;

/** Copies items whose ids are sparse side by side, so that a scan need not pass over the gaps. */
function packForScan(ctx: Context, index: Index): void {
  packItems(ctx, index);
  index.isPacked = true;
}

export function improve(ctx: Context, index: Index): void {
  if (index.hasCells) return abandonGrid(ctx, index);
  index.grid.waste = 0;
  fitStrips(ctx, index.tree);
}

/** Before `count` queries, which may be the rows of one batch: builds or rebuilds if that has become worth its cost. */
@inline export function prepareIndex(ctx: Context, index: Index, count: i32, workload: Workload): void {
  if (index.isAuto && noteQueries(index, count, workload)) build(ctx, index, false);
  else if (index.isWasteful) improve(ctx, index);
  else if (index.workAfterChanges > PASSES_BEFORE_REBUILD * index.items.size + 4096 && !index.isScan)
    build(ctx, index, true);
  else if (index.quietWork / QUIET_PASSES > index.items.size + 4096 && index.hasCells) build(ctx, index, false);
  if (index.isScan && !index.isPacked && index.items.isSparse) packForScan(ctx, index);
}

/** The same, in one copy for all the batches, to which a call is nothing. */
export function prepareForBatch(ctx: Context, index: Index, count: i32, workload: Workload): void {
  prepareIndex(ctx, index, count, workload);
}

/** Whether so much waste, in a batch that is about to run, would pay for improving the structure. */
@inline export function isTooWasteful(index: Index, waste: f64): bool {
  return index.canImprove && <f64>index.grid.waste + waste > <f64>index.wasteLimit;
}

/** After a single query. */
@inline export function commitQuery(ctx: Context, index: Index): void {
  const size = index.items.size;
  index.tested = ctx.tested;
  if (index.canImprove) {
    const budget =
      index.isAuto || !index.hasCells ? 4 * ctx.candidates.count + 256 : 16 * ctx.candidates.count + (size >> 4) + 1024;
    index.grid.waste = max(index.grid.waste + ctx.tested + ctx.cellSteps - budget, 0);
    if (index.hasGaps) index.quietWork = min(index.quietWork + ctx.tested + 32, 1 << 30);
  }
  if (index.changes > (size >> 3) + 64 && !index.isScan) index.workAfterChanges += ctx.tested + 32;
}

export function addWaste(index: Index, waste: f64): void {
  if (index.canImprove) index.grid.waste = <i32>min(max(<f64>index.grid.waste + waste, 0), 1e9);
}

export function commitBatch(ctx: Context, index: Index): void {
  index.tested = <i32>min(ctx.cost.tested, 1e9);
  addWaste(index, ctx.cost.waste);
}
