// Copying a single query's answer out of the kernel.

import type { Block } from './block.js';
import type { Storage } from './storage.js';

/** Up to here a loop is quicker than `set`. */
const FEW = 24;

export function copyHits(block: Block, count: number, hasDistances: boolean, to: Storage): void {
  if (count > FEW) {
    const { ids, distances } = block.answer(count);
    to.ids.reserve(ids.length, 0).set(ids);
    if (hasDistances) to.distances.reserve(distances.length, 0).set(distances);
  } else {
    const { ids, distances } = block;
    const toIds = to.ids.reserve(count, 0);
    for (let i = 0; i < count; i++) toIds[i] = ids[i];
    if (hasDistances) {
      const toDistances = to.distances.reserve(count, 0);
      for (let i = 0; i < count; i++) toDistances[i] = distances[i];
    }
  }
  to.count = to.idCount = count;
  to.distanceCount = hasDistances ? count : 0;
}
