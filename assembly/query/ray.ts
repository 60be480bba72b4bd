import { F, Floats, I, Ints, M, Mask } from 'lanes';
import { Reals } from '../memory/run';
import { MISS } from '../select/list';
import { centre, high, low, radius, squaredLength, sum } from '../shape/item';
import { is3D, isPoint, isSphere, z } from '../shape/tags';
import { Link } from '../tree/node';
import { query } from './query';
import { Span } from './visitor';

/** `direction` has unit length. */
export function prepareRay(origin: Reals, direction: Reals, thickness: f32): void {
  for (let axis = 0; axis < 3; axis++) {
    query.point[axis] = origin[axis];
    query.direction[axis] = direction[axis];
    query.inverse[axis] = 1 / (direction[axis] + 0); // Adding 0 turns -0 into 0.
  }
  query.radius = thickness;
}

/** Where the ray enters or leaves a slab. NaN if it runs along that face, which `min` and `max` pass over. */
@inline function crossing(lo: Floats, hi: Floats, axis: i32, entering: bool): Floats {
  const origin = F.splatAt(query.point.at(axis));
  const thickness = F.splat(query.radius);
  const inverse = F.splatAt(query.inverse.at(axis));
  const toLow = F.sub(F.sub(lo, origin), thickness);
  const toHigh = F.add(F.sub(hi, origin), thickness);
  const backward = F.less(inverse, F.splat(0));
  return F.mul(entering ? F.choose(backward, toHigh, toLow) : F.choose(backward, toLow, toHigh), inverse);
}

/** The key of the distance at which the ray enters boxes. */
@inline function pierce<D>(loX: Floats, hiX: Floats, loY: Floats, hiY: Floats, loZ: Floats, hiZ: Floats): Ints {
  let enter = F.max(F.max(F.splat(0), crossing(loX, hiX, 0, true)), crossing(loY, hiY, 1, true));
  let exit = F.min(F.min(F.splat(f32.MAX_VALUE), crossing(loX, hiX, 0, false)), crossing(loY, hiY, 1, false));
  if (is3D<D>()) {
    enter = F.max(enter, crossing(loZ, hiZ, 2, true));
    exit = F.min(exit, crossing(loZ, hiZ, 2, false));
  }
  return I.choose(F.atMost(enter, exit), F.bits(enter), I.splat(MISS));
}

/** The same for balls whose centres lie at x, y, z from the origin, by their distance across the ray. */
@inline function pierceBall<D>(x: Floats, y: Floats, z: Floats, radius: Floats): Ints {
  const zero = F.splat(0);
  const dx = F.splatAt(query.direction.at(0));
  const dy = F.splatAt(query.direction.at(1));
  const dz = F.splatAt(query.direction.at(2));
  const along = sum<D>(F.mul(x, dx), F.mul(y, dy), F.mul(z, dz));
  const across = squaredLength<D>(F.sub(x, F.mul(along, dx)), F.sub(y, F.mul(along, dy)), F.sub(z, F.mul(along, dz)));
  const squaredRadius = F.mul(radius, radius);
  const squaredDepth = F.sub(squaredRadius, across);
  const ahead = M.and(F.atMost(zero, squaredDepth), F.atMost(zero, along));
  const key = I.choose(ahead, F.bits(F.max(zero, F.sub(along, F.sqrt(squaredDepth)))), I.splat(MISS));
  return I.zeroOr(F.atMost(squaredLength<D>(x, y, z), squaredRadius), key);
}

@inline function offset(at: usize, pitch: i32, axis: i32): Floats {
  return F.sub(centre(at, pitch, axis), F.splatAt(query.point.at(axis)));
}

/** Touched by a ray. A ball counts only where its own box does, so pruning by boxes is exact. */
@unmanaged
export class Ray {
  @inline get keyed(): bool {
    return true;
  }

  @inline get mayEnclose(): bool {
    return false;
  }

  @inline get span(): Span {
    return Span.Anywhere;
  }

  @inline item<D, S>(at: usize, pitch: i32, _slot: i32): Ints {
    // prettier-ignore
    const key = pierce<D>(
      low<D, S>(at, pitch, 0), high<D, S>(at, pitch, 0),
      low<D, S>(at, pitch, 1), high<D, S>(at, pitch, 1),
      low<D, S>(at, pitch, z<D>()), high<D, S>(at, pitch, z<D>()),
    );
    if (!isPoint<S>() && !isSphere<S>()) return key;
    const thickness = F.splat(query.radius);
    const reach = isPoint<S>() ? thickness : F.add(radius<D>(at, pitch), thickness);
    return I.max(key, pierceBall<D>(offset(at, pitch, 0), offset(at, pitch, 1), offset(at, pitch, z<D>()), reach));
  }

  @inline box<D>(link: Link): Ints {
    return pierce<D>(link.lows(0), link.highs(0), link.lows(1), link.highs(1), link.lows(z<D>()), link.highs(z<D>()));
  }

  @inline rank<D>(link: Link): Ints {
    return this.box<D>(link);
  }

  @inline encloses<D>(_link: Link): Mask {
    return I.splat(0);
  }
}
