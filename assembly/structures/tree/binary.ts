// Builds k-d trees and BVHs, two binary levels to a node.

import { BOX_BYTES, Box, surface } from '../../base/box';
import { Split } from '../../protocol';
import { Kind, Link, Node } from './node';
import { partitionAt, partitionAtMedian } from './partition';
import { cheapestPlane } from './sah';
import { takeSplit } from './splits';
import { measureSpread } from './spread';
import { makeLeaf, summarise } from './summary';
import { MAX_BALANCED_DEPTH, Tree } from './tree';

const box = changetype<Box>(memory.data(BOX_BYTES, 8));

/** Partitions a range of slots by one of a node's planes, and returns the size of the lower part. */
function divide(tree: Tree, node: Node, plane: i32, start: i32, count: i32, level: i32): i32 {
  const saved = tree.savedSplitCount ? takeSplit(tree, node, plane, start, count, level) : 0;
  if (saved) return saved;
  const slots = tree.slots;
  const spread = measureSpread(slots, start, count);
  const axis = tree.split == Split.Cycle ? level % tree.dims : spread.extent.widestAxis(tree.dims);
  if (tree.split == Split.Sah && level < MAX_BALANCED_DEPTH && !tree.isShortOfNodes) {
    const at = cheapestPlane(slots, start, count, axis, spread.extent);
    const lower = isNaN(at) ? 0 : partitionAt(tree, start, count, axis, at);
    node.setPlane(plane, axis, at);
    if (lower > 0 && lower < count) return lower;
  }
  node.setPlane(plane, axis, partitionAtMedian(tree, start, count, axis, spread));
  return count >> 1;
}

/**
 * The expected share of a BVH node's items that lie in the lanes a query enters, given that it has entered the node.
 * Imbalance and overlap both raise it.
 */
export function costOf(tree: Tree, link: Link): f32 {
  link.readBounds(0, tree.dims, box);
  const whole = surface(box, tree.dims);
  const count = <f64>link.count;
  let cost = 0.0;
  for (let lane = 0; lane < 4; lane++) {
    const part = link.child.link(lane);
    if (!part.count) continue;
    part.readBounds(0, tree.dims, box);
    const share = <f64>part.count / count;
    cost += share * (whole > 0 ? surface(box, tree.dims) / whole : share);
  }
  return <f32>cost;
}

/** `depth` counts the nodes above `link`. */
export function buildBinary(tree: Tree, link: Link, start: i32, count: i32, kind: Kind, depth: i32): void {
  if (count <= tree.leafSize) return makeLeaf(tree, link, start, count);
  const node = tree.branch(link, kind);
  const lower = divide(tree, node, 0, start, count, 2 * depth);
  for (let side = 0; side < 2; side++) {
    const sideStart = side ? start + lower : start;
    const sideCount = side ? count - lower : lower;
    const first =
      sideCount > tree.leafSize ? divide(tree, node, 1 + side, sideStart, sideCount, 2 * depth + 1) : sideCount;
    buildBinary(tree, node.link(2 * side), sideStart, first, kind, depth + 1);
    if (first < sideCount)
      buildBinary(tree, node.link(2 * side + 1), sideStart + first, sideCount - first, kind, depth + 1);
  }
  summarise(tree, link);
  if (kind == Kind.Bvh) node.builtCost = costOf(tree, link);
}
