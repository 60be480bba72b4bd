// Filling a structure's slots, from the snapshot or from each other. Threads share these passes.

import { PASS_PART } from '../base/limits';
import { Words, copyWords, gatherWords, words } from '../base/pointer';
import { Context } from '../context/context';
import { countParts, runJob } from '../context/jobs';
import { Items } from '../store/items';
import { Slots } from '../store/slots';
import { firstColumn } from './column-set';

@unmanaged
class Filling {
  slots: Slots;
  start: i32;
  count: i32;
  items: Items;
  /** For `loadSlots`: see there. */
  source: Source;
  list: Words;
  // For `reorderSlots`.
  column: Words;
  reordered: Words;

  @inline lengthOf(part: i32): i32 {
    return min(this.count - part * PASS_PART, PASS_PART);
  }
}

/** Which item each slot is to have. */
export const enum Source {
  /** The one whose id is the slot's number. */
  InOrder,
  /** The one whose id it holds. */
  Ids,
  /** The same, but NONE makes a tombstone. */
  IdsWithGaps,
}

function loadPart(_ctx: Context, filling: Filling, part: i32): void {
  const slots = filling.slots;
  const start = part * PASS_PART;
  const count = filling.lengthOf(part);
  if (filling.source == Source.InOrder) return slots.loadInOrder(filling.items, start, count);
  const ids = slots.ids.from(start);
  if (filling.list) gatherWords(ids, filling.list, ids, count);
  slots.loadByIds(filling.items, start, count);
  // The word before the snapshot's layers is 0.
  if (filling.source == Source.IdsWithGaps) gatherWords(slots.layers.from(start), filling.items.layers, ids, count);
}

/** Fills the first `count` slots from the snapshot. With a `list`, they hold places in that, and not yet ids. */
// prettier-ignore
export function loadSlots(
  ctx: Context, slots: Slots, items: Items, count: i32, source: Source, list: Words = words(0),
): void {
  const filling = ctx.scratch.create<Filling>();
  filling.slots = slots;
  filling.count = count;
  filling.items = items;
  filling.source = source;
  filling.list = list;
  runJob<Filling>(ctx, loadPart, filling, countParts(count, PASS_PART));
  ctx.scratch.free(filling);
}

function gatherPart(_ctx: Context, filling: Filling, part: i32): void {
  const first = part * PASS_PART;
  gatherWords(filling.reordered.from(first), filling.column, filling.list.from(first), filling.lengthOf(part));
}

function copyPart(_ctx: Context, filling: Filling, part: i32): void {
  const first = part * PASS_PART;
  copyWords(filling.column.from(filling.start + first), filling.reordered.from(first), filling.lengthOf(part));
}

/** Fills `count` slots from `start` with the slots named in `order`, which may lie among them, in a set of columns. */
export function reorderSlots(ctx: Context, slots: Slots, columns: i32, start: i32, order: Words, count: i32): void {
  const filling = ctx.scratch.create<Filling>();
  filling.start = start;
  filling.count = count;
  filling.list = order;
  filling.reordered = ctx.scratch.allocate(count);
  for (; columns; columns &= columns - 1) {
    filling.column = slots.column(firstColumn(columns));
    runJob<Filling>(ctx, gatherPart, filling, countParts(count, PASS_PART));
    runJob<Filling>(ctx, copyPart, filling, countParts(count, PASS_PART));
  }
  ctx.scratch.free(filling);
}
