// `pairs`: all within a distance, by joining the structure with itself. Each item meets only those in earlier slots, so
// a pair arises once.

import { BUFFER_SLOTS, MAX_GROUP } from '../base/limits';
import { copyVectors } from '../base/pointer';
import { Workload } from '../index/auto';
import { chargeWalk, prepareIndex } from '../index/costs';
import { countGroupParts, countParts, joinPart } from '../index/groups';
import { Index } from '../index/index';
import { itemLoop } from '../predicates/item-loop';
import { Join, QUAD, join } from '../predicates/pair-loop';
import { SlotsInRegion } from '../predicates/region';
import { NONE } from '../protocol';
import { Columns, ID } from '../store/columns';
import { RangeTest } from '../workspace/query';
import { DRIVER_MEMORY, candidates, isPartGoing, itemBuffer, partCost, query } from '../workspace/workspace';
import { batch, countInMasks } from './batch';
import { bufferGroup, findHalo } from './halo';
import { runPairsById } from './pairs-by-id';

@unmanaged
class State {
  haloTest: RangeTest;
  /** The halo takes only the slots before this. */
  haloEnd: i32;
}

/** It follows the join, which is the driver's too. */
const state = changetype<State>(DRIVER_MEMORY + offsetof<Join>());

function testEarlier(columns: Columns, start: i32, end: i32): void {
  if (start < state.haloEnd) state.haloTest(columns, start, min(end, state.haloEnd));
}

function joinGroup(context: usize, start: i32, end: i32): bool {
  const index = changetype<Index>(context);
  const size = bufferGroup(index.slots, start, end, batch.mask, false);
  if (!size) return true;
  state.haloEnd = min(start, join.pairedFrom);
  query.begin(batch.mask, NONE);
  findHalo(index, size, join.distance, testEarlier, i32.MAX_VALUE);
  chargeWalk(index, 16 * candidates.count + 256 * size);

  // The join pairs slots with earlier ones, so the group moves to the end of the buffer and its halo takes the start.
  const group = BUFFER_SLOTS - MAX_GROUP;
  const groupEnd = group + size;
  for (let c = ID; c < itemBuffer.fields; c++)
    copyVectors(itemBuffer.column(c).from(group), itemBuffer.column(c), size);
  query.tested = 0;
  for (let done = 0; done < candidates.count && isPartGoing(); done += group) {
    const count = min(candidates.count - done, group);
    itemBuffer.gather(0, index.slots, candidates.keys.from(done), count);
    for (let quad = group; quad < groupEnd; quad += QUAD) join.run(itemBuffer, quad, groupEnd, 0, count);
  }
  if (start < join.pairedFrom) {
    for (let quad = group; quad < groupEnd; quad += QUAD) join.run(itemBuffer, quad, groupEnd, group, quad + QUAD - 1);
  }
  partCost.addTested(query.tested);
  return isPartGoing();
}

export function countPairsParts(index: Index): i32 {
  if (batch.isById) return countParts(index.items.idEnd);
  // Sorted pairs are sorted all at once.
  return batch.isSorted ? 1 : countGroupParts(index);
}

export function preparePairs(index: Index): void {
  const items = index.items;
  const isSymmetric = batch.rowMask == batch.mask && batch.candidateMask == batch.mask;
  if (isSymmetric) {
    index.pairDistance = batch.maxDistance;
    prepareIndex(index, items.size, Workload.Pairs);
  } else prepareIndex(index, countInMasks(index, batch.rowMask, batch.mask), Workload.Local);
  batch.isById = !isSymmetric || index.isScan;
  batch.planMasks(index);
}

export function runPairs(index: Index, part: i32): void {
  if (batch.isById) return runPairsById(index, part);
  query.begin(batch.mask, NONE);
  state.haloTest = itemLoop<SlotsInRegion>(index.items);
  join.open(index.items, batch.maxDistance, batch.isSorted);
  const end = batch.isSorted ? countGroupParts(index) : part + 1;
  for (; part < end && isPartGoing(); part++) joinPart(index, part, joinGroup);
  join.close();
}
