// A predicate is a tag class (see base/tags.ts) that says which items a query wants. Walks and the loop over items
// are generic in it, so its tests are inlined into them. Tests return keys (see select/list.ts), and whatever has a
// key above `query.maxKey` fails.
//
//   item<D, S>(at, pitch, slot)   the keys of a vector of items of shape S
//   hasKeys                       whether the candidates need those keys, or only their ids
//   bounds<D>(boxes)              for a vector of boxes, a key that no item inside can beat
//   priority<D>(boxes)            the same for a best-first search; only predicates with distances have it
//   encloses<D>(boxes)            the boxes whose items all pass; asked only if `canEnclose`
//   coverage                      where passing items can lie, for the structures that have no boxes to test

import { I, Ints, Mask } from 'lanes';
import { MISS } from '../select/list';

export const enum Coverage {
  /** No farther from `query.probeBounds` than the distance in `query.maxKey`. */
  NearProbe,
  /** Touching `query.region`. */
  Region,
  /** Wherever the test of bounds passes. */
  Anywhere,
}

/** The key for a test with no distance. */
@inline export function keyOfHit(isHit: Mask): Ints {
  return I.zeroOr(isHit, I.splat(MISS));
}
