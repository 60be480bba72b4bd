// `neighborSums`. The pairs are found as `pairs` finds them, and are added up while they are still in the pair buffer.

import { F, I, LANES } from 'lanes';
import { INFINITY_BITS, fastMin, fromBits } from '../../base/numbers';
import { Words } from '../../base/pointer';
import { Workload } from '../../index/auto';
import { prepareIndex } from '../../index/costs';
import { countGroupParts } from '../../index/groups';
import { Index } from '../../index/index';
import { joinPart } from '../../index/join';
import { Axes, Sum } from '../../protocol';
import { Items } from '../../store/items';
import { lowestBit } from '../../store/sparse-set';
import { candidates, isPartGoing, pairBuffer, query, scratch } from '../../workspace/workspace';
import { batch, countInMasks } from '../batch';
import { appendRow } from '../pair-rows';
import { listNearItem } from '../pairs-by-id';
import { largestPresent, toFixed, unitFor } from './fixed-point';
import { table } from './table';
import { addPairs, terms } from './terms';

/** Whether every candidate has a row too, so that a join of the candidates finds each pair once for both. */
@inline function areCandidatesMutual(): bool {
  return !batch.hasTwoMasks && (!batch.hasBetween || !(batch.candidateMask & ~batch.rowMask));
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

function addJoined(index: Index): void {
  terms.isMutual = true;
  // Every range of ids meets all the pairs, which count once.
  terms.weight = table.first ? 0 : 2;
  for (let part = 0; part < countGroupParts(index) && isPartGoing(); part++)
    joinPart(index, part, batch.candidateMask, batch.maxDistance);
  pairBuffer.flush();
}

/** Makes a search for each item in the table's range that has a row, unless it `isJoined` and a candidate. */
function addOneByOne(index: Index, isJoined: bool): void {
  const items = index.items;
  terms.isMutual = false;
  terms.weight = 1;
  for (let first = table.first; first < table.end; first += 32) {
    let bits = batch.hasBetween ? items.inBothMasks(first, batch.rowMask, batch.rowMask) : items.present[first >> 5];
    if (bits && isJoined) bits &= ~items.inMask(first, batch.candidateMask);
    for (; bits && isPartGoing(); bits &= bits - 1) {
      const id = first + lowestBit(bits);
      listNearItem(index, id, batch.walkMask, batch.hasTwoMasks);
      appendRow(id, candidates.ids, candidates.count, false, false);
    }
  }
  pairBuffer.flush();
}

/**
 * The whole query is one part. The bindings have written any values to the bottom of the scratch's stack, and it returns
 * whether they are finite.
 */
export function runSums(index: Index): bool {
  const items = (query.items = index.items);
  const width = (terms.width = items.axes == Axes.XY ? 2 : 3);
  const values = (terms.values = scratch.allocate(batch.hasValues ? items.idEnd * width : 0));
  const valueUnit = batch.hasValues ? quantiseValues(items, values, width) : <f32>0;
  if (valueUnit == Infinity) {
    scratch.free(values);
    return false;
  }

  // `largestSize` depends on the history, so it only guards against a radius that awaits its update.
  const radii = changetype<Words>(items.sizes);
  const radius = items.isSolid ? fastMin(items.largestSize, fromBits(largestPresent(items, radii, 1))) : <f32>0;
  const unit = unitFor(batch.maxDistance + 2 * radius);
  terms.scale = 1 / unit;
  terms.count = 0;
  pairBuffer.narrow = null;
  pairBuffer.open(addPairs);

  // With the usual scratch, one range has all the ids.
  const isJoined = areCandidatesMutual() && !index.isScan;
  const rangeLength = table.allocate(items.size);
  for (let first = 0; first < items.idEnd && isPartGoing(); first += rangeLength) {
    table.open(first, min(first + rangeLength, items.idEnd));
    if (isJoined) addJoined(index);
    addOneByOne(index, isJoined);
    table.post(Sum.Counts, 0, 1, 0);
    table.post(Sum.Pushes, 0, width, unit);
    if (batch.hasPulls) table.post(Sum.Pulls, 4, width, unit);
    if (batch.hasValues) table.post(Sum.Totals, table.length - 4, width, valueUnit);
  }
  scratch.free(values);
  return true;
}
