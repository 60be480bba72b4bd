// Comparing a frame with the last one.
//
// For each row in turn, the last frame's ids are marked in a table, and this frame's look their marks up. So neither need be
// sorted by id: only the changes are. Each thread has a table of its own.

import { Pointer, Reals, Words, copyWords, fillWords } from '../../base/pointer';
import { Context } from '../../context/context';
import { countParts, runJob } from '../../context/jobs';
import { Limit, Mark, NONE } from '../../protocol';
import { List } from '../../select/list';
import { sortIds } from '../../select/sort';
import { END, Frame } from './frame';

/** A part lists its changes where its rows lie in the frames, and so many words further on than the part before. */
const GAP = 16;
const PART = 1 << Limit.TrackedPartBits;

@unmanaged
export class Comparison {
  last: Frame;
  frame: Frame;
  /** An id that is farther than `enterDistance` does not enter, and is replaced in the frame by NONE. */
  distances: Reals;
  enterDistance: f32;
  marks: Pointer<u8>;
  marksLength: i32;
  // The changes, in order, with their rows as their keys.
  entered: List;
  left: List;

  lastRows: i32;
  rows: i32;
  parts: i32;
}

/** The first place among `count` rising values that has at least `least`. */
function firstFrom(values: Words, count: i32, least: i32): i32 {
  let first = 0;
  while (count > 0) {
    const half = count >> 1;
    if (values[first + half] >= least) count = half;
    else {
      first += half + 1;
      count -= half + 1;
    }
  }
  return first;
}

/** The number of a part's first row. Parts have about equal shares of this frame. */
function firstRowOf(comparison: Comparison, part: i32): i32 {
  if (part == 0 || part == comparison.parts) return part ? END : 0;
  const frame = comparison.frame;
  return frame.rows[firstFrom(frame.ends, comparison.rows, part * PART + 1)];
}

/** A list for a part's changes, in a whole list's arrays from `start` on. The word before its keys will have its count. */
function openShare(ctx: Context, whole: List, start: i32): List {
  const list = ctx.scratch.create<List>();
  list.keys = whole.keys.from(start);
  list.ids = whole.ids.from(start);
  list.spareKeys = whole.spareKeys.from(start);
  return list;
}

@inline function shareStart(frame: Frame, place: i32, part: i32): i32 {
  return frame.startOf(place) + GAP * part + 4;
}

/** Sorts a list's ids from `start` on, whose keys are all `row`. */
function sortRow(ctx: Context, list: List, start: i32, row: i32): void {
  const count = list.count - start;
  if (count < 2) return;
  sortIds(ctx.candidates, list.ids.from(start), count, list.keys.from(start), list.spareKeys);
  fillWords(list.keys.from(start), row, count);
}

function comparePart(ctx: Context, comparison: Comparison, part: i32): void {
  const last = comparison.last;
  const frame = comparison.frame;
  const ids = frame.ids;
  const marks = comparison.marks.from(ctx.thread * comparison.marksLength);
  const firstRow = firstRowOf(comparison, part);
  const endRow = firstRowOf(comparison, part + 1);
  let lastPlace = firstFrom(last.rows, comparison.lastRows, firstRow);
  let place = firstFrom(frame.rows, comparison.rows, firstRow);
  let lastEnd = last.startOf(lastPlace);
  let end = frame.startOf(place);
  const entered = openShare(ctx, comparison.entered, shareStart(frame, place, part));
  const left = openShare(ctx, comparison.left, shareStart(last, lastPlace, part));

  for (let row = 0; (row = min(last.rows[lastPlace], frame.rows[place])) < endRow;) {
    const lastStart = lastEnd;
    const start = end;
    if (last.rows[lastPlace] == row) lastEnd = last.ends[lastPlace++];
    if (frame.rows[place] == row) end = frame.ends[place++];
    if (lastStart < lastEnd) markAll(last.ids.from(lastStart), last.ids.from(lastEnd), marks);

    const isForgotten = (marks[row] & Mark.ForgottenRow) != 0;
    let missing = lastEnd - lastStart - (end - start);
    const enteredBefore = entered.count;
    const leftBefore = left.count;
    for (let at = start; (at = isForgotten ? at : unmarkStaying(ids, at, end, marks)) < end; at++) {
      const id = ids[at];
      if (!isForgotten && (marks[id] & ~Mark.ForgottenRow) == Mark.WasThere) {
        marks[id] -= <u8>Mark.WasThere;
        continue;
      }
      missing++;
      if (comparison.enterDistance < Infinity && comparison.distances[at] > comparison.enterDistance) ids[at] = NONE;
      else entered.push(row, id);
    }
    if (missing > 0) listMarked(last.ids, lastStart, lastEnd, missing, marks, row, left);
    sortRow(ctx, entered, enteredBefore, row);
    sortRow(ctx, left, leftBefore, row);
  }
  entered.keys[-1] = entered.count;
  left.keys[-1] = left.count;
  ctx.scratch.free(entered);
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

/** Moves the parts' changes together. `frame` is the one that they were taken from, with so many rows. */
function joinShares(comparison: Comparison, list: List, frame: Frame, rows: i32): void {
  for (let part = 0; part < comparison.parts; part++) {
    const start = shareStart(frame, firstFrom(frame.rows, rows, firstRowOf(comparison, part)), part);
    const count = list.keys[start - 1];
    copyWords(list.keys.from(list.count), list.keys.from(start), count);
    copyWords(list.ids.from(list.count), list.ids.from(start), count);
    list.count += count;
  }
}

/** Fills the comparison's lists, and returns the number of ids in its frame. */
export function findChanges(ctx: Context, comparison: Comparison): i32 {
  comparison.lastRows = comparison.last.countRows();
  comparison.rows = comparison.frame.countRows();
  const count = comparison.frame.startOf(comparison.rows);
  comparison.parts = max(countParts(count, PART), 1);
  runJob<Comparison>(ctx, comparePart, comparison, comparison.parts);
  joinShares(comparison, comparison.entered, comparison.frame, comparison.rows);
  joinShares(comparison, comparison.left, comparison.last, comparison.lastRows);
  return count;
}
