// The passes over the caller's own positions, at the speed of memory.

import { F, LANES, M } from 'lanes';
import { SCAN_BATCH } from '../../base/limits';
import { Reals, Words } from '../../base/pointer';
import { D2, D3, tag } from '../../base/tags';
import { Items } from '../../store/items';
import { SCAN_WALK_MEMORY } from '../../workspace/workspace';
import { Paired, Planar, Strided, squaredDistances } from './layout';

/** The centre that both passes measure from, then the radius that `prefilter` keeps. */
export const filterBall = changetype<Reals>(SCAN_WALK_MEMORY);
export const RADIUS = 3;

/** What passes the prefilter: words with a bit for each of 32 ids, none of them 0, and the first id of each word. */
export const passedBits = changetype<Words>(SCAN_WALK_MEMORY + 16);
export const passedFirsts = changetype<Words>(SCAN_WALK_MEMORY + 16 + (SCAN_BATCH / 32 + 4) * 4);

function prefilterIn<L, D>(items: Items, first: i32, end: i32): i32 {
  const step = tag<L>().step || items.positionStep;
  const between = items.origins[1] - items.origins[0];
  const present = items.present;
  const layers = items.layers;
  const x = F.splat(filterBall[0]),
    y = F.splat(filterBall[1]),
    z = F.splat(filterBall[2]);
  const limit = F.splat(filterBall[RADIUS] * filterBall[RADIUS]);
  const stride = step * LANES;
  let at = items.address(0, first);
  let count = 0;
  let id = first;
  do {
    let bits = 0;
    let bit = 0;
    do {
      bits |=
        M.bitsOfFour(
          F.atMost(squaredDistances<L, D>(at, step, between, x, y, z), limit),
          F.atMost(squaredDistances<L, D>(at + stride, step, between, x, y, z), limit),
          F.atMost(squaredDistances<L, D>(at + 2 * stride, step, between, x, y, z), limit),
          F.atMost(squaredDistances<L, D>(at + 3 * stride, step, between, x, y, z), limit),
        ) << bit;
      at += 4 * stride;
      // A prefetch, which WebAssembly lacks: this loop has loads to spare, and what passes will need its layers.
      if (LANES > 1) load<i32>(layers.at(id + bit));
    } while ((bit += 4 * LANES) < 32);
    passedBits[count] = bits &= present[id >> 5];
    passedFirsts[count] = id;
    count += i32(bits != 0);
  } while ((id += 32) < end);
  return count;
}

function sampleIn<L, D>(items: Items, minima: Reals, groups: i32, each: i32): void {
  const step = tag<L>().step || items.positionStep;
  const between = items.origins[1] - items.origins[0];
  const x = F.splat(filterBall[0]),
    y = F.splat(filterBall[1]),
    z = F.splat(filterBall[2]);
  // Eight neighbours go to eight groups, so that a cache line is used whole.
  const leap = <usize>((items.idEnd / ((groups >> 3) * each)) & ~7) * step;
  for (let group = 0; group < groups; group += LANES) {
    let at = items.origins[0] + <usize>(group >> 3) * leap + <usize>(group & 7) * step;
    let least = F.splat(Infinity);
    let left = each;
    do {
      least = F.min(least, squaredDistances<L, D>(at, step, between, x, y, z));
      at += <usize>(groups >> 3) * leap;
    } while (--left);
    F.store(minima.at(group), least);
  }
}

/** Marks the present ids from `first`, a multiple of 32, whose centres are in the ball. Returns the number of words. */
export function prefilter(items: Items, first: i32, end: i32): i32 {
  const step = items.positionStep;
  if (items.dims == 3)
    return step == 4 ? prefilterIn<Planar, D3>(items, first, end) : prefilterIn<Strided, D3>(items, first, end);
  if (step == 8) return prefilterIn<Paired, D2>(items, first, end);
  return step == 4 ? prefilterIn<Planar, D2>(items, first, end) : prefilterIn<Strided, D2>(items, first, end);
}

/** Takes `groups` samples of `each` ids from all over the array, and writes the least squared distance in each. */
export function sampleMinima(items: Items, minima: Words, groups: i32, each: i32): void {
  const out = changetype<Reals>(minima);
  if (items.dims == 3) sampleIn<Strided, D3>(items, out, groups, each);
  else if (items.positionStep == 8) sampleIn<Paired, D2>(items, out, groups, each);
  else sampleIn<Strided, D2>(items, out, groups, each);
}
