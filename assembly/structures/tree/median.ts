// Builds quadtrees and octrees that put equal numbers in each child: a median on each axis in turn.

import { Context } from '../../context/context';
import { buildBinary } from './binary';
import { Kind, Link, Node } from './node';
import { partitionAtMedian } from './partition';
import { measureSpread } from './spread';
import { makeLeaf, summarise } from './summary';
import { Tree } from './tree';

function halve(ctx: Context, tree: Tree, node: Node, plane: i32, axis: i32, start: i32, count: i32): void {
  if (!count) return node.setPlane(plane, axis, node.cell.lo[axis]);
  const spread = measureSpread(ctx, tree.slots, start, count);
  node.setPlane(plane, axis, partitionAtMedian(ctx, tree, start, count, axis, spread));
}

function buildQuarters(ctx: Context, tree: Tree, link: Link, kind: Kind, start: i32, count: i32, level: i32): void {
  const node = tree.branch(link, kind);
  halve(ctx, tree, node, 0, 1, start, count);
  for (let side = 0; side < 2; side++) {
    const sideCount = (count + side) >> 1;
    halve(ctx, tree, node, 1 + side, 0, start, sideCount);
    for (let lane = 0; lane < 2; lane++) {
      const laneCount = (sideCount + lane) >> 1;
      buildMedian(ctx, tree, node.link(2 * side + lane), start, laneCount, level + 1);
      start += laneCount;
    }
  }
  summarise(tree, link);
}

/** `level` counts the cells above `link`. */
export function buildMedian(ctx: Context, tree: Tree, link: Link, start: i32, count: i32, level: i32): void {
  if (count <= tree.leafSize) return makeLeaf(tree, link, start, count);
  if (tree.defer(link, start, count)) return;
  if (level >= tree.maxDepth || tree.isShortOfNodes)
    return buildBinary(ctx, tree, link, start, count, Kind.Overflow, 0);
  if (tree.dims == 2) return buildQuarters(ctx, tree, link, Kind.Orthant, start, count, level);

  const node = tree.branch(link, Kind.Orthant);
  const lower = count >> 1;
  halve(ctx, tree, node, 0, 2, start, count);
  buildQuarters(ctx, tree, node.link(0), Kind.Half, start, lower, level);
  buildQuarters(ctx, tree, node.link(2), Kind.Half, start + lower, count - lower, level);
  summarise(tree, link);
}
