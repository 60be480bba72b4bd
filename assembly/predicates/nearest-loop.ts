// The inner loop of `neighbors`: a vector of *askers*, one in each lane, pick their k nearest from one list of slots.
//
// The low bits of each key are replaced by the item's place in the list, so that one integer carries both, and the least
// few are kept in registers by a chain of min and max: no branch and no sort. That order is the true one unless two keys
// are very close, and such rows are reported as unsure. Only the build with four lanes uses it.

import { F, I, Ints, LANES, M } from 'lanes';
import { BUFFER_SLOTS } from '../base/limits';
import { Words } from '../base/pointer';
import { tag } from '../base/tags';
import { MISS } from '../select/list';
import { isSolid } from '../shapes/bounds';
import { squaredCentreDistance } from '../shapes/fields';
import { Format, specialise } from '../shapes/shapes';
import { Columns, ID } from '../store/columns';
import { BUFFER_PITCH, NEAREST_LOOP_MEMORY, itemBuffer } from '../workspace/workspace';
import { keyOfSolid } from './near';

/** For a greater k, picking nine at a time costs more than sorting. */
export const MAX_PICKED = 17;

/** Words for one lane's ids, or its keys: whole vectors. */
const ROW = 20;

/** Keys that one pass over the list picks. */
const CHAIN = 9;

/** A vector for each item of the list. For points they are the bits of squared distances, which spares the roots. */
const exactKeys = changetype<Words>(NEAREST_LOOP_MEMORY);
/** A vector for each rank, nearest first. */
const picks = changetype<Words>(NEAREST_LOOP_MEMORY + 16 * BUFFER_SLOTS);
/** For each lane, a row of ids and then one of keys. */
const pickedRows = changetype<Words>(NEAREST_LOOP_MEMORY + 16 * BUFFER_SLOTS + 1024);

/** Picks CHAIN keys, from rank `rank` on, for the askers from slot `asker` of the item buffer. */
export type Picker = (asker: i32, columns: Columns, slots: Words, length: i32, rank: i32) => void;

/** The low bits of a key that hold its place. */
@inline function placeMask(length: i32): i32 {
  return -1 >>> clz(length);
}

/** Puts `key` in its place between two neighbours of a sorted chain, and returns the new value of the later. */
@inline function insert(earlier: Ints, later: Ints, key: Ints): Ints {
  return I.min(later, I.max(earlier, key));
}

@inline function pickChain<D, S>(asker: i32, columns: Columns, slots: Words, length: i32, rank: i32): void {
  const askers = itemBuffer.at(asker);
  const base = columns.base;
  const pitch = columns.pitch;
  const highBits = I.splat(~placeMask(length));
  const end = slots.from(length);
  // Added to every key, this wraps those that have been picked already round to the greatest values.
  let shift = I.splat(0);
  if (rank) shift = I.sub(I.splat(i32.MAX_VALUE), I.load(picks.at((rank - 1) * LANES)));
  let place = shift;
  // prettier-ignore
  let k0 = I.splat(i32.MAX_VALUE), k1 = k0, k2 = k0, k3 = k0, k4 = k0, k5 = k0, k6 = k0, k7 = k0, k8 = k0;
  let exactAt = exactKeys.at(0);
  do {
    const other = base + ((<usize>slots[0]) << 2);
    const squared = squaredCentreDistance<D>(askers, BUFFER_PITCH, other, pitch);
    let key = F.bits(squared);
    if (isSolid<S>()) key = keyOfSolid(tag<S>().separation<D>(askers, BUFFER_PITCH, other, pitch), squared);
    const isSelf = I.equal(I.load(askers + ID * BUFFER_PITCH), I.splatAt(other + ID * pitch));
    key = isSolid<S>() ? I.choose(isSelf, I.splat(MISS), key) : I.greatestIf(isSelf, key);
    I.store(exactAt, key);
    exactAt += LANES * 4;
    key = I.add(I.and(key, highBits), place);
    place = I.add(place, I.splat(1));
    k8 = insert(k7, k8, key);
    k7 = insert(k6, k7, key);
    k6 = insert(k5, k6, key);
    k5 = insert(k4, k5, key);
    k4 = insert(k3, k4, key);
    k3 = insert(k2, k3, key);
    k2 = insert(k1, k2, key);
    k1 = insert(k0, k1, key);
    k0 = I.min(k0, key);
  } while ((slots = slots.from(1)) != end);

  const out = picks.from(rank * LANES);
  I.store(out.at(0), I.sub(k0, shift));
  I.store(out.at(LANES), I.sub(k1, shift));
  I.store(out.at(2 * LANES), I.sub(k2, shift));
  I.store(out.at(3 * LANES), I.sub(k3, shift));
  I.store(out.at(4 * LANES), I.sub(k4, shift));
  I.store(out.at(5 * LANES), I.sub(k5, shift));
  I.store(out.at(6 * LANES), I.sub(k6, shift));
  I.store(out.at(7 * LANES), I.sub(k7, shift));
  I.store(out.at(8 * LANES), I.sub(k8, shift));
}

@inline function compilePicker<D, S>(): Picker {
  return (asker: i32, columns: Columns, slots: Words, length: i32, rank: i32): void =>
    pickChain<D, S>(asker, columns, slots, length, rank);
}

@unmanaged
class PickLoop {
  @inline compile<D, S>(): Picker {
    return compilePicker<D, S>();
  }
}

export function pickerFor(format: Format): Picker {
  return specialise<PickLoop, Picker>(format);
}

@inline export function pickedIds(lane: i32): Words {
  return pickedRows.from(2 * ROW * lane);
}

/** As a search would give them, but MISS for the asker itself. */
@inline export function pickedKeys(lane: i32): Words {
  return pickedIds(lane).from(ROW);
}

@inline function writePick(ids: Words, slots: Words, mask: i32, pick: Words, out: Words, lane: i32): void {
  const place = pick[lane] & mask;
  out[2 * ROW * lane] = ids[slots[place]];
  out[2 * ROW * lane + ROW] = exactKeys[place * LANES + lane];
}

/** Fills each lane's row from the first `count` picks. */
@inline function writeRows(ids: Words, slots: Words, length: i32, count: i32): void {
  const mask = placeMask(length);
  let pick = picks;
  let out = pickedRows;
  const end = pickedRows.from(count);
  do {
    writePick(ids, slots, mask, pick, out, 0);
    writePick(ids, slots, mask, pick, out, 1);
    writePick(ids, slots, mask, pick, out, 2);
    writePick(ids, slots, mask, pick, out, 3);
    pick = pick.from(LANES);
  } while ((out = out.from(1)) != end);

  if (itemBuffer.isSolid) return;
  for (let lane = 0; lane < LANES; lane++) {
    for (let rank = 0; rank < count; rank += LANES) {
      const keys = I.load(pickedKeys(lane).at(rank));
      I.store(pickedKeys(lane).at(rank), I.greatestIf(I.equal(keys, I.splat(MISS)), F.bits(F.sqrt(F.fromBits(keys)))));
    }
  }
}

/**
 * Gives each lane a row of the nearest `count` of some slots. That is at least 1, and at most MAX_PICKED and `length`,
 * which is less than BUFFER_SLOTS.
 * Returns a bit for each lane whose row may be in the wrong order, or end with the wrong item.
 */
export function pickNearest(picker: Picker, asker: i32, columns: Columns, slots: Words, length: i32, count: i32): i32 {
  // One more than is wanted shows whether the last is clear of the rest.
  const needed = min(count + 1, length);
  for (let rank = 0; rank < needed; rank += CHAIN) picker(asker, columns, slots, length, rank);
  writeRows(columns.ids, slots, length, count);

  // Keys whose high bits differ by 2 or more are in order, and stay distinct when their roots are taken.
  const tooClose = I.splat(2 * placeMask(length) + 2 + i32.MIN_VALUE);
  let least = I.splat(i32.MAX_VALUE);
  for (let rank = 1; rank < needed; rank++) {
    // A gap may pass the greatest integer, so it is compared as an unsigned one, by flipping its top bit.
    const gap = I.sub(I.load(picks.at(rank * LANES)), I.load(picks.at((rank - 1) * LANES)));
    least = I.min(least, I.xor(gap, I.splat(i32.MIN_VALUE)));
  }
  return M.bits(I.less(least, tooClose));
}
