// Fitting strips (see shapes/strips.ts) to a tree's links, so that a walk can pass by long, diagonal items whose boxes it is inside.
//
// Long walls that lie near each other without crossing are nearly parallel, so the direction of a link's longest item suits them
// all. Strips are not kept up as items change. They are dropped, and fitted again once the queries have shown that it would pay.

import { F, I, Ints, LANES } from 'lanes';
import { Box } from '../../base/box';
import { Doubles } from '../../base/doubles';
import { TINY } from '../../base/numbers';
import { Words } from '../../base/pointer';
import { Context } from '../../context/context';
import { STRIP_SLACK, Strips, findSpan } from '../../shapes/strips';
import { loadBody, loadHull } from '../../store/bodies';
import { Link, Node } from './node';
import { temporaries } from './temporaries';
import { Tree } from './tree';

/** Strips are tried for a link whose longest item is at least this share of its box. */
const LONG: f32 = 0.25;

/** They are kept if they leave no more than this share of it. */
const NARROW: f32 = 0.4;

/** Whether any of a node's links has strips. They follow, a row later. */
@inline function flagOf(tree: Tree, node: Node): Words {
  return changetype<Words>(node.address + tree.toStrips);
}

@inline function stripsOf(tree: Tree, link: Link): Strips {
  return changetype<Strips>(link.address + tree.toStrips + 16);
}

/** Raises the keys of a vector of links by what their strips say. */
export function raiseByStrips(ctx: Context, tree: Tree, link: Link, keys: Ints): Ints {
  const test = ctx.stripTest;
  if (!test || !flagOf(tree, link.node)[0]) return keys;
  return I.max(keys, test(ctx, stripsOf(tree, link)));
}

/** Writes the first lane's numbers. */
@inline function setRow(strips: Strips, row: i32, value: f32): void {
  store<f32>(strips.normal.at(row), value);
}

/** Fits a strip with a given normal around some items in a box, and returns the share of the box that it leaves. */
function fitStrip(ctx: Context, strip: Strips, normal: Doubles, ids: Words, count: i32, box: Box): f32 {
  const direction = ctx.slabs.normal;
  const span = ctx.slabs.spare;
  let magnitude: f32 = 0;
  let width: f32 = 0;
  for (let axis = 0; axis < ctx.items.dims; axis++) {
    setRow(strip, axis, <f32>normal[axis]);
    direction[axis] = F.splat(<f32>normal[axis]);
    magnitude += max(abs(box.lo[axis]), abs(box.hi[axis]));
    width += abs(<f32>normal[axis]) * box.side(axis);
  }
  let least = F.splat(Infinity);
  let most = F.splat(-Infinity);
  for (let i = 0; i < count; i += LANES) {
    loadBody(ctx.items, ids.from(i), count - i, ctx.itemBody);
    findSpan(ctx.itemBody, direction, span);
    least = F.min(least, span[0]);
    most = F.max(most, span[1]);
  }
  const slack = magnitude * STRIP_SLACK + 4 * TINY;
  setRow(strip, 3, F.least(least) - slack);
  setRow(strip, 4, F.greatest(most) + slack);
  return (F.greatest(most) - F.least(least) + 2 * slack) / width;
}

/** Says whether the link is worth testing by its strips. If not, they hold everything. */
function fitLink(ctx: Context, tree: Tree, link: Link, ids: Words): bool {
  const count = tree.listSlots(link, ids, 0);
  const box = temporaries(ctx).box;
  let longest = 0;
  let size: f32 = 0;
  for (let i = 0; i < count; i++) {
    if (tree.slots.sizeOf(ids[i]) > size) size = tree.slots.sizeOf(ids[(longest = i)]);
    ids[i] = tree.slots.ids[ids[i]];
  }

  link.readBounds(0, tree.dims, box);
  if (count && size * 2 >= LONG * box.widestSide(tree.dims)) {
    const hull = ctx.slabs.convex.a;
    const frame = ctx.slabs.convex.b.vertex(0);
    loadHull(ctx.items, ids[longest], hull, ctx.itemBody);
    hull.findFrame(frame);
    let share = fitStrip(ctx, stripsOf(tree, link), frame, ids, count, box);
    if (tree.dims == 3) share *= fitStrip(ctx, stripsOf(tree, link).next, frame.from(3), ids, count, box);
    if (share <= NARROW) return true;
  }
  for (let row = 0; row < 5 * (tree.dims - 1); row++)
    setRow(stripsOf(tree, link), row, row % 5 < 3 ? 0 : row % 5 == 3 ? -1 : 1);
  return false;
}

/** Returns how many links at or below a node have been given strips. */
function fitNode(ctx: Context, tree: Tree, node: Node, ids: Words): i32 {
  let own = 0;
  let below = 0;
  for (let lane = 0; lane < 4; lane++) {
    const link = node.link(lane);
    own += i32(fitLink(ctx, tree, link, ids));
    if (!link.isLeaf) below += fitNode(ctx, tree, link.child, ids);
  }
  flagOf(tree, node)[0] = own;
  return own + below;
}

export function fitStrips(ctx: Context, tree: Tree): void {
  const ids = ctx.scratch.allocate(tree.size);
  tree.hasStrips = fitNode(ctx, tree, tree.top, ids) > 0;
  tree.knowsStrips = true;
  ctx.scratch.free(ids);
}
