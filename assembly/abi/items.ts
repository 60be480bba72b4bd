// Exports that change an index's items. Those that return an id return the lowest with invalid numbers, or NONE.

import { Context } from '../context/context';
import { putItem, removeItem } from '../index/change';
import { Index } from '../index/index';
import { adoptCopiedIds, adoptProposedIds, proposeFirstIds, proposeMoreIds } from '../index/membership';
import { adoptSavedIds, listForSaving } from '../index/saving';
import { updateAllItems } from '../index/update-all';
import { Area, Arg, Built, Change, NONE } from '../protocol';
import { firstInvalid } from '../store/check';
import { enter } from './enter';

export function has(index: Index, id: i32): bool {
  return index.items.has(id);
}

/** Writes the present ids, ascending, to Area.Ids. */
export function listPresent(ctx: Context, index: Index): void {
  index.items.list(ctx.candidates.ids);
}

/** Starts a new proposal with ids 0 to `count - 1`. */
export function proposeFirst(index: Index, count: i32): void {
  proposeFirstIds(index.items, count);
}

/** Adds the first `count` of Area.Ids to the proposal. */
export function proposeListed(ctx: Context, index: Index, count: i32): void {
  proposeMoreIds(index.items, ctx.candidates.ids, count);
}

/** Checks the proposed ids: their sizes and rotations, and unless `isSizeOnly` their positions. */
export function checkProposed(index: Index, isSizeOnly: bool): i32 {
  const items = index.items;
  return firstInvalid(index.arrays, items.proposed, items.proposedEnd, isSizeOnly ? index.arrays.coordinatesEnd : 0);
}

export function adoptProposed(ctx: Context, index: Index): i32 {
  enter(ctx, index);
  return adoptProposedIds(ctx, index);
}

/** Adopts the proposed ids, whose snapshot the bindings have copied from a smaller index. */
export function adoptCopied(ctx: Context, index: Index): void {
  enter(ctx, index);
  adoptCopiedIds(ctx, index);
}

/** Writes the ids to Area.Ids and any splits to Area.Distances, and returns the number of splits. */
export function listSaved(ctx: Context, index: Index): i32 {
  enter(ctx, index);
  return listForSaving(ctx, index);
}

/** Adopts the proposed ids, which are also in Area.Ids, with the splits in Area.Distances. */
export function adoptSaved(ctx: Context, index: Index, splitCount: i32, built: Built): i32 {
  enter(ctx, index);
  return adoptSavedIds(ctx, index, splitCount, built);
}

export function updateAll(ctx: Context, index: Index): i32 {
  enter(ctx, index);
  return updateAllItems(ctx, index);
}

export function insert(ctx: Context, index: Index, id: i32): Change {
  enter(ctx, index);
  return putItem(ctx, index, id) ? Change.Done : Change.Invalid;
}

export function update(ctx: Context, index: Index, id: i32): Change {
  if (!index.items.has(id)) return Change.Absent;
  enter(ctx, index);
  return putItem(ctx, index, id) ? Change.Done : Change.Invalid;
}

export function remove(ctx: Context, index: Index, id: i32): Change {
  if (!index.items.has(id)) return Change.Absent;
  enter(ctx, index);
  removeItem(ctx, index, id);
  return Change.Done;
}

/** Writes an item's first invalid number, and which it is, to the Invalid… words of the argument block. */
export function explainInvalid(ctx: Context, index: Index, id: i32, isSizeOnly: bool): void {
  const arrays = index.arrays;
  const field = arrays.firstInvalidField(id, isSizeOnly ? arrays.coordinatesEnd : 0);
  if (field == arrays.sizesEnd) {
    ctx.args.ints[Arg.InvalidArea] = Area.Rotations;
    return;
  }
  const isSize = field >= arrays.coordinatesEnd;
  ctx.args.ints[Arg.InvalidArea] = isSize ? Area.Sizes : Area.Positions;
  ctx.args.ints[Arg.InvalidAxis] = isSize && arrays.storedSizes == 1 ? NONE : arrays.storedAxis(field % arrays.dims);
  ctx.args.ints[Arg.InvalidVertex] = field / arrays.dims;
  ctx.args.reals[Arg.InvalidValue] = arrays.read(field, id);
}
