// Partitioning a range of slots in two: the step that k-d trees, BVHs and balanced orthant trees repeat.

import { F, I, LANES, M } from 'lanes';
import { Reals } from '../../base/pointer';
import { Context } from '../../context/context';
import { kth } from '../../select/kth';
import { ID } from '../../store/columns';
import { Slots } from '../../store/slots';
import { columnBit, firstColumn } from '../column-set';
import { findMedian } from './median-plane';
import { Spread } from './spread';
import { Tree } from './tree';

/**
 * Partitions three columns, which need not all differ, and returns the size of the front. Items that go to the front are
 * packed in place. The others fill spare arrays from the end backward, and are then copied in behind them.
 */
function partitionThree(
  ctx: Context,
  slots: Slots,
  columnA: i32,
  columnB: i32,
  columnC: i32,
  start: i32,
  count: i32,
  keys: Reals,
  plane: f32,
): i32 {
  const scratch = ctx.scratch;
  const a = slots.column(columnA).from(start);
  const b = slots.column(columnB).from(start);
  const c = slots.column(columnC).from(start);
  const spareA = scratch.allocate(count);
  const spareB = scratch.allocate(count);
  const spareC = scratch.allocate(count);
  // Whole vectors are stored, and what follows `count` belongs to another node.
  const beyondA = I.load(a.at(count));
  const beyondB = I.load(b.at(count));
  const beyondC = I.load(c.at(count));
  const beyondKeys = I.load(keys.at(count));
  // Lanes past the end go to the front, after all the real ones, and are left out of its size.
  F.store(keys.at(count), F.splat(-Infinity));

  const planes = F.splat(plane);
  let front = 0;
  let i = 0;
  do {
    const isBelow = M.bits(F.less(F.load(keys.at(i)), planes));
    // One shuffle serves both sides: the front takes a vector's first lanes, and the back its last.
    const splitting = I.splitting(isBelow);
    const splitA = I.split(I.load(a.at(i)), splitting);
    const splitB = I.split(I.load(b.at(i)), splitting);
    const splitC = I.split(I.load(c.at(i)), splitting);
    const back = count - LANES - (i - front);
    I.store(a.at(front), splitA);
    I.store(b.at(front), splitB);
    I.store(c.at(front), splitC);
    I.store(spareA.at(back), splitA);
    I.store(spareB.at(back), splitB);
    I.store(spareC.at(back), splitC);
    front += M.count(isBelow);
  } while ((i += LANES) < count);
  front -= i - count;

  i = front;
  do {
    I.store(a.at(i), I.load(spareA.at(i)));
    I.store(b.at(i), I.load(spareB.at(i)));
    I.store(c.at(i), I.load(spareC.at(i)));
  } while ((i += LANES) < count);
  I.store(keys.at(count), beyondKeys);
  I.store(a.at(count), beyondA);
  I.store(b.at(count), beyondB);
  I.store(c.at(count), beyondC);
  scratch.free(spareA);
  return front;
}

/** Moves the items whose keys are below `plane` to the front, and returns how many. `keys` may be a coordinate's column. */
function partition(ctx: Context, tree: Tree, start: i32, count: i32, keys: Reals, plane: f32): i32 {
  const slots = tree.slots;
  // The keys must stay in place until the last pass, so the coordinates wait for that. In 2D the ids go with them.
  const third = tree.dims == 2 ? ID : 2;
  let others = tree.varyingColumns & ~(columnBit(0) | columnBit(1) | columnBit(third));
  while (others) {
    const a = firstColumn(others);
    others &= ~columnBit(a);
    const b = others ? firstColumn(others) : a;
    others &= ~columnBit(b);
    const c = others ? firstColumn(others) : a;
    others &= ~columnBit(c);
    partitionThree(ctx, slots, a, b, c, start, count, keys, plane);
  }
  return partitionThree(ctx, slots, 0, 1, third, start, count, keys, plane);
}

/** Moves the items below `plane` to the front, and returns how many. */
export function partitionAt(ctx: Context, tree: Tree, start: i32, count: i32, axis: i32, plane: f32): i32 {
  return partition(ctx, tree, start, count, tree.slots.field(axis).from(start), plane);
}

/** Moves to the front the items below `plane`, and the `owed` with the lowest ids of those on it. */
function partitionWithTies(ctx: Context, tree: Tree, start: i32, count: i32, axis: i32, plane: f32, owed: i32): void {
  const scratch = ctx.scratch;
  const column = tree.slots.field(axis).from(start);
  const ids = tree.slots.ids.from(start);
  const planes = F.splat(plane);
  const tiedIds = scratch.allocate(count);
  const spare = scratch.allocate(count);
  let tied = 0;
  for (let i = 0; i < count; i += LANES) {
    const x = F.load(column.at(i));
    const isTied = M.bits(M.and(M.first(count - i), M.unless(F.atMost(x, planes), F.less(x, planes))));
    I.pack(tiedIds.at(tied), I.load(ids.at(i)), I.packing(isTied));
    tied += M.count(isTied);
  }
  const firstAbove = I.splat(kth(tiedIds, tied, owed, tiedIds, spare));
  scratch.free(tiedIds);

  const keys = scratch.allocate(count);
  for (let i = 0; i < count; i += LANES) {
    const x = F.load(column.at(i));
    const isOwed = M.and(F.atMost(x, planes), I.less(I.load(ids.at(i)), firstAbove));
    F.store(keys.at(i), F.choose(isOwed, F.splat(-Infinity), x));
  }
  partition(ctx, tree, start, count, changetype<Reals>(keys), plane);
  scratch.free(keys);
}

/**
 * Moves the lower `count >> 1` items to the front, and returns the plane between the halves.
 * Ties go by id, so a pile splits evenly and its leaves end up in id order.
 */
export function partitionAtMedian(ctx: Context, tree: Tree, start: i32, count: i32, axis: i32, spread: Spread): f32 {
  const median = findMedian(ctx, tree.slots.field(axis).from(start), count, spread, axis);
  const owed = (count >> 1) - median.below;
  if (owed) partitionWithTies(ctx, tree, start, count, axis, median.plane, owed);
  else partitionAt(ctx, tree, start, count, axis, median.plane);
  return median.plane;
}
