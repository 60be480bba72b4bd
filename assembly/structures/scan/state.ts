// The part of the workspace that a scan writes.

import { SCAN_BATCH } from '../../base/limits';
import { Reals, Words } from '../../base/pointer';
import { SCAN_WALK_MEMORY } from '../../workspace/workspace';

/** Floats are kept here and not passed, since the JavaScript backend would box them. */
@unmanaged
class Ball {
  x: f32;
  y: f32;
  z: f32;
  radius: f32;
  /** The radius for a query that wants nothing beyond what touches its probe or region. */
  leastRadius: f32;

  @inline get centre(): Reals {
    return changetype<Reals>(this);
  }
}

/** Every item that the query still wants reaches into this. */
export const ball = changetype<Ball>(SCAN_WALK_MEMORY);

/** What has passed the prefilter: words with a bit for each of 32 slots, and the first slot of each. */
export const passedBits = changetype<Words>(SCAN_WALK_MEMORY + 64);
export const passedFirsts = changetype<Words>(SCAN_WALK_MEMORY + 64 + (SCAN_BATCH / 32 + 4) * 4);
