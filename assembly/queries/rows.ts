// Where the rows of `neighbors` go. They are found in the structure's order, and wanted in order of id.
//
// If there is space, each is written to its id's place in a table in the scratch, which `postRowTable` then posts in one
// pass. Otherwise they are posted as they come, with their numbers, for the bindings to put in order.

import { I, LANES } from 'lanes';
import { Words, clearWords, copyVectors } from '../base/pointer';
import { Index } from '../index/index';
import { itemBuffer, outbox, scratch } from '../workspace/workspace';
import { batch } from './batch';

/** Plans for rows of up to `batch.k`. */
export function planRows(index: Index): void {
  const rows = index.items.idEnd;
  // Each row is its ids and then its distances, in whole vectors.
  const width = (batch.rowWidth = max((batch.k + 3) & -4, 4));
  batch.hasRowTable = <f64>rows * (2.0 * <f64>width + 1) <= <f64>scratch.available;
  if (!batch.hasRowTable) return;
  batch.rowLengths = scratch.allocate(rows);
  batch.rowTable = scratch.allocate(rows * 2 * width);
  clearWords(batch.rowLengths, rows);
}

/** `keys` may be negative, for solids that touch. */
@inline export function emitRow(id: i32, ids: Words, keys: Words, count: i32): void {
  if (itemBuffer.isSolid)
    for (let i = 0; i < count; i += LANES) I.store(keys.at(i), I.max(I.load(keys.at(i)), I.splat(0)));
  if (!batch.hasRowTable) return outbox.postRow(id, ids, keys, count);
  const row = batch.rowTable.from(2 * batch.rowWidth * id);
  batch.rowLengths[id] = count;
  copyVectors(row, ids, count);
  copyVectors(row.from(batch.rowWidth), keys, count);
}

export function postRowTable(index: Index): void {
  const width = batch.rowWidth;
  let row = batch.rowTable;
  let total = 0;
  outbox.postHead(0);
  for (let id = 0, end = index.items.idEnd; id < end; id++, row = row.from(2 * width)) {
    const length = batch.rowLengths[id];
    outbox.postHits(row, row.from(width), length);
    outbox.postHead((total += length));
  }
}
