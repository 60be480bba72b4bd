// The exports of a tracker. `block` is the address of its arrays (see `Tracked`), each `length` words from the last.

import { Pointer, Reals, Words } from '../base/pointer';
import { Context } from '../context/context';
import { Arg, Limit, NONE, Tracked } from '../protocol';
import { END, Frame, cutAtOffsets, findChanges, padIds, splitPairs, unionOf } from '../queries/tracker';
import { MAX_SORT_BUCKETS } from '../select/buckets';
import { List } from '../select/list';

/** Its keys are in the array at `place`, and its ids in the next. */
function openList(ctx: Context, list: List, block: Words, length: i32, place: Tracked, count: i32): void {
  list.count = count;
  list.keys = block.from(place * length);
  list.ids = list.keys.from(length);
  list.spareKeys = block.from(Tracked.SpareKeys * length);
  list.spareIds = block.from(Tracked.SpareIds * length);
  list.table = block.from(Tracked.SortTable * length);
  list.tableLength = min(length - Limit.TrackedMargin, MAX_SORT_BUCKETS);
  list.sortMemory = ctx.sortMemory;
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
export function readFrame(ctx: Context, block: Words, length: i32, place: Tracked, count: i32, rows: i32): i32 {
  const entered = changetype<List>(ctx.driverMemory);
  const thisFrame = changetype<Frame>(ctx.driverMemory + 128);
  openFrame(thisFrame, block, length, place);
  openList(ctx, entered, block, length, place, count);
  if (rows == NONE) splitPairs(thisFrame, entered, entered.spareKeys);
  else cutAtOffsets(thisFrame, count, entered.spareKeys, rows);
  return unionOf(thisFrame, count);
}

/**
 * Compares the frame just read with the other, which has `lastCount` entries. Returns its own count, and writes how many
 * have entered and left to Arg.Entered and Arg.Left.
 */
export function compareFrames(ctx: Context, block: Words, length: i32, place: Tracked, lastCount: i32): i32 {
  const entered = changetype<List>(ctx.driverMemory);
  const left = changetype<List>(ctx.driverMemory + 64);
  const lastFrame = changetype<Frame>(ctx.driverMemory + 192);
  const marks = changetype<Pointer<u8>>(block.at(Tracked.Marks * length));
  openFrame(lastFrame, block, length, Tracked.OddFrame - place);
  openList(ctx, entered, block, length, Tracked.Entered, 0);
  openList(ctx, left, block, length, Tracked.Left, 0);
  if (!lastCount) lastFrame.rows[0] = END;
  padIds(lastFrame, lastCount);
  const distances = changetype<Reals>(block.at(Tracked.Distances * length));
  const count = findChanges(
    lastFrame,
    changetype<Frame>(ctx.driverMemory + 128),
    distances,
    ctx.args.distance,
    marks,
    entered,
    left,
  );
  ctx.args.ints[Arg.Entered] = entered.count;
  ctx.args.ints[Arg.Left] = left.count;
  return count;
}
