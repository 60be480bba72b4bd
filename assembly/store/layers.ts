// Testing items' layers against a query's mask.

import { I, Ints, Mask } from 'lanes';

/** The lanes that have none of a mask's layers. */
@inline export function lacks(layers: Ints, mask: Ints): Mask {
  return I.equal(I.and(layers, mask), I.splat(0));
}
