// Building a whole tree, which starts with choosing the root's cell.

import { Box, extend } from '../../base/box';
import { LARGEST, SLACK, TINY, fastMax, fromBits, toBits } from '../../base/numbers';
import { Reals } from '../../base/pointer';
import { Context } from '../../context/context';
import { buildInParts } from './parts';
import { temporaries } from './temporaries';
import { Tree } from './tree';

/** The least side that a cell at `x` can have and still be doubled or halved. */
@inline function leastSide(x: f32): f32 {
  return abs(x) / 65536 + TINY;
}

/** A cube around `extent` whose side is a power of two, and whose planes are therefore exact. */
function fitCube(cell: Box, extent: Box, dims: i32): void {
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

function chooseRootCell(ctx: Context, tree: Tree, start: i32, count: i32, bounds: Box | null): void {
  const extent = temporaries(ctx).box;
  const dims = tree.dims;
  const cell = tree.top.cell;
  for (let i = 0; i < 6; i++) extent.lo[i] = 0;
  if (count) tree.slots.measure(start, count, extent);
  else if (bounds) extent.copy(bounds);
  cell.copy(bounds ? bounds : extent);

  if (!tree.halvesSpace) extend(cell, extent.lo, extent.hi, dims);
  else if (!bounds) fitCube(cell, extent, dims);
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

/** Builds a whole tree from a range of slots, and gives it all the slots from there on. */
export function buildTree(ctx: Context, tree: Tree, start: i32, count: i32, bounds: Box | null): void {
  tree.clear(start);
  tree.nextSlot = start + count;
  chooseRootCell(ctx, tree, start, count, bounds);
  tree.headroom = tree.poolSize / 6;
  buildInParts(ctx, tree, start, count);
  tree.headroom = 0;
}
