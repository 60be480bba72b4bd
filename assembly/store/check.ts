// Finding invalid numbers in the caller's arrays, before anything changes.

import { I, Ints, LANES, M } from 'lanes';
import { wordsFor } from '../base/bitset';
import { LARGEST_BITS, fastMax, fromBits } from '../base/numbers';
import { Words, isUniform, words } from '../base/pointer';
import { NONE } from '../protocol';
import { Items } from './items';
import { lowestBit, nextWord } from './sparse-set';

const CHUNK = 8 * LANES;

/** Each is compared with the greatest so far. In JavaScript a `max` is a branch, and only such a one is predictable. */
@inline function raiseByTwo(most: Ints, array: Words, magnitude: Ints): Ints {
  return I.max(I.max(most, I.and(I.load(array.at(0)), magnitude)), I.and(I.load(array.at(LANES)), magnitude));
}

/** The greatest magnitude among `count` floats, as bits, by which a NaN is greater than any number. */
function greatestBits(at: usize, step: usize, count: i32): i32 {
  let greatest = 0;
  if (step == 4 && count >= CHUNK) {
    // Backward: the end of the array, which the caller wrote last, is still in the cache, and a scan then
    // finds the start there.
    const magnitude = I.splat(i32.MAX_VALUE);
    let a = I.splat(0);
    let b = a;
    let c = a;
    let d = a;
    do {
      const array = words(at).from((count -= CHUNK));
      a = raiseByTwo(a, array, magnitude);
      b = raiseByTwo(b, array.from(2 * LANES), magnitude);
      c = raiseByTwo(c, array.from(4 * LANES), magnitude);
      d = raiseByTwo(d, array.from(6 * LANES), magnitude);
    } while (count >= CHUNK);
    greatest = I.greatest(I.max(I.max(a, b), I.max(c, d)));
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
  let i = (count - 1) & -LANES;
  // The last vector first, so that the loop needs no mask.
  signs = I.choose(M.first(count - i), I.load(items.sizes.at(i)), signs);
  while ((i -= LANES) >= 0) signs = I.or(signs, I.load(items.sizes.at(i)));
  const greatest = greatestBits(items.sizes.at(0), 4, count);
  if (I.union(signs) < 0 || greatest > LARGEST_BITS) return false;
  items.largestSize = fastMax(items.largestSize, fromBits(greatest));
  return true;
}

/** The same as `firstInvalid`, an id at a time. Valid sizes raise `largestSize`, even past an invalid item. */
function firstInvalidIn(items: Items, set: Words, idEnd: i32, firstField: i32, endField: i32): i32 {
  const end = wordsFor(idEnd);
  let fault = idEnd;
  let largest = 0;
  for (let word = nextWord(set, 0, end); word < end; word = nextWord(set, word + 1, end)) {
    for (let field = firstField; field < endField; field++) {
      const isSize = field >= items.dims;
      const step = items.step(field);
      const first = items.address(field, word << 5);
      for (let left = set[word]; left; left &= left - 1) {
        const bits = load<i32>(first + <usize>lowestBit(left) * step);
        const magnitude = bits & i32.MAX_VALUE;
        if (magnitude > LARGEST_BITS || (isSize && bits < 0 && magnitude != 0))
          fault = min(fault, (word << 5) + lowestBit(left));
        else if (isSize) largest = max(largest, magnitude);
      }
    }
  }
  items.largestSize = fastMax(items.largestSize, fromBits(largest));
  return fault < idEnd ? fault : NONE;
}

/** The lowest id in `set` with an invalid rotation, unless `fault` is lower, or NONE. */
function firstInvalidRotation(items: Items, set: Words, idEnd: i32, fault: i32): i32 {
  const end = wordsFor(idEnd);
  for (let word = nextWord(set, 0, end); word < end; word = nextWord(set, word + 1, end)) {
    for (let left = set[word]; left; left &= left - 1) {
      const id = (word << 5) + lowestBit(left);
      if (id == fault || !items.hasValidRotation(id)) return id;
    }
  }
  return NONE;
}

/** The lowest id in `set`, which has `count`, with an invalid value in `firstField` or a later one, or NONE. */
export function firstInvalid(items: Items, set: Words, count: i32, idEnd: i32, firstField: i32): i32 {
  // The quick check reads absent ids too, which does not pay if nearly all are.
  if (firstField == 0 && count > idEnd >> 4 && allCoordinatesFit(items, idEnd)) firstField = items.dims;
  const endField = allSizesFit(items, set, idEnd) ? items.dims : items.fields;
  const fault = firstField < endField ? firstInvalidIn(items, set, idEnd, firstField, endField) : NONE;
  return items.isOriented ? firstInvalidRotation(items, set, idEnd, fault) : fault;
}

/** The same for a set that is to become all the items. If it passes, `largestSize` is exact again. */
export function firstInvalidOfAll(items: Items, set: Words, count: i32, idEnd: i32, firstField: i32): i32 {
  const before = items.largestSize;
  items.largestSize = 0;
  const fault = firstInvalid(items, set, count, idEnd, firstField);
  if (fault != NONE) items.largestSize = fastMax(items.largestSize, before);
  return fault;
}

/** Whether all the items, whose ids must be listed, are plainly valid. If so, `largestSize` is exact again. */
export function allListedFit(items: Items): bool {
  if (items.isOriented) return false;
  const ids = items.notes.ids;
  let largest = 0;
  for (let field = 0; field < items.fields; field++) {
    const origin = items.origins[field];
    const step = items.step(field);
    let most = I.splat(0);
    let signs = most;
    for (let entry = 0, end = items.size; entry < end; entry += LANES) {
      const bits = I.lookUpApart(origin, step, ids.at(entry));
      most = I.max(most, I.and(bits, I.splat(i32.MAX_VALUE)));
      signs = I.or(signs, bits);
    }
    if (I.greatest(most) > LARGEST_BITS) return false;
    if (field < items.dims) continue;
    if (I.union(signs) < 0) return false;
    largest = max(largest, I.greatest(most));
  }
  items.largestSize = fromBits(largest);
  return true;
}
