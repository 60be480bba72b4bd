// Sums by probes, in order of id: on a scan, or where the rows or their candidates are few. Each row finds its own neighbours,
// unless the candidates are the fewer. Those then find the rows, and are linked to them as guests.

import { I, LANES } from 'lanes';
import { JOIN_PART, QUAD } from '../../base/limits';
import { Words, clearWords } from '../../base/pointer';
import { Context } from '../../context/context';
import { countParts, runJob } from '../../context/jobs';
import { Links, openLinks } from '../../predicates/links';
import { lowestBit } from '../../store/sparse-set';
import { Batch, spareScratch } from '../batch';
import { chargeProbe, listNearItem } from '../probes';
import { sumQuad } from './gather';
import { Terms, postRecords } from './records';

@unmanaged
class Plan {
  batch: Batch;
  terms: Terms;
  guests: Links | null;
}

/** The layers of the rows that a walk can find. */
@inline function rowLayers(batch: Batch): i32 {
  return batch.askerMask ? batch.askerMask : -1;
}

/** The `Ask` of a candidate, for the rows that it adds to. */
export function askForRows(ctx: Context, batch: Batch, row: i32): i32 {
  listNearItem(ctx, batch, batch.ids[row], rowLayers(batch), -1);
  return batch.ids[row];
}

/** Returns null if they do not fit. */
function linkCandidates(ctx: Context, batch: Batch): Links | null {
  const guests = openLinks(ctx, ctx.items.idEnd, spareScratch(ctx, batch.index));
  const found = ctx.candidates;
  guests.clear();
  for (let row = 0; row < batch.rows && !guests.isFull; row++) {
    const id = askForRows(ctx, batch, row);
    chargeProbe(ctx);
    for (let i = 0; i < found.count; i++) guests.add(found.ids[i] >> 2, (id << 4) | (1 << (found.ids[i] & 3)));
  }
  return guests.isFull ? null : guests;
}

function sumAlone(ctx: Context, plan: Plan, id: i32, record: Words): void {
  const batch = plan.batch;
  const found = ctx.candidates;
  listNearItem(ctx, batch, id, batch.walkMask, batch.secondMask);
  chargeProbe(ctx);
  for (let i = 0; i < found.count; i += LANES)
    I.store(found.ids.at(i), I.or(I.shiftLeft(I.load(found.ids.at(i)), 4), I.splat(1)));
  if (found.count) sumQuad(ctx, plan.terms, id, found.ids, found.count, record);
}

function rowsPart(ctx: Context, plan: Plan, part: i32): void {
  const guests = plan.guests;
  const start = part * JOIN_PART;
  const count = min(ctx.items.idEnd - start, JOIN_PART);
  const length = plan.terms.recordLength;
  const records = ctx.scratch.allocate(count * length);
  clearWords(records, count * length);

  for (let first = start; first < start + count && ctx.cost.isAffordable; first += 32) {
    let alone = plan.batch.askersFrom(first);
    if (guests) {
      for (let quad = first; quad < min(first + 32, start + count); quad += QUAD) {
        const listed = guests.list(quad >> 2, 0, ctx.candidates.ids);
        if (listed) sumQuad(ctx, plan.terms, quad, ctx.candidates.ids, listed, records.from((quad - start) * length));
      }
      // No walk finds a row that is on no layer.
      alone = plan.batch.askerMask ? 0 : alone & ~ctx.items.inMask(first, -1);
    }
    for (; alone; alone &= alone - 1) {
      const id = first + lowestBit(alone);
      sumAlone(ctx, plan, id, records.from((id - start) * length));
    }
  }

  const places = ctx.scratch.allocate(count);
  for (let row = 0; row < count; row += LANES) I.store(places.at(row), I.from(row));
  postRecords(ctx, plan.terms, records, places, count);
  ctx.scratch.free(records);
}

export function sumByProbes(ctx: Context, batch: Batch, terms: Terms): void {
  const plan = ctx.scratch.create<Plan>();
  plan.batch = batch;
  plan.terms = terms;
  terms.source = ctx.items;
  if (batch.isSwapped) plan.guests = linkCandidates(ctx, batch);
  runJob<Plan>(ctx, rowsPart, plan, countParts(ctx.items.idEnd, JOIN_PART));
}
