// Reading a vector of the caller's positions in place, in each of the ways that they can lie.

import { F, Floats, LANES } from 'lanes';
import { is3D, tag } from '../../base/tags';
import { squaredLength } from '../../base/vectors';
import { Items } from '../../store/items';

/** x, y, x, y, … */
// prettier-ignore
@unmanaged export class Paired { @inline get step(): usize { return 8; } @inline get isListed(): bool { return false; } }

/** All x, then all y, … */
// prettier-ignore
@unmanaged export class Planar { @inline get step(): usize { return 4; } @inline get isListed(): bool { return false; } }

/** Any other step, known only at run time. */
// prettier-ignore
@unmanaged export class Strided { @inline get step(): usize { return 0; } @inline get isListed(): bool { return false; } }

/** Any step, by way of the list of ids. */
// prettier-ignore
@unmanaged export class Listed { @inline get step(): usize { return 0; } @inline get isListed(): bool { return true; } }

/** The bytes from one entry to the next. */
@inline export function entryStep<L>(items: Items): usize {
  return tag<L>().isListed ? 4 : tag<L>().step || items.positionStep;
}

/** The address of an entry's x, or of its id if it is listed. */
@inline export function entryAddress<L>(items: Items, entry: i32): usize {
  return tag<L>().isListed ? items.notes.ids.at(entry) : items.address(0, entry);
}

/** A coordinate of the entries from the one `at`. It lies `offset` bytes past x, and id 0's x is at `origin`. */
@inline function coordinates<L>(at: usize, origin: usize, step: usize, offset: usize): Floats {
  if (tag<L>().isListed) return F.lookUp(origin + offset, step, at);
  return tag<L>().step == 4 ? F.load(at + offset) : F.gather(at + offset, step);
}

/** From the entries from the one `at` to a point. Ids are `step` bytes apart, and axes `between`. */
@inline export function squaredDistances<L, D>(
  at: usize,
  origin: usize,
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
  const x = F.sub(coordinates<L>(at, origin, step, 0), pointX);
  const y = F.sub(coordinates<L>(at, origin, step, between), pointY);
  return squaredLength<D>(x, y, is3D<D>() ? F.sub(coordinates<L>(at, origin, step, 2 * between), pointZ) : y);
}
