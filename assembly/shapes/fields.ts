// Reading the numbers of items that are stored in columns.
//
// An item's *fields* are its coordinates and then its sizes. Throughout `shapes/` and `predicates/`, `at` is the
// address of an item's first field, and each next field is `pitch` bytes on. Neighbouring items fill the other lanes.

import { F, Floats } from 'lanes';
import { zAxis } from '../base/tags';
import { squaredLength } from '../base/vectors';

@inline export function fieldOf(at: usize, pitch: i32, field: i32): Floats {
  return F.load(at + field * pitch);
}

/** One item's field on its own. */
@inline export function oneField(at: usize, pitch: i32, field: i32): f32 {
  return load<f32>(at + field * pitch);
}

/** One item's field, in every lane. */
@inline export function fieldOfOne(at: usize, pitch: i32, field: i32): Floats {
  return F.splatAt(at + field * pitch);
}

/** From the centre of one other item to those of items, on one axis. */
@inline export function offsetFrom(at: usize, pitch: i32, other: usize, otherPitch: i32, axis: i32): Floats {
  return F.sub(fieldOf(at, pitch, axis), fieldOfOne(other, otherPitch, axis));
}

/** From the centres of items to that of one other. */
@inline export function squaredCentreDistance<D>(at: usize, pitch: i32, other: usize, otherPitch: i32): Floats {
  return squaredLength<D>(
    offsetFrom(at, pitch, other, otherPitch, 0),
    offsetFrom(at, pitch, other, otherPitch, 1),
    offsetFrom(at, pitch, other, otherPitch, zAxis<D>()),
  );
}
