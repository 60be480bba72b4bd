import { F, Floats } from 'lanes';
import { Box } from '../memory/box';
import { Reals, Run, reals } from '../memory/run';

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
const ROOMS = 16;
const LOWEST_IDS = 32;
const HEADER = 48;
const CHILDREN = 96;
const LAYER_SETS = 112;
const BOUNDS = 128;
const ROW = 32;

export function nodeBytes(rows: i32): i32 {
  return BOUNDS + rows * ROW;
}

/**
 * The one node of all trees: four lanes, laid out so that one vector tests them all. It stands for
 * two binary levels. Plane 0 parts lanes 0 and 1 from 2 and 3, and planes 1 and 2 part each pair.
 *
 *       0  count     × 4     items below the lane
 *      16  room      × 4     slots that a leaf owns; a branch's first slot if its items are in one piece, else -1
 *      32  lowest id × 4     lets a search skip ties
 *      48  parent, kind and axes, three planes, changes, cell
 *      96  child     × 4     a leaf's first slot, or ~address of a node
 *     112  layers    × 4     the union of those below; 0 in an empty lane
 *     128  lows × 4, highs × 4, in a *row* for each axis: the box around the items below.
 *          Spheres and boxes have further rows for the box around their centres.
 *
 * Until it reaches items, a query reads only from byte 96 on.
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
  @inline get axes(): Run<i8> { return changetype<Run<i8>>(this.address + HEADER + 5); }
  @inline get planes(): Reals { return reals(this.address + HEADER + 8); }
  /** A BVH has no use for planes, and keeps its cost when built in their place. */
  @inline get builtCost(): f32 { return this.planes[0]; }
  @inline set builtCost(cost: f32) { this.planes[0] = cost; }
  /** Changes below since the node was built or last found sound. */
  @inline get changes(): i32 { return load<i32>(this.address, HEADER + 20); }
  @inline set changes(count: i32) { store<i32>(this.address, count, HEADER + 20); }
  /** The part of space that the planes divide. */
  @inline get cell(): Box { return changetype<Box>(this.address + HEADER + 24); }

  @inline setPlane(plane: i32, axis: i32, at: f32): void {
    this.axes[plane] = <i8>axis;
    this.planes[plane] = at;
  }

  /** Whether the planes give this lane any space. */
  @inline uses(lane: i32): bool { return !(lane & 1) || this.axes[1 + (lane >> 1)] != NO_PLANE; }
}

/** One lane of a node: a pointer into its first vector, from which each field is a constant away. */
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
  @inline get room(): i32 { return load<i32>(this.address, ROOMS); }
  @inline set room(room: i32) { store<i32>(this.address, room, ROOMS); }
  @inline get lowestId(): i32 { return load<i32>(this.address, LOWEST_IDS); }
  @inline set lowestId(id: i32) { store<i32>(this.address, id, LOWEST_IDS); }
  @inline get layers(): i32 { return load<i32>(this.address, LAYER_SETS); }
  @inline set layers(layers: i32) { store<i32>(this.address, layers, LAYER_SETS); }
  @inline get isLeaf(): bool { return this.start >= 0; }
  @inline get start(): i32 { return load<i32>(this.address, CHILDREN); }
  @inline set start(slot: i32) { store<i32>(this.address, slot, CHILDREN); }
  /** Of a branch: where its items start, if they lie in one piece. */
  @inline get piece(): i32 { return this.room; }
  @inline set piece(slot: i32) { this.room = slot; }
  /** The first of `count` slots that are all the items below, or SCATTERED. */
  @inline get firstSlot(): i32 { return select(this.start, this.piece, this.isLeaf); }
  @inline get end(): i32 { return this.start + this.count; }
  @inline get child(): Node { return changetype<Node>(~this.start); }

  @inline attach(child: Node): void {
    this.start = ~(<i32>child.address);
    child.parent = this;
  }
  @inline lo(row: i32): f32 { return load<f32>(this.loAt(row)); }
  @inline hi(row: i32): f32 { return load<f32>(this.hiAt(row)); }

  @inline setRow(row: i32, lo: f32, hi: f32): void {
    store<f32>(this.loAt(row), lo);
    store<f32>(this.hiAt(row), hi);
  }

  /** Copies `dims` rows into a box. */
  readBox(firstRow: i32, dims: i32, box: Box): void {
    for (let axis = 0; axis < dims; axis++) {
      box.lo[axis] = this.lo(firstRow + axis);
      box.hi[axis] = this.hi(firstRow + axis);
    }
  }

  // For a vector of lanes, from this one on.
  @inline lows(row: i32): Floats { return F.load(this.loAt(row)); }
  @inline highs(row: i32): Floats { return F.load(this.hiAt(row)); }
  @inline loAt(row: i32): usize { return this.address + (BOUNDS + row * ROW); }
  @inline hiAt(row: i32): usize { return this.address + (BOUNDS + 16 + row * ROW); }
  @inline get countAt(): usize { return this.address + COUNTS; }
  @inline get roomAt(): usize { return this.address + ROOMS; }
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
  if (axis != NO_PLANE) box.hi[axis - 3 * side] = node.planes[plane];
}
