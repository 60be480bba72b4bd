// `neighborSums`. The pairs are found as `pairs` finds them, and are added up while they are still in the pair buffer.

import { I, LANES } from 'lanes';
import { PART_SIZE } from '../../base/limits';
import { TINY } from '../../base/numbers';
import { copyVectors, copyWords, gatherWords, words } from '../../base/pointer';
import { Workload } from '../../index/auto';
import { prepareForBatch } from '../../index/costs';
import { countParts, listUsedSlots } from '../../index/groups';
import { Index } from '../../index/index';
import { countJoinParts, joinPart } from '../../index/join';
import { NONE } from '../../protocol';
import { Fields } from '../../store/fields';
import { lowestBit } from '../../store/sparse-set';
import { candidates, isPartGoing, pairBuffer, query, scratch } from '../../workspace/workspace';
import { batch, countInMasks, prepareJoin } from '../batch';
import { appendRow } from '../pair-rows';
import { listNearItem } from '../pairs-by-id';
import { commonScale, unitFor } from './fixed-point';
import { isInReach, measureCandidates } from './in-reach';
import { postTable } from './post';
import { Table, table } from './table';
import { addPairs, refuseTooManyTerms, terms } from './terms';
import { groupValues } from './values';

/** Whether every candidate has a row too, so that a join of the candidates finds each pair once for both. */
@inline function areCandidatesMutual(): bool {
  return !batch.hasTwoMasks && (!batch.hasBetween || !(batch.candidateMask & ~batch.rowMask));
}

@inline function wantsJoin(): bool {
  return areCandidatesMutual() && !batch.isSwapped;
}

function isJoined(index: Index): bool {
  return wantsJoin() && !index.isScan;
}

/** The layers of the items that have a row. Without `between` those on no layer have one too. */
@inline function rowLayers(): i32 {
  return batch.hasBetween ? batch.rowMask : -1;
}

/** Rows that no join serves search for their candidates, unless those are fewer: they then search for the rows. */
export function prepareSums(index: Index): void {
  // Both masks are for the candidates alone, so where one takes in the other, the narrower says it all.
  const shared = batch.mask & batch.candidateMask;
  if (shared == batch.mask || shared == batch.candidateMask) batch.mask = batch.candidateMask = shared;
  batch.planMasks(index);
  batch.isSwapped = false;
  let askers = 0;
  if (rowLayers() != batch.candidateMask || batch.hasTwoMasks) {
    const rows = countInMasks(index, rowLayers(), rowLayers(), i32.MAX_VALUE);
    const others = countInMasks(index, batch.candidateMask, batch.mask, rows);
    askers = areCandidatesMutual() ? rows - others : rows;
    batch.isSwapped = others < askers;
    batch.candidateCount = others;
    askers = min(askers, others);
  }
  if (wantsJoin()) prepareJoin(index, batch.candidateMask);
  else prepareForBatch(index, askers, Workload.Local);
}

/** Makes a search for each of 32 ids whose bit is set: for the rows that it adds to if it `isCandidate`, or else for its own. */
function addEach(index: Index, first: i32, bits: i32, isCandidate: bool): void {
  for (; bits && isPartGoing(); bits &= bits - 1) {
    const id = first + lowestBit(bits);
    if (!isInReach(index.items, id)) continue;
    listNearItem(index, id, isCandidate ? rowLayers() : batch.walkMask, !isCandidate && batch.hasTwoMasks);
    if (table.slotOf) gatherWords(candidates.ids, table.slotOf, candidates.ids, candidates.count);
    appendRow(table.slotOf ? table.slotOf[id] : id, candidates.ids, candidates.count, isCandidate, false);
  }
}

/** Has the candidates in a part of all the ids search for the rows. */
function addCandidates(index: Index, part: i32): void {
  const items = index.items;
  for (let first = part * PART_SIZE; first < min((part + 1) * PART_SIZE, items.idEnd); first += 32)
    addEach(index, first, items.inBothMasks(first, batch.candidateMask, batch.mask), true);
}

/** Has the rows in a part of the table's range search for their candidates, apart from those that have been served. */
function addRows(index: Index, part: i32): void {
  const items = index.items;
  const served = batch.isSwapped ? rowLayers() : isJoined(index) ? batch.candidateMask : 0;
  const start = table.first + part * PART_SIZE;
  for (let first = start; first < min(start + PART_SIZE, table.end); first += 32) {
    const bits = batch.hasBetween ? items.inBothMasks(first, batch.rowMask, batch.rowMask) : items.present[first >> 5];
    if (bits) addEach(index, first, bits & ~items.inMask(first, served), false);
  }
}

/** Empties the table for the range of ids from `first` on, and returns its number of parts. */
function beginRange(index: Index, first: i32): i32 {
  table.open(first, index.items.idEnd);
  return max(
    countParts(batch.isSwapped ? index.items.idEnd : table.end - first),
    isJoined(index) ? countJoinParts(index) : 0,
  );
}

/** How many slots the records are kept by: 0 if there is no join, or no space for all of them at once. */
function countRecordSlots(index: Index, valueWidth: i32): i32 {
  const items = index.items;
  const slotCount = index.tree.nextSlot;
  const forIds = <f64>items.idEnd + <f64>max(items.idEnd, slotCount) * <f64>valueWidth;
  const forRecords = <f64>(slotCount + 2) * <f64>(Table.recordLength() + 1);
  return items.size > 0 && isJoined(index) && forIds + forRecords <= <f64>scratch.available ? slotCount : 0;
}

/** Has the join name items by their slots, fills the table's `slotOf`, and puts the values in order of slot by way of its records. */
function orderBySlot(index: Index, slotCount: i32, valueWidth: i32): void {
  const slotOf = table.slotOf;
  const ids = index.slots.ids;
  const values = terms.values;
  const ordered = table.records;
  for (let id = 0; id < index.items.idEnd; id += LANES) I.store(slotOf.at(id), I.splat(slotCount));
  for (let slot = 0; slot < slotCount; slot += LANES) I.store(pairBuffer.names.at(slot), I.from(slot));
  const slots = candidates.ids;
  const count = listUsedSlots(index, slots);
  for (let i = 0; i < count; i++) slotOf[ids[slots[i]]] = slots[i];
  if (!valueWidth) return;
  // Slots with no item get any item's values.
  for (let slot = 0; slot < slotCount; slot++) {
    const id = <i32>min<u32>(ids[slot], index.items.idEnd - 1);
    copyVectors(ordered.from(slot * valueWidth), values.from(id * valueWidth), valueWidth);
  }
  copyWords(values, ordered, slotCount * valueWidth);
}

/** What an item's pushes come to among items of its own size. */
function ownReach(id: i32): f32 {
  const items = query.items;
  return batch.maxDistance + (items.isSolid ? 2 * items.field(items.dims)[id] : <f32>0);
}

/** The bindings have written any values to the bottom of the scratch's stack. Returns NONE if one is not finite. */
export function beginSums(index: Index): i32 {
  const items = index.items;
  const valueWidth = batch.hasValues ? 4 : 0;
  const slotCount = countRecordSlots(index, valueWidth);
  terms.axes = index.arrays.axes;
  terms.values = scratch.allocate(max(items.idEnd, slotCount) * valueWidth);
  if (batch.hasValues && !groupValues(items)) return NONE;
  table.slotOf = slotCount ? scratch.allocate(items.idEnd) : words(0);
  if (slotCount) pairBuffer.names = scratch.allocate(slotCount);
  batch.inputsEnd = scratch.top;
  if (batch.isSwapped) {
    batch.candidateIds = scratch.allocate(batch.candidateCount + 32);
    index.layerSummary.list(items, 0, items.idEnd, batch.candidateMask, batch.mask, batch.candidateIds, i32.MAX_VALUE);
  }

  measureCandidates(items);
  terms.unit = unitFor(commonScale(items, ownReach), TINY);
  terms.ids = slotCount ? index.slots.ids : words(0);
  terms.source = slotCount ? <Fields>index.slots : items;
  batch.isHeldBack = true;
  pairBuffer.narrow = null;
  pairBuffer.open(addPairs);
  table.allocate(slotCount);
  if (slotCount) orderBySlot(index, slotCount, valueWidth);
  return beginRange(index, 0);
}

export function runSums(index: Index, part: i32): void {
  terms.isMutual = isJoined(index);
  // Every range of ids meets all these pairs, which count once.
  terms.weight = table.first ? 0 : terms.isMutual ? 2 : 1;
  if (terms.isMutual) joinPart(index, part, batch.candidateMask, batch.maxDistance);
  else if (batch.isSwapped) addCandidates(index, part);
  pairBuffer.flush();
  terms.isMutual = false;
  terms.weight = 1;
  addRows(index, part);
  pairBuffer.flush();
}

/** Posts the table. Returns the number of parts for the next range of ids, or NONE. With the usual scratch, one has them all. */
export function finishSums(index: Index): i32 {
  refuseTooManyTerms(batch.terms);
  postTable(index);
  return table.end < index.items.idEnd ? beginRange(index, table.end) : NONE;
}
