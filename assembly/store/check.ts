// Finding invalid numbers in the caller's arrays, before anything changes.

import { wordsFor } from '../base/bitset';
import { LARGEST_BITS } from '../base/numbers';
import { Words } from '../base/pointer';
import { NONE } from '../protocol';
import { Arrays } from './arrays';
import { lowestBit, nextWord } from './sparse-set';

/** The lowest id in `set` with an invalid coordinate or size, or NONE. */
function firstInvalidField(arrays: Arrays, set: Words, idEnd: i32, firstField: i32): i32 {
  const end = wordsFor(idEnd);
  let fault = idEnd;
  for (let word = nextWord(set, 0, end); word < end; word = nextWord(set, word + 1, end)) {
    for (let field = firstField; field < arrays.sizesEnd; field++) {
      const isSize = field >= arrays.coordinatesEnd;
      const step = arrays.step(field);
      const first = arrays.address(field, word << 5);
      for (let left = set[word]; left; left &= left - 1) {
        const bits = load<i32>(first + <usize>lowestBit(left) * step);
        const magnitude = bits & i32.MAX_VALUE;
        if (magnitude > LARGEST_BITS || (isSize && bits < 0 && magnitude != 0))
          fault = min(fault, (word << 5) + lowestBit(left));
      }
    }
  }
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

/** The lowest id in `set` with an invalid value in `firstField` or a later one, or NONE. */
export function firstInvalid(arrays: Arrays, set: Words, idEnd: i32, firstField: i32): i32 {
  const fault = firstField < arrays.sizesEnd ? firstInvalidField(arrays, set, idEnd, firstField) : NONE;
  return arrays.rotationWidth ? firstInvalidRotation(arrays, set, idEnd, fault) : fault;
}

@inline export function isValidItem(arrays: Arrays, id: i32): bool {
  return arrays.firstInvalidField(id, 0) == arrays.sizesEnd && (!arrays.rotationWidth || arrays.hasValidRotation(id));
}
