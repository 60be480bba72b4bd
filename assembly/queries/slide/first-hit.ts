// Finding the first item that is in the way of a move.
//
// An item is hit only if the move would go a slop deep into it, and its plane is taken from there. So a mover that glides
// over a floor does not catch on the edge of the next triangle, whose normal is tilted only for as long as it is barely touched.

import { lesserOf } from 'lanes';
import { ROUNDING, inner, lengthOf } from '../../base/doubles';
import { Context } from '../../context/context';
import { NONE } from '../../protocol';
import { Mover } from './mover';

/** In slops: a move that gets no deeper by more than this is along the surface. */
export const ALONG = 1.0 / 16;

/** In slops: a move is stopped if it would end this deep, and is not made up to a surface that is this near. So it comes to rest. */
const RESTING = 0.5;

/** A stretch of the move with more items near it than this is cut in two. */
const MANY = 48;

/** As a share of a length: far less than a slop, and far more than float64's rounding. */
const HAIR = 65536 * ROUNDING;

/** For one that has no room: whether the move goes no deeper into the item than it is in others, as at a seam beside it. */
function staysShallow(mover: Mover): bool {
  const convex = mover.convex;
  const hair = HAIR * (lengthOf(mover.move) + mover.size);
  convex.reach = mover.reach - lesserOf(mover.depth, mover.radius / 2) - 2 * hair;
  convex.lastTime = 1;
  convex.tolerance = hair;
  convex.margin = 0;
  return !convex.approach();
}

function testItem(ctx: Context, mover: Mover, id: i32): void {
  const convex = mover.convex;
  const slop = mover.itemSlop;
  let least = ALONG * slop;
  if (mover.isStuck) {
    if (staysShallow(mover)) return;
    mover.measure(ctx, id);
  }
  if (mover.isSunkInItem) {
    mover.isSunk = true;
    // If it has no room to be moved out to, a little deeper on each move would take it through.
    least = lesserOf(least, HAIR * lengthOf(mover.wish));
  }
  // The distance to a convex item never falls once it has stopped falling.
  if (-inner(convex.normal, mover.move) <= least) return;

  convex.reach = mover.reach - slop;
  convex.lastTime = 1;
  convex.tolerance = slop / 1024;
  convex.margin = (1 - RESTING) * slop;
  const isDeep = convex.approach();
  const gap = convex.distance - mover.reach;
  const closing = -inner(convex.normal, mover.move);
  if (!(isDeep || (convex.time == 1 && gap < -RESTING * slop)) || closing <= least) return;
  // One more step of the search tells a face from the edge beside it, which is reached a moment later.
  if (mover.offer(convex.time + (gap + slop) / closing, id))
    mover.stop = gap + closing * convex.time <= RESTING * slop ? 0 : convex.time + gap / closing;
}

/** Searches between two shares of the move. It is given how many items have been tested so far, and returns that. */
function searchStretch(ctx: Context, mover: Mover, first: f64, last: f64, tested: i32): i32 {
  if (first > mover.score) return tested;
  // The allowance grows, or a pile of long items that lie all along the move would be tested again for every step of it.
  if (mover.cover(ctx, first, last, MANY + (tested >> 2))) {
    tested += ctx.candidates.count;
    // The move goes along the planes, which their items lie behind.
    mover.visit(ctx, testItem, true);
    return tested;
  }
  // What is hit is likely to be near, however long the move.
  const middle = first > 0 ? (first + last) / 2 : last / 8;
  return searchStretch(ctx, mover, middle, last, searchStretch(ctx, mover, first, middle, tested));
}

/** Leaves the item's id, normal and stop in the mover, and says whether there is one. It also sets `isSunk`. */
export function findFirstHit(ctx: Context, mover: Mover): bool {
  mover.score = Infinity;
  mover.id = NONE;
  mover.isSunk = false;
  searchStretch(ctx, mover, 0, 1, 0);
  return mover.id != NONE;
}
