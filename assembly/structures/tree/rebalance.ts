// Keeping a tree good as it changes: splitting, merging and rebuilding parts of it, and reclaiming slots.

import { Words } from '../../base/pointer';
import { scratch } from '../../workspace/workspace';
import { reorderSlots } from '../reorder';
import { costOf } from './binary';
import { buildBelow } from './build';
import { Kind, Link, Node, SCATTERED } from './node';
import { refitUpward } from './summary';
import { MAX_BALANCED_DEPTH, RESERVED_NODES, Tree } from './tree';

/** A BVH node is rebuilt once it costs this much more than when it was built. */
export const DECAY: f32 = 1.25;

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

/** Whether `count` fresh slots are to be had, after a compaction if need be. */
export function findSlots(tree: Tree, count: i32): bool {
  if (tree.spareSlots >= count) return true;
  const size = tree.size;
  const slots = tree.slots;
  // A compaction must leave enough room to pay for the next.
  if (tree.firstSlot + size + (size >> 1) + count > slots.capacity) return false;
  const order = scratch.allocate(size + (size >> 2));
  const length = planCompaction(tree, tree.root, order, 0);
  reorderSlots(slots, tree.firstSlot, order, length);
  scratch.free(order);
  tree.nextSlot = tree.firstSlot + length;
  tree.fillLookup(tree.root);
  return true;
}

/** Builds the items below a link afresh: as one leaf if they are few, which is how leaves merge. */
function rebuildBelow(tree: Tree, link: Link): void {
  const slots = tree.slots;
  const count = link.count;
  let start = link.start;
  if (tree.spareNodes < tree.nodesFor(count) + RESERVED_NODES || (!link.isLeaf && !findSlots(tree, count))) {
    tree.needsRebuild = true;
    return;
  }
  if (!link.isLeaf) {
    start = tree.nextSlot;
    tree.nextSlot += count;
    const order = scratch.allocate(count);
    reorderSlots(slots, start, order, tree.listSlots(link, order, 0));
    scratch.free(order);
    tree.prune(link);
  }
  buildBelow(tree, link, start, count);
  tree.fillLookup(link);
  refitUpward(tree, link);
}

@inline function isBalanced(tree: Tree, node: Node): bool {
  return !tree.halvesSpace || node.kind == Kind.Overflow;
}

function hasDecayed(tree: Tree, link: Link): bool {
  const node = link.child;

  let heaviest = 0;
  for (let lane = 0; lane < 4; lane++) heaviest = max(heaviest, node.link(lane).count);
  // Where boxes all overlap, cost has no room to rise, and only the counts show a chain.
  if (node.kind == Kind.Bvh) {
    return <f32>heaviest > 0.8 * <f32>link.count || costOf(tree, link) > node.builtCost * DECAY;
  }
  const isHalved = node.kind == Kind.Orthant && tree.dims == 3;
  return <f32>heaviest > <f32>link.count * (isHalved ? <f32>0.65 : <f32>0.4);
}

/** Replaces a quadtree or octree cell that is left with one branch by that branch. */
function splice(tree: Tree, link: Link): void {
  let only = link;
  for (let level = 1; level < tree.dims; level++) {
    const node = only.child;
    for (let lane = 0; lane < 4; lane++) if (node.link(lane).count == link.count) only = node.link(lane);
    if (only.node != node) return;
  }
  if (only.isLeaf || only.child.kind != Kind.Orthant) return;
  const inner = only.child;
  only.start = 0;
  tree.prune(link);
  link.attach(inner);
}

/**
 * Checks the path above a leaf that has changed, rebuilding the highest part of it that has shrunk
 * to `mergeSize`, outgrown a leaf or decayed. A node is judged only after changes to half its
 * items, which are what pay for its rebuilding.
 */
export function rebalance(tree: Tree, leaf: Link): void {
  let worst = changetype<Link>(0);
  if (leaf.count > tree.leafSize) {
    // A small binary node is rebuilt whole, so that it fills its lanes before it grows a level.
    const isSmallBinary = leaf.node.kind >= Kind.Kd && leaf.up.count <= 3 * tree.leafSize;
    worst = isSmallBinary ? leaf.up : leaf;
  }
  let depth = 0;
  for (let link = leaf.up; changetype<usize>(link); link = link.up) {
    const node = link.child;
    if (node.kind == Kind.Half) continue;
    if (link.count <= tree.mergeSize) worst = link;
    else if (isBalanced(tree, node)) {
      depth++;
      if (2 * ++node.changes <= link.count) continue;
      if (hasDecayed(tree, link)) worst = link;
      else node.changes >>= 1;
    } else {
      // Cells that halve space never decay, so nothing higher up can need attention.
      if (!leaf.count && !changetype<usize>(worst)) splice(tree, link);
      break;
    }
  }
  if (depth > MAX_BALANCED_DEPTH) tree.needsRebuild = true;
  else if (changetype<usize>(worst)) rebuildBelow(tree, worst);
}
