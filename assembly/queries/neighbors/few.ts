// `neighbors` among a few candidates. They make one window for every asker, so no structure is needed, and the askers are taken
// from the snapshot in order of id.

import { ALL_LANES, I, LANES, M } from 'lanes';
import { FIXED_STACK, MAX_GROUP, MAX_PICKED_FROM, NEIGHBORS_PART, QUAD } from '../../base/limits';
import { copyVectors, fillWords } from '../../base/pointer';
import { Context } from '../../context/context';
import { Keeping } from '../../context/query';
import { setProbeFields } from '../../predicates/near';
import { testOneRange } from '../../predicates/ranges';
import { NONE } from '../../protocol';
import { MISS } from '../../select/list';
import { appendIds } from '../../store/sparse-set';
import { Batch } from '../batch';
import { answerFour, answererOf, openAnswerer } from './answer';
import { closeHalo, resetSureKeys, sureKeysOf } from './halo';
import { haloGridOf } from './halo-grid';
import { RowTable, openRowTable } from './table';
import { windowOf } from './window';

/** With no more candidates than this. */
export const FEW_CANDIDATES = MAX_PICKED_FROM < 48 ? MAX_PICKED_FROM : 48;

function bufferCandidates(ctx: Context, batch: Batch): void {
  const window = windowOf(ctx);
  const size = batch.rows;
  copyVectors(ctx.haloBuffer.ids, batch.ids, size);
  ctx.haloBuffer.loadByIds(ctx.items, 0, size);
  closeHalo(ctx, 0, (haloGridOf(ctx).haloSize = size));
  window.clear();
  window.add(0, size);
  window.likelyKey = MISS;
  resetSureKeys(ctx, batch, 0, QUAD);
}

/** Rows of one need no picking or sorting. Distances are the same both ways, so each candidate measures all the askers. */
function postClosest(ctx: Context, batch: Batch, first: i32, size: i32): void {
  const buffer = ctx.itemBuffer;
  const candidates = ctx.candidates;
  const bestKeys = candidates.spareKeys;
  const bestIds = candidates.spareIds;
  // On every layer, so that each passes and has its key at its own slot.
  fillWords(buffer.layers, -1, size);
  fillWords(buffer.ids, 0, size);
  for (let field = 0; field < buffer.fields; field++)
    copyVectors(buffer.column(field), ctx.items.column(field).from(first), size);
  fillWords(bestKeys, MISS, size);
  ctx.begin(-1, NONE);
  ctx.keepBy(Keeping.List, MISS);
  // The candidates are in order of id, so the first of equals stays.
  for (let other = 0; other < batch.rows; other++) {
    setProbeFields(ctx, ctx.haloBuffer, other);
    candidates.count = 0;
    testOneRange(ctx, answererOf(ctx).nearTest, buffer, 0, size);
    const id = I.splat(batch.ids[other]);
    let slot = 0;
    do {
      const key = I.load(candidates.keys.at(slot));
      const best = I.load(bestKeys.at(slot));
      const isBetter = M.unless(I.less(key, best), I.equal(id, I.from(first + slot)));
      I.store(bestKeys.at(slot), I.choose(isBetter, key, best));
      I.store(bestIds.at(slot), I.choose(isBetter, id, I.load(bestIds.at(slot))));
    } while ((slot += LANES) < size);
  }
  ctx.cost.tested += ctx.tested;

  const lengths = candidates.keys;
  let kept = 0;
  for (let slot = 0, askers = 0; slot < size; slot += LANES, askers >>>= LANES) {
    if (!(slot & 31)) askers = batch.askersFrom(first + slot);
    const key = I.load(bestKeys.at(slot));
    const isFilled = M.unless(M.fromBits(askers & ALL_LANES), I.less(I.splat(batch.maxKey), key));
    I.store(lengths.at(slot), I.tally(I.splat(0), isFilled));
    I.pack(bestIds.at(kept), I.load(bestIds.at(slot)), I.packing(M.bits(isFilled)));
    I.pack(bestKeys.at(kept), I.max(key, I.splat(0)), I.packing(M.bits(isFilled)));
    kept += M.count(M.bits(isFilled));
  }
  ctx.outbox.lengths.post(lengths, size);
  ctx.outbox.ids.post(bestIds, kept);
  ctx.outbox.distances.post(bestKeys, kept);
}

function postPicked(ctx: Context, batch: Batch, table: RowTable, first: i32, end: i32): void {
  let size = 0;
  for (let id = first; batch.k && id < end; id += 32)
    size = appendIds(ctx.itemBuffer.ids, size, id, batch.askersFrom(id));
  ctx.itemBuffer.loadByIds(ctx.items, 0, size);
  table.firstId = first;
  for (let slot = 0; slot < size; slot += QUAD) answerFour(ctx, batch, slot, min(slot + QUAD, size), sureKeysOf(ctx));
  table.post(ctx, first, end);
}

export function fewPart(ctx: Context, batch: Batch, part: i32): void {
  const table = openRowTable(ctx, batch, MAX_GROUP, FIXED_STACK / 2);
  const end = min((part + 1) * NEIGHBORS_PART, ctx.items.idEnd);
  openAnswerer(ctx, table);
  bufferCandidates(ctx, batch);
  for (let first = part * NEIGHBORS_PART; first < end; first += table.capacity) {
    if (batch.k == 1) postClosest(ctx, batch, first, min(end - first, table.capacity));
    else postPicked(ctx, batch, table, first, min(first + table.capacity, end));
  }
  ctx.scratch.free(table);
}
