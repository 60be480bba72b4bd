// Sums by the self-join. Records are written by slot, so that no two threads write near each other, and then posted by id.

import { I, LANES, M } from 'lanes';
import { JOIN_PART, PASS_PART, QUAD } from '../../base/limits';
import { Words, clearWords, fillWords } from '../../base/pointer';
import { Context } from '../../context/context';
import { countParts, runJob } from '../../context/jobs';
import { listUsedSlots } from '../../index/groups';
import { Join, joinScratch, linkGuests, makeWhole, openJoin, runJoin } from '../../index/join';
import { Tiles } from '../../predicates/tile-loop';
import { NONE } from '../../protocol';
import { Batch, spareScratch } from '../batch';
import { sumQuad } from './gather';
import { Terms, postRecords } from './records';

@unmanaged
class Table {
  terms: Terms;
  join: Join;
  records: Words;
  /** One more than the slots. The last record stays empty, for the ids that are absent. */
  recordCount: i32;
  slotOf: Words;
}

/** For each listed slot of a tile, the factor that moves its pairs to bits 12 to 15. */
const TO_TOP = memory.data<i32>([4096, 256, 16, 1], 16);

/** The join's consumer: it lists the neighbours of each quad in turn, and sums them. */
function sumTiles(ctx: Context, consumer: usize, tiles: Tiles): void {
  const table = changetype<Table>(consumer);
  // The join has no use for these.
  const entries = ctx.candidates.spareKeys;
  let count = 0;
  tiles.heads[tiles.count] = NONE;
  for (let tile = 0; tile < tiles.count; tile++) {
    const head = tiles.heads[tile];
    for (let lane = 0; lane < QUAD; lane += LANES) {
      const rows = I.and(I.shiftRight(I.mul(I.splat(head), I.load(TO_TOP + 4 * lane)), 12), I.splat(15));
      const kept = M.bits(I.less(I.splat(0), rows));
      I.pack(entries.at(count), I.or(I.shiftLeft(I.load(tiles.lists[tile] + 4 * lane), 4), rows), I.packing(kept));
      count += M.count(kept);
    }
    if (tiles.heads[tile + 1] >>> 16 == head >>> 16) continue;
    const quad = tiles.quadOf(head);
    sumQuad(ctx, table.terms, quad, entries, count, table.records.from(quad * table.terms.recordLength));
    count = 0;
  }
}

function findSlots(ctx: Context, table: Table): void {
  const index = table.join.index;
  const ids = index.slots.ids;
  const slots = ctx.candidates.ids;
  const slotOf = table.slotOf;
  fillWords(slotOf, table.recordCount - 1, index.items.idEnd);
  for (let i = 0, count = listUsedSlots(index, slots); i < count; i++) slotOf[ids[slots[i]]] = slots[i];
}

/** Three things must be done before the join, which do not depend on each other. */
function preparePart(ctx: Context, table: Table, part: i32): void {
  if (part == 0) linkGuests(ctx, table.join);
  else if (part == 1) findSlots(ctx, table);
  else clearWords(table.records, table.recordCount * table.terms.recordLength);
}

function postPart(ctx: Context, table: Table, part: i32): void {
  const first = part * JOIN_PART;
  postRecords(ctx, table.terms, table.records, table.slotOf.from(first), min(ctx.items.idEnd - first, JOIN_PART));
}

/** Returns false, having done nothing, if the scratch has no room for the table. */
export function sumByJoin(ctx: Context, batch: Batch, terms: Terms): bool {
  const index = batch.index;
  const idEnd = index.items.idEnd;
  const recordCount = index.tree.nextSlot + 1;
  const spare =
    <f64>(spareScratch(ctx, index) - joinScratch(index) - idEnd) - <f64>recordCount * <f64>terms.recordLength;
  if (spare < 0) return false;

  const table = ctx.scratch.create<Table>();
  const join = (table.join = openJoin(ctx, index, batch.maxDistance));
  table.terms = terms;
  table.records = ctx.scratch.allocate((table.recordCount = recordCount) * terms.recordLength);
  table.slotOf = ctx.scratch.allocate(idEnd);
  terms.source = index.slots;
  terms.ids = index.slots.ids;
  join.askerMask = batch.askerMask;
  join.mask = batch.walkMask;
  join.secondMask = batch.secondMask;
  join.reach = batch.reach;
  join.consume = sumTiles;
  join.consumer = changetype<usize>(table);
  makeWhole(ctx, join, <i32>spare);

  runJob<Table>(ctx, preparePart, table, 3, idEnd > PASS_PART ? 2 : i32.MAX_VALUE);
  runJoin(ctx, join);
  if (ctx.cost.isAffordable) runJob<Table>(ctx, postPart, table, countParts(idEnd, JOIN_PART));
  return true;
}
