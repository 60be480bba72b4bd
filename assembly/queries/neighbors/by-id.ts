// Rows for askers that are taken from the caller's arrays, in order of id: on a scan, or when the candidates are few.

import { MAX_GROUP, MAX_PICKED_FROM, PART_SIZE, QUAD } from '../../base/limits';
import { Index } from '../../index/index';
import { closestLoop } from '../../predicates/closest-loop';
import { MISS } from '../../select/list';
import { Items } from '../../store/items';
import { candidates, haloBuffer, isPartGoing, itemBuffer, partCost } from '../../workspace/workspace';
import { batch } from '../batch';
import { emitSingleRows } from '../rows';
import { answerAlone, answerFour } from './answer';
import { closeHalo, resetSureKeys, sureKeys } from './halo';
import { haloGrid } from './halo-grid';
import { window } from './window';

/** With no more candidates than this, all of them make one window for every item, and no structure is needed. */
export const FEW_CANDIDATES = MAX_PICKED_FROM < 48 ? MAX_PICKED_FROM : 48;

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

/** Rows of one need no picking or sorting. */
function answerWithClosest(size: i32): void {
  const keys = candidates.spareKeys;
  const ids = candidates.spareIds;
  closestLoop(itemBuffer)(size, haloGrid.haloSize, keys, ids);
  partCost.addTested(size * haloGrid.haloSize);
  emitSingleRows(itemBuffer.ids, ids, keys, size);
}

/** Answers the first `size` ids in the item buffer. */
function answerBuffered(index: Index, size: i32): void {
  itemBuffer.loadByIds(index.items, size);
  itemBuffer.hideInvalid(size);
  if (batch.candidateCount > FEW_CANDIDATES) answerAlone(index, 0, 0);
  else if (batch.k == 1) answerWithClosest(size);
  else for (let slot = 0; slot < size; slot += QUAD) answerFour(index, slot, min(slot + QUAD, size), sureKeys);
}

export function answerIds(index: Index, part: i32): void {
  const items = index.items;
  const hasHalo = batch.candidateCount <= FEW_CANDIDATES;
  // A scan's own search uses the item buffer, so without a halo they go one at a time.
  const mostAskers = hasHalo ? MAX_GROUP : 1;
  if (hasHalo) bufferAllCandidates(items);
  const askers = itemBuffer.ids;
  let size = 0;
  for (let first = part * PART_SIZE, end = min(first + PART_SIZE, items.idEnd); first < end; first += 32) {
    let bits = batch.hasBetween ? items.inBothMasks(first, batch.rowMask, batch.rowMask) : items.present[first >> 5];
    for (; bits; bits &= bits - 1) {
      askers[size++] = first + ctz(bits);
      if (size < mostAskers) continue;
      answerBuffered(index, size);
      if (!isPartGoing()) return;
      size = 0;
    }
  }
  if (size) answerBuffered(index, size);
}
