// Spheres, which are circles in 2D: a centre and a radius. shapes.ts says what each member means.

import { F, Floats, Mask } from 'lanes';
import { Box } from '../base/box';
import { SLACK, TINY } from '../base/numbers';
import { dimsOf, zAxis } from '../base/tags';
import { gapBetween, squaredLength } from '../base/vectors';
import { Body, BodyKind } from './body';
import { Cast } from './cast';
import { fieldOf, fieldOfOne, oneField, squaredCentreDistance } from './fields';
import { BodyReader } from './format';
import { Ray } from './ray';
import { Touch, touchBall } from './touch';

@inline function radiusOf<D>(at: usize, pitch: i32): Floats {
  return fieldOf(at, pitch, dimsOf<D>());
}

@inline function gapToBox(at: usize, pitch: i32, box: Box, axis: i32): Floats {
  const x = fieldOf(at, pitch, axis);
  return gapBetween(x, x, F.splatAt(box.lo.at(axis)), F.splatAt(box.hi.at(axis)));
}

function readSpheres(body: Body, dims: i32, columns: usize, pitch: usize): void {
  body.begin(BodyKind.Ball, dims);
  body.readColumns(body.centre, dims, columns, pitch);
  body.readColumns(body.radius, 1, columns + <usize>dims * pitch, pitch);
}

@unmanaged
export class SphereShape {
  @inline sizeCount(_axes: i32): i32 {
    return 1;
  }

  @inline radiusPerSize(_dims: i32): f32 {
    return 1;
  }

  /** The distances to a sphere and to its bounds are rounded in different ways. */
  @inline get boundsDistanceScale(): f32 {
    return 1 - SLACK;
  }

  @inline get isScenery(): bool {
    return false;
  }

  @inline get isRound(): bool {
    return true;
  }

  @inline get readBody(): BodyReader {
    return readSpheres;
  }

  /** A little more than the radius, since in float32 a sphere can be nearer than its exact bounds. */
  @inline halfExtent(at: usize, pitch: i32, dims: i32, axis: i32): Floats {
    const radius = fieldOf(at, pitch, dims);
    const magnitude = F.add(F.abs(fieldOf(at, pitch, axis)), radius);
    return F.add(radius, F.add(F.mul(magnitude, F.splat(SLACK)), F.splat(TINY)));
  }

  @inline separation<D>(at: usize, pitch: i32, other: usize, otherPitch: i32): Floats {
    const radii = F.add(radiusOf<D>(at, pitch), fieldOfOne(other, otherPitch, dimsOf<D>()));
    return F.sub(F.sqrt(squaredCentreDistance<D>(at, pitch, other, otherPitch)), radii);
  }

  @inline isWithin<D>(at: usize, pitch: i32, other: usize, otherPitch: i32, distance: Floats, _squared: Floats): Mask {
    return F.atMost(this.separation<D>(at, pitch, other, otherPitch), distance);
  }

  @inline touchesBox<D>(at: usize, pitch: i32, box: Box): Mask {
    const x = gapToBox(at, pitch, box, 0);
    const y = gapToBox(at, pitch, box, 1);
    return F.atMost(F.sqrt(squaredLength<D>(x, y, gapToBox(at, pitch, box, zAxis<D>()))), radiusOf<D>(at, pitch));
  }

  @inline reachesInside<D, Planes>(at: usize, pitch: i32, planes: Planes): Mask {
    const z = fieldOf(at, pitch, zAxis<D>());
    return planes.keepBalls<D>(fieldOf(at, pitch, 0), fieldOf(at, pitch, 1), z, radiusOf<D>(at, pitch));
  }

  @inline nearsRay<D>(at: usize, pitch: i32, ray: Ray): Mask {
    return ray.nearsBalls<D>(at, pitch, radiusOf<D>(at, pitch));
  }

  @inline touch<D>(at: usize, pitch: i32, cast: Cast, touch: Touch): i32 {
    const z = oneField(at, pitch, zAxis<D>());
    const radius = oneField(at, pitch, dimsOf<D>());
    return touchBall<D>(cast, oneField(at, pitch, 0), oneField(at, pitch, 1), z, radius, touch);
  }
}
