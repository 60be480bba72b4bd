// The `…Each` calls: a list of single queries of one kind, whose answers are posted as rows, in order.

import { PLANNED_AT_ONCE, ROWS_PER_PART } from '../base/limits';
import { Words, words } from '../base/pointer';
import { Workload } from '../index/auto';
import { chargeWalk, prepareForBatch } from '../index/costs';
import { Index } from '../index/index';
import { canPlan, planQueries, setCover, usePlan } from '../index/planning';
import { Arg, QueryKind } from '../protocol';
import { batch } from '../queries/batch';
import { candidates, isPartGoing, outbox, query, scratch } from '../workspace/workspace';
import { Question, intArgs } from './arguments';
import { singleQuery } from './single';

export function beginEach(): i32 {
  return (batch.totalRows + ROWS_PER_PART - 1) / ROWS_PER_PART;
}

/** Returns false if the answer would be too large. The batch's own distance and mask hold for every row. */
export function prepareEach(index: Index): bool {
  const isNearest = intArgs[Arg.RowKind] == QueryKind.Nearest;
  if (batch.isSurelyTooLarge(index, batch.totalRows)) return false;
  prepareForBatch(index, batch.totalRows, isNearest ? Workload.Neighbors : Workload.Local);
  return true;
}

@inline function questionOf(questions: Words, row: i32): Question {
  return changetype<Question>(questions.at(row * Arg.QuestionEnd));
}

/** Whether each row makes one walk around a point, whose cells are known beforehand. A search for the nearest few guesses its own. */
@inline function hasKnownCover(index: Index, kind: QueryKind): bool {
  if (kind == QueryKind.WithinRadius) return !batch.isSorted || batch.k >= index.items.size;
  return kind == QueryKind.IdsWithinRadius;
}

function planRows(index: Index, questions: Words, count: i32): void {
  for (let place = 0; place < count; place++) {
    const question = questionOf(questions, place);
    setCover(place, question.point, question.maxKey);
  }
  planQueries(index, count);
}

/** The bindings have written the part's questions to the bottom of the scratch's stack. */
export function runEach(index: Index, part: i32): void {
  const count = min(batch.totalRows - part * ROWS_PER_PART, ROWS_PER_PART);
  const questions = scratch.allocate(count * Arg.QuestionEnd);
  const kind = intArgs[Arg.RowKind];
  const ask = singleQuery(kind);
  const isPlanned = canPlan(index) && hasKnownCover(index, kind);
  const distances = kind == QueryKind.IdsWithinRadius ? words(0) : candidates.keys;
  let posted = intArgs[Arg.PostedHits];
  for (let row = 0; row < count && isPartGoing(); row++) {
    const question = questionOf(questions, row);
    query.begin(question.mask, question.exclude);
    if (isPlanned) {
      const place = row % PLANNED_AT_ONCE;
      if (!place) planRows(index, changetype<Words>(question), min(count - row, PLANNED_AT_ONCE));
      usePlan(place);
    }
    ask(index, question);
    chargeWalk(index, 16 * candidates.count + 512);
    if (candidates.count) outbox.postHits(candidates.ids, distances, candidates.count);
    outbox.postHead((posted += candidates.count));
  }
  scratch.free(questions);
}
