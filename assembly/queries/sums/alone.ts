// Summing one row alone, in units of its own and with no bound on its length. See fixed-point.ts for which rows need that.

import { I, LANES } from 'lanes';
import { BUFFER_SLOTS } from '../../base/limits';
import { TINY, fastMax, toBits } from '../../base/numbers';
import { Pointer, Words, clearWords, copyVectors, gatherWords, words } from '../../base/pointer';
import { Index } from '../../index/index';
import { testOneRange } from '../../predicates/ranges';
import { candidates, itemBuffer, query } from '../../workspace/workspace';
import { batch } from '../batch';
import { beginNearItem, listNearItem } from '../pairs-by-id';
import { unitFor } from './fixed-point';
import { ONE_TERM, RECORD_LENGTH, SPOILT, TALLY, table } from './table';
import { AFTER_TERMS, BATCH, sumRowTerms, terms } from './terms';
import { LEAST_VALUE_SCALE, SUITED, TOO_LARGE, largestPart } from './values';

/** The record so far, in float64, which holds any number of terms exactly. */
const sums = changetype<Pointer<f64>>(AFTER_TERMS);
/** The row's own item, as the first of each pair. */
const firsts = words(AFTER_TERMS + 8 * RECORD_LENGTH);

/** Lists as the candidates the item's neighbours. Where the candidates are listed, a walk may be the longer way to them. */
function listNeighbors(index: Index, id: i32): void {
  if (!batch.isSwapped || terms.lastWalk <= batch.candidateCount) {
    listNearItem(index, id, batch.walkMask, batch.hasTwoMasks);
    terms.lastWalk = query.tested;
    return;
  }
  beginNearItem(index, id, batch.walkMask, false);
  for (let done = 0; done < batch.candidateCount; done += BUFFER_SLOTS) {
    const count = min(batch.candidateCount - done, BUFFER_SLOTS);
    copyVectors(itemBuffer.ids, batch.candidateIds.from(done), count);
    itemBuffer.loadByIds(index.items, count);
    testOneRange(query.test, itemBuffer, 0, count);
  }
}

/** Leaves in the record its sums as floats, and in place of its tally the complement of its count. */
function sumAlone(index: Index, id: i32, record: Words): void {
  listNeighbors(index, id);
  index.tested = min(index.tested + query.tested, 1 << 30);
  const others = candidates.ids;
  const count = candidates.count;
  let reach = batch.maxDistance;
  if (index.items.isSolid) {
    const radii = index.items.field(index.items.dims);
    for (let i = 0; i < count; i++) reach = fastMax(reach, batch.maxDistance + radii[id] + radii[others[i]]);
  }

  if (table.slotOf) gatherWords(others, table.slotOf, others, count);
  let largestValue: f32 = 0;
  for (let i = 0; batch.hasValues && i < count; i++)
    largestValue = fastMax(largestValue, largestPart(terms.values.from(4 * others[i]), 3));

  const unit = unitFor(reach, TINY);
  const valueUnit = unitFor(largestValue, LEAST_VALUE_SCALE);
  // The last vector looks up items past the end.
  I.store(others.at(count), I.splat(0));
  for (let i = 0; i < min(count, BATCH); i += LANES)
    I.store(firsts.at(i), I.splat(table.slotOf ? table.slotOf[id] : id));
  clearWords(words(sums.at(0)), 2 * RECORD_LENGTH);
  for (let done = 0; done < count; done += BATCH) {
    sumRowTerms(record, firsts, others.from(done), min(count - done, BATCH), unit, valueUnit);
    for (let word = 0; word < table.length; word++) sums[word] += <f64>record[word];
  }

  for (let word = 0; word < table.length; word++)
    record[word] = toBits(<f32>sums[word] * (batch.hasValues && word >= table.totals ? valueUnit : unit));
  record[TALLY] = ~count;
}

/** Whether a record has too many terms, any that is too large for its unit, or only ones that are too small. */
@inline function isUnsuited(record: Words, hasValues: bool): bool {
  const tally = record[TALLY];
  const marks = hasValues ? record[table.totals + TALLY] : 0;
  const areTooSmall = (i32(tally > 0) & i32(!(tally & (ONE_TERM - 1)))) | i32(<u32>(marks - 1) < <u32>(SUITED - 1));
  return (areTooSmall | i32(tally >= SPOILT) | i32(marks >= TOO_LARGE)) != 0;
}

export function isAnyUnsuited(records: Words, count: i32): bool {
  const hasValues = batch.hasValues;
  let i = 0;
  do if (isUnsuited(words(records[i]), hasValues)) return true;
  while (++i < count);
  return false;
}

/** In the table's order, in which rows that lie together mostly follow each other. */
export function sumUnsuitedRows(index: Index): void {
  terms.lastWalk = 0;
  for (let row = 0; row < table.recordCount; row++) {
    const record = table.records.from(row * table.length);
    if (isUnsuited(record, batch.hasValues)) sumAlone(index, terms.ids ? terms.ids[row] : table.first + row, record);
  }
}
