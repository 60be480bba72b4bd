// Adding a helper's table of sums to the caller's. They are integers, so it does not matter who added which terms.

import { I, LANES } from 'lanes';
import { OUTBOX_WORDS } from '../../base/limits';
import { copyVectors, words } from '../../base/pointer';
import { outbox } from '../../workspace/workspace';
import { SPOILT, TALLY, table } from './table';

/** Posts the records that have any terms, with their addresses as heads. */
export function postSums(): void {
  const length = table.length;
  const end = table.records.from(table.recordCount * length);
  for (let record = table.records; record != end; outbox.flush()) {
    let count = 0;
    do {
      copyVectors(outbox.words.from(count * length), record, length);
      outbox.rowHeads[count] = <i32>record.at(0);
      count += i32(record[TALLY] != 0);
      record = record.from(length);
    } while (record != end && count * length < OUTBOX_WORDS);
    outbox.count = (outbox.headCount = count) * length;
  }
}

/** Adds the records that are now in the outbox. */
export function takeRecords(count: i32): void {
  const length = table.length;
  for (let i = 0; i < count; i++) {
    const from = outbox.words.from(i * length);
    const record = words(outbox.rowHeads[i]);
    let word = 0;
    do I.store(record.at(word), I.add(I.load(record.at(word)), I.load(from.at(word))));
    while ((word += LANES) < length);
    record[TALLY] = min(record[TALLY], SPOILT);
  }
}
