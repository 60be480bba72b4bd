// `neighbors`: each item's k nearest others.
//
// Items ask a group at a time. One walk finds the group's halo, which is sorted into a small grid of its own. Each four
// askers pick their nearest from a window of that grid (see predicates/nearest-loop.ts). An item whose row might go on
// beyond its window makes a search of its own.

import { MAX_GROUP, PART_SIZE } from '../../base/limits';
import { Words } from '../../base/pointer';
import { Workload } from '../../index/auto';
import { prepareForBatch } from '../../index/costs';
import { countGroupParts, countParts, forEachGroup, listMembers } from '../../index/groups';
import { Index } from '../../index/index';
import { isPartGoing, scratch } from '../../workspace/workspace';
import { batch, countInMasks } from '../batch';
import { planRows } from '../rows';
import { openAnswers } from './answer';
import { FEW_CANDIDATES, answerIds } from './by-id';
import { answerGroup } from './group';
import { openHaloBuffer } from './halo';
import { MEMBERS } from './memory';
import { reach } from './reach';
import { window } from './window';

/** The slots of the group so far. */
@unmanaged
class Members {
  slots: Words;
  count: i32;
}

const members = changetype<Members>(MEMBERS);

function addToGroup(context: usize, start: i32, end: i32, isLast: bool): bool {
  const index = changetype<Index>(context);
  do {
    const taken = min(end, start + MAX_GROUP - members.count);
    const list = members.slots.from(members.count);
    members.count += listMembers(index.slots, start, taken, batch.rowMask, !batch.hasBetween, list);
    start = taken;
    if (members.count < MAX_GROUP && !(isLast && start == end)) continue;
    answerGroup(index, members.slots, members.count);
    members.count = 0;
  } while (start < end);
  return isPartGoing();
}

export function beginNeighbors(index: Index): i32 {
  planRows(index);
  if (batch.k == 0) return 0;
  return batch.isById ? countParts(index.items.idEnd) : countGroupParts(index, PART_SIZE);
}

/** Returns false if the answer would be too large. */
export function prepareNeighbors(index: Index): bool {
  const items = index.items;
  const rows = batch.hasBetween ? countInMasks(index, batch.rowMask, batch.rowMask, i32.MAX_VALUE) : items.size;
  if (batch.isSurelyTooLarge(index, rows)) return false;
  batch.planMasks(index);
  batch.k = min(batch.k, items.size);
  batch.candidateIds = scratch.allocate(FEW_CANDIDATES + 33);
  index.layerSummary.fill(items);
  // prettier-ignore
  batch.candidateCount = index.layerSummary.list(
    items, 0, items.idEnd, batch.mask, batch.candidateMask, batch.candidateIds, FEW_CANDIDATES + 1,
  );
  const hasFew = batch.candidateCount <= FEW_CANDIDATES;
  if (hasFew) batch.k = min(batch.k, batch.candidateCount);
  else prepareForBatch(index, rows, Workload.Neighbors);
  batch.isById = hasFew || index.isScan;
  // Other rows are written in whole vectors.
  batch.rowWidth = hasFew && batch.k == 1 ? 1 : max((batch.k + 3) & -4, 4);
  return true;
}

/** Finds a row for each item of the part that asks. */
export function runNeighbors(index: Index, part: i32): void {
  openHaloBuffer(index.items);
  openAnswers(index.items);
  if (batch.isById) return answerIds(index, part);
  reach.forget();
  window.open();
  members.slots = scratch.allocate(MAX_GROUP);
  members.count = 0;
  forEachGroup(index, part, addToGroup);
  scratch.free(members.slots);
}
