// Guessing, from the counts in a tree, a radius around the probe that holds so many items.

import { F, I, LANES, M } from 'lanes';
import { fastMax, fastMin, fromBits, nthRoot, unitBall } from '../../base/numbers';
import { dimsOf, is3D, tag } from '../../base/tags';
import { Context } from '../../context/context';
import { Near, squaredFarthest } from '../../predicates/near';
import { MISS } from '../../select/list';
import { Link, Node } from './node';
import { Tree } from './tree';
import { firstFrameOf } from './walk';

/** A guess is refined by counting if it is for this many items or more. */
const WORTH_REFINING = 200;
const REFINEMENTS = 6;

/** The radius of a ball that holds a share of the items spread through a box, however flat or thin the box is. */
@inline function radiusForShare<D>(link: Link, slab: i32, share: f32): f32 {
  const x = link.hi(slab) - link.lo(slab);
  const y = link.hi(slab + 1) - link.lo(slab + 1);
  const z = is3D<D>() ? link.hi(slab + 2) - link.lo(slab + 2) : <f32>0;
  const onLine = (share * fastMax(fastMax(x, y), z)) / 2;
  const onFace = sqrt((share * fastMax(x * y, z * fastMax(x, y))) / unitBall(2));
  const flat = fastMax(onLine, onFace);
  return is3D<D>() ? fastMax(flat, nthRoot((share * x * y * z) / unitBall(3), 3)) : flat;
}

/** Roughly how many items below a node are within `ctx.guess`, looking no closer than subtrees of `grain` items. */
function countWithin<D>(ctx: Context, node: Node, grain: i32): i32 {
  const radius = F.splat(ctx.guess);
  let total = I.splat(0);
  let deeper = 0;
  for (let lane = 0; lane < 4; lane += LANES) {
    const link = node.link(lane);
    const counts = I.load(link.countAt);
    const near = F.fromBits(tag<Near>().bounds<D>(ctx, link.boxes));
    const far = F.sqrt(squaredFarthest<D>(ctx, link.boxes));
    const isCut = M.and(F.less(near, radius), F.less(radius, far));
    const isCoarse = M.and(isCut, M.and(I.less(I.splat(grain), counts), I.less(I.load(link.childAt), I.splat(0))));
    const share = F.min(F.splat(1), F.max(F.splat(0), F.div(F.sub(radius, near), F.sub(far, near))));
    total = I.add(total, I.zeroOr(isCoarse, F.toInts(F.mul(share, F.fromInts(counts)))));
    deeper |= M.bits(isCoarse) << lane;
  }
  let count = I.sum(total);
  for (; deeper; deeper &= deeper - 1) count += countWithin<D>(ctx, node.link(ctz(deeper)).child, grain);
  return count;
}

/**
 * At the edge of a clump, density is no guide; so close in on the radius by counting, which is cheap
 * beside sorting.
 */
function refine<D>(ctx: Context, tree: Tree, radius: f32, wanted: i32): f32 {
  let lo: f32 = 0;
  let hi: f32 = Infinity;
  for (let round = 0; round < REFINEMENTS; round++) {
    ctx.guess = radius;
    const ratio = <f32>wanted / (<f32>countWithin<D>(ctx, tree.root.child, wanted >> 3) + 1);
    if (ratio > 0.85 && ratio < 1.02) break;
    if (ratio > 1) lo = radius;
    else hi = radius;
    radius *= fastMin(nthRoot(1.05 * ratio, dimsOf<D>()), 2);
    if (!(radius > lo && radius < hi)) radius = (lo + hi) / 2;
  }
  return radius;
}

/** A radius around the probe that may hold `wanted` items, from the nearest subtree that is just big enough to tell. */
export function guessInTree<D>(ctx: Context, tree: Tree, wanted: i32): f32 {
  const frame = firstFrameOf(ctx);
  let link = tree.root;
  let key = 0;
  while (!link.isLeaf) {
    frame.open<Near, D>(ctx, tree, link.child);
    const lane = frame.bestLane;
    if (frame.keys[lane] == MISS) return Infinity;
    key = max(frame.keys[lane], 0);
    if (2 * link.child.link(lane).count < wanted) break;
    link = link.child.link(lane);
  }
  ctx.guessGap = fromBits(key);
  const radius = fromBits(key) + radiusForShare<D>(link, tree.slabs - dimsOf<D>(), <f32>wanted / <f32>link.count);
  return wanted < WORTH_REFINING || tree.root.isLeaf ? radius : refine<D>(ctx, tree, radius, wanted);
}
