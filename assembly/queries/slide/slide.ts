// `slide`: a mover heads for its goal, stops on the first item in its way, and goes on along the planes that it is pressed against.

import { addScaled, copyVector, inner, subtract } from '../../base/doubles';
import { Context } from '../../context/context';
import { Index } from '../../index/index';
import { Stream } from '../../protocol';
import { Batch } from '../batch';
import { postNormal, postVector } from '../normals';
import { ALONG, findFirstHit } from './first-hit';
import { findGround } from './ground';
import { cutAtLeaving } from './leave';
import { moveOut } from './move-out';
import { Mover, moverOf } from './mover';
import { MOST_TURNS } from './planes';

/** After so many cuts a move follows its planes to the end, so that its cost has a limit. */
const MOST_CUTS = 1024;

/** Lets go of the planes whose items it has slid off. */
function dropPlanesLeft(ctx: Context, mover: Mover): void {
  const planes = mover.planes;
  for (let i = planes.count - 1; i >= 0; i--) {
    mover.measure(ctx, planes.ids[i]);
    if (!mover.touchesItem) planes.remove(i);
  }
}

/** Says whether the slop has changed much, as on a long way toward the origin or from it. What was found by the old one may be wrong. */
function advance(mover: Mover, share: f64): bool {
  const slop = mover.slop;
  // Unturned, it ends on its goal to the bit.
  if (share == 1 && !mover.planes.count) copyVector(mover.position, mover.goal);
  else addScaled(mover.position, mover.position, share, mover.move);
  mover.place();
  return abs(mover.slop - slop) > slop / 4;
}

/** Makes the whole of its move, and says whether it is done. If so, it has found its ground. */
function arrive(ctx: Context, mover: Mover): bool {
  const lift = mover.planes.hasGround ? inner(mover.move, mover.up) - inner(mover.wish, mover.up) : 0;
  if (!advance(mover, 1)) {
    findGround(ctx, mover);
    if (lift <= 0 || ctx.candidates.count) return true;
  }
  // Past a crest or a ledge, it falls by as much as the ground has held it up.
  addScaled(mover.goal, mover.position, lift > 0 ? -lift : 0, mover.up);
  mover.planes.count = 0;
  return false;
}

/** Moves up to the item that has been hit, and presses against it. */
function turn(ctx: Context, mover: Mover): void {
  if (mover.stop > 0) {
    if (advance(mover, mover.stop)) {
      mover.planes.count = 0;
      return;
    }
    dropPlanesLeft(ctx, mover);
  }
  mover.planes.add(mover.id, mover.normal, 0);
  mover.turnedBy.note(mover.id, mover.normal);
}

/** Makes a move that has been cut short. */
function leave(ctx: Context, mover: Mover): void {
  if (advance(mover, 1)) mover.planes.count = 0;
  else dropPlanesLeft(ctx, mover);
}

/** For the question in the argument block. The answer is left for `postMove`. */
export function slide(ctx: Context, index: Index): void {
  const mover = moverOf(ctx);
  const planes = mover.planes;
  mover.begin(ctx, index);
  // A cut takes a round, and so does the turn onto the next tile. Neither counts, or a long floor would end a dash.
  for (let rounds = 0, cuts = 0; rounds < MOST_TURNS + 2 * cuts; rounds++) {
    subtract(mover.wish, mover.goal, mover.position);
    planes.tolerance = (mover.isStuck ? 1e-6 : 1) * ALONG * mover.slop;
    if (planes.count) planes.deflect(mover.wish);
    copyVector(mover.move, planes.count ? planes.best : mover.wish);
    const isCut = planes.count > 0 && cuts < MOST_CUTS && cutAtLeaving(ctx, mover);
    const isHit = findFirstHit(ctx, mover);
    cuts += i32(isCut);
    if (mover.isSunk && !mover.isStuck) moveOut(ctx, mover);
    else if (isHit) turn(ctx, mover);
    else if (isCut) leave(ctx, mover);
    else if (arrive(ctx, mover)) return;
  }
  findGround(ctx, mover);
}

/** The `Post` of a slide. Its position goes with the totals, and whether it is on the ground with the distances. */
export function postMove(ctx: Context, batch: Batch, _row: i32): void {
  const mover = moverOf(ctx);
  const outbox = ctx.outbox;
  const axes = batch.index.arrays.axes;
  const position = mover.position;
  postVector(outbox.of(Stream.Totals), axes, <f32>position[0], <f32>position[1], <f32>position[2]);
  outbox.distances.postOne(i32(ctx.candidates.count > 0));

  const turnedBy = mover.turnedBy;
  for (let i = 0; i < turnedBy.count; i++) {
    outbox.ids.postOne(turnedBy.ids[i]);
    postNormal(ctx, axes, turnedBy.normal(i));
  }
  let count = turnedBy.count;
  for (let i = 0; i < ctx.candidates.count; i++) {
    const id = ctx.candidates.ids[i];
    if (turnedBy.placeOf(id) < turnedBy.count) continue;
    mover.measure(ctx, id);
    outbox.ids.postOne(id);
    postNormal(ctx, axes, mover.convex.normal);
    count++;
  }
  outbox.lengths.postOne(count);
}
