// The `…Each` calls: probes whose questions come in the page, a column for each word that differs between rows.

import { Words } from '../base/pointer';
import { Context } from '../context/context';
import { Workload } from '../index/auto';
import { prepareForBatch } from '../index/policy';
import { openCone } from '../predicates/cone';
import { Arg, Axes, Limit, Query, Step } from '../protocol';
import { lowestBit } from '../store/sparse-set';
import { Batch } from './batch';
import { postRow } from './probes';
import { askSingle } from './single';
import { findGroundCosine } from './slide/mover';
import { postMove } from './slide/slide';

@inline function readPoint(column: Words, row: i32, axes: Axes, to: Words): void {
  const point = column.from(row * (axes == Axes.XY ? 2 : 3));
  to[0] = point[0];
  to[1] = point[axes == Axes.XZ ? 2 : 1];
  to[2] = axes == Axes.XYZ ? point[2] : 0;
}

/** Puts a row's question in the argument block, and asks it as a single query would. */
function askQuestion(ctx: Context, batch: Batch, row: i32): i32 {
  const args = ctx.args.ints;
  const axes = batch.index.arrays.axes;
  for (let columns = args[Arg.PerRow]; columns; columns &= columns - 1) {
    const word = lowestBit(columns);
    const column = batch.page.from(word * Limit.QuestionsInPage);
    if (word <= Arg.Vector) readPoint(column, row, axes, args.from(word));
    else args[word] = column[row];
  }
  if (args[Arg.HasCone] && args[Arg.PerRow] & (1 << Arg.HalfAngle)) openCone(ctx.args);
  askSingle(ctx, batch.index, args[Arg.RowQuery]);
  return row;
}

export function prepareEach(ctx: Context, batch: Batch): Step {
  const args = ctx.args.ints;
  const isNearest = args[Arg.RowQuery] == Query.Nearest;
  const areAlike =
    !(args[Arg.PerRow] & ((1 << Arg.Distance) | (1 << Arg.Mask))) && !args[Arg.HasCone] && !args[Arg.HasBlockers];
  // Even with no `maxDistance`, a sweep or a slide ends.
  if (areAlike && args[Arg.RowQuery] <= Query.WithinRadius && batch.isSurelyTooLarge(args[Arg.TotalRows]))
    return Step.TooLarge;
  prepareForBatch(ctx, batch.index, args[Arg.TotalRows], isNearest ? Workload.Neighbors : Workload.Local);
  if (args[Arg.RowQuery] == Query.Slide) findGroundCosine(ctx.args);
  if (args[Arg.HasCone]) openCone(ctx.args);
  batch.isByProbes = true;
  batch.ask = askQuestion;
  batch.post = args[Arg.RowQuery] == Query.Slide ? postMove : postRow;
  return Step.Done;
}
