// `neighbors`: each item's k nearest others.
//
// Four items that lie together pick their nearest from one halo (see predicates/nearest-loop.ts). In a larger group, whose
// walk costs more, one halo for all is copied to the item buffer, and each four find theirs in that. How far a halo
// reaches is set by how far the last rows reached. An item whose row might go on beyond it makes a search of its own.

import { ALL_LANES, F, LANES } from 'lanes';
import { Box } from '../base/box';
import { BUFFER_SLOTS, MAX_GROUP, PART_SIZE, QUAD } from '../base/limits';
import { fastMin, fromBits, toBits } from '../base/numbers';
import { Reals, Words, copyVectors } from '../base/pointer';
import { Workload } from '../index/auto';
import { chargeWalk, prepareIndex } from '../index/costs';
import { beginHalo, bufferGroup, countGroupParts, countParts, forEachGroup } from '../index/groups';
import { Index } from '../index/index';
import { walk } from '../index/walk';
import { BoundsInHalo, CentreInHalo } from '../predicates/halo';
import { itemLoop, shapelessLoop } from '../predicates/item-loop';
import { Near, setProbeFields, setProbeToItem } from '../predicates/near';
import { MAX_PICKED, Picker, pickNearest, pickedIds, pickedKeys, pickerFor } from '../predicates/nearest-loop';
import { testOneRange } from '../predicates/ranges';
import { NONE } from '../protocol';
import { sort } from '../select/sort';
import { Columns } from '../store/columns';
import { Items } from '../store/items';
import { Collector, RangeTest } from '../workspace/query';
import {
  DRIVER_MEMORY,
  DRIVER_STATE_BYTES,
  candidates,
  isPartGoing,
  itemBuffer,
  partCost,
  query,
  scratch,
} from '../workspace/workspace';
import { batch, countInMasks, isInBothMasks } from './batch';
import { findNearest } from './nearest';
import { emitRow, planRows } from './rows';

/** A group takes the first slots of the item buffer, and its halo starts here. */
const HALO_START = MAX_GROUP + 4;
const MAX_HALO = BUFFER_SLOTS - HALO_START;

/** With no more candidates than this, all of them make one halo for every item, and no structure is needed. */
const FEW_CANDIDATES = MAX_HALO < 48 ? MAX_HALO : 48;

/** The weight of each new row in the running averages. */
const SMOOTHING: f32 = 1.0 / 16;

/** A halo reaches this many mean deviations past the mean row. */
const DEVIATIONS: f32 = 3;

/** Most rows end within this many, and the fewer items a row is sorted from, the better. */
const LIKELY_DEVIATIONS: f32 = 1.5;

/** When all four rows are unsure, as on a lattice, where keys tie, this many more are sorted without trying to pick. */
const FOURS_TO_SKIP = 8;

@unmanaged
class State {
  nearTest: RangeTest;
  haloTest: RangeTest;
  picker: Picker;
  /** Of the distances that recent rows reached. The mean is negative while there is none. */
  mean: f32;
  deviation: f32;
  /** Whether those distances, and the halo, go by centres: so they do where an item's k nearest all touch it. */
  isByCentres: bool;
  /** Whether the halo has every item that can be in a row. */
  isComplete: bool;
  /** Otherwise it has all that are this near to `bounds`. */
  reach: f32;
  /** The slots of the halo of the four in hand, and the columns that they are in. */
  halo: Words;
  haloSize: i32;
  columns: Columns;
  /** How many items from HALO_START in the item buffer include that halo; NONE if it has not been copied there. */
  bufferedSize: i32;
  /** Fours that are still to be sorted without picking first. */
  skippedFours: i32;
}

const state = changetype<State>(DRIVER_MEMORY);

/** The box around the items that the last halo was found for. */
const bounds = changetype<Box>(DRIVER_MEMORY + DRIVER_STATE_BYTES / 2);

/** How far inside that box each of a vector of askers lies. The halo reaches so much farther for them. */
const depths = changetype<Reals>(DRIVER_MEMORY + DRIVER_STATE_BYTES - 16);

@inline function beginRow(id: i32): void {
  query.begin(batch.walkMask, id);
  if (batch.hasTwoMasks) query.recheck = isInBothMasks;
}

/** How far a row reaches whose last key is `key`, by the measure in use. */
@inline function reachOf(key: i32): f32 {
  if (!state.isByCentres) return fromBits(max(key, 0));
  return key < 0 ? sqrt(fromBits(key & i32.MAX_VALUE)) : Infinity;
}

@inline function noteReach(reach: f32): void {
  state.deviation += (abs(reach - state.mean) - state.deviation) * SMOOTHING;
  state.mean += (reach - state.mean) * SMOOTHING;
}

/** Answers for an item in the item buffer by a search of its own. Returns the key that the row reached. */
function answerAlone(index: Index, slot: i32, guess: f32): i32 {
  const id = itemBuffer.ids[slot];
  setProbeToItem(itemBuffer, slot);
  beginRow(id);
  query.useTest(state.nearTest);
  query.guess = guess;
  findNearest(index, batch.k, batch.maxKey, true);
  chargeWalk(index, 16 * candidates.count + 512);
  emitRow(id, candidates.ids, candidates.keys, candidates.count);
  return candidates.count == batch.k ? query.lastKey : batch.maxKey;
}

/** Starts the averages afresh from the group's first item, which this answers. */
function restartFromFirst(index: Index, size: i32): void {
  const key = answerAlone(index, 0, 0);
  state.isByCentres = key < 0;
  state.haloTest = state.isByCentres ? shapelessLoop<CentreInHalo>(itemBuffer) : itemLoop<BoundsInHalo>(itemBuffer);
  state.mean = reachOf(key);
  // No other row of the group can reach much farther than this one, plus the group's own width.
  itemBuffer.measure(0, size, bounds);
  const width = bounds.widestSide(itemBuffer.dims) * <f32>itemBuffer.dims;
  state.deviation = fastMin(0.35 * state.mean, width) / DEVIATIONS;
}

/** Readies the query to list the halo of some items in the item buffer. */
function aimHalo(first: i32, count: i32): void {
  if (state.isByCentres) itemBuffer.measure(first, count, bounds);
  else itemBuffer.measureBounds(first, count, bounds);
  query.probeBounds.copy(bounds);
  query.begin(batch.walkMask, NONE);
  beginHalo(state.reach, state.haloTest, MAX_HALO);
}

/** Makes the candidates the halo. A search would overwrite them, so they are copied. */
@inline function takeHalo(columns: Columns): void {
  state.columns = columns;
  copyVectors(state.halo, candidates.ids, (state.haloSize = candidates.count));
}

/** Lists as the candidates the halo of the group in the item buffer, unless it is too large. */
function findHalo(index: Index, size: i32): bool {
  state.reach = fastMin(state.mean + DEVIATIONS * state.deviation, batch.maxDistance);
  state.isComplete = state.reach == batch.maxDistance && !state.isByCentres;
  if (!(state.reach < Infinity)) return false;
  aimHalo(0, size);
  if (state.isByCentres) walk<CentreInHalo>(index);
  else walk<Near>(index);
  chargeWalk(index, 8 * candidates.count + 16 * size + 64);
  if (candidates.count >= MAX_HALO) return false;
  if (!batch.hasTwoMasks) return true;

  const slots = candidates.ids;
  const count = candidates.count;
  candidates.count = 0;
  for (let i = 0; i < count; i++) if (isInBothMasks(index.slots.ids[slots[i]])) slots[candidates.count++] = slots[i];
  return true;
}

@inline function findDepths(slot: i32): void {
  let depth = F.splat(Infinity);
  for (let axis = 0; axis < itemBuffer.dims; axis++) {
    const x = F.load(itemBuffer.field(axis).at(slot));
    let half = F.splat(0);
    if (!state.isByCentres) half = itemBuffer.halfExtents(slot, axis);
    depth = F.min(depth, F.sub(F.sub(x, half), F.splatAt(bounds.lo.at(axis))));
    depth = F.min(depth, F.sub(F.splatAt(bounds.hi.at(axis)), F.add(x, half)));
  }
  F.store(depths.at(0), F.mul(depth, F.splat(0.99)));
}

/**
 * Takes an item's row from the halo, nearest first, if nothing outside the halo can belong in it. The halo has every item
 * up to `sureKey`.
 */
@inline function finishRow(index: Index, slot: i32, sureKey: i32, ids: Words, keys: Words, count: i32): void {
  while (count > 0 && keys[count - 1] > sureKey) count--;
  let lastKey = count == batch.k ? keys[count - 1] : batch.maxKey;
  if (count == batch.k || state.isComplete) emitRow(itemBuffer.ids[slot], ids, keys, count);
  else lastKey = answerAlone(index, slot, state.isByCentres ? 0 : 1.5 * state.reach);
  noteReach(reachOf(lastKey));
}

/** Leaves an item's row from the halo in the candidates, by sorting all up to `maxKey`. */
function sortFromHalo(slot: i32, maxKey: i32): void {
  if (state.bufferedSize == NONE)
    itemBuffer.gather(HALO_START, state.columns, state.halo, (state.bufferedSize = state.haloSize));
  setProbeFields(itemBuffer, slot);
  query.begin(-1, itemBuffer.ids[slot]);
  query.useCollector(Collector.List, maxKey);
  candidates.count = 0;
  if (state.bufferedSize) testOneRange(state.nearTest, itemBuffer, HALO_START, HALO_START + state.bufferedSize);
  sort(candidates, batch.k, true);
}

@inline function keyOfReach(reach: f32): i32 {
  return state.isByCentres ? toBits(reach * reach) | i32.MIN_VALUE : min(toBits(reach), batch.maxKey);
}

/** The greatest key that the halo is sure to have every item for, for an asker at this depth. */
@inline function sureKeyAt(depth: f32): i32 {
  return state.isComplete ? batch.maxKey : keyOfReach(state.reach + depth);
}

/** As `sortFromHalo`, but tries first with only the items that are as near as most rows reach. */
@inline function sortFromNearHalo(slot: i32, sureKey: i32): void {
  const likelyKey = keyOfReach(1.01 * state.mean + LIKELY_DEVIATIONS * state.deviation);
  if (likelyKey < sureKey && !state.isComplete) {
    sortFromHalo(slot, likelyKey);
    if (candidates.count == batch.k) return;
  }
  sortFromHalo(slot, sureKey);
}

/** A key that the first `count` of a row in its true order cannot exceed, whatever order these are in. */
function greatestKey(keys: Words, count: i32): i32 {
  let greatest = keys[0];
  for (let i = 1; i < count; i++) greatest = max(greatest, keys[i]);
  return greatest;
}

/** Answers the items in the item buffer from `first` to `end`, whose halo is in hand. */
function answerFromHalo(index: Index, first: i32, end: i32): void {
  const haloSize = state.haloSize;
  // With one lane, picking is no quicker than sorting.
  const isPicking = LANES > 1 && batch.k <= MAX_PICKED && haloSize > 0 && state.skippedFours == 0;
  const count = min(batch.k, haloSize);
  let unsureRows = 0;
  partCost.addTested((end - first) * haloSize);
  for (let slot = first; slot < end; slot += LANES) {
    const unsure = isPicking ? pickNearest(state.picker, slot, state.columns, state.halo, haloSize, count) : ALL_LANES;
    if (!state.isComplete) findDepths(slot);
    for (let lane = 0; lane < min(LANES, end - slot); lane++) {
      const sureKey = sureKeyAt(depths[lane]);
      let ids = pickedIds(lane);
      let keys = pickedKeys(lane);
      let length = count;
      if ((unsure >> lane) & 1) {
        if (isPicking) sortFromHalo(slot + lane, min(greatestKey(keys, count), sureKey));
        else if (LANES == 1) sortFromNearHalo(slot + lane, sureKey);
        else sortFromHalo(slot + lane, sureKey);
        ids = candidates.ids;
        keys = candidates.keys;
        length = candidates.count;
        unsureRows++;
      }
      finishRow(index, slot + lane, sureKey, ids, keys, length);
    }
  }
  if (!isPicking) state.skippedFours = max(state.skippedFours - 1, 0);
  else if (unsureRows == end - first && unsureRows >= QUAD) state.skippedFours = FOURS_TO_SKIP;
}

/** Answers a group's items from `first` on. The candidates are its halo. */
function answerByFours(index: Index, first: i32, size: i32): void {
  const count = candidates.count;
  if (size <= QUAD || count <= QUAD || batch.k > MAX_PICKED) {
    state.bufferedSize = NONE;
    takeHalo(index.slots);
    return answerFromHalo(index, first, size);
  }
  itemBuffer.gather(HALO_START, index.slots, candidates.ids, (state.haloSize = state.bufferedSize = count));
  for (; first < size; first += QUAD) {
    const end = min(first + QUAD, size);
    aimHalo(first, end - first);
    if (LANES > 1) {
      testOneRange(state.haloTest, itemBuffer, HALO_START, HALO_START + count);
      takeHalo(itemBuffer);
    }
    answerFromHalo(index, first, end);
  }
}

function answerGroup(context: usize, start: i32, end: i32): bool {
  const index = changetype<Index>(context);
  const size = bufferGroup(index.slots, start, end, batch.rowMask, !batch.hasBetween);
  if (!size) return true;
  if (state.mean >= 0 && findHalo(index, size)) answerByFours(index, 0, size);
  else {
    restartFromFirst(index, size);
    if (size == 1) return isPartGoing();
    if (findHalo(index, size)) answerByFours(index, 1, size);
    else {
      for (let slot = 1; slot < size && isPartGoing(); slot++) answerAlone(index, slot, query.guess);
      state.mean = -1;
    }
  }
  return isPartGoing();
}

/** Copies all the candidates, which are few, to the item buffer as a halo. */
function bufferAllCandidates(items: Items): void {
  state.isComplete = true;
  state.isByCentres = false;
  state.haloSize = 0;
  state.columns = itemBuffer;
  for (let i = 0; i < batch.candidateCount; i++) {
    const slot = (state.halo[state.haloSize] = HALO_START + state.haloSize);
    state.haloSize += i32(itemBuffer.loadOne(items, batch.candidateIds[i], slot));
  }
  state.bufferedSize = state.haloSize;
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
      if (hasHalo) answerFromHalo(index, 0, size);
      else answerAlone(index, 0, 0);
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
  state.nearTest = itemLoop<Near>(index.items);
  if (LANES > 1) state.picker = pickerFor(index.items);
  state.halo = scratch.allocate(MAX_HALO);
  state.mean = -1;
  state.skippedFours = 0;
  if (batch.isById) answerIds(index, part);
  else {
    // A walk of a grid is cheap enough to make for each four, and one of a tree is shared among as many as can be. But
    // without picking, each item tests all of its group's halo, and groups of a middling size are best. A grid's groups
    // cannot depend on the lanes, since their cost steers the choice of structure.
    const isSmallK = batch.k <= MAX_PICKED;
    const largestBranch = isSmallK && LANES > 1 && !index.hasCells ? MAX_GROUP : 0;
    forEachGroup(index, part, isSmallK ? QUAD : 4 * QUAD, largestBranch, answerGroup);
  }
  scratch.free(state.halo);
}
