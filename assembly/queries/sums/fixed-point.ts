// Sums are added as integers, so that their bits do not depend on the order of their terms.

import { F, Floats, I, Ints, LANES } from 'lanes';
import { wordsFor } from '../../base/bitset';
import { INFINITY_BITS, TINY, fastMax, fromBits, toBits } from '../../base/numbers';
import { Words } from '../../base/pointer';
import { Items } from '../../store/items';
import { lowestBit } from '../../store/sparse-set';

/** A term has at most this many, give or take rounding. */
export const MOST_UNITS: f32 = 32768;

/** A sum has space for this many terms, twice over. */
export const TERMS_PER_CARRY = 1 << 15;

/** The unit for terms that are no larger than `scale`. It is a power of two, so that scaling by it is exact. */
export function unitFor(scale: f32): f32 {
  return fromBits(toBits(fastMax(scale, TINY)) & INFINITY_BITS) / (MOST_UNITS / 2);
}

/** To the nearest, with ties to even, so that opposite terms cancel. Adding 1.5 · 2²³ leaves the integer in the low bits. */
@inline export function toFixed(units: Floats): Ints {
  return I.sub(F.bits(F.add(units, F.splat(12582912))), I.splat(0x4b400000));
}

/** Of an array with `each` floats an id: the bits of the greatest magnitude among those of the present items. */
export function largestPresent(items: Items, array: Words, each: i32): i32 {
  const magnitude = I.splat(i32.MAX_VALUE);
  let most = I.splat(0);
  for (let word = 0; word < wordsFor(items.idEnd); word++) {
    const values = array.from(32 * word * each);
    let bits = items.present[word];
    if (bits == -1) {
      for (let i = 0; i < 32 * each; i += LANES) most = I.max(most, I.and(I.load(values.at(i)), magnitude));
      continue;
    }
    for (; bits; bits &= bits - 1) {
      for (let i = 0; i < each; i++)
        most = I.max(most, I.and(I.splatAt(values.at(lowestBit(bits) * each + i)), magnitude));
    }
  }
  return I.greatest(most);
}
