// `neighbors`: each item's k nearest others.
//
// Items ask a group at a time. One walk finds the group's halo, which is sorted into a small grid of its own. Each four
// askers pick their nearest from a window of that grid (see predicates/nearest-loop.ts). An item whose row might go on
// beyond its window makes a search of its own.

import { MAX_GROUP, MAX_PICKED_FROM, PART_SIZE, QUAD } from '../../base/limits';
import { Words } from '../../base/pointer';
import { Workload } from '../../index/auto';
import { prepareIndex } from '../../index/costs';
import { countGroupParts, countParts, forEachGroup, listMembers } from '../../index/groups';
import { Index } from '../../index/index';
import { MISS } from '../../select/list';
import { Items } from '../../store/items';
import { haloBuffer, isPartGoing, itemBuffer, scratch } from '../../workspace/workspace';
import { batch, countInMasks } from '../batch';
import { planRows } from '../rows';
import { answerAlone, answerFour, openAnswers } from './answer';
import { answerGroup } from './group';
import { closeHalo, openHaloBuffer, resetSureKeys, sureKeys } from './halo';
import { haloGrid } from './halo-grid';
import { MEMBERS } from './memory';
import { reach } from './reach';
import { window } from './window';

/** With no more candidates than this, all of them make one window for every item, and no structure is needed. */
const FEW_CANDIDATES = MAX_PICKED_FROM < 48 ? MAX_PICKED_FROM : 48;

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

/** Makes all the candidates, which are few, the window. */
function bufferAllCandidates(items: Items): void {
  let size = 0;
  for (let i = 0; i < batch.candidateCount; i++) size += i32(haloBuffer.loadOne(items, batch.candidateIds[i], size));
  closeHalo(0, (haloGrid.haloSize = size));
  window.clear();
  window.add(0, size);
  window.likelyKey = MISS;
  resetSureKeys(0, QUAD);
}

/** Takes the askers from the caller's arrays, in order of id. */
function answerIds(index: Index, part: i32): void {
  const items = index.items;
  const hasHalo = batch.candidateCount <= FEW_CANDIDATES;
  // A scan's own search uses the item buffer, so without a halo they go one at a time.
  const mostAskers = hasHalo ? MAX_GROUP : 1;
  if (hasHalo) bufferAllCandidates(items);
  for (let first = part * PART_SIZE, end = min(first + PART_SIZE, items.idEnd); first < end; first += 32) {
    let bits = batch.hasBetween ? items.inBothMasks(first, batch.rowMask, batch.rowMask) : items.present[first >> 5];
    while (bits && isPartGoing()) {
      let size = 0;
      for (; bits && size < mostAskers; bits &= bits - 1) itemBuffer.ids[size++] = first + ctz(bits);
      itemBuffer.loadByIds(items, size);
      itemBuffer.hideInvalid(size);
      if (!hasHalo) answerAlone(index, 0, 0);
      else for (let slot = 0; slot < size; slot += QUAD) answerFour(index, slot, min(slot + QUAD, size), sureKeys);
    }
  }
}

export function countNeighborsParts(index: Index): i32 {
  if (batch.k == 0) return 0;
  return batch.isById ? countParts(index.items.idEnd) : countGroupParts(index);
}

/** Returns false if the answer would be too large. */
export function prepareNeighbors(index: Index): bool {
  const items = index.items;
  const rows = batch.hasBetween ? countInMasks(index, batch.rowMask, batch.rowMask) : items.size;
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
  else prepareIndex(index, rows, Workload.Neighbors);
  batch.isById = hasFew || index.isScan;
  planRows(index);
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
