// Running the query's test over whichever structure is active. P is the predicate by which the structure prunes.

import { fastMax, fastMin, fromBits } from '../base/numbers';
import { D2, D3, tag } from '../base/tags';
import { hasEnough } from '../predicates/item-loop';
import { Coverage } from '../predicates/predicate';
import { Grid } from '../structures/grid/grid';
import { guessInGrid } from '../structures/grid/guess';
import { walkCellsAnywhere, walkCellsAround } from '../structures/grid/walk';
import { guessInItems, scanItems } from '../structures/scan/scan';
import { guessInTree } from '../structures/tree/guess';
import { searchTree, walkTree } from '../structures/tree/walk';
import { query } from '../workspace/workspace';
import { Index } from './index';

@inline function walkCells<P>(grid: Grid): void {
  const coverage = tag<P>().coverage;
  if (coverage == Coverage.NearProbe) walkCellsAround(grid, query.probeBounds, fromBits(max(query.maxKey, 0)));
  else if (coverage == Coverage.Region) walkCellsAround(grid, query.region, 0);
  else if (grid.dims == 2) walkCellsAnywhere<P, D2>(grid);
  else walkCellsAnywhere<P, D3>(grid);
}

/** Tests every item that `query.maxKey` allows, in any order. */
export function walk<P>(index: Index): void {
  if (index.isScan) return scanItems(index.items, tag<P>().coverage);
  if (index.tree.size) {
    if (index.items.dims == 2) walkTree<P, D2>(index.tree);
    else walkTree<P, D3>(index.tree);
  }
  if (index.grid.end && !hasEnough()) walkCells<P>(index.grid);
}

/** The same for a `query.maxKey` that falls as items are found, so nearest first where the structure can. */
export function search<P>(index: Index): void {
  if (index.isScan) return scanItems(index.items, tag<P>().coverage);
  if (index.tree.size) {
    if (index.items.dims == 2) searchTree<P, D2>(index.tree);
    else searchTree<P, D3>(index.tree);
  }
  if (index.grid.end) walkCells<P>(index.grid);
}

/** Whether `search` needs a finite `query.maxKey` to start from. Cells cannot be taken nearest first. */
@inline export function needsSearchRadius(index: Index): bool {
  return index.hasCells;
}

/** A radius worth searching after one that found too few. */
@inline export function widerSearchRadius(index: Index, radius: f32): f32 {
  return fastMax(3 * radius, index.grid.cellSize);
}

/** Sets `query.guess` to a radius around the probe that is likely to hold about `wanted` items. Only speed depends on it. */
export function guessRadius(index: Index, wanted: i32): void {
  const tree = index.tree;
  query.guess = Infinity;
  if (index.isScan) return guessInItems(index.items, wanted);
  const inCells = index.grid.end ? guessInGrid(index.grid, index.items.size - tree.size, wanted) : <f32>Infinity;
  if (!tree.size || (index.grid.end && tree.size < wanted)) query.guess = inCells;
  else query.guess = fastMin(inCells, tree.dims == 2 ? guessInTree<D2>(tree, wanted) : guessInTree<D3>(tree, wanted));
}
