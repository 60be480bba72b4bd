// The part of the workspace that a scan writes.

import { SCAN_BATCH } from '../../base/limits';
import { Words } from '../../base/pointer';
import { Ball } from '../../store/scan-notes';
import { SCAN_WALK_MEMORY } from '../../workspace/workspace';

/** Floats are kept here and not passed, since the JavaScript backend would box them. */
@unmanaged
class Scan {
  /** The radius of `filterBall` for a query that wants nothing beyond what touches its probe or region. */
  reach: f32;
  /** How far from the probe the query still wants items; 0 for a region. */
  distance: f32;
  /** Items that the last scan left within `distance`, or -1 if the query has made none that was confined to a ball. */
  found: i32;
  /** How many items the last guess aimed for. */
  aim: i32;
}

/** The ball that the prefilter keeps, and the centre that samples are measured from. */
export const filterBall = changetype<Ball>(SCAN_WALK_MEMORY);
export const scan = changetype<Scan>(SCAN_WALK_MEMORY + offsetof<Ball>());

/** What has passed and awaits its test: words with a bit for each of 32 entries, none of them 0, and the first entry of each. */
export const passedBits = changetype<Words>(SCAN_WALK_MEMORY + 64);
export const passedFirsts = changetype<Words>(SCAN_WALK_MEMORY + 64 + (SCAN_BATCH / 32 + 4) * 4);
