// The binned surface-area heuristic: of the planes between a few equal bins, take the one that
// leaves the least (surface × items) on its two sides.

import { BOX_BYTES, Box, extend, makeEmpty, surface } from '../../base/box';
import { Pointer, Words } from '../../base/pointer';
import { Slots } from '../../store/slots';

const BINS = 16;
const BOXES = memory.data((BINS + 1) * BOX_BYTES, 8);

const counts = changetype<Words>(memory.data(BINS * 4, 4));
const upperCosts = changetype<Pointer<f64>>(memory.data(BINS * 8, 8));
const work = changetype<Box>(BOXES + BINS * BOX_BYTES);

@inline function binBox(bin: i32): Box {
  return changetype<Box>(BOXES + bin * BOX_BYTES);
}

/** The cheapest plane across `axis`, given the box around the centres. NaN if the heuristic has no opinion. */
export function cheapestPlane(slots: Slots, start: i32, count: i32, axis: i32, centres: Box): f32 {
  const dims = slots.dims;
  const lo = centres.lo[axis];
  const scale = <f32>BINS / centres.side(axis);
  if (!(scale < Infinity)) return NaN;

  for (let bin = 0; bin < BINS; bin++) {
    counts[bin] = 0;
    makeEmpty(binBox(bin));
  }
  for (let slot = start; slot < start + count; slot++) {
    const bin = min(<i32>((slots.field(axis)[slot] - lo) * scale), BINS - 1);
    counts[bin]++;
    slots.readBounds(slot, work);
    extend(binBox(bin), work.lo, work.hi, dims);
  }

  // The first and the last bin each hold an item, so neither side is ever empty.
  makeEmpty(work);
  for (let bin = BINS - 1, items = 0; bin > 0; bin--) {
    extend(work, binBox(bin).lo, binBox(bin).hi, dims);
    upperCosts[bin] = surface(work, dims) * <f64>(items += counts[bin]);
  }
  makeEmpty(work);
  let best = 0;
  let bestCost = Infinity;
  for (let bin = 1, items = 0; bin < BINS; bin++) {
    extend(work, binBox(bin - 1).lo, binBox(bin - 1).hi, dims);
    const cost = surface(work, dims) * <f64>(items += counts[bin - 1]) + upperCosts[bin];
    if (cost < bestCost) {
      best = bin;
      bestCost = cost;
    }
  }
  return bestCost > 0 ? lo + <f32>best / scale : NaN;
}
