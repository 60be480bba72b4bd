// Getting a mover out of the items that it is sunk in, if there is room near it.

import { addScaled, copyVector, inner, lengthOf, setVector, subtract } from '../../base/doubles';
import { Context } from '../../context/context';
import { NONE } from '../../protocol';
import { Mover } from './mover';
import { Push } from './planes';

const MOST_PUSHES = 8;

/** It is moved no farther than so many times its depth, and twice its size. */
const FARTHEST = 8.0;

function noteSunk(_ctx: Context, mover: Mover, id: i32): void {
  if (mover.isSunkInItem) mover.offer(mover.gap, id);
}

/** Finds the item that it is sunk in deepest, with minus the depth as its score. Says whether there is one. */
function findDeepest(ctx: Context, mover: Mover): bool {
  mover.score = Infinity;
  mover.id = NONE;
  mover.visitNear(ctx, noteSunk);
  return mover.id != NONE;
}

/** An item blocks the way from `start` if the centre would enter its core. */
function noteBlocking(_ctx: Context, mover: Mover, _id: i32): void {
  const convex = mover.convex;
  copyVector(convex.b.vertex(0), mover.start);
  copyVector(convex.b.vertex(1), mover.position);
  convex.b.count = 1;
  convex.measure();
  if (convex.distance > 0) {
    convex.b.count = 2;
    convex.measure();
    if (convex.distance == 0) mover.isBlocked = true;
  }
  mover.place();
}

function isWayClear(ctx: Context, mover: Mover): bool {
  subtract(mover.move, mover.start, mover.position);
  mover.cover(ctx, 0, 1, i32.MAX_VALUE);
  mover.isBlocked = false;
  mover.visit(ctx, noteBlocking);
  return !mover.isBlocked;
}

/** Looks for the nearest free place by the planes of the items, adding that of the deepest at each place that it tries. */
function pushOut(ctx: Context, mover: Mover, farthest: f64): bool {
  const planes = mover.planes;
  planes.count = 0;
  setVector(mover.wish, 0, 0, 0);
  setVector(planes.best, 0, 0, 0);
  for (let push = 0; push < MOST_PUSHES; push++) {
    planes.add(mover.id, mover.normal, inner(mover.normal, planes.best) - mover.score);
    if (!planes.solve(mover.wish, Push.Straight) || lengthOf(planes.best) > farthest) return false;
    addScaled(mover.position, mover.start, 1, planes.best);
    mover.place();
    if (!findDeepest(ctx, mover)) return isWayClear(ctx, mover);
  }
  return false;
}

/**
 * Tries ever farther places, upward and along each axis. Planes fail a mover that is deep in a floor of small tiles or
 * triangles, since the shortest way out of each is into the next.
 */
function stepOut(ctx: Context, mover: Mover, depth: f64): bool {
  for (let distance = depth; distance <= FARTHEST * depth; distance *= 1.4) {
    for (let way = -i32(mover.planes.groundCosine < Infinity); way < 2 * ctx.items.dims; way++) {
      addScaled(mover.position, mover.start, way < 0 ? distance : 0, mover.up);
      if (way >= 0) mover.position[way >> 1] += way & 1 ? -distance : distance;
      mover.place();
      if (!findDeepest(ctx, mover) && isWayClear(ctx, mover)) return true;
    }
  }
  return false;
}

/** It leaves the mover with no planes. */
export function moveOut(ctx: Context, mover: Mover): void {
  const planes = mover.planes;
  copyVector(mover.start, mover.position);
  if (findDeepest(ctx, mover)) {
    const depth = -mover.score;
    const isDeep = depth > 4 * mover.slop;
    mover.turnedBy.note(mover.id, mover.normal);
    if (pushOut(ctx, mover, FARTHEST * depth + 2 * mover.size)) {
      for (let i = 0; i < planes.count; i++) mover.turnedBy.note(planes.ids[i], planes.normal(i));
    } else if (!(isDeep && stepOut(ctx, mover, depth))) {
      mover.isStuck = true;
      mover.depth = depth;
      copyVector(mover.position, mover.start);
      mover.place();
    }
  }
  planes.count = 0;
}
