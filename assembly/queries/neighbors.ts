// `neighbors`: each item's k nearest others.
//
// For each group, a halo that is wide enough for most of its items is found once, and each item picks its nearest from
// there. The density of one halo sets the width of the next. An item that finds too few in it makes a search of its own.

import { BUFFER_SLOTS, PART_SIZE } from '../base/limits';
import { fastMin, nthRoot, toBits, unitBall } from '../base/numbers';
import { Workload } from '../index/auto';
import { chargeWalk, prepareIndex } from '../index/costs';
import { countGroupParts, countParts, forEachGroup } from '../index/groups';
import { Index } from '../index/index';
import { guessRadius } from '../index/walk';
import { itemLoop } from '../predicates/item-loop';
import { Near, setProbeFields, setProbeToItem } from '../predicates/near';
import { SlotsInRegion } from '../predicates/region';
import { NONE } from '../protocol';
import { sort } from '../select/sort';
import { Collector, RangeTest } from '../workspace/query';
import { DRIVER_MEMORY, candidates, isPartGoing, itemBuffer, outbox, partCost, query } from '../workspace/workspace';
import { batch, countInMasks, isInBothMasks } from './batch';
import { bufferGroup, findHalo } from './halo';
import { aimFor, findNearest } from './nearest';

/** Tries at a halo's width. */
const TRIES = 3;

/** A halo is not found again unless it is too narrow by more than this factor. */
const TOLERANCE: f32 = 1.12;

@unmanaged
class State {
  haloTest: RangeTest;
  nearTest: RangeTest;
  /** Expected to hold a few more than k around each of the next group's items; 0 if unknown. */
  radius: f32;
  /** Every item this near to one of the group is in the halo. */
  reach: f32;
}

const state = changetype<State>(DRIVER_MEMORY);

function beginRow(id: i32): void {
  query.begin(batch.walkMask, id);
  if (batch.hasTwoMasks) query.recheck = isInBothMasks;
}

/** Posts the row of an item in the item buffer, by a search of its own. */
function answerAlone(index: Index, slot: i32): void {
  const id = itemBuffer.ids[slot];
  setProbeToItem(itemBuffer, slot);
  beginRow(id);
  query.useTest(state.nearTest);
  findNearest(index, batch.k, batch.maxKey, true);
  chargeWalk(index, 16 * candidates.count + 512);
  outbox.postRow(id, candidates);
}

/** The radius that would meet the aim at the density of the halo just found. */
function radiusFromHalo(dims: i32): f32 {
  const region = query.region;
  const side = region.widestSide(dims);
  let share = <f32>aimFor(batch.k) / ((<f32>candidates.count + 0.5) * unitBall(dims));
  for (let axis = 0; axis < dims; axis++) share *= region.side(axis) / side;
  return side * nthRoot(share, dims);
}

/** Adds a halo to the group's `size` items in the item buffer, and returns how many are in it: 0 if none will do. */
function bufferHalo(index: Index, size: i32): i32 {
  const limit = batch.maxDistance;
  const space = BUFFER_SLOTS - size;
  const aim = aimFor(batch.k);
  // A halo for a large k would not fit, unless `maxDistance` keeps it small.
  const isLargeK = aim > space >> 2;
  if (isLargeK) {
    if (limit == Infinity) return 0;
    state.radius = limit;
  } else if (state.radius == 0) {
    setProbeToItem(itemBuffer, 0);
    beginRow(NONE);
    guessRadius(index, aim);
    state.radius = query.guess;
  }

  for (let tries = isLargeK ? 1 : TRIES; tries > 0 && state.radius > 0; tries--) {
    const reach = fastMin(state.radius, limit);
    beginRow(NONE);
    findHalo(index, size, reach, state.haloTest, space);
    chargeWalk(index, BUFFER_SLOTS + 128 * size);
    if (candidates.count >= space) {
      state.radius = reach / 3;
      continue;
    }
    state.radius = radiusFromHalo(index.items.dims);
    if (reach < limit && state.radius > reach * TOLERANCE) continue;
    state.reach = reach == limit ? reach : fastMin(reach, state.radius);
    itemBuffer.gather(size, index.slots, candidates.keys, candidates.count);
    return candidates.count;
  }
  state.radius = 0;
  return 0;
}

/** Posts the row of an item in the item buffer from the halo there, unless too few of that are near enough. */
@inline function answerFromHalo(slot: i32, haloStart: i32, haloEnd: i32): bool {
  const id = itemBuffer.ids[slot];
  const reachKey = toBits(state.reach);
  setProbeFields(itemBuffer, slot);
  beginRow(id);
  query.useCollector(Collector.List, reachKey);
  candidates.count = 0;
  state.nearTest(itemBuffer, haloStart, haloEnd);
  partCost.addTested(query.tested);
  if (candidates.count < batch.k && reachKey < batch.maxKey) return false;
  sort(candidates, batch.k, true);
  if (itemBuffer.isSolid) candidates.zeroNegativeKeys();
  outbox.postRow(id, candidates);
  return true;
}

function answerGroup(context: usize, start: i32, end: i32): bool {
  const index = changetype<Index>(context);
  const size = bufferGroup(index.slots, start, end, batch.rowMask, !batch.hasBetween);
  if (!size) return true;
  const haloSize = bufferHalo(index, size);

  query.guess = 0;
  for (let slot = 0; slot < size && isPartGoing(); slot++) {
    if (haloSize) {
      if (answerFromHalo(slot, size, size + haloSize)) continue;
      query.guess = 1.5 * state.reach;
    }
    answerAlone(index, slot);
  }
  return isPartGoing();
}

/** For a scan, which has no groups. */
function answerIds(index: Index, part: i32): void {
  const items = index.items;
  for (let id = part * PART_SIZE, end = min(id + PART_SIZE, items.idEnd); id < end && isPartGoing(); id++) {
    const isAsking = items.has(id) && (!batch.hasBetween || (items.layers[id] & batch.rowMask) != 0);
    query.guess = 0;
    if (isAsking && itemBuffer.loadOne(items, id, 0)) answerAlone(index, 0);
  }
}

export function countNeighborsParts(index: Index): i32 {
  return index.isScan ? countParts(index.items.idEnd) : countGroupParts(index);
}

/** Returns false if the answer would be too large. */
export function prepareNeighbors(index: Index): bool {
  const items = index.items;
  const rows = batch.hasBetween ? countInMasks(index, batch.rowMask, batch.rowMask) : items.size;
  if (batch.isSurelyTooLarge(index, rows)) return false;
  prepareIndex(index, items.size, Workload.Neighbors);
  batch.k = min(batch.k, items.size);
  batch.planMasks(index);
  return true;
}

/** Posts a row for each item of the part that asks. */
export function runNeighbors(index: Index, part: i32): void {
  state.haloTest = itemLoop<SlotsInRegion>(index.items);
  state.nearTest = itemLoop<Near>(index.items);
  state.radius = 0;
  if (index.isScan) answerIds(index, part);
  else forEachGroup(index, part, answerGroup);
}
