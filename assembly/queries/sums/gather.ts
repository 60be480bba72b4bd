// Adding up the terms of a quad of rows, one row in each lane, over a list of their neighbours.
//
// Sums are added as integers, so that their bits do not depend on the order of the list. Each row has its own *unit*, 2⁻²⁰ of its
// largest term's scale, so a huge sphere or value spoils no row but those that it is in.

import { ALL_LANES, F, Floats, I, Ints, LANES, M, Mask } from 'lanes';
import { QUAD, TERM_BATCH } from '../../base/limits';
import { INFINITY_BITS, TINY } from '../../base/numbers';
import { Reals, Words, words } from '../../base/pointer';
import { D2, D3, dimsOf, is3D, zAxis } from '../../base/tags';
import { squaredLength } from '../../base/vectors';
import { Context } from '../../context/context';
import { Axes } from '../../protocol';
import { Rows } from '../../shapes/body';
import { fieldOf, fieldOfOne, offsetFrom } from '../../shapes/fields';
import { Fields } from '../../store/fields';
import { lowestBit } from '../../store/sparse-set';

/** 2⁻¹⁰⁰, so that a unit and its inverse are normal numbers. */
const LEAST_VALUE_SCALE: f32 = 7.888609052210118e-31;

/** In squared units. Centres that are nearer than this have no direction that float32 can find. */
const COINCIDENT: f32 = 1e-36;

/** What is to be summed. A row's *record* is its count, and then its push, and its pull and total if those are wanted. */
@unmanaged
export class Terms {
  distance: f32;
  axes: Axes;
  /** The numbers in one of the caller's vectors. */
  width: i32;
  // Places in a record; 0 for a sum that is not wanted.
  pulls: i32;
  totals: i32;
  recordLength: i32;
  /** The caller's, by id. */
  values: Reals;
  /** The copy of the items that the lists name places in, and each place's id, unless that is its number. */
  source: Fields;
  ids: Words;

  /** Which of the caller's x, y and z an indexed axis is. */
  @inline storedAxis(axis: i32): i32 {
    return this.axes == Axes.XZ ? axis << 1 : axis;
  }

  @inline valueAt(place: i32): Reals {
    return this.values.from(this.width * (this.ids ? this.ids[place] : place));
  }
}

/** The rows in hand. A sum is kept as its low 16 bits and the rest, so that it can have any number of terms. */
// prettier-ignore
@unmanaged
class Lanes {
  terms: Terms;
  /** The place of the first row, and where in an entry the rows' bits are. */
  first: i32;
  shift: i32;

  @inline private get rows(): Rows { return changetype<Rows>(changetype<usize>(this) + 16); }
  /** The inverses of the units: of pushes and pulls, and of totals. */
  @inline get scales(): Rows { return this.rows; }
  /** By place in a record. */
  @inline get lows(): Rows { return this.rows.from(2); }
  @inline get highs(): Rows { return this.rows.from(12); }

  /** The rows that an entry (see structures/links.ts) is a neighbour of. */
  @inline maskOf(entry: i32): Mask { return M.fromBits((entry >> this.shift) & ALL_LANES); }

  @inline add(place: i32, units: Ints): void {
    const low = I.add(I.load(this.lows.at(place)), units);
    I.store(this.lows.at(place), I.and(low, I.splat(0xffff)));
    I.store(this.highs.at(place), I.add(I.load(this.highs.at(place)), I.shiftRightSigned(low, 16)));
  }
}

/** The inverse of the unit for terms that are no larger than `scale`. It is a power of two, so that scaling by it is exact. */
@inline function scaleFor(scale: Floats, least: f32): Floats {
  return F.div(
    F.splat(<f32>(1 << 20)),
    F.fromBits(I.and(F.bits(F.max(scale, F.splat(least))), I.splat(INFINITY_BITS))),
  );
}

/** To the nearest, with ties to even. Adding 1.5 · 2²³ leaves the integer in the low bits. */
@inline function toFixed(units: Floats): Ints {
  return I.sub(F.bits(F.add(units, F.splat(12582912))), I.splat(0x4b400000));
}

/** Finds the rows' scales, and returns their counts. */
@inline function measure<D>(lanes: Lanes, entries: Words, end: Words): Ints {
  const terms = lanes.terms;
  const isSolid = terms.source.isSolid;
  const radii = terms.source.field(dimsOf<D>());
  let counts = I.splat(0);
  let radius = F.splat(0);
  let value = radius;
  do {
    const mask = lanes.maskOf(entries[0]);
    if (LANES == 1 && !M.bits(mask)) continue;
    const place = entries[0] >> 4;
    counts = I.tally(counts, mask);
    if (isSolid) radius = F.max(radius, F.orZero(mask, F.splatAt(radii.at(place))));
    if (!terms.totals) continue;
    const parts = terms.valueAt(place);
    const largest = F.max(
      F.max(F.abs(F.splatAt(parts.at(0))), F.abs(F.splatAt(parts.at(1)))),
      F.abs(F.splatAt(parts.at(terms.width - 1))),
    );
    value = F.max(value, F.orZero(mask, largest));
  } while ((entries = entries.from(1)) != end);

  if (isSolid) radius = F.add(radius, F.load(radii.at(lanes.first)));
  lanes.scales[0] = scaleFor(F.add(F.splat(terms.distance), radius), TINY);
  lanes.scales[1] = scaleFor(value, LEAST_VALUE_SCALE);
  return counts;
}

/** One component of a direction that depends only on two ids, and is the opposite if they change places. */
function scatterOnAxis(lanes: Lanes, other: i32, axis: i32): Floats {
  const ids = lanes.terms.ids;
  const a = I.choose(M.fromBits(ids ? ALL_LANES : 0), I.load(ids.at(ids ? lanes.first : 0)), I.from(lanes.first));
  const b = I.splat(ids ? ids[other] : other);
  const lesser = I.add(I.min(a, b), I.splat(lanes.terms.storedAxis(axis) << 24));
  let bits = I.mul(I.add(I.mul(lesser, I.splat(0x2c1b3c6d)), I.max(a, b)), I.splat(0x297a2d39));
  bits = I.mul(I.xor(bits, I.shiftRight(bits, 15)), I.splat(0x2c1b3c6d));
  const component = F.sub(F.fromInts(I.shiftRight(bits, 22)), F.splat(511.5));
  return F.choose(I.less(a, b), component, F.sub(F.splat(0), component));
}

@inline function addPushes<D>(lanes: Lanes, entries: Words, end: Words): void {
  const terms = lanes.terms;
  const base = terms.source.base;
  const pitch = terms.source.pitch;
  const isSolid = terms.source.isSolid;
  const own = terms.source.at(lanes.first);
  const zero = F.splat(0);
  let sumX = I.splat(0);
  let sumY = sumX;
  let sumZ = sumX;
  do {
    const mask = lanes.maskOf(entries[0]);
    if (LANES == 1 && !M.bits(mask)) continue;
    // From the other to each row's item, in units.
    const other = base + 4 * (entries[0] >> 4);
    const scale = F.orZero(mask, lanes.scales[0]);
    let x = F.mul(offsetFrom(own, pitch, other, pitch, 0), scale);
    let y = F.mul(offsetFrom(own, pitch, other, pitch, 1), scale);
    let z = F.mul(offsetFrom(own, pitch, other, pitch, zAxis<D>()), scale);
    const squared = squaredLength<D>(x, y, z);
    let length = F.sqrt(squared);

    let reach = F.splat(terms.distance);
    let share = F.splat(0.5);
    if (isSolid) {
      const radius = fieldOfOne(other, pitch, dimsOf<D>());
      const radii = F.add(fieldOf(own, pitch, dimsOf<D>()), radius);
      reach = F.add(reach, radii);
      share = F.choose(F.less(zero, radii), F.div(radius, radii), share);
    }
    const depth = F.mul(F.sub(F.mul(reach, scale), length), share);

    const isCoincident = M.and(mask, F.less(squared, F.splat(COINCIDENT)));
    if (M.bits(isCoincident)) {
      x = F.choose(isCoincident, scatterOnAxis(lanes, entries[0] >> 4, 0), x);
      y = F.choose(isCoincident, scatterOnAxis(lanes, entries[0] >> 4, 1), y);
      z = F.choose(isCoincident, scatterOnAxis(lanes, entries[0] >> 4, zAxis<D>()), z);
      length = F.sqrt(squaredLength<D>(x, y, z));
    }
    const push = F.orZero(mask, F.div(depth, length));
    sumX = I.add(sumX, toFixed(F.mul(x, push)));
    sumY = I.add(sumY, toFixed(F.mul(y, push)));
    if (is3D<D>()) sumZ = I.add(sumZ, toFixed(F.mul(z, push)));
  } while ((entries = entries.from(1)) != end);
  addVector<D>(lanes, 1, sumX, sumY, sumZ);
}

@inline function addVector<D>(lanes: Lanes, place: i32, x: Ints, y: Ints, z: Ints): void {
  lanes.add(place, x);
  lanes.add(place + lanes.terms.storedAxis(1), y);
  if (is3D<D>()) lanes.add(place + 2, z);
}

@inline function addPulls<D>(lanes: Lanes, entries: Words, end: Words): void {
  const source = lanes.terms.source;
  const base = source.base;
  const pitch = source.pitch;
  const own = source.at(lanes.first);
  const scales = F.sub(F.splat(0), lanes.scales[0]);
  let sumX = I.splat(0);
  let sumY = sumX;
  let sumZ = sumX;
  do {
    const mask = lanes.maskOf(entries[0]);
    if (LANES == 1 && !M.bits(mask)) continue;
    const other = base + 4 * (entries[0] >> 4);
    const scale = F.orZero(mask, scales);
    sumX = I.add(sumX, toFixed(F.mul(offsetFrom(own, pitch, other, pitch, 0), scale)));
    sumY = I.add(sumY, toFixed(F.mul(offsetFrom(own, pitch, other, pitch, 1), scale)));
    if (is3D<D>()) sumZ = I.add(sumZ, toFixed(F.mul(offsetFrom(own, pitch, other, pitch, 2), scale)));
  } while ((entries = entries.from(1)) != end);
  addVector<D>(lanes, lanes.terms.pulls, sumX, sumY, sumZ);
}

@inline function addTotals<D>(lanes: Lanes, entries: Words, end: Words): void {
  const terms = lanes.terms;
  const second = terms.storedAxis(1);
  let sumX = I.splat(0);
  let sumY = sumX;
  let sumZ = sumX;
  do {
    const mask = lanes.maskOf(entries[0]);
    if (LANES == 1 && !M.bits(mask)) continue;
    const value = terms.valueAt(entries[0] >> 4);
    const scale = F.orZero(mask, lanes.scales[1]);
    sumX = I.add(sumX, toFixed(F.mul(F.splatAt(value.at(0)), scale)));
    sumY = I.add(sumY, toFixed(F.mul(F.splatAt(value.at(second)), scale)));
    if (is3D<D>()) sumZ = I.add(sumZ, toFixed(F.mul(F.splatAt(value.at(2)), scale)));
  } while ((entries = entries.from(1)) != end);
  addVector<D>(lanes, terms.totals, sumX, sumY, sumZ);
}

/** Leaves each row's record in a lane of `lows`. */
function sumLanes<D>(lanes: Lanes, entries: Words, count: i32): void {
  const terms = lanes.terms;
  for (let place = 1; place < terms.recordLength; place++) lanes.lows[place] = lanes.highs[place] = F.splat(0);
  I.store(lanes.lows.at(0), measure<D>(lanes, entries, entries.from(count)));
  for (let done = 0; done < count; done += TERM_BATCH) {
    const end = entries.from(min(done + TERM_BATCH, count));
    addPushes<D>(lanes, entries.from(done), end);
    if (terms.pulls) addPulls<D>(lanes, entries.from(done), end);
    if (terms.totals) addTotals<D>(lanes, entries.from(done), end);
  }
  for (let place = 1; place < terms.recordLength; place++) {
    const high = F.mul(F.fromInts(I.load(lanes.highs.at(place))), F.splat(65536));
    const scale = lanes.scales[i32(terms.totals > 0 && place >= terms.totals)];
    lanes.lows[place] = F.div(F.add(high, F.fromInts(I.load(lanes.lows.at(place)))), scale);
  }
}

/**
 * Sums the rows of the four places from `quad` on, over `count` entries, which are at least one. `records` is where the first
 * one's record belongs. A row with no neighbour is not written, since it may be another list's.
 */
export function sumQuad(ctx: Context, terms: Terms, quad: i32, entries: Words, count: i32, records: Words): void {
  const lanes = changetype<Lanes>(ctx.driverMemory);
  const length = terms.recordLength;
  lanes.terms = terms;
  for (let first = 0; first < QUAD; first += LANES) {
    lanes.first = quad + first;
    lanes.shift = first;
    if (terms.source.dims == 2) sumLanes<D2>(lanes, entries, count);
    else sumLanes<D3>(lanes, entries, count);

    const counts = I.load(lanes.lows.at(0));
    ctx.cost.found += <f64>I.sum(counts);
    for (let filled = M.bits(I.less(I.splat(0), counts)); filled; filled &= filled - 1) {
      const lane = lowestBit(filled);
      const record = records.from((first + lane) * length);
      for (let place = 0; place < length; place++) record[place] = words(lanes.lows.at(place))[lane];
    }
  }
}
