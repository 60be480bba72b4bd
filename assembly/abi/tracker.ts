// The exports of a tracker. `block` is the address of its arrays (see `Tracked`), each `length` words from the last.

import { Pointer, Reals, Words } from '../base/pointer';
import { Context } from '../context/context';
import { Arg, Limit, NONE, Tracked } from '../protocol';
import { Comparison, findChanges } from '../queries/tracker/changes';
import { END, Frame, closeGaps, cutAtOffsets, padIds, splitPairs, unionOf } from '../queries/tracker/frame';
import { MAX_SORT_BUCKETS } from '../select/buckets';
import { List } from '../select/list';

/** Its keys are in the array at `place`, and its ids in the next. */
function openList(ctx: Context, block: Words, length: i32, place: Tracked, spare: Tracked): List {
  const list = ctx.scratch.create<List>();
  list.keys = block.from(place * length);
  list.ids = list.keys.from(length);
  list.spareKeys = block.from(spare * length);
  return list;
}

function openFrame(ctx: Context, block: Words, length: i32, place: Tracked): Frame {
  const frame = ctx.scratch.create<Frame>();
  frame.rows = block.from(place * length);
  frame.ids = frame.rows.from(length);
  frame.ends = frame.ids.from(length);
  return frame;
}

/**
 * Makes a frame of `count` entries from what the bindings have written: pairs if `rows` is NONE, and otherwise ids and
 * offsets. Returns a number with the highest bit of any row or id, by which to size the marks.
 */
export function readFrame(ctx: Context, block: Words, length: i32, place: Tracked, count: i32, rows: i32): i32 {
  ctx.reset();
  const frame = openFrame(ctx, block, length, place);
  const list = openList(ctx, block, length, place, Tracked.SpareKeys);
  list.count = count;
  list.spareIds = block.from(Tracked.SpareIds * length);
  list.table = block.from(Tracked.SortTable * length);
  list.tableLength = min(length - Limit.TrackedMargin, MAX_SORT_BUCKETS);
  list.sortMemory = ctx.sortMemory;
  if (rows == NONE) splitPairs(frame, list, list.spareKeys);
  else cutAtOffsets(frame, count, list.spareKeys, rows);
  return unionOf(frame, count);
}

/**
 * Compares the frame just read with the other. Each thread has `marksLength` marks. Returns how many entries the frame is left
 * with, and writes how many have entered and left to Arg.Entered and Arg.Left.
 */
// prettier-ignore
export function compareFrames(
  ctx: Context, block: Words, length: i32, place: Tracked, lastCount: i32, marksLength: i32,
): i32 {
  ctx.reset();
  const comparison = ctx.scratch.create<Comparison>();
  const frame = (comparison.frame = openFrame(ctx, block, length, place));
  const last = (comparison.last = openFrame(ctx, block, length, Tracked.OddFrame - place));
  comparison.entered = openList(ctx, block, length, Tracked.Entered, Tracked.SpareKeys);
  comparison.left = openList(ctx, block, length, Tracked.Left, Tracked.SpareIds);
  comparison.distances = changetype<Reals>(block.at(Tracked.Distances * length));
  comparison.enterDistance = ctx.args.distance;
  comparison.marks = changetype<Pointer<u8>>(block.at(Tracked.Marks * length));
  comparison.marksLength = marksLength;
  if (!lastCount) last.rows[0] = END;
  padIds(last, lastCount);

  const count = findChanges(ctx, comparison);
  ctx.args.ints[Arg.Entered] = comparison.entered.count;
  ctx.args.ints[Arg.Left] = comparison.left.count;
  return comparison.enterDistance < Infinity ? closeGaps(frame) : count;
}
