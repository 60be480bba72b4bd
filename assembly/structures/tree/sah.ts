// The binned surface-area heuristic: of the planes between a few equal bins, take the one that
// leaves the least (surface × items) on its two sides.

import { BOX_BYTES, Box, extend, makeEmpty, surface } from '../../base/box';
import { Pointer, Words, words } from '../../base/pointer';
import { Context } from '../../context/context';
import { Slots } from '../../store/slots';
import { temporaries } from './temporaries';

const BINS = 16;

// prettier-ignore
@unmanaged
class Bins {
  @inline get upperCosts(): Pointer<f64> { return changetype<Pointer<f64>>(this); }
  @inline get counts(): Words { return words(this.upperCosts.at(BINS)); }
  @inline box(bin: i32): Box { return changetype<Box>(this.counts.at(BINS) + bin * BOX_BYTES); }
}

/** The cheapest plane across `axis`, given the box around the centres. NaN if the heuristic has no opinion. */
export function cheapestPlane(ctx: Context, slots: Slots, start: i32, count: i32, axis: i32, centres: Box): f32 {
  const bins = temporaries(ctx).sahBins<Bins>();
  const work = temporaries(ctx).box;
  const dims = slots.dims;
  const lo = centres.lo[axis];
  const scale = <f32>BINS / centres.side(axis);
  if (!(scale < Infinity)) return NaN;

  for (let bin = 0; bin < BINS; bin++) {
    bins.counts[bin] = 0;
    makeEmpty(bins.box(bin));
  }
  for (let slot = start; slot < start + count; slot++) {
    const bin = min(<i32>((slots.field(axis)[slot] - lo) * scale), BINS - 1);
    bins.counts[bin]++;
    slots.readBounds(slot, work);
    extend(bins.box(bin), work.lo, work.hi, dims);
  }

  // The first and the last bin each hold an item, so neither side is ever empty.
  makeEmpty(work);
  for (let bin = BINS - 1, items = 0; bin > 0; bin--) {
    extend(work, bins.box(bin).lo, bins.box(bin).hi, dims);
    bins.upperCosts[bin] = surface(work, dims) * <f64>(items += bins.counts[bin]);
  }
  makeEmpty(work);
  let best = 0;
  let bestCost = Infinity;
  for (let bin = 1, items = 0; bin < BINS; bin++) {
    extend(work, bins.box(bin - 1).lo, bins.box(bin - 1).hi, dims);
    const cost = surface(work, dims) * <f64>(items += bins.counts[bin - 1]) + bins.upperCosts[bin];
    if (cost < bestCost) {
      best = bin;
      bestCost = cost;
    }
  }
  return bestCost > 0 ? lo + <f32>best / scale : NaN;
}
