// Sparing a search to the rows that nothing can reach. Games park their dead items far away and on no layer, where float32 is so
// coarse that a search would have to look at a great many cells.

import { F, I, LANES, M } from 'lanes';
import { BOX_BYTES, Box } from '../../base/box';
import { padded } from '../../base/numbers';
import { Context } from '../../context/context';
import { Items } from '../../store/items';
import { lacks } from '../../store/layers';

/** A box that every item within `distance` of one in `mask` touches. Null if all items are in the mask. */
export function measureReach(ctx: Context, items: Items, mask: i32, distance: f32): Box | null {
  if (items.sharedLayers & mask) return null;
  const box = changetype<Box>(ctx.scratch.allocate(BOX_BYTES >> 2));
  const masks = I.splat(mask);
  const idEnd = items.idEnd;
  for (let axis = 0; axis < items.dims; axis++) {
    const column = items.field(axis);
    let lo = F.splat(f32.MAX_VALUE / 4);
    let hi = F.splat(-f32.MAX_VALUE / 4);
    for (let id = 0; id < idEnd; id += LANES) {
      const isIn = M.unless(M.first(idEnd - id), lacks(I.load(items.layers.at(id)), masks));
      lo = F.choose(isIn, F.min(lo, F.load(column.at(id))), lo);
      hi = F.choose(isIn, F.max(hi, F.load(column.at(id))), hi);
    }
    box.lo[axis] = F.least(lo) - padded(distance + 2 * items.largestSize, 2 * F.least(lo));
    box.hi[axis] = F.greatest(hi) + padded(distance + 2 * items.largestSize, 2 * F.greatest(hi));
  }
  return box;
}
