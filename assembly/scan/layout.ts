// Reading a vector of the caller's positions in place, in each of the ways that they can lie.

import { F, Floats } from 'lanes';
import { squaredLength } from '../shape/item';
import { is3D, tag } from '../shape/tags';

/** x, y, x, y, … */
@unmanaged
export class Zipped {
  @inline step(_step: usize): usize {
    return 8;
  }

  @inline read(at: usize, _step: usize, _between: usize, axis: i32): Floats {
    return F.unzip(at, axis);
  }
}

/** All x, then all y, … */
@unmanaged
export class Planar {
  @inline step(_step: usize): usize {
    return 4;
  }

  @inline read(at: usize, _step: usize, between: usize, axis: i32): Floats {
    return F.load(at + <usize>axis * between);
  }
}

@unmanaged
export class Strided {
  @inline step(step: usize): usize {
    return step;
  }

  @inline read(at: usize, step: usize, between: usize, axis: i32): Floats {
    return F.gather(at + <usize>axis * between, step);
  }
}

/** From the items whose first x is `at` to a point. Items are `step` bytes apart, and axes `between`. */
@inline export function squaredDistances<L, D>(
  at: usize,
  step: usize,
  between: usize,
  pointX: Floats,
  pointY: Floats,
  pointZ: Floats,
): Floats {
  const x = F.sub(tag<L>().read(at, step, between, 0), pointX);
  const y = F.sub(tag<L>().read(at, step, between, 1), pointY);
  return squaredLength<D>(x, y, is3D<D>() ? F.sub(tag<L>().read(at, step, between, 2), pointZ) : y);
}
