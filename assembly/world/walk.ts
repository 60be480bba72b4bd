// Running a visitor over whichever structure is active.

import { guessInGrid } from '../grid/guess';
import { walkAnywhere, walkAround } from '../grid/walk';
import { query } from '../query/query';
import { isDone } from '../query/range';
import { Span } from '../query/visitor';
import { guessInItems, scanItems } from '../scan/scan';
import { fromBits, lesser } from '../shape/numbers';
import { D2, D3, tag } from '../shape/tags';
import { guessInTree } from '../tree/guess';
import { gatherTree, searchTree } from '../tree/walk';
import { World } from './world';

@inline function walkGrid<Q>(world: World): void {
  const grid = world.grid;
  if (tag<Q>().span == Span.Ball) walkAround(grid, query.probe, fromBits(max(query.bound, 0)));
  else if (tag<Q>().span == Span.Region) walkAround(grid, query.region, 0);
  else if (grid.dims == 2) walkAnywhere<Q, D2>(grid);
  else walkAnywhere<Q, D3>(grid);
}

/** Offers the query's range test every item that the bound allows, in any order. */
export function gather<Q>(world: World): void {
  if (world.isScan) return scanItems(world.items, world.slots, tag<Q>().span);
  if (world.tree.size) {
    if (world.items.dims == 2) gatherTree<Q, D2>(world.tree);
    else gatherTree<Q, D3>(world.tree);
  }
  if (world.grid.end && !isDone()) walkGrid<Q>(world);
}

/** The same for a bound that shrinks, so nearest first where the structure can. */
export function search<Q>(world: World): void {
  if (world.isScan) return scanItems(world.items, world.slots, tag<Q>().span);
  if (world.tree.size) {
    if (world.items.dims == 2) searchTree<Q, D2>(world.tree);
    else searchTree<Q, D3>(world.tree);
  }
  if (world.grid.end) walkGrid<Q>(world);
}

/**
 * Sets `query.hint` to a radius around the probe that is likely to hold about `wanted` items. Any
 * value gives right answers.
 */
export function guessRadius(world: World, wanted: i32): void {
  const tree = world.tree;
  query.hint = Infinity;
  if (world.isScan) return guessInItems(world.items, world.slots, wanted);
  if (world.grid.end) query.hint = guessInGrid(world.grid, world.items.size - tree.size, wanted);
  if (!tree.size || (world.grid.end && tree.size < wanted)) return;
  query.hint = lesser(query.hint, tree.dims == 2 ? guessInTree<D2>(tree, wanted) : guessInTree<D3>(tree, wanted));
}
