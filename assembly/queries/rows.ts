// Where the rows of `neighbors` go. They are found in the structure's order, and wanted in order of id.
//
// If there is space, each is written to its id's place in a table in the scratch, which `postRowTable` then posts in one
// pass. Otherwise they are posted as they come, with their numbers, for the bindings to put in order.

import { F, I, LANES, M } from 'lanes';
import { OUTBOX_WORDS } from '../base/limits';
import { Words, clearWords, copyVectors } from '../base/pointer';
import { Index } from '../index/index';
import { candidates, outbox, scratch } from '../workspace/workspace';
import { batch } from './batch';

/** Plans for rows of `batch.rowWidth` ids, and then as many distances. */
export function planRows(index: Index): void {
  const rows = index.items.idEnd;
  const width = batch.rowWidth;
  batch.isHeldBack = width < OUTBOX_WORDS && <f64>rows * (2.0 * <f64>width + 1) <= <f64>scratch.available;
  if (!batch.isHeldBack) return;
  batch.rowLengths = scratch.allocate(rows);
  batch.rowTable = scratch.allocate(rows * 2 * width);
  clearWords(batch.rowLengths, rows);
}

/** Where to write a row of up to MAX_PICKED: its ids, and then from `batch.rowWidth` on its distances. */
@inline export function rowSpace(id: i32): Words {
  return batch.isHeldBack ? batch.rowTable.from(2 * batch.rowWidth * id) : candidates.ids;
}

/** Brings some rows' places into the cache. Their misses overlap here, as they would not while the rows are written. */
export function touchRows(ids: Words, count: i32, step: i32 = 1): void {
  if (!batch.isHeldBack) return;
  let bits = 0;
  for (let i = 0; i < count; i += step) bits |= rowSpace(ids[i])[0] | batch.rowLengths[ids[i]];
  // Stored so that the loads are not optimised away.
  candidates.keys[0] = bits;
}

/** Ends a row that was written to its `rowSpace`. */
@inline export function closeRow(id: i32, row: Words, count: i32): void {
  if (batch.isHeldBack) batch.rowLengths[id] = count;
  else outbox.postRow(id, row, row.from(batch.rowWidth), count);
}

/** Takes a row of any length from elsewhere. */
export function emitRow(id: i32, ids: Words, distances: Words, count: i32): void {
  if (!batch.isHeldBack) return outbox.postRow(id, ids, distances, count);
  const row = rowSpace(id);
  // A vector would run on into the next rows, which another part may have written already.
  if (batch.rowWidth == 1) {
    row[0] = ids[0];
    row[1] = distances[0];
  } else {
    copyVectors(row, ids, count);
    copyVectors(row.from(batch.rowWidth), distances, count);
  }
  closeRow(id, row, count);
}

/** Takes rows of width 1. Those whose keys are past `batch.maxKey` are empty. */
export function emitSingleRows(askers: Words, ids: Words, keys: Words, count: i32): void {
  const maxKey = batch.maxKey;
  const table = batch.rowTable;
  const lengths = batch.rowLengths;
  let i = 0;
  if (batch.isHeldBack) {
    do {
      const asker = askers[i];
      const key = keys[i];
      table[2 * asker] = ids[i];
      table[2 * asker + 1] = max(key, 0);
      lengths[asker] = i32(key <= maxKey);
    } while (++i < count);
    return;
  }
  do {
    const length = i32(keys[i] <= maxKey);
    keys[i] = max(keys[i], 0);
    outbox.postRow(askers[i], ids.from(i), keys.from(i), length);
  } while (++i < count);
}

/** Puts in the table the rows that a helper has posted, which are now in the outbox. */
export function takeRows(headCount: i32): void {
  touchRows(outbox.rowHeads, headCount, 2);
  for (let head = outbox.rowHeads, at = 0; head != outbox.rowHeads.from(headCount); at += head[1], head = head.from(2))
    emitRow(head[0], outbox.words.from(at), outbox.distances.from(at), head[1]);
}

/** Posts the rows from `id` on for as long as whole ones fit the outbox, and returns the next id. */
function postWholeRows(id: i32, end: i32, posted: i32): i32 {
  const width = batch.rowWidth;
  const lengths = batch.rowLengths;
  const ends = outbox.rowHeads.from(outbox.headCount - id);
  let row = batch.rowTable.from(2 * width * id);
  let at = outbox.count;
  end = min(end, id + OUTBOX_WORDS - 1 - outbox.headCount);
  const first = id;
  for (; id < end && at + lengths[id] < OUTBOX_WORDS; row = row.from(2 * width)) {
    const length = lengths[id];
    let i = 0;
    do {
      I.store(outbox.words.at(at + i), I.load(row.at(i)));
      I.store(outbox.distances.at(at + i), I.load(row.at(width + i)));
    } while ((i += LANES) < length);
    at += length;
    ends[id++] = posted += length;
  }
  outbox.count = at;
  outbox.headCount += id - first;
  return id;
}

/** Posts a table of rows of width 1, a vector of them at a time. */
function postSingleRows(end: i32): void {
  let ends = I.splat(0);
  I.store(batch.rowLengths.at(end), ends);
  for (let first = 0; first < end; first += OUTBOX_WORDS, outbox.flush()) {
    const rows = batch.rowTable.from(2 * first);
    const lengths = batch.rowLengths.from(first);
    const count = (outbox.headCount = min(end - first, OUTBOX_WORDS));
    let at = 0;
    let i = 0;
    do {
      const low = F.load(rows.at(2 * i));
      const high = F.load(rows.at(2 * i + LANES));
      const filled = M.bits(I.less(I.splat(0), I.load(lengths.at(i))));
      I.pack(outbox.words.at(at), F.bits(F.evens(low, high)), I.packing(filled));
      I.pack(outbox.distances.at(at), F.bits(F.odds(low, high)), I.packing(filled));
      I.store(outbox.rowHeads.at(i), (ends = I.accumulate(I.load(lengths.at(i)), ends)));
      at += M.count(filled);
    } while ((i += LANES) < count);
    outbox.count = at;
  }
}

export function postRowTable(index: Index): void {
  const end = index.items.idEnd;
  if (LANES > 1 && batch.rowWidth == 1) return postSingleRows(end);
  let posted = 0;
  for (let id = 0; id < end; id++) {
    const before = outbox.count;
    id = postWholeRows(id, end, posted);
    posted += outbox.count - before;
    if (id == end) break;
    // This row fills the outbox, and the rest of it starts the next.
    outbox.postHits(rowSpace(id), rowSpace(id).from(batch.rowWidth), batch.rowLengths[id]);
    outbox.postHead((posted += batch.rowLengths[id]));
  }
}
