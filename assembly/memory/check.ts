// Finding bad numbers in the caller's arrays, before anything changes.

import { I, Ints, LANES, M } from 'lanes';
import { Axes, NONE, Shape } from '../protocol';
import { LARGEST_BITS, fromBits, greater } from '../shape/numbers';
import { Items, hasBit } from './items';
import { Words, isUniform, words } from './run';

const CHUNK = 8 * LANES;

@inline function greaterOfTwo(run: Words, magnitude: Ints): Ints {
  return I.max(I.and(I.load(run.at(0)), magnitude), I.and(I.load(run.at(LANES)), magnitude));
}

/** The greatest magnitude among `count` floats, as bits, by which a NaN is greater than any number. */
function greatestBits(at: usize, step: usize, count: i32): i32 {
  let greatest = 0;
  if (step == 4 && count >= CHUNK) {
    // Backward: the end of the array, which the caller wrote last, is still in the cache, and a scan then
    // finds the start there.
    const magnitude = I.splat(i32.MAX_VALUE);
    let most = I.splat(0);
    do {
      const run = words(at).from((count -= CHUNK));
      const low = I.max(greaterOfTwo(run, magnitude), greaterOfTwo(run.from(2 * LANES), magnitude));
      const high = I.max(greaterOfTwo(run.from(4 * LANES), magnitude), greaterOfTwo(run.from(6 * LANES), magnitude));
      most = I.max(most, I.max(low, high));
    } while (count >= CHUNK);
    greatest = I.greatest(most);
  }
  for (let i = 0; i < count; i++) greatest = max(greatest, load<i32>(at + <usize>i * step) & i32.MAX_VALUE);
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

/** The same for sizes, which then raise `largestSize`. Only if every id is in `set`: a stale size must not count. */
function allSizesFit(items: Items, set: Words, span: i32): bool {
  if (items.fields == items.dims) return true;
  const hasIgnored = items.axes == Axes.XZ && items.shape == Shape.Box;
  if (hasIgnored || span < 32 || set[0] != -1 || !isUniform(set, span >> 5) || ~set[span >> 5] & ((1 << span) - 1))
    return false;
  const count = span * ((<i32>items.sizeStep) >> 2);
  let signs = I.splat(0);
  for (let i = 0; i < count; i += LANES)
    signs = I.or(signs, I.choose(M.first(count - i), I.load(items.sizes.at(i)), signs));
  const greatest = greatestBits(items.sizes.at(0), 4, count);
  if (I.union(signs) < 0 || greatest > LARGEST_BITS) return false;
  items.largestSize = greater(items.largestSize, fromBits(greatest));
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
  const endField = allSizesFit(items, set, span) ? items.dims : items.fields;
  let fault = span;
  for (let field = firstField; field < endField; field++) fault = min(fault, firstFaultIn(items, field, set, span));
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
