// A group's *halo* is all that comes near it. Both are copied to the item buffer, so that one walk serves the group.

import { I, LANES, M } from 'lanes';
import { LARGEST, fastMax, fastMin, padded } from '../base/numbers';
import { Index } from '../index/index';
import { walk } from '../index/walk';
import { InRegion } from '../predicates/region';
import { MISS } from '../select/list';
import { Slots } from '../store/slots';
import { Collector, RangeTest } from '../workspace/query';
import { candidates, itemBuffer, query } from '../workspace/workspace';

/** Copies to the item buffer a group's items that are in `mask`, or all of them, and returns how many. */
export function bufferGroup(slots: Slots, start: i32, end: i32, mask: i32, takesAll: bool): i32 {
  const members = candidates.keys;
  let size = 0;
  for (let slot = start; slot < end; slot += LANES) {
    let isOut = I.less(I.load(slots.ids.at(slot)), I.splat(0));
    if (!takesAll) isOut = I.equal(I.and(I.load(slots.layers.at(slot)), I.splat(mask)), I.splat(0));
    const bits = M.bits(M.unless(M.first(end - slot), isOut));
    I.pack(members.at(size), I.from(slot), I.packing(bits));
    size += M.count(bits);
  }
  itemBuffer.gather(0, slots, members, size);
  return size;
}

/**
 * Lists as the candidates' keys the slots that may be within `distance` of the first `size` items in the item buffer.
 * It may stop once it has `stopAt` of them. `test` is the loop for SlotsInRegion.
 */
export function findHalo(index: Index, size: i32, distance: f32, test: RangeTest, stopAt: i32): void {
  const region = query.region;
  let largest: f32 = 0;
  if (itemBuffer.isSolid) for (let i = 0; i < size; i++) largest = fastMax(largest, itemBuffer.sizeOf(i));
  // No two items are farther apart than the cap, and finite sides keep NaN out of the arithmetic.
  const reach = fastMin(largest + distance, 6 * LARGEST);
  itemBuffer.measure(0, size, region);
  for (let axis = 0; axis < itemBuffer.dims; axis++) {
    region.lo[axis] -= padded(padded(reach, region.lo[axis]), 0);
    region.hi[axis] += padded(padded(reach, region.hi[axis]), 0);
  }
  candidates.count = 0;
  query.useTest(test);
  query.useCollector(Collector.List, MISS - 1, stopAt);
  walk<InRegion>(index);
}
