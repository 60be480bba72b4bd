// What the batch queries share: `pairs`, `neighbors`, `neighborSums` and the `…Each` calls.
//
// A batch is *prepared*, which may rebuild the index, then *run*, which only reads it, and then *committed*, which tells it the
// cost. It runs on one of three drivers: probes (probes.ts), the self-join (index/join.ts), or all-k-NN (neighbors/).

import { Box } from '../base/box';
import { FIXED_STACK } from '../base/limits';
import { toBits } from '../base/numbers';
import { Words } from '../base/pointer';
import { Args } from '../context/args';
import { Context } from '../context/context';
import { Workload } from '../index/auto';
import { Index } from '../index/index';
import { prepareForBatch } from '../index/policy';
import { Arg, Limit } from '../protocol';
import { Body } from '../shapes/body';

/** Makes a batch's query for one row, and leaves the answer in the candidates. Returns the asker's id, or NONE if none asks. */
export type Ask = (ctx: Context, batch: Batch, row: i32) => i32;

/** Takes that answer. */
export type Post = (ctx: Context, batch: Batch, id: i32) => void;

/** The question and the plan for answering it. It lies in the caller's context, and parts only read it. */
@unmanaged
export class Batch {
  index: Index;
  k: i32;
  maxDistance: f32;
  /** Every candidate must be in this. */
  mask: i32;
  // The two masks of `between`, for the first item of a pair and for the second. Without `between`, both are `mask`.
  rowMask: i32;
  candidateMask: i32;

  /** The items that ask are in both of these; or if the first is 0, all ask, even those on no layer. */
  askerMask: i32;
  secondAskerMask: i32;
  /** What they find is in both of these. Walks prune by the first. */
  walkMask: i32;
  secondMask: i32;
  /** If not null, an asker that does not touch this finds nothing. */
  reach: Box | null;
  /** Whether the askers are the second items of their pairs. */
  isSwapped: bool;

  /** Whether probes answer the batch. Otherwise they serve only for its trial. */
  isByProbes: bool;
  ask: Ask;
  post: Post;
  rows: i32;
  /** For items of this index: each row's id, unless that is its number. */
  ids: Words;
  /** The caller's, for rows that come from outside. */
  page: Words;
  /** A walk may stop once it has found so many. */
  stopAt: i32;
  /** By the trial. */
  stepsPerRow: i32;

  /** If pairs are being sorted: how many threads have bins for them. */
  binThreads: i32;

  @inline get maxKey(): i32 {
    return toBits(this.maxDistance);
  }

  /** Whether any item can be on either side of a pair. */
  @inline get isSymmetric(): bool {
    return this.rowMask == this.mask && this.candidateMask == this.mask;
  }

  @inline isAsker(id: i32): bool {
    const layers = this.index.items.layers[id];
    return this.askerMask
      ? (layers & this.askerMask) != 0 && (layers & this.secondAskerMask) != 0
      : this.index.items.has(id);
  }

  /** A bit for each of the 32 ids from `first` that asks. */
  @inline askersFrom(first: i32): i32 {
    const items = this.index.items;
    return this.askerMask ? items.inBothMasks(first, this.askerMask, this.secondAskerMask) : items.present[first >> 5];
  }

  countAskers(): i32 {
    return this.askerMask ? countInMasks(this.index, this.askerMask, this.secondAskerMask) : this.index.items.size;
  }

  /** The askers are to be in both masks. If one is empty, none is. */
  setAskers(mask: i32, secondMask: i32): void {
    this.askerMask = mask ? mask : -1;
    this.secondAskerMask = mask ? secondMask : 0;
  }

  /** Has every item ask, or under `between` those on its first side. */
  setRows(args: Args): void {
    if (args.has(Arg.HasBetween)) this.setAskers(this.rowMask, -1);
    else this.askerMask = 0;
  }

  /** What is found is to be in `side` and in `mask`. Walks prune by whichever fewer items are in. */
  setTargets(side: i32): void {
    const both = side & this.mask;
    this.walkMask = both;
    this.secondMask = -1;
    if (both == side || both == this.mask) return;
    const onSide = countInMasks(this.index, side, side, 4096);
    this.walkMask = countInMasks(this.index, this.mask, this.mask, onSide) < onSide ? this.mask : side;
    this.secondMask = this.walkMask == side ? this.mask : side;
  }

  /** Whether so many rows are sure to be too large an answer. With no `maxDistance` that needs no search. */
  isSurelyTooLarge(rows: i32): bool {
    if (this.maxDistance < Infinity || <f64>rows * <f64>min(this.k, this.index.items.size) <= Limit.Results)
      return false;
    return <f64>rows * <f64>min(this.k, countInMasks(this.index, this.mask, this.candidateMask) - 1) > Limit.Results;
  }
}

/** A page of bodies has two columns of ids before them: for pairs, the first items' and the second items'. */
@inline export function bodiesIn(page: Words): Body {
  return changetype<Body>(page.at(2 * Limit.BodiesInPage));
}

@inline export function batchOf(ctx: Context): Batch {
  return changetype<Batch>(ctx.batchMemory);
}

export function openBatch(ctx: Context, index: Index): Batch {
  const batch = batchOf(ctx);
  const args = ctx.args;
  memory.fill(changetype<usize>(batch), 0, offsetof<Batch>());
  batch.index = index;
  batch.k = args.limit;
  batch.maxDistance = args.distance;
  batch.mask = args.mask;
  batch.rowMask = args.ints[args.has(Arg.HasBetween) ? Arg.RowMask : Arg.Mask];
  batch.candidateMask = args.ints[args.has(Arg.HasBetween) ? Arg.CandidateMask : Arg.Mask];
  batch.rows = index.items.tightenIdEnd();
  batch.page = ctx.page;
  batch.stopAt = i32.MAX_VALUE;
  ctx.cost.clear();
  ctx.outbox.open();
  return batch;
}

/** How many items are in both masks, or some number from `enough` up. Only for the prepare step. */
export function countInMasks(index: Index, maskA: i32, maskB: i32, enough: i32 = i32.MAX_VALUE): i32 {
  const items = index.items;
  if (items.sharedLayers) return items.sharedLayers & maskA && items.sharedLayers & maskB ? items.size : 0;
  index.layerSummary.fill(items);
  return index.layerSummary.count(items, maskA, maskB, enough);
}

/** Lists those items, and returns how many. `ids` needs space for 32 more than `enough`. */
export function listInMasks(index: Index, maskA: i32, maskB: i32, ids: Words, enough: i32 = i32.MAX_VALUE): i32 {
  index.layerSummary.fill(index.items);
  return index.layerSummary.list(index.items, 0, index.items.idEnd, maskA, maskB, ids, enough);
}

/** Before a self-join. */
export function prepareJoin(ctx: Context, batch: Batch): void {
  batch.index.pairDistance = batch.maxDistance;
  prepareForBatch(ctx, batch.index, batch.index.items.size, Workload.Pairs);
}

/** The words of the caller's scratch that a plan may still take, and leave enough for a part and its walks. */
export function spareScratch(ctx: Context, index: Index): i32 {
  return index.stackLength - ctx.scratch.used - (index.items.capacity >> 2) - FIXED_STACK;
}
