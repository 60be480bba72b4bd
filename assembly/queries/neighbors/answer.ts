// Finding the rows of four askers in the item buffer: from their window where that is sure to be right, or else alone.

import { ALL_LANES, I, LANES, M } from 'lanes';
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
  pickedBounds,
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

/** For each of four askers, a key that its row ends by. */
const lastKeys = changetype<Words>(ANSWER_STATE + 16);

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
  writeRows(slot - lane, 1 << lane, count);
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

/** Writes the rows of the lanes whose bits are set, which have k picks each in their true order. */
function writeRows(first: i32, lanes: i32, k: i32): void {
  const width = batch.rowWidth;
  const ids = itemBuffer.ids.from(first);
  do {
    const lane = LANES > 1 ? ctz(lanes) : 0;
    const id = ids[lane];
    const row = rowSpace(id);
    pickedRow(lane, id).write(lane, k, row, row.from(width));
    closeRow(id, row, k);
  } while ((lanes &= lanes - 1));
}

/** Answers up to four askers, from `first` to `end`. Each window has every item up to its asker's key in `keys`. */
export function answerFour(index: Index, first: i32, end: i32, keys: Words): void {
  const quads = listForPicking();
  let unsure = ALL_LANES;
  let whole = 0;
  let unsureRows = 0;
  for (let i = 0; i < end - first; i++) {
    const lane = i & (LANES - 1);
    if (lane == 0) {
      I.store(lastKeys.at(i), I.splat(MISS));
      if (quads) {
        unsure = pickNearest(state.keyLoop, first + i, quads, batch.k);
        const bounds = pickedBounds(batch.k);
        const isBeyond = I.less(I.min(I.load(keys.at(i)), I.splat(BELOW_PADDING)), bounds);
        I.store(lastKeys.at(i), bounds);
        whole = M.bits(M.unless(M.first(end - first - i), isBeyond)) & ~unsure;
        if (whole) writeRows(first + i, whole, batch.k);
        if (LANES == QUAD && whole == ALL_LANES) break;
      }
    }
    if ((whole >> lane) & 1) continue;
    if (!((unsure >> lane) & 1)) lastKeys[i] = answerFromPicks(index, first + i, lane, keys[i]);
    else {
      lastKeys[i] = answerBySorting(index, first + i, keys[i], lastKeys[i]);
      unsureRows++;
    }
  }
  reach.add(lastKeys, end - first);
  partCost.addTested((end - first) * min(quads * QUAD, haloGrid.haloSize));
  if (quads && unsureRows == QUAD) state.skippedFours = FOURS_TO_SKIP;
}
