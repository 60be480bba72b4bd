// Adding the pair buffer's pairs to the table of sums. A few at a time get their terms four to a vector, and then each
// term is added to its record as one vector, so that the misses of the cache overlap.

import { ALL_LANES, F, Floats, I, Ints, LANES, M } from 'lanes';
import { Pointer, Words, words } from '../../base/pointer';
import { D3 } from '../../base/tags';
import { squaredLength } from '../../base/vectors';
import { Axes, Limit } from '../../protocol';
import { Items } from '../../store/items';
import { DRIVER_MEMORY, NEAREST_LOOP_MEMORY, outbox, pairBuffer, partCost, query } from '../../workspace/workspace';
import { batch } from '../batch';
import { MOST_UNITS, TERMS_PER_CARRY, toFixed } from './fixed-point';
import { COUNT, Table, table } from './table';

@unmanaged
export class Terms {
  /** One over the unit of pushes and pulls. */
  scale: f32;
  /** In fixed point, as many an item as a position has. Like the records, they are by slot or by id. */
  values: Words;
  valueUnit: f32;
  width: i32;
  /** Whether a pair's second item gets terms too. */
  isMutual: bool;
  /** How many each pair counts as, toward the limit. */
  weight: i32;

  /** If the pairs are of slots, each one's id. */
  ids: Words;
  /** Where the items' numbers are read: the step from one position to the next, and each field's first address. */
  positionStep: usize;

  @inline get origins(): Pointer<usize> {
    return changetype<Pointer<usize>>(changetype<usize>(this) + offsetof<Terms>());
  }
}

export const terms = changetype<Terms>(DRIVER_MEMORY + offsetof<Table>());

// The terms of a batch of pairs, four words each, and the addresses of their records.
const BATCH = 64;
const FIRST_PUSHES = NEAREST_LOOP_MEMORY;
const SECOND_PUSHES = FIRST_PUSHES + 16 * BATCH;
const PULLS = SECOND_PUSHES + 16 * BATCH;
const FIRST_RECORDS = PULLS + 16 * BATCH;
const SECOND_RECORDS = FIRST_RECORDS + 4 * BATCH;

/** In squared units. Centres that are nearer than this have no direction that float32 can find. */
const COINCIDENT: f32 = 1e-36;

@inline function fieldOf(field: i32, step: usize, items: Words): Floats {
  return F.lookUp(terms.origins[field], step, items.at(0));
}

@inline function offsetOnAxis(axis: i32, firsts: Words, seconds: Words): Floats {
  const step = terms.positionStep;
  return F.mul(F.sub(fieldOf(axis, step, firsts), fieldOf(axis, step, seconds)), F.splat(terms.scale));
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

@inline function storeTerms(at: usize, x: Floats, y: Floats, z: Floats, factor: Floats, count: i32): void {
  I.zipFour(at, toFixed(F.mul(x, factor)), toFixed(F.mul(y, factor)), toFixed(F.mul(z, factor)), I.splat(count));
}

/** Items past the first `count` of the table get its spare record. */
@inline function recordsOf(items: Words, count: i32): Ints {
  const places = I.sub(I.load(items.at(0)), I.splat(table.first));
  const isInTable = M.unless(I.less(places, I.splat(count)), I.less(places, I.splat(0)));
  const offsets = I.mul(I.choose(isInTable, places, I.splat(-1)), I.splat(4 * table.length));
  return I.add(I.splat(<i32>table.records.at(0)), offsets);
}

function findTerms(items: Items, firsts: Words, seconds: Words, count: i32): void {
  const zero = F.splat(0);
  const scale = F.splat(terms.scale);
  let i = 0;
  do {
    I.store(FIRST_RECORDS + 4 * i, recordsOf(firsts.from(i), table.recordCount));
    I.store(SECOND_RECORDS + 4 * i, recordsOf(seconds.from(i), terms.isMutual ? table.recordCount : 0));

    // From the second to the first, in units, on the caller's axes.
    let x = offsetOnAxis(0, firsts.from(i), seconds.from(i));
    let y = zero;
    let z = zero;
    if (items.axes != Axes.XZ) y = offsetOnAxis(1, firsts.from(i), seconds.from(i));
    if (items.axes != Axes.XY) z = offsetOnAxis(items.dims - 1, firsts.from(i), seconds.from(i));

    let reach = F.mul(F.splat(batch.maxDistance), scale);
    let firstShare = F.splat(0.5);
    let secondShare = firstShare;
    if (items.isSolid) {
      const firstRadius = fieldOf(items.dims, 4, firsts.from(i));
      const secondRadius = fieldOf(items.dims, 4, seconds.from(i));
      const radii = F.add(firstRadius, secondRadius);
      reach = F.add(reach, F.mul(radii, scale));
      firstShare = F.choose(F.less(zero, radii), F.div(secondRadius, radii), firstShare);
      secondShare = F.choose(F.less(zero, radii), F.div(firstRadius, radii), secondShare);
    }

    let squared = squaredLength<D3>(x, y, z);
    let length = F.sqrt(squared);
    let depth = F.sub(reach, length);

    // If an item awaits its update, it may have been found by other numbers than these. A term that is out of range is dropped.
    const isNear = M.and(F.less(F.splat(-2), depth), F.less(reach, F.splat(MOST_UNITS + 2)));
    const isSound = M.unless(isNear, F.less(F.min(firstShare, secondShare), zero));
    if (M.bits(isSound) != ALL_LANES) {
      x = F.choose(isSound, x, zero);
      y = F.choose(isSound, y, zero);
      z = F.choose(isSound, z, zero);
      squared = F.choose(isSound, squared, zero);
      depth = F.choose(isSound, depth, zero);
      firstShare = F.choose(isSound, firstShare, zero);
      secondShare = F.choose(isSound, secondShare, zero);
    }
    if (batch.hasPulls) storeTerms(PULLS + 16 * i, x, y, z, F.splat(-1), 0);

    const isCoincident = F.less(squared, F.splat(COINCIDENT));
    if (M.bits(M.and(isCoincident, M.first(count - i)))) {
      const a = idsOf(firsts.from(i));
      const b = idsOf(seconds.from(i));
      x = F.choose(isCoincident, scatterOnAxis(a, b, 0), x);
      if (items.axes != Axes.XZ) y = F.choose(isCoincident, scatterOnAxis(a, b, 1), y);
      if (items.axes != Axes.XY) z = F.choose(isCoincident, scatterOnAxis(a, b, 2), z);
      length = F.sqrt(squaredLength<D3>(x, y, z));
    }
    const push = F.div(depth, length);
    storeTerms(FIRST_PUSHES + 16 * i, x, y, z, F.mul(push, firstShare), 1);
    storeTerms(SECOND_PUSHES + 16 * i, x, y, z, F.sub(zero, F.mul(push, secondShare)), 1);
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

/** Returns a number with every bit of the records' counts. */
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

function addValues(firsts: Words, seconds: Words, count: i32): void {
  const values = terms.values;
  const width = terms.width;
  const totals = 4 * table.length - 16;
  let i = 0;
  do {
    // The words to spare in a group get the next item's values, and are never read.
    addGroup(load<usize>(4 * i, FIRST_RECORDS) + totals, values.at(seconds[i] * width));
    addGroup(load<usize>(4 * i, SECOND_RECORDS) + totals, values.at(firsts[i] * width));
  } while (++i < count);
}

/** Carries those of the listed records whose counts may just have passed a multiple of TERMS_PER_CARRY. */
function carryFull(records: Words, count: i32): void {
  for (let i = 0; i < count; i++) {
    const record = words(records[i]);
    if (record[COUNT] >= TERMS_PER_CARRY && (record[COUNT] & (TERMS_PER_CARRY - 1)) < BATCH) table.carry(record);
  }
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
    findTerms(query.items, firsts, seconds, length);
    if (batch.hasValues) addValues(firsts, seconds, length);
    if (addPushesAndPulls(length) < <u32>TERMS_PER_CARRY) continue;
    carryFull(words(FIRST_RECORDS), length);
    carryFull(words(SECOND_RECORDS), length);
  }
}
