// Adding up the terms of a quad of rows, one row in each lane, over a list of their neighbours: see `Links` for an entry's form.
//
// Sums are added as integers, so that their bits do not depend on the order of the list. Each row has its own *unit*, 2⁻²⁰ of its
// largest term's scale, so a huge sphere or value spoils no row but those that it is in.

import { ALL_LANES, F, Floats, I, Ints, LANES, M, Mask } from 'lanes';
import { QUAD, TERM_BATCH } from '../../base/limits';
import { INFINITY_BITS, TINY, toBits } from '../../base/numbers';
import { Words, words } from '../../base/pointer';
import { D2, D3, dimsOf, is3D, zAxis } from '../../base/tags';
import { squaredLength } from '../../base/vectors';
import { Context } from '../../context/context';
import { Rows } from '../../shapes/body';
import { fieldOf, offsetFrom } from '../../shapes/fields';
import { lowestBit } from '../../store/sparse-set';
import { Terms } from './records';

/** 2⁻¹⁰⁰, so that a unit and its inverse are normal numbers. */
const LEAST_VALUE_SCALE: f32 = 7.888609052210118e-31;

// Constants of the loops. V8 would make each anew on every turn, which takes three instructions where a load takes one.
/** 1.5 · 2²³. Adding it rounds to the nearest integer, with ties to even, and leaves that in the low bits. */
const ROUNDER = memory.data<f32>([12582912]);
const HALF = memory.data<f32>([0.5]);
/** In squared units. Centres that are nearer than this have no direction that float32 can find. */
const COINCIDENT = memory.data<f32>([1e-36]);

/** The rows in hand. A sum is kept as its low 16 bits and the rest, so that it can have any number of terms. */
// prettier-ignore
@unmanaged
class Lanes {
  terms: Terms;
  /** The place of the first row. */
  first: i32;
  /** Where in an entry the rows' bits are. */
  shift: i32;
  /** From an entry to where `measure` keeps the address of its value. */
  toValues: usize;

  @inline private get rows(): Rows { return changetype<Rows>(changetype<usize>(this) + 16); }
  /** The inverses of the units: of pushes and pulls, and of totals. */
  @inline get scales(): Rows { return this.rows; }
  /** By place in a record. */
  @inline get lows(): Rows { return this.rows.from(2); }
  @inline get highs(): Rows { return this.rows.from(12); }

  @inline add(place: i32, units: Ints): void {
    const low = I.add(I.load(this.lows.at(place)), units);
    I.store(this.lows.at(place), I.and(low, I.splat(0xffff)));
    I.store(this.highs.at(place), I.add(I.load(this.highs.at(place)), I.shiftRightSigned(low, 16)));
  }
}

/** The rows that an entry is a neighbour of. */
@inline function maskOf(entry: i32, shift: i32): Mask {
  return M.fromBits((LANES == QUAD ? entry : entry >> shift) & ALL_LANES);
}

/** The inverse of the unit for terms that are no larger than `scale`. It is a power of two, so that scaling by it is exact. */
@inline function scaleFor(scale: Floats, least: f32): Floats {
  const power = F.fromBits(I.and(F.bits(F.max(scale, F.splat(least))), I.splat(INFINITY_BITS)));
  return F.div(F.splat(<f32>(1 << 20)), power);
}

/** Each term brings the rounder's bits with it, which `addVector` takes away. */
@inline function addTerm(sum: Ints, units: Floats, rounder: Floats): Ints {
  return I.add(sum, F.bits(F.add(units, rounder)));
}

@inline function addVector<D>(lanes: Lanes, place: i32, terms: i32, x: Ints, y: Ints, z: Ints): void {
  const rounders = I.splat(terms * toBits(load<f32>(ROUNDER)));
  lanes.add(place, I.sub(x, rounders));
  lanes.add(place + lanes.terms.storedAxis(1), I.sub(y, rounders));
  if (is3D<D>()) lanes.add(place + 2, I.sub(z, rounders));
}

/** Finds the rows' scales, and returns their counts. */
@inline function measure<D>(lanes: Lanes, entries: Words, end: Words): Ints {
  const terms = lanes.terms;
  const radii = terms.source.isSolid ? terms.source.field(dimsOf<D>()).at(0) : 0;
  const values = terms.values.at(0);
  const ids = terms.ids;
  const step = 4 * terms.width;
  const second = 4 * terms.storedAxis(1);
  const toValues = lanes.toValues;
  const shift = lanes.shift;
  let counts = I.splat(0);
  let radius = F.splat(0);
  let value = radius;
  do {
    const mask = maskOf(entries[0], shift);
    if (LANES == 1 && !M.bits(mask)) continue;
    const place = entries[0] >> 4;
    counts = I.tally(counts, mask);
    if (radii) radius = F.max(radius, F.orZero(mask, F.splatAt(radii + 4 * place)));
    if (!values) continue;
    const at = values + step * (ids ? ids[place] : place);
    store<usize>(entries.at(0) + toValues, at);
    let largest = F.max(F.abs(F.splatAt(at)), F.abs(F.splatAt(at + second)));
    if (is3D<D>()) largest = F.max(largest, F.abs(F.splatAt(at + 8)));
    value = F.max(value, F.orZero(mask, largest));
  } while ((entries = entries.from(1)) != end);

  if (radii) radius = F.add(radius, F.load(radii + 4 * lanes.first));
  lanes.scales[0] = scaleFor(F.add(F.splat(terms.distance), radius), TINY);
  lanes.scales[1] = scaleFor(value, LEAST_VALUE_SCALE);
  return counts;
}

/** How far spheres are pushed toward another one, in units: a negative number. The smaller of two takes the larger share. */
@inline function sphereDepth(length: Floats, distance: Floats, own: Floats, other: Floats, scale: Floats): Floats {
  const both = F.add(own, other);
  const share = F.choose(F.less(F.splat(0), both), F.div(other, both), F.splatAt(HALF));
  return F.mul(F.sub(length, F.mul(F.add(distance, both), scale)), share);
}

/** Adds the pulls, and the pushes of all but coincident neighbours. Returns whether there are any of those. */
@inline function addPushesAndPulls<D>(lanes: Lanes, entries: Words, end: Words): bool {
  const terms = lanes.terms;
  const pitch = terms.source.pitch;
  const isSolid = terms.source.isSolid;
  const own = terms.source.at(lanes.first);
  const xs = terms.source.base;
  const ys = xs + pitch;
  const zs = xs + zAxis<D>() * pitch;
  const radii = xs + dimsOf<D>() * pitch;
  const ownX = fieldOf(own, pitch, 0);
  const ownY = fieldOf(own, pitch, 1);
  const ownZ = fieldOf(own, pitch, zAxis<D>());
  const scales = lanes.scales[0];
  const distance = F.splat(terms.distance);
  const rounder = F.splatAt(ROUNDER);
  const shift = lanes.shift;
  let count = 0;
  let pushX = I.splat(0);
  let pushY = pushX;
  let pushZ = pushX;
  let pullX = pushX;
  let pullY = pushX;
  let pullZ = pushX;
  let anyCoincident = M.fromBits(0);
  do {
    const mask = maskOf(entries[0], shift);
    if (LANES == 1 && !M.bits(mask)) continue;
    count++;
    // From each row's item to the other, in units.
    const other = <usize>((entries[0] >> 4) << 2);
    const scale = F.orZero(mask, scales);
    const x = F.mul(F.sub(F.splatAt(xs + other), ownX), scale);
    const y = F.mul(F.sub(F.splatAt(ys + other), ownY), scale);
    const z = F.mul(F.sub(F.splatAt(zs + other), ownZ), scale);
    pullX = addTerm(pullX, x, rounder);
    pullY = addTerm(pullY, y, rounder);
    if (is3D<D>()) pullZ = addTerm(pullZ, z, rounder);

    const squared = squaredLength<D>(x, y, z);
    const isApart = F.atMost(F.splatAt(COINCIDENT), squared);
    anyCoincident = M.or(anyCoincident, M.unless(mask, isApart));
    const length = F.sqrt(F.max(squared, F.splatAt(COINCIDENT)));
    let depth = length;
    if (isSolid)
      depth = sphereDepth(length, distance, fieldOf(own, pitch, dimsOf<D>()), F.splatAt(radii + other), scale);
    else depth = F.mul(F.sub(length, F.mul(distance, scale)), F.splatAt(HALF));
    const push = F.orZero(isApart, F.div(depth, length));
    pushX = addTerm(pushX, F.mul(x, push), rounder);
    pushY = addTerm(pushY, F.mul(y, push), rounder);
    if (is3D<D>()) pushZ = addTerm(pushZ, F.mul(z, push), rounder);
  } while ((entries = entries.from(1)) != end);
  addVector<D>(lanes, 1, count, pushX, pushY, pushZ);
  if (terms.pulls) addVector<D>(lanes, terms.pulls, count, pullX, pullY, pullZ);
  return M.bits(anyCoincident) != 0;
}

/** One component of a direction that depends only on two ids, and is the opposite if they change places. */
@inline function scatterOnAxis(own: Ints, other: Ints, axis: i32): Floats {
  const lesser = I.add(I.min(own, other), I.splat(axis << 24));
  let bits = I.mul(I.add(I.mul(lesser, I.splat(0x2c1b3c6d)), I.max(own, other)), I.splat(0x297a2d39));
  bits = I.mul(I.xor(bits, I.shiftRight(bits, 15)), I.splat(0x2c1b3c6d));
  const component = F.sub(F.fromInts(I.shiftRight(bits, 22)), F.splat(511.5));
  return F.choose(I.less(own, other), F.sub(F.splat(0), component), component);
}

/** Pushes rows away from the neighbours that lie on the very same spot, in directions that their ids decide. */
function addCoincidentPushes<D>(lanes: Lanes, entries: Words, end: Words): void {
  const terms = lanes.terms;
  const source = terms.source;
  const pitch = source.pitch;
  const own = source.at(lanes.first);
  const ids = terms.ids;
  const zero = F.splat(0);
  let ownIds = I.from(lanes.first);
  if (ids) ownIds = I.load(ids.at(lanes.first));
  do {
    const mask = maskOf(entries[0], lanes.shift);
    const place = entries[0] >> 4;
    const other = source.at(place);
    const scale = F.orZero(mask, lanes.scales[0]);
    const squared = squaredLength<D>(
      F.mul(offsetFrom(own, pitch, other, pitch, 0), scale),
      F.mul(offsetFrom(own, pitch, other, pitch, 1), scale),
      F.mul(offsetFrom(own, pitch, other, pitch, zAxis<D>()), scale),
    );
    const isCoincident = M.and(mask, F.less(squared, F.splatAt(COINCIDENT)));
    if (!M.bits(isCoincident)) continue;

    const otherId = I.splat(ids ? ids[place] : place);
    const x = scatterOnAxis(ownIds, otherId, 0);
    const y = scatterOnAxis(ownIds, otherId, terms.storedAxis(1));
    const z = scatterOnAxis(ownIds, otherId, 2);
    let ownRadii = zero;
    if (source.isSolid) ownRadii = fieldOf(own, pitch, dimsOf<D>());
    const depth = sphereDepth(zero, F.splat(terms.distance), ownRadii, F.splat(source.sizeOf(place)), scale);
    const push = F.choose(isCoincident, F.div(depth, F.sqrt(squaredLength<D>(x, y, z))), zero);
    const none = I.splat(0);
    const rounder = F.splatAt(ROUNDER);
    const pushX = addTerm(none, F.mul(x, push), rounder);
    const pushY = addTerm(none, F.mul(y, push), rounder);
    addVector<D>(lanes, 1, 1, pushX, pushY, addTerm(none, F.mul(z, push), rounder));
  } while ((entries = entries.from(1)) != end);
}

@inline function addTotals<D>(lanes: Lanes, entries: Words, end: Words): void {
  const second = 4 * lanes.terms.storedAxis(1);
  const scales = lanes.scales[1];
  const rounder = F.splatAt(ROUNDER);
  const toValues = lanes.toValues;
  const shift = lanes.shift;
  let count = 0;
  let x = I.splat(0);
  let y = x;
  let z = x;
  do {
    const mask = maskOf(entries[0], shift);
    if (LANES == 1 && !M.bits(mask)) continue;
    count++;
    const value = load<usize>(entries.at(0) + toValues);
    const scale = F.orZero(mask, scales);
    x = addTerm(x, F.mul(F.splatAt(value), scale), rounder);
    y = addTerm(y, F.mul(F.splatAt(value + second), scale), rounder);
    if (is3D<D>()) z = addTerm(z, F.mul(F.splatAt(value + 8), scale), rounder);
  } while ((entries = entries.from(1)) != end);
  addVector<D>(lanes, lanes.terms.totals, count, x, y, z);
}

/** Leaves each row's record in a lane of `lows`. */
function sumLanes<D>(lanes: Lanes, entries: Words, count: i32): void {
  const terms = lanes.terms;
  const length = terms.recordLength;
  const totals = terms.totals ? terms.totals : length;
  for (let place = 1; place < length; place++) lanes.lows[place] = lanes.highs[place] = F.splat(0);
  I.store(lanes.lows.at(0), measure<D>(lanes, entries, entries.from(count)));
  for (let done = 0; done < count; done += TERM_BATCH) {
    const start = entries.from(done);
    const end = entries.from(min(done + TERM_BATCH, count));
    if (addPushesAndPulls<D>(lanes, start, end)) addCoincidentPushes<D>(lanes, start, end);
    if (terms.totals) addTotals<D>(lanes, start, end);
  }
  for (let place = 1; place < length; place++) {
    const high = F.mul(F.fromInts(I.load(lanes.highs.at(place))), F.splat(65536));
    const sum = F.add(high, F.fromInts(I.load(lanes.lows.at(place))));
    lanes.lows[place] = F.div(sum, lanes.scales[i32(place >= totals)]);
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
  lanes.toValues = ctx.candidates.spareIds.at(0) - entries.at(0);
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
