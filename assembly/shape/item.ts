// An item's geometry, a vector of slots at a time. `at` is the address of the first slot's x, and
// `pitch` the distance between columns.

import { F, Floats } from 'lanes';
import { Box } from '../memory/box';
import { Slots } from '../memory/slots';
import { Shape } from '../protocol';
import { SLACK, TINY } from './numbers';
import { dimsOf, is3D, isPoint, isSphere } from './tags';

@inline export function centre(at: usize, pitch: i32, axis: i32): Floats {
  return F.load(at + axis * pitch);
}

@inline export function radius<D>(at: usize, pitch: i32): Floats {
  return F.load(at + dimsOf<D>() * pitch);
}

/** In float32 a sphere can be nearer than its exact box, so its box is this much larger. */
@inline function sphereReach(centre: Floats, radius: Floats): Floats {
  return F.add(radius, F.add(F.mul(F.add(F.abs(centre), radius), F.splat(SLACK)), F.splat(TINY)));
}

@inline function reach<D, S>(at: usize, pitch: i32, axis: i32): Floats {
  if (isSphere<S>()) return sphereReach(centre(at, pitch, axis), radius<D>(at, pitch));
  return F.load(at + (dimsOf<D>() + axis) * pitch);
}

/** The low side of an item's own box. */
@inline export function low<D, S>(at: usize, pitch: i32, axis: i32): Floats {
  if (isPoint<S>()) return centre(at, pitch, axis);
  return F.sub(centre(at, pitch, axis), reach<D, S>(at, pitch, axis));
}

@inline export function high<D, S>(at: usize, pitch: i32, axis: i32): Floats {
  if (isPoint<S>()) return centre(at, pitch, axis);
  return F.add(centre(at, pitch, axis), reach<D, S>(at, pitch, axis));
}

/** `reach` for code that is not compiled once for each shape. Not for points. */
@inline export function reachAt(slots: Slots, slot: i32, axis: i32): Floats {
  if (slots.shape == Shape.Box) return F.load(slots.field(slots.dims + axis).at(slot));
  return sphereReach(F.load(slots.field(axis).at(slot)), F.load(slots.field(slots.dims).at(slot)));
}

/** One item's own box. */
export function readBox(slots: Slots, slot: i32, box: Box): void {
  for (let axis = 0; axis < slots.dims; axis++) {
    const x = slots.field(axis)[slot];
    const half = slots.shape == Shape.Point ? <f32>0 : F.first(reachAt(slots, slot, axis));
    box.lo[axis] = x - half;
    box.hi[axis] = x + half;
  }
}

/** An item's radius or greatest half-size. */
export function sizeOf(slots: Slots, slot: i32): f32 {
  let size = F.splat(0);
  for (let field = slots.dims; field < slots.fields; field++) size = F.max(size, F.splat(slots.field(field)[slot]));
  return F.first(size);
}

/** The space between two intervals, or 0. */
@inline export function gap(loA: Floats, hiA: Floats, loB: Floats, hiB: Floats): Floats {
  return F.max(F.splat(0), F.max(F.sub(loA, hiB), F.sub(loB, hiA)));
}

@inline export function sum<D>(x: Floats, y: Floats, z: Floats): Floats {
  return is3D<D>() ? F.add(F.add(x, y), z) : F.add(x, y);
}

@inline export function squaredLength<D>(x: Floats, y: Floats, z: Floats): Floats {
  return sum<D>(F.mul(x, x), F.mul(y, y), F.mul(z, z));
}
