// Exports for a filter that accepts few: the ids to ask it about, and those that it accepts in order of distance.

import { countBits } from '../base/bitset';
import { BUFFER_SLOTS } from '../base/limits';
import { copyWords } from '../base/pointer';
import { Index } from '../index/index';
import { itemLoop } from '../predicates/item-loop';
import { Near } from '../predicates/near';
import { testOneRange } from '../predicates/ranges';
import { Arg } from '../protocol';
import { sort } from '../select/sort';
import { Collector } from '../workspace/query';
import { candidates, itemBuffer, query } from '../workspace/workspace';
import { enter, intArgs, questionArg } from './arguments';
import { askFromPoint } from './single';

/** Fills Area.Ids with a bit for each id up to the highest, set for the items in a mask, and returns how many those are. */
export function markMasked(index: Index, mask: i32): i32 {
  const items = index.items;
  let count = 0;
  for (let first = 0; first < items.idEnd; first += 32)
    count += countBits((index.scratchLayout.ids[first >> 5] = items.inBothMasks(first, mask, mask)));
  return count;
}

/** Answers `nearest` as if the first `count` of Area.Ids were the only items, and returns the answer's count. */
export function rankListed(index: Index, count: i32): i32 {
  const items = index.items;
  enter(index);
  askFromPoint(index, questionArg);
  query.begin(intArgs[Arg.Mask], intArgs[Arg.Exclude]);
  query.useCollector(Collector.List, intArgs[Arg.Distance]);
  // The candidates overwrite the list, but only as far as it has been read.
  candidates.count = 0;
  for (let first = 0; first < count; first += BUFFER_SLOTS) {
    const length = min(count - first, BUFFER_SLOTS);
    copyWords(itemBuffer.ids, candidates.ids.from(first), length);
    itemBuffer.loadByIds(items, length);
    testOneRange(itemLoop<Near>(items), itemBuffer, 0, length);
  }
  sort(candidates, intArgs[Arg.Limit], true);
  candidates.zeroNegativeKeys();
  return candidates.count;
}
