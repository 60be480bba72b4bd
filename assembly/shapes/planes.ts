// A convex region given by planes, and which boxes and balls it keeps. Inside a plane, `normal · p + constant ≥ 0`.

import { F, Floats, Mask } from 'lanes';
import { Reals } from '../base/pointer';
import { zAxis } from '../base/tags';
import { sumOfAxes } from '../base/vectors';
import { PlaneField } from '../protocol';

/** Which corner of a box is tested against a plane. */
export const enum Corner {
  /** If this one is outside, the whole box is. */
  Innermost,
  /** If this one is inside, the whole box is. */
  Outermost,
}

@inline export function cornerTerm(plane: Reals, axis: i32, lo: Floats, hi: Floats, corner: Corner): Floats {
  const normal = F.splatAt(plane.at(axis));
  if (corner == Corner.Innermost) return F.max(F.mul(normal, lo), F.mul(normal, hi));
  return F.min(F.mul(normal, lo), F.mul(normal, hi));
}

@inline function heightAbove<D>(plane: Reals, x: Floats, y: Floats, z: Floats): Floats {
  return F.add(sumOfAxes<D>(x, y, z), F.splatAt(plane.at(PlaneField.Constant)));
}

/** Scales a plane by the power of two that keeps its products in range, and measures its normal. */
export function normalisePlane(plane: Reals, dims: i32): void {
  let largest = 0.0;
  for (let axis = 0; axis < dims; axis++) largest = max(largest, <f64>abs(plane[axis]));
  let scale = 1.0;
  while (largest * scale >= 2) scale *= 0.5;
  while (largest > 0 && largest * scale < 1) scale *= 2;

  let squared = 0.0;
  for (let axis = 0; axis < dims; axis++) {
    plane[axis] = <f32>(plane[axis] * scale);
    squared += <f64>plane[axis] * <f64>plane[axis];
  }
  plane[PlaneField.Constant] = <f32>(plane[PlaneField.Constant] * scale);
  plane[PlaneField.Length] = <f32>sqrt(squared);
}

/** Normalised planes, each a record of `PlaneField`s. */
@unmanaged
export class PlaneList {
  first: Reals;
  end: Reals;

  /** Whether the chosen corner of each box is inside every plane. */
  // prettier-ignore
  @inline keepBoxes<D>(
    loX: Floats, hiX: Floats, loY: Floats, hiY: Floats, loZ: Floats, hiZ: Floats, corner: Corner = Corner.Innermost,
  ): Mask {
    let lowest = F.splat(0);
    for (let plane = this.first, end = this.end; plane != end; plane = plane.from(PlaneField.End)) {
      const x = cornerTerm(plane, 0, loX, hiX, corner);
      const y = cornerTerm(plane, 1, loY, hiY, corner);
      lowest = F.min(lowest, heightAbove<D>(plane, x, y, cornerTerm(plane, zAxis<D>(), loZ, hiZ, corner)));
    }
    return F.atMost(F.splat(0), lowest);
  }

  /** Whether some of each ball is inside every plane. */
  @inline keepBalls<D>(x: Floats, y: Floats, z: Floats, radius: Floats): Mask {
    let lowest = F.splat(0);
    for (let plane = this.first, end = this.end; plane != end; plane = plane.from(PlaneField.End)) {
      const termX = F.mul(F.splatAt(plane.at(0)), x);
      const termY = F.mul(F.splatAt(plane.at(1)), y);
      const height = heightAbove<D>(plane, termX, termY, F.mul(F.splatAt(plane.at(zAxis<D>())), z));
      lowest = F.min(lowest, F.add(height, F.mul(radius, F.splatAt(plane.at(PlaneField.Length)))));
    }
    return F.atMost(F.splat(0), lowest);
  }
}
