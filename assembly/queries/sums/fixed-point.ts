// Sums are added as integers, so that their bits do not depend on the order of their terms.
//
// A term's *scale* bounds it: the reach of its pair, or its value's largest part. One unit serves all the rows whose largest
// scale is from LEAST_UNITS to MOST_UNITS of it, which is nearly all. Each other row is summed *alone*, in a unit of its own.

import { F, Floats, I, Ints } from 'lanes';
import { countBits } from '../../base/bitset';
import { INFINITY_BITS, fastMax, fromBits, toBits } from '../../base/numbers';
import { Words, clearWords, words } from '../../base/pointer';
import { Items } from '../../store/items';
import { lowestBit } from '../../store/sparse-set';
import { NEAREST_LOOP_MEMORY } from '../../workspace/workspace';
import { batch } from '../batch';

/** Half a unit is less than 1e-4 of this. */
export const LEAST_UNITS: f32 = 8192;

const OCTAVES = 8;
export const MOST_UNITS: f32 = LEAST_UNITS * <f32>(1 << OCTAVES);

/** Fewer terms than 2¹⁰ cannot overflow a sum. */
export const TERM_BITS = 10;

/** The finest unit for terms that are no larger than `scale`. It is a power of two, so that scaling by it is exact. */
export function unitFor(scale: f32, leastScale: f32): f32 {
  return fromBits(toBits(fastMax(scale, leastScale)) & INFINITY_BITS) / (MOST_UNITS / 2);
}

/** To the nearest, with ties to even, so that opposite terms cancel. Adding 1.5 · 2²³ leaves the integer in the low bits. */
@inline export function toFixed(units: Floats): Ints {
  return I.sub(F.bits(F.add(units, F.splat(12582912))), I.splat(0x4b400000));
}

/** Counts by exponent the scales, other than 0, of some hundreds of the candidates. */
function countScales(items: Items, scaleOf: (id: i32) => f32, counts: Words): void {
  clearWords(counts, 256);
  const step = (items.size >> 9) | 1;
  let skipped = 0;
  for (let first = 0; first < items.idEnd; first += 32) {
    let bits = items.inBothMasks(first, batch.candidateMask, batch.mask);
    for (; skipped < countBits(bits); skipped = step - 1) {
      while (skipped--) bits &= bits - 1;
      const scale = scaleOf(first + lowestBit(bits));
      counts[toBits(scale) >> 23] += i32(scale > 0);
      bits &= bits - 1;
    }
    skipped -= countBits(bits);
  }
}

/** The scale whose unit suits the most candidates, with an octave to spare above them. */
export function commonScale(items: Items, scaleOf: (id: i32) => f32): f32 {
  const counts = words(NEAREST_LOOP_MEMORY);
  countScales(items, scaleOf, counts);
  let best = 0;
  for (let exponent = 0, suited = 0, most = 0; exponent < 255; exponent++) {
    suited += counts[exponent] - (exponent < OCTAVES - 1 ? 0 : counts[exponent - (OCTAVES - 1)]);
    if (suited > most) best = exponent;
    most = max(most, suited);
  }
  return fromBits(min(best + 1, 254) << 23);
}
