// Posting the table's sums as floats, in order of id.

import { F, I, LANES } from 'lanes';
import { OUTBOX_WORDS } from '../../base/limits';
import { Words, copyWords, words } from '../../base/pointer';
import { Index } from '../../index/index';
import { Sum } from '../../protocol';
import { outbox } from '../../workspace/workspace';
import { batch } from '../batch';
import { isAnyUnsuited, sumUnsuitedRows } from './alone';
import { TERM_BITS } from './fixed-point';
import { TALLY, table } from './table';
import { terms } from './terms';

function postCounts(list: Words, count: i32): void {
  I.store(list.at(count), I.splatAt(list.at(0)));
  for (let i = 0; i < count; i += LANES) {
    const tallies = I.lookUpApart(4 * TALLY, 1, list.at(i));
    const wasAlone = I.less(tallies, I.splat(0));
    I.store(outbox.words.at(i), I.choose(wasAlone, I.xor(tallies, I.splat(-1)), I.shiftRight(tallies, TERM_BITS)));
  }
  outbox.headCount = Sum.Counts;
  outbox.postLength(count);
}

/** Posts the group at `word` of each listed record. The outbox's count of heads says which sum it is. */
function postGroups(list: Words, count: i32, sum: Sum, word: i32, unit: f32, isAnyAlone: bool): void {
  const out = outbox.distances;
  const width = terms.width;
  const units = F.splat(unit);
  let i = 0;
  do {
    const group = words(list[i]).from(word);
    let axis = 0;
    do F.store(out.at(i * width + axis), F.mul(F.fromInts(I.load(group.at(axis))), units));
    while (LANES < 4 && ++axis < width);
  } while (++i < count);

  for (i = 0; isAnyAlone && i < count; i++) {
    const record = words(list[i]);
    if (record[TALLY] < 0) copyWords(words(out.at(i * width)), record.from(word), width);
  }
  outbox.headCount = sum;
  outbox.postLength(count * width);
}

export function postTable(index: Index): void {
  const list = outbox.rowHeads;
  let isAnyAlone = false;
  // All the sums of a few ids at a time, while their records are in the cache.
  for (let first = table.first, count = 0; first < table.end; first += count) {
    table.listRecords(first, (count = min(table.end - first, OUTBOX_WORDS / terms.width)), list);
    // Most tables have no such row, and so need no pass to look for them.
    if (!isAnyAlone && (isAnyAlone = isAnyUnsuited(list, count))) sumUnsuitedRows(index);
    postCounts(list, count);
    postGroups(list, count, Sum.Pushes, 0, terms.unit, isAnyAlone);
    if (batch.hasPulls) postGroups(list, count, Sum.Pulls, 4, terms.unit, isAnyAlone);
    if (batch.hasValues) postGroups(list, count, Sum.Totals, table.totals, terms.valueUnit, isAnyAlone);
  }
}
