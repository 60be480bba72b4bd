// The exports of a tracker. `block` is the address of its arrays (see `Tracked`), each `length` words from the last.

import { Pointer, Reals, Words, words } from '../base/pointer';
import { Arg, Limit, NONE, Tracked } from '../protocol';
import { END, Frame, cutAtOffsets, findChanges, padIds, splitPairs, unionOf } from '../queries/tracker';
import { MAX_SORT_BUCKETS } from '../select/buckets';
import { List } from '../select/list';
import { DRIVER_MEMORY, SORT_MEMORY_AT } from '../workspace/workspace';
import { intArgs, realArgs } from './arguments';

const entered = changetype<List>(DRIVER_MEMORY);
const left = changetype<List>(DRIVER_MEMORY + offsetof<List>());
const thisFrame = changetype<Frame>(DRIVER_MEMORY + 2 * offsetof<List>());
const lastFrame = changetype<Frame>(DRIVER_MEMORY + 2 * offsetof<List>() + offsetof<Frame>());

/** Its keys are in the array at `place`, and its ids in the next. */
function openList(list: List, block: Words, length: i32, place: Tracked, count: i32): void {
  list.count = count;
  list.keys = block.from(place * length);
  list.ids = list.keys.from(length);
  list.spareKeys = block.from(Tracked.SpareKeys * length);
  list.spareIds = block.from(Tracked.SpareIds * length);
  list.table = block.from(Tracked.SortTable * length);
  list.tableLength = min(length - Limit.TrackedMargin, MAX_SORT_BUCKETS);
  list.sortMemory = words(SORT_MEMORY_AT);
}

function openFrame(frame: Frame, block: Words, length: i32, place: Tracked): void {
  frame.rows = block.from(place * length);
  frame.ids = frame.rows.from(length);
  frame.ends = frame.ids.from(length);
}

/**
 * Makes a frame of `count` entries from what the bindings have written: pairs if `rows` is NONE, and otherwise ids and
 * offsets. Returns a number with the highest bit of any row or id, by which to size the marks.
 */
export function readFrame(block: Words, length: i32, place: Tracked, count: i32, rows: i32): i32 {
  openFrame(thisFrame, block, length, place);
  openList(entered, block, length, place, count);
  if (rows == NONE) splitPairs(thisFrame, entered, entered.spareKeys);
  else cutAtOffsets(thisFrame, count, entered.spareKeys, rows);
  return unionOf(thisFrame, count);
}

/**
 * Compares the frame just read with the other, which has `lastCount` entries. Returns its own count, and writes how many
 * have entered and left to Arg.Entered and Arg.Left.
 */
export function compareFrames(block: Words, length: i32, place: Tracked, lastCount: i32): i32 {
  const marks = changetype<Pointer<u8>>(block.at(Tracked.Marks * length));
  openFrame(lastFrame, block, length, Tracked.OddFrame - place);
  openList(entered, block, length, Tracked.Entered, 0);
  openList(left, block, length, Tracked.Left, 0);
  if (!lastCount) lastFrame.rows[0] = END;
  padIds(lastFrame, lastCount);
  const distances = changetype<Reals>(block.at(Tracked.Distances * length));
  const count = findChanges(lastFrame, thisFrame, distances, realArgs[Arg.Distance], marks, entered, left);
  intArgs[Arg.Entered] = entered.count;
  intArgs[Arg.Left] = left.count;
  return count;
}
