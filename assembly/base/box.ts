// Axis-aligned boxes, of space or of grid cells.

import { fastMax, fastMin, nthRoot } from './numbers';
import { Pointer } from './pointer';

/** Three lows, then three highs. In 2D the third of each is unused. */
@unmanaged
export class Bounds<T> {
  @inline get lo(): Pointer<T> {
    return changetype<Pointer<T>>(this);
  }

  @inline get hi(): Pointer<T> {
    return this.lo.from(3);
  }

  /** The next in an array of boxes. A recursion uses it as the box of the level below. */
  @inline get next(): Bounds<T> {
    return changetype<Bounds<T>>(this.lo.from(6));
  }

  @inline side(axis: i32): T {
    return <T>(this.hi[axis] - this.lo[axis]);
  }

  /** Keeps what lies below a plane (side 0) or above it (side 1). */
  @inline cut(axis: i32, at: T, side: i32): void {
    const face = side ? this.lo : this.hi;
    face[axis] = at;
  }

  copy(other: Bounds<T>): void {
    for (let i = 0; i < 6; i++) this.lo[i] = other.lo[i];
  }

  widestAxis(dims: i32): i32 {
    let widest = 0;
    for (let axis = 1; axis < dims; axis++) if (this.side(axis) > this.side(widest)) widest = axis;
    return widest;
  }

  widestSide(dims: i32): T {
    return this.side(this.widestAxis(dims));
  }

  touches(other: Bounds<T>, dims: i32): bool {
    for (let axis = 0; axis < dims; axis++) {
      if (other.hi[axis] < this.lo[axis] || other.lo[axis] > this.hi[axis]) return false;
    }
    return true;
  }

  contains(point: Pointer<T>, dims: i32): bool {
    for (let axis = 0; axis < dims; axis++) {
      if (point[axis] < this.lo[axis] || point[axis] > this.hi[axis]) return false;
    }
    return true;
  }
}

/** A box in world space. */
export type Box = Bounds<f32>;

/** A box of grid cells, both ends included. */
export type CellRange = Bounds<i32>;

export const BOX_BYTES = 24;

/** Makes a box that contains nothing, ready to be extended. */
export function makeEmpty(box: Box): void {
  for (let axis = 0; axis < 3; axis++) {
    box.lo[axis] = Infinity;
    box.hi[axis] = -Infinity;
  }
}

/** Extends a box to take in everything from `lo` to `hi`. */
export function extend(box: Box, lo: Pointer<f32>, hi: Pointer<f32>, dims: i32): void {
  for (let axis = 0; axis < dims; axis++) {
    box.lo[axis] = fastMin(box.lo[axis], lo[axis]);
    box.hi[axis] = fastMax(box.hi[axis], hi[axis]);
  }
}

/**
 * Half the surface, or half the perimeter: how likely a query is to touch the box. Volume would make
 * flat boxes free.
 */
@inline export function surfaceOfSides(x: f64, y: f64, z: f64, dims: i32): f64 {
  return dims == 2 ? x + y : x * y + (x + y) * z;
}

export function surface(box: Box, dims: i32): f64 {
  return surfaceOfSides(box.side(0), box.side(1), box.side(2), dims);
}

/** The spacing of `count` items that fill a box, or that lie along it if it is thin. */
export function spacingIn(box: Box, dims: i32, count: i32): f32 {
  const widest = box.widestSide(dims);
  if (widest == 0) return 0;
  let share: f32 = 1 / <f32>count;
  let spacing = share;
  let narrowest: f32 = 1;
  for (let axis = 0; axis < dims; axis++) {
    share *= box.side(axis) / widest;
    narrowest = fastMin(narrowest, box.side(axis) / widest);
  }
  spacing = fastMax(spacing, nthRoot(share, dims));
  if (dims == 3) {
    const middle = (box.side(0) + box.side(1) + box.side(2)) / widest - 1 - narrowest;
    spacing = fastMax(spacing, sqrt(fastMax(0, middle) / <f32>count));
  }
  return spacing * widest;
}
