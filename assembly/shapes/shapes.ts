// The table of shapes, and the only file that asks which shape an index has.
//
// Three shapes are *forms*: columns hold them whole, and the loops over items are compiled for them. Each is a tag class (see
// base/tags.ts) in a file of its own, with these members:
//
//   sizeCount(axes)        how many sizes follow the centre. No item extends farther along an axis than its largest.
//   radiusPerSize(dims)    the radius of a ball that holds an item whose largest size is 1
//   boundsDistanceScale    scaled by this, the rounded distance to an item's bounds never exceeds that to the item
//   isScenery              whether such items are mostly a level's walls and props, which rays and frustums ask about
//   isRound                whether an item is a centre and at most a radius
//   readBody               fills a body (see body.ts) from the snapshot
//
// The loops inline these tests, which take a vector of items (see fields.ts). docs/distance.md gives their arithmetic.
//
//   halfExtent(…, axis)    half the width of the items' bounds
//   separation(…, other)   the distance to one other item of the same shape; 0 or less if they touch
//   isWithin(…, other)     whether that is at most a distance, which is also given as its `squaredLimit`
//   touchesBox(…, box)     whether they touch an axis-aligned box
//   reachesInside(…)       whether they are not wholly outside any plane of a PlaneList, or of Faces
//   nearsRay(…, ray)       whether a cast may hit them
//   touch(…, cast, …)      for one item alone: the key of the distance at which a cast hits it
//
// Any other shape has the form of the box around it, and is itself kept as a *record*, which only the narrow phase
// (predicates/narrow.ts) reads. Its file has one function that fills in the rest of its Format.

import { Floats } from 'lanes';
import { D2, D3, tag } from '../base/tags';
import { Shape } from '../protocol';
import { BoxShape } from './box';
import { describeCapsules } from './capsule';
import { Form, Format } from './format';
import { describeOrientedBoxes } from './oriented-box';
import { PointShape } from './point';
import { SphereShape } from './sphere';
import { describeTriangles } from './triangle';

/** Three coordinates and three half-sizes. */
export const MAX_FIELDS = 6;

@inline function describe<S>(format: Format, form: Form, storedAxes: i32): void {
  const dims = format.dims;
  format.form = form;
  format.fields = dims + tag<S>().sizeCount(dims);
  format.storedSizes = tag<S>().sizeCount(storedAxes);
  format.radiusPerSize = tag<S>().radiusPerSize(dims);
  format.boundsDistanceScale = tag<S>().boundsDistanceScale;
  format.isScenery = tag<S>().isScenery;
  format.readBody = tag<S>().readBody;
}

/** The format must be all zeros. */
export function setFormat(format: Format, shape: Shape, dims: i32, storedAxes: i32): void {
  format.dims = dims;
  format.vertexCount = 1;
  if (shape == Shape.Point) describe<PointShape>(format, Form.Point, storedAxes);
  else if (shape == Shape.Sphere) describe<SphereShape>(format, Form.Sphere, storedAxes);
  else describe<BoxShape>(format, Form.Box, storedAxes);
  if (shape == Shape.OrientedBox) describeOrientedBoxes(format);
  if (shape == Shape.Capsule) describeCapsules(format);
  if (shape == Shape.Triangle) describeTriangles(format);
}

/** A form's `halfExtent`, chosen at run time. */
@inline export function halfExtentOf(format: Format, at: usize, pitch: i32, axis: i32): Floats {
  if (format.form == Form.Point) return tag<PointShape>().halfExtent(at, pitch, format.dims, axis);
  if (format.form == Form.Sphere) return tag<SphereShape>().halfExtent(at, pitch, format.dims, axis);
  return tag<BoxShape>().halfExtent(at, pitch, format.dims, axis);
}

@inline function specialiseForForm<Loop, Compiled, D>(form: Form): Compiled {
  if (form == Form.Point) return tag<Loop>().compile<D, PointShape>();
  if (form == Form.Sphere) return tag<Loop>().compile<D, SphereShape>();
  return tag<Loop>().compile<D, BoxShape>();
}

/** The copy of a loop that was compiled for these items. `Loop` is a tag whose `compile<D, S>()` returns a function. */
@inline export function specialise<Loop, Compiled>(format: Format): Compiled {
  if (format.dims == 2) return specialiseForForm<Loop, Compiled, D2>(format.form);
  return specialiseForForm<Loop, Compiled, D3>(format.form);
}
