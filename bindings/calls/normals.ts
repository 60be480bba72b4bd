// Giving a finished answer its normals, which the kernel finds a page at a time.

import { Limit } from '../../assembly/protocol.js';
import type { Block } from '../runtime/block.js';
import type { Storage } from '../results/storage.js';

/** Copies out a page of normals, which has a column for each indexed axis, as those from `first` on. */
function takeNormals(
  { exchange, config: { dims, width } }: Block,
  first: number,
  count: number,
  to: Storage,
): void {
  const normals = to.normals.array;
  for (let i = 0, at = width * first; i < count; i++, at += width) {
    normals[at] = exchange[i];
    normals[at + 1] = dims === 3 ? exchange[Limit.BodiesInPage + i] : 0;
    normals[at + width - 1] = exchange[(dims - 1) * Limit.BodiesInPage + i];
  }
}

/** For the hits from `start` to `end`, of the sweep in the argument block. */
export function addNormals(block: Block, start: number, end: number, to: Storage): void {
  const ids = to.ids.array;
  to.normals.reserve((to.normalCount = block.config.width * to.idCount), 0);
  for (let first = start; first < end; first += Limit.BodiesInPage) {
    const count = Math.min(end - first, Limit.BodiesInPage);
    for (let i = 0; i < count; i++) block.ids[i] = ids[first + i];
    block.exports.findNormals(block.address, count);
    takeNormals(block, first, count, to);
  }
}

/** For pairs whose first items are in one block, and second in another or the same. Depths go where distances would. */
export function addContacts(here: Block, there: Block, to: Storage): void {
  const ids = to.ids.array;
  const depths = to.distances.reserve((to.distanceCount = to.count), 0);
  to.normals.reserve((to.normalCount = here.config.width * to.count), 0);
  for (let first = 0; first < to.count; first += Limit.BodiesInPage) {
    const count = Math.min(to.count - first, Limit.BodiesInPage);
    for (let i = 0; i < count; i++) there.ids[i] = ids[2 * (first + i) + 1];
    there.exports.pageListed(there.address, count);
    here.kernel.takeBodies(there.kernel);
    for (let i = 0; i < count; i++) here.ids[i] = ids[2 * (first + i)];
    here.exports.findContacts(here.address, count);
    for (let i = 0; i < count; i++) depths[first + i] = here.distances[i];
    takeNormals(here, first, count, to);
  }
}
