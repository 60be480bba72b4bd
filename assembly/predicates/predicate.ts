// A predicate is a tag class (see base/tags.ts) that says which items a query wants. Walks and the loop over items
// are generic in it, so its tests are inlined into them. Whatever has a key (see select/list.ts) above `ctx.maxKey` fails.
//
//   output                 what the candidates get
//   item<D, S>(…, at, …)   for a vector of items of shape S: their keys, if the output has keys, or else which pass
//   bounds<D>(…, boxes)    for a vector of boxes, a key that no item inside can beat
//   priority<D>(…, boxes)  the same for a best-first search; only predicates with distances have it
//   encloses<D>(…, boxes)  the boxes whose items all pass; asked only if `canEnclose`
//   coverage               where passing items can lie, for the structures that have no boxes to test
//
// One that is only ever used for its loop over items, on another predicate's walk, needs just the first two.

import { I, Ints, Mask } from 'lanes';
import { MISS } from '../select/list';

export const enum Output {
  KeysAndIds,
  Ids,
  /** In place of the ids. */
  Slots,
}

export const enum Coverage {
  /** No farther from `ctx.probeBounds` than the distance in `ctx.maxKey`. */
  NearProbe,
  /** Touching `ctx.region`. */
  Region,
  /** Touching `ctx.region`, which may be vast, and wherever the test of bounds passes. */
  Anywhere,
}

/** The key for a test with no distance. */
@inline export function keyOfHit(isHit: Mask): Ints {
  return I.zeroOr(isHit, I.splat(MISS));
}
