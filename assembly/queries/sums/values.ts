// The caller's values, which become a *group* of four words for each item: x, y, z, and a mark for its row's tally.

import { F, Floats, I, LANES } from 'lanes';
import { wordsFor } from '../../base/bitset';
import { INFINITY_BITS, fastMax, fromBits } from '../../base/numbers';
import { Words } from '../../base/pointer';
import { Axes } from '../../protocol';
import { Items } from '../../store/items';
import { lowestBit } from '../../store/sparse-set';
import { LEAST_UNITS, MOST_UNITS, TERM_BITS, commonScale, unitFor } from './fixed-point';
import { terms } from './terms';

/** 2⁻¹⁰⁰, so that a unit and its inverse are normal numbers. */
export const LEAST_VALUE_SCALE: f32 = 7.888609052210118e-31;

// The marks, in units, of values other than 0. Their sum tells which kinds a row has had.
const TOO_SMALL = 1;
export const SUITED = 1 << TERM_BITS;
export const TOO_LARGE = SUITED << TERM_BITS;

/** The largest magnitude among `count` floats. */
export function largestPart(value: Words, count: i32): f32 {
  let most: f32 = 0;
  for (let axis = 0; axis < count; axis++) most = fastMax(most, abs(fromBits(value[axis])));
  return most;
}

function areFinite(items: Items, values: Words, width: i32): bool {
  const magnitude = I.splat(i32.MAX_VALUE);
  let most = I.splat(0);
  for (let word = 0; word < wordsFor(items.idEnd); word++) {
    const some = values.from(32 * word * width);
    let bits = items.present[word];
    if (bits == -1) {
      for (let i = 0; i < 32 * width; i += LANES) most = I.max(most, I.and(I.load(some.at(i)), magnitude));
      continue;
    }
    for (; bits; bits &= bits - 1) {
      for (let i = 0; i < width; i++)
        most = I.max(most, I.and(I.splatAt(some.at(lowestBit(bits) * width + i)), magnitude));
    }
  }
  return I.greatest(most) < INFINITY_BITS;
}

@inline function markOf(scale: Floats, unit: f32): Floats {
  const units = F.mul(scale, F.splat(1 / unit));
  let mark = F.orZero(F.less(F.splat(0), scale), F.splat(<f32>TOO_SMALL * unit));
  mark = F.choose(F.less(units, F.splat(LEAST_UNITS)), mark, F.splat(<f32>SUITED * unit));
  return F.choose(F.less(units, F.splat(MOST_UNITS)), mark, F.splat(<f32>TOO_LARGE * unit));
}

/** Turns `terms.values` into groups, where they lie, and picks their unit. Returns false if one is not finite. */
export function groupValues(items: Items): bool {
  const values = terms.values;
  const width = terms.width;
  if (terms.axes == Axes.XZ) for (let id = 0; id < items.idEnd; id++) values[3 * id + 1] = 0;
  if (!areFinite(items, values, width)) return false;

  const scale = commonScale(items, (id: i32): f32 => largestPart(terms.values.from(id * terms.width), terms.width));
  const unit = (terms.valueUnit = unitFor(scale, LEAST_VALUE_SCALE));
  const hasZ = I.equal(I.splat(width), I.splat(3));
  for (let id = (items.idEnd - 1) & -LANES; id >= 0; id -= LANES) {
    const x = F.gather(values.at(id * width), 4 * width);
    const y = F.gather(values.at(id * width + 1), 4 * width);
    const z = F.orZero(hasZ, F.gather(values.at(id * width + 2), 4 * width));
    const mark = markOf(F.max(F.max(F.abs(x), F.abs(y)), F.abs(z)), unit);
    I.zipFour(values.at(4 * id), F.bits(x), F.bits(y), F.bits(z), F.bits(mark));
  }
  return true;
}
