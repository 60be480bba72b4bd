// Putting pairs in order: a counting sort by the first id, which leaves a short row of second ids to sort for each.
//
// The pairs are kept as they are found, if they fit in the scratch. If not they are only counted, and then found a second
// time, when each second id can go straight to its row. That takes a third of the space.

import { Words, clearWords, copyWords } from '../base/pointer';
import { Index } from '../index/index';
import { NONE } from '../protocol';
import { countLabels, findStarts } from '../select/counting';
import { sort } from '../select/sort';
import { DRIVER_MEMORY, candidates, isPartGoing, outbox, pairBuffer, partCost, scratch } from '../workspace/workspace';
import { batch } from './batch';
import { appendRow, postPairBuffer } from './pair-rows';

/** Fills the pair buffer with every pair, and flushes it. The caller opens it. */
export type PairFinder = (index: Index) => void;

@unmanaged
class State {
  firsts: Words;
  seconds: Words;
  /** How many pairs those hold; NONE once there are too many to keep. */
  kept: i32;
  /** In words. A pair that is kept takes three, and one that is found again takes one. */
  space: i32;
  /** By first id: its count of pairs, then where its row starts, then where it ends. */
  table: Words;
  idEnd: i32;
  rows: Words;
}

const state = changetype<State>(DRIVER_MEMORY);

function countKept(): void {
  clearWords(state.table, state.idEnd);
  countLabels(state.firsts, state.kept, state.table);
}

/** Consumes the pair buffer the first time round. */
function keepOrCount(): void {
  const count = pairBuffer.count;
  if (pairBuffer.total <= state.space / 3) {
    copyWords(state.firsts.from(state.kept), pairBuffer.firsts, count);
    copyWords(state.seconds.from(state.kept), pairBuffer.seconds, count);
    state.kept += count;
    return;
  }
  if (state.kept != NONE) countKept();
  state.kept = NONE;
  countLabels(pairBuffer.firsts, count, state.table);
  if (pairBuffer.total > state.space) partCost.isAbandoned = true;
}

function placeInRows(firsts: Words, seconds: Words, count: i32): void {
  const table = state.table;
  const rows = state.rows;
  for (let i = 0; i < count; i++) rows[table[firsts[i]]++] = seconds[i];
}

/** Consumes it the second time. */
function placeFoundAgain(): void {
  placeInRows(pairBuffer.firsts, pairBuffer.seconds, pairBuffer.count);
}

function postByRows(index: Index, find: PairFinder): void {
  const isKept = state.kept != NONE;
  if (isKept) countKept();
  else scratch.free(state.firsts);
  const rows = (state.rows = scratch.allocate(pairBuffer.total));
  const ends = state.table;
  findStarts(ends, state.idEnd, 0);
  if (isKept) placeInRows(state.firsts, state.seconds, state.kept);
  else {
    pairBuffer.open(placeFoundAgain);
    find(index);
    if (!isPartGoing()) return;
  }

  pairBuffer.open(postPairBuffer);
  for (let id = 0, start = 0, idEnd = state.idEnd; id < idEnd; start = ends[id++])
    appendRow(id, rows.from(start), ends[id] - start, false, true);
  pairBuffer.flush();
}

/** For so few pairs that a pass over the ids would cost more than sorting them as a list. */
function postFew(): void {
  copyWords(candidates.keys, state.firsts, state.kept);
  copyWords(candidates.ids, state.seconds, state.kept);
  sort(candidates, (candidates.count = state.kept), false);
  outbox.postPairs(candidates.keys, candidates.ids, candidates.count);
}

/** Posts all the pairs that `find` finds, in order. If there are too many for that, it abandons the part. */
export function postSortedPairs(index: Index, find: PairFinder): void {
  state.idEnd = index.items.idEnd;
  state.table = scratch.allocate(state.idEnd);
  // Finding pairs by id takes a list of the ids.
  state.space = scratch.available - (batch.isById ? scratch.length : 0);
  state.firsts = scratch.allocate(state.space / 3);
  state.seconds = scratch.allocate(state.space / 3);
  state.kept = 0;
  pairBuffer.open(keepOrCount);
  find(index);

  if (isPartGoing()) {
    if (state.kept != NONE && state.kept <= state.idEnd >> 1) postFew();
    else postByRows(index, find);
  }
  scratch.free(state.table);
}
