// The sums while they are added up. Each item has a *record* of up to three groups of four words:
//
//     │ push x, y, z, count │ pull x, y, z, · │ total x, y, z, · │
//
// Where it can, it keeps them by slot, so that neighbours' records lie together in the cache. Otherwise they are by id, for
// as many ids at a time as fit.

import { F, I, LANES } from 'lanes';
import { Pointer, Words, clearWords, words } from '../../base/pointer';
import { Limit, Sum } from '../../protocol';
import { DRIVER_MEMORY, outbox, scratch } from '../../workspace/workspace';
import { batch } from '../batch';
import { TERMS_PER_CARRY } from './fixed-point';

export const COUNT = 3;

/** A *carry* holds, in float64, what a record has had no space for. Its place for the count has the record's address. */
type Carry = Pointer<f64>;
const CARRY_LENGTH = 12;
const MOST_CARRIES = Limit.Results / (TERMS_PER_CARRY / 2);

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
  private carries: Carry;
  private carriesEnd: Carry;

  @inline static recordLength(): i32 {
    return 4 + 4 * i32(batch.hasPulls) + 4 * i32(batch.hasValues);
  }

  @inline static carryWords(itemCount: i32): i32 {
    return itemCount < TERMS_PER_CARRY ? 0 : 2 * CARRY_LENGTH * MOST_CARRIES;
  }

  /** For `slotCount` slots; or if that is 0, takes the rest of the scratch for whole words of ids. */
  allocate(itemCount: i32, slotCount: i32): void {
    this.length = Table.recordLength();
    this.carries = changetype<Carry>(scratch.allocate(Table.carryWords(itemCount)));
    // The margins that the scratch keeps back hold one word's worth.
    this.recordCount = slotCount ? slotCount + 1 : max((scratch.available / this.length - 1) & -32, 32);
    this.records = scratch.allocate((this.recordCount + 1) * this.length).from(this.length);
  }

  /** Empties it, for as many of these ids as fit. */
  open(first: i32, end: i32): void {
    if (!this.slotOf) this.recordCount = min(this.recordCount, end - first);
    this.first = first;
    this.end = this.slotOf ? end : first + this.recordCount;
    this.carriesEnd = this.carries;
    clearWords(this.records, this.recordCount * this.length);
  }

  @inline get hasCarries(): bool {
    return this.carriesEnd != this.carries;
  }

  @inline get spareRecord(): Words {
    return this.records.from(-this.length);
  }

  private carryOf(record: Words): Carry {
    let carry = this.carries;
    while (carry != this.carriesEnd && carry[COUNT] != <f64>record.at(0)) carry = carry.from(CARRY_LENGTH);
    return carry;
  }

  /** Empties a record into its carry, but for its count. */
  carry(record: Words): void {
    if (record == this.spareRecord) return;
    const carry = this.carryOf(record);
    if (carry == this.carriesEnd) {
      this.carriesEnd = carry.from(CARRY_LENGTH);
      clearWords(words(carry.at(0)), 2 * CARRY_LENGTH);
      carry[COUNT] = <f64>record.at(0);
    }
    for (let word = 0; word < this.length; word++) {
      if (word == COUNT) continue;
      carry[word] += <f64>record[word];
      record[word] = 0;
    }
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

  /** Posts `width` numbers from the group at `word` of each listed record. The outbox's count of heads says which sum it is. */
  post(list: Words, count: i32, sum: Sum, word: i32, width: i32, unit: f32): void {
    const out = outbox.distances;
    const units = F.splat(unit);
    let i = 0;
    do {
      const group = words(list[i]).from(word);
      let axis = 0;
      do F.store(out.at(i * width + axis), F.mul(F.fromInts(I.load(group.at(axis))), units));
      while (LANES < 4 && ++axis < width);
    } while (++i < count);

    for (i = 0; this.hasCarries && i < count; i++) {
      const record = words(list[i]);
      if (record[COUNT] < TERMS_PER_CARRY) continue;
      const carry = this.carryOf(record).from(word);
      for (let axis = 0; axis < width; axis++)
        store<f32>(out.at(i * width + axis), <f32>(carry[axis] + <f64>record[word + axis]) * unit);
    }
    outbox.headCount = sum;
    outbox.postLength(count * width);
  }

  postCounts(list: Words, count: i32): void {
    I.store(list.at(count), I.splatAt(list.at(0)));
    for (let i = 0; i < count; i += LANES) I.store(outbox.words.at(i), I.lookUpApart(4 * COUNT, 1, list.at(i)));
    outbox.headCount = Sum.Counts;
    outbox.postLength(count);
  }
}

/** The second half of this memory is the join's. */
export const table = changetype<Table>(DRIVER_MEMORY);
