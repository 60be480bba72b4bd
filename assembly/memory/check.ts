// Finding bad numbers in the caller's arrays, before anything changes.

import { I, LANES } from 'lanes';
import { NONE } from '../protocol';
import { LARGEST_BITS, fromBits, greater } from '../shape/numbers';
import { Items, hasBit } from './items';
import { Words, words } from './run';

/** The greatest magnitude among `count` floats, as bits, by which a NaN is greater than any number. */
function greatestBits(at: usize, step: usize, count: i32): i32 {
  let greatest = 0;
  let done = 0;
  if (step == 4) {
    const run = words(at);
    const magnitude = I.splat(i32.MAX_VALUE);
    let a = I.splat(0);
    let b = a;
    for (; done + 4 * LANES <= count; done += 4 * LANES) {
      const next = run.from(done);
      a = I.max(a, I.max(I.and(I.load(next.at(0)), magnitude), I.and(I.load(next.at(LANES)), magnitude)));
      b = I.max(b, I.max(I.and(I.load(next.at(2 * LANES)), magnitude), I.and(I.load(next.at(3 * LANES)), magnitude)));
    }
    greatest = I.greatest(I.max(a, b));
  }
  for (; done < count; done++) greatest = max(greatest, load<i32>(at + <usize>done * step) & i32.MAX_VALUE);
  return greatest;
}

/** Whether every coordinate below `span` is in range, present or not: the common case, at memory speed. */
function allCoordinatesFit(items: Items, span: i32): bool {
  const dims = items.dims;
  if (items.positionStep == <usize>(4 * dims)) return greatestBits(items.origins[0], 4, span * dims) <= LARGEST_BITS;
  for (let axis = 0; axis < dims; axis++) {
    if (greatestBits(items.origins[axis], items.positionStep, span) > LARGEST_BITS) return false;
  }
  return true;
}

/** The lowest id in `set` with a bad value in this field, or `span`. Good sizes raise `largestSize`. */
function firstFaultIn(items: Items, field: i32, set: Words, span: i32): i32 {
  const step = items.step(field);
  const isSize = field >= items.dims;
  let fault = span;
  let largest = 0;
  for (let id = span - 1, at = items.address(field, id); id >= 0; id--, at -= step) {
    if (!hasBit(set, id)) continue;
    const bits = load<i32>(at);
    const magnitude = bits & i32.MAX_VALUE;
    if (magnitude > LARGEST_BITS || (isSize && bits < 0 && magnitude != 0)) fault = id;
    else largest = max(largest, magnitude);
  }
  if (isSize) items.largestSize = greater(items.largestSize, fromBits(largest));
  return fault;
}

/** The lowest id in `set` with a bad value in `firstField` or a later one, or NONE. */
export function firstFault(items: Items, set: Words, span: i32, firstField: i32): i32 {
  if (firstField == 0 && allCoordinatesFit(items, span)) firstField = items.dims;
  let fault = span;
  for (let field = firstField; field < items.fields; field++) fault = min(fault, firstFaultIn(items, field, set, span));
  return fault < span ? fault : NONE;
}

/** Checks a set that is to become all the items. If it passes, `largestSize` is exact again. */
export function firstFaultOfAll(items: Items, set: Words, span: i32): i32 {
  const before = items.largestSize;
  items.largestSize = 0;
  const fault = firstFault(items, set, span, 0);
  if (fault != NONE) items.largestSize = greater(items.largestSize, before);
  return fault;
}
