// Comparing a frame's result with the last one's. A *frame* is a list of ids, cut into rows.
//
// For each row in turn, the last frame's ids are marked in a table, and this frame's look their marks up. So neither need be
// sorted by id: only the changes are.

import { I, LANES } from 'lanes';
import { Pointer, Reals, Words } from '../base/pointer';
import { Mark, NONE } from '../protocol';
import { List } from '../select/list';
import { sort, sortRange } from '../select/sort';

/** The number that follows a frame's last row. */
export const END = i32.MAX_VALUE;

@unmanaged
export class Frame {
  /** The numbers of the rows that are not empty, rising. */
  rows: Words;
  ids: Words;
  /** Where each of those rows ends among the ids. */
  ends: Words;

  /** Appends a row to the first `count`, unless it is empty. Returns the new count. */
  @inline addRow(count: i32, row: i32, start: i32, end: i32): i32 {
    this.rows[count] = row;
    this.ends[count] = end;
    return count + i32(start < end);
  }
}

/** Cuts a frame of `length` ids into rows, by where each ends. The caller may have written anything there. */
export function cutAtOffsets(frame: Frame, length: i32, offsets: Words, rows: i32): void {
  let count = 0;
  for (let row = 0, start = 0; row < rows; row++) {
    const end = max(<i32>min<u32>(offsets[row + 1], length), start);
    count = frame.addRow(count, row, start, end);
    start = end;
  }
  frame.rows[count] = END;
}

/** Fills a frame from pairs, whose first ids are its rows. `list` has the frame's rows as its keys, and its ids. */
export function splitPairs(frame: Frame, list: List, pairs: Words): void {
  const keys = list.keys;
  let isSorted = true;
  for (let i = 0; i < list.count; i++) {
    // The caller may have written anything, and a row must stay below END.
    keys[i] = pairs[2 * i] & (END >> 2);
    list.ids[i] = pairs[2 * i + 1];
    if (i && keys[i] < keys[i - 1]) isSorted = false;
  }
  if (!isSorted) sort(list, list.count, false);
  keys[list.count] = END;
  let count = 0;
  for (let i = 0; i < list.count; i++) count = frame.addRow(count, keys[i], keys[i] == keys[i + 1] ? END : i, i + 1);
  frame.rows[count] = END;
}

/** Loops read a few ids past the last, which must have marks too. */
export function padIds(frame: Frame, length: i32): void {
  for (let i = 0; i < 4; i++) frame.ids[length + i] = 0;
}

/** A number with the highest bit of any row, or of any of the frame's `length` ids. */
export function unionOf(frame: Frame, length: i32): i32 {
  let union = I.splat(0);
  // The last row is the highest.
  for (let i = 0; frame.rows[i] != END; i++) union = I.splat(frame.rows[i]);
  padIds(frame, length);
  for (let i = 0; i < length; i += LANES) union = I.or(union, I.load(frame.ids.at(i)));
  return I.union(union);
}

/**
 * Lists the ids that have entered and left, in order, with their rows as their keys. An id that is farther than `enterDistance` does
 * not enter, and is dropped from the frame. Returns how many remain.
 */
export function findChanges(
  last: Frame,
  frame: Frame,
  distances: Reals,
  enterDistance: f32,
  marks: Pointer<u8>,
  entered: List,
  left: List,
): i32 {
  const ids = frame.ids;
  let lastEnd = 0;
  let end = 0;
  let kept = 0;
  let keptRows = 0;
  for (let lastRow = 0, nextRow = 0, row = 0; (row = min(last.rows[lastRow], frame.rows[nextRow])) != END;) {
    const lastStart = lastEnd;
    const start = end;
    if (last.rows[lastRow] == row) lastEnd = last.ends[lastRow++];
    if (frame.rows[nextRow] == row) end = frame.ends[nextRow++];
    if (lastStart < lastEnd) markAll(last.ids.from(lastStart), last.ids.from(lastEnd), marks);

    const isForgotten = (marks[row] & Mark.ForgottenRow) != 0;
    let missing = lastEnd - lastStart - (end - start);
    let dropped = 0;
    const enteredBefore = entered.count;
    const leftBefore = left.count;
    for (let at = start; (at = isForgotten ? at : unmarkStaying(ids, at, end, marks)) < end; at++) {
      const id = ids[at];
      if (!isForgotten && (marks[id] & ~Mark.ForgottenRow) == Mark.WasThere) {
        marks[id] -= <u8>Mark.WasThere;
        continue;
      }
      missing++;
      if (enterDistance < Infinity && distances[at] > enterDistance) ids[at] = dropped = NONE;
      else entered.push(row, id);
    }
    if (missing > 0) listMarked(last.ids, lastStart, lastEnd, missing, marks, row, left);
    sortRow(entered, enteredBefore);
    sortRow(left, leftBefore);

    if (start == end) continue;
    const keptBefore = kept;
    kept = dropped || kept < start ? keepIds(ids, start, end, kept) : end;
    // A row is read before it is overwritten.
    keptRows = frame.addRow(keptRows, row, keptBefore, kept);
  }
  frame.rows[keptRows] = END;
  return kept;
}

@inline function markAll(ids: Words, end: Words, marks: Pointer<u8>): void {
  do marks[ids[0]] |= <u8>Mark.WasThere;
  while ((ids = ids.from(1)) != end);
}

/** Clears the marks of the ids from `at` on, for as long as they plainly stay. Returns where it stopped. */
function unmarkStaying(ids: Words, at: i32, end: i32, marks: Pointer<u8>): i32 {
  if (at == end) return at;
  do {
    const mark = marks.from(ids[at]);
    if (mark[0] != Mark.WasThere) break;
    mark[0] = 0;
  } while (++at < end);
  return at;
}

/** Lists the `count` ids from `at` to `end` that are still marked, and clears their marks. It reads three ids further. */
function listMarked(ids: Words, at: i32, end: i32, count: i32, marks: Pointer<u8>, row: i32, list: List): void {
  do {
    const four = ids.from(at);
    if (!((marks[four[0]] | marks[four[1]] | marks[four[2]] | marks[four[3]]) & Mark.WasThere)) continue;
    for (let i = 0; i < min(end - at, 4); i++) {
      const id = four[i];
      const isMarked = marks[id] & Mark.WasThere;
      marks[id] -= <u8>isMarked;
      list.push(row, id);
      list.count -= 1 - isMarked;
      count -= isMarked;
    }
    if (count <= 0) return;
  } while ((at += 4) < end);
}

/** Sorts a list's ids from `start` on, whose keys are all alike. */
function sortRow(list: List, start: i32): void {
  if (list.count - start > 1)
    sortRange(list, list.keys.from(start), list.ids.from(start), list.count - start, i32.MAX_VALUE >> 1, false, 0);
}

/** Moves the ids from `start` to `end` that have not been dropped to `kept`, and returns their new end. */
function keepIds(ids: Words, start: i32, end: i32, kept: i32): i32 {
  for (let i = start; i < end; i++) kept += i32((ids[kept] = ids[i]) != NONE);
  return kept;
}
