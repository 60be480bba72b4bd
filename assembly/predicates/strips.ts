// Tests of a tree's strips (see structures/tree/strips.ts). Like a predicate's `bounds`, each gives a key that no item inside can beat.

import { F, I, Ints, M, Mask } from 'lanes';
import { Context } from '../context/context';
import { STRIP_SLACK, Strips, findSpan } from '../shapes/strips';
import { keyOfHit } from './predicate';

/** By distance from `ctx.probeBody`. */
export function stripsNearBody(ctx: Context, strips: Strips): Ints {
  const body = ctx.probeBody;
  const span = ctx.slabs.spare;
  let magnitude = body.radius[0];
  for (let axis = 0; axis < body.dims; axis++)
    magnitude = F.add(magnitude, F.add(F.abs(body.centre[axis]), body.extent[axis]));
  let apart = F.splat(0);
  for (let left = body.dims - 1; left > 0; left--, strips = strips.next) {
    findSpan(body, strips.normal, span);
    apart = F.max(apart, F.max(F.sub(strips.sides[0], span[1]), F.sub(span[0], strips.sides[1])));
  }
  const gap = F.sub(apart, F.mul(magnitude, F.splat(STRIP_SLACK)));
  return I.choose(F.less(F.splat(0), gap), F.bits(gap), I.splat(i32.MIN_VALUE));
}

function touchRegion(ctx: Context, strips: Strips): Mask {
  let least = F.splat(0);
  let most = least;
  for (let axis = 0; axis < ctx.items.dims; axis++) {
    const a = F.mul(strips.normal[axis], F.splatAt(ctx.region.lo.at(axis)));
    const b = F.mul(strips.normal[axis], F.splatAt(ctx.region.hi.at(axis)));
    const slack = F.mul(F.max(F.abs(a), F.abs(b)), F.splat(STRIP_SLACK));
    least = F.add(least, F.sub(F.min(a, b), slack));
    most = F.add(most, F.add(F.max(a, b), slack));
  }
  return M.and(F.atMost(least, strips.sides[1]), F.atMost(strips.sides[0], most));
}

export function stripsInRegion(ctx: Context, strips: Strips): Ints {
  let touches = touchRegion(ctx, strips);
  if (ctx.items.dims == 3) touches = M.and(touches, touchRegion(ctx, strips.next));
  return keyOfHit(touches);
}

export function stripsOnRay(ctx: Context, strips: Strips): Ints {
  return ctx.ray.enterStrips(strips, ctx.items.dims);
}
