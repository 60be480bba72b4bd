// Where the rows of `neighbors` wait. They are found in the structure's order, and wanted in order of id.

import { OUTBOX_WORDS } from '../../base/limits';
import { Words, copyVectors, words } from '../../base/pointer';
import { Context } from '../../context/context';
import { NONE } from '../../protocol';
import { List } from '../../select/list';
import { Batch } from '../batch';

/** A row for each id in a range: `width` ids, and then as many distances. A row that is short of k has NONE for the rest. */
@unmanaged
export class RowTable {
  batch: Batch;
  rows: Words;
  /** Whole vectors. */
  width: i32;
  /** In rows. */
  capacity: i32;
  firstId: i32;
  endId: i32;

  @inline rowOf(id: i32): Words {
    return this.rows.from(2 * this.width * (id - this.firstId));
  }

  /** Ends a row whose first `count` places have been written. */
  @inline close(row: Words, count: i32): void {
    for (let place = count; place < this.batch.k; place++) row[place] = NONE;
  }

  write(id: i32, hits: List): void {
    const row = this.rowOf(id);
    copyVectors(row, hits.ids, hits.count);
    copyVectors(row.from(this.width), hits.keys, hits.count);
    this.close(row, hits.count);
  }

  /** Posts the rows from `first`, a multiple of 32, to `end`. Those of ids that do not ask are empty. */
  post(ctx: Context, first: i32, end: i32): void {
    const outbox = ctx.outbox;
    const k = this.batch.k;
    const width = this.width;
    const rowsAtOnce = min(OUTBOX_WORDS / width, 32);
    for (let id = first, askers = 0; id < end;) {
      const stop = min(min(id + rowsAtOnce, (id | 31) + 1), end);
      const lengths = outbox.lengths.reserve(stop - id).from(-id);
      const ids = outbox.ids.reserve(rowsAtOnce * width);
      const distances = outbox.distances.reserve(rowsAtOnce * width);
      const rows = stop - id;
      let count = 0;
      if (!(id & 31)) askers = k ? this.batch.askersFrom(id) : 0;
      for (let row = this.rowOf(id); id < stop; id++, askers >>= 1, row = row.from(2 * width)) {
        let length = askers & 1 ? k : 0;
        while (length && row[length - 1] == NONE) length--;
        copyVectors(ids.from(count), row, width);
        copyVectors(distances.from(count), row.from(width), width);
        count += lengths[id] = length;
      }
      outbox.lengths.advance(rows);
      outbox.ids.advance(count);
      outbox.distances.advance(count);
    }
  }
}

/** A table with room for as many whole words of ids as fit in so many words, but no more than `ids`. It has none yet. */
export function openRowTable(ctx: Context, batch: Batch, ids: i32, length: i32): RowTable {
  const table = ctx.scratch.create<RowTable>();
  table.batch = batch;
  table.width = max((batch.k + 3) & -4, 4);
  table.capacity = max(min((ids + 31) & -32, (length / (2 * table.width)) & -32), 32);
  // A row of eight is then one cache line.
  table.rows = words(ctx.scratch.allocate(2 * table.width * table.capacity).at(15) & -64);
  return table;
}
