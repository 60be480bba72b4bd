// The pass over the caller's own positions that finds the entries whose centres are in `filterBall`.

import { ALL_LANES, F, LANES, M } from 'lanes';
import { LARGEST } from '../../base/numbers';
import { D2, D3, is3D, tag } from '../../base/tags';
import { Items } from '../../store/items';
import { presentEntries } from './entries';
import { Listed, Paired, Planar, Strided, entryAddress, entryStep, squaredDistances } from './layout';
import { filterBall, passedBits, passedFirsts } from './state';

/** Whatever is this near to a point that is this near to the origin has valid coordinates. */
export const SAFE_DISTANCE: f32 = 0.49 * LARGEST;

// prettier-ignore
@unmanaged class ForQuery { @inline get isUpdate(): bool { return false; } }
// prettier-ignore
@unmanaged class ForUpdate { @inline get isUpdate(): bool { return true; } }

/** Stores the bits of the 32 entries from `entry`, and returns the number of words that have passed. */
@inline function keepWord<U>(items: Items, entry: i32, bits: i32, count: i32): i32 {
  const notes = items.notes;
  if (tag<U>().isUpdate) {
    notes.nearby[entry >> 5] = bits;
    return 0;
  }
  if (notes.hasOversized) bits |= notes.oversized[entry >> 5];
  passedBits[count] = bits &= presentEntries(items)[entry >> 5];
  passedFirsts[count] = entry;
  return count + i32(bits != 0);
}

@inline function passOver<U, L, D>(items: Items, entry: i32, end: i32, count: i32): i32 {
  const origin = items.origins[0];
  const step = items.positionStep;
  const between = items.origins[1] - origin;
  const layers = items.layers;
  const x = F.splat(filterBall.x);
  const y = F.splat(filterBall.y);
  const z = F.splat(filterBall.z);
  const limit = F.splat(filterBall.radius * filterBall.radius);
  const stride = entryStep<L>(items) * LANES;
  let at = entryAddress<L>(items, entry);
  // A sum is at least each of its terms, and keeps a NaN.
  let total = F.splat(0);
  do {
    let bits = 0;
    let bit = 0;
    do {
      const a = squaredDistances<L, D>(at, origin, step, between, x, y, z);
      const b = squaredDistances<L, D>(at + stride, origin, step, between, x, y, z);
      const c = squaredDistances<L, D>(at + 2 * stride, origin, step, between, x, y, z);
      const d = squaredDistances<L, D>(at + 3 * stride, origin, step, between, x, y, z);
      bits |= M.bitsOfFour(F.atMost(a, limit), F.atMost(b, limit), F.atMost(c, limit), F.atMost(d, limit)) << bit;
      if (tag<U>().isUpdate) total = F.add(total, F.add(F.add(a, b), F.add(c, d)));
      at += 4 * stride;
      // A prefetch, which WebAssembly lacks: this loop has loads to spare, and what passes will need its layers.
      if (LANES > 1 && !tag<L>().isListed) load<i32>(layers.at(entry + bit));
    } while ((bit += 4 * LANES) < 32);
    count = keepWord<U>(items, entry, bits, count);
  } while ((entry += 32) < end);
  if (!tag<U>().isUpdate) return count;
  return i32(M.bits(F.less(total, F.splat(SAFE_DISTANCE * SAFE_DISTANCE))) == ALL_LANES);
}

type Pass = (items: Items, first: i32, end: i32, count: i32) => i32;

@inline function compilePass<U, L, D>(): Pass {
  return (items: Items, first: i32, end: i32, count: i32): i32 => passOver<U, L, D>(items, first, end, count);
}

@inline function passFor<U, D>(items: Items): Pass {
  if (!tag<U>().isUpdate && items.notes.isListed) return compilePass<ForQuery, Listed, D>();
  if (!is3D<D>() && items.positionStep == 8) return compilePass<U, Paired, D2>();
  return LANES > 1 && items.positionStep == 4 ? compilePass<U, Planar, D>() : compilePass<U, Strided, D>();
}

/**
 * Adds to the `count` words that have passed the present entries from `first`, a multiple of 32, that are in the ball or
 * oversized. Returns the new count.
 */
export function prefilter(items: Items, first: i32, end: i32, count: i32): i32 {
  const pass = items.dims == 2 ? passFor<ForQuery, D2>(items) : passFor<ForQuery, D3>(items);
  return pass(items, first, end, count);
}

/** Sets the notes' `nearby` for these ids, present or not. If it returns true, all lie within SAFE_DISTANCE of the centre. */
export function markNearby(items: Items, first: i32, end: i32): bool {
  const pass = items.dims == 2 ? passFor<ForUpdate, D2>(items) : passFor<ForUpdate, D3>(items);
  return pass(items, first, end, 0) != 0;
}
