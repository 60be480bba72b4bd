// Pairs between two indexes: probes that are the other index's items, which come in the page as bodies.

import { Context } from '../context/context';
import { Workload } from '../index/auto';
import { prepareForBatch } from '../index/policy';
import { Arg, NONE, Step } from '../protocol';
import { Batch, bodiesIn } from './batch';
import { listNearBody } from './near-body';
import { postPartners } from './pair-output';

/** Asking for an item that is kept as a record costs about as much as so many tests of one. */
const STEPS_PER_ASKER = 64;

function askNearBody(ctx: Context, batch: Batch, row: i32): i32 {
  ctx.probeBody.splat(bodiesIn(batch.page).item(row));
  ctx.begin(batch.walkMask, NONE, batch.secondMask);
  listNearBody(ctx, batch.index, batch.maxDistance, batch.stopAt);
  return load<i32>(bodiesIn(batch.page).item(row).idsAt);
}

export function prepareAgainst(ctx: Context, batch: Batch): Step {
  batch.setTargets(batch.candidateMask);
  batch.isSwapped = ctx.args.has(Arg.IsSwapped);
  batch.isByProbes = true;
  batch.ask = askNearBody;
  batch.post = postPartners;
  prepareForBatch(ctx, batch.index, ctx.args.ints[Arg.TotalRows], Workload.Local);
  return Step.Done;
}

/**
 * After the trial: whether this index's items should ask instead, though they are the more. A long, turned item that asks prunes by
 * its faces, but one that is searched for prunes only by its bounds, which can be far larger.
 */
export function shouldSwap(ctx: Context, batch: Batch): bool {
  const askers = <f64>ctx.args.ints[Arg.TotalRows];
  const items = batch.index.items;
  if (!ctx.args.has(Arg.MaySwap) || !items.hasRecords || askers < 4 * STEPS_PER_ASKER) return false;
  return askers * <f64>batch.stepsPerRow > <f64>STEPS_PER_ASKER * <f64>items.size;
}
