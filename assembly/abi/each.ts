// The `…Each` calls: a list of single queries of one kind, whose answers are posted as rows, in order.

import { PLANNED_AT_ONCE, ROWS_PER_PART } from '../base/limits';
import { Words, words } from '../base/pointer';
import { Workload } from '../index/auto';
import { chargeWalk, prepareForBatch } from '../index/costs';
import { Index } from '../index/index';
import {
  canPlan,
  listNearSlots,
  nearSlots,
  planQueries,
  plannedBox,
  plannedPath,
  setPlannedReach,
  usePlan,
} from '../index/planning';
import { Arg, QueryKind } from '../protocol';
import { batch } from '../queries/batch';
import { askCast, askCastAtSlots } from '../queries/single';
import { candidates, isPartGoing, outbox, query, scratch } from '../workspace/workspace';
import { Question, intArgs } from './arguments';
import { SingleQuery, aimSweep, runSingle, singleQuery } from './single';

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

/** Whether each row makes one walk, whose cells are known beforehand. A search for the nearest few guesses its own. */
@inline function hasKnownCover(index: Index, kind: QueryKind): bool {
  if (kind == QueryKind.WithinRadius) return !batch.isSorted || batch.k >= index.items.size;
  return kind != QueryKind.Nearest;
}

function planRows(index: Index, kind: QueryKind, questions: Words, count: i32): void {
  for (let place = 0; place < count; place++) {
    const question = questionOf(questions, place);
    const box = plannedBox(place);
    if (kind == QueryKind.Sweep) aimSweep(question, plannedPath(place).ray, box);
    else for (let axis = 0; axis < 3; axis++) box.lo[axis] = box.hi[axis] = question.point[axis];
    setPlannedReach(place, kind == QueryKind.Sweep ? 0 : question.maxKey);
  }
  planQueries(index, count);
}

@inline function runPlanned(index: Index, kind: QueryKind, ask: SingleQuery, question: Question, place: i32): void {
  query.begin(question.mask, question.exclude);
  usePlan(place, kind == QueryKind.Sweep);
  if (kind == QueryKind.Sweep) askCast(index, batch.k);
  else ask(index, question);
}

/** For a sweep whose near slots are listed from `start` on. Returns where the next one's start. */
@inline function runListed(index: Index, question: Question, place: i32, start: i32): i32 {
  const path = plannedPath(place);
  const end = max(path.nearEnd, start);
  candidates.count = 0;
  if (start < end) {
    query.begin(question.mask, question.exclude);
    askCastAtSlots(index, path.ray, nearSlots().from(start), end - start, batch.k);
  }
  // Every backend must count the same cost, or `auto` would choose differently.
  query.tested = path.tested;
  query.cellSteps = path.cellSteps;
  return end;
}

/** The bindings have written the part's questions to the bottom of the scratch's stack. */
export function runEach(index: Index, part: i32): void {
  const count = min(batch.totalRows - part * ROWS_PER_PART, ROWS_PER_PART);
  const questions = scratch.allocate(count * Arg.QuestionEnd);
  const kind = intArgs[Arg.RowKind];
  const ask = singleQuery(kind);
  const isPlanned = canPlan(index) && hasKnownCover(index, kind);
  const distances = kind == QueryKind.IdsWithinRadius ? words(0) : candidates.keys;
  const mayList = kind == QueryKind.Sweep && index.hasOnlyCells && batch.k > 0;
  let posted = intArgs[Arg.PostedHits];
  // The rows before this have their near slots listed, and the next one's start at this place in the list.
  let listedEnd = 0;
  let nearStart = 0;
  for (let row = 0; row < count && isPartGoing(); row++) {
    const question = questionOf(questions, row);
    if (isPlanned) {
      const place = row % PLANNED_AT_ONCE;
      const places = min(count - row + place, PLANNED_AT_ONCE);
      if (!place) planRows(index, kind, changetype<Words>(question), places);
      if (mayList && row >= listedEnd) {
        listedEnd = row - place + listNearSlots(index, place, places);
        nearStart = 0;
      }
      if (row < listedEnd) nearStart = runListed(index, question, place, nearStart);
      else runPlanned(index, kind, ask, question, place);
    } else runSingle(index, ask, question);
    chargeWalk(index, 16 * candidates.count + 512);
    if (candidates.count) outbox.postHits(candidates.ids, distances, candidates.count);
    outbox.postHead((posted += candidates.count));
  }
  scratch.free(questions);
}
