// What a mover rests on: ground, or else steep surfaces that together hold it up, as the sides of a gutter do.

import { inner, scaleVector } from '../../base/doubles';
import { Context } from '../../context/context';
import { sortById } from '../../select/sort';
import { Mover } from './mover';
import { Push } from './planes';

/** Takes the item off the candidates again, unless it is ground that the mover rests on. Any other that it touches becomes a plane. */
function keepGround(ctx: Context, mover: Mover, id: i32): void {
  const normal = mover.convex.normal;
  if (mover.touchesItem && mover.planes.isGround(normal)) return;
  ctx.candidates.count--;
  if (mover.touchesItem) mover.planes.add(id, normal, 0);
}

/** Whether the planes leave no steeper a way down than ground does. */
function isHeldUp(mover: Mover): bool {
  const planes = mover.planes;
  planes.tolerance = 1e-9;
  scaleVector(mover.wish, mover.up, -1);
  // What is left of a unit fall is as long as the sine of its slope.
  const mostSquared = 1 - planes.groundCosine * planes.groundCosine;
  return planes.solve(mover.wish, Push.Straight) && inner(planes.best, planes.best) <= mostSquared;
}

/** Leaves as the candidates what it rests on, in order of id. It uses up the mover's planes and wish. */
export function findGround(ctx: Context, mover: Mover): void {
  const planes = mover.planes;
  const candidates = ctx.candidates;
  planes.count = 0;
  if (planes.groundCosine < Infinity) {
    mover.cover(ctx, 0, 0, i32.MAX_VALUE);
    // Which planes are kept of many must not depend on the structure.
    sortById(candidates, candidates.count);
    mover.visit(ctx, keepGround);
  } else candidates.count = 0;
  if (!candidates.count && planes.count > 1 && isHeldUp(mover))
    for (let i = 0; i < planes.count; i++) candidates.push(0, planes.ids[i]);
  mover.uncover();
}
