// What all kinds of tree share: their options, a pool of nodes, and a range of the slots.

import { F, I, LANES } from 'lanes';
import { Allocator } from '../../base/allocator';
import { Words } from '../../base/pointer';
import { Split } from '../../protocol';
import { Slots } from '../../store/slots';
import { Kind, Link, NO_PLANE, Node, nodeBytes } from './node';

/** For nodes that split by count or cost. Past half of this builders use medians; past all of it the tree is rebuilt. */
export const MAX_BALANCED_DEPTH = 64;

/** Nodes kept back so that an octree can always finish the cells that it has begun: each takes three. */
export const RESERVED_NODES = 12;

/** Builders write a few vectors past their slots, but never across a range this long. */
export const LEAST_DEFERRED = 64;

@unmanaged
export class Tree {
  slots: Slots;
  top: Node;
  dims: i32;
  /** Slabs in a node: one for each axis, and for solids as many again, around their centres. */
  slabs: i32;

  /** Orthant, Kd or Bvh. */
  kind: Kind;
  split: Split;
  leafSize: i32;
  mergeSize: i32;
  maxDepth: i32;
  /** How far past its cell a mover may go, in cell widths. */
  tolerance: f32;
  margin: f32;

  pool: usize;
  poolSize: i32;
  /** From a node to its strips, which lie in a second pool so that they take no room in the cache. */
  toStrips: usize;
  /** Spare nodes lie in runs, which are chained through their first nodes. So a node is not touched until it is used. */
  freed: Node;
  spareNodes: i32;
  /** Nodes that the running build must leave spare, or the next few splits would force another build. */
  headroom: i32;

  /** Leaves lie between these slots. Space that they have left behind is not reused until a compaction. */
  firstSlot: i32;
  nextSlot: i32;

  /** Items that the running build has yet to put in leaves. */
  pending: i32;
  /** The set of columns in which the running build's items differ. It need not move the others. */
  varyingColumns: i32;
  /** Saved splits that the running build has yet to use. See splits.ts. */
  savedSplits: Words;
  savedSplitCount: i32;
  /** While the top of a large tree is built: the links that are left for later, and the most items that one may have. See parts.ts. */
  deferred: Words;
  grain: i32;
  /** Set when a split or a merge was put off for want of nodes or slots, or a path has passed MAX_BALANCED_DEPTH. */
  needsRebuild: bool;
  /** Whether strips have been fitted since the last change, and whether any link has one. See strips.ts. */
  knowsStrips: bool;
  hasStrips: bool;

  layOut(allocator: Allocator, slots: Slots, capacity: i32, leafSize: i32): void {
    this.slots = slots;
    this.dims = slots.dims;
    this.slabs = slots.isSolid ? 2 * slots.dims : slots.dims;
    this.leafSize = leafSize;
    // Three times what a balanced tree can need. Builders turn to balanced splits before it runs out.
    this.poolSize = (6 * capacity) / max(leafSize, 2) + 3 * RESERVED_NODES;
    this.pool = allocator.bytes(<f64>this.poolSize * <f64>nodeBytes(this.slabs));
    if (slots.hasRecords) this.toStrips = allocator.bytes(<f64>this.poolSize * <f64>nodeBytes(this.slabs)) - this.pool;
  }

  @inline get root(): Link {
    return this.top.link(0);
  }

  @inline get size(): i32 {
    return this.root.count;
  }

  /** The first of the slabs that bound the items' centres. */
  @inline get centreSlab(): i32 {
    return this.slabs - this.dims;
  }

  @inline get halvesSpace(): bool {
    return this.split == Split.Center;
  }

  /** Whether a node was split where its items suggested, by count or cost, rather than at the centre of its cell. */
  @inline splitsByItems(node: Node): bool {
    return !this.halvesSpace || node.kind == Kind.Overflow;
  }

  @inline get spareSlots(): i32 {
    return this.slots.capacity - this.nextSlot;
  }

  /** The most nodes that median splits can need for so many items. */
  @inline nodesFor(count: i32): i32 {
    return (2 * count) / max(this.leafSize, 2) + 1;
  }

  /** Whether the running build must turn to median splits to be sure of finishing. */
  @inline get isShortOfNodes(): bool {
    return this.spareNodes < this.nodesFor(this.pending) + RESERVED_NODES + this.headroom;
  }

  clear(firstSlot: i32): void {
    this.resetPool(changetype<Node>(this.pool), this.poolSize);
    this.grain = 0;
    this.firstSlot = this.nextSlot = firstSlot;
    this.needsRebuild = false;
    this.forgetStrips();
    this.top = this.newNode(Kind.Top);
    this.top.parent = changetype<Link>(0);
  }

  @inline forgetStrips(): void {
    this.knowsStrips = this.hasStrips = false;
  }

  /** A node of empty leaves, with no planes. */
  newNode(kind: Kind): Node {
    const node = this.takeNodes(1);
    node.kind = kind;
    node.changes = 0;
    for (let plane = 0; plane < 3; plane++) node.axes[plane] = NO_PLANE;
    for (let lane = 0; lane < 4; lane += LANES) {
      const link = node.link(lane);
      I.store(link.countAt, I.splat(0));
      I.store(link.capacityAt, I.splat(0));
      I.store(link.childAt, I.splat(0));
      I.store(link.layersAt, I.splat(0));
      I.store(link.lowestIdAt, I.splat(i32.MAX_VALUE));
      for (let slab = 0; slab < this.slabs; slab++) {
        F.store(link.boxes.lowAt(slab), F.splat(Infinity));
        F.store(link.boxes.highAt(slab), F.splat(-Infinity));
      }
    }
    return node;
  }

  /** Hangs a new node from a link, over the link's cell. */
  branch(link: Link, kind: Kind): Node {
    const node = this.newNode(kind);
    link.attach(node);
    if (kind != Kind.Bvh) link.readCell(node.cell);
    return node;
  }

  /** Makes a run of nodes the only spare ones. */
  resetPool(first: Node, count: i32): void {
    this.freed = changetype<Node>(0);
    this.spareNodes = 0;
    this.freeNodes(first, count);
  }

  /** Takes the start of the first run, which must be long enough. */
  @inline takeNodes(count: i32): Node {
    const first = this.freed;
    const length = first.runLength;
    assert(this.spareNodes >= count && length >= count, 'the nodes have run out');
    this.freed = first.nextRun;
    this.spareNodes -= length;
    this.freeNodes(changetype<Node>(first.address + count * nodeBytes(this.slabs)), length - count);
    return first;
  }

  @inline freeNodes(first: Node, count: i32): void {
    if (!count) return;
    first.nextRun = this.freed;
    first.runLength = count;
    this.freed = first;
    this.spareNodes += count;
  }

  /** Leaves a range of slots to be built below a link later, if it is of the size for that. Says whether it has. */
  @inline defer(link: Link, start: i32, count: i32): bool {
    if (count > this.grain || count < max(this.grain >> 4, LEAST_DEFERRED)) return false;
    if (link.isLeaf) link.start = start;
    link.count = count;
    this.deferred[0] = <i32>link.address;
    this.deferred = this.deferred.from(1);
    return true;
  }

  /** Frees every node below a link. */
  prune(link: Link): void {
    if (link.isLeaf) return;
    for (let lane = 0; lane < 4; lane++) this.prune(link.child.link(lane));
    this.freeNodes(link.child, 1);
  }

  /** Appends the slots of the items below a link to `order`, and returns its new length. */
  listSlots(link: Link, order: Words, length: i32): i32 {
    if (link.isLeaf) for (let slot = link.start, end = link.end; slot < end; slot++) order[length++] = slot;
    else for (let lane = 0; lane < 4; lane++) length = this.listSlots(link.child.link(lane), order, length);
    return length;
  }

  /** Enters the items below a link in the slots' tables by id. */
  fillLookup(link: Link): void {
    if (!link.isLeaf) {
      for (let lane = 0; lane < 4; lane++) this.fillLookup(link.child.link(lane));
      return;
    }
    const ids = this.slots.ids;
    const slotOf = this.slots.slotOf;
    const containerOf = this.slots.containerOf;
    for (let slot = link.start, end = link.end; slot < end; slot++) {
      slotOf[ids[slot]] = slot;
      containerOf[ids[slot]] = <i32>link.address;
    }
  }

  @inline leafOf(id: i32): Link {
    return changetype<Link>(this.slots.containerOf[id]);
  }
}

/** How many nodes lie above a link. */
export function depthOf(link: Link): i32 {
  let depth = 0;
  for (; link.node.kind != Kind.Top; link = link.up) depth++;
  return depth;
}
