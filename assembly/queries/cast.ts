// The one pipeline of rays and sweeps.

import { I, LANES } from 'lanes';
import { Doubles } from '../base/doubles';
import { fromBits, toBits } from '../base/numbers';
import { Context } from '../context/context';
import { Keeping } from '../context/query';
import { Index } from '../index/index';
import { search, walk } from '../index/walk';
import { castLoop } from '../predicates/item-loop';
import { OnRay } from '../predicates/ray';
import { stripsOnRay } from '../predicates/strips';
import { Arg } from '../protocol';
import { List } from '../select/list';
import { sort } from '../select/sort';
import { listByHeap } from './nearest';

@inline export function aimRay(ctx: Context): void {
  ctx.ray.cast.aimAlong(ctx.args.point, changetype<Doubles>(ctx.args.reals.at(Arg.Direction)), ctx.args.radius);
}

@inline export function aimSweep(ctx: Context): void {
  ctx.ray.cast.aimBetween(ctx.args.point, ctx.args.vector, ctx.args.radius);
}

/** A ray often starts inside several items, and ties slow a sort down. So for the moment those get their ids as keys. */
function sortHits(candidates: List, limit: i32): void {
  const keys = candidates.keys;
  for (let i = 0; i < candidates.count; i += LANES) {
    const key = I.load(keys.at(i));
    const first = I.or(I.load(candidates.ids.at(i)), I.splat(i32.MIN_VALUE));
    I.store(keys.at(i), I.choose(I.equal(key, I.splat(0)), first, key));
  }
  sort(candidates, limit, true);
  candidates.zeroNegativeKeys();
}

/** Lists what `ctx.ray.cast` hits, once that is aimed. */
export function cast(ctx: Context, index: Index, limit: i32, maxKey: i32, isSorted: bool): void {
  if (limit == 0) return;
  maxKey = min(maxKey, toBits(<f32>(ctx.ray.cast.length * ctx.ray.cast.duration)));
  ctx.ray.follow(fromBits(maxKey), ctx.region);
  ctx.useTest(castLoop(ctx.items));
  ctx.stripTest = stripsOnRay;
  if (limit >= ctx.items.size) {
    ctx.keepBy(Keeping.List, maxKey);
    walk<OnRay>(ctx, index);
  } else if (isSorted) listByHeap<OnRay>(ctx, index, limit, maxKey);
  else {
    // The nearest leaves are the likeliest to have a hit.
    ctx.keepBy(Keeping.List, maxKey, limit);
    search<OnRay>(ctx, index);
    ctx.candidates.count = min(ctx.candidates.count, limit);
  }
  if (isSorted && ctx.candidates.count > 1) sortHits(ctx.candidates, limit);
}
