// The k nearest to the probe.
//
// The quick way is to guess a radius that holds a few more than k, list everything within it, and sort that: no heap
// and hardly a branch. If guessing fails, or k is too small for it to pay, a best-first search with a heap does it instead.

import { fastMin, nthRoot, toBits } from '../base/numbers';
import { Context } from '../context/context';
import { Collector } from '../context/query';
import { Index } from '../index/index';
import {
  guessInCells,
  guessRadius,
  needsSearchRadius,
  search,
  walk,
  walkCells,
  widen,
  widerSearchRadius,
} from '../index/walk';
import { trimCandidates } from '../predicates/item-loop';
import { Near } from '../predicates/near';
import { sort } from '../select/sort';

// Up to these k, a heap is quicker than `listByGuess`.
const HEAP_ON_STRUCTURE = 1;
const HEAP_ON_SCAN = 24;

/** Up to this k, sorting all that a guess has found is as quick as trimming it first. */
const FEW = 24;

/** More for a large k, whose heap costs more. */
@inline function guessesFor(k: i32): i32 {
  return k < 256 ? 3 : 6;
}

/** How many items to aim for so that there are seldom fewer than k. */
@inline function aimFor(k: i32): i32 {
  return k + (k >> 4) + <i32>(sqrt(<f32>k) * 2.2) + 1;
}

/** Whether `trimCandidates` has ended the last walk early, for a best-first search to take over. */
@inline function needsSearch(ctx: Context): bool {
  return ctx.stopAt == 0;
}

/** Lists at least the k nearest, widening the radius if need be. Returns the radius that did, or 0 on giving up. */
@inline function listByGuess(ctx: Context, index: Index, k: i32, maxKey: i32, radius: f32): f32 {
  const aim = aimFor(k);
  ctx.k = k;

  for (let guess = 0; guess < guessesFor(k) && radius > 0 && radius < Infinity; guess++) {
    const radiusKey = min(toBits(radius), maxKey);
    ctx.candidates.count = 0;
    ctx.useCollector(Collector.TrimmedList, radiusKey);
    walk<Near>(ctx, index);
    if (needsSearch(ctx)) break;
    if (ctx.candidates.count >= k || radiusKey == maxKey) return radius;
    if (!index.isScan && 2 * ctx.tested > index.items.size + ctx.trimAt) break;
    radius = widen(
      ctx,
      radius,
      fastMin(nthRoot((1.2 * <f32>aim) / (<f32>ctx.candidates.count + 0.5), index.items.dims), 3),
    );
  }
  return 0;
}

/** Lists, in no order, the k items with the least keys under a predicate, up to `maxKey`. */
export function listByHeap<P>(ctx: Context, index: Index, k: i32, maxKey: i32): void {
  ctx.candidates.count = ctx.heap.count = 0;
  ctx.heap.capacity = k;
  ctx.useCollector(Collector.Heap, maxKey);
  search<P>(ctx, index);
  ctx.heap.release(ctx.candidates);
}

/** Searches with a heap. A structure that needs a radius for that gets wider ones, until one holds k items. */
function listBySearch(ctx: Context, index: Index, k: i32, maxKey: i32): void {
  ctx.guess = Infinity;
  if (needsSearchRadius(index)) guessRadius(ctx, index, aimFor(k));
  let radius = ctx.guess;
  while (true) {
    if (ctx.tested + ctx.cellSteps > index.items.size >> 3) radius = Infinity;
    const radiusKey = min(toBits(radius), maxKey);
    listByHeap<Near>(ctx, index, k, radiusKey);
    if (ctx.candidates.count == k || radiusKey == maxKey) return;
    radius = widerSearchRadius(ctx, index, radius);
  }
}

/**
 * Leaves as the candidates the k nearest up to `maxKey`, with their distances as their keys. It starts from
 * `ctx.guess` unless that is 0, and leaves there a guess for another probe nearby.
 */
export function findNearest(ctx: Context, index: Index, k: i32, maxKey: i32, isSorted: bool): void {
  const candidates = ctx.candidates;
  candidates.count = 0;
  if (k == 0) return;

  let radius: f32 = 0;
  if (k >= index.items.size >> 1) {
    ctx.useCollector(Collector.List, maxKey);
    walk<Near>(ctx, index);
  } else {
    if (k > (index.isScan ? HEAP_ON_SCAN : HEAP_ON_STRUCTURE)) {
      ctx.guessGap = 0;
      if (ctx.guess == 0) guessRadius(ctx, index, aimFor(k));
      radius = listByGuess(ctx, index, k, maxKey, ctx.guess);
    }
    if (radius == 0) listBySearch(ctx, index, k, maxKey);
    // If the list was cut short of the radius, its length says nothing about the density.
    else if (ctx.maxKey < toBits(radius)) radius = 0;
    // Otherwise go halfway to the radius that would have met the aim, since one count is a noisy measure.
    else radius = widen(ctx, radius, sqrt(nthRoot(<f32>aimFor(k) / (<f32>candidates.count + 0.01), index.items.dims)));
  }

  if (candidates.count > k && (!isSorted || candidates.count > k + (k >> 1) + 32)) {
    ctx.k = k;
    trimCandidates(ctx);
  }
  if (isSorted || candidates.count > k) sort(candidates, k, true);
  ctx.lastKey = candidates.keys[candidates.count - 1];
  if (index.items.isSolid) candidates.zeroNegativeKeys();
  ctx.guess = radius;
}

/**
 * The usual case of `findNearest`, without its many checks: a few are wanted, all the items are in cells, and the first guess
 * holds them. Returns whether it has answered. If not, it may leave a wider `ctx.guess`. It never sets `ctx.lastKey`.
 */
@inline export function findFewInCells(ctx: Context, index: Index, k: i32, maxKey: i32): bool {
  const candidates = ctx.candidates;
  if (<u32>(k - 1) >= <u32>FEW || !index.hasOnlyCells) return false;
  ctx.guessGap = 0;
  const radius = guessInCells(ctx, index, aimFor(k));
  const radiusKey = min(toBits(radius), maxKey);
  candidates.count = 0;
  ctx.k = k;
  ctx.useCollector(Collector.TrimmedList, radiusKey);
  walkCells<Near>(ctx, index);
  if (needsSearch(ctx)) return false;
  if (candidates.count < k && radiusKey != maxKey) {
    // A guess from outside is mostly empty space, so the general search must make its own.
    if (ctx.guessGap == 0) ctx.guess = 1.4 * radius;
    return false;
  }
  if (k == 1 && candidates.count) candidates.keepFirst();
  else sort(candidates, k, true);
  if (index.items.isSolid) candidates.zeroNegativeKeys();
  return true;
}
