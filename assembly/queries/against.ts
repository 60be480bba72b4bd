// Pairs between two indexes. This one is searched for each item of the other, which the bindings have chosen as the smaller.

import { Workload } from '../index/auto';
import { chargeWalk, prepareIndex } from '../index/costs';
import { Index } from '../index/index';
import { NONE } from '../protocol';
import { bodyPage, candidates, isPartGoing, pairBuffer, probeBody, query } from '../workspace/workspace';
import { batch, isInBothMasks } from './batch';
import { listNearBody } from './near-body';
import { appendRow, postPairBuffer } from './pair-rows';
import { postSortedPairs } from './sorted-pairs';

/** The bindings fill the body page with the other index's next items, from this id on, and return how many. */
@external('env', 'loadProbes')
declare function loadProbes(firstId: i32): i32;

export function prepareAgainst(index: Index): void {
  batch.planMasks(index);
  prepareIndex(index, batch.totalRows, Workload.Local);
}

function findPairs(index: Index): void {
  for (let id = -1, count = 0; isPartGoing() && (count = loadProbes(id + 1)); id |= 31) {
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

/** The whole query is one part. */
export function runAgainst(index: Index): void {
  pairBuffer.narrow = null;
  if (batch.isSorted && batch.isSwapped) return postSortedPairs(index, batch.probeIdEnd, findPairs);
  pairBuffer.open(postPairBuffer);
  findPairs(index);
}
