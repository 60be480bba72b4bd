// Pairs by one query for each item of one side, in order of id. That suits `between` where one side is few,
// and a scan, which has no groups.

import { I, LANES, M } from 'lanes';
import { chargeWalk } from '../index/costs';
import { Index } from '../index/index';
import { walk } from '../index/walk';
import { radiusLoop } from '../predicates/item-loop';
import { Near, setProbeToItem } from '../predicates/near';
import { Collector } from '../workspace/query';
import { candidates, isPartGoing, query, scratch } from '../workspace/workspace';
import { batch, isInBothMasks } from './batch';
import { appendRow } from './pair-rows';

/** Where either item could come first, the lower id does. */
@inline function isPair(first: i32, second: i32): bool {
  const firstLayers = batch.layers[first];
  const secondLayers = batch.layers[second];
  if (!(firstLayers & batch.mask && firstLayers & batch.rowMask && isInBothMasks(second))) return false;
  return first < second || !(secondLayers & batch.rowMask) || !(firstLayers & batch.candidateMask);
}

/** Of the candidates, keeps those that pair with the item that asks, and returns how many. */
@inline function keepPartners(id: i32): i32 {
  const ids = candidates.ids;
  const count = candidates.count;
  let kept = 0;
  if (batch.isSymmetric) {
    for (let i = 0; i < count; i += LANES) {
      const others = I.load(ids.at(i));
      const later = M.bits(M.and(M.first(count - i), I.less(I.splat(id), others)));
      I.pack(ids.at(kept), others, I.packing(later));
      kept += M.count(later);
    }
    return kept;
  }
  for (let i = 0; i < count; i++) {
    const other = (ids[kept] = ids[i]);
    kept += i32(isPair(batch.isSwapped ? other : id, batch.isSwapped ? id : other));
  }
  return kept;
}

/** Readies a query for the other items in a mask that are within the batch's distance of one. */
@inline export function beginNearItem(index: Index, id: i32, mask: i32, needsBothMasks: bool): void {
  candidates.count = 0;
  setProbeToItem(index.items, id);
  query.begin(mask, id);
  if (needsBothMasks) query.recheck = isInBothMasks;
  query.useTest(radiusLoop(index.items));
  query.setDistance(batch.maxDistance);
  query.useCollector(Collector.List, batch.maxKey);
}

/** Lists them as the candidates. */
export function listNearItem(index: Index, id: i32, mask: i32, needsBothMasks: bool): void {
  beginNearItem(index, id, mask, needsBothMasks);
  walk<Near>(index);
  chargeWalk(index, 16 * candidates.count + 512);
}

function findPairsOf(index: Index, id: i32): void {
  const isSwapped = batch.isSwapped;
  listNearItem(index, id, isSwapped ? batch.rowMask : batch.walkMask, false);
  appendRow(id, candidates.ids, keepPartners(id), isSwapped, batch.isSorted && !isSwapped);
}

/** Fills the pair buffer with the pairs of the items that ask in one part of the ids. */
export function findPairsById(index: Index, part: i32): void {
  const items = index.items;
  const from = part * batch.idsPerPart;
  const to = min(from + batch.idsPerPart, items.idEnd);
  const ids = scratch.allocate(min(to - from, batch.rowCount) + 32);
  const mask = batch.isSwapped ? batch.candidateMask : batch.rowMask;
  const count = index.layerSummary.list(items, from, to, mask, batch.mask, ids, i32.MAX_VALUE);
  for (let i = 0; i < count && isPartGoing(); i++) findPairsOf(index, ids[i]);
  scratch.free(ids);
}
