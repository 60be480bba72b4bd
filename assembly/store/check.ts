// Finding invalid numbers in the caller's arrays, before anything changes.

import { I, Ints, LANES, M } from 'lanes';
import { hasBit } from '../base/bitset';
import { LARGEST_BITS, fastMax, fromBits } from '../base/numbers';
import { Words, isUniform, words } from '../base/pointer';
import { NONE } from '../protocol';
import { Items } from './items';

const CHUNK = 8 * LANES;

@inline function greaterOfTwo(array: Words, magnitude: Ints): Ints {
  return I.max(I.and(I.load(array.at(0)), magnitude), I.and(I.load(array.at(LANES)), magnitude));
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
      const array = words(at).from((count -= CHUNK));
      const low = I.max(greaterOfTwo(array, magnitude), greaterOfTwo(array.from(2 * LANES), magnitude));
      const high = I.max(
        greaterOfTwo(array.from(4 * LANES), magnitude),
        greaterOfTwo(array.from(6 * LANES), magnitude),
      );
      most = I.max(most, I.max(low, high));
    } while (count >= CHUNK);
    greatest = I.greatest(most);
  }
  for (let i = 0; i < count; i++) greatest = max(greatest, load<i32>(at + <usize>i * step) & i32.MAX_VALUE);
  return greatest;
}

/** Whether every coordinate below `idEnd` is in range, present or not: the common case, at memory speed. */
function allCoordinatesFit(items: Items, idEnd: i32): bool {
  const dims = items.dims;
  if (items.positionStep == <usize>(4 * dims)) return greatestBits(items.origins[0], 4, idEnd * dims) <= LARGEST_BITS;
  for (let axis = 0; axis < dims; axis++) {
    if (greatestBits(items.origins[axis], items.positionStep, idEnd) > LARGEST_BITS) return false;
  }
  return true;
}

/** Whether a set of at least one whole word has every id below `idEnd`. */
@inline function hasEveryId(set: Words, idEnd: i32): bool {
  return idEnd >= 32 && set[0] == -1 && isUniform(set, idEnd >> 5) && !(~set[idEnd >> 5] & ((1 << idEnd) - 1));
}

/** Whether every size is in range. They then raise `largestSize`. Only if every id is in `set`: a stale size must not count. */
function allSizesFit(items: Items, set: Words, idEnd: i32): bool {
  if (!items.isSolid) return true;
  const hasIgnoredSize = items.storedSizes != items.fields - items.dims;
  if (hasIgnoredSize || !hasEveryId(set, idEnd)) return false;
  const count = idEnd * items.storedSizes;
  let signs = I.splat(0);
  for (let i = 0; i < count; i += LANES)
    signs = I.or(signs, I.choose(M.first(count - i), I.load(items.sizes.at(i)), signs));
  const greatest = greatestBits(items.sizes.at(0), 4, count);
  if (I.union(signs) < 0 || greatest > LARGEST_BITS) return false;
  items.largestSize = fastMax(items.largestSize, fromBits(greatest));
  return true;
}

/** The lowest id in `set` with an invalid value in this field, or `idEnd`. Valid sizes raise `largestSize`. */
function firstInvalidIn(items: Items, field: i32, set: Words, idEnd: i32): i32 {
  const step = items.step(field);
  const isSize = field >= items.dims;
  let fault = idEnd;
  let largest = 0;
  for (let id = idEnd - 1, at = items.address(field, id); id >= 0; id--, at -= step) {
    if (!hasBit(set, id)) continue;
    const bits = load<i32>(at);
    const magnitude = bits & i32.MAX_VALUE;
    if (magnitude > LARGEST_BITS || (isSize && bits < 0 && magnitude != 0)) fault = id;
    else largest = max(largest, magnitude);
  }
  if (isSize) items.largestSize = fastMax(items.largestSize, fromBits(largest));
  return fault;
}

/** The lowest id in `set` with an invalid value in `firstField` or a later one, or NONE. */
export function firstInvalid(items: Items, set: Words, idEnd: i32, firstField: i32): i32 {
  if (firstField == 0 && allCoordinatesFit(items, idEnd)) firstField = items.dims;
  const endField = allSizesFit(items, set, idEnd) ? items.dims : items.fields;
  let fault = idEnd;
  for (let field = firstField; field < endField; field++) fault = min(fault, firstInvalidIn(items, field, set, idEnd));
  return fault < idEnd ? fault : NONE;
}

/** Checks a set that is to become all the items. If it passes, `largestSize` is exact again. */
export function firstInvalidOfAll(items: Items, set: Words, idEnd: i32): i32 {
  const before = items.largestSize;
  items.largestSize = 0;
  const fault = firstInvalid(items, set, idEnd, 0);
  if (fault != NONE) items.largestSize = fastMax(items.largestSize, before);
  return fault;
}
