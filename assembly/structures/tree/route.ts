// Finding the leaf for an item, and whether a mover may stay in its own.

import { Box, extend, surface } from '../../base/box';
import { Reals } from '../../base/pointer';
import { Context } from '../../context/context';
import { Limit } from '../../protocol';
import { growToward } from './build';
import { Kind, Link, NO_PLANE, Node } from './node';
import { centreOf, closeCell, openCell, orthantAt, orthantLink, shrinkTo } from './orthant';
import { summarise } from './summary';
import { temporaries } from './temporaries';
import { Tree } from './tree';

/** How far past its box a BVH leaf follows a mover, in box widths, before the mover is inserted afresh. */
const BVH_TOLERANCE: f32 = 0.25;

/** Which side of a plane takes the point. On a median plane, where ties were shared out, the lighter side. */
@inline function sideOfPlane(node: Node, point: Reals, plane: i32, lowerIsLighter: bool): i32 {
  const axis = <i32>node.axes[plane];
  if (axis == NO_PLANE) return 0;
  return i32(point[axis] > node.planes[plane]) | (i32(point[axis] == node.planes[plane]) & i32(!lowerIsLighter));
}

@inline function laneByPlanes(node: Node, point: Reals, sharesTies: bool): i32 {
  const lower = node.link(0).count + node.link(1).count;
  const side = sideOfPlane(node, point, 0, sharesTies && lower < node.link(2).count + node.link(3).count);
  const lane = 2 * side;
  return lane + sideOfPlane(node, point, 1 + side, sharesTies && node.link(lane).count < node.link(lane + 1).count);
}

/** The lane whose (surface × items) grows least by taking in the box `cell`; of equals, the lightest. */
function laneByCost(node: Node, cell: Box, dims: i32): i32 {
  const joined = cell.next;
  let best = 0;
  let bestCost = Infinity;
  for (let lane = 0; lane < 4; lane++) {
    const link = node.link(lane);
    if (!link.count) continue;
    link.readBounds(0, dims, joined);
    const before = surface(joined, dims);
    extend(joined, cell.lo, cell.hi, dims);
    const cost = (surface(joined, dims) - before) * <f64>link.count + surface(joined, dims);
    if (cost < bestCost || (cost == bestCost && link.count < node.link(best).count)) {
      best = lane;
      bestCost = cost;
    }
  }
  return best;
}

/**
 * The point lies in the cell of `link` but outside the far smaller cell below it, a chain of single
 * children having been skipped. Puts back the cell of that chain that separates the two.
 */
function insertCellAbove(ctx: Context, tree: Tree, link: Link, point: Reals): void {
  const cell = temporaries(ctx).box;
  const centre = temporaries(ctx).centre;
  const innerCentre = temporaries(ctx).innerCentre;
  const dims = tree.dims;
  const inner = link.child;
  link.readCell(cell);
  centreOf(inner.cell, innerCentre);
  for (let step = 0; step < Limit.Depth; step++) {
    centreOf(cell, centre);
    // After a root has grown a long way, rounding can put a plane through the inner cell.
    for (let axis = 0; axis < dims; axis++) {
      if (centre[axis] <= inner.cell.lo[axis] || centre[axis] >= inner.cell.hi[axis]) continue;
      centre[axis] = point[axis] < inner.cell.lo[axis] ? inner.cell.lo[axis] : inner.cell.hi[axis];
    }
    const which = orthantAt(innerCentre, centre, dims);
    if (which != orthantAt(point, centre, dims)) {
      const home = orthantLink(tree, openCell(tree, link, cell, centre), which);
      home.attach(inner);
      summarise(tree, home);
      closeCell(tree, link);
      return;
    }
    shrinkTo(cell, centre, which, dims);
  }
}

/** The leaf for the item in a slot. It may take one cell's nodes from the pool. */
export function route(ctx: Context, tree: Tree, slot: i32): Link {
  const cell = temporaries(ctx).box;
  const point = temporaries(ctx).point;
  const dims = tree.dims;
  let link = tree.root;
  if (tree.kind == Kind.Bvh) {
    tree.slots.readBounds(slot, cell);
    while (!link.isLeaf) link = link.child.link(laneByCost(link.child, cell, dims));
    return link;
  }

  tree.slots.readCentre(slot, point);
  if (tree.halvesSpace) growToward(tree.top.cell, point, dims);
  else extend(tree.top.cell, point, point, dims);
  for (let hasInserted = false; !link.isLeaf;) {
    const splitsByItems = tree.splitsByItems(link.child);
    if (!link.child.cell.contains(point, dims)) {
      if (splitsByItems) extend(link.child.cell, point, point, dims);
      else if (!hasInserted && link.child.kind == Kind.Orthant) {
        insertCellAbove(ctx, tree, link, point);
        hasInserted = true;
      }
    }
    link = link.child.link(laneByPlanes(link.child, point, splitsByItems));
  }
  return link;
}

/** Whether the item in a slot, which has moved, is still near enough to stay in its leaf. */
export function mayStay(ctx: Context, tree: Tree, leaf: Link, slot: i32): bool {
  const cell = temporaries(ctx).box;
  const dims = tree.dims;
  const isBvh = tree.kind == Kind.Bvh;
  if (isBvh) leaf.readBounds(tree.centreSlab, dims, cell);
  else leaf.readCell(cell);
  let inside = 1;
  for (let axis = 0; axis < dims; axis++) {
    const x = tree.slots.field(axis)[slot];
    const tolerance = isBvh ? cell.widestSide(dims) * BVH_TOLERANCE : cell.side(axis) * tree.tolerance;
    inside &= i32(x >= cell.lo[axis] - tolerance) & i32(x <= cell.hi[axis] + tolerance);
  }
  return inside != 0;
}
