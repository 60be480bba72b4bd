// Oriented boxes: a centre, a half-size for each of the box's own axes, and a rotation.

import { F, Floats, Mask } from 'lanes';
import { Box } from '../base/box';
import { Reals } from '../base/pointer';
import { PlaneField } from '../protocol';
import { Body, BodyKind, divideByLargest, dot, normalise, splatRows, writeRecord } from './body';
import { Cast } from './cast';
import { Format } from './format';
import { PlaneList } from './planes';
import { findOverlap, reachAlong } from './separating-axes';
import { Slabs } from './slabs';
import { Touch, touchOrientedBox } from './touch';

export function describeOrientedBoxes(format: Format): void {
  // A vector each for the centre, the extent, the half-sizes and the axes.
  format.recordLength = (3 + format.dims) * format.dims;
  // A direction in 2D, and a quaternion in 3D.
  format.rotationWidth = 2 * format.dims - 2;
  format.readBody = readOrientedBoxes;
  format.writeRecords = writeOrientedBoxes;
  format.touchesBox = touchesBox;
  format.reachesInside = reachesInsidePlanes;
  format.touch = touchRecord;
}

function touchRecord(cast: Cast, format: Format, record: Reals, box: Body, touch: Touch): i32 {
  readOrientedBoxes(box, format.dims, record.at(0), 0);
  return touchOrientedBox(cast, box, touch);
}

function readOrientedBoxes(box: Body, dims: i32, records: usize, step: usize): void {
  box.begin(BodyKind.TurnedBox, dims);
  box.readRecords(box.half, 1 + dims, dims, box.readRecords(box.centre, 2, dims, records, step), step);
}

function writeOrientedBoxes(box: Body, dims: i32, records: Reals, count: i32): void {
  for (let axis = 0; axis < dims; axis++) box.centre[axis] = box.vertex(0)[axis];
  turn(box, dims);
  for (let lane = 0; lane < count; lane++)
    records = writeRecord(writeRecord(records, box.item(lane).centre, 2, dims), box.item(lane).half, 1 + dims, dims);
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
