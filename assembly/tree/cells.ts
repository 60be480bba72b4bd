// A tree as its user pictures it: binary for k-d trees and BVHs, and with every level of a quadtree
// or octree, though the nodes skip those with one child.

import { BOX_BYTES, Box, empty, stretch } from '../memory/box';
import { Reals } from '../memory/run';
import { Census } from '../world/census';
import { Kind, Link, Node, cut } from './node';
import { centreOf, halvingsLeft, orthantOf, shrinkTo, sideOf } from './orthant';
import { DEEPEST, Tree } from './tree';

/** A cell for each level of the recursion. */
const path = changetype<Box>(memory.data((DEEPEST + 2) * BOX_BYTES, 8));
const centre = changetype<Reals>(memory.data(12, 4));
const innerCentre = changetype<Reals>(memory.data(12, 4));

/** Whether a quadtree or octree cell is above its node's, with skipped levels between them. */
function isAbove(tree: Tree, cell: Box, node: Node): bool {
  return tree.halvesSpace && halvingsLeft(tree, cell) > halvingsLeft(tree, node.cell);
}

function tourOrthants(tree: Tree, link: Link, cell: Box, depth: i32, census: Census): void {
  const node = link.child;
  const skipped = isAbove(tree, cell, node);
  for (let which = 0; which < 1 << tree.dims; which++) {
    const part = cell.next;
    if (skipped) {
      centreOf(cell, centre);
      centreOf(node.cell, innerCentre);
      part.copy(cell);
      shrinkTo(part, centre, which, tree.dims);
      if (which == sideOf(innerCentre, centre, tree.dims)) tour(tree, link, part, depth + 1, census);
      else census.meetLeaf(tree, null, part, depth + 1);
    } else {
      const orthant = orthantOf(tree, node, which);
      part.copy(tree.halvesSpace ? node.cell : cell);
      if (tree.dims == 3) orthant.up.partOf(part, part);
      orthant.partOf(part, part);
      tour(tree, orthant, part, depth + 1, census);
    }
  }
}

/** The cell of one lane, or of a pair of lanes. */
function readLanes(tree: Tree, node: Node, first: i32, lanes: i32, cell: Box, part: Box): void {
  if (node.kind != Kind.Bvh) {
    part.copy(cell);
    cut(part, node, 0, first >> 1);
    if (lanes == 1) cut(part, node, 1 + (first >> 1), first & 1);
    return;
  }
  empty(part);
  for (let lane = first; lane < first + lanes; lane++) {
    node.link(lane).readBox(0, tree.dims, part.next);
    stretch(part, part.next.lo, part.next.hi, tree.dims);
  }
}

/** A BVH has no place for a lane that has emptied. */
@inline function isShown(node: Node, lane: i32): bool {
  return node.kind == Kind.Bvh ? node.link(lane).count > 0 : node.uses(lane);
}

function tourHalves(tree: Tree, node: Node, cell: Box, depth: i32, census: Census): void {
  for (let first = 0; first < 4; first += 2) {
    const isPair = isShown(node, first) && isShown(node, first + 1);
    if (isPair) {
      readLanes(tree, node, first, 2, cell, cell.next);
      census.meetBranch(cell.next, depth + 1, node.link(first).count + node.link(first + 1).count);
    }
    for (let lane = first; lane < first + 2; lane++) {
      if (!isShown(node, lane)) continue;
      readLanes(tree, node, lane, 1, cell, cell.next);
      tour(tree, node.link(lane), cell.next, depth + 1 + i32(isPair), census);
    }
  }
}

function tour(tree: Tree, link: Link, cell: Box, depth: i32, census: Census): void {
  if (link.isLeaf || link.child.kind == Kind.Overflow || (tree.kind == Kind.Orthant && depth >= tree.maxDepth)) {
    census.meetLeaf(tree, link, cell, depth);
  } else if (census.meetBranch(cell, depth, link.count)) {
    if (tree.kind == Kind.Orthant) tourOrthants(tree, link, cell, depth, census);
    else tourHalves(tree, link.child, cell, depth, census);
  }
}

/** Shows the census every cell, parents first. */
export function tourTree(tree: Tree, census: Census): void {
  if (!tree.size) return;
  path.copy(tree.top.cell);
  if (tree.kind == Kind.Bvh) tree.root.readBox(0, tree.dims, path);
  tour(tree, tree.root, path, 0, census);
}
