// Points: a centre and nothing else. shapes.ts says what each member means.

import { F, Floats, Mask } from 'lanes';
import { Box } from '../base/box';
import { zAxis } from '../base/tags';
import { Body, BodyKind } from './body';
import { boundsReachInside, boundsTouchBox } from './bounds';
import { Cast } from './cast';
import { oneField, squaredCentreDistance } from './fields';
import { BodyReader } from './format';
import { Ray } from './ray';
import { Touch, touchBall } from './touch';

function readPoints(body: Body, dims: i32, columns: usize, pitch: usize): void {
  body.begin(BodyKind.Ball, dims);
  body.readColumns(body.centre, dims, columns, pitch);
}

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

  @inline get isScenery(): bool {
    return false;
  }

  @inline get isRound(): bool {
    return true;
  }

  @inline get readBody(): BodyReader {
    return readPoints;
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

  @inline nearsRay<D>(at: usize, pitch: i32, ray: Ray): Mask {
    return ray.nearsBalls<D>(at, pitch, F.splat(0));
  }

  @inline touch<D>(at: usize, pitch: i32, cast: Cast, touch: Touch): i32 {
    const z = oneField(at, pitch, zAxis<D>());
    return touchBall<D>(cast, oneField(at, pitch, 0), oneField(at, pitch, 1), z, 0, touch);
  }
}
