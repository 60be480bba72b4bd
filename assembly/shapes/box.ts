// Axis-aligned boxes: a centre and a half-size for each axis. shapes.ts says what each member means.

import { F, Floats, Mask } from 'lanes';
import { Box } from '../base/box';
import { dimsOf, zAxis } from '../base/tags';
import { gapBetween, squaredLength } from '../base/vectors';
import { Body, BodyKind } from './body';
import { boundsReachInside, boundsTouchBox, highSide, lowSide } from './bounds';
import { Cast } from './cast';
import { fieldOf, fieldOfOne, oneField } from './fields';
import { BodyReader } from './format';
import { Ray } from './ray';
import { Touch, touchSides } from './touch';

@inline function gapOnAxis<D>(at: usize, pitch: i32, other: usize, otherPitch: i32, axis: i32): Floats {
  const centre = fieldOfOne(other, otherPitch, axis);
  const half = fieldOfOne(other, otherPitch, dimsOf<D>() + axis);
  const lo = lowSide<D, BoxShape>(at, pitch, axis);
  return gapBetween(lo, highSide<D, BoxShape>(at, pitch, axis), F.sub(centre, half), F.add(centre, half));
}

@inline function squaredGap<D>(at: usize, pitch: i32, other: usize, otherPitch: i32): Floats {
  const x = gapOnAxis<D>(at, pitch, other, otherPitch, 0);
  const y = gapOnAxis<D>(at, pitch, other, otherPitch, 1);
  return squaredLength<D>(x, y, gapOnAxis<D>(at, pitch, other, otherPitch, zAxis<D>()));
}

function readBoxes(body: Body, dims: i32, columns: usize, pitch: usize): void {
  body.begin(BodyKind.Box, dims);
  body.readColumns(body.centre, dims, columns, pitch);
  body.readColumns(body.half, dims, columns + <usize>dims * pitch, pitch);
  for (let axis = 0; axis < dims; axis++) body.extent[axis] = body.half[axis];
}

@unmanaged
export class BoxShape {
  @inline sizeCount(axes: i32): i32 {
    return axes;
  }

  @inline radiusPerSize(dims: i32): f32 {
    return sqrt(<f32>dims);
  }

  @inline get boundsDistanceScale(): f32 {
    return 1;
  }

  @inline get isScenery(): bool {
    return true;
  }

  @inline get isRound(): bool {
    return false;
  }

  @inline get readBody(): BodyReader {
    return readBoxes;
  }

  @inline halfExtent(at: usize, pitch: i32, dims: i32, axis: i32): Floats {
    return fieldOf(at, pitch, dims + axis);
  }

  @inline separation<D>(at: usize, pitch: i32, other: usize, otherPitch: i32): Floats {
    return F.sqrt(squaredGap<D>(at, pitch, other, otherPitch));
  }

  @inline isWithin<D>(at: usize, pitch: i32, other: usize, otherPitch: i32, _distance: Floats, squared: Floats): Mask {
    return F.atMost(squaredGap<D>(at, pitch, other, otherPitch), squared);
  }

  @inline touchesBox<D>(at: usize, pitch: i32, box: Box): Mask {
    return boundsTouchBox<D, BoxShape>(at, pitch, box);
  }

  @inline reachesInside<D, Planes>(at: usize, pitch: i32, planes: Planes): Mask {
    return boundsReachInside<D, BoxShape, Planes>(at, pitch, planes);
  }

  @inline nearsRay<D>(at: usize, pitch: i32, ray: Ray): Mask {
    return ray.nearsBoxes<D>(at, pitch);
  }

  @inline touch<D>(at: usize, pitch: i32, cast: Cast, touch: Touch): i32 {
    for (let axis = 0; axis < dimsOf<D>(); axis++)
      touch.setBox(axis, oneField(at, pitch, axis), oneField(at, pitch, dimsOf<D>() + axis));
    return touchSides(cast, dimsOf<D>(), touch);
  }
}
