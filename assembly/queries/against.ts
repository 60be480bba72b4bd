// Pairs between two indexes. This one is searched for each item of the other, as the bindings have chosen.

import { ROWS_PER_PART } from '../base/limits';
import { Workload } from '../index/auto';
import { chargeWalk, prepareForBatch } from '../index/costs';
import { Index } from '../index/index';
import { Limit, NONE } from '../protocol';
import { bodyPage, candidates, isPartGoing, pairBuffer, probeBody, query } from '../workspace/workspace';
import { batch, isInBothMasks } from './batch';
import { listNearBody } from './near-body';
import { appendRow, postPairBuffer } from './pair-rows';
import { openBins } from './sorted-pairs';

/** The bindings fill the body page with the other index's next items in a range of ids, and return how many. */
@external('env', 'loadProbes')
declare function loadProbes(firstId: i32, endId: i32): i32;

export function prepareAgainst(index: Index): void {
  batch.planMasks(index);
  prepareForBatch(index, batch.totalRows, Workload.Local);
}

export function beginAgainst(index: Index): i32 {
  const idEnd = batch.probeIdEnd;
  pairBuffer.narrow = null;
  batch.isHeldBack = batch.isSorted && batch.isSwapped;
  if (batch.isHeldBack) openBins(index.items.idEnd, idEnd);
  else pairBuffer.open(postPairBuffer);
  // About as many ask in each part, however thinly they are spread over the ids. It has whole words of them.
  batch.idsPerPart = (ROWS_PER_PART * min(idEnd / max(batch.totalRows, 1), 1 << 20) + 32) & -32;
  if (batch.isTrial) batch.idsPerPart = Limit.TrialStride;
  return (idEnd + batch.idsPerPart - 1) / batch.idsPerPart;
}

export function runAgainst(index: Index, part: i32): void {
  const first = part * batch.idsPerPart;
  const end = first + (batch.isTrial ? 32 : batch.idsPerPart);
  for (let id = first - 1, count = 0; isPartGoing() && (count = loadProbes(id + 1, end)); id |= 31) {
    for (let i = 0; i < count && isPartGoing(); i++) {
      probeBody.splat(bodyPage.item(i));
      id = load<i32>(probeBody.idsAt);
      query.begin(batch.walkMask, NONE);
      if (batch.hasTwoMasks) query.recheck = isInBothMasks;
      listNearBody(index, batch.maxDistance, i32.MAX_VALUE);
      chargeWalk(index, 16 * candidates.count + 512);
      if (candidates.count)
        appendRow(id, candidates.ids, candidates.count, batch.isSwapped, batch.isSorted && !batch.isSwapped);
    }
  }
  pairBuffer.flush();
}
