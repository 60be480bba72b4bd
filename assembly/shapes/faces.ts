// The planes of a turned box's faces. Opposite ones share their products, so these tests give what a PlaneList's would,
// bit for bit, in half the steps and with no loop.

import { F, Floats, Mask } from 'lanes';
import { Reals, reals } from '../base/pointer';
import { is3D, zAxis } from '../base/tags';
import { sumOfAxes } from '../base/vectors';
import { PlaneField } from '../protocol';
import { Body, BodyKind } from './body';
import { Corner, PlaneList, cornerTerm } from './planes';
import { Slabs } from './slabs';
import { reachOfVertices } from './vertices';

/** A face of a box along the longest edge of the vertices in a first lane. */
function findFaceAround(body: Body, face: i32, slabs: Slabs, plane: Reals): void {
  const frame = slabs.convex.b.vertex(0);
  if (face == 0) {
    slabs.convex.a.read(body);
    slabs.convex.a.findFrame(frame);
  }
  for (let axis = 0; axis < body.dims; axis++) {
    plane[axis] = <f32>frame[3 * (face >> 1) + axis] * (face & 1 ? -1 : 1);
    slabs.normal[axis] = F.splat(-plane[axis]);
  }
  plane[PlaneField.Constant] += F.first(reachOfVertices(body, slabs.normal)) + F.first(body.thickness[0]);
}

function findOwnFace(box: Body, face: i32, plane: Reals): void {
  plane[PlaneField.Constant] += F.first(box.half[face >> 1]);
  for (let axis = 0; axis < box.dims; axis++) {
    plane[axis] = F.first(box.axis(face >> 1)[axis]) * (face & 1 ? -1 : 1);
    plane[PlaneField.Constant] -= plane[axis] * F.first(box.centre[axis]);
  }
}

/** Writes the faces of a box around the body in a first lane, moved out by `reach`, unless its bounds are as tight. Says whether it has. */
export function findFaces(body: Body, reach: f32, planes: PlaneList, plane: Reals, slabs: Slabs): bool {
  if (body.kind <= BodyKind.Box) return false;
  planes.first = plane;
  for (let face = 0; face < 2 * body.dims; face++, plane = plane.from(PlaneField.End)) {
    plane[PlaneField.Constant] = reach;
    plane[PlaneField.Length] = 1;
    if (body.isOriented) findOwnFace(body, face, plane);
    else findFaceAround(body, face, slabs, plane);
  }
  planes.end = plane;
  return true;
}

// prettier-ignore
@inline function reachOfCorner<D>(
  plane: Reals, loX: Floats, hiX: Floats, loY: Floats, hiY: Floats, loZ: Floats, hiZ: Floats, corner: Corner,
): Floats {
  const x = cornerTerm(plane, 0, loX, hiX, corner);
  return sumOfAxes<D>(x, cornerTerm(plane, 1, loY, hiY, corner), cornerTerm(plane, zAxis<D>(), loZ, hiZ, corner));
}

/** The lesser height above a face and its opposite, of what reaches from `least` to `most` along the first one's normal. */
@inline function heightBetween(plane: Reals, least: Floats, most: Floats): Floats {
  const aboveOpposite = F.sub(F.splatAt(plane.at(PlaneField.End + PlaneField.Constant)), least);
  return F.min(F.add(most, F.splatAt(plane.at(PlaneField.Constant))), aboveOpposite);
}

/** Records of `PlaneField`s: for each of the box's axes, a face with a normal of length 1 and then its opposite. */
// prettier-ignore
@unmanaged
export class Faces {
  @inline private onAxis(own: i32): Reals {
    return reals(changetype<usize>(this)).from(2 * own * PlaneField.End);
  }

  @inline private heightOfBoxes<D>(
    own: i32, loX: Floats, hiX: Floats, loY: Floats, hiY: Floats, loZ: Floats, hiZ: Floats,
  ): Floats {
    const plane = this.onAxis(own);
    const least = reachOfCorner<D>(plane, loX, hiX, loY, hiY, loZ, hiZ, Corner.Outermost);
    return heightBetween(plane, least, reachOfCorner<D>(plane, loX, hiX, loY, hiY, loZ, hiZ, Corner.Innermost));
  }

  @inline private heightOfPoints<D>(own: i32, x: Floats, y: Floats, z: Floats): Floats {
    const plane = this.onAxis(own);
    const termX = F.mul(F.splatAt(plane.at(0)), x);
    const reach = sumOfAxes<D>(termX, F.mul(F.splatAt(plane.at(1)), y), F.mul(F.splatAt(plane.at(zAxis<D>())), z));
    return heightBetween(plane, reach, reach);
  }

  @inline keepBoxes<D>(loX: Floats, hiX: Floats, loY: Floats, hiY: Floats, loZ: Floats, hiZ: Floats): Mask {
    let lowest = this.heightOfBoxes<D>(0, loX, hiX, loY, hiY, loZ, hiZ);
    lowest = F.min(lowest, this.heightOfBoxes<D>(1, loX, hiX, loY, hiY, loZ, hiZ));
    if (is3D<D>()) lowest = F.min(lowest, this.heightOfBoxes<D>(2, loX, hiX, loY, hiY, loZ, hiZ));
    return F.atMost(F.splat(0), lowest);
  }

  @inline keepBalls<D>(x: Floats, y: Floats, z: Floats, radius: Floats): Mask {
    let lowest = F.min(this.heightOfPoints<D>(0, x, y, z), this.heightOfPoints<D>(1, x, y, z));
    if (is3D<D>()) lowest = F.min(lowest, this.heightOfPoints<D>(2, x, y, z));
    return F.atMost(F.splat(0), F.add(lowest, radius));
  }
}
