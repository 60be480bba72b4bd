// The *narrow phase*: exact tests of what has passed a cheaper one, for geometry that is too long to inline in every loop.
//
// The candidates are read from the snapshot by id, so that every lane has one to test.

import { F, I, Ints, LANES, M } from 'lanes';
import { fromBits } from '../base/numbers';
import { Words } from '../base/pointer';
import { Context, ExactTest, StripTest } from '../context/context';
import { separation } from '../shapes/separation';
import { loadBody } from '../store/bodies';
import { keyOfHit } from './predicate';

/** Stores the lanes that have passed side by side, from `to` on. */
@inline function keepLanes(array: Words, to: i32, values: Ints, passed: i32): void {
  I.pack(array.at(to), values, I.packing(passed));
}

/** Gives the candidates from `start` on their true keys, and drops those that are no longer wanted. */
export function narrowCandidates(ctx: Context, start: i32): void {
  const candidates = ctx.candidates;
  const test = ctx.exactTest as ExactTest;
  const end = candidates.count;
  let kept = start;
  for (let i = start; i < end; i += LANES) {
    loadBody(ctx.items, candidates.ids.from(i), end - i, ctx.itemBody);
    const keys = test(ctx, I.load(candidates.keys.at(i)));
    const passed = M.bits(M.unless(M.first(end - i), I.less(I.splat(ctx.maxKey), keys)));
    keepLanes(candidates.keys, kept, keys, passed);
    keepLanes(candidates.ids, kept, I.load(ctx.itemBody.idsAt), passed);
    kept += M.count(passed);
  }
  candidates.count = kept;
  ctx.chargeMisses(end - kept);
}

/** Keeps those of `count` pairs of ids that are within a distance, and returns how many. */
export function narrowPairs(ctx: Context, firsts: Words, seconds: Words, count: i32, distance: f32): i32 {
  const first = ctx.itemBody;
  const second = ctx.probeBody;
  let kept = 0;
  for (let i = 0; i < count; i += LANES) {
    loadBody(ctx.items, firsts.from(i), count - i, first);
    loadBody(ctx.items, seconds.from(i), count - i, second);
    const passed = M.bits(
      M.and(M.first(count - i), F.atMost(separation(first, second, distance, ctx.slabs), F.splat(distance))),
    );
    keepLanes(firsts, kept, I.load(first.idsAt), passed);
    keepLanes(seconds, kept, I.load(second.idsAt), passed);
    kept += M.count(passed);
  }
  return kept;
}

// The exact tests. Each finds the candidates in `ctx.itemBody`.

/** By distance from `ctx.probeBody`. */
export function nearBody(ctx: Context, _keys: Ints): Ints {
  const distance = separation(ctx.itemBody, ctx.probeBody, fromBits(max(ctx.maxKey, 0)), ctx.slabs);
  return I.choose(F.less(F.splat(0), distance), F.bits(distance), I.splat(i32.MIN_VALUE));
}

/** The same after the test for Near. An item that touches the probe keeps that key, which goes by their centres. */
export function nearProbe(ctx: Context, keys: Ints): Ints {
  return I.max(keys, nearBody(ctx, keys));
}

export function inRegion(ctx: Context, _keys: Ints): Ints {
  return keyOfHit(ctx.items.touchesBox(ctx.itemBody, ctx.region, ctx.probeBody, ctx.slabs));
}

export function inPlanes(ctx: Context, _keys: Ints): Ints {
  return keyOfHit(ctx.items.reachesInside(ctx.itemBody, ctx.planes, ctx.slabs));
}

/** Has the next walks end in an exact test, if columns hold only the items' bounds. */
@inline export function narrowBy(ctx: Context, test: ExactTest, stripTest: StripTest | null): void {
  if (!ctx.items.hasRecords) return;
  ctx.exactTest = test;
  ctx.stripTest = stripTest;
}
