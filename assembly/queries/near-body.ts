// Finding the items near `probeBody`, which may have any shape.

import { F } from 'lanes';
import { LARGEST, SLACK, TINY, fastMax, fastMin, toBits } from '../base/numbers';
import { Index } from '../index/index';
import { walk } from '../index/walk';
import { enclosedLoop, itemLoop } from '../predicates/item-loop';
import { nearBody } from '../predicates/narrow';
import { InFaces, InPlanes } from '../predicates/planes';
import { InRegion } from '../predicates/region';
import { PlaneField } from '../protocol';
import { Collector } from '../workspace/query';
import { candidates, probeBody, probePlanes, query } from '../workspace/workspace';

/** Sets the query's planes to the faces of an oriented probe, moved out by `reach`. */
function surroundWithPlanes(dims: i32, reach: f32): void {
  let plane = (query.planes.first = probePlanes);
  for (let face = 0; face < 2 * dims; face++, plane = plane.from(PlaneField.End)) {
    let constant = F.first(probeBody.half[face >> 1]) + reach;
    for (let axis = 0; axis < dims; axis++) {
      plane[axis] = F.first(probeBody.axis(face >> 1)[axis]) * (face & 1 ? -1 : 1);
      constant -= plane[axis] * F.first(probeBody.centre[axis]);
    }
    plane[PlaneField.Constant] = constant;
    plane[PlaneField.Length] = 1;
  }
  query.planes.end = plane;
}

/**
 * Lists the items within `distance` of the probe, in any order, and may stop once there are `stopAt`. The walk takes in all
 * that rounding could bring so near, and leaves the rest to the narrow phase.
 */
export function listNearBody(index: Index, distance: f32, stopAt: i32): void {
  const items = index.items;
  const dims = items.dims;
  const reach = fastMin(distance, 4 * LARGEST) + F.first(probeBody.radius[0]);
  let size = reach + items.largestSize;
  let place: f32 = 0;
  for (let axis = 0; axis < dims; axis++) {
    size += F.first(probeBody.extent[axis]);
    place += abs(F.first(probeBody.centre[axis]));
  }
  candidates.count = 0;
  const error = (size + place) * SLACK + 4 * TINY;
  for (let axis = 0; axis < dims; axis++) {
    const half = F.first(probeBody.extent[axis]) + reach + error;
    query.region.lo[axis] = fastMax(F.first(probeBody.centre[axis]) - half, -4 * LARGEST);
    query.region.hi[axis] = fastMin(F.first(probeBody.centre[axis]) + half, 4 * LARGEST);
  }
  query.useExactTest(nearBody, items);
  query.useCollector(Collector.List, toBits(distance), stopAt);
  query.testEnclosed = enclosedLoop();
  if (probeBody.isOriented) {
    surroundWithPlanes(dims, reach + error + 8 * SLACK * size);
    query.test = itemLoop<InFaces>(items);
    walk<InPlanes>(index);
  } else {
    query.test = itemLoop<InRegion>(items);
    walk<InRegion>(index);
  }
}
