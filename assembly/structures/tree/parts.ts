// Building a tree's branches apart from each other, so that threads can share the work.
//
// The top of a large tree is built first, and *defers* the branches below it. Each of those is then a part, which works on its
// own copy of the tree's header, with its own run of nodes. One thread does just the same, and so builds the same tree.

import { LEAST_SHARED_TREE } from '../../base/limits';
import { Words } from '../../base/pointer';
import { Context } from '../../context/context';
import { runJob } from '../../context/jobs';
import { findVaryingColumns } from '../column-set';
import { buildBinary, costOf } from './binary';
import { buildMedian } from './median';
import { buildMorton, finishMorton } from './morton';
import { Kind, Link } from './node';
import { summarise } from './summary';
import { LEAST_DEFERRED, RESERVED_NODES, Tree, depthOf } from './tree';

/** A deferred branch has at most this share of the items, and at least a sixteenth of that. */
const GRAINS = 12;

@unmanaged
class Branches {
  links: Words;
  /** Each branch's copy of the header. */
  trees: usize;
  /** Neighbours would write over each other's ends. So the even ones are built first, and then the odd. */
  parity: i32;

  @inline treeOf(branch: i32): Tree {
    return changetype<Tree>(this.trees + <usize>branch * HEADER_PITCH);
  }
}

/** Whole cache lines. */
const HEADER_PITCH = (offsetof<Tree>() + 63) & -64;

/** Builds what `tree.pending` counts: a range of slots, with the builder for the tree's kind. */
function buildPending(ctx: Context, tree: Tree, link: Link, start: i32, count: i32): void {
  if (tree.kind != Kind.Orthant) buildBinary(ctx, tree, link, start, count, tree.kind, depthOf(link));
  else if (link.node.kind == Kind.Overflow) buildBinary(ctx, tree, link, start, count, Kind.Overflow, 0);
  else if (tree.halvesSpace) buildMorton(ctx, tree, link, start, count);
  else buildMedian(ctx, tree, link, start, count, depthOf(link) / (tree.dims - 1));
}

/** Builds the branch below a leaf's link from a range of slots. */
export function buildBelow(ctx: Context, tree: Tree, link: Link, start: i32, count: i32): void {
  tree.pending = count;
  tree.varyingColumns = findVaryingColumns(tree.slots, start, count);
  buildPending(ctx, tree, link, start, count);
}

/** A sort by Morton key has made most of a branch's nodes already. */
function buildDeferred(ctx: Context, tree: Tree, link: Link): void {
  if (link.isLeaf) buildPending(ctx, tree, link, link.start, link.count);
  else finishMorton(ctx, tree, link, 1);
}

/** The items below a link that are still in overfull leaves. */
function countPending(tree: Tree, link: Link): i32 {
  if (link.isLeaf) return link.count > tree.leafSize ? link.count : 0;
  let count = 0;
  for (let lane = 0; lane < 4; lane++) count += countPending(tree, link.child.link(lane));
  return count;
}

function branchPart(ctx: Context, branches: Branches, part: i32): void {
  const branch = 2 * part + branches.parity;
  buildDeferred(ctx, branches.treeOf(branch), changetype<Link>(branches.links[branch]));
}

/** `surplus` is the nodes that are left once every branch has all that it can need. They are dealt out in proportion. */
function buildApart(ctx: Context, tree: Tree, links: Words, count: i32, surplus: i32): void {
  const branches = ctx.scratch.create<Branches>();
  branches.links = links;
  branches.trees = ctx.scratch.allocate((count * <i32>HEADER_PITCH) >> 2).at(0);
  for (let branch = 0; branch < count; branch++) {
    const own = branches.treeOf(branch);
    memory.copy(changetype<usize>(own), changetype<usize>(tree), offsetof<Tree>());
    own.pending = countPending(tree, changetype<Link>(links[branch]));
    const share = <f64>own.pending / <f64>max(tree.pending, 1);
    const nodes = tree.nodesFor(own.pending) + RESERVED_NODES + <i32>(share * <f64>surplus);
    own.headroom = <i32>(share * <f64>tree.headroom);
    own.resetPool(tree.takeNodes(nodes), nodes);
  }
  for (; branches.parity < 2; branches.parity++)
    runJob<Branches>(ctx, branchPart, branches, (count + 1 - branches.parity) >> 1, 2);
  for (let branch = 0; branch < count; branch++)
    tree.freeNodes(branches.treeOf(branch).freed, branches.treeOf(branch).spareNodes);
  ctx.scratch.free(branches);
}

/** Builds a cleared tree from a range of slots. Saved splits come in one list, and so cannot be shared out. */
export function buildInParts(ctx: Context, tree: Tree, start: i32, count: i32): void {
  const links = (tree.deferred = ctx.scratch.allocate(32 * GRAINS));
  if (count >= LEAST_SHARED_TREE && !tree.savedSplitCount) tree.grain = max(count / GRAINS, 2 * LEAST_DEFERRED);
  buildBelow(ctx, tree, tree.root, start, count);
  tree.grain = 0;

  const branches = (<i32>(tree.deferred.at(0) - links.at(0))) >> 2;
  const surplus = tree.spareNodes - tree.nodesFor(tree.pending) - branches * (RESERVED_NODES + 1);
  if (branches && surplus >= tree.headroom) buildApart(ctx, tree, links, branches, surplus);
  else for (let branch = 0; branch < branches; branch++) buildDeferred(ctx, tree, changetype<Link>(links[branch]));

  for (let branch = 0; branch < branches; branch++) {
    for (let link = changetype<Link>(links[branch]).up; changetype<usize>(link); link = link.up) {
      summarise(tree, link);
      if (tree.kind == Kind.Bvh) link.child.builtCost = costOf(tree, link);
    }
  }
  ctx.scratch.free(links);
}
