// Re-reading every item while the tree keeps its shape.

import { Words } from '../../base/pointer';
import { Context } from '../../context/context';
import { Items } from '../../store/items';
import { Kind, Link } from './node';
import { hasCostRisen } from './rebalance';
import { mayStay } from './route';
import { covers, summarise } from './summary';
import { Tree } from './tree';

/**
 * Refits the links from `link` down. An item that has left its cell keeps its old values, and its id
 * is appended to `escaped` to be moved afterwards. Returns the new number of those.
 */
export function refit(ctx: Context, tree: Tree, items: Items, link: Link, escaped: Words, count: i32): i32 {
  if (!link.count) return count;
  const slots = tree.slots;
  if (!link.isLeaf) {
    for (let lane = 0; lane < 4; lane++) count = refit(ctx, tree, items, link.child.link(lane), escaped, count);
    summarise(tree, link);
    return count;
  }

  let changed = tree.margin == 0;
  for (let slot = link.start, end = link.end; slot < end; slot++) {
    slots.loadIncoming(items, slots.ids[slot]);
    if (!covers(tree, link, slots.incoming)) {
      if (tree.kind != Kind.Bvh && !mayStay(ctx, tree, link, slots.incoming)) {
        escaped[count++] = slots.ids[slot];
        continue;
      }
      changed = true;
    }
    slots.copy(slot, slots.incoming);
  }
  if (changed) summarise(tree, link);
  return count;
}

/** How many items lie below the highest nodes of a BVH that have degraded. */
export function countDecayed(tree: Tree, link: Link): i32 {
  if (link.isLeaf) return 0;
  if (hasCostRisen(tree, link)) return link.count;
  let count = 0;
  for (let lane = 0; lane < 4; lane++) count += countDecayed(tree, link.child.link(lane));
  return count;
}
