// The list of shapes, and the only file that asks which shape an index has.
//
// A shape is a tag class (see base/tags.ts) in a file of its own, with these members. The tests take a vector of
// items (see fields.ts), and docs/distance.md gives their arithmetic.
//
//   sizeCount(axes)        how many sizes follow the centre. No item extends farther along an axis than its largest.
//   radiusPerSize(dims)    the radius of a ball that holds an item whose largest size is 1
//   boundsDistanceScale    scaled by this, the rounded distance to an item's bounds never exceeds that to the item
//   halfExtent(…, axis)    half the width of the items' bounds
//   separation(…, other)   the distance to one other item of the same shape; 0 or less if they touch
//   isWithin(…, other)     whether that is at most a distance, which is also given as its `squaredLimit`
//   touchesBox(…, box)     whether they touch an axis-aligned box
//   reachesInside(…)       whether they are not wholly outside any plane of a PlaneList, or of Faces
//   nearsRay(…, ray)       whether a cast may hit them
//   touch(…, cast, …)      for one item alone: the key of the distance at which a cast hits it
//
// A shape whose tests are too long for those loops has only the first three. It is stored and tested as the box around it,
// and then exactly in the narrow phase (predicates/narrow.ts).

import { Floats } from 'lanes';
import { copyRecord } from '../base/pointer';
import { D2, D3, tag } from '../base/tags';
import { Shape } from '../protocol';
import { BoxShape } from './box';
import { OrientedBoxShape, rotationWidth } from './oriented-box';
import { PointShape } from './point';
import { SphereShape } from './sphere';

/** Three coordinates and three half-sizes. */
export const MAX_FIELDS = 6;

/** What code that is not compiled once for each shape needs to know about an index's items. */
@unmanaged
export class Format {
  shape: Shape;
  dims: i32;
  fields: i32;
  /** Sizes that the caller stores for an item. There is one more than is used for a box on the `xz` axes. */
  storedSizes: i32;
  radiusPerSize: f32;
  boundsDistanceScale: f32;

  /** Whether the items have a size. */
  @inline get isSolid(): bool {
    return this.fields > this.dims;
  }

  /** Whether they have rotations. Columns then hold their bounds. */
  @inline get isOriented(): bool {
    return this.shape == Shape.OrientedBox;
  }

  @inline get rotationWidth(): i32 {
    return this.isOriented ? rotationWidth(this.dims) : 0;
  }

  @inline copyFormat(other: Format): void {
    copyRecord<Format>(this, other);
  }
}

@inline function describe<S>(format: Format, dims: i32, storedAxes: i32): void {
  format.dims = dims;
  format.fields = dims + tag<S>().sizeCount(dims);
  format.storedSizes = tag<S>().sizeCount(storedAxes);
  format.radiusPerSize = tag<S>().radiusPerSize(dims);
  format.boundsDistanceScale = tag<S>().boundsDistanceScale;
}

export function setFormat(format: Format, shape: Shape, dims: i32, storedAxes: i32): void {
  format.shape = shape;
  if (shape == Shape.Point) describe<PointShape>(format, dims, storedAxes);
  if (shape == Shape.Sphere) describe<SphereShape>(format, dims, storedAxes);
  if (shape == Shape.Box) describe<BoxShape>(format, dims, storedAxes);
  if (shape == Shape.OrientedBox) describe<OrientedBoxShape>(format, dims, storedAxes);
}

/** A shape's `halfExtent`, chosen at run time. */
@inline export function halfExtentOf(format: Format, at: usize, pitch: i32, axis: i32): Floats {
  if (format.shape == Shape.Point) return tag<PointShape>().halfExtent(at, pitch, format.dims, axis);
  if (format.shape == Shape.Sphere) return tag<SphereShape>().halfExtent(at, pitch, format.dims, axis);
  return tag<BoxShape>().halfExtent(at, pitch, format.dims, axis);
}

@inline function specialiseForShape<Loop, Compiled, D>(shape: Shape): Compiled {
  if (shape == Shape.Point) return tag<Loop>().compile<D, PointShape>();
  if (shape == Shape.Sphere) return tag<Loop>().compile<D, SphereShape>();
  return tag<Loop>().compile<D, BoxShape>();
}

/** The copy of a loop that was compiled for these items. `Loop` is a tag whose `compile<D, S>()` returns a function. */
@inline export function specialise<Loop, Compiled>(format: Format): Compiled {
  if (format.dims == 2) return specialiseForShape<Loop, Compiled, D2>(format.shape);
  return specialiseForShape<Loop, Compiled, D3>(format.shape);
}
