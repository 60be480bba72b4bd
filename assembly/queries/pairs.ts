// `pairs`: choosing how to find them, and whether they need sorting afterwards.

import { PART_SIZE } from '../base/limits';
import { Workload } from '../index/auto';
import { prepareIndex } from '../index/costs';
import { countParts } from '../index/groups';
import { Index } from '../index/index';
import { countJoinParts, joinPart } from '../index/join';
import { narrowPairs } from '../predicates/narrow';
import { pairBuffer } from '../workspace/workspace';
import { batch, countInMasks } from './batch';
import { postPairBuffer } from './pair-rows';
import { findPairsById } from './pairs-by-id';
import { openBins } from './sorted-pairs';

/** The second side of `between` asks in place of the first if it has fewer items by this factor. */
const SWAP_RATIO = 4;

/** Plans one query for each item of one side. */
function planById(index: Index, maySwap: bool): void {
  // Both sides are first counted only so far, so that a few items among very many cost little.
  let firsts = countInMasks(index, batch.rowMask, batch.mask, PART_SIZE);
  let seconds = maySwap ? countInMasks(index, batch.candidateMask, batch.mask, PART_SIZE) : index.items.size;
  if (firsts >= PART_SIZE && SWAP_RATIO * seconds > firsts) {
    firsts = countInMasks(index, batch.rowMask, batch.mask, i32.MAX_VALUE);
    if (maySwap) seconds = countInMasks(index, batch.candidateMask, batch.mask, firsts / SWAP_RATIO + 1);
  }
  batch.isSwapped = maySwap && SWAP_RATIO * seconds <= firsts;
  const askers = batch.isSwapped ? seconds : firsts;
  batch.isById = true;
  batch.rowCount = askers;
  // About as many ask in each part, however thinly they are spread over the ids.
  batch.idsPerPart = PART_SIZE * max(min(index.items.idEnd / max(askers, 1), countParts(index.items.idEnd)), 1);
  batch.planMasks(index);
}

export function preparePairs(index: Index): void {
  batch.isById = batch.isSwapped = false;
  if (!batch.isSymmetric) {
    planById(index, true);
    return prepareIndex(index, batch.rowCount, Workload.Local);
  }
  index.pairDistance = batch.maxDistance;
  prepareIndex(index, index.items.size, Workload.Pairs);
  if (index.isScan) planById(index, false);
}

export function beginPairs(index: Index): i32 {
  const idEnd = index.items.idEnd;
  pairBuffer.narrow = index.items.isOriented ? narrowPairs : null;
  // Pairs that are found by their first id come in order.
  batch.isHeldBack = batch.isSorted && (!batch.isById || batch.isSwapped);
  if (batch.isHeldBack) openBins(idEnd, idEnd);
  else pairBuffer.open(postPairBuffer);
  return batch.isById ? (idEnd + batch.idsPerPart - 1) / batch.idsPerPart : countJoinParts(index);
}

export function runPairs(index: Index, part: i32): void {
  if (batch.isById) findPairsById(index, part);
  else joinPart(index, part, batch.mask, batch.maxDistance);
  pairBuffer.flush();
}
