// How the centres in a range of slots are spread, which is what a split at the median starts from.

import { F, Floats, LANES, M } from 'lanes';
import { BOX_BYTES, Box } from '../../base/box';
import { Reals, reals } from '../../base/pointer';
import { D2, D3, is3D, zAxis } from '../../base/tags';
import { Context } from '../../context/context';
import { Slots } from '../../store/slots';
import { temporaries } from './temporaries';

@unmanaged
export class Spread {
  /** The box around the centres. */
  @inline get extent(): Box {
    return changetype<Box>(this);
  }

  /** Their mean. Backends round it differently, so it may steer a search but not decide its result. */
  @inline get mean(): Reals {
    return reals(changetype<usize>(this) + BOX_BYTES);
  }
}

@inline function setAxis(
  spread: Spread,
  axis: i32,
  lo: Floats,
  hi: Floats,
  origin: Floats,
  offsets: Floats,
  count: i32,
): void {
  // Adding 0 turns -0 into 0, since backends would disagree on the sign.
  spread.extent.lo[axis] = F.least(lo) + 0;
  spread.extent.hi[axis] = F.greatest(hi) + 0;
  spread.mean[axis] = F.first(origin) + F.sum(offsets) / <f32>count;
}

function measure<D>(spread: Spread, slots: Slots, start: i32, count: i32): void {
  const xs = slots.field(0).from(start);
  const ys = slots.field(1).from(start);
  const zs = slots.field(zAxis<D>()).from(start);
  // Offsets from the first item are summed, which keeps the mean precise far from the origin.
  const firstX = F.splatAt(xs.at(0));
  const firstY = F.splatAt(ys.at(0));
  const firstZ = F.splatAt(zs.at(0));
  // The last vector first, so that the loop needs no mask.
  let i = (count - 1) & -LANES;
  const live = M.first(count - i);
  let loX = F.choose(live, F.load(xs.at(i)), firstX);
  let loY = F.choose(live, F.load(ys.at(i)), firstY);
  let loZ = F.choose(live, F.load(zs.at(i)), firstZ);
  let hiX = loX;
  let hiY = loY;
  let hiZ = loZ;
  let sumX = F.sub(loX, firstX);
  let sumY = F.sub(loY, firstY);
  let sumZ = F.sub(loZ, firstZ);
  while ((i -= LANES) >= 0) {
    const x = F.load(xs.at(i));
    const y = F.load(ys.at(i));
    loX = F.min(loX, x);
    hiX = F.max(hiX, x);
    sumX = F.add(sumX, F.sub(x, firstX));
    loY = F.min(loY, y);
    hiY = F.max(hiY, y);
    sumY = F.add(sumY, F.sub(y, firstY));
    if (!is3D<D>()) continue;
    const z = F.load(zs.at(i));
    loZ = F.min(loZ, z);
    hiZ = F.max(hiZ, z);
    sumZ = F.add(sumZ, F.sub(z, firstZ));
  }
  setAxis(spread, 0, loX, hiX, firstX, sumX, count);
  setAxis(spread, 1, loY, hiY, firstY, sumY, count);
  if (is3D<D>()) setAxis(spread, 2, loZ, hiZ, firstZ, sumZ, count);
}

/** The range is not empty. The result lasts until the next call. */
export function measureSpread(ctx: Context, slots: Slots, start: i32, count: i32): Spread {
  const spread = temporaries(ctx).spread<Spread>();
  if (slots.dims == 2) measure<D2>(spread, slots, start, count);
  else measure<D3>(spread, slots, start, count);
  return spread;
}
