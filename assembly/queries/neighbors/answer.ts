// Finding the rows of four askers in the item buffer: from their window where that is sure to be right, or else alone.

import { LANES } from 'lanes';
import { QUAD } from '../../base/limits';
import { fromBits } from '../../base/numbers';
import { Words } from '../../base/pointer';
import { chargeWalk } from '../../index/costs';
import { Index } from '../../index/index';
import { itemLoop } from '../../predicates/item-loop';
import { Near, setProbeFields, setProbeToItem } from '../../predicates/near';
import {
  BELOW_PADDING,
  EXTRA_PICKS,
  KeyLoop,
  MAX_PICKED,
  addPaddingQuad,
  keyLoopFor,
  listQuads,
  pickNearest,
  pickedBound,
  pickedRow,
} from '../../predicates/nearest-loop';
import { MISS } from '../../select/list';
import { sort } from '../../select/sort';
import { Format } from '../../shapes/shapes';
import { Collector, RangeTest } from '../../workspace/query';
import { candidates, haloBuffer, itemBuffer, partCost, query } from '../../workspace/workspace';
import { batch, isInBothMasks } from '../batch';
import { findNearest } from '../nearest';
import { closeRow, emitRow, rowSpace } from '../rows';
import { sureKeys } from './halo';
import { haloGrid } from './halo-grid';
import { ANSWER_STATE } from './memory';
import { reach } from './reach';
import { window } from './window';

/** When all four rows are unsure, as on a lattice, where keys tie, this many more fours are sorted without picking. */
const FOURS_TO_SKIP = 8;

@unmanaged
class State {
  nearTest: RangeTest;
  keyLoop: KeyLoop;
  /** Fours that are still to be sorted without picking. */
  skippedFours: i32;
}

const state = changetype<State>(ANSWER_STATE);

export function openAnswers(format: Format): void {
  state.nearTest = itemLoop<Near>(format);
  state.keyLoop = keyLoopFor(format);
  state.skippedFours = 0;
}

/** Answers by a search of the asker's own, from a radius of `guess` unless that is 0. Returns the row's last key. */
export function answerAlone(index: Index, slot: i32, guess: f32): i32 {
  const id = itemBuffer.ids[slot];
  setProbeToItem(itemBuffer, slot);
  query.begin(batch.walkMask, id);
  if (batch.hasTwoMasks) query.recheck = isInBothMasks;
  query.useTest(state.nearTest);
  query.guess = guess;
  findNearest(index, batch.k, batch.maxKey, true);
  chargeWalk(index, 16 * candidates.count + 512);
  emitRow(id, candidates.ids, candidates.keys, candidates.count);
  return candidates.count == batch.k ? query.lastKey : batch.maxKey;
}

/** For an asker whose row goes on past its window. `bound` is a key that the row is known to end by. */
function answerBeyondWindow(index: Index, slot: i32, bound: i32): i32 {
  const lastKey = answerAlone(index, slot, bound > 0 && bound <= BELOW_PADDING ? fromBits(bound) : 0);
  if (lastKey <= sureKeys[slot]) window.widen();
  return lastKey;
}

function listWindow(maxKey: i32): void {
  query.useCollector(Collector.List, maxKey);
  candidates.count = 0;
  if (window.rangesEnd != window.ranges) state.nearTest(haloBuffer, window.ranges, window.rangesEnd);
}

/** Answers by sorting the window's items up to `bound`, and returns the row's last key. */
function answerBySorting(index: Index, slot: i32, sureKey: i32, bound: i32): i32 {
  setProbeFields(itemBuffer, slot);
  query.begin(-1, itemBuffer.ids[slot]);
  // The fewer items a row is sorted from, the better.
  const firstKey = min(bound == MISS ? window.likelyKey : bound, sureKey);
  listWindow(firstKey);
  if (candidates.count < batch.k && firstKey < sureKey) listWindow(sureKey);
  partCost.addTested(query.tested);
  if (candidates.count < batch.k && sureKey != batch.maxKey) return answerBeyondWindow(index, slot, bound);
  sort(candidates, batch.k, true);
  const lastKey = candidates.count == batch.k ? candidates.keys[batch.k - 1] : batch.maxKey;
  candidates.zeroNegativeKeys();
  emitRow(itemBuffer.ids[slot], candidates.ids, candidates.keys, candidates.count);
  return lastKey;
}

/** Answers from a lane's picks, which are in their true order, and returns the row's last key. */
@inline function answerFromPicks(index: Index, slot: i32, lane: i32, sureKey: i32): i32 {
  const id = itemBuffer.ids[slot];
  const picks = pickedRow(lane, id);
  let count = batch.k;
  let lastKey = picks.key(lane, count - 1);
  if (lastKey > min(sureKey, BELOW_PADDING)) {
    if (sureKey != batch.maxKey) return answerBeyondWindow(index, slot, lastKey);
    while (count > 0 && picks.key(lane, count - 1) > min(sureKey, BELOW_PADDING)) count--;
    lastKey = sureKey;
  }
  const row = rowSpace(id);
  picks.write(lane, count, row, row.from(batch.rowWidth));
  closeRow(id, row, count);
  return lastKey;
}

/** Lists the window for picking, and returns the number of quads; 0 if it should be sorted instead. */
@inline function listForPicking(): i32 {
  if (state.skippedFours) {
    state.skippedFours--;
    return 0;
  }
  if (batch.k > MAX_PICKED || window.rangesEnd == window.ranges) return 0;
  let quads = listQuads(window.ranges, window.rangesEnd);
  while (quads && quads * QUAD < batch.k + EXTRA_PICKS) quads = addPaddingQuad(quads, haloGrid.haloSize);
  return quads;
}

/** Answers up to four askers, from `first` to `end`. Each window has every item up to its asker's key in `keys`. */
export function answerFour(index: Index, first: i32, end: i32, keys: Words): void {
  const quads = listForPicking();
  let unsureRows = 0;
  let unsure = 0;
  for (let slot = first; slot < end; slot++) {
    const lane = (slot - first) & (LANES - 1);
    if (quads && lane == 0) unsure = pickNearest(state.keyLoop, slot, quads, batch.k);
    const sureKey = keys[slot - first];
    if (quads && !((unsure >> lane) & 1)) reach.add(answerFromPicks(index, slot, lane, sureKey));
    else {
      reach.add(answerBySorting(index, slot, sureKey, quads ? pickedBound(lane, batch.k) : MISS));
      unsureRows++;
    }
  }
  partCost.addTested((end - first) * min(quads * QUAD, haloGrid.haloSize));
  if (quads && unsureRows == QUAD) state.skippedFours = FOURS_TO_SKIP;
}
