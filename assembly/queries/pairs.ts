// `pairs`: choosing how to find them, and whether they need sorting afterwards.

import { JOIN_PART_SIZE, PART_SIZE } from '../base/limits';
import { Workload } from '../index/auto';
import { prepareForBatch } from '../index/costs';
import { countParts } from '../index/groups';
import { Index } from '../index/index';
import { countJoinParts, joinPart } from '../index/join';
import { narrowPairs } from '../predicates/narrow';
import { pairBuffer, partCost, query } from '../workspace/workspace';
import { batch, countInMasks, prepareJoin } from './batch';
import { isHeap } from './heap';
import { keepPairsBetween, postPairBuffer } from './pair-rows';
import { findPairsById } from './pairs-by-id';
import { openBins } from './sorted-pairs';

/** The second side of `between` asks in place of the first if it has fewer items by this factor. */
const SWAP_RATIO = 2;

// One item's query costs about as much as a join spends on so many items: in a grid, and in a tree.
const JOINED_PER_QUERY = 6;
const JOINED_PER_TREE_QUERY = 3;

// A join finds the pairs within each side of `between` too. Queries are quicker once it drops more of those than this.
const DROPPED_PER_ITEM = 12;
const DROPPED_PER_KEPT = 2;

/** Calls for which such a join is not tried again after one has been given up. */
const JOIN_COOLDOWN = 1024;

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

function plan(index: Index): void {
  batch.isById = batch.isSwapped = false;
  if (!batch.isSymmetric) {
    planById(index, true);
    index.joinCooldown = max(index.joinCooldown - 1, 0);
    const joinedPerQuery = index.isAuto || index.isGrid ? JOINED_PER_QUERY : JOINED_PER_TREE_QUERY;
    if (index.joinCooldown || joinedPerQuery * batch.rowCount <= index.items.size)
      return prepareForBatch(index, batch.rowCount, Workload.Local);
    batch.isById = false;
  }
  prepareJoin(index, batch.rowMask | batch.candidateMask);
  if (index.isScan) planById(index, false);
}

/** Returns false if the answer is sure to be too large. */
export function preparePairs(index: Index): bool {
  plan(index);
  return !batch.isSymmetric || !isHeap(index);
}

@inline function isJoinOfSides(): bool {
  return !batch.isSymmetric && !batch.isById;
}

function narrowToSides(): void {
  const found = pairBuffer.count;
  keepPairsBetween();
  pairBuffer.excess += found - (1 + DROPPED_PER_KEPT) * pairBuffer.count;
  if (pairBuffer.excess > DROPPED_PER_ITEM * JOIN_PART_SIZE) partCost.isAbandoned = true;
  if (query.items.isOriented) narrowPairs();
}

/** After a part that stopped early: if it was joining two sides, the batch must begin again with a query for each item. */
@inline export function giveUpJoinOfSides(index: Index): bool {
  if (!isJoinOfSides()) return false;
  batch.isById = true;
  index.joinCooldown = JOIN_COOLDOWN;
  return true;
}

export function beginPairs(index: Index): i32 {
  const idEnd = index.items.idEnd;
  pairBuffer.narrow = isJoinOfSides() ? narrowToSides : index.items.isOriented ? narrowPairs : null;
  // Pairs that are found by their first id come in order.
  batch.isHeldBack = batch.isSorted && (!batch.isById || batch.isSwapped);
  if (batch.isHeldBack) openBins(idEnd, idEnd);
  else pairBuffer.open(postPairBuffer);
  return batch.isById ? (idEnd + batch.idsPerPart - 1) / batch.idsPerPart : countJoinParts(index);
}

export function runPairs(index: Index, part: i32): void {
  pairBuffer.excess = 0;
  if (batch.isById) findPairsById(index, part);
  else joinPart(index, part, batch.rowMask | batch.candidateMask, batch.maxDistance);
  pairBuffer.flush();
}
