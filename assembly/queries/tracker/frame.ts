// A *frame* is what a tracker keeps of a result: a list of ids, cut into rows.

import { I, LANES } from 'lanes';
import { Words } from '../../base/pointer';
import { NONE } from '../../protocol';
import { List } from '../../select/list';
import { sort } from '../../select/sort';

/** The number that follows a frame's last row. */
export const END = i32.MAX_VALUE;

@unmanaged
export class Frame {
  /** The numbers of the rows that are not empty, rising. */
  rows: Words;
  ids: Words;
  /** Where each of those rows ends among the ids. */
  ends: Words;

  /** Where the row at a place in `rows` starts among the ids. */
  @inline startOf(place: i32): i32 {
    return place ? this.ends[place - 1] : 0;
  }

  countRows(): i32 {
    let count = 0;
    while (this.rows[count] != END) count++;
    return count;
  }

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

/** Takes out the ids that have been replaced by NONE, and returns how many remain. */
export function closeGaps(frame: Frame): i32 {
  const ids = frame.ids;
  let kept = 0;
  let keptRows = 0;
  for (let place = 0, at = 0; frame.rows[place] != END; place++) {
    const start = kept;
    for (const end = frame.ends[place]; at < end; at++) kept += i32((ids[kept] = ids[at]) != NONE);
    keptRows = frame.addRow(keptRows, frame.rows[place], start, kept);
  }
  frame.rows[keptRows] = END;
  return kept;
}
