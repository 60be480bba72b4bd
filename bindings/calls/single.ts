// Running a single query in the kernel, and copying its answer out.

import { NONE, QueryKind } from '../../assembly/protocol.js';
import type { Block } from '../runtime/block.js';
import { Query, type Request } from '../check/request.js';
import type { Storage } from '../results/storage.js';

/** Up to here a loop is quicker than `set`. */
const FEW = 24;

export function hasDistances(query: Query, request: Request): boolean {
  return request.hasDistances && (query < Query.WithinBox || query > Query.WithinPlanes);
}

export function radiusKind(request: Request): QueryKind {
  return request.hasDistances || request.isSorted ? QueryKind.WithinRadius : QueryKind.IdsWithinRadius;
}

/** Leaves the answer in the block, and returns its count. */
export function runSingle(block: Block, query: Query, request: Request): number {
  const { kernel, exports, address } = block;
  request.send(kernel);
  // The commonest queries stay in a function that is small enough to be inlined.
  if (query === Query.WithinRadius) return exports.ask(address, radiusKind(request));
  if (query === Query.Closest || (query === Query.Nearest && request.rings === NONE))
    return exports.ask(address, QueryKind.Nearest);
  return runOther(block, query, request);
}

function runOther({ kernel, exports, address }: Block, query: Query, request: Request): number {
  switch (query) {
    case Query.WithinBox:
      request.sendVector(kernel);
      return exports.ask(address, QueryKind.WithinBox);
    case Query.WithinOrientedBox:
      request.sendVector(kernel);
      request.sendRotation(kernel);
      return exports.ask(address, QueryKind.WithinOrientedBox);
    case Query.WithinPlanes:
      request.sendPlanes(kernel);
      return exports.ask(address, QueryKind.WithinPlanes);
    case Query.Raycast:
      request.sendDirection(kernel);
      return exports.ask(address, QueryKind.Raycast);
    case Query.Sweep:
      request.sendVector(kernel);
      return exports.ask(address, QueryKind.Sweep);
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
