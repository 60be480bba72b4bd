// Finding the items near `ctx.probeBody`, which may have any shape.

import { F } from 'lanes';
import { LARGEST, SLACK, TINY, fastMax, fastMin, toBits } from '../base/numbers';
import { Context } from '../context/context';
import { Keeping } from '../context/query';
import { Index } from '../index/index';
import { walk } from '../index/walk';
import { enclosedLoop, itemLoop } from '../predicates/item-loop';
import { nearBody } from '../predicates/narrow';
import { InFaces, InPlanes } from '../predicates/planes';
import { InRegion } from '../predicates/region';
import { stripsNearBody } from '../predicates/strips';
import { findFaces } from '../shapes/faces';

/**
 * Lists the items within `distance` of the probe, in any order, and may stop once there are `stopAt`. The walk takes in all
 * that rounding could bring so near, and leaves the rest to the narrow phase.
 */
export function listNearBody(ctx: Context, index: Index, distance: f32, stopAt: i32): void {
  const probeBody = ctx.probeBody;
  const items = index.items;
  const dims = items.dims;
  const reach = fastMin(distance, 4 * LARGEST) + F.first(probeBody.radius[0]);
  let size = reach + items.largestSize;
  let place: f32 = 0;
  for (let axis = 0; axis < dims; axis++) {
    size += F.first(probeBody.extent[axis]);
    place += abs(F.first(probeBody.centre[axis]));
  }
  const error = (size + place) * SLACK + 4 * TINY;
  for (let axis = 0; axis < dims; axis++) {
    const half = F.first(probeBody.extent[axis]) + reach + error;
    ctx.region.lo[axis] = fastMax(F.first(probeBody.centre[axis]) - half, -4 * LARGEST);
    ctx.region.hi[axis] = fastMin(F.first(probeBody.centre[axis]) + half, 4 * LARGEST);
  }
  ctx.exactTest = nearBody;
  ctx.stripTest = stripsNearBody;
  ctx.keepBy(Keeping.List, toBits(distance), stopAt);
  ctx.testEnclosed = enclosedLoop();
  if (findFaces(probeBody, reach + error + 8 * SLACK * size, ctx.planes, ctx.probePlanes, ctx.slabs)) {
    ctx.test = itemLoop<InFaces>(items);
    walk<InPlanes>(ctx, index);
  } else {
    ctx.test = itemLoop<InRegion>(items);
    walk<InRegion>(ctx, index);
  }
}
