// Partitioning a range of slots in two: the step that k-d trees, BVHs and balanced orthant trees repeat.

import { ALL_LANES, I, LANES, M } from 'lanes';
import { fromOrdered, ordered, toOrdered } from '../../base/numbers';
import { Words } from '../../base/pointer';
import { kth } from '../../select/kth';
import { ID } from '../../store/columns';
import { Slots } from '../../store/slots';
import { scratch } from '../../workspace/workspace';

/** Allocates an array of a range's coordinates, as integers in the same order. */
function readAxis(slots: Slots, start: i32, count: i32, axis: i32): Words {
  const coordinates = slots.column(axis).from(start);
  const values = scratch.allocate(count);
  let i = 0;
  do I.store(values.at(i), ordered(I.load(coordinates.at(i))));
  while ((i += LANES) < count);
  return values;
}

function countBelow(values: Words, count: i32, value: i32): i32 {
  const limit = I.splat(value);
  let below = I.splat(0);
  let i = 0;
  I.store(values.at(count), limit);
  do below = I.tally(below, I.less(I.load(values.at(i)), limit));
  while ((i += LANES) < count);
  return I.sum(below);
}

/** Lists the places from `start` to `end` whose values are below `value`; or with `flip` as ALL_LANES, the others. */
function listSide(values: Words, start: i32, end: i32, value: i32, flip: i32, places: Words): i32 {
  const limit = I.splat(value);
  const step = I.splat(LANES);
  let place = I.from(start);
  let out = places.at(0);
  let bits = 0;
  do {
    bits = M.bits(I.less(I.load(values.at(start)), limit)) ^ flip;
    I.pack(out, place, I.packing(bits));
    out += (<usize>M.count(bits)) << 2;
    place = I.add(place, step);
  } while ((start += LANES) < end);
  return ((<i32>(out - places.at(0))) >> 2) - M.count(bits >> (LANES + end - start));
}

/** Moves to the front the `front` items whose values are below `value`, by swapping those on the wrong sides. */
function partition(slots: Slots, start: i32, count: i32, values: Words, value: i32, front: i32): void {
  if (front == 0 || front == count) return;
  const lows = scratch.allocate(front);
  const highs = scratch.allocate(count - front);
  const swaps = listSide(values, 0, front, value, ALL_LANES, lows);
  listSide(values, front, count, value, 0, highs);
  for (let c = ID; c < slots.fields; c += 2) {
    // Two columns at a time share the work of finding the places. An odd one out is paired with itself.
    const a = slots.column(c).from(start);
    const b = slots.column(min(c + 1, slots.fields - 1)).from(start);
    for (let i = 0; i < swaps; i++) {
      const low = lows[i];
      const high = highs[i];
      const lowA = a[low];
      const lowB = b[low];
      const highB = b[high];
      a[low] = a[high];
      b[low] = highB;
      a[high] = lowA;
      b[high] = lowB;
    }
  }
  scratch.free(lows);
}

/** Moves the items below `plane` to the front, and returns how many. */
export function partitionAt(slots: Slots, start: i32, count: i32, axis: i32, plane: f32): i32 {
  const values = readAxis(slots, start, count, axis);
  const front = countBelow(values, count, toOrdered(plane));
  partition(slots, start, count, values, toOrdered(plane), front);
  scratch.free(values);
  return front;
}

/**
 * Moves the lower `count >> 1` items to the front, and returns the plane between the halves.
 * Ties go by id, so a pile splits evenly and ends up in id order.
 */
export function partitionAtMedian(slots: Slots, start: i32, count: i32, axis: i32): f32 {
  const values = readAxis(slots, start, count, axis);
  const half = count >> 1;
  const below = scratch.allocate(count);
  const above = scratch.allocate(count);
  const median = kth(values, count, half, below, above);

  // If the lower half is owed some of the items on the plane, those with the lowest ids count as below it.
  const owed = half - countBelow(values, count, median);
  if (owed) {
    const ids = slots.ids.from(start);
    let tied = 0;
    for (let i = 0; i < count; i++) if (values[i] == median) below[tied++] = ids[i];
    const firstAbove = kth(below, tied, owed, below, above);
    for (let i = 0; i < count; i++) values[i] -= i32(values[i] == median && ids[i] < firstAbove);
  }
  scratch.free(below);
  partition(slots, start, count, values, median, half);
  scratch.free(values);
  return fromOrdered(median);
}
