// Exports that ask queries. Of a query's three steps, only `prepare` and `commit` may change the index.
//
// A single query takes them in one call, `ask`; builds with assertions let tests take those one by one too. A batch whose rows
// come in pages is prepared and run once for each page.

import { Context } from '../context/context';
import { Index } from '../index/index';
import { commitBatch, commitQuery } from '../index/policy';
import { Arg, Query, Step } from '../protocol';
import { prepareAgainst, shouldSwap } from '../queries/against';
import { Batch, batchOf, openBatch } from '../queries/batch';
import { prepareEach } from '../queries/each';
import { prepareNeighbors, runNeighbors } from '../queries/neighbors/neighbors';
import { joinPairs, preparePairs } from '../queries/pairs';
import { runProbes, tryBatch } from '../queries/probes';
import { askSingle, prepareSingle } from '../queries/single';
import { beginSorting, finishSorting } from '../queries/sorted-pairs';
import { prepareSums, runSums } from '../queries/sums/sums';
import { enter, enterInline } from './enter';

export function ask(ctx: Context, index: Index, query: Query): i32 {
  enterInline(ctx, index);
  prepareSingle(ctx, index, query);
  askSingle(ctx, index, query);
  commitQuery(ctx, index);
  return ctx.candidates.count;
}

/** Never in a release, where a single query goes through `ask`. */
@inline function isSingle(query: Query): bool {
  return !ASC_NO_ASSERT && query < Query.Pairs;
}

function preparePage(ctx: Context, batch: Batch): Step {
  batch.rows = ctx.args.ints[Arg.PageRows];
  // A rebuild would need the scratch that the bins are in.
  return batch.binThreads ? Step.Done : tryBatch(ctx, batch, batch.rows);
}

export function prepare(ctx: Context, index: Index, query: Query): Step {
  if (ctx.args.has(Arg.EarlierRows) && !isSingle(query)) return preparePage(ctx, batchOf(ctx));
  enter(ctx, index);
  if (isSingle(query)) {
    prepareSingle(ctx, index, query);
    return Step.Done;
  }
  const batch = openBatch(ctx, index);
  if (query == Query.Pairs) return preparePairs(ctx, batch);
  if (query == Query.Neighbors) return prepareNeighbors(ctx, batch);
  if (query == Query.Sums) return prepareSums(ctx, batch);

  let step = query == Query.Each ? prepareEach(ctx, batch) : prepareAgainst(ctx, batch);
  if (step == Step.Done) step = preparePage(ctx, batch);
  return step == Step.Done && shouldSwap(ctx, batch) ? Step.Swap : step;
}

function runPairs(ctx: Context, batch: Batch, query: Query): void {
  const args = ctx.args.ints;
  // Probes that are the first items of their pairs find them in order.
  const needsSorting = ctx.args.isSorted && (!batch.isByProbes || batch.isSwapped);
  if (needsSorting && !args[Arg.EarlierRows])
    beginSorting(ctx, batch, query == Query.Against ? args[Arg.OtherIdEnd] : ctx.items.idEnd);
  if (batch.isByProbes) runProbes(ctx, batch);
  else joinPairs(ctx, batch);
  const isLastPage = args[Arg.EarlierRows] + args[Arg.PageRows] == args[Arg.TotalRows];
  if (needsSorting && isLastPage && ctx.cost.isAffordable) finishSorting(ctx, batch);
}

/** A batch posts its answer to the outbox. In a checked build, a single query returns its count. */
export function run(ctx: Context, index: Index, query: Query): Step {
  const batch = batchOf(ctx);
  if (isSingle(query)) {
    askSingle(ctx, index, query);
    return ctx.candidates.count;
  }
  if (query == Query.Pairs || query == Query.Against) runPairs(ctx, batch, query);
  else if (query == Query.Sums) {
    if (runSums(ctx, batch) == Step.Invalid) return Step.Invalid;
  } else if (batch.isByProbes) runProbes(ctx, batch);
  else runNeighbors(ctx, batch);
  ctx.outbox.flush();
  return ctx.cost.isAffordable ? Step.Done : Step.TooLarge;
}

export function commit(ctx: Context, index: Index, query: Query): void {
  if (isSingle(query)) commitQuery(ctx, index);
  else commitBatch(ctx, index);
}
