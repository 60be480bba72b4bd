// Pairs by one query for each first item, in order of id. That suits `between`, where the first items are often few;
// a scan, which has no groups; and more pairs than can be sorted at once.

import { I, LANES } from 'lanes';
import { PART_SIZE } from '../base/limits';
import { chargeWalk } from '../index/costs';
import { Index } from '../index/index';
import { walk } from '../index/walk';
import { itemLoop } from '../predicates/item-loop';
import { Near, setProbeToItem } from '../predicates/near';
import { sortById } from '../select/sort';
import { Collector } from '../workspace/query';
import { candidates, isPartGoing, itemBuffer, outbox, query } from '../workspace/workspace';
import { batch, isInBothMasks } from './batch';

/** A recheck. The first item is `query.exclude`. Where either item could come first, the lower id does. */
function canComeSecond(id: i32): bool {
  const first = query.exclude;
  if (!isInBothMasks(id)) return false;
  return id > first || !(batch.layers[id] & batch.rowMask) || !(batch.layers[first] & batch.candidateMask);
}

function postPairsOf(index: Index, id: i32): void {
  if (!itemBuffer.loadOne(index.items, id, 0)) return;
  setProbeToItem(itemBuffer, 0);
  candidates.count = 0;
  query.begin(batch.walkMask, id);
  query.recheck = canComeSecond;
  query.useCollector(Collector.List, batch.maxKey);
  walk<Near>(index);
  chargeWalk(index, 32 * candidates.count + 512);

  if (batch.isSorted) sortById(candidates, candidates.count);
  for (let i = 0; i < candidates.count; i += LANES) I.store(candidates.keys.at(i), I.splat(id));
  outbox.postPairs(candidates.keys, candidates.ids, candidates.count);
}

export function runPairsById(index: Index, part: i32): void {
  const items = index.items;
  query.useTest(itemLoop<Near>(items));
  for (let first = part * PART_SIZE, end = min(first + PART_SIZE, items.idEnd); first < end; first += 32) {
    for (let bits = items.inBothMasks(first, batch.rowMask, batch.mask); bits && isPartGoing(); bits &= bits - 1) {
      postPairsOf(index, first + ctz(bits));
    }
  }
}
