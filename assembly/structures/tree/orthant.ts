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

/** The link to a cell's quadrant or octant. Those are numbered by a bit for each axis, x lowest. */
@inline export function orthantLink(tree: Tree, node: Node, which: i32): Link {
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

/** The number of the orthant that holds a point. A point on a plane is above it. */
export function orthantAt(point: Reals, centre: Reals, dims: i32): i32 {
  let which = 0;
  for (let axis = 0; axis < dims; axis++) which |= i32(point[axis] >= centre[axis]) << axis;
  return which;
}

export function shrinkTo(cell: Box, centre: Reals, which: i32, dims: i32): void {
  for (let axis = 0; axis < dims; axis++) cell.cut(axis, centre[axis], (which >> axis) & 1);
}

/** How many more times a cell may be halved before it is `maxDepth` below the root. */
export function halvingsLeft(tree: Tree, cell: Box): i32 {
  const axis = tree.top.cell.widestAxis(tree.dims);
  let left = tree.maxDepth;
  for (let side = <f64>cell.side(axis) * 1.5; side < tree.top.cell.side(axis) && left > 0; side *= 2) left--;
  return left;
}
