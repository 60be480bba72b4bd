// The `…Each` calls: a list of single queries of one kind, whose answers are posted as rows, in order.

import { PART_SIZE } from '../base/limits';
import { Workload } from '../index/auto';
import { chargeWalk, prepareIndex } from '../index/costs';
import { Index } from '../index/index';
import { Arg, QueryKind } from '../protocol';
import { batch } from '../queries/batch';
import { Scratch } from '../workspace/scratch';
import { candidates, isPartGoing, outbox, scratch } from '../workspace/workspace';
import { Question, intArgs } from './arguments';
import { runSingle, singleQuery } from './single';

/** The bindings write a part's questions to the bottom of the scratch's stack, just before they run it. */
@inline export function questionsPerPart(layout: Scratch): i32 {
  return min(layout.length >> 1, PART_SIZE / 4);
}

export function countEachParts(): i32 {
  return (batch.totalRows + questionsPerPart(scratch) - 1) / questionsPerPart(scratch);
}

/** Returns false if the answer would be too large. The batch's own distance and mask hold for every row. */
export function prepareEach(index: Index): bool {
  const isNearest = intArgs[Arg.RowKind] == QueryKind.Nearest;
  if (batch.isSurelyTooLarge(index, batch.totalRows)) return false;
  prepareIndex(index, batch.totalRows, isNearest ? Workload.Neighbors : Workload.Local);
  return true;
}

export function runEach(index: Index, part: i32): void {
  const count = min(batch.totalRows - part * questionsPerPart(scratch), questionsPerPart(scratch));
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
