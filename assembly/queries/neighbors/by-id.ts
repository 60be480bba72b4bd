// Rows for askers that are taken from the snapshot, in order of id: on a scan, or when the candidates are few.

import { I, LANES, M } from 'lanes';
import { MAX_GROUP, MAX_PICKED_FROM, PART_SIZE, QUAD } from '../../base/limits';
import { copyVectors } from '../../base/pointer';
import { Index } from '../../index/index';
import { itemLoop } from '../../predicates/item-loop';
import { Near, setProbeFields } from '../../predicates/near';
import { testOneRange } from '../../predicates/ranges';
import { NONE } from '../../protocol';
import { MISS } from '../../select/list';
import { Items } from '../../store/items';
import { Collector } from '../../workspace/query';
import { candidates, haloBuffer, isPartGoing, itemBuffer, partCost, query } from '../../workspace/workspace';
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
  const size = batch.candidateCount;
  copyVectors(haloBuffer.ids, batch.candidateIds, size);
  haloBuffer.loadByIds(items, size);
  closeHalo(0, (haloGrid.haloSize = size));
  window.clear();
  window.add(0, size);
  window.likelyKey = MISS;
  resetSureKeys(0, QUAD);
}

/** Rows of one need no picking or sorting. Distances are the same both ways, so each candidate measures all the askers. */
function answerWithClosest(size: i32): void {
  const askers = itemBuffer.ids;
  const bestKeys = candidates.spareKeys;
  const bestIds = candidates.spareIds;
  for (let slot = 0; slot < size; slot += LANES) {
    I.store(bestKeys.at(slot), I.splat(MISS));
    // So that every asker passes, and its key is at its own slot.
    I.store(itemBuffer.layers.at(slot), I.splat(-1));
  }
  query.begin(-1, NONE);
  query.useCollector(Collector.List, MISS);
  // The candidates are in order of id, so the first of equals stays.
  for (let other = 0; other < haloGrid.haloSize; other++) {
    setProbeFields(haloBuffer, other);
    candidates.count = 0;
    testOneRange(itemLoop<Near>(itemBuffer), itemBuffer, 0, size);
    const keys = candidates.keys;
    const id = I.splat(haloBuffer.ids[other]);
    let slot = 0;
    do {
      const key = I.load(keys.at(slot));
      const best = I.load(bestKeys.at(slot));
      const isBetter = M.unless(I.less(key, best), I.equal(id, I.load(askers.at(slot))));
      I.store(bestKeys.at(slot), I.choose(isBetter, key, best));
      I.store(bestIds.at(slot), I.choose(isBetter, id, I.load(bestIds.at(slot))));
    } while ((slot += LANES) < size);
  }
  partCost.addTested(query.tested);
  emitSingleRows(askers, bestIds, bestKeys, size);
}

/** Answers the first `size` ids in the item buffer. */
function answerBuffered(index: Index, size: i32): void {
  itemBuffer.loadByIds(index.items, size);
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
    if (LANES > 1 && bits == -1 && size + 32 <= mostAskers) {
      // All but the last of a whole word, which the loop below takes.
      for (let i = 0; i < 32; i += LANES) I.store(askers.at(size + i), I.from(first + i));
      size += 31;
      bits = 1 << 31;
    }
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
