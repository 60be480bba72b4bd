// The distance from a vector of items to one other of the same shape, whose first field is at `other`.

import { F, Floats } from 'lanes';
import { centre, gap, high, low, radius, squaredLength } from './item';
import { dimsOf, isPoint, isSphere, z } from './tags';

@inline function field(other: usize, pitch: i32, field: i32): Floats {
  return F.splatAt(other + <usize>(field * pitch));
}

@inline function offset(at: usize, pitch: i32, other: usize, otherPitch: i32, axis: i32): Floats {
  return F.sub(centre(at, pitch, axis), field(other, otherPitch, axis));
}

@inline function boxGap<D, S>(at: usize, pitch: i32, other: usize, otherPitch: i32, axis: i32): Floats {
  const x = field(other, otherPitch, axis);
  const half = field(other, otherPitch, dimsOf<D>() + axis);
  return gap(low<D, S>(at, pitch, axis), high<D, S>(at, pitch, axis), F.sub(x, half), F.add(x, half));
}

@inline export function squaredCentreDistance<D>(at: usize, pitch: i32, other: usize, otherPitch: i32): Floats {
  return squaredLength<D>(
    offset(at, pitch, other, otherPitch, 0),
    offset(at, pitch, other, otherPitch, 1),
    offset(at, pitch, other, otherPitch, z<D>()),
  );
}

/** Below 0 for spheres that overlap. */
@inline export function separation<D, S>(at: usize, pitch: i32, other: usize, otherPitch: i32): Floats {
  if (isPoint<S>()) return F.sqrt(squaredCentreDistance<D>(at, pitch, other, otherPitch));
  if (isSphere<S>()) {
    const radii = F.add(radius<D>(at, pitch), field(other, otherPitch, dimsOf<D>()));
    return F.sub(F.sqrt(squaredCentreDistance<D>(at, pitch, other, otherPitch)), radii);
  }
  const x = boxGap<D, S>(at, pitch, other, otherPitch, 0);
  const y = boxGap<D, S>(at, pitch, other, otherPitch, 1);
  return F.sqrt(squaredLength<D>(x, y, boxGap<D, S>(at, pitch, other, otherPitch, z<D>())));
}
