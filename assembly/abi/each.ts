// The `…Each` calls: a list of single queries of one kind, whose answers are posted as rows, in order.

import { LANES } from 'lanes';
import { ROWS_PER_PART } from '../base/limits';
import { Words, copyBytes, words } from '../base/pointer';
import { Workload } from '../index/auto';
import { chargeWalk, prepareIndex } from '../index/costs';
import { Index } from '../index/index';
import { Arg, QueryKind } from '../protocol';
import { batch } from '../queries/batch';
import { RAY_BYTES, Ray } from '../shapes/ray';
import { COVER_BYTES, CellPlan, Cover, PLANNED_AT_ONCE, PLANS_BYTES, planCells } from '../structures/grid/plan';
import { PLANNING_MEMORY, candidates, isPartGoing, outbox, query, scratch } from '../workspace/workspace';
import { Question, intArgs } from './arguments';
import { SingleQuery, aimSweep, askAimedSweep, runSingle, singleQuery } from './single';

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

@inline function questionOf(questions: Words, row: i32): Question {
  return changetype<Question>(questions.at(row * Arg.QuestionEnd));
}

// What is worked out ahead for a few rows: their plans, and then for each its cover and any ray.
const plans = changetype<CellPlan>(PLANNING_MEMORY);
const AIM_BYTES = COVER_BYTES + RAY_BYTES;

@inline function coverOf(row: i32): Cover {
  return changetype<Cover>(PLANNING_MEMORY + PLANS_BYTES + row * AIM_BYTES);
}

@inline function rayOf(row: i32): Ray {
  return changetype<Ray>(changetype<usize>(coverOf(row)) + COVER_BYTES);
}

/** Whether each row makes one walk, whose cells are known beforehand. A search for the nearest few guesses its own. */
@inline function canPlan(index: Index, kind: QueryKind): bool {
  if (LANES == 1 || !index.hasCells || index.grid.isHierarchical || kind == QueryKind.Nearest) return false;
  return kind != QueryKind.WithinRadius || !batch.isSorted || batch.k >= index.items.size;
}

function planRows(index: Index, kind: QueryKind, questions: Words, count: i32): void {
  for (let row = 0; row < count; row++) {
    const question = questionOf(questions, row);
    const cover = coverOf(row);
    if (kind == QueryKind.Sweep) aimSweep(index, question, rayOf(row), cover.box);
    else for (let axis = 0; axis < 3; axis++) cover.box.lo[axis] = cover.box.hi[axis] = question.point[axis];
    store<i32>(cover.distanceAt, kind == QueryKind.Sweep ? 0 : question.maxKey);
  }
  for (let level = index.firstLevel; level; level = level.next)
    planCells(index.grid, level, coverOf(0), AIM_BYTES, count, plans);
}

@inline function runPlanned(index: Index, kind: QueryKind, ask: SingleQuery, question: Question, row: i32): void {
  query.begin(question.mask, question.exclude);
  query.cellPlan = changetype<usize>(plans.from(row));
  if (kind != QueryKind.Sweep) return ask(index, question);
  copyBytes(changetype<usize>(query.region), changetype<usize>(coverOf(row)), COVER_BYTES);
  copyBytes(changetype<usize>(query.ray), changetype<usize>(rayOf(row)), RAY_BYTES);
  askAimedSweep(index, question);
}

/** The bindings have written the part's questions to the bottom of the scratch's stack. */
export function runEach(index: Index, part: i32): void {
  const count = min(batch.totalRows - part * ROWS_PER_PART, ROWS_PER_PART);
  const questions = scratch.allocate(count * Arg.QuestionEnd);
  const kind = intArgs[Arg.RowKind];
  const ask = singleQuery(kind);
  const isPlanned = canPlan(index, kind);
  const distances = kind == QueryKind.IdsWithinRadius ? words(0) : candidates.keys;
  let posted = intArgs[Arg.PostedHits];
  for (let row = 0; row < count && isPartGoing(); row++) {
    const question = questionOf(questions, row);
    if (isPlanned) {
      const place = row % PLANNED_AT_ONCE;
      if (!place) planRows(index, kind, changetype<Words>(question), min(count - row, PLANNED_AT_ONCE));
      runPlanned(index, kind, ask, question, place);
    } else runSingle(index, ask, question);
    chargeWalk(index, 16 * candidates.count + 512);
    if (candidates.count) outbox.postHits(candidates.ids, distances, candidates.count);
    outbox.postHead((posted += candidates.count));
  }
  scratch.free(questions);
}
