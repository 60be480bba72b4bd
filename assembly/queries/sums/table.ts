// The sums while they are added up. Each item has a *record* of up to three groups of four words:
//
//     │ push x, y, z, tally │ pull x, y, z, · │ total x, y, z, marks │
//
// Where it can, it keeps them by slot, so that neighbours' records lie together in the cache. Otherwise they are by id, for
// as many ids at a time as fit.

import { I, LANES } from 'lanes';
import { Words, clearWords } from '../../base/pointer';
import { DRIVER_MEMORY, scratch } from '../../workspace/workspace';
import { batch } from '../batch';
import { TERM_BITS } from './fixed-point';

export const RECORD_LENGTH = 12;
export const TALLY = 3;

/** What each term adds to the tally. One whose scale suits the unit adds 1 more. */
export const ONE_TERM = 1 << TERM_BITS;

/** The tally of a record with too many terms, or too large a one. It is held at this, so that it cannot wrap. */
export const SPOILT = ONE_TERM << TERM_BITS;

@unmanaged
export class Table {
  /** The ids that it has records for. */
  first: i32;
  end: i32;
  /** If the records are by slot, each id's. For an id that is absent, it is a record that stays empty. */
  slotOf: Words;
  /** Words in a record. */
  length: i32;
  /** The records, after one that takes the terms of all other items. */
  records: Words;
  recordCount: i32;

  @inline static recordLength(): i32 {
    return 4 + 4 * i32(batch.hasPulls) + 4 * i32(batch.hasValues);
  }

  /** Where in a record the totals are. */
  @inline get totals(): i32 {
    return this.length - 4;
  }

  /** For `slotCount` slots; or if that is 0, takes the rest of the scratch for whole words of ids. */
  allocate(slotCount: i32): void {
    this.length = Table.recordLength();
    // The margins that the scratch keeps back hold one word's worth.
    this.recordCount = slotCount ? slotCount + 1 : max((scratch.available / this.length - 1) & -32, 32);
    this.records = scratch.allocate((this.recordCount + 1) * this.length).from(this.length);
  }

  /** Empties it, for as many of these ids as fit. */
  open(first: i32, end: i32): void {
    if (!this.slotOf) this.recordCount = min(this.recordCount, end - first);
    this.first = first;
    this.end = this.slotOf ? end : first + this.recordCount;
    clearWords(this.records, this.recordCount * this.length);
  }

  /** Lists the addresses of the records of `count` ids, from `first` on. */
  listRecords(first: i32, count: i32, list: Words): void {
    let i = 0;
    do {
      let places = I.from(first + i - this.first);
      if (this.slotOf) places = I.load(this.slotOf.at(first + i));
      I.store(list.at(i), I.add(I.splat(<i32>this.records.at(0)), I.mul(places, I.splat(4 * this.length))));
    } while ((i += LANES) < count);
  }
}

/** The second half of this memory is the join's. */
export const table = changetype<Table>(DRIVER_MEMORY);
