// Where the rows of `neighbors` wait. They are found in the structure's order, and wanted in order of id.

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

  /** Brings some rows into the cache. Their misses overlap here, as they would not while the rows are written. */
  touch(ctx: Context, ids: Words, count: i32): void {
    let bits = 0;
    for (let i = 0; i < count; i++) bits |= this.rowOf(ids[i])[0];
    // Stored so that the loads are not optimised away.
    ctx.candidates.keys[0] = bits;
  }

  /** Posts the rows from `first`, a multiple of 32, to `end`. Those of ids that do not ask are empty. */
  post(ctx: Context, first: i32, end: i32): void {
    const outbox = ctx.outbox;
    const k = this.batch.k;
    for (let id = first, askers = 0; id < end; id++, askers >>= 1) {
      if (!(id & 31)) askers = k ? this.batch.askersFrom(id) : 0;
      const row = this.rowOf(id);
      let length = askers & 1 ? k : 0;
      while (length && row[length - 1] == NONE) length--;
      outbox.lengths.postOne(length);
      outbox.ids.post(row, length);
      outbox.distances.post(row.from(this.width), length);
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
