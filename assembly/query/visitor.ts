// A visitor is a tag class that says what a query means by "passes":
//
//   item<D, S>(at, pitch, slot)   the keys of a vector of items; those above the bound fail
//   box<D>(link)                  for a vector of boxes, a key that no item inside can beat
//   rank<D>(link)                 the same for a best-first search; only visitors with distances have it
//   encloses<D>(link)             the boxes whose items all pass; asked only if `mayEnclose`
//   keyed                         whether the list needs the keys
//   span                          how a grid finds the cells to look at
//
// Walks are generic in the visitor, so its tests are inlined into them.

import { I, Ints, Mask } from 'lanes';
import { MISS } from '../select/list';

export const enum Span {
  /** Within the bound of the probe. */
  Ball,
  /** Touching the query's region. */
  Region,
  /** Wherever the box test passes. */
  Anywhere,
}

/** The key of a test with no distance. */
@inline export function passes(hit: Mask): Ints {
  return I.zeroOr(hit, I.splat(MISS));
}
