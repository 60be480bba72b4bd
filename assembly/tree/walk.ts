// The two walks that answer every query on every tree.

import { ALL_LANES, I, LANES, M, Mask } from 'lanes';
import { Run, words } from '../memory/run';
import { query } from '../query/query';
import { isDone, visit } from '../query/range';
import { MISS } from '../select/list';
import { tag } from '../shape/tags';
import { Link, Node } from './node';
import { DEEPEST, Tree } from './tree';

/** A node on a search's path, with the keys of the lanes that are yet to be searched. */
@unmanaged
export class Frame {
  private key0: i32;
  private key1: i32;
  private key2: i32;
  private key3: i32;
  node: Node;

  @inline get keys(): Run<i32> {
    return changetype<Run<i32>>(this);
  }

  /** The lane with the least key. Ties go to the lower lane, which in a pile holds the lower ids. */
  @inline get bestLane(): i32 {
    const low = i32(this.key1 < this.key0);
    const high = 2 + i32(this.key3 < this.key2);
    return select(high, low, min(this.key2, this.key3) < min(this.key0, this.key1));
  }

  @inline open<Q, D>(node: Node): void {
    this.node = node;
    for (let lane = 0; lane < 4; lane += LANES) {
      const link = node.link(lane);
      I.store(this.keys.at(lane), I.choose(isHidden(link), I.splat(MISS), tag<Q>().rank<D>(link)));
    }
  }
}

const FRAME_BYTES = 32;

/** A frame a level, or three waiting nodes a level. */
const STACK = memory.data((DEEPEST + 1) * FRAME_BYTES, 64);

export const firstFrame = changetype<Frame>(STACK);

/** Lanes with nothing in the query's layers, which includes empty ones. */
@inline function isHidden(link: Link): Mask {
  return I.equal(I.and(I.load(link.layersAt), I.splat(query.mask)), I.splat(0));
}

@inline function firstNode(tree: Tree): Node {
  return tree.root.isLeaf ? tree.top : tree.root.child;
}

/** Tests every leaf that the bound allows, in no particular order. */
export function gatherTree<Q, D>(tree: Tree): void {
  const slots = tree.slots;
  const stack = words(STACK);
  stack[0] = ~(<i32>firstNode(tree).address);
  for (let waiting = 1; waiting > 0;) {
    const node = changetype<Node>(~stack[--waiting]);
    const bound = I.splat(max(query.bound, 0));
    let reached = 0;
    let enclosed = 0;
    for (let lane = 0; lane < 4; lane += LANES) {
      const link = node.link(lane);
      const open = M.bits(M.or(isHidden(link), I.less(bound, tag<Q>().box<D>(link)))) ^ ALL_LANES;
      const children = I.load(link.childAt);
      let branches = open & M.bits(I.less(children, I.splat(0)));
      if (tag<Q>().mayEnclose && (LANES > 1 || open)) {
        // A branch that lies wholly inside, and in one piece, is as good as a leaf.
        const inside = M.bits(tag<Q>().encloses<D>(link));
        if (branches & inside) branches &= ~inside | M.bits(I.less(I.load(link.roomAt), I.splat(0)));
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
      visit((enclosed >> lane) & 1 ? query.testEnclosed : query.test, slots, start, start + link.count);
      if (isDone()) return;
    }
  }
}

/** Tests leaves nearest first, for as long as the shrinking bound allows. */
export function searchTree<Q, D>(tree: Tree): void {
  let frame = firstFrame;
  frame.open<Q, D>(firstNode(tree));
  while (true) {
    const lane = frame.bestLane;
    const key = frame.keys[lane];
    if (key > query.bound) {
      if (frame == firstFrame) return;
      frame = changetype<Frame>(changetype<usize>(frame) - FRAME_BYTES);
      continue;
    }
    frame.keys[lane] = MISS;
    const link = frame.node.link(lane);
    if (key == query.bound && link.lowestId > query.boundId) continue;
    if (link.isLeaf) query.test(tree.slots, link.start, link.end);
    else {
      frame = changetype<Frame>(changetype<usize>(frame) + FRAME_BYTES);
      frame.open<Q, D>(link.child);
    }
  }
}
