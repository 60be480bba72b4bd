// Reading a vector of the caller's positions in place, in each of the ways that they can lie.

import { F, Floats, LANES } from 'lanes';
import { is3D, tag } from '../../base/tags';
import { squaredLength } from '../../base/vectors';

/** x, y, x, y, … */
// prettier-ignore
@unmanaged export class Paired { @inline get step(): usize { return 8; } }

/** All x, then all y, … */
// prettier-ignore
@unmanaged export class Planar { @inline get step(): usize { return 4; } }

/** Any other step, known only at run time. */
// prettier-ignore
@unmanaged export class Strided { @inline get step(): usize { return 0; } }

@inline function read<L>(at: usize, step: usize): Floats {
  return tag<L>().step == 4 ? F.load(at) : F.gather(at, step);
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
  if (tag<L>().step == 8) {
    const a = F.load(at);
    const b = F.load(at + LANES * 4);
    return squaredLength<D>(F.sub(F.evens(a, b), pointX), F.sub(F.odds(a, b), pointY), a);
  }
  const x = F.sub(read<L>(at, step), pointX);
  const y = F.sub(read<L>(at + between, step), pointY);
  return squaredLength<D>(x, y, is3D<D>() ? F.sub(read<L>(at + 2 * between, step), pointZ) : y);
}
