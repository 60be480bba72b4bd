// Running the query's test over whichever structure is active. P is the predicate by which the structure prunes.

import { LARGEST, fastMax, fastMin, fromBits } from '../base/numbers';
import { D2, D3, tag } from '../base/tags';
import { Context } from '../context/context';
import { Coverage, Output } from '../predicates/predicate';
import { hasEnough } from '../predicates/ranges';
import { guessInGrid } from '../structures/grid/guess';
import { cellTest, walkCellsAnywhere, walkCellsAround } from '../structures/grid/walk';
import { guessBySampling } from '../structures/scan/guess';
import { scanItems } from '../structures/scan/scan';
import { guessInTree } from '../structures/tree/guess';
import { Tree } from '../structures/tree/tree';
import { searchTree, walkTree } from '../structures/tree/walk';
import { Index } from './index';

/** The part of a walk that is in cells. */
@inline function walkCells<P>(ctx: Context, index: Index): void {
  const grid = index.grid;
  const coverage = tag<P>().coverage;
  if (coverage == Coverage.NearProbe) walkCellsAround(ctx, grid, ctx.probeBounds, fromBits(max(ctx.maxKey, 0)));
  else if (coverage == Coverage.Region) walkCellsAround(ctx, grid, ctx.region, 0);
  else
    walkCellsAnywhere(
      ctx,
      grid,
      grid.dims == 2 ? cellTest<P, D2>() : cellTest<P, D3>(),
      tag<P>().output == Output.KeysAndIds,
    );
}

/** A scan prefilters by a region, unless that is so vast that nothing would fail. */
@inline function scanCoverage<P>(ctx: Context, index: Index): Coverage {
  const coverage = tag<P>().coverage;
  return coverage == Coverage.Anywhere && ctx.region.widestSide(index.items.dims) < LARGEST
    ? Coverage.Region
    : coverage;
}

function scan(ctx: Context, index: Index, coverage: Coverage): void {
  scanItems(ctx, index.items, index.isPacked ? index.slots : null, coverage);
}

function guessInScan(ctx: Context, index: Index, wanted: i32): void {
  if (index.isPacked) guessBySampling(ctx, index.slots, index.items.size, wanted);
  else guessBySampling(ctx, index.items, index.items.idEnd, wanted);
}

export function walkOnlyTree<P>(ctx: Context, index: Index): void {
  if (index.items.dims == 2) walkTree<P, D2>(ctx, index.tree);
  else walkTree<P, D3>(ctx, index.tree);
}

/** Tests every item that `ctx.maxKey` allows, in any order. */
export function walk<P>(ctx: Context, index: Index): void {
  if (index.isScan) return scan(ctx, index, scanCoverage<P>(ctx, index));
  if (index.tree.size) walkOnlyTree<P>(ctx, index);
  if (index.grid.end && !hasEnough(ctx)) walkCells<P>(ctx, index);
}

/** The same for a `ctx.maxKey` that falls as items are found, so nearest first where the structure can. */
export function search<P>(ctx: Context, index: Index): void {
  if (index.isScan) return scan(ctx, index, scanCoverage<P>(ctx, index));
  if (index.tree.size) {
    if (index.items.dims == 2) searchTree<P, D2>(ctx, index.tree);
    else searchTree<P, D3>(ctx, index.tree);
  }
  if (index.grid.end && !hasEnough(ctx)) walkCells<P>(ctx, index);
}

/** Whether `search` needs a finite `ctx.maxKey` to start from. Cells cannot be taken nearest first. */
@inline export function needsSearchRadius(index: Index): bool {
  return index.hasCells;
}

/** Scales a guessed radius, apart from the empty space that it starts with. */
@inline export function widen(ctx: Context, radius: f32, factor: f32): f32 {
  const gap = fastMin(ctx.guessGap, radius);
  return gap + (radius - gap) * factor;
}

/** A radius worth searching after one that found too few. */
@inline export function widerSearchRadius(ctx: Context, index: Index, radius: f32): f32 {
  return fastMax(fastMax(widen(ctx, radius, 3), 1.001 * radius), index.grid.cellSize);
}

/** Sets `ctx.guess` to a radius around the probe that is likely to hold about `wanted` items. Only speed depends on it. */
@inline export function guessRadius(ctx: Context, index: Index, wanted: i32): void {
  const tree = index.tree;
  ctx.guess = Infinity;
  ctx.guessGap = 0;
  if (index.isScan) return guessInScan(ctx, index, wanted);
  if (index.grid.end) ctx.guess = guessInGrid(ctx, index.grid, index.items.size - tree.size, wanted);
  if (tree.size && !(index.grid.end && tree.size < wanted)) guessWithTree(ctx, tree, wanted);
}

function guessWithTree(ctx: Context, tree: Tree, wanted: i32): void {
  const inCells = ctx.guess;
  const gapToCells = ctx.guessGap;
  ctx.guess = tree.dims == 2 ? guessInTree<D2>(ctx, tree, wanted) : guessInTree<D3>(ctx, tree, wanted);
  if (ctx.guess < inCells) return;
  ctx.guess = inCells;
  ctx.guessGap = gapToCells;
}
