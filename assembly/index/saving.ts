// What a saved index has besides its items: the order and the splits of a k-d tree or a BVH, whose builds are slow. The other
// structures are built by one sort, which is no slower than following a saved order.

import { Context } from '../context/context';
import { Built, Structure } from '../protocol';
import { listSplits } from '../structures/tree/splits';
import { demandStructure } from './auto';
import { Index } from './index';
import { adoptProposedIds } from './membership';

/** Writes the ids to the candidates' ids and any splits to their keys, and returns the number of splits. */
export function listForSaving(ctx: Context, index: Index): i32 {
  if (index.active != Structure.KdTree && index.active != Structure.Bvh) {
    index.items.list(ctx.candidates.ids);
    return 0;
  }
  const tree = index.tree;
  const ids = ctx.candidates.ids;
  for (let i = tree.listSlots(tree.root, ids, 0) - 1; i >= 0; i--) ids[i] = index.slots.ids[ids[i]];
  return (<i32>(listSplits(tree, tree.root, 1, ctx.candidates.keys).at(0) - ctx.candidates.keys.at(0))) >> 2;
}

/** `adoptProposedIds` for a new index, with the proposed ids and any splits where `listForSaving` puts them. */
export function adoptSavedIds(ctx: Context, index: Index, splitCount: i32, built: Built): i32 {
  if (index.isAuto && built != Built.Nothing) demandStructure(index, built == Built.Tree);
  index.tree.savedSplits = ctx.candidates.keys;
  index.tree.savedSplitCount = splitCount;
  const invalid = adoptProposedIds(ctx, index);
  index.tree.savedSplitCount = 0;
  return invalid;
}
