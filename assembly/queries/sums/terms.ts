// Adding the pair buffer's pairs to the table of sums. A few at a time get their terms four to a vector, and then each
// term is added to its record as one vector, so that the misses of the cache overlap.

import { F, Floats, I, Ints, LANES, M } from 'lanes';
import { Words, words } from '../../base/pointer';
import { D3 } from '../../base/tags';
import { squaredLength } from '../../base/vectors';
import { Axes, Limit } from '../../protocol';
import { Fields } from '../../store/fields';
import { Items } from '../../store/items';
import { DRIVER_MEMORY, NEAREST_LOOP_MEMORY, outbox, pairBuffer, partCost, query } from '../../workspace/workspace';
import { batch } from '../batch';
import { LEAST_UNITS, MOST_UNITS, toFixed } from './fixed-point';
import { ONE_TERM, SPOILT, TALLY, Table, table } from './table';

@unmanaged
export class Terms {
  /** The common units: of pushes and pulls, and of totals. */
  unit: f32;
  valueUnit: f32;
  /** See values.ts. Like the records, they are by slot or by id. */
  values: Words;
  axes: Axes;
  /** Whether a pair's second item gets terms too. */
  isMutual: bool;
  /** How many each pair counts as, toward the limit. */
  weight: i32;
  /** The items that were tested in the last walk for a row that is summed alone. */
  lastWalk: i32;

  /** If the pairs are of slots, each one's id. */
  ids: Words;
  /** Whichever copy of the items the pairs name places in. */
  source: Fields;

  /** The numbers in one of the caller's vectors. */
  @inline get width(): i32 {
    return this.axes == Axes.XY ? 2 : 3;
  }
}

export const terms = changetype<Terms>(DRIVER_MEMORY + offsetof<Table>());

// The terms of a batch of pairs, four words each, and the addresses of their records.
export const BATCH = 64;
const FIRST_PUSHES = NEAREST_LOOP_MEMORY;
const SECOND_PUSHES = FIRST_PUSHES + 16 * BATCH;
const PULLS = SECOND_PUSHES + 16 * BATCH;
const FIRST_RECORDS = PULLS + 16 * BATCH;
const SECOND_RECORDS = FIRST_RECORDS + 4 * BATCH;
export const AFTER_TERMS = SECOND_RECORDS + 4 * BATCH;

/** In squared units. Centres that are nearer than this have no direction that float32 can find. */
const COINCIDENT: f32 = 1e-36;

@inline function fieldOf(field: i32, items: Words): Floats {
  return F.lookUp(terms.source.field(field).at(0), 4, items.at(0));
}

@inline function offsetOnAxis(axis: i32, firsts: Words, seconds: Words, scale: Floats): Floats {
  return F.mul(F.sub(fieldOf(axis, firsts), fieldOf(axis, seconds)), scale);
}

@inline function idsOf(items: Words): Ints {
  if (terms.ids) return I.lookUp(terms.ids.at(0), items.at(0));
  return I.load(items.at(0));
}

/** One component of a direction that depends only on two ids, and is the opposite if they change places. */
function scatterOnAxis(a: Ints, b: Ints, axis: i32): Floats {
  let bits = I.mul(
    I.add(I.mul(I.add(I.min(a, b), I.splat(axis << 24)), I.splat(0x2c1b3c6d)), I.max(a, b)),
    I.splat(0x297a2d39),
  );
  bits = I.mul(I.xor(bits, I.shiftRight(bits, 15)), I.splat(0x2c1b3c6d));
  const component = F.sub(F.fromInts(I.shiftRight(bits, 22)), F.splat(511.5));
  return F.choose(I.less(a, b), component, F.sub(F.splat(0), component));
}

@inline function storeTerms(at: usize, x: Floats, y: Floats, z: Floats, factor: Floats, tally: Ints): void {
  I.zipFour(at, toFixed(F.mul(x, factor)), toFixed(F.mul(y, factor)), toFixed(F.mul(z, factor)), tally);
}

/** Items past the first `count` of the table get its spare record. */
@inline function recordsOf(items: Words, count: i32): Ints {
  const places = I.sub(I.load(items.at(0)), I.splat(table.first));
  const isInTable = M.unless(I.less(places, I.splat(count)), I.less(places, I.splat(0)));
  const offsets = I.mul(I.choose(isInTable, places, I.splat(-1)), I.splat(4 * table.length));
  return I.add(I.splat(<i32>table.records.at(0)), offsets);
}

/** A pair whose reach is too large for the unit gives nonsense, and spoils both its records. */
function findTerms(items: Items, firsts: Words, seconds: Words, count: i32, unit: f32): void {
  const zero = F.splat(0);
  const scale = F.splat(1 / unit);
  let i = 0;
  do {
    I.store(FIRST_RECORDS + 4 * i, recordsOf(firsts.from(i), table.recordCount));
    I.store(SECOND_RECORDS + 4 * i, recordsOf(seconds.from(i), terms.isMutual ? table.recordCount : 0));

    // From the second to the first, in units, on the caller's axes.
    let x = offsetOnAxis(0, firsts.from(i), seconds.from(i), scale);
    let y = zero;
    let z = zero;
    if (terms.axes != Axes.XZ) y = offsetOnAxis(1, firsts.from(i), seconds.from(i), scale);
    if (terms.axes != Axes.XY) z = offsetOnAxis(items.dims - 1, firsts.from(i), seconds.from(i), scale);

    let reach = F.mul(F.splat(batch.maxDistance), scale);
    let firstShare = F.splat(0.5);
    let secondShare = firstShare;
    if (items.isSolid) {
      const firstRadius = fieldOf(items.dims, firsts.from(i));
      const secondRadius = fieldOf(items.dims, seconds.from(i));
      const radii = F.add(firstRadius, secondRadius);
      reach = F.add(reach, F.mul(radii, scale));
      firstShare = F.choose(F.less(zero, radii), F.div(secondRadius, radii), firstShare);
      secondShare = F.choose(F.less(zero, radii), F.div(firstRadius, radii), secondShare);
    }

    const squared = squaredLength<D3>(x, y, z);
    let length = F.sqrt(squared);
    const depth = F.sub(reach, length);
    let tally = I.tally(I.splat(ONE_TERM), F.atMost(F.splat(LEAST_UNITS), reach));
    tally = I.choose(F.atMost(reach, F.splat(MOST_UNITS)), tally, I.splat(SPOILT));
    if (batch.hasPulls) storeTerms(PULLS + 16 * i, x, y, z, F.splat(-1), tally);

    const isCoincident = F.less(squared, F.splat(COINCIDENT));
    if (M.bits(M.and(isCoincident, M.first(count - i)))) {
      const a = idsOf(firsts.from(i));
      const b = idsOf(seconds.from(i));
      x = F.choose(isCoincident, scatterOnAxis(a, b, 0), x);
      if (terms.axes != Axes.XZ) y = F.choose(isCoincident, scatterOnAxis(a, b, 1), y);
      if (terms.axes != Axes.XY) z = F.choose(isCoincident, scatterOnAxis(a, b, 2), z);
      length = F.sqrt(squaredLength<D3>(x, y, z));
    }
    const push = F.div(depth, length);
    storeTerms(FIRST_PUSHES + 16 * i, x, y, z, F.mul(push, firstShare), tally);
    storeTerms(SECOND_PUSHES + 16 * i, x, y, z, F.sub(zero, F.mul(push, secondShare)), tally);
  } while ((i += LANES) < count);
}

/** Returns the vector that ends the group. */
@inline function addGroup(to: usize, from: usize, isSubtracted: bool = false): Ints {
  let sums = I.splat(0);
  let at: usize = 0;
  do {
    if (isSubtracted) sums = I.sub(I.load(to + at), I.load(from + at));
    else sums = I.add(I.load(to + at), I.load(from + at));
    I.store(to + at, sums);
  } while (LANES < 4 && (at += 4) < 16);
  return sums;
}

/** Returns a number with every bit of the records' tallies. */
function addPushesAndPulls(count: i32): u32 {
  const hasPulls = batch.hasPulls;
  let union = I.splat(0);
  let i = 0;
  do {
    const first = load<usize>(4 * i, FIRST_RECORDS);
    const second = load<usize>(4 * i, SECOND_RECORDS);
    union = I.or(union, addGroup(first, FIRST_PUSHES + 16 * i));
    union = I.or(union, addGroup(second, SECOND_PUSHES + 16 * i));
    if (!hasPulls) continue;
    addGroup(first + 16, PULLS + 16 * i);
    addGroup(second + 16, PULLS + 16 * i, true);
  } while (++i < count);
  return I.last(union);
}

@inline function addValue(to: usize, item: i32, scale: Floats): void {
  const from = terms.values.at(4 * item);
  let at: usize = 0;
  do I.store(to + at, I.add(I.load(to + at), toFixed(F.mul(F.load(from + at), scale))));
  while (LANES < 4 && (at += 4) < 16);
}

function addValues(firsts: Words, seconds: Words, count: i32): void {
  const scale = F.splat(1 / terms.valueUnit);
  const totals = 4 * table.totals;
  let i = 0;
  do {
    addValue(load<usize>(4 * i, FIRST_RECORDS) + totals, seconds[i], scale);
    addValue(load<usize>(4 * i, SECOND_RECORDS) + totals, firsts[i], scale);
  } while (++i < count);
}

/** For a row that is summed alone: sets a record to the sum of the terms of up to BATCH pairs' first items. */
export function sumRowTerms(record: Words, firsts: Words, seconds: Words, count: i32, unit: f32, valueUnit: f32): void {
  findTerms(query.items, firsts, seconds, count, unit);
  const scale = F.splat(1 / valueUnit);
  for (let word = 0; word < 4; word += LANES) {
    let push = I.splat(0);
    let pull = push;
    let total = push;
    for (let i = 0; i < count; i++) {
      push = I.add(push, I.load(FIRST_PUSHES + 16 * i + 4 * word));
      pull = I.add(pull, I.load(PULLS + 16 * i + 4 * word));
      if (batch.hasValues) total = I.add(total, toFixed(F.mul(F.load(terms.values.at(4 * seconds[i] + word)), scale)));
    }
    I.store(record.at(word), push);
    if (batch.hasPulls) I.store(record.at(4 + word), pull);
    if (batch.hasValues) I.store(record.at(table.totals + word), total);
  }
}

function capTallies(records: Words, count: i32): void {
  for (let i = 0; i < count; i++) words(records[i])[TALLY] = min<u32>(words(records[i])[TALLY], SPOILT);
}

/** The bindings refuse as many terms as they would ids of pairs. */
export function refuseTooManyTerms(count: i32): void {
  if (count > 2 * Limit.Results) outbox.postLength(count);
}

/** Consumes the pair buffer. */
export function addPairs(): void {
  const count = pairBuffer.count;
  refuseTooManyTerms(batch.terms + (partCost.terms += terms.weight * count));
  // The last vector looks up items past the end.
  I.store(pairBuffer.firsts.at(count), I.splat(0));
  I.store(pairBuffer.seconds.at(count), I.splat(0));
  for (let done = 0; done < count; done += BATCH) {
    const firsts = pairBuffer.firsts.from(done);
    const seconds = pairBuffer.seconds.from(done);
    const length = min(count - done, BATCH);
    findTerms(query.items, firsts, seconds, length, terms.unit);
    if (batch.hasValues) addValues(firsts, seconds, length);
    if (addPushesAndPulls(length) < <u32>SPOILT) continue;
    capTallies(words(FIRST_RECORDS), length);
    capTallies(words(SECOND_RECORDS), length);
  }
}
