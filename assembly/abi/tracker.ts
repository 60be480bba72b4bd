// The exports of a tracker. `block` is the address of its arrays (see `Tracked`), each `length` words from the last.

import { Pointer, Reals, Words, words } from '../base/pointer';
import { Arg, Limit, NONE, Tracked } from '../protocol';
import { endFrame, findChanges, splitPairs, spreadRows, unionOf } from '../queries/tracker';
import { MAX_SORT_BUCKETS } from '../select/buckets';
import { List } from '../select/list';
import { DRIVER_MEMORY, SORT_MEMORY_AT } from '../workspace/workspace';
import { intArgs, realArgs } from './arguments';

const list = changetype<List>(DRIVER_MEMORY);

function openList(block: Words, length: i32, keys: i32, ids: i32, count: i32): void {
  list.count = count;
  list.keys = block.from(keys * length);
  list.ids = block.from(ids * length);
  list.spareKeys = block.from(Tracked.SpareKeys * length);
  list.spareIds = block.from(Tracked.SpareIds * length);
  list.table = block.from(Tracked.SortTable * length);
  list.tableLength = min(length - Limit.TrackedMargin, MAX_SORT_BUCKETS);
  list.sortMemory = words(SORT_MEMORY_AT);
}

/**
 * Makes a frame of `count` entries from what the bindings have written: pairs if `rows` is NONE, and otherwise ids and
 * offsets. Returns a number with every bit of every row and id, by which to size the marks.
 */
export function readFrame(block: Words, length: i32, frame: Tracked, count: i32, rows: i32): i32 {
  openList(block, length, frame, frame + 1, count);
  if (rows == NONE) splitPairs(list, list.spareKeys);
  else spreadRows(list, list.spareKeys, rows);
  endFrame(list.keys, list.count);
  return unionOf(list);
}

/** Compares a frame with the other, which has `lastCount` entries. Returns the changes, and writes its own count to Arg.Limit. */
export function compareFrames(block: Words, length: i32, frame: Tracked, lastCount: i32): i32 {
  const rows = block.from(frame * length);
  const lastRows = block.from((Tracked.OddFrame - frame) * length);
  const marks = changetype<Pointer<u8>>(block.at(Tracked.Marks * length));
  openList(block, length, Tracked.Changes, Tracked.ChangedIds, 0);
  endFrame(lastRows, lastCount);
  // prettier-ignore
  intArgs[Arg.Limit] = findChanges(
    lastRows, lastRows.from(length), rows, rows.from(length), changetype<Reals>(list.spareIds), realArgs[Arg.Distance], marks, list,
  );
  return list.count;
}
