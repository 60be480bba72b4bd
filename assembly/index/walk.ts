// Running the query's test over whichever structure is active. P is the predicate by which the structure prunes.

import { LARGEST, fastMax, fastMin, fromBits } from '../base/numbers';
import { D2, D3, tag } from '../base/tags';
import { Coverage, Output } from '../predicates/predicate';
import { hasEnough } from '../predicates/ranges';
import { guessInGrid } from '../structures/grid/guess';
import { cellTest, walkCellsAnywhere, walkCellsAround } from '../structures/grid/walk';
import { guessBySampling } from '../structures/scan/guess';
import { scanItems } from '../structures/scan/scan';
import { guessInTree } from '../structures/tree/guess';
import { searchTree, walkTree } from '../structures/tree/walk';
import { query } from '../workspace/workspace';
import { Index } from './index';

/** The part of a walk that is in cells. */
@inline export function walkCells<P>(index: Index): void {
  const grid = index.grid;
  const coverage = tag<P>().coverage;
  if (coverage == Coverage.NearProbe) walkCellsAround(grid, query.probeBounds, fromBits(max(query.maxKey, 0)));
  else if (coverage == Coverage.Region) walkCellsAround(grid, query.region, 0);
  else
    walkCellsAnywhere(
      grid,
      grid.dims == 2 ? cellTest<P, D2>() : cellTest<P, D3>(),
      tag<P>().output == Output.KeysAndIds,
    );
}

/** A scan prefilters by a region, unless that is so vast that nothing would fail. */
@inline function scanCoverage<P>(index: Index): Coverage {
  const coverage = tag<P>().coverage;
  return coverage == Coverage.Anywhere && query.region.widestSide(index.items.dims) < LARGEST
    ? Coverage.Region
    : coverage;
}

function scan(index: Index, coverage: Coverage): void {
  scanItems(index.items, index.isPacked ? index.slots : null, coverage);
}

function guessInScan(index: Index, wanted: i32): void {
  if (index.isPacked) guessBySampling(index.slots, index.items.size, wanted);
  else guessBySampling(index.items, index.items.idEnd, wanted);
}

export function walkOnlyTree<P>(index: Index): void {
  if (index.items.dims == 2) walkTree<P, D2>(index.tree);
  else walkTree<P, D3>(index.tree);
}

/** Tests every item that `query.maxKey` allows, in any order. */
export function walk<P>(index: Index): void {
  if (index.isScan) return scan(index, scanCoverage<P>(index));
  if (index.tree.size) walkOnlyTree<P>(index);
  if (index.grid.end && !hasEnough()) walkCells<P>(index);
}

/** The same for a `query.maxKey` that falls as items are found, so nearest first where the structure can. */
export function search<P>(index: Index): void {
  if (index.isScan) return scan(index, scanCoverage<P>(index));
  if (index.tree.size) {
    if (index.items.dims == 2) searchTree<P, D2>(index.tree);
    else searchTree<P, D3>(index.tree);
  }
  if (index.grid.end) walkCells<P>(index);
}

/** Whether `search` needs a finite `query.maxKey` to start from. Cells cannot be taken nearest first. */
@inline export function needsSearchRadius(index: Index): bool {
  return index.hasCells;
}

/** Whether `query.region` is known to hold few items. */
@inline export function isRegionSmall(index: Index): bool {
  const region = query.region;
  const widest = fastMax(fastMax(region.side(0), region.side(1)), region.side(index.items.dims - 1));
  return index.hasOnlyCells && widest < 6 * index.grid.cellSize;
}

/** Scales a guessed radius, apart from the empty space that it starts with. */
@inline export function widen(radius: f32, factor: f32): f32 {
  const gap = fastMin(query.guessGap, radius);
  return gap + (radius - gap) * factor;
}

/** A radius worth searching after one that found too few. */
@inline export function widerSearchRadius(index: Index, radius: f32): f32 {
  return fastMax(fastMax(widen(radius, 3), 1.001 * radius), index.grid.cellSize);
}

/** A radius around the probe that is likely to hold about `wanted` of the items that are in cells. */
@inline export function guessInCells(index: Index, wanted: i32): f32 {
  return guessInGrid(index.grid, index.items.size - index.tree.size, wanted);
}

/** Sets `query.guess` to a radius around the probe that is likely to hold about `wanted` items. Only speed depends on it. */
export function guessRadius(index: Index, wanted: i32): void {
  const tree = index.tree;
  query.guess = Infinity;
  query.guessGap = 0;
  if (index.isScan) return guessInScan(index, wanted);
  if (index.grid.end) query.guess = guessInCells(index, wanted);
  if (!tree.size || (index.grid.end && tree.size < wanted)) return;

  const inCells = query.guess;
  const gapToCells = query.guessGap;
  query.guess = tree.dims == 2 ? guessInTree<D2>(tree, wanted) : guessInTree<D3>(tree, wanted);
  if (query.guess < inCells) return;
  query.guess = inCells;
  query.guessGap = gapToCells;
}
