// Builds k-d trees and BVHs, two binary levels to a node.

import { Context } from '../../context/context';
import { Split } from '../../protocol';
import { Kind, Link, Node } from './node';
import { partitionAt, partitionAtMedian } from './partition';
import { cheapestPlane } from './sah';
import { takeSplit } from './splits';
import { measureSpread } from './spread';
import { makeLeaf, summarise } from './summary';
import { MAX_BALANCED_DEPTH, Tree } from './tree';

/** Partitions a range of slots by one of a node's planes, and returns the size of the lower part. */
function divide(ctx: Context, tree: Tree, node: Node, plane: i32, start: i32, count: i32, level: i32): i32 {
  const saved = tree.savedSplitCount ? takeSplit(tree, node, plane, start, count, level) : 0;
  if (saved) return saved;
  const slots = tree.slots;
  const spread = measureSpread(ctx, slots, start, count);
  const axis = tree.split == Split.Cycle ? level % tree.dims : spread.extent.widestAxis(tree.dims);
  if (tree.split == Split.Sah && level < MAX_BALANCED_DEPTH && !tree.isShortOfNodes) {
    const at = cheapestPlane(ctx, slots, start, count, axis, spread.extent);
    const lower = isNaN(at) ? 0 : partitionAt(ctx, tree, start, count, axis, at);
    node.setPlane(plane, axis, at);
    if (lower > 0 && lower < count) return lower;
  }
  node.setPlane(plane, axis, partitionAtMedian(ctx, tree, start, count, axis, spread));
  return count >> 1;
}

/**
 * The expected share of a BVH node's items that lie in the lanes a query enters, given that it has entered the node.
 * Imbalance and overlap both raise it.
 */
export function costOf(tree: Tree, link: Link): f32 {
  const whole = link.surface(tree.dims);
  const count = <f64>link.count;
  let cost = 0.0;
  for (let lane = 0; lane < 4; lane++) {
    const part = link.child.link(lane);
    if (!part.count) continue;
    const share = <f64>part.count / count;
    cost += share * (whole > 0 ? part.surface(tree.dims) / whole : share);
  }
  return <f32>cost;
}

/** `depth` counts the nodes above `link`. */
export function buildBinary(
  ctx: Context,
  tree: Tree,
  link: Link,
  start: i32,
  count: i32,
  kind: Kind,
  depth: i32,
): void {
  if (count <= tree.leafSize) return makeLeaf(tree, link, start, count);
  if (tree.defer(link, start, count)) return;
  const node = tree.branch(link, kind);
  const lower = divide(ctx, tree, node, 0, start, count, 2 * depth);
  for (let side = 0; side < 2; side++) {
    const sideStart = side ? start + lower : start;
    const sideCount = side ? count - lower : lower;
    const first =
      sideCount > tree.leafSize ? divide(ctx, tree, node, 1 + side, sideStart, sideCount, 2 * depth + 1) : sideCount;
    buildBinary(ctx, tree, node.link(2 * side), sideStart, first, kind, depth + 1);
    if (first < sideCount)
      buildBinary(ctx, tree, node.link(2 * side + 1), sideStart + first, sideCount - first, kind, depth + 1);
  }
  summarise(tree, link);
  if (kind == Kind.Bvh) node.builtCost = costOf(tree, link);
}
