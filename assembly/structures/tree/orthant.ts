// The cells of quadtrees and octrees. A quadtree cell is one node; an octree cell is three.

import { Box } from '../../base/box';
import { Reals } from '../../base/pointer';
import { Kind, Link, Node } from './node';
import { summarise } from './summary';
import { Tree } from './tree';

function quarter(node: Node, centre: Reals): void {
  node.setPlane(0, 1, centre[1]);
  node.setPlane(1, 0, centre[0]);
  node.setPlane(2, 0, centre[0]);
}

/** Turns a link into a cell that is divided at `centre`. */
export function openCell(tree: Tree, link: Link, cell: Box, centre: Reals): Node {
  const node = tree.newNode(Kind.Orthant);
  link.attach(node);
  node.cell.copy(cell);
  if (tree.dims == 2) quarter(node, centre);
  else {
    node.setPlane(0, 2, centre[2]);
    quarter(tree.branch(node.link(0), Kind.Half), centre);
    quarter(tree.branch(node.link(2), Kind.Half), centre);
  }
  return node;
}

/** A cell's quadrant or octant, by a bit for each axis, x lowest. */
@inline export function orthantOf(tree: Tree, node: Node, which: i32): Link {
  return tree.dims == 2 ? node.link(which) : node.link((which >> 2) << 1).child.link(which & 3);
}

/** Summarises a cell whose orthants are finished. */
export function closeCell(tree: Tree, link: Link): void {
  if (tree.dims == 3) {
    summarise(tree, link.child.link(0));
    summarise(tree, link.child.link(2));
  }
  summarise(tree, link);
}

export function centreOf(cell: Box, centre: Reals): void {
  for (let axis = 0; axis < 3; axis++) centre[axis] = cell.lo[axis] + cell.side(axis) / 2;
}

/** The orthant of a point. One on a plane is above it. */
export function sideOf(point: Reals, centre: Reals, dims: i32): i32 {
  let which = 0;
  for (let axis = 0; axis < dims; axis++) which |= i32(point[axis] >= centre[axis]) << axis;
  return which;
}

export function shrinkTo(cell: Box, centre: Reals, which: i32, dims: i32): void {
  for (let axis = 0; axis < dims; axis++) cell.hi[axis - 3 * ((which >> axis) & 1)] = centre[axis];
}

/** How many more times a cell may be halved before it is `maxDepth` below the root. */
export function halvingsLeft(tree: Tree, cell: Box): i32 {
  const axis = tree.top.cell.widestAxis(tree.dims);
  let left = tree.maxDepth;
  for (let side = <f64>cell.side(axis) * 1.5; side < tree.top.cell.side(axis) && left > 0; side *= 2) left--;
  return left;
}
