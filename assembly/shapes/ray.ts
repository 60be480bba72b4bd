// A ray, and where it enters boxes and balls. Results are keys (see select/list.ts): a distance's bits, or MISS.

import { F, Floats, I, Ints, LANES, M } from 'lanes';
import { Box } from '../base/box';
import { LARGEST, SLACK, TINY, fastMin } from '../base/numbers';
import { Reals, reals } from '../base/pointer';
import { is3D, zAxis } from '../base/tags';
import { squaredLength, sumOfAxes } from '../base/vectors';
import { MISS } from '../select/list';
import { fieldOf, squaredCentreDistance } from './fields';

/** The struct, and four vectors of three. */
export const RAY_BYTES = 80;

// prettier-ignore
@unmanaged
export class Ray {
  radius: f32;
  /** What bounds are grown by, which is at least the radius. */
  thickness: f32;
  /** Of a sweep. That of a ray is infinite. */
  length: f32;

  /** Whether it is a ball's path. Otherwise its radius grows a box into a larger one, with square corners. */
  @inline get isSweep(): bool { return this.length < Infinity; }
  @inline get origin(): Reals { return reals(changetype<usize>(this) + 16); }
  /** Of unit length. */
  @inline get direction(): Reals { return this.origin.from(4); }
  @inline get inverse(): Reals { return this.origin.from(8); }
  /** Of a sweep. */
  @inline get end(): Reals { return this.origin.from(12); }

  /** It reads a fourth number after each vector, and ignores it. */
  @inline aim(origin: Reals, direction: Reals, radius: f32): void {
    for (let axis = 0; axis < 3; axis += LANES) this.setAxes(axis, F.gather(origin.at(axis), 4), F.gather(direction.at(axis), 4));
    this.radius = this.thickness = radius;
    this.length = Infinity;
  }

  /** The same for a sweep. Its bounds are grown by more than any rounding, so that only the exact tests decide. */
  aimBetween(from: Reals, to: Reals, radius: f32): void {
    // The squares of differences between float32s neither overflow nor underflow in float64.
    const x = <f64>to[0] - <f64>from[0];
    const y = <f64>to[1] - <f64>from[1];
    const z = <f64>to[2] - <f64>from[2];
    const length = sqrt(x * x + y * y + z * z);
    const scale = length > 0 ? 1 / length : 0;
    this.direction[0] = length > 0 ? <f32>(x * scale) : 1;
    this.direction[1] = <f32>(y * scale);
    this.direction[2] = <f32>(z * scale);
    for (let axis = 0; axis < 3; axis += LANES) {
      this.setAxes(axis, F.gather(from.at(axis), 4), F.gather(this.direction.at(axis), 4));
      F.store(this.end.at(axis), F.gather(to.at(axis), 4));
    }
    this.radius = radius;
    this.length = <f32>length;
    this.thickness = radius + (abs(from[0]) + abs(from[1]) + abs(from[2]) + <f32>length + radius) * (SLACK / 2);
  }

  @inline private setAxes(axis: i32, origin: Floats, direction: Floats): void {
    F.store(this.origin.at(axis), origin);
    F.store(this.direction.at(axis), direction);
    // Adding 0 turns -0 into 0.
    F.store(this.inverse.at(axis), F.div(F.splat(1), F.add(direction, F.splat(0))));
  }

  /**
   * Finds a box that the bounds of every item hit within `length` are sure to touch, if none is larger than `size`.
   * It writes a word past the box.
   */
  @inline findBounds(length: f32, size: f32, box: Box): void {
    // No item is farther away than the cap, and finite sides keep NaN out of the arithmetic.
    length = fastMin(length, 16 * LARGEST);
    const spread = F.splat(length + this.thickness + size);
    for (let axis = 0; axis < 3; axis += LANES) {
      const start = F.load(this.origin.at(axis));
      const end = F.add(start, F.mul(F.splat(length), F.load(this.direction.at(axis))));
      const error = F.add(F.mul(F.add(F.abs(start), spread), F.splat(4 * SLACK)), F.splat(4 * TINY));
      const reach = F.add(F.splat(this.thickness), error);
      F.store(box.lo.at(axis), F.sub(F.min(start, end), reach));
      F.store(box.hi.at(axis), F.add(F.max(start, end), reach));
    }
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
    const startsInside = F.atMost(squaredLength<D>(x, y, z), squaredRadius);
    if (!M.bits(M.or(isAhead, startsInside))) return I.splat(MISS);
    let entry = F.max(zero, F.sub(along, F.sqrt(squaredDepth)));
    // Rounding must not lose a ball that a sweep ends in. A ray's length is infinite, so its stale end changes nothing.
    const endsInside = F.atMost(squaredCentreDistance<D>(at, pitch, this.end.at(0), 4), squaredRadius);
    entry = F.choose(endsInside, F.min(entry, F.splat(this.length)), entry);
    return I.zeroOr(startsInside, I.choose(isAhead, F.bits(entry), I.splat(MISS)));
  }
}
