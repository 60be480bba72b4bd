// Comparing a frame's result with the last one's. A *frame* is a list of entries, each a row and an id, in order of row.
//
// For each row in turn, the last frame's ids are marked in a table, and this frame's look their marks up. So neither need be
// sorted by id: only the changes are.

import { I, LANES } from 'lanes';
import { Pointer, Reals, Words } from '../base/pointer';
import { Mark, NONE } from '../protocol';
import { List } from '../select/list';
import { sort } from '../select/sort';

/** The row of the places after the last entry, of which a search for the end of a row may read STRIDE. */
const END = i32.MAX_VALUE;
const STRIDE = 16;

/** Fills in a frame's rows, which are a list's keys, from where each ends. The caller may have written anything there. */
export function spreadRows(frame: List, offsets: Words, rows: i32): void {
  let count = 0;
  for (let row = 0; row < rows; row++) {
    const end = <i32>min<u32>(offsets[row + 1], frame.count);
    for (let i = count; i < end; i += LANES) I.store(frame.keys.at(i), I.splat(row));
    count = max(count, end);
  }
  frame.count = count;
}

/** Fills a frame from pairs, whose first ids are its rows. */
export function splitPairs(frame: List, pairs: Words): void {
  let isSorted = true;
  for (let i = 0; i < frame.count; i++) {
    frame.keys[i] = pairs[2 * i] & (END >> 2);
    frame.ids[i] = pairs[2 * i + 1];
    if (i && frame.keys[i] < frame.keys[i - 1]) isSorted = false;
  }
  if (!isSorted) sort(frame, frame.count, false);
}

/** A number that has every bit of every row and id. */
export function unionOf(frame: List): i32 {
  const count = frame.count;
  let union = I.splat(count ? frame.keys[count - 1] : 0);
  I.store(frame.ids.at(count), union);
  for (let i = 0; i < count; i += LANES) union = I.or(union, I.load(frame.ids.at(i)));
  return I.union(union);
}

/** Where a row that starts at `at` ends. */
@inline function endOfRow(rows: Words, at: i32, row: i32): i32 {
  while (rows[at + STRIDE - 1] == row) at += STRIDE;
  while (rows[at] == row) at++;
  return at;
}

/**
 * Lists the changes in order, with twice its row as the key of an entry that entered, and one more for one that left. An
 * entry that is farther than `enterDistance` does not enter, and is dropped from the frame. Returns how many remain.
 */
export function findChanges(
  lastRows: Words,
  lastIds: Words,
  rows: Words,
  ids: Words,
  distances: Reals,
  enterDistance: f32,
  marks: Pointer<u8>,
  changes: List,
): i32 {
  let last = 0;
  let next = 0;
  changes.count = 0;
  for (let row = 0; (row = min(lastRows[last], rows[next])) != END;) {
    let first = last;
    last = endOfRow(lastRows, last, row);
    let missing = last - first;
    if (missing) markAll(lastIds.from(first), lastIds.from(last), marks);

    // No mark matches in a row that has been forgotten.
    const staying = Mark.WasThere | (marks[row] & Mark.ForgottenRow);
    const end = endOfRow(rows, next, row);
    missing -= end - next;
    for (; (next = unmarkStaying(ids, next, end, marks, staying)) < end; next++) {
      missing++;
      if (distances[next] > enterDistance) ids[next] = NONE;
      else changes.push(2 * row, ids[next]);
    }

    for (; missing > 0 && first < last; first++) {
      const id = lastIds[first];
      if (!(marks[id] & Mark.WasThere)) continue;
      marks[id] -= <u8>Mark.WasThere;
      changes.push(2 * row + 1, id);
      missing--;
    }
  }
  sort(changes, changes.count, false);
  return enterDistance == Infinity ? next : dropNones(rows, ids, next);
}

@inline function markAll(ids: Words, end: Words, marks: Pointer<u8>): void {
  do marks[ids[0]] |= <u8>Mark.WasThere;
  while ((ids = ids.from(1)) != end);
}

/** Clears the marks of the entries from `at` on, as far as the first that is new. Returns where that is. */
@inline function unmarkStaying(ids: Words, at: i32, end: i32, marks: Pointer<u8>, staying: i32): i32 {
  for (; at < end; at++) {
    const mark = marks.from(ids[at]);
    if ((mark[0] & ~Mark.ForgottenRow) != staying) break;
    mark[0] -= <u8>Mark.WasThere;
  }
  return at;
}

function dropNones(rows: Words, ids: Words, count: i32): i32 {
  let kept = 0;
  for (let i = 0; i < count; i++) {
    rows[kept] = rows[i];
    ids[kept] = ids[i];
    kept += i32(ids[i] != NONE);
  }
  return kept;
}

export function endFrame(rows: Words, count: i32): void {
  for (let i = 0; i < STRIDE; i++) rows[count + i] = END;
}
