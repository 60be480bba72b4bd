// With `between` as well as `mask`, a candidate must be in two masks. Walks prune by one, so that is the
// rarer of them, and a veto sees to the other.

import { intArgs } from '../memory/args';
import { Items, countBits } from '../memory/items';
import { Arg } from '../protocol';
import { query } from './query';

function countIn(items: Items, mask: i32): i32 {
  let count = 0;
  for (let first = 0; first < items.span; first += 32)
    count += countBits(items.present[first >> 5] & items.inMask(first, mask));
  return count;
}

@inline export function hasTwoMasks(): bool {
  return intArgs[Arg.Mask] != -1 && intArgs[Arg.Mask] != intArgs[Arg.CandidateMask];
}

/** Readies `isMasked`, and returns the mask to walk by. */
export function chooseMask(items: Items): i32 {
  const candidates = intArgs[Arg.CandidateMask];
  query.layers = items.layers;
  return hasTwoMasks() && countIn(items, intArgs[Arg.Mask]) < countIn(items, candidates)
    ? intArgs[Arg.Mask]
    : candidates;
}

export function isMasked(id: i32): bool {
  return !(query.layers[id] & intArgs[Arg.Mask] && query.layers[id] & intArgs[Arg.CandidateMask]);
}
