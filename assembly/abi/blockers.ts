// Exports for an index that blocks the sight of another's query (queries/sight.ts). They are a query's three steps: the lines of
// a whole call are prepared for and committed together, and each is run in the blockers' context of the thread that asks.

import { toBits } from '../base/numbers';
import { Context } from '../context/context';
import { Workload } from '../index/auto';
import { Index } from '../index/index';
import { addWaste, prepareForBatch } from '../index/policy';
import { Arg, NONE } from '../protocol';
import { cast } from '../queries/cast';
import { enter } from './enter';

/** The steps that a line is worth. */
const STEPS_PER_LINE = 256;

export function prepareBlockers(ctx: Context, index: Index, askers: i32): void {
  enter(ctx, index);
  prepareForBatch(ctx, index, askers, Workload.Local);
  for (let thread = 0; thread < ctx.threads; thread++) {
    const own = ctx.ofThread(thread);
    own.reset();
    own.args.ints[Arg.SkipsBackfaces] = 0;
    own.blockersWaste = 0;
  }
}

/** Whether the line from Arg.Point to Arg.Target touches an item. */
export function blocks(ctx: Context, index: Index): bool {
  const wasInJob = ctx.isInJob;
  // The asker may be in a job, even if this context is not.
  ctx.isInJob = true;
  ctx.useItems(index.items);
  ctx.begin(-1, NONE);
  ctx.ray.cast.aimBetween(ctx.args.point, ctx.args.reals.from(Arg.Target), 0);
  cast(ctx, index, 1, toBits(Infinity), false);
  ctx.blockersWaste += <f64>(ctx.tested + ctx.cellSteps - STEPS_PER_LINE);
  ctx.isInJob = wasInJob;
  return ctx.candidates.count > 0;
}

export function commitBlockers(ctx: Context, index: Index): void {
  let waste = 0.0;
  for (let thread = 0; thread < ctx.threads; thread++) waste += ctx.ofThread(thread).blockersWaste;
  addWaste(index, waste);
}
