// Exports for sharing a batch among threads. A *helper* has a memory of its own, into which the caller's regions are copied
// once the batch has begun. It runs some of the parts there, and what they post is brought back to the caller's outbox.

import { ROWS_PER_PART } from '../base/limits';
import { Index } from '../index/index';
import { addIndexRegions, addRegion, regions } from '../index/regions';
import { QueryKind } from '../protocol';
import { batch } from '../queries/batch';
import { postPairBuffer, takePairs } from '../queries/pair-rows';
import { takeRows } from '../queries/rows';
import { takeRecords } from '../queries/sums/merge';
import { table } from '../queries/sums/table';
import { pairBuffer, partCost, query, scratch } from '../workspace/workspace';

/** Lists in Area.SpillPage the regions that parts read, in order: of the index that is searched, or of the one whose items ask. */
export function listRegions(index: Index, kind: QueryKind, isSearched: bool): void {
  regions[0] = 1;
  if (isSearched) addRegion(0, __heap_base);
  const isJoin = kind == QueryKind.Pairs && !batch.isById;
  addIndexRegions(index, !isJoin || pairBuffer.narrow != null, isSearched);
  if (isSearched) addRegion(scratch.bottom.at(0), batch.inputsEnd.at(0));
}

/** Very roughly, the nanoseconds that the part just run has taken. */
export function estimateWork(kind: QueryKind): i32 {
  const tested = min(partCost.tested, 1 << 24);
  const pairs = min(pairBuffer.found, 1 << 24);
  if (kind == QueryKind.Sums) return tested + 8 * pairs;
  if (kind == QueryKind.Pairs && !batch.isById) return tested + (query.items.isOriented ? 50 * pairs : 0);
  return (kind == QueryKind.Each ? 4 : 2) * tested + 150 * ROWS_PER_PART;
}

/** Readies a helper's copy. It holds back nothing but sums. */
export function beginHelping(kind: QueryKind): void {
  if (kind == QueryKind.Sums) return table.open(table.first, table.end);
  batch.isHeldBack = false;
  pairBuffer.open(postPairBuffer);
}

/** In a batch whose answer is held back, takes what a helper has posted. */
export function takePosted(kind: QueryKind, count: i32, headCount: i32): void {
  if (kind == QueryKind.Sums) takeRecords(headCount);
  else if (kind == QueryKind.Neighbors) takeRows(headCount);
  else takePairs(count >> 1);
}
