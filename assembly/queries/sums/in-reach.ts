// Sparing a search to the rows that no candidate can reach. Games park their dead items far away, where float32 is so
// coarse that a search would have to look at a great many cells.

import { F, I, LANES, M } from 'lanes';
import { BOX_BYTES, Box } from '../../base/box';
import { padded } from '../../base/numbers';
import { Items } from '../../store/items';
import { lacks } from '../../store/layers';
import { batch } from '../batch';

/** Around the candidates' centres. */
const extent = changetype<Box>(memory.data(BOX_BYTES, 8));

export function measureCandidates(items: Items): void {
  const mask = I.splat(batch.candidateMask);
  for (let axis = 0; axis < items.dims; axis++) {
    extent.lo[axis] = -Infinity;
    extent.hi[axis] = Infinity;
    // If all that search are candidates, all are within reach of one.
    if (items.sharedLayers & batch.candidateMask || (batch.isSwapped && batch.hasBetween)) continue;

    let lo = F.splat(Infinity);
    let hi = F.splat(-Infinity);
    for (let id = 0; id < items.idEnd; id += LANES) {
      const isCandidate = M.unless(M.first(items.idEnd - id), lacks(I.load(items.layers.at(id)), mask));
      const x = F.load(items.field(axis).at(id));
      lo = F.choose(isCandidate, F.min(lo, x), lo);
      hi = F.choose(isCandidate, F.max(hi, x), hi);
    }
    extent.lo[axis] = F.least(lo);
    extent.hi[axis] = F.greatest(hi);
  }
}

export function isInReach(items: Items, id: i32): bool {
  for (let axis = 0; axis < items.dims; axis++) {
    const x = items.field(axis)[id];
    const reach = padded(batch.maxDistance + items.sizeOf(id) + items.largestSize, x);
    if (x + reach < extent.lo[axis] || x - reach > extent.hi[axis]) return false;
  }
  return true;
}
