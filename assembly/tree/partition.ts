// Parting a range of slots in two: the step that k-d trees, BVHs and balanced orthant trees repeat.

import { I, LANES, M } from 'lanes';
import { Run, pourWords } from '../memory/run';
import { ID, Slots } from '../memory/slots';
import { kth } from '../select/kth';
import { fromOrdered, ordered, toOrdered } from '../shape/numbers';

/** Moves to the front the items that come before (`value`, `id`) on an axis, and returns how many. Order is kept. */
function partition(slots: Slots, start: i32, count: i32, axis: i32, value: i32, id: i32): i32 {
  const sides = changetype<Run<u8>>(slots.scratch.keys);
  const coordinates = slots.column(axis).from(start);
  const ids = slots.ids.from(start);
  const values = I.splat(value);
  const pivotIds = I.splat(id);
  for (let i = 0; i < count; i += LANES) {
    const x = ordered(I.load(coordinates.at(i)));
    const before = M.or(I.less(x, values), M.and(I.equal(x, values), I.less(I.load(ids.at(i)), pivotIds)));
    sides[i] = <u8>M.bits(M.and(before, M.first(count - i)));
  }

  const siding = slots.scratch.siding;
  let front = 0;
  for (let c = ID; c < slots.fields; c++) {
    const column = slots.column(c).from(start);
    const beyond = I.load(column.at(count));
    front = 0;
    for (let i = 0; i < count; i += LANES) {
      const word = I.load(column.at(i));
      const bits = <i32>sides[i];
      I.pack(siding.at(i - front), word, bits ^ ((1 << LANES) - 1));
      I.pack(column.at(front), word, bits);
      front += M.count(bits);
    }
    pourWords(column.from(front), siding, count - front);
    I.store(column.at(count), beyond);
  }
  return front;
}

/** Moves the items below `plane` to the front, and returns how many. */
export function partitionAt(slots: Slots, start: i32, count: i32, axis: i32, plane: f32): i32 {
  return partition(slots, start, count, axis, toOrdered(plane), 0);
}

/**
 * Moves the lower `count >> 1` items to the front, and returns the plane between the halves.
 * Ties go by id, so a pile splits evenly and ends up in id order.
 */
export function partitionAtMedian(slots: Slots, start: i32, count: i32, axis: i32): f32 {
  const scratch = slots.scratch;
  const coordinates = slots.column(axis).from(start);
  const values = scratch.keys;
  for (let i = 0; i < count; i += LANES) I.store(values.at(i), ordered(I.load(coordinates.at(i))));
  const median = kth(values, count, count >> 1, scratch.ids, scratch.spareIds);

  const tiedIds = scratch.ids;
  const ids = slots.ids.from(start);
  const medians = I.splat(median);
  let below = 0;
  let tied = 0;
  for (let i = 0; i < count; i += LANES) {
    const value = I.load(values.at(i));
    const live = M.first(count - i);
    const ties = M.bits(M.and(live, I.equal(value, medians)));
    I.pack(tiedIds.at(tied), I.load(ids.at(i)), ties);
    tied += M.count(ties);
    below += M.count(M.bits(M.and(live, I.less(value, medians))));
  }
  partition(slots, start, count, axis, median, kth(tiedIds, tied, (count >> 1) - below, tiedIds, scratch.spareIds));
  return fromOrdered(median);
}
