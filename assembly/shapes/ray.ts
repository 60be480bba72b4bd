// A ray, and where it enters boxes and balls. Results are keys (see select/list.ts): a distance's bits, or MISS.

import { F, Floats, I, Ints, M } from 'lanes';
import { Reals, reals } from '../base/pointer';
import { is3D, zAxis } from '../base/tags';
import { squaredLength, sumOfAxes } from '../base/vectors';
import { MISS } from '../select/list';
import { fieldOf } from './fields';

export const RAY_BYTES = 48;

// prettier-ignore
@unmanaged
export class Ray {
  thickness: f32;

  @inline get origin(): Reals { return reals(changetype<usize>(this) + 4); }
  /** Of unit length. */
  @inline get direction(): Reals { return this.origin.from(3); }
  @inline get inverse(): Reals { return this.origin.from(6); }

  aim(origin: Reals, direction: Reals, thickness: f32): void {
    for (let axis = 0; axis < 3; axis++) {
      this.origin[axis] = origin[axis];
      this.direction[axis] = direction[axis];
      this.inverse[axis] = 1 / (direction[axis] + 0); // Adding 0 turns -0 into 0.
    }
    this.thickness = thickness;
  }

  /** Where it enters or leaves a slab. NaN if it runs along that face, which `F.min` and `F.max` pass over. */
  @inline private crossing(lo: Floats, hi: Floats, axis: i32, entering: bool): Floats {
    const origin = F.splatAt(this.origin.at(axis));
    const thickness = F.splat(this.thickness);
    const inverse = F.splatAt(this.inverse.at(axis));
    const toLow = F.sub(F.sub(lo, origin), thickness);
    const toHigh = F.add(F.sub(hi, origin), thickness);
    const backward = F.less(inverse, F.splat(0));
    return F.mul(entering ? F.choose(backward, toHigh, toLow) : F.choose(backward, toLow, toHigh), inverse);
  }

  @inline enterBoxes<D>(loX: Floats, hiX: Floats, loY: Floats, hiY: Floats, loZ: Floats, hiZ: Floats): Ints {
    let enter = F.max(F.splat(0), this.crossing(loX, hiX, 0, true));
    let exit = F.min(F.splat(f32.MAX_VALUE), this.crossing(loX, hiX, 0, false));
    enter = F.max(enter, this.crossing(loY, hiY, 1, true));
    exit = F.min(exit, this.crossing(loY, hiY, 1, false));
    if (is3D<D>()) {
      enter = F.max(enter, this.crossing(loZ, hiZ, 2, true));
      exit = F.min(exit, this.crossing(loZ, hiZ, 2, false));
    }
    return I.choose(F.atMost(enter, exit), F.bits(enter), I.splat(MISS));
  }

  /** Balls around the centres of items. It goes by their distance across the ray, which stays accurate far away. */
  @inline enterBalls<D>(at: usize, pitch: i32, radius: Floats): Ints {
    const x = F.sub(fieldOf(at, pitch, 0), F.splatAt(this.origin.at(0)));
    const y = F.sub(fieldOf(at, pitch, 1), F.splatAt(this.origin.at(1)));
    const z = F.sub(fieldOf(at, pitch, zAxis<D>()), F.splatAt(this.origin.at(2)));
    const dx = F.splatAt(this.direction.at(0));
    const dy = F.splatAt(this.direction.at(1));
    const dz = F.splatAt(this.direction.at(2));
    const zero = F.splat(0);
    const along = sumOfAxes<D>(F.mul(x, dx), F.mul(y, dy), F.mul(z, dz));
    const across = squaredLength<D>(F.sub(x, F.mul(along, dx)), F.sub(y, F.mul(along, dy)), F.sub(z, F.mul(along, dz)));
    const squaredRadius = F.mul(radius, radius);
    const squaredDepth = F.sub(squaredRadius, across);
    const isAhead = M.and(F.atMost(zero, squaredDepth), F.atMost(zero, along));
    const key = I.choose(isAhead, F.bits(F.max(zero, F.sub(along, F.sqrt(squaredDepth)))), I.splat(MISS));
    const startsInside = F.atMost(squaredLength<D>(x, y, z), squaredRadius);
    return I.zeroOr(startsInside, key);
  }
}
