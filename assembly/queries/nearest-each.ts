// `nearestEach`. The points are answered along a space-filling curve, so that each finds the cache warm and a radius
// to start from.

import { BOX_BYTES, Box, extend, makeEmpty } from '../base/box';
import { PART_SIZE } from '../base/limits';
import { TINY } from '../base/numbers';
import { Reals, Words, copyWords } from '../base/pointer';
import { Workload } from '../index/auto';
import { chargeWalk, prepareIndex } from '../index/costs';
import { Index } from '../index/index';
import { itemLoop } from '../predicates/item-loop';
import { narrowNearPoint } from '../predicates/narrow';
import { Near, setProbeToPoint } from '../predicates/near';
import { NONE } from '../protocol';
import { sort } from '../select/sort';
import { Scratch } from '../workspace/scratch';
import { candidates, isPartGoing, outbox, query, scratch } from '../workspace/workspace';
import { batch } from './batch';
import { findNearest } from './nearest';

/** The last point's guess is kept for one that is within this many of its radii. */
const GUESS_RANGE: f32 = 6;

const extent = changetype<Box>(memory.data(BOX_BYTES, 8));

/** The most points in one chunk. The bindings write them to the bottom of the scratch's stack. */
@inline export function pointsPerChunk(layout: Scratch): i32 {
  return layout.length >> 1;
}

/** Spaces out a coordinate's bits for interleaving: 15 bits in 2D, 10 in 3D. */
@inline function spreadBits(x: i32, dims: i32): i32 {
  if (dims == 2) {
    x = (x | (x << 8)) & 0x00ff00ff;
    x = (x | (x << 4)) & 0x0f0f0f0f;
    x = (x | (x << 2)) & 0x33333333;
    return (x | (x << 1)) & 0x55555555;
  }
  x = (x | (x << 16)) & 0x030000ff;
  x = (x | (x << 8)) & 0x0300f00f;
  x = (x | (x << 4)) & 0x030c30c3;
  return (x | (x << 2)) & 0x09249249;
}

/** Lists the points' numbers in the order of their Morton codes. */
function orderPoints(points: Reals, count: i32, dims: i32, order: Words): void {
  makeEmpty(extent);
  for (let i = 0; i < count; i++) extend(extent, points.from(i * dims), points.from(i * dims), dims);
  const scale = <f32>(dims == 2 ? 32766 : 1022) / (extent.widestSide(dims) + TINY);
  candidates.count = 0;
  for (let i = 0; i < count; i++) {
    let code = 0;
    for (let axis = 0; axis < dims; axis++) {
      code |= spreadBits(<i32>((points[i * dims + axis] - extent.lo[axis]) * scale), dims) << axis;
    }
    candidates.push(code, i);
  }
  sort(candidates, count, false);
  copyWords(order, candidates.ids, count);
}

/** Prepares one chunk of points. Returns false if the whole answer would be too large. */
export function prepareNearestEach(index: Index): bool {
  const count = batch.pointCount;
  const dims = index.items.dims;
  if (batch.firstRow == 0 && batch.isSurelyTooLarge(index, batch.totalRows)) return false;
  batch.points = changetype<Reals>(scratch.allocate(count * dims));
  batch.pointOrder = scratch.allocate(count);
  prepareIndex(index, count, Workload.Neighbors);
  orderPoints(batch.points, count, dims, batch.pointOrder);
  return true;
}

export function runNearestEach(index: Index, part: i32): void {
  const dims = index.items.dims;
  query.useTest(itemLoop<Near>(index.items));
  narrowNearPoint(index.items);
  query.guess = 0;
  for (let i = part * PART_SIZE, end = min(i + PART_SIZE, batch.pointCount); i < end && isPartGoing(); i++) {
    const row = batch.pointOrder[i];
    const point = batch.points.from(row * dims);
    let apart: f32 = 0;
    for (let axis = 0; axis < dims; axis++) apart += abs(point[axis] - query.probe[axis]);
    if (apart > GUESS_RANGE * query.guess) query.guess = 0;
    setProbeToPoint(point, dims);
    query.begin(batch.mask, NONE);
    findNearest(index, batch.k, batch.maxKey, true);
    chargeWalk(index, 16 * candidates.count + 512);
    outbox.postRow(batch.firstRow + row, candidates.ids, candidates.keys, candidates.count);
  }
}
