// `nearestEach`: points are answered along a space-filling curve, so that each finds the cache warm and a
// radius to start from.

import { intArgs } from '../memory/args';
import { BOX_BYTES, Box, empty, stretch } from '../memory/box';
import { outbox } from '../memory/outbox';
import { Reals, Words, copyWords } from '../memory/run';
import { Arg } from '../protocol';
import { found } from '../select/list';
import { sort } from '../select/sort';
import { TINY } from '../shape/numbers';
import { auditGrid, chargePart } from '../world/audit';
import { Demand, anticipate } from '../world/auto';
import { World } from '../world/world';
import { Near, prepareProbe, probeFromPoint } from './near';
import { findNearest } from './nearest';
import { query } from './query';
import { rangeTest } from './range';

/** A hint is kept for a point that is within this many hinted radii of the last. */
const HINT_RANGE: f32 = 6;

const extent = changetype<Box>(memory.data(BOX_BYTES, 8));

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
function orderPoints(world: World, points: Reals, count: i32, order: Words): void {
  const dims = world.items.dims;
  empty(extent);
  for (let i = 0; i < count; i++) stretch(extent, points.from(i * dims), points.from(i * dims), dims);
  const scale = <f32>(dims == 2 ? 32766 : 1022) / (extent.widestSide(dims) + TINY);
  found.useArrays(world.scratch);
  for (let i = 0; i < count; i++) {
    let code = 0;
    for (let axis = 0; axis < dims; axis++) {
      code |= spreadBits(<i32>((points[i * dims + axis] - extent.lo[axis]) * scale), dims) << axis;
    }
    found.push(code, i);
  }
  sort(found, count, false, world.scratch);
  copyWords(order, found.ids, count);
}

/** Posts a row for each of `count` points in the scratch's probes, numbering the rows from `first`. */
export function postNearestEach(world: World, first: i32, count: i32): void {
  anticipate(world, <f32>count, Demand.Crowd);
  const dims = world.items.dims;
  const points = world.scratch.probes;
  const order = world.scratch.quarter(3);
  orderPoints(world, points, count, order);
  if (first == 0) world.tested = 0;
  query.use(rangeTest<Near>(world.slots));
  prepareProbe(world.items.shape);
  outbox.open();

  query.hint = 0;
  for (let i = 0; i < count && outbox.wanted; i++) {
    const point = points.from(order[i] * dims);
    let apart: f32 = 0;
    for (let axis = 0; axis < dims; axis++) apart += abs(point[axis] - query.point[axis]);
    auditGrid(world);
    probeFromPoint(point, dims);
    query.begin(intArgs[Arg.Mask]);
    if (apart > HINT_RANGE * query.hint) query.hint = 0;
    findNearest(world, intArgs[Arg.Limit], intArgs[Arg.Distance], true);
    chargePart(world, 16 * found.count + 512);
    outbox.postRow(first + order[i], found);
  }
  outbox.flush();
}
