// Keeping a tree good as it changes: splitting, merging and rebuilding parts of it, and reclaiming slots.

import { Words } from '../../base/pointer';
import { Context } from '../../context/context';
import { allColumns } from '../column-set';
import { reorderSlots } from '../filling';
import { costOf } from './binary';
import { Kind, Link, SCATTERED } from './node';
import { orthantLink } from './orthant';
import { buildBelow } from './parts';
import { refitUpward } from './summary';
import { MAX_BALANCED_DEPTH, RESERVED_NODES, Tree } from './tree';

/** A BVH node is rebuilt once it costs this much more than when it was built. */
const MAX_COST_RISE: f32 = 1.25;

// A node is also rebuilt once one lane holds more than this share of its items.
/** Four lanes, ideally with 0.25 each. */
const MAX_SHARE_OF_FOUR: f32 = 0.4;
/** The first node of an octree cell uses two lanes, ideally with 0.5 each. */
const MAX_SHARE_OF_TWO: f32 = 0.65;
/** Medians give 0.25, but the surface-area heuristic makes uneven splits on purpose. */
const MAX_SHARE_IN_BVH: f32 = 0.8;

/** Gives each leaf its place in a packed layout with a quarter to spare, and lists the slots to fill it from. */
function planCompaction(tree: Tree, link: Link, order: Words, length: i32): i32 {
  if (!link.isLeaf) {
    link.rangeStart = SCATTERED;
    for (let lane = 0; lane < 4; lane++) length = planCompaction(tree, link.child.link(lane), order, length);
    return length;
  }
  const start = length;
  link.capacity = link.count + (link.count >> 2);
  length = tree.listSlots(link, order, length);
  while (length < start + link.capacity) order[length++] = tree.slots.tombstone;
  link.start = tree.firstSlot + start;
  return length;
}

/** Makes sure of `count` fresh slots, or returns false. It may compact the tree, which moves every item to a new slot. */
export function makeRoom(ctx: Context, tree: Tree, count: i32): bool {
  if (tree.spareSlots >= count) return true;
  const size = tree.size;
  const slots = tree.slots;
  // A compaction must leave enough room to pay for the next.
  if (tree.firstSlot + size + (size >> 1) + count > slots.capacity) return false;
  const order = ctx.scratch.allocate(size + (size >> 2));
  const length = planCompaction(tree, tree.root, order, 0);
  reorderSlots(ctx, slots, allColumns(slots), tree.firstSlot, order, length);
  ctx.scratch.free(order);
  tree.nextSlot = tree.firstSlot + length;
  tree.fillLookup(tree.root);
  return true;
}

/** Builds the items below a link afresh: as one leaf if they are few, which is how leaves merge. */
function rebuildBelow(ctx: Context, tree: Tree, link: Link): void {
  const slots = tree.slots;
  const count = link.count;
  let start = link.start;
  if (tree.spareNodes < tree.nodesFor(count) + RESERVED_NODES || (!link.isLeaf && !makeRoom(ctx, tree, count))) {
    tree.needsRebuild = true;
    return;
  }
  if (!link.isLeaf) {
    start = tree.nextSlot;
    tree.nextSlot += count;
    const order = ctx.scratch.allocate(count);
    reorderSlots(ctx, slots, allColumns(slots), start, order, tree.listSlots(link, order, 0));
    ctx.scratch.free(order);
    tree.prune(link);
  }
  buildBelow(ctx, tree, link, start, count);
  tree.fillLookup(link);
  refitUpward(tree, link);
}

/** Whether a BVH node costs much more than when it was built. */
export function hasCostRisen(tree: Tree, link: Link): bool {
  return costOf(tree, link) > link.child.builtCost * MAX_COST_RISE;
}

function hasDegraded(tree: Tree, link: Link): bool {
  const node = link.child;
  const count = <f32>link.count;
  let heaviest = 0;
  for (let lane = 0; lane < 4; lane++) heaviest = max(heaviest, node.link(lane).count);
  // If all the boxes overlap, the cost is at its greatest from the start, so a lopsided node shows only in its counts.
  if (node.kind == Kind.Bvh) return <f32>heaviest > count * MAX_SHARE_IN_BVH || hasCostRisen(tree, link);
  const hasTwoLanes = node.kind == Kind.Orthant && tree.dims == 3;
  return <f32>heaviest > count * (hasTwoLanes ? MAX_SHARE_OF_TWO : MAX_SHARE_OF_FOUR);
}

/** If all the items of a quadtree or octree cell lie in one smaller cell, puts that in its place. */
function splice(tree: Tree, link: Link): void {
  for (let which = 0; which < 1 << tree.dims; which++) {
    const orthant = orthantLink(tree, link.child, which);
    if (orthant.count != link.count || orthant.isLeaf || orthant.child.kind != Kind.Orthant) continue;
    const inner = orthant.child;
    orthant.detach();
    tree.prune(link);
    link.attach(inner);
    return;
  }
}

/**
 * Checks the path above a leaf that has changed, and rebuilds the highest part of it that has shrunk to `mergeSize`,
 * outgrown a leaf or degraded. Changes pay for the rebuilding: a node is first checked when they number half its
 * items, and again after each further quarter.
 */
export function rebalance(ctx: Context, tree: Tree, leaf: Link): void {
  let toRebuild: Link | null = null;
  if (leaf.count > tree.leafSize) {
    // A small binary node is rebuilt whole, so that it fills its lanes before it grows a level.
    const isSmallBinary = leaf.node.isBinary && leaf.up.count <= 3 * tree.leafSize;
    toRebuild = isSmallBinary ? leaf.up : leaf;
  }
  let depth = 0;
  for (let link = leaf.up; changetype<usize>(link); link = link.up) {
    const node = link.child;
    if (node.kind == Kind.Half) continue;
    if (link.count <= tree.mergeSize) toRebuild = link;
    else if (tree.splitsByItems(node)) {
      depth++;
      if (2 * ++node.changes <= link.count) continue;
      if (hasDegraded(tree, link)) toRebuild = link;
      else node.changes >>= 1;
    } else {
      // Cells that halve space never degrade, so nothing higher up can need attention.
      if (!leaf.count && !toRebuild) splice(tree, link);
      break;
    }
  }
  if (depth > MAX_BALANCED_DEPTH) tree.needsRebuild = true;
  else if (toRebuild) rebuildBelow(ctx, tree, toRebuild);
}
