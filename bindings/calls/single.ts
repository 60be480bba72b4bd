// Running a single query in the kernel, and copying its answer out.

import { Arg, Query } from '../../assembly/protocol.js';
import type { Kernel } from '../abi/kernel.js';
import { FEW } from '../abi/prefixes.js';
import type { Request } from '../check/request.js';
import type { Storage } from '../results/storage.js';
import type { Block } from '../runtime/block.js';
import { closeBlockers, openBlockers } from './blockers.js';
import { collector } from './collector.js';

export function hasDistances(query: Query, request: Request): boolean {
  return request.hasDistances && query < Query.WithinBox;
}

/** Leaves the answer in the kernel's context, and returns its count. */
export function runSingle(block: Block, query: Query, request: Request): number {
  return request.blockers === undefined ? ask(block, query, request) : askPastBlockers(block, query, request);
}

function ask(block: Block, query: Query, request: Request): number {
  const { kernel } = block;
  request.send(kernel);
  // The commonest queries stay in a function that is small enough to be inlined.
  if (query > Query.WithinRadius || request.get(Arg.HasCone)) sendRest(kernel, query, request);
  return block.exports.ask(kernel.context, block.address, query);
}

function askPastBlockers(block: Block, query: Query, request: Request): number {
  openBlockers(block.kernel, request.blockers!, 1);
  try {
    return ask(block, query, request);
  } finally {
    closeBlockers(block.kernel);
  }
}

function sendRest(kernel: Kernel, query: Query, request: Request): void {
  if (query === Query.Raycast) request.sendDirection(kernel);
  else if (query === Query.WithinPlanes) request.sendPlanes(kernel);
  else request.sendVector(kernel);
  if (query === Query.WithinOrientedBox) request.sendRotation(kernel);
}

export function collectHits(block: Block, query: Query, request: Request, to: Storage): void {
  const count = runSingle(block, query, request);
  const withDistances = hasDistances(query, request);
  const { kernel } = block;
  if (count > FEW) {
    const ids = kernel.ids.atLeast(count);
    to.ids.reserve(ids.length, 0).set(ids);
    if (withDistances) to.distances.reserve(ids.length, 0).set(kernel.distances.atLeast(count));
  } else {
    const ids = kernel.ids.whole;
    const toIds = to.ids.reserve(count, 0);
    if (withDistances) {
      const distances = kernel.distances.whole;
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

/** For the hits of a cast, or the nearest. */
export function addNormals(
  { exports, address, kernel }: Block,
  query: Query,
  request: Request,
  to: Storage,
): void {
  request.send(kernel);
  sendRest(kernel, query, request);
  for (let i = 0; i < to.count; i++) kernel.ids.whole[i] = to.ids.array[i];
  collector.open(kernel, to, 1);
  try {
    exports.findNormals(kernel.context, address, query, to.count);
    collector.finish();
  } finally {
    collector.close(kernel);
  }
}
