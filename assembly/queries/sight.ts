// `blockedBy`: the nearest items to which a straight line touches nothing in another index, the *blockers*.
//
// The nearest are found as ever, and their lines are then tested in order, until enough are clear. If too few are, more are found.
// The blockers may lie in another memory, so each test goes by way of the bindings: see abi/blockers.ts.

import { Context } from '../context/context';
import { Index } from '../index/index';
import { Arg } from '../protocol';
import { aimAtPoint, findNearPoint } from './nearest';

/** Tests the line from Arg.Point to Arg.Target. It may be run in this context, whose query it then overwrites. */
@external('env', 'isBlocked')
declare function isBlocked(): bool;

/** How many times as many items each round finds as the last. */
const GROWTH = 8;

/** A round also takes so many more, if its search has come upon them. */
const SPARE = 32;

@inline function sees(ctx: Context, index: Index, id: i32): bool {
  const items = index.items;
  const target = ctx.args.reals.from(Arg.Target);
  target[0] = items.field(0)[id];
  target[1] = items.field(1)[id];
  target[2] = items.dims == 3 ? items.field(2)[id] : 0;
  return !isBlocked();
}

/** Leaves as the candidates the k nearest that are in sight of the argument point, in order. */
export function findInSight(ctx: Context, index: Index, k: i32): void {
  const candidates = ctx.candidates;
  const size = index.items.size;
  // Those that have been seen, and then the round's that are yet to be tested.
  const keys = ctx.scratch.allocate(size);
  const ids = ctx.scratch.allocate(size);
  let seen = 0;
  let found = 0;
  let tested = 0;
  let cellSteps = 0;
  for (let wanted = min(k, size); wanted > found; wanted = min(GROWTH * found, size)) {
    ctx.begin(ctx.args.mask, ctx.args.exclude);
    aimAtPoint(ctx, ctx.args.has(Arg.HasCone));
    findNearPoint(ctx, index, wanted, true, SPARE);
    tested += ctx.tested;
    cellSteps += ctx.cellSteps;

    let end = seen;
    for (; found < candidates.count; found++, end++) {
      keys[end] = candidates.keys[found];
      ids[end] = candidates.ids[found];
    }
    for (let i = seen; i < end && seen < k; i++) {
      keys[seen] = keys[i];
      ids[seen] = ids[i];
      seen += i32(sees(ctx, index, ids[i]));
    }
    ctx.useItems(index.items);
    if (seen == k || found < wanted) break;
  }

  candidates.count = 0;
  for (let i = 0; i < seen; i++) candidates.push(keys[i], ids[i]);
  ctx.tested = tested;
  ctx.cellSteps = cellSteps;
  ctx.scratch.free(keys);
}
