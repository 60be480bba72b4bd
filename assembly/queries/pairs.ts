// `pairs` within one index: by the self-join, or by a probe for each item of one side.

import { hashToRange } from '../base/numbers';
import { Context } from '../context/context';
import { Workload } from '../index/auto';
import { Index } from '../index/index';
import { openJoin, runJoin } from '../index/join';
import { prepareForBatch } from '../index/policy';
import { Step } from '../protocol';
import { Batch, countInMasks, listInMasks, prepareJoin } from './batch';
import { postOwnPartners, postTiles } from './pair-output';
import { askNearItem, listNearItem, tryBatch } from './probes';

/** The second side of `between` asks in place of the first if it has fewer items by this factor. */
const SWAP_RATIO = 2;

/** Both sides are first counted only so far, so that a few items among very many cost little. */
const MANY = 4096;

// One item's probe costs about as much as a join spends on so many items: in a grid, and in a tree.
const JOINED_PER_PROBE = 6;
const JOINED_PER_TREE_PROBE = 3;

// A join finds the pairs within each side of `between` too. Probes are quicker once an item has more such neighbours than this.
const DROPPED_PER_ITEM = 24;
const DROPPED_PER_KEPT = 2;
const SAMPLE = 16;

/** Whether a self-join would cost less than a probe for each of so many askers. */
export function suitsJoin(index: Index, askers: i32): bool {
  const joinedPerProbe = index.isAuto || index.isGrid ? JOINED_PER_PROBE : JOINED_PER_TREE_PROBE;
  return joinedPerProbe * askers > index.items.size;
}

/** Chooses the side that would ask, and returns how many items it has. */
function chooseSide(batch: Batch): i32 {
  const index = batch.index;
  let firsts = countInMasks(index, batch.rowMask, batch.mask, batch.isSymmetric ? i32.MAX_VALUE : MANY);
  if (batch.isSymmetric) return firsts;
  let seconds = countInMasks(index, batch.candidateMask, batch.mask, MANY);
  if (firsts >= MANY && SWAP_RATIO * seconds > firsts) {
    firsts = countInMasks(index, batch.rowMask, batch.mask);
    seconds = countInMasks(index, batch.candidateMask, batch.mask, firsts / SWAP_RATIO + 1);
  }
  batch.isSwapped = SWAP_RATIO * seconds <= firsts;
  return batch.isSwapped ? seconds : firsts;
}

/** Whether a sample of both sides' items have mostly their own side around them. */
function keepToThemselves(ctx: Context, batch: Batch): bool {
  const layers = ctx.items.layers;
  const both = batch.rowMask | batch.candidateMask;
  let excess = 0;
  batch.stopAt = 16 * DROPPED_PER_ITEM;
  for (let draw = 0, taken = 0; draw < 16 * SAMPLE && taken < SAMPLE; draw++) {
    const id = hashToRange(draw, batch.rows);
    if (!(layers[id] & both)) continue;
    listNearItem(ctx, batch, id, both, -1);
    const otherSide =
      (layers[id] & batch.rowMask ? batch.candidateMask : 0) | (layers[id] & batch.candidateMask ? batch.rowMask : 0);
    for (let i = 0; i < ctx.candidates.count; i++)
      excess += layers[ctx.candidates.ids[i]] & otherSide ? -DROPPED_PER_KEPT : 1;
    excess -= DROPPED_PER_ITEM;
    taken++;
  }
  batch.stopAt = i32.MAX_VALUE;
  return excess > 0;
}

export function preparePairs(ctx: Context, batch: Batch): Step {
  const index = batch.index;
  const askers = chooseSide(batch);
  batch.setAskers(batch.isSwapped ? batch.candidateMask : batch.rowMask, batch.mask);
  batch.setTargets(batch.isSwapped ? batch.rowMask : batch.candidateMask);
  batch.ask = askNearItem;
  batch.post = postOwnPartners;

  // Without `between`, probes find each pair twice, so the join pays with fewer askers.
  const mayJoin = batch.isSymmetric
    ? suitsJoin(index, 4 * askers)
    : suitsJoin(index, askers) && !keepToThemselves(ctx, batch);
  if (mayJoin) prepareJoin(ctx, batch);
  else prepareForBatch(ctx, index, askers, Workload.Local);
  if (mayJoin && !index.isScan && !index.tree.hasStrips) {
    const step = tryBatch(ctx, batch, askers);
    // A join goes by boxes alone, so it does not suit items that the trial has found to need strips.
    if (!index.tree.hasStrips) return step;
  }
  batch.isByProbes = true;
  batch.ids = ctx.scratch.allocate(askers + 32);
  batch.rows = listInMasks(index, batch.askerMask, batch.secondAskerMask, batch.ids);
  return tryBatch(ctx, batch, askers);
}

export function joinPairs(ctx: Context, batch: Batch): void {
  const join = openJoin(ctx, batch.index, batch.maxDistance);
  join.askerMask = join.mask = batch.rowMask | batch.candidateMask;
  join.secondMask = -1;
  join.consume = postTiles;
  join.consumer = changetype<usize>(batch);
  runJoin(ctx, join);
  ctx.scratch.free(join);
}
