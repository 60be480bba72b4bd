// Queries with a `filter`. The kernel never calls one: candidates are copied out, best first, and if
// too few are accepted it is asked again for more.

import type { Block } from './block.js';
import { UNLIMITED } from './refuse.js';
import { Query, type Request } from './request.js';
import { collectHits, hasDistances } from './single.js';
import { Storage } from './storage.js';

export type Filter = (id: number) => boolean;

const NO_STAMPS = new Uint32Array(0);

/** The working arrays of one filtered query. It needs its own, since its filter may run others. */
export class FilterRun {
  readonly accepted = new Storage();
  private readonly candidates = new Storage();
  /** An id's is `stamp` if an earlier round of this query has asked about it. Most queries have only one round. */
  private stamps = NO_STAMPS;
  private stamp = 0;

  /** Leaves the answer in `accepted`. */
  run(block: Block, query: Query, request: Request, filter: Filter): void {
    const { accepted, candidates } = this;
    const wanted = request.limit;
    accepted.clear();
    if (wanted === 0) return;
    // Unsorted, the first to be accepted would not be the nearest.
    if (query === Query.Nearest || query === Query.Closest) request.isSorted = true;

    request.limit = Math.min(2 * wanted + 8, UNLIMITED);
    for (let isFirst = true; ; isFirst = false) {
      collectHits(block, query, request, candidates);
      this.ask(filter, wanted, isFirst);
      if (accepted.count === wanted || candidates.count < request.limit) break;
      if (isFirst) this.takeStamp(block.capacity);
      for (let i = 0; i < candidates.count; i++) this.stamps[candidates.ids.array[i]] = this.stamp;
      request.limit = Math.min(4 * request.limit, UNLIMITED);
    }
    accepted.distanceCount = hasDistances(query, request) ? accepted.count : 0;
  }

  copyTo(to: Storage): void {
    const { count, distanceCount, ids, distances } = this.accepted;
    const toIds = to.ids.reserve(count, 0);
    const toDistances = to.distances.reserve(distanceCount, 0);
    for (let i = 0; i < count; i++) toIds[i] = ids.array[i];
    for (let i = 0; i < distanceCount; i++) toDistances[i] = distances.array[i];
    to.count = to.idCount = count;
    to.distanceCount = distanceCount;
  }

  private ask(filter: Filter, wanted: number, isFirst: boolean): void {
    const { accepted, candidates, stamps, stamp } = this;
    const { count, distanceCount } = candidates;
    const fromIds = candidates.ids.array;
    const fromDistances = candidates.distances.array;
    let kept = accepted.count;
    const room = Math.min(wanted, kept + count);
    const ids = accepted.ids.reserve(room, kept);
    const distances = accepted.distances.reserve(room, kept);
    for (let i = 0; i < count && kept < wanted; i++) {
      const id = fromIds[i];
      if ((!isFirst && stamps[id] === stamp) || !filter(id)) continue;
      if (distanceCount) distances[kept] = fromDistances[i];
      ids[kept++] = id;
    }
    accepted.count = kept;
  }

  /** Moves on to a stamp that no id has. */
  private takeStamp(capacity: number): void {
    if (this.stamps.length < capacity || this.stamp === UNLIMITED) {
      this.stamps = new Uint32Array(capacity);
      this.stamp = 0;
    }
    this.stamp++;
  }
}
