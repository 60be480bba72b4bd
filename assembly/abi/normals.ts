// The export that finds the normals of a sweep's hits, once the bindings have settled which those are.

import { Reals } from '../base/pointer';
import { Index } from '../index/index';
import { normalOf } from '../shapes/shapes';
import { BUFFER_BASE, BUFFER_PITCH, candidates, itemBuffer, query, scratch } from '../workspace/workspace';
import { enter } from './arguments';
import { aimRay } from './single';

/** Writes to Area.Points the normals for the first `count` of Area.Ids and Area.Distances. */
export function findNormals(index: Index, count: i32): void {
  enter(index);
  aimRay();
  const distances = changetype<Reals>(candidates.keys);
  const normals = changetype<Reals>(scratch.bottom);
  for (let i = 0; i < count; i++) {
    // An item that awaits its update may hold anything.
    if (!itemBuffer.loadOne(index.items, candidates.ids[i], 0)) itemBuffer.hideInvalid(1);
    normalOf(itemBuffer, BUFFER_BASE, BUFFER_PITCH, query.ray, distances[i], normals.from(i * itemBuffer.dims));
  }
}
