// Building a tree, or a part of one: choosing the root's cell, and the builder for its kind.

import { BOX_BYTES, Box, extend } from '../../base/box';
import { LARGEST, SLACK, TINY, fastMax, fromBits, toBits } from '../../base/numbers';
import { Reals } from '../../base/pointer';
import { buildBinary } from './binary';
import { findVaryingColumns } from './column-set';
import { buildMedian } from './median';
import { buildMorton } from './morton';
import { Kind, Link } from './node';
import { Tree, depthOf } from './tree';

const extent = changetype<Box>(memory.data(BOX_BYTES, 8));

/** The least side that a cell at `x` can have and still be doubled or halved. */
@inline function leastSide(x: f32): f32 {
  return abs(x) / 65536 + TINY;
}

/** A cube around `extent` whose side is a power of two, and whose planes are therefore exact. */
function fitCube(cell: Box, dims: i32): void {
  let side = extent.widestSide(dims) * 1.02;
  for (let axis = 0; axis < dims; axis++) side = fastMax(side, leastSide(extent.lo[axis]));
  side = fromBits((toBits(side) + 0x7fffff) & 0x7f800000);
  const step = side / 64;
  for (let axis = 0; axis < dims; axis++) {
    cell.lo[axis] = floor(extent.lo[axis] / step) * step;
    cell.hi[axis] = cell.lo[axis] + side;
  }
}

/** Doubles a cell toward a point until it holds it, so that the old cell stays a descendant of the new. */
export function growToward(cell: Box, point: Reals, dims: i32): void {
  while (!cell.contains(point, dims)) {
    for (let axis = 0; axis < dims; axis++) {
      // A side of one step of float32 can round away when it is added.
      const side = fastMax(cell.side(axis), abs(cell.hi[axis]) * (SLACK / 4));
      // A long side stops once it spans all space, or it could overflow before a short one caught up.
      if (point[axis] < cell.lo[axis]) cell.lo[axis] -= side;
      else if (side < 16 * LARGEST) cell.hi[axis] += side;
    }
  }
}

function chooseRootCell(tree: Tree, start: i32, count: i32, bounds: Box | null): void {
  const dims = tree.dims;
  const cell = tree.top.cell;
  for (let i = 0; i < 6; i++) extent.lo[i] = 0;
  if (count) tree.slots.measure(start, count, extent);
  else if (bounds) extent.copy(bounds);
  cell.copy(bounds ? bounds : extent);

  if (!tree.halvesSpace) extend(cell, extent.lo, extent.hi, dims);
  else if (!bounds) fitCube(cell, dims);
  else {
    // A side of no length cannot be doubled.
    const widest = cell.widestSide(dims);
    for (let axis = 0; axis < dims; axis++) {
      if (cell.side(axis) == 0) cell.hi[axis] += fastMax(widest, leastSide(cell.lo[axis]));
    }
    growToward(cell, extent.lo, dims);
    growToward(cell, extent.hi, dims);
  }
}

/** Builds the part of a tree below `link` from a range of slots. */
export function buildBelow(tree: Tree, link: Link, start: i32, count: i32): void {
  tree.pending = count;
  tree.varyingColumns = findVaryingColumns(tree.slots, start, count);
  if (tree.kind != Kind.Orthant) buildBinary(tree, link, start, count, tree.kind, depthOf(link));
  else if (link.node.kind == Kind.Overflow) buildBinary(tree, link, start, count, Kind.Overflow, 0);
  else if (tree.halvesSpace) buildMorton(tree, link, start, count);
  else buildMedian(tree, link, start, count, depthOf(link) / (tree.dims - 1));
}

/** Builds a whole tree from a range of slots, and gives it all the slots from there on. */
export function buildTree(tree: Tree, start: i32, count: i32, bounds: Box | null): void {
  tree.clear(start);
  tree.nextSlot = start + count;
  chooseRootCell(tree, start, count, bounds);
  tree.headroom = tree.poolSize / 6;
  buildBelow(tree, tree.root, start, count);
  tree.headroom = 0;
}
