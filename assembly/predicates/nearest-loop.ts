// The inner loop of `neighbors`: a vector of *askers*, one in each lane, pick their k nearest from ranges of the halo buffer.
//
// The low byte of each key is replaced by the item's place among those ranges, so that one integer carries both, and the least
// few are kept in registers by a sorting network, with no branch. That order is the true one unless two keys differ in
// little more than that byte, and such rows are reported as unsure.

import { ALL_LANES, F, I, Ints, LANES, M } from 'lanes';
import { MAX_PICKED_FROM, QUAD } from '../base/limits';
import { fromBits, toBits } from '../base/numbers';
import { Words, words } from '../base/pointer';
import { BUFFER_PITCH, Context, HALO_PITCH } from '../context/context';
import { NONE } from '../protocol';
import { isSolid } from '../shapes/bounds';
import { squaredCentreDistance } from '../shapes/fields';
import { Format } from '../shapes/format';
import { specialise } from '../shapes/shapes';
import { ID } from '../store/columns';
import { keysFrom } from './near';

/** Keys that one pass over the ranges picks. */
const PASS = 10;

/** Besides k, the asker itself is picked, and one more that shows whether the last is clear of the rest. */
export const EXTRA_PICKS = 2;

/** For a greater k, the passes cost more than sorting. */
export const MAX_PICKED = 3 * PASS - EXTRA_PICKS;

// The key of padding, which is infinitely far away, and one that lies between that and every item's.
const PADDING = 0x7f800000;
export const BELOW_PADDING = 0x7f000000;

const PLACE_BITS = 0xff;
const PLACES = PLACE_BITS + 1;
const VECTOR: usize = 4 * LANES;

/** What the loops work in, at the start of the driver's memory. */
// prettier-ignore
@unmanaged
export class Picker {
  /** For each place, a vector of whole keys. */
  @inline get exactKeys(): usize { return changetype<usize>(this); }
  /** For each place, an id. */
  @inline get ids(): Words { return words(this.exactKeys + 16 * PLACES); }
  /** For each rank, nearest first, a vector of keys with places. */
  @inline get picks(): Words { return this.ids.from(PLACES); }
  /** The items are taken four at a time. For each four, where it is in a column of the halo buffer, in bytes. */
  @inline get quads(): Words { return this.picks.from(4 * 3 * PASS); }
}

export const PICKER_BYTES = 6400;

@inline function pickerOf(ctx: Context): Picker {
  return changetype<Picker>(ctx.driverMemory);
}

/** Writes the exact keys and the ids of the first quads, and the askers from slot `asker` of the item buffer. */
export type KeyLoop = (ctx: Context, asker: i32, quadCount: i32) => void;

/** Points are picked by their squared distances, which spares the roots of all but the picks. */
@inline function trueKey(ctx: Context, key: i32): i32 {
  return ctx.itemBuffer.isSolid ? key : toBits(sqrt(fromBits(key)));
}

@inline function storeKeys<D, S>(askers: usize, other: usize, to: usize): void {
  if (isSolid<S>()) I.store(to, keysFrom<D, S>(askers, BUFFER_PITCH, other, HALO_PITCH));
  else F.store(to, squaredCentreDistance<D>(askers, BUFFER_PITCH, other, HALO_PITCH));
}

@inline function findKeys<D, S>(ctx: Context, asker: i32, quadCount: i32): void {
  const askers = ctx.bufferBase + ((<usize>asker) << 2);
  let quad = 0;
  do {
    const at = ctx.haloBase + <usize>pickerOf(ctx).quads[quad];
    const out = pickerOf(ctx).exactKeys + <usize>quad * QUAD * VECTOR;
    // With one lane a loop is as quick, and far less code.
    let i = 0;
    do {
      I.store(pickerOf(ctx).ids.at(QUAD * quad) + i, I.load(at + ID * HALO_PITCH + i));
      storeKeys<D, S>(askers, at + i, out + i);
      if (LANES == 1) continue;
      storeKeys<D, S>(askers, at + 4, out + VECTOR);
      storeKeys<D, S>(askers, at + 8, out + 2 * VECTOR);
      storeKeys<D, S>(askers, at + 12, out + 3 * VECTOR);
    } while (LANES == 1 && (i += 4) < 4 * QUAD);
  } while (++quad < quadCount);
}

@inline function compileKeyLoop<D, S>(): KeyLoop {
  return (ctx: Context, asker: i32, quadCount: i32): void => findKeys<D, S>(ctx, asker, quadCount);
}

@unmanaged
class Keys {
  @inline compile<D, S>(): KeyLoop {
    return compileKeyLoop<D, S>();
  }
}

export function keyLoopFor(format: Format): KeyLoop {
  return specialise<Keys, KeyLoop>(format);
}

@inline function withPlace(keys: usize, place: Ints): Ints {
  return I.add(I.and(I.load(keys), I.splat(~PLACE_BITS)), place);
}

/** Makes a pass over the keys of the first quads, for the ranks from `rank` on. */
// prettier-ignore
function pickPass(ctx: Context, quadCount: i32, rank: i32): void {
  const exactKeys = pickerOf(ctx).exactKeys;
  const picks = pickerOf(ctx).picks;
  const one = I.splat(1);
  // Added to every key, this wraps those that have been picked already round to the greatest values.
  let shift = I.splat(0);
  if (rank) shift = I.sub(I.splat(i32.MAX_VALUE), I.load(picks.at((rank - 1) * LANES)));
  let place = I.sub(shift, one);
  let k0 = I.splat(i32.MAX_VALUE), k1 = k0, k2 = k0, k3 = k0, k4 = k0, k5 = k0, k6 = k0, k7 = k0, k8 = k0, k9 = k0;
  const end = exactKeys + <usize>quadCount * QUAD * VECTOR;
  let at = exactKeys;
  do {
    const a = withPlace(at, (place = I.add(place, one)));
    const b = withPlace(at + VECTOR, (place = I.add(place, one)));
    const c = withPlace(at + 2 * VECTOR, (place = I.add(place, one)));
    const d = withPlace(at + 3 * VECTOR, (place = I.add(place, one)));

    // Sort the four new keys.
    const ab0 = I.lesser(a, b), ab1 = I.greater(a, b), cd0 = I.lesser(c, d), cd1 = I.greater(c, d);
    const middle0 = I.greater(ab0, cd0), middle1 = I.lesser(ab1, cd1);
    const new0 = I.lesser(ab0, cd0), new1 = I.lesser(middle0, middle1);
    const new2 = I.greater(middle0, middle1), new3 = I.greater(ab1, cd1);

    // Batcher's odd-even merge of those with k0 to k7, as far as the tenth output. First the even places of both,
    const rest0 = I.greater(k0, new0), e1 = I.lesser(k4, rest0), e2 = I.greater(k4, rest0);
    const f0 = I.lesser(k2, new2), rest2 = I.greater(k2, new2), f1 = I.lesser(k6, rest2), even5 = I.greater(k6, rest2);
    const even1 = I.lesser(f0, e1), even2 = I.greater(f0, e1), even3 = I.lesser(f1, e2), even4 = I.greater(f1, e2);
    // then the odd places,
    const rest1 = I.greater(k1, new1), g1 = I.lesser(k5, rest1), g2 = I.greater(k5, rest1);
    const h0 = I.lesser(k3, new3), h1 = I.lesser(k7, I.greater(k3, new3));
    const odd0 = I.lesser(k1, new1), odd1 = I.lesser(h0, g1), odd2 = I.greater(h0, g1), odd3 = I.lesser(h1, g2);
    const odd4 = I.greater(h1, g2);
    // and then the two together.
    k0 = I.lesser(k0, new0);
    k1 = I.lesser(odd0, even1); k2 = I.greater(odd0, even1);
    k3 = I.lesser(odd1, even2); k4 = I.greater(odd1, even2);
    k5 = I.lesser(odd2, even3); k6 = I.greater(odd2, even3);
    k7 = I.lesser(odd3, even4);
    // k8 and k9 are the least two that have ever fallen off the end.
    const ninth = I.greater(odd3, even4);
    k9 = I.lesser(I.lesser(k9, I.lesser(odd4, even5)), I.greater(k8, ninth));
    k8 = I.lesser(k8, ninth);
  } while ((at += <usize>QUAD * VECTOR) < end);

  const to = picks.from(rank * LANES);
  I.store(to.at(0), I.sub(k0, shift));
  I.store(to.at(LANES), I.sub(k1, shift));
  I.store(to.at(2 * LANES), I.sub(k2, shift));
  I.store(to.at(3 * LANES), I.sub(k3, shift));
  I.store(to.at(4 * LANES), I.sub(k4, shift));
  I.store(to.at(5 * LANES), I.sub(k5, shift));
  I.store(to.at(6 * LANES), I.sub(k6, shift));
  I.store(to.at(7 * LANES), I.sub(k7, shift));
  I.store(to.at(8 * LANES), I.sub(k8, shift));
  I.store(to.at(9 * LANES), I.sub(k9, shift));
}

/** A last quad may run past the halo, which must therefore be followed by items that are infinitely far away. */
export function padHalo(ctx: Context, end: i32): void {
  const haloBuffer = ctx.haloBuffer;
  for (let slot = end; slot < end + QUAD; slot += LANES) {
    I.store(haloBuffer.ids.at(slot), I.splat(NONE));
    F.store(haloBuffer.field(0).at(slot), F.splat(Infinity));
    for (let field = 1; field < haloBuffer.fields; field++) F.store(haloBuffer.field(field).at(slot), F.splat(0));
  }
}

/**
 * Covers rising ranges of the halo buffer with quads, which may take in a few items more. Returns how many quads, or 0
 * if there would be too many to pick from.
 */
@inline export function listQuads(ctx: Context, ranges: Words, rangesEnd: Words): i32 {
  const quads = pickerOf(ctx).quads;
  const steps = I.shiftLeft(I.from(0), 4);
  let count = 0;
  let covered = 0;
  do {
    const start = max(ranges[0], covered);
    const more = (ranges[1] - start + QUAD - 1) >> 2;
    if (count + more > MAX_PICKED_FROM / QUAD) return 0;
    // Few ranges have more than one turn's worth, so the loop is predicted.
    let i = 0;
    do {
      const offsets = I.add(I.splat((start + QUAD * i) << 2), steps);
      I.store(quads.at(count + i), offsets);
      I.store(quads.at(count + i + LANES), I.add(offsets, I.splat(4 * QUAD * LANES)));
    } while ((i += 2 * LANES) < more);
    count += more;
    covered = start + QUAD * more;
  } while ((ranges = ranges.from(2)) != rangesEnd);
  return count;
}

/** Adds a quad of padding, and returns the new count. */
@inline export function addPaddingQuad(ctx: Context, count: i32, haloEnd: i32): i32 {
  pickerOf(ctx).quads[count] = haloEnd << 2;
  return count + 1;
}

/**
 * Picks for each lane the nearest `k` and the extra picks from the listed quads, which have at least so many places.
 * Returns a bit for each lane whose row may be in the wrong order, or end with the wrong item.
 */
@inline export function pickNearest(ctx: Context, keyLoop: KeyLoop, asker: i32, quadCount: i32, k: i32): i32 {
  const picks = pickerOf(ctx).picks;
  keyLoop(ctx, asker, quadCount);
  let rank = 0;
  do pickPass(ctx, quadCount, rank);
  while ((rank += PASS) < k + EXTRA_PICKS);

  const placeBits = I.splat(PLACE_BITS);
  let isClear = M.first(LANES);
  let last = I.or(I.load(picks.at(0)), placeBits);
  let at = picks.at(0);
  const end = picks.at((k + EXTRA_PICKS - 1) * LANES);
  do {
    const next = I.or(I.load(at + VECTOR), placeBits);
    // Keys two steps apart stay distinct when their roots are taken. Ties among the padding do not matter.
    isClear = M.and(isClear, I.less(I.add(I.min(last, I.splat(BELOW_PADDING)), I.splat(PLACE_BITS + 1)), next));
    last = next;
  } while ((at += VECTOR) < end);
  return M.bits(isClear) ^ ALL_LANES;
}

/** The picks of the asker in one lane. */
@unmanaged
export class PickedRow {
  @inline private pickAt(rank: i32): usize {
    return changetype<usize>(this) + VECTOR * rank;
  }

  @inline key(ctx: Context, lane: i32, rank: i32): i32 {
    return trueKey(ctx, load<i32>(pickerOf(ctx).exactKeys + 4 * <usize>lane + VECTOR * load<u8>(this.pickAt(rank))));
  }

  /** Writes the ids and distances of the first `count`, in whole vectors. */
  @inline write(ctx: Context, lane: i32, count: i32, ids: Words, distances: Words): void {
    const keys = pickerOf(ctx).exactKeys + 4 * <usize>lane;
    let rank = 0;
    do {
      I.store(ids.at(rank), I.lookUpBytes(pickerOf(ctx).ids.at(0), 4, this.pickAt(rank), VECTOR));
      const picked = I.max(I.lookUpBytes(keys, VECTOR, this.pickAt(rank), VECTOR), I.splat(0));
      I.store(distances.at(rank), picked);
      if (!ctx.itemBuffer.isSolid) F.store(distances.at(rank), F.sqrt(F.fromBits(picked)));
    } while ((rank += LANES) < count);
  }
}

/** The row of a lane that is sure. Nothing is nearer to an asker than itself, so if it was picked, it is the first. */
@inline export function pickedRow(ctx: Context, lane: i32, askerId: i32): PickedRow {
  const picks = pickerOf(ctx).picks;
  const isSelf = pickerOf(ctx).ids[load<u8>(picks.at(lane))] == askerId;
  return changetype<PickedRow>(picks.at(lane + LANES * i32(isSelf)));
}

/** No key of a lane's row exceeds these, even if it is unsure. */
@inline export function pickedBounds(ctx: Context, k: i32): Ints {
  const keys = I.min(I.or(I.load(pickerOf(ctx).picks.at(k * LANES)), I.splat(PLACE_BITS)), I.splat(PADDING));
  return I.choose(I.less(I.splat(0), I.splat(i32(ctx.itemBuffer.isSolid))), keys, F.bits(F.sqrt(F.fromBits(keys))));
}
