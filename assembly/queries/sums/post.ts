// Posting the table's sums as floats, in order of id.

import { F, I, LANES, M } from 'lanes';
import { OUTBOX_WORDS } from '../../base/limits';
import { Words, copyWords, words } from '../../base/pointer';
import { Index } from '../../index/index';
import { Sum } from '../../protocol';
import { lowestBit } from '../../store/sparse-set';
import { outbox } from '../../workspace/workspace';
import { batch } from '../batch';
import { sumAlone } from './alone';
import { TERM_BITS } from './fixed-point';
import { ONE_TERM, SPOILT, TALLY, table } from './table';
import { terms } from './terms';
import { SUITED, TOO_LARGE } from './values';

/** Posts the listed records' counts, and sums alone those that the common units do not suit. Returns whether there were any. */
function postCounts(index: Index, first: i32, list: Words, count: i32): bool {
  const zero = I.splat(0);
  let isAnyAlone = false;
  I.store(list.at(count), I.splatAt(list.at(0)));
  for (let i = 0; i < count; i += LANES) {
    const tallies = I.lookUpApart(4 * TALLY, 1, list.at(i));
    I.store(outbox.words.at(i), I.shiftRight(tallies, TERM_BITS));
    const isTooSmall = M.and(I.less(zero, tallies), I.equal(I.and(tallies, I.splat(ONE_TERM - 1)), zero));
    let isAlone = M.or(isTooSmall, I.less(I.splat(SPOILT - 1), tallies));
    if (batch.hasValues) {
      const marks = I.lookUpApart(4 * (table.totals + TALLY), 1, list.at(i));
      const areTooSmall = M.and(I.less(zero, marks), I.less(marks, I.splat(SUITED)));
      isAlone = M.or(isAlone, M.or(areTooSmall, I.less(I.splat(TOO_LARGE - 1), marks)));
    }

    for (let lanes = M.bits(M.and(isAlone, M.first(count - i))); lanes; lanes &= lanes - 1) {
      const row = i + lowestBit(lanes);
      sumAlone(index, first + row, words(list[row]));
      outbox.words[row] = ~words(list[row])[TALLY];
      isAnyAlone = true;
    }
  }
  outbox.headCount = Sum.Counts;
  outbox.postLength(count);
  return isAnyAlone;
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
  terms.lastWalk = 0;
  // All the sums of a few ids at a time, while their records are in the cache.
  for (let first = table.first, count = 0; first < table.end; first += count) {
    table.listRecords(first, (count = min(table.end - first, OUTBOX_WORDS / terms.width)), list);
    const isAnyAlone = postCounts(index, first, list, count);
    postGroups(list, count, Sum.Pushes, 0, terms.unit, isAnyAlone);
    if (batch.hasPulls) postGroups(list, count, Sum.Pulls, 4, terms.unit, isAnyAlone);
    if (batch.hasValues) postGroups(list, count, Sum.Totals, table.totals, terms.valueUnit, isAnyAlone);
  }
}
