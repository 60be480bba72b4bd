// Finding invalid numbers in the caller's arrays, before anything changes.

import { I, Ints, LANES, M } from 'lanes';
import { wordsFor } from '../base/bitset';
import { LARGEST_BITS, fastMax, fromBits } from '../base/numbers';
import { Words, isUniform, words } from '../base/pointer';
import { NONE } from '../protocol';
import { Arrays } from './arrays';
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
    // Backward: the end of the array, which the caller wrote last, is still in the cache, and the copy
    // then finds the start there.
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
function allCoordinatesFit(arrays: Arrays, idEnd: i32): bool {
  const dims = arrays.dims;
  if (arrays.positionStep == <usize>(4 * dims)) return greatestBits(arrays.origins[0], 4, idEnd * dims) <= LARGEST_BITS;
  for (let axis = 0; axis < dims; axis++) {
    if (greatestBits(arrays.origins[axis], arrays.positionStep, idEnd) > LARGEST_BITS) return false;
  }
  return true;
}

/** Whether a set of at least one whole word has every id below `idEnd`. */
@inline function hasEveryId(set: Words, idEnd: i32): bool {
  return idEnd >= 32 && set[0] == -1 && isUniform(set, idEnd >> 5) && !(~set[idEnd >> 5] & ((1 << idEnd) - 1));
}

/** Whether every size is in range. They then set `largestSize`. Only if every id is in `set`: a stale size must not count. */
function allSizesFit(arrays: Arrays, set: Words, idEnd: i32): bool {
  if (!arrays.isSolid) return true;
  const hasIgnoredSize = arrays.storedSizes != arrays.fields - arrays.dims;
  if (hasIgnoredSize || !hasEveryId(set, idEnd)) return false;
  const count = idEnd * arrays.storedSizes;
  let signs = I.splat(0);
  let i = (count - 1) & -LANES;
  // The last vector first, so that the loop needs no mask.
  signs = I.choose(M.first(count - i), I.load(arrays.sizes.at(i)), signs);
  while ((i -= LANES) >= 0) signs = I.or(signs, I.load(arrays.sizes.at(i)));
  const greatest = greatestBits(arrays.sizes.at(0), 4, count);
  if (I.union(signs) < 0 || greatest > LARGEST_BITS) return false;
  arrays.largestSize = fromBits(greatest);
  return true;
}

/** The same as `firstInvalid`, an id at a time. Sizes raise `largestSize`. */
function firstInvalidIn(arrays: Arrays, set: Words, idEnd: i32, firstField: i32, endField: i32): i32 {
  const end = wordsFor(idEnd);
  let fault = idEnd;
  let largest = 0;
  for (let word = nextWord(set, 0, end); word < end; word = nextWord(set, word + 1, end)) {
    for (let field = firstField; field < endField; field++) {
      const isSize = field >= arrays.dims;
      const step = arrays.step(field);
      const first = arrays.address(field, word << 5);
      for (let left = set[word]; left; left &= left - 1) {
        const bits = load<i32>(first + <usize>lowestBit(left) * step);
        const magnitude = bits & i32.MAX_VALUE;
        if (magnitude > LARGEST_BITS || (isSize && bits < 0 && magnitude != 0))
          fault = min(fault, (word << 5) + lowestBit(left));
        else if (isSize) largest = max(largest, magnitude);
      }
    }
  }
  arrays.largestSize = fastMax(arrays.largestSize, fromBits(largest));
  return fault < idEnd ? fault : NONE;
}

/** The lowest id in `set` with an invalid rotation, unless `fault` is lower, or NONE. */
function firstInvalidRotation(arrays: Arrays, set: Words, idEnd: i32, fault: i32): i32 {
  const end = wordsFor(idEnd);
  for (let word = nextWord(set, 0, end); word < end; word = nextWord(set, word + 1, end)) {
    for (let left = set[word]; left; left &= left - 1) {
      const id = (word << 5) + lowestBit(left);
      if (id == fault || !arrays.hasValidRotation(id)) return id;
    }
  }
  return NONE;
}

/**
 * The lowest id in `set`, which has `count`, with an invalid value in `firstField` or a later one, or NONE. It also finds
 * the arrays' `largestSize`.
 */
export function firstInvalid(arrays: Arrays, set: Words, count: i32, idEnd: i32, firstField: i32): i32 {
  arrays.largestSize = 0;
  // The quick check reads absent ids too, which does not pay if nearly all are.
  if (firstField == 0 && count > idEnd >> 4 && allCoordinatesFit(arrays, idEnd)) firstField = arrays.dims;
  const endField = allSizesFit(arrays, set, idEnd) ? arrays.dims : arrays.fields;
  const fault = firstField < endField ? firstInvalidIn(arrays, set, idEnd, firstField, endField) : NONE;
  return arrays.isOriented ? firstInvalidRotation(arrays, set, idEnd, fault) : fault;
}

@inline export function isValidItem(arrays: Arrays, id: i32): bool {
  return arrays.firstInvalidField(id, 0) == arrays.fields && (!arrays.isOriented || arrays.hasValidRotation(id));
}
