// The node layout that every kind of tree uses, and the links in a node.

import { Box, surfaceOfSides } from '../../base/box';
import { Pointer, Reals, reals } from '../../base/pointer';
import { FourBoxes, SLAB_BYTES } from '../../base/vectors';

/** What made a node, which is also how items are routed through it. */
export const enum Kind {
  /** Holds the root in lane 0, so that the root is a link like any other. */
  Top,
  /** A quadtree or octree cell. */
  Orthant,
  /** Half of an octree cell: the cell's node splits z, and two of these split y and x. */
  Half,
  Kd,
  /** A k-d node inside an orthant leaf that cannot be split. To the outside, that is still a leaf. */
  Overflow,
  Bvh,
}

export const NO_PLANE: i8 = -1;

export const SCATTERED = -1;

const COUNTS = 0;
const CAPACITIES = 16;
const LOWEST_IDS = 32;
const HEADER = 48;
const CHILDREN = 96;
const LAYER_SETS = 112;
const BOUNDS = 128;

export function nodeBytes(slabs: i32): i32 {
  return BOUNDS + slabs * SLAB_BYTES;
}

/**
 * A node has four lanes, laid out so that one vector tests them all. It stands for two binary levels:
 * plane 0 separates lanes 0 and 1 from 2 and 3, and planes 1 and 2 split each pair.
 *
 *       0  count     × 4     items below the lane
 *      16  capacity  × 4     the slots that a leaf owns; for a branch, its `rangeStart`
 *      32  lowest id × 4     lets a search skip ties
 *      48  parent, kind and axes, three planes, changes, cell
 *      96  child     × 4     a leaf's first slot, or ~address of a node
 *     112  layers    × 4     the union of those below; 0 in an empty lane
 *     128  lows × 4, highs × 4, in a slab for each axis: the box around the items below.
 *          Solids have further slabs for the box around their centres.
 *
 * Testing the four boxes reads only from byte 96 on.
 */
// prettier-ignore
@unmanaged
export class Node {
  @inline get address(): usize { return changetype<usize>(this); }
  @inline link(lane: i32): Link { return changetype<Link>(this.address + ((<usize>lane) << 2)); }
  @inline get parent(): Link { return load<Link>(this.address, HEADER); }
  @inline set parent(link: Link) { store<Link>(this.address, link, HEADER); }
  @inline get kind(): Kind { return load<u8>(this.address, HEADER + 4); }
  @inline set kind(kind: Kind) { store<u8>(this.address, kind, HEADER + 4); }
  /** Each plane's axis, or NO_PLANE. */
  @inline get axes(): Pointer<i8> { return changetype<Pointer<i8>>(this.address + HEADER + 5); }
  @inline get planes(): Reals { return reals(this.address + HEADER + 8); }
  /** A BVH has no use for planes, and keeps its cost when built in their place. */
  @inline get builtCost(): f32 { return this.planes[0]; }
  @inline set builtCost(cost: f32) { this.planes[0] = cost; }
  /** Changes below since the node was built. Each check that it passes halves the count. */
  @inline get changes(): i32 { return load<i32>(this.address, HEADER + 20); }
  @inline set changes(count: i32) { store<i32>(this.address, count, HEADER + 20); }
  // A spare node that starts a run of them keeps these in place of its parent and its changes.
  @inline get nextRun(): Node { return changetype<Node>(this.parent); }
  @inline set nextRun(node: Node) { this.parent = changetype<Link>(node); }
  @inline get runLength(): i32 { return this.changes; }
  @inline set runLength(count: i32) { this.changes = count; }
  /** The part of space that the planes divide. */
  @inline get cell(): Box { return changetype<Box>(this.address + HEADER + 24); }

  @inline setPlane(plane: i32, axis: i32, at: f32): void {
    this.axes[plane] = <i8>axis;
    this.planes[plane] = at;
  }

  /** Whether it is two levels of a binary tree, rather than a quadtree or octree cell. */
  @inline get isBinary(): bool { return this.kind == Kind.Kd || this.kind == Kind.Overflow || this.kind == Kind.Bvh; }

  /** Whether the planes give this lane any space. */
  @inline uses(lane: i32): bool { return !(lane & 1) || this.axes[1 + (lane >> 1)] != NO_PLANE; }
}

/** One lane of a node, which leads to a child node or is a leaf. It points into the node's first vector. */
// prettier-ignore
@unmanaged
export class Link {
  @inline get address(): usize { return changetype<usize>(this); }
  @inline get node(): Node { return changetype<Node>(this.address & ~15); }
  @inline get lane(): i32 { return (<i32>(this.address >> 2)) & 3; }
  /** The link that leads to this one's node; null above the root. */
  @inline get up(): Link { return this.node.parent; }
  @inline get count(): i32 { return load<i32>(this.address, COUNTS); }
  @inline set count(count: i32) { store<i32>(this.address, count, COUNTS); }
  @inline get capacity(): i32 { return load<i32>(this.address, CAPACITIES); }
  @inline set capacity(capacity: i32) { store<i32>(this.address, capacity, CAPACITIES); }
  @inline get lowestId(): i32 { return load<i32>(this.address, LOWEST_IDS); }
  @inline set lowestId(id: i32) { store<i32>(this.address, id, LOWEST_IDS); }
  @inline get layers(): i32 { return load<i32>(this.address, LAYER_SETS); }
  @inline set layers(layers: i32) { store<i32>(this.address, layers, LAYER_SETS); }
  @inline get isLeaf(): bool { return this.start >= 0; }
  @inline get start(): i32 { return load<i32>(this.address, CHILDREN); }
  @inline set start(slot: i32) { store<i32>(this.address, slot, CHILDREN); }
  /** Of a branch: its first slot, if all the items below fill one range of slots. Otherwise SCATTERED. */
  @inline get rangeStart(): i32 { return this.capacity; }
  @inline set rangeStart(slot: i32) { this.capacity = slot; }
  /** The first of `count` slots that are all the items below, or SCATTERED. */
  @inline get firstSlot(): i32 { return select(this.start, this.rangeStart, this.isLeaf); }
  @inline get end(): i32 { return this.start + this.count; }
  @inline get child(): Node { return changetype<Node>(~this.start); }

  @inline attach(child: Node): void {
    this.start = ~(<i32>child.address);
    child.parent = this;
  }

  /** Lets go of the child node without freeing it. */
  @inline detach(): void { this.start = 0; }

  /** The boxes of this lane and those after it. */
  @inline get boxes(): FourBoxes { return changetype<FourBoxes>(this.address + BOUNDS); }
  @inline lo(slab: i32): f32 { return load<f32>(this.boxes.lowAt(slab)); }
  @inline hi(slab: i32): f32 { return load<f32>(this.boxes.highAt(slab)); }

  /** Copies `dims` slabs into a box. */
  readBounds(firstSlab: i32, dims: i32, box: Box): void {
    for (let axis = 0; axis < dims; axis++) {
      box.lo[axis] = this.lo(firstSlab + axis);
      box.hi[axis] = this.hi(firstSlab + axis);
    }
  }

  /** Of its box: see `surfaceOfSides`. */
  @inline surface(dims: i32): f64 {
    return surfaceOfSides(this.hi(0) - this.lo(0), this.hi(1) - this.lo(1), this.hi(dims - 1) - this.lo(dims - 1), dims);
  }

  // Addresses, for loading a vector of lanes from this one on.
  @inline get countAt(): usize { return this.address + COUNTS; }
  @inline get capacityAt(): usize { return this.address + CAPACITIES; }
  @inline get lowestIdAt(): usize { return this.address + LOWEST_IDS; }
  @inline get childAt(): usize { return this.address + CHILDREN; }
  @inline get layersAt(): usize { return this.address + LAYER_SETS; }

  /** This lane's part of `cell`, which is its node's cell or stands in for it. `part` may be `cell`. */
  @inline partOf(cell: Box, part: Box): void {
    const side = this.lane >> 1;
    part.copy(cell);
    cut(part, this.node, 0, side);
    cut(part, this.node, 1 + side, this.lane & 1);
  }

  readCell(cell: Box): void { this.partOf(this.node.cell, cell); }
}

/** Keeps the part of a box that lies below a plane (side 0) or above it (side 1). */
@inline export function cut(box: Box, node: Node, plane: i32, side: i32): void {
  const axis = <i32>node.axes[plane];
  if (axis != NO_PLANE) box.cut(axis, node.planes[plane], side);
}
