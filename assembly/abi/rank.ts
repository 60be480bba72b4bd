// Exports for a filter that accepts few: the ids to ask it about, and those that it accepts in order of distance.

import { countBits } from '../base/bitset';
import { BUFFER_SLOTS } from '../base/limits';
import { copyWords } from '../base/pointer';
import { Context } from '../context/context';
import { Keeping } from '../context/query';
import { Index } from '../index/index';
import { testOneRange } from '../predicates/ranges';
import { aimAtPoint } from '../queries/nearest';
import { sort } from '../select/sort';
import { enter } from './enter';

/** Fills Area.Ids with a bit for each id up to the highest, set for the items in a mask, and returns how many those are. */
export function markMasked(ctx: Context, index: Index, mask: i32): i32 {
  const items = index.items;
  let count = 0;
  for (let first = 0; first < items.idEnd; first += 32)
    count += countBits((ctx.candidates.ids[first >> 5] = items.inBothMasks(first, mask, mask)));
  return count;
}

/** Answers `nearest` as if the first `count` of Area.Ids were the only items, and returns the answer's count. */
export function rankListed(ctx: Context, index: Index, count: i32): i32 {
  const candidates = ctx.candidates;
  const items = index.items;
  enter(ctx, index);
  ctx.begin(ctx.args.mask, ctx.args.exclude);
  aimAtPoint(ctx, false);
  ctx.keepBy(Keeping.List, ctx.args.maxKey);
  // The candidates overwrite the list, but only as far as it has been read.
  for (let first = 0; first < count; first += BUFFER_SLOTS) {
    const length = min(count - first, BUFFER_SLOTS);
    copyWords(ctx.itemBuffer.ids, candidates.ids.from(first), length);
    ctx.itemBuffer.loadByIds(items, 0, length);
    testOneRange(ctx, ctx.test, ctx.itemBuffer, 0, length);
  }
  sort(candidates, ctx.args.limit, true);
  candidates.zeroNegativeKeys();
  return candidates.count;
}
