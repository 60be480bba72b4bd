// Points: a centre and nothing else. shapes.ts says what each member means.

import { F, Floats, Ints, Mask } from 'lanes';
import { Box } from '../base/box';
import { boundsReachInside, boundsTouchBox, rayEntersBalls } from './bounds';
import { squaredCentreDistance } from './fields';
import { Ray } from './ray';

@unmanaged
export class PointShape {
  @inline sizeCount(_axes: i32): i32 {
    return 0;
  }

  @inline radiusPerSize(_dims: i32): f32 {
    return 0;
  }

  @inline get boundsDistanceScale(): f32 {
    return 1;
  }

  @inline halfExtent(_at: usize, _pitch: i32, _dims: i32, _axis: i32): Floats {
    return F.splat(0);
  }

  @inline separation<D>(at: usize, pitch: i32, other: usize, otherPitch: i32): Floats {
    return F.sqrt(squaredCentreDistance<D>(at, pitch, other, otherPitch));
  }

  @inline isWithin<D>(at: usize, pitch: i32, other: usize, otherPitch: i32, _distance: Floats, squared: Floats): Mask {
    return F.atMost(squaredCentreDistance<D>(at, pitch, other, otherPitch), squared);
  }

  @inline touchesBox<D>(at: usize, pitch: i32, box: Box): Mask {
    return boundsTouchBox<D, PointShape>(at, pitch, box);
  }

  @inline reachesInside<D, Planes>(at: usize, pitch: i32, planes: Planes): Mask {
    return boundsReachInside<D, PointShape, Planes>(at, pitch, planes);
  }

  /** To a thick ray, a point is a ball of the ray's radius. */
  @inline raycast<D>(at: usize, pitch: i32, ray: Ray): Ints {
    return rayEntersBalls<D, PointShape>(at, pitch, ray, F.splat(ray.radius));
  }
}
