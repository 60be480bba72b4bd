// The k nearest to the probe.
//
// The quick way is to guess a radius that holds a few more than k, list everything within it, and sort that: no heap
// and hardly a branch. If guessing fails, or k is too small for it to pay, a best-first search with a heap does it instead.

import { fastMin, nthRoot, toBits } from '../base/numbers';
import { Context } from '../context/context';
import { Keeping } from '../context/query';
import { Index } from '../index/index';
import { walkRings } from '../index/rings';
import { guessRadius, needsSearchRadius, search, walk, widen, widerSearchRadius } from '../index/walk';
import { aimCone, shareOfCone } from '../predicates/cone';
import { coneLoop, itemLoop, trimCandidates } from '../predicates/item-loop';
import { narrowBy, nearProbe } from '../predicates/narrow';
import { Near, setProbeToPoint } from '../predicates/near';
import { stripsNearBody } from '../predicates/strips';
import { Arg } from '../protocol';
import { sort } from '../select/sort';

/** The greatest k for which a heap beats a guess: 24 on a scan, 1 in a tree, and 0 in cells, which cannot be taken nearest first. */
@inline function heapLimit(index: Index): i32 {
  return index.isScan ? 24 : i32(!index.hasCells);
}

/** More for a large k, whose heap costs more. */
@inline function guessesFor(k: i32): i32 {
  return k < 256 ? 3 : 6;
}

/** How many items to aim for so that there are seldom fewer than k. */
@inline function aimFor(k: i32): i32 {
  return k + (k >> 4) + <i32>(sqrt(<f32>k) * 2.2) + 1;
}

/** How many items a ball should hold, for the part of it that is in the cone to hold so many. */
@inline function widenForCone(ctx: Context, index: Index, aim: i32): i32 {
  return <i32>fastMin(<f32>aim / shareOfCone(ctx.args, index.items.dims), <f32>index.items.size);
}

/** Whether `trimCandidates` has ended the last walk early, for a best-first search to take over. */
@inline function needsSearch(ctx: Context): bool {
  return ctx.stopAt == 0;
}

/** Lists at least the `ctx.k` nearest, widening the radius if need be. Returns false on giving up. */
@inline function listByGuess(ctx: Context, index: Index, maxKey: i32): bool {
  const k = ctx.k;
  const aim = aimFor(k);
  ctx.guessGap = 0;
  if (ctx.guess == 0) guessRadius(ctx, index, ctx.args.has(Arg.HasCone) ? widenForCone(ctx, index, aim) : aim);
  let radius = ctx.guess;

  for (let guess = 0; guess < guessesFor(k) && radius > 0 && radius < Infinity; guess++) {
    const radiusKey = min(toBits(radius), maxKey);
    ctx.candidates.count = 0;
    ctx.keepBy(Keeping.TrimmedList, radiusKey);
    walk<Near>(ctx, index);
    if (needsSearch(ctx)) break;
    if (ctx.candidates.count >= k || radiusKey == maxKey) return true;
    // A wider guess would cost about a scan.
    if (!index.isScan && 2 * ctx.tested > index.items.size + ctx.trimAt) break;
    radius = widen(
      ctx,
      radius,
      fastMin(nthRoot((1.2 * <f32>aim) / (<f32>ctx.candidates.count + 0.5), index.items.dims), 3),
    );
  }
  return false;
}

/** Lists, in no order, the k items with the least keys under a predicate, up to `maxKey`. */
export function listByHeap<P>(ctx: Context, index: Index, k: i32, maxKey: i32): void {
  ctx.candidates.count = ctx.heap.count = 0;
  ctx.heap.capacity = k;
  ctx.keepBy(Keeping.Heap, maxKey);
  search<P>(ctx, index);
  ctx.heap.release(ctx.candidates);
}

/** Searches with a heap. A structure that needs a radius for that gets wider ones, until one holds k items. */
function listBySearch(ctx: Context, index: Index, k: i32, maxKey: i32): void {
  ctx.guess = Infinity;
  if (needsSearchRadius(index)) guessRadius(ctx, index, aimFor(k));
  let radius = ctx.guess;
  while (true) {
    // Past an eighth of the items, one search with no radius is cheaper than more with wider ones.
    if (ctx.tested + ctx.cellSteps > index.items.size >> 3) radius = Infinity;
    const radiusKey = min(toBits(radius), maxKey);
    listByHeap<Near>(ctx, index, k, radiusKey);
    if (ctx.candidates.count == k || radiusKey == maxKey) return;
    radius = widerSearchRadius(ctx, index, radius);
  }
}

/** Lists the nearest up to `maxKey`, in no order: k of them and perhaps more, or all that there are. */
@inline function listNearest(ctx: Context, index: Index, k: i32, maxKey: i32): void {
  ctx.k = k;
  // If most of the items are wanted, list them all.
  if (k >= index.items.size - (index.items.size >> 2)) {
    ctx.keepBy(Keeping.List, maxKey);
    walk<Near>(ctx, index);
  } else if (k <= heapLimit(index) || !listByGuess(ctx, index, maxKey)) listBySearch(ctx, index, k, maxKey);
}

/**
 * Leaves as the candidates the k nearest up to `maxKey`, with their distances as their keys. If more come at no cost, it keeps up to
 * `spare` of those. It starts from `ctx.guess`, unless that is 0.
 */
export function findNearest(ctx: Context, index: Index, k: i32, maxKey: i32, isSorted: bool, spare: i32 = 0): void {
  const candidates = ctx.candidates;
  candidates.count = 0;
  if (k == 0) return;
  listNearest(ctx, index, k, maxKey);
  ctx.k = k += spare;

  // A short surplus is cheaper to sort than to select from.
  const sortsQuickly = candidates.count <= (isSorted ? k + (k >> 1) + 32 : 40);
  if (candidates.count > k && !sortsQuickly) trimCandidates(ctx);
  if (isSorted || candidates.count > k) sort(candidates, k, true);
  ctx.lastKey = candidates.keys[candidates.count - 1];
  if (index.items.isSolid) candidates.zeroNegativeKeys();
}

/** Readies a query for the distances of items from the argument point. */
@inline export function aimAtPoint(ctx: Context, hasCone: bool): void {
  setProbeToPoint(ctx, ctx.args.point, ctx.items.dims);
  narrowBy(ctx, nearProbe, stripsNearBody);
  if (ctx.exactTest) ctx.probeBody.setToPoint(ctx.probe, ctx.items.dims);
  if (hasCone) aimCone(ctx.args);
  ctx.useTest(hasCone ? coneLoop(ctx.items) : itemLoop<Near>(ctx.items));
  ctx.guess = 0;
}

function findInRings(ctx: Context, index: Index, k: i32): void {
  ctx.keepBy(Keeping.List, ctx.args.maxKey);
  walkRings(ctx, index, ctx.args.ints[Arg.Rings] - 1);
  sort(ctx.candidates, k, true);
  ctx.candidates.zeroNegativeKeys();
}

/** After `aimAtPoint`: the k nearest that the argument block allows. */
@inline export function findNearPoint(ctx: Context, index: Index, k: i32, isSorted: bool, spare: i32 = 0): void {
  if (ctx.args.has(Arg.Rings)) findInRings(ctx, index, k);
  else findNearest(ctx, index, k, ctx.args.maxKey, isSorted, spare);
}
