// Oriented boxes: a centre, a half-size for each of the box's own axes, and a rotation.
//
// A structure holds only their bounds, as boxes. Whatever passes a test of those goes on to the narrow phase, which reads
// the box itself as a body and uses the functions here.

import { F, Floats, Mask } from 'lanes';
import { Box } from '../base/box';
import { Reals } from '../base/pointer';
import { PlaneField } from '../protocol';
import { Body, BodyKind, Rows, divideByLargest, dot, normalise, splatRows } from './body';
import { BodyReader, Format } from './format';
import { PlaneList } from './planes';
import { findOverlap, reachAlong } from './separating-axes';
import { Slabs } from './slabs';
import { touchOrientedBox } from './touch';

@unmanaged
export class OrientedBoxShape {
  @inline sizeCount(axes: i32): i32 {
    return axes;
  }

  /** Of a ball around its bounds, which turning makes up to √dims times as wide. */
  @inline radiusPerSize(dims: i32): f32 {
    return 1.001 * <f32>dims;
  }

  @inline get boundsDistanceScale(): f32 {
    return 1;
  }

  @inline get isScenery(): bool {
    return true;
  }

  @inline get readBody(): BodyReader {
    return readRecords;
  }

  @inline describeRecords(format: Format): void {
    // A vector each for the centre, the extent, the half-sizes and the axes.
    format.recordLength = (3 + format.dims) * format.dims;
    // A direction in 2D, and a quaternion in 3D.
    format.rotationWidth = 2 * format.dims - 2;
    format.writeRecords = writeRecords;
    format.touchesBox = touchesBox;
    format.reachesInside = reachesInsidePlanes;
    format.touch = touchOrientedBox;
  }
}

/** The vectors of a body that a record holds, in its order. */
@inline function vectorOf(box: Body, vector: i32): Rows {
  return vector < 2 ? box.centre.from(3 * vector) : box.half.from(3 * (vector - 2));
}

function readRecords(box: Body, dims: i32, at: usize, step: usize): void {
  box.begin(BodyKind.TurnedBox, dims);
  for (let vector = 0; vector < 3 + dims; vector++) {
    const rows = vectorOf(box, vector);
    for (let axis = 0; axis < dims; axis++, at += 4) rows[axis] = F.lookUp(at, step, box.idsAt);
  }
}

function writeRecords(box: Body, dims: i32, to: Reals, count: i32): void {
  turn(box, dims);
  for (let lane = 0; lane < count; lane++) {
    for (let vector = 0; vector < 3 + dims; vector++, to = to.from(dims))
      for (let axis = 0; axis < dims; axis++) to[axis] = load<f32>(vectorOf(box.item(lane), vector).at(axis));
  }
}

function findAxesInPlane(box: Body): void {
  const direction = box.rotation;
  normalise(direction, 2);
  box.axis(0)[0] = box.axis(1)[1] = direction[0];
  box.axis(0)[1] = direction[1];
  box.axis(1)[0] = F.sub(F.splat(0), direction[1]);
}

function findAxesInSpace(box: Body): void {
  const q = box.rotation;
  divideByLargest(q, 4);
  const scale = F.div(F.splat(2), F.add(dot(q, q, 3), F.mul(q[3], q[3])));
  for (let i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
    const axis = box.axis(i);
    axis[i] = F.sub(F.splat(1), F.mul(scale, F.add(F.mul(q[j], q[j]), F.mul(q[k], q[k]))));
    axis[j] = F.mul(scale, F.add(F.mul(q[i], q[j]), F.mul(q[k], q[3])));
    axis[k] = F.mul(scale, F.sub(F.mul(q[i], q[k]), F.mul(q[j], q[3])));
  }
}

/** Makes a turned box of a body that has a centre, half-sizes and a rotation. */
export function turn(box: Body, dims: i32): void {
  box.begin(BodyKind.TurnedBox, dims);
  if (dims == 2) findAxesInPlane(box);
  else findAxesInSpace(box);
  for (let i = 0; i < dims; i++) {
    let extent = F.splat(0);
    for (let own = 0; own < dims; own++) extent = F.add(extent, F.mul(box.half[own], F.abs(box.axis(own)[i])));
    box.extent[i] = extent;
  }
}

function reachesInsidePlanes(box: Body, planes: PlaneList, slabs: Slabs): Mask {
  const normal = slabs.spare;
  let lowest = F.splat(0);
  for (let plane = planes.first; plane != planes.end; plane = plane.from(PlaneField.End)) {
    splatRows(normal, plane, 3);
    const height = F.add(dot(normal, box.centre, box.dims), F.splatAt(plane.at(PlaneField.Constant)));
    lowest = F.min(lowest, F.add(height, reachAlong(box, normal)));
  }
  return F.atMost(F.splat(0), lowest);
}

@inline function halve(x: Floats): Floats {
  return F.mul(x, F.splat(0.5));
}

/** The region may be vast, so only its part in a box's bounds is tested, and that from the box's centre. */
function touchesBox(box: Body, region: Box, part: Body, slabs: Slabs): Mask {
  const zero = F.splat(0);
  part.begin(BodyKind.Box, box.dims);
  for (let axis = 0; axis < box.dims; axis++) {
    const centre = box.centre[axis];
    const lo = F.max(F.sub(F.splatAt(region.lo.at(axis)), centre), F.sub(zero, box.extent[axis]));
    const hi = F.min(F.sub(F.splatAt(region.hi.at(axis)), centre), box.extent[axis]);
    box.centre[axis] = zero;
    part.centre[axis] = halve(F.add(lo, hi));
    part.half[axis] = halve(F.sub(hi, lo));
  }
  return F.atMost(zero, findOverlap(box, part, slabs.normal, slabs.spare));
}
