// Rays and sweeps with a `refine`, the caller's own exact test.
//
// It runs as a filter, which is given the candidates nearest first. That keeps the best refined hits, and accepts a candidate,
// which ends the search, only once no later one could displace any of them.

import { refuse, refuseType } from '../check/refuse.js';
import type { Request } from '../check/request.js';
import { Storage } from '../results/storage.js';
import type { Filter, FilterRun } from './filter.js';

export type Refine = (id: number, distance: number) => number;

export class Refiner {
  /** A heap with the worst first, until the search is over. */
  private readonly hits = new Storage();
  private readonly request: Request;
  private readonly run: FilterRun;
  private wanted = 0;
  private filter: Filter | undefined = undefined;
  private refine: Refine | undefined = undefined;

  constructor(request: Request, run: FilterRun) {
    this.request = request;
    this.run = run;
  }

  /** Returns the filter to run the request with. */
  begin(filter: Filter | undefined, refine: Refine): Filter {
    if (typeof refine !== 'function') refuseType('refine', refine, 'a function');
    if (filter !== undefined && typeof filter !== 'function') refuseType('filter', filter, 'a function');
    this.wanted = this.request.limit;
    this.request.isSorted = true;
    this.filter = filter;
    this.refine = refine;
    this.hits.clear();
    this.request.limit = Math.min(this.wanted, 1);
    return this.consider;
  }

  finish(): Storage {
    const { hits } = this;
    this.filter = this.refine = undefined;
    for (let end = hits.count - 1; end > 0; end--) this.replaceWorst(end, end);
    hits.distanceCount = hits.count;
    return hits;
  }

  private readonly consider = (id: number): boolean => {
    const { request, hits, filter, refine } = this;
    const { candidates, place } = this.run;
    const touch = candidates.distances.array[place];
    const { count } = hits;
    const isFull = count === this.wanted;
    // The candidate waits just past the heap.
    hits.ids.reserve(count + 1, count)[count] = id;
    hits.distances.reserve(count + 1, count)[count] = touch;
    if (isFull && this.precedes(0, count)) return true;
    if (filter && !filter(id)) return false;

    const refined = refine!(id, touch);
    if (typeof refined !== 'number' || Number.isNaN(refined))
      refuse(`what refine returns for item ${id}`, refined, 'a distance, or Infinity for a miss');
    const distance = (hits.distances.array[count] = Math.fround(Math.max(refined, touch)));
    if (distance === Infinity || distance > Math.fround(request.distance)) return false;
    if (!isFull) {
      for (let at = hits.count++; at > 0 && this.precedes((at - 1) >> 1, at);)
        this.swap(at, (at = (at - 1) >> 1));
    } else if (this.precedes(count, 0)) this.replaceWorst(count, count);
    return false;
  };

  private precedes(a: number, b: number): boolean {
    const { ids, distances } = this.hits;
    const gap = distances.array[a] - distances.array[b];
    return gap < 0 || (gap === 0 && ids.array[a] < ids.array[b]);
  }

  /** Exchanges the worst of a heap of `count` with the hit at `place`, outside it. */
  private replaceWorst(place: number, count: number): void {
    this.swap(0, place);
    for (let at = 0, child = 1; child < count; at = child, child = 2 * at + 1) {
      if (child + 1 < count && this.precedes(child, child + 1)) child++;
      if (this.precedes(child, at)) return;
      this.swap(at, child);
    }
  }

  private swap(a: number, b: number): void {
    exchange(this.hits.ids.array, a, b);
    exchange(this.hits.distances.array, a, b);
  }
}

function exchange(array: Uint32Array | Float32Array, a: number, b: number): void {
  const kept = array[a];
  array[a] = array[b];
  array[b] = kept;
}
