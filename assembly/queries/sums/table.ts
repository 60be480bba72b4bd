// The sums of a range of ids while they are added up. Each id has a *record* of up to three groups of four words:
//
//     │ push x, y, z, count │ pull x, y, z, · │ total x, y, z, · │

import { F, I, LANES } from 'lanes';
import { OUTBOX_WORDS } from '../../base/limits';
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
  first: i32;
  end: i32;
  /** The most ids that it has space for: whole words of them. */
  private space: i32;
  /** Words in a record. */
  length: i32;
  /** The records, after one that takes the terms of all other ids. */
  records: Words;
  private carries: Carry;
  private carriesEnd: Carry;

  /** Takes the rest of the scratch. */
  allocate(itemCount: i32): void {
    this.length = 4 + 4 * i32(batch.hasPulls) + 4 * i32(batch.hasValues);
    this.carries = changetype<Carry>(
      scratch.allocate(itemCount < TERMS_PER_CARRY ? 0 : 2 * CARRY_LENGTH * MOST_CARRIES),
    );
    // The margins that the scratch keeps back hold one word's worth.
    this.space = max((scratch.available / this.length - 1) & -32, 32);
    this.records = scratch.allocate((this.space + 1) * this.length).from(this.length);
  }

  /** For as many of these ids as fit. */
  open(first: i32, end: i32): void {
    this.first = first;
    this.end = min(first + this.space, end);
    this.carriesEnd = this.carries;
    clearWords(this.records, (this.end - first) * this.length);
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

  /** Posts one array, of `width` numbers an id, from the group at `word`. The outbox's count of heads says which it is. */
  post(sum: Sum, word: i32, width: i32, unit: f32): void {
    const length = this.length;
    const end = this.records.from((this.end - this.first) * length);
    const start = sum == Sum.Counts ? outbox.words : outbox.distances;
    let out = start;
    for (let record = this.records; record != end;) {
      const count = record[COUNT];
      if (sum == Sum.Counts) out[0] = count;
      else if (count < TERMS_PER_CARRY) {
        let i = 0;
        do F.store(out.at(i), F.mul(F.fromInts(I.load(record.at(word + i))), F.splat(unit)));
        while (LANES < 4 && ++i < width);
      } else {
        const carry = this.carryOf(record).from(word);
        for (let i = 0; i < width; i++) store<f32>(out.at(i), <f32>(carry[i] + <f64>record[word + i]) * unit);
      }
      out = out.from(width);
      record = record.from(length);
      if (record != end && out.at(0) < start.at(OUTBOX_WORDS)) continue;
      outbox.headCount = sum;
      outbox.postLength((<i32>(out.at(0) - start.at(0))) >> 2);
      out = start;
    }
  }
}

/** The second half of this memory is the join's. */
export const table = changetype<Table>(DRIVER_MEMORY);
