// Laying out the contexts of one memory: the caller's, and then one for each helper.

import { MARGIN } from '../base/allocator';
import { GUARD_BYTES, writeGuard } from '../base/guards';
import { MAX_GROUP } from '../base/limits';
import { Words, fillWords, words } from '../base/pointer';
import { Arg } from '../protocol';
import { MAX_SORT_BUCKETS } from '../select/buckets';
import { ID } from '../store/columns';
import { BUFFER_PITCH, Context, FIXED_BYTES, HALO_PITCH } from './context';
import { listLengthFor, stackLengthFor } from './scratch';

function arrayBytes(length: i32): f64 {
  return ceil(<f64>(length + 2 * MARGIN) / 16) * 64 + <f64>GUARD_BYTES;
}

function sortTableLength(listLength: i32): i32 {
  return min(listLength, MAX_SORT_BUCKETS);
}

function contextBytes(listLength: i32, stackLength: i32): f64 {
  const lists = 4 * arrayBytes(listLength + MAX_GROUP) + arrayBytes(sortTableLength(listLength));
  return <f64>FIXED_BYTES + lists + arrayBytes(stackLength);
}

/** A helper plans nothing and holds no table, so the least stack will do. */
@inline function helperBytes(listLength: i32): f64 {
  return contextBytes(listLength, stackLengthFor(listLength, true));
}

export function measureContexts(listLength: i32, stackLength: i32, threads: i32): f64 {
  listLength = listLengthFor(listLength);
  stackLength = max(stackLength, stackLengthFor(listLength, true));
  return contextBytes(listLength, stackLength) + <f64>(threads - 1) * helperBytes(listLength);
}

/** Each array starts a margin into its region, and so does the next. */
@inline function after(array: Words, length: i32): Words {
  return words(array.at(0) + <usize>(<i32>arrayBytes(length)));
}

function openContext(ctx: Context, listLength: i32, stackLength: i32): void {
  const list = ctx.candidates;
  const scratch = ctx.scratch;
  // A join lists a group's own slots, and then a halo that may have them again.
  const length = listLength + MAX_GROUP;
  list.keys = words(changetype<usize>(ctx) + FIXED_BYTES).from(MARGIN);
  list.ids = after(list.keys, length);
  list.spareKeys = after(list.ids, length);
  list.spareIds = after(list.spareKeys, length);
  list.table = after(list.spareIds, length);
  list.tableLength = sortTableLength(listLength);
  list.sortMemory = ctx.sortMemory;
  scratch.listLength = listLength;
  scratch.bottom = after(list.table, list.tableLength);
  scratch.end = scratch.bottom.from(stackLength);
  ctx.itemBuffer.place(ctx.bufferBase + ID * BUFFER_PITCH, BUFFER_PITCH);
  ctx.itemBuffer.forgetLayers();
  ctx.haloBuffer.place(ctx.haloBase + ID * HALO_PITCH, HALO_PITCH);
  ctx.haloBuffer.forgetLayers();
  ctx.outbox.open();
  ctx.threads = 1;
  if (!ASC_NO_ASSERT) forEachContextGuard(ctx, writeGuard);
}

/** `ctx` is a multiple of 64, with `measureContexts` bytes from there on, which may hold anything. */
export function openContexts(ctx: Context, listLength: i32, stackLength: i32, threads: i32): void {
  ctx.firstHelper = changetype<usize>(ctx) + <usize>(<i32>measureContexts(listLength, stackLength, 1));
  listLength = listLengthFor(listLength);
  const leastStack = stackLengthFor(listLength, true);
  ctx.helperBytes = <usize>(<i32>helperBytes(listLength));
  for (let thread = 0; thread < threads; thread++) {
    openContext(ctx.ofThread(thread), listLength, thread ? leastStack : max(stackLength, leastStack));
    ctx.ofThread(thread).thread = thread;
  }
  fillWords(ctx.args.ints, 0, Arg.End);
  ctx.threads = threads;
}

export function forEachContextGuard(ctx: Context, action: (address: usize) => void): void {
  const list = ctx.candidates;
  const before = 4 * MARGIN + GUARD_BYTES;
  ctx.forEachGuard(action);
  action(list.ids.at(0) - before);
  action(list.spareKeys.at(0) - before);
  action(list.spareIds.at(0) - before);
  action(list.table.at(0) - before);
  action(ctx.scratch.bottom.at(0) - before);
  action(ctx.scratch.end.at(MARGIN));
}
