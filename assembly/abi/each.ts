// The `…Each` calls: a list of single queries of one kind, whose answers are posted as rows, in order.

import { ROWS_PER_PART } from '../base/limits';
import { Workload } from '../index/auto';
import { chargeWalk, prepareIndex } from '../index/costs';
import { Index } from '../index/index';
import { Arg, QueryKind } from '../protocol';
import { batch } from '../queries/batch';
import { candidates, isPartGoing, outbox, scratch } from '../workspace/workspace';
import { Question, intArgs } from './arguments';
import { runSingle, singleQuery } from './single';

export function beginEach(): i32 {
  return (batch.totalRows + ROWS_PER_PART - 1) / ROWS_PER_PART;
}

/** Returns false if the answer would be too large. The batch's own distance and mask hold for every row. */
export function prepareEach(index: Index): bool {
  const isNearest = intArgs[Arg.RowKind] == QueryKind.Nearest;
  if (batch.isSurelyTooLarge(index, batch.totalRows)) return false;
  prepareIndex(index, batch.totalRows, isNearest ? Workload.Neighbors : Workload.Local);
  return true;
}

/** The bindings have written the part's questions to the bottom of the scratch's stack. */
export function runEach(index: Index, part: i32): void {
  const count = min(batch.totalRows - part * ROWS_PER_PART, ROWS_PER_PART);
  const questions = scratch.allocate(count * Arg.QuestionEnd);
  const ask = singleQuery(intArgs[Arg.RowKind]);
  let posted = intArgs[Arg.PostedHits];
  for (let row = 0; row < count && isPartGoing(); row++) {
    runSingle(index, ask, changetype<Question>(questions.at(row * Arg.QuestionEnd)));
    chargeWalk(index, 16 * candidates.count + 512);
    if (candidates.count) outbox.postHits(candidates.ids, candidates.keys, candidates.count);
    outbox.postHead((posted += candidates.count));
  }
  scratch.free(questions);
}
