// Running a single query in the kernel, and copying its answer out.

import { NONE, QueryKind } from '../assembly/protocol.js';
import type { Block } from './block.js';
import { Query, type Request } from './request.js';
import type { Storage } from './storage.js';

/** Up to here a loop is quicker than `set`. */
const FEW = 24;

export function hasDistances(query: Query, request: Request): boolean {
  return request.hasDistances && query !== Query.WithinBox && query !== Query.WithinPlanes;
}

/** Leaves the answer in the block, and returns its count. */
export function runSingle(block: Block, query: Query, request: Request): number {
  const { kernel, exports, address } = block;
  request.send(kernel);
  // The commonest queries stay in a function that is small enough to be inlined.
  if (query === Query.WithinRadius) {
    const needsDistances = request.hasDistances || request.isSorted;
    return exports.ask(address, needsDistances ? QueryKind.WithinRadius : QueryKind.IdsWithinRadius);
  }
  if (query === Query.Closest || (query === Query.Nearest && request.rings === NONE))
    return exports.ask(address, QueryKind.Nearest);
  return runOther(block, query, request);
}

function runOther({ kernel, exports, address }: Block, query: Query, request: Request): number {
  switch (query) {
    case Query.WithinBox:
      request.sendVector(kernel, query);
      return exports.ask(address, QueryKind.WithinBox);
    case Query.WithinPlanes:
      request.sendPlanes(kernel);
      return exports.ask(address, QueryKind.WithinPlanes);
    case Query.Raycast:
    case Query.Sweep:
      request.sendVector(kernel, query);
      return exports.ask(address, QueryKind.Raycast);
    default:
      request.sendRings(kernel);
      return exports.ask(address, QueryKind.NearestInRings);
  }
}

export function collectHits(block: Block, query: Query, request: Request, to: Storage): void {
  const count = runSingle(block, query, request);
  const withDistances = hasDistances(query, request);
  if (count > FEW) {
    const { ids, distances } = block.answer(count);
    to.ids.reserve(ids.length, 0).set(ids);
    if (withDistances) to.distances.reserve(distances.length, 0).set(distances);
  } else {
    const { ids, distances } = block;
    const toIds = to.ids.reserve(count, 0);
    if (withDistances) {
      const toDistances = to.distances.reserve(count, 0);
      for (let i = 0; i < count; i++) {
        toIds[i] = ids[i];
        toDistances[i] = distances[i];
      }
    } else for (let i = 0; i < count; i++) toIds[i] = ids[i];
  }
  to.count = to.idCount = count;
  to.distanceCount = withDistances ? count : 0;
}

/** Gives a sweep's hits their normals. `touches` has the distances at which the ball touched them. */
export function addNormals(block: Block, request: Request, touches: Float32Array, to: Storage): void {
  const { kernel, points, config } = block;
  const { dims, width } = config;
  const normals = to.normals.reserve((to.normalCount = width * to.count), 0);
  const chunk = Math.min(points.length / dims, block.ids.length);
  request.send(kernel);
  request.sendVector(kernel, Query.Sweep);
  for (let first = 0; first < to.count; first += chunk) {
    const count = Math.min(to.count - first, chunk);
    for (let i = 0; i < count; i++) {
      block.ids[i] = to.ids.array[first + i];
      block.distances[i] = touches[first + i];
    }
    block.exports.findNormals(block.address, count);
    for (let i = 0, at = width * first; i < count; i++, at += width) {
      normals[at] = points[dims * i];
      normals[at + 1] = dims === 3 ? points[dims * i + 1] : 0;
      normals[at + width - 1] = points[dims * i + dims - 1];
    }
  }
}
