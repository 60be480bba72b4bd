// A tree as its user pictures it: binary for k-d trees and BVHs, and with every level of a quadtree
// or octree, though the nodes skip those with one child.

import { BOX_BYTES, Box, extend, makeEmpty } from '../../base/box';
import { MAX_DEPTH } from '../../base/limits';
import { Reals, gatherWords } from '../../base/pointer';
import { Context } from '../../context/context';
import { NONE } from '../../protocol';
import { CellReport, NO_COORDS } from '../cell-report';
import { Kind, Link, Node, cut } from './node';
import { centreOf, halvingsLeft, orthantAt, orthantLink, shrinkTo } from './orthant';
import { temporaries } from './temporaries';
import { Tree } from './tree';

/** A visit either reports every cell, or looks for the leaf that contains a point. */
@unmanaged
class Visit {
  report: CellReport;
  /** Null when every cell is reported. */
  point: Reals;
  bestLeaf: Link | null;
  bestDistance: f32;
  /** NONE until a leaf is found. */
  bestDepth: i32;

  @inline get bestCell(): Box {
    return changetype<Box>(changetype<usize>(this) + offsetof<Visit>());
  }

  /** A cell for each level of the recursion. */
  @inline get path(): Box {
    return this.bestCell.next;
  }
}

function openVisit(ctx: Context): Visit {
  return ctx.scratch.create<Visit>((MAX_DEPTH + 3) * BOX_BYTES);
}

/** By the sum of the distances along the axes. */
function distanceToNearest(visit: Visit, tree: Tree, link: Link): f32 {
  let nearest: f32 = Infinity;
  if (!link.isLeaf) {
    for (let lane = 0; lane < 4; lane++) nearest = min(nearest, distanceToNearest(visit, tree, link.child.link(lane)));
    return nearest;
  }
  for (let slot = link.start; slot < link.end; slot++) {
    let distance: f32 = 0;
    for (let axis = 0; axis < tree.dims; axis++) distance += abs(tree.slots.field(axis)[slot] - visit.point[axis]);
    nearest = min(nearest, distance);
  }
  return nearest;
}

/** Returns whether to go on into the branch. */
function visitBranch(visit: Visit, tree: Tree, cell: Box, depth: i32, count: i32): bool {
  if (visit.point) return cell.contains(visit.point, tree.dims);
  visit.report.add(cell, NO_COORDS, depth, count, false);
  return true;
}

/** Leaves share borders, and those of a BVH overlap. Of several, the point is in the one with the nearest item. */
function visitLeaf(visit: Visit, tree: Tree, leaf: Link | null, cell: Box, depth: i32): void {
  if (!visit.point) return visit.report.add(cell, NO_COORDS, depth, leaf ? leaf.count : 0, true);
  if (!cell.contains(visit.point, tree.dims)) return;
  const distance = leaf ? distanceToNearest(visit, tree, leaf) : <f32>Infinity;
  if (distance > visit.bestDistance) return;
  visit.bestDistance = distance;
  visit.bestLeaf = leaf;
  visit.bestDepth = depth;
  visit.bestCell.copy(cell);
}

/** Whether a quadtree or octree cell is above its node's, with skipped levels between them. */
function isAbove(tree: Tree, cell: Box, node: Node): bool {
  return tree.halvesSpace && halvingsLeft(tree, cell) > halvingsLeft(tree, node.cell);
}

function visitOrthants(ctx: Context, visit: Visit, tree: Tree, link: Link, cell: Box, depth: i32): void {
  const centre = temporaries(ctx).centre;
  const innerCentre = temporaries(ctx).innerCentre;
  const node = link.child;
  const skipped = isAbove(tree, cell, node);
  for (let which = 0; which < 1 << tree.dims; which++) {
    const part = cell.next;
    if (skipped) {
      centreOf(cell, centre);
      centreOf(node.cell, innerCentre);
      part.copy(cell);
      shrinkTo(part, centre, which, tree.dims);
      if (which == orthantAt(innerCentre, centre, tree.dims)) visitLink(ctx, visit, tree, link, part, depth + 1);
      else visitLeaf(visit, tree, null, part, depth + 1);
    } else {
      const orthant = orthantLink(tree, node, which);
      part.copy(tree.halvesSpace ? node.cell : cell);
      if (tree.dims == 3) orthant.up.partOf(part, part);
      orthant.partOf(part, part);
      visitLink(ctx, visit, tree, orthant, part, depth + 1);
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
  makeEmpty(part);
  for (let lane = first; lane < first + lanes; lane++) {
    node.link(lane).readBounds(0, tree.dims, part.next);
    extend(part, part.next.lo, part.next.hi, tree.dims);
  }
}

/** A BVH has no place for a lane that has emptied. */
@inline function isShown(node: Node, lane: i32): bool {
  return node.kind == Kind.Bvh ? node.link(lane).count > 0 : node.uses(lane);
}

function visitHalves(ctx: Context, visit: Visit, tree: Tree, node: Node, cell: Box, depth: i32): void {
  for (let first = 0; first < 4; first += 2) {
    const isPair = isShown(node, first) && isShown(node, first + 1);
    if (isPair) {
      readLanes(tree, node, first, 2, cell, cell.next);
      visitBranch(visit, tree, cell.next, depth + 1, node.link(first).count + node.link(first + 1).count);
    }
    for (let lane = first; lane < first + 2; lane++) {
      if (!isShown(node, lane)) continue;
      readLanes(tree, node, lane, 1, cell, cell.next);
      visitLink(ctx, visit, tree, node.link(lane), cell.next, depth + 1 + i32(isPair));
    }
  }
}

function visitLink(ctx: Context, visit: Visit, tree: Tree, link: Link, cell: Box, depth: i32): void {
  if (link.isLeaf || link.child.kind == Kind.Overflow || (tree.kind == Kind.Orthant && depth >= tree.maxDepth)) {
    visitLeaf(visit, tree, link, cell, depth);
  } else if (visitBranch(visit, tree, cell, depth, link.count)) {
    if (tree.kind == Kind.Orthant) visitOrthants(ctx, visit, tree, link, cell, depth);
    else visitHalves(ctx, visit, tree, link.child, cell, depth);
  }
}

function visitRoot(ctx: Context, visit: Visit, tree: Tree): void {
  if (!tree.size) return;
  const path = visit.path;
  path.copy(tree.top.cell);
  if (tree.kind == Kind.Bvh) tree.root.readBounds(0, tree.dims, path);
  visitLink(ctx, visit, tree, tree.root, path, 0);
}

/** Reports every cell, parents first. */
export function reportTreeCells(ctx: Context, tree: Tree, report: CellReport): void {
  const visit = openVisit(ctx);
  visit.report = report;
  visitRoot(ctx, visit, tree);
}

/** Reports the leaf that contains a point, if any does, and adds its ids to the candidates. */
export function reportTreeCellAt(ctx: Context, tree: Tree, point: Reals, report: CellReport): void {
  const candidates = ctx.candidates;
  const visit = openVisit(ctx);
  visit.point = point;
  visit.bestDistance = Infinity;
  visit.bestDepth = NONE;
  visitRoot(ctx, visit, tree);
  if (visit.bestDepth == NONE) return;
  const leaf = visit.bestLeaf;
  candidates.count = leaf ? tree.listSlots(leaf, candidates.ids, 0) : 0;
  gatherWords(candidates.ids, tree.slots.ids, candidates.ids, candidates.count);
  report.add(visit.bestCell, NO_COORDS, visit.bestDepth, candidates.count, true);
}
