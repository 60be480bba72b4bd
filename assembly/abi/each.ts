// The `…Each` calls: a list of single queries of one kind, whose answers are posted as rows, in order.

import { PLANNED_AT_ONCE, ROWS_PER_PART } from '../base/limits';
import { Words, words } from '../base/pointer';
import { Workload } from '../index/auto';
import { chargeWalk, prepareForBatch } from '../index/costs';
import { Index } from '../index/index';
import {
  bufferNearPaths,
  canPlan,
  planQueries,
  plannedBox,
  plannedPath,
  setPlannedReach,
  usePlan,
  usePlannedRay,
} from '../index/planning';
import { Arg, QueryKind } from '../protocol';
import { batch } from '../queries/batch';
import { candidates, isPartGoing, outbox, query, scratch } from '../workspace/workspace';
import { Question, intArgs } from './arguments';
import { SingleQuery, aimSweep, askAimedSweep, askSweepInBuffer, runSingle, singleQuery } from './single';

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
    if (kind == QueryKind.Sweep) aimSweep(index, question, plannedPath(place).ray, box);
    else for (let axis = 0; axis < 3; axis++) box.lo[axis] = box.hi[axis] = question.point[axis];
    setPlannedReach(place, kind == QueryKind.Sweep ? 0 : question.maxKey);
  }
  planQueries(index, count);
}

@inline function runPlanned(index: Index, kind: QueryKind, ask: SingleQuery, question: Question, place: i32): void {
  query.begin(question.mask, question.exclude);
  usePlan(place, kind == QueryKind.Sweep);
  if (kind == QueryKind.Sweep) askAimedSweep(index, question);
  else ask(index, question);
}

/** For a sweep whose candidates are in the item buffer from `start` on. Returns where the next one's start. */
@inline function runBuffered(index: Index, question: Question, place: i32, start: i32): i32 {
  const path = plannedPath(place);
  const end = max(path.nearEnd, start);
  candidates.count = 0;
  if (start < end) {
    query.begin(question.mask, question.exclude);
    usePlannedRay(place);
    askSweepInBuffer(index, question, start, end);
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
  const mayBuffer = kind == QueryKind.Sweep && index.hasOnlyCells && batch.k > 0;
  let posted = intArgs[Arg.PostedHits];
  // The rows before this have their candidates in the item buffer, and the next one's start at this slot.
  let bufferedEnd = 0;
  let slot = 0;
  for (let row = 0; row < count && isPartGoing(); row++) {
    const question = questionOf(questions, row);
    if (isPlanned) {
      const place = row % PLANNED_AT_ONCE;
      const places = min(count - row + place, PLANNED_AT_ONCE);
      if (!place) planRows(index, kind, changetype<Words>(question), places);
      if (mayBuffer && row >= bufferedEnd) {
        bufferedEnd = row - place + bufferNearPaths(index, place, places);
        slot = 0;
      }
      if (row < bufferedEnd) slot = runBuffered(index, question, place, slot);
      else runPlanned(index, kind, ask, question, place);
    } else runSingle(index, ask, question);
    chargeWalk(index, 16 * candidates.count + 512);
    if (candidates.count) outbox.postHits(candidates.ids, distances, candidates.count);
    outbox.postHead((posted += candidates.count));
  }
  scratch.free(questions);
}
