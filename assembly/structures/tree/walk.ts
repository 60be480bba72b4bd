// The two walks that answer every query on every tree.

import { ALL_LANES, I, Ints, LANES, M, Mask } from 'lanes';
import { Pointer, words } from '../../base/pointer';
import { tag } from '../../base/tags';
import { Context } from '../../context/context';
import { flushRanges, hasEnough, queueRange, testOneRange, testSlots } from '../../predicates/ranges';
import { MISS } from '../../select/list';
import { lacks } from '../../store/layers';
import { Link, Node } from './node';
import { raiseByStrips } from './strips';
import { Tree } from './tree';

/** A node on a search's path, with the keys of the lanes that are yet to be searched. */
@unmanaged
export class Frame {
  private key0: i32;
  private key1: i32;
  private key2: i32;
  private key3: i32;
  node: Node;

  @inline get keys(): Pointer<i32> {
    return changetype<Pointer<i32>>(this);
  }

  /** The lane with the least key. Ties go to the lower lane, which in a pile holds the lower ids. */
  @inline get bestLane(): i32 {
    const low = i32(this.key1 < this.key0);
    const high = 2 + i32(this.key3 < this.key2);
    return select(high, low, min(this.key2, this.key3) < min(this.key0, this.key1));
  }

  @inline open<P, D>(ctx: Context, tree: Tree, node: Node): void {
    this.node = node;
    for (let lane = 0; lane < 4; lane += LANES) {
      const link = node.link(lane);
      const keys = withStrips(ctx, tree, link, tag<P>().priority<D>(ctx, link.boxes));
      I.store(this.keys.at(lane), I.choose(isHidden(ctx, link), I.splat(MISS), keys));
    }
  }
}

const FRAME_BYTES = 32;

/** The root's frame. Each level of the path takes one frame in a search, and at most three waiting nodes in a plain walk. */
@inline export function firstFrameOf(ctx: Context): Frame {
  return changetype<Frame>(ctx.walkMemory);
}

/** Lanes with nothing in the query's layers, which includes empty ones. */
@inline function isHidden(ctx: Context, link: Link): Mask {
  return lacks(I.load(link.layersAt), I.splat(ctx.mask));
}

@inline function withStrips(ctx: Context, tree: Tree, link: Link, keys: Ints): Ints {
  if (tree.hasStrips) return raiseByStrips(ctx, tree, link, keys);
  return keys;
}

@inline function firstNode(tree: Tree): Node {
  return tree.root.isLeaf ? tree.top : tree.root.child;
}

/** Tests every leaf that `ctx.maxKey` allows, in no particular order. */
export function walkTree<P, D>(ctx: Context, tree: Tree): void {
  const slots = tree.slots;
  const stack = words(ctx.walkMemory);
  // The stack holds nodes as links store them, with their addresses complemented.
  stack[0] = ~(<i32>firstNode(tree).address);
  for (let waiting = 1; waiting > 0 && !hasEnough(ctx);) {
    const node = changetype<Node>(~stack[--waiting]);
    const maxKey = I.splat(max(ctx.maxKey, 0));
    let reached = 0;
    let enclosed = 0;
    for (let lane = 0; lane < 4; lane += LANES) {
      const link = node.link(lane);
      const keys = withStrips(ctx, tree, link, tag<P>().bounds<D>(ctx, link.boxes));
      const open = M.bits(M.or(isHidden(ctx, link), I.less(maxKey, keys))) ^ ALL_LANES;
      const children = I.load(link.childAt);
      let branches = open & M.bits(I.less(children, I.splat(0)));
      if (tag<P>().canEnclose && (LANES > 1 || open)) {
        // A branch that lies wholly inside, and whose items fill one range of slots, is tested like a leaf.
        const inside = M.bits(tag<P>().encloses<D>(ctx, link.boxes));
        if (branches & inside) branches &= ~inside | M.bits(I.less(I.load(link.capacityAt), I.splat(0)));
        enclosed |= inside << lane;
      }
      I.pack(stack.at(waiting), children, I.packing(branches));
      waiting += M.count(branches);
      reached |= (open ^ branches) << lane;
    }

    for (; reached; reached &= reached - 1) {
      const lane = ctz(reached);
      const link = node.link(lane);
      const start = link.firstSlot;
      if ((enclosed >> lane) & 1 && ctx.testEnclosed != ctx.test)
        testSlots(ctx, ctx.testEnclosed, slots, start, start + link.count);
      else queueRange(ctx, slots, start, start + link.count);
    }
  }
  flushRanges(ctx, slots);
}

/** Tests leaves nearest first, for as long as the falling `ctx.maxKey` allows. */
export function searchTree<P, D>(ctx: Context, tree: Tree): void {
  const firstFrame = firstFrameOf(ctx);
  let frame = firstFrame;
  frame.open<P, D>(ctx, tree, firstNode(tree));
  while (true) {
    const lane = frame.bestLane;
    const key = frame.keys[lane];
    if (key > ctx.maxKey) {
      if (frame == firstFrame) return;
      frame = changetype<Frame>(changetype<usize>(frame) - FRAME_BYTES);
      continue;
    }
    frame.keys[lane] = MISS;
    const link = frame.node.link(lane);
    if (key == ctx.maxKey && link.lowestId > ctx.maxId) continue;
    if (link.isLeaf) {
      testOneRange(ctx, ctx.test, tree.slots, link.start, link.end);
      if (hasEnough(ctx)) return;
    } else {
      frame = changetype<Frame>(changetype<usize>(frame) + FRAME_BYTES);
      frame.open<P, D>(ctx, tree, link.child);
    }
  }
}
