// The probe driver: a list of single queries, whose answers are posted in order. A probe may be a row of an `…Each` call, another
// index's item, or one of this index's own. A sample of them is also the *trial* by which most batches are judged before they run.

import { PROBE_PART_STEPS } from '../base/limits';
import { hashToRange } from '../base/numbers';
import { Context } from '../context/context';
import { countParts, runJob } from '../context/jobs';
import { Keeping } from '../context/query';
import { improve, isTooWasteful } from '../index/policy';
import { walk } from '../index/walk';
import { radiusLoop } from '../predicates/item-loop';
import { Near, setProbeToItem } from '../predicates/near';
import { Arg, Limit, NONE, Step } from '../protocol';
import { loadOneBody } from '../store/bodies';
import { Batch } from './batch';
import { listNearBody } from './near-body';
import { postNormals } from './normals';

/** Steps that a probe is worth, besides those for what it finds. More, and a tree would be quicker. */
const STEPS_PER_PROBE = 384;
const STEPS_PER_HIT = 16;

/** What a probe costs before it tests anything, in steps. */
const SETUP_STEPS = 160;

// An asker is *crowded* if it finds eight times its share of the longest answer, in which a pair may count for both its items. In
// an answer that fits, at most one asker in four can be, and the odds that then 56 of a sample of 64 are, are below 1e-24.
const CROWDED = 8;
const ENOUGH_CROWDED = 56;
const MOST_UNCROWDED = 8;

/** Rows to draw, of which many may have no asker. */
const MOST_DRAWS = 4096;

@inline function allowanceOf(ctx: Context): i32 {
  return STEPS_PER_PROBE + STEPS_PER_HIT * ctx.candidates.count;
}

/** Adds the probe just made to the batch's cost. */
export function chargeProbe(ctx: Context): void {
  ctx.charge(allowanceOf(ctx));
}

@inline function rowsPerPart(batch: Batch): i32 {
  return PROBE_PART_STEPS / (batch.stepsPerRow + SETUP_STEPS) + 1;
}

function probePart(ctx: Context, batch: Batch, part: i32): void {
  const first = part * rowsPerPart(batch);
  for (let row = first, end = min(first + rowsPerPart(batch), batch.rows); row < end && ctx.cost.isAffordable; row++) {
    const id = batch.ask(ctx, batch, row);
    if (id != NONE) ctx.charge(allowanceOf(ctx));
    batch.post(ctx, batch, id);
  }
}

export function runProbes(ctx: Context, batch: Batch): void {
  runJob<Batch>(ctx, probePart, batch, countParts(batch.rows, rowsPerPart(batch)));
}

/** Whether nearly all of a sample are crowded. Finding out pair by pair that an answer is too large takes seconds. */
function isFarTooLarge(ctx: Context, batch: Batch, askers: i32): bool {
  const wanted = (CROWDED * Limit.Results) / max(askers, 1) + 1;
  if (wanted > min(batch.k, batch.index.items.size)) return false;
  let crowded = 0;
  let tested = 0.0;
  batch.stopAt = wanted;
  for (let draw = 0, others = 0; draw < MOST_DRAWS && others <= MOST_UNCROWDED && crowded < ENOUGH_CROWDED; draw++) {
    if (batch.ask(ctx, batch, hashToRange(draw, batch.rows)) == NONE) continue;
    tested += ctx.tested;
    if (ctx.candidates.count >= wanted) crowded++;
    else others++;
  }
  batch.stopAt = i32.MAX_VALUE;
  if (crowded == ENOUGH_CROWDED) ctx.cost.tested += tested;
  return crowded == ENOUGH_CROWDED;
}

/** Sets `stepsPerRow` from a sample, and says whether the batch would waste enough to pay for a better structure. */
function wouldWaste(ctx: Context, batch: Batch, askers: i32): bool {
  const wanted = askers < 16 ? 0 : min(1 + (askers >> 7), 16 + (askers >> 11));
  const scale = <f64>askers / <f64>max(wanted, 1);
  let steps = 0.0;
  let waste = 0.0;
  let taken = 0;
  for (let draw = 0; draw < MOST_DRAWS && taken < wanted; draw++) {
    if (batch.ask(ctx, batch, hashToRange(draw, batch.rows)) == NONE) continue;
    steps += <f64>(ctx.tested + ctx.cellSteps + STEPS_PER_HIT * ctx.candidates.count);
    waste += <f64>(ctx.tested + ctx.cellSteps - allowanceOf(ctx));
    // The trial of a bad grid is slow too, so it ends once the rest cannot make up for what it has found.
    if (isTooWasteful(batch.index, scale * (waste - <f64>((wanted - ++taken) * STEPS_PER_PROBE)))) return true;
  }
  batch.stepsPerRow = <i32>(steps / <f64>max(taken, 1));
  return false;
}

/** Tries a sample of the rows, which have so many askers. It may improve the structure, or find that the answer is too large. */
export function tryBatch(ctx: Context, batch: Batch, askers: i32): Step {
  if (isFarTooLarge(ctx, batch, askers)) return Step.TooLarge;
  while (wouldWaste(ctx, batch, askers)) improve(ctx, batch.index);
  return Step.Done;
}

/** For an `Ask` whose row has no asker. */
@inline export function askNothing(ctx: Context): i32 {
  ctx.candidates.count = 0;
  return NONE;
}

/** Lists the other items that are within the batch's distance of one, and in both masks. */
export function listNearItem(ctx: Context, batch: Batch, id: i32, mask: i32, secondMask: i32): void {
  const items = ctx.items;
  ctx.begin(mask, id, secondMask);
  if (items.hasRecords) {
    loadOneBody(items, id, ctx.probeBody);
    return listNearBody(ctx, batch.index, batch.maxDistance, batch.stopAt);
  }
  setProbeToItem(ctx, items, id);
  const reach = batch.reach;
  if (reach && !reach.touches(ctx.probeBounds, items.dims)) return;
  ctx.useTest(radiusLoop(items));
  ctx.setDistance(batch.maxDistance);
  ctx.keepBy(Keeping.List, batch.maxKey, batch.stopAt);
  walk<Near>(ctx, batch.index);
}

/** The `Ask` of an item of this index for all that are near it. */
export function askNearItem(ctx: Context, batch: Batch, row: i32): i32 {
  const id = batch.ids ? batch.ids[row] : row;
  if (!batch.isAsker(id)) return askNothing(ctx);
  listNearItem(ctx, batch, id, batch.walkMask, batch.secondMask);
  return id;
}

/** The `Post` of a row of hits. */
export function postRow(ctx: Context, batch: Batch, _id: i32): void {
  const hits = ctx.candidates;
  ctx.outbox.lengths.postOne(hits.count);
  if (!hits.count) return;
  ctx.outbox.ids.post(hits.ids, hits.count);
  if (ctx.args.has(Arg.HasDistances)) ctx.outbox.distances.post(hits.keys, hits.count);
  if (ctx.args.has(Arg.HasNormals)) postNormals(ctx, batch.index.arrays.axes, ctx.args.ints[Arg.RowQuery], hits.count);
}
