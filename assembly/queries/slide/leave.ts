// Where a mover leaves the items that it is pressed against. A plane goes on for ever, and one that was followed far past
// its item would throw the mover wide of a corner, or from a kerb over a wall.

import { greaterOf, lesserOf } from 'lanes';
import { inner, lengthOf, scaleVector } from '../../base/doubles';
import { Context } from '../../context/context';
import { Mover } from './mover';

// A plane is followed until its item is about so far away: a share of the mover's radius, or of the two radii.
const CLEAR_OF_RADIUS = 1.0 / 32;
const CLEAR_OF_REACH = 1.0 / 512;

/** In radii. So short a move cannot get clear of a corner. */
const SHORT = 0.35;

const MOST_STEPS = 16;

/** The share of the move, up to `share`, by which it has left an item. The gap is convex, so Newton's method closes in from above. */
function leaveItem(ctx: Context, mover: Mover, id: i32, share: f64): f64 {
  for (let step = 0; step < MOST_STEPS; step++) {
    mover.measure(ctx, id, share);
    const clear = greaterOf(CLEAR_OF_RADIUS * mover.radius, CLEAR_OF_REACH * mover.reach) + 2 * mover.itemSlop;
    if (mover.gap <= 2 * clear) break;
    // The second is for a vast move, on which the first is all rounding.
    share = greaterOf(share - (mover.gap - clear) / inner(mover.convex.normal, mover.move), share / 1e9);
  }
  return lesserOf(share, 1);
}

/** Ends the move where it has left the first of its planes' items. Says whether that is short of its end. */
export function cutAtLeaving(ctx: Context, mover: Mover): bool {
  if (lengthOf(mover.move) <= SHORT * mover.radius) return false;
  let share = 1.0;
  for (let i = 0; i < mover.planes.count; i++) share = leaveItem(ctx, mover, mover.planes.ids[i], share);
  scaleVector(mover.move, mover.move, share);
  return share < 1;
}
