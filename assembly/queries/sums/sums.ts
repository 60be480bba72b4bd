// `neighborSums`. The pairs are found as `pairs` finds them, and are added up while they are still in the pair buffer.

import { F, I, LANES } from 'lanes';
import { PART_SIZE } from '../../base/limits';
import { INFINITY_BITS, fastMin, fromBits } from '../../base/numbers';
import { Words } from '../../base/pointer';
import { Workload } from '../../index/auto';
import { prepareIndex } from '../../index/costs';
import { countParts } from '../../index/groups';
import { Index } from '../../index/index';
import { countJoinParts, joinPart } from '../../index/join';
import { Axes, NONE, Sum } from '../../protocol';
import { Items } from '../../store/items';
import { lowestBit } from '../../store/sparse-set';
import { candidates, isPartGoing, pairBuffer, scratch } from '../../workspace/workspace';
import { batch, countInMasks } from '../batch';
import { appendRow } from '../pair-rows';
import { listNearItem } from '../pairs-by-id';
import { largestPresent, toFixed, unitFor } from './fixed-point';
import { table } from './table';
import { addPairs, refuseTooManyTerms, terms } from './terms';

/** Whether every candidate has a row too, so that a join of the candidates finds each pair once for both. */
@inline function areCandidatesMutual(): bool {
  return !batch.hasTwoMasks && (!batch.hasBetween || !(batch.candidateMask & ~batch.rowMask));
}

@inline function isJoined(index: Index): bool {
  return areCandidatesMutual() && !index.isScan;
}

export function prepareSums(index: Index): void {
  batch.planMasks(index);
  index.pairDistance = batch.maxDistance;
  if (areCandidatesMutual()) prepareIndex(index, index.items.size, Workload.Pairs);
  else prepareIndex(index, countInMasks(index, batch.rowMask, batch.rowMask, i32.MAX_VALUE), Workload.Local);
}

/** Turns the caller's values into fixed point, where they lie, and returns their unit: infinite if one is not finite. */
function quantiseValues(items: Items, values: Words, width: i32): f32 {
  const count = items.idEnd * width;
  if (items.axes == Axes.XZ) for (let i = 1; i < count; i += 3) values[i] = 0;
  const unit = unitFor(fromBits(min(largestPresent(items, values, width), INFINITY_BITS)));
  for (let i = 0; i < count; i += LANES) I.store(values.at(i), toFixed(F.mul(F.load(values.at(i)), F.splat(1 / unit))));
  return unit;
}

/** Makes a search for each item in a part of the table's range that has a row, unless a join has found its pairs. */
function addOneByOne(index: Index, part: i32): void {
  const items = index.items;
  terms.isMutual = false;
  terms.weight = 1;
  const start = table.first + part * PART_SIZE;
  for (let first = start; first < min(start + PART_SIZE, table.end); first += 32) {
    let bits = batch.hasBetween ? items.inBothMasks(first, batch.rowMask, batch.rowMask) : items.present[first >> 5];
    if (bits && isJoined(index)) bits &= ~items.inMask(first, batch.candidateMask);
    for (; bits && isPartGoing(); bits &= bits - 1) {
      const id = first + lowestBit(bits);
      listNearItem(index, id, batch.walkMask, batch.hasTwoMasks);
      appendRow(id, candidates.ids, candidates.count, false, false);
    }
  }
  pairBuffer.flush();
}

/** Empties the table for the range of ids from `first` on, and returns its number of parts. */
function beginRange(index: Index, first: i32): i32 {
  table.open(first, index.items.idEnd);
  return max(countParts(table.end - first), isJoined(index) ? countJoinParts(index) : 0);
}

/** The bindings have written any values to the bottom of the scratch's stack. Returns NONE if one is not finite. */
export function beginSums(index: Index): i32 {
  const items = index.items;
  const width = (terms.width = items.axes == Axes.XY ? 2 : 3);
  terms.values = scratch.allocate(batch.hasValues ? items.idEnd * width : 0);
  batch.inputsEnd = scratch.top;
  terms.valueUnit = batch.hasValues ? quantiseValues(items, terms.values, width) : <f32>0;
  if (terms.valueUnit == Infinity) return NONE;

  // `largestSize` depends on the history, so it only guards against a radius that awaits its update.
  const radii = changetype<Words>(items.sizes);
  const radius = items.isSolid ? fastMin(items.largestSize, fromBits(largestPresent(items, radii, 1))) : <f32>0;
  terms.scale = 1 / unitFor(batch.maxDistance + 2 * radius);
  batch.isHeldBack = true;
  pairBuffer.narrow = null;
  pairBuffer.open(addPairs);
  table.allocate(items.size);
  return beginRange(index, 0);
}

export function runSums(index: Index, part: i32): void {
  if (isJoined(index)) {
    terms.isMutual = true;
    // Every range of ids meets all the pairs, which count once.
    terms.weight = table.first ? 0 : 2;
    joinPart(index, part, batch.candidateMask, batch.maxDistance);
    pairBuffer.flush();
  }
  addOneByOne(index, part);
}

/** Posts the table. Returns the number of parts for the next range of ids, or NONE. With the usual scratch, one has them all. */
export function finishSums(index: Index): i32 {
  refuseTooManyTerms(batch.terms);
  table.post(Sum.Counts, 0, 1, 0);
  table.post(Sum.Pushes, 0, terms.width, 1 / terms.scale);
  if (batch.hasPulls) table.post(Sum.Pulls, 4, terms.width, 1 / terms.scale);
  if (batch.hasValues) table.post(Sum.Totals, table.length - 4, terms.width, terms.valueUnit);
  return table.end < index.items.idEnd ? beginRange(index, table.end) : NONE;
}
