// Oriented boxes: a centre, a half-size for each of the box's own axes, and a rotation.
//
// A structure holds only their bounds, as boxes. Whatever passes a test of those goes on to the narrow phase, which reads
// the box itself as a body and uses the functions here.

import { ALL_LANES, F, Floats, M, Mask } from 'lanes';
import { PlaneField } from '../protocol';
import { Body, Rows, divideByLargest, dot, normalise, splatRows } from './body';
import { PlaneList } from './planes';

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
}

/** A direction in 2D, and a quaternion in 3D. */
@inline export function rotationWidth(dims: i32): i32 {
  return 2 * dims - 2;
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

/** Finds a box's axes and extents from its rotation and half-sizes. */
export function turn(box: Body): void {
  const dims = box.dims;
  if (dims == 2) findAxesInPlane(box);
  else findAxesInSpace(box);
  for (let i = 0; i < dims; i++) {
    let extent = F.splat(0);
    for (let own = 0; own < dims; own++) extent = F.add(extent, F.mul(box.half[own], F.abs(box.axis(own)[i])));
    box.extent[i] = extent;
  }
}

/** How far boxes reach from their centres in a direction, times its length. */
function reachAlong(box: Body, direction: Rows): Floats {
  const dims = box.dims;
  let reach = F.splat(0);
  let own = 0;
  do reach = F.add(reach, F.mul(box.half[own], F.abs(dot(box.axis(own), direction, dims))));
  while (++own < dims);
  return reach;
}

/** Whether boxes are not wholly outside any plane. `normal` is space to work in. */
export function reachesInsidePlanes(box: Body, planes: PlaneList, normal: Rows): Mask {
  let lowest = F.splat(0);
  for (let plane = planes.first; plane != planes.end; plane = plane.from(PlaneField.End)) {
    splatRows(normal, plane, 3);
    const height = F.add(dot(normal, box.centre, box.dims), F.splatAt(plane.at(PlaneField.Constant)));
    lowest = F.min(lowest, F.add(height, reachAlong(box, normal)));
  }
  return F.atMost(F.splat(0), lowest);
}

/**
 * Writes the direction across an edge of each of two boxes. For parallel edges it is NaN.
 *
 * For nearly parallel ones the products in a × b all but cancel, and leave mostly their rounding. (a + b) × (b - a) has the
 * same direction, but there the cancelling is done first, by a subtraction that is exact or nearly so. It also rounds alike
 * whichever box comes first.
 */
function crossEdges(a: Rows, b: Rows, across: Rows): Rows {
  const sign = F.choose(F.less(dot(a, b, 3), F.splat(0)), F.splat(-1), F.splat(1));
  const ax = F.mul(sign, a[0]);
  const ay = F.mul(sign, a[1]);
  const az = F.mul(sign, a[2]);
  across[0] = F.sub(F.mul(F.add(ay, b[1]), F.sub(b[2], az)), F.mul(F.add(az, b[2]), F.sub(b[1], ay)));
  across[1] = F.sub(F.mul(F.add(az, b[2]), F.sub(b[0], ax)), F.mul(F.add(ax, b[0]), F.sub(b[2], az)));
  across[2] = F.sub(F.mul(F.add(ax, b[0]), F.sub(b[1], ay)), F.mul(F.add(ay, b[1]), F.sub(b[0], ax)));
  normalise(across, 3);
  return across;
}

/**
 * The separating axis test. Returns how far the second boxes must move to be clear of the first, and writes which way to
 * `normal`. Where they are apart it returns some negative number. `spare` is six rows to work in.
 *
 * Both boxes are projected on each axis as it was rounded. So the noise that parallel edges may give for an axis is as
 * good a direction as any, and no epsilon is needed.
 */
export function findOverlap(a: Body, b: Body, normal: Rows, spare: Rows): Floats {
  const dims = a.dims;
  const zero = F.splat(0);
  const offset = spare;
  for (let i = 0; i < dims; i++) offset[i] = F.sub(b.centre[i], a.centre[i]);

  let least = F.splat(Infinity);
  for (let n = 0, count = dims == 2 ? 4 : 15; n < count && M.bits(F.less(least, zero)) != ALL_LANES; n++) {
    let axis = n < dims ? a.axis(n) : b.axis(n - dims);
    if (n >= 6) axis = crossEdges(a.axis(n / 3 - 2), b.axis(n % 3), spare.from(3));
    const apart = dot(offset, axis, dims);
    const overlap = F.sub(F.add(reachAlong(a, axis), reachAlong(b, axis)), F.abs(apart));
    const isLeast = F.less(overlap, least);
    const sign = F.choose(F.less(apart, zero), F.splat(-1), F.splat(1));
    for (let i = 0; i < dims; i++) normal[i] = F.choose(isLeast, F.mul(sign, axis[i]), normal[i]);
    least = F.min(least, overlap);
  }
  return least;
}
