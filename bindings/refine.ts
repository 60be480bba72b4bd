// Rays and sweeps with a `refine`, the caller's own exact test.
//
// It runs as a filter, which is given the candidates nearest first. That keeps the best refined hits, and accepts a candidate,
// which ends the search, only once no later one could displace any of them.

import type { Block } from './block.js';
import type { Filter } from './filter.js';
import type { IndexState } from './index-state.js';
import { refuse, refuseType } from './refuse.js';
import type { Query, Request } from './request.js';
import { Storage, growableFloats } from './storage.js';

export type Refine = (id: number, distance: number) => number;

export class Refiner {
  /** Beside the hits: the distance of each before it was refined. */
  readonly touches = growableFloats();
  private readonly hits = new Storage();
  private readonly request: Request;
  private wanted = 0;
  private filter: Filter | undefined = undefined;
  private refine: Refine | undefined = undefined;

  constructor(request: Request) {
    this.request = request;
  }

  /** The hits last until the request is used again. */
  run(state: IndexState, block: Block, query: Query, filter: Filter | undefined, refine: Refine): Storage {
    if (typeof refine !== 'function') refuseType('refine', refine, 'a function');
    if (filter !== undefined && typeof filter !== 'function') refuseType('filter', filter, 'a function');
    const { request, hits } = this;
    this.wanted = request.limit;
    this.filter = filter;
    this.refine = refine;
    hits.clear();
    request.limit = Math.min(this.wanted, 1);
    state.runFiltered(block, query, request, this.consider);
    this.filter = this.refine = undefined;
    hits.distanceCount = hits.count;
    return hits;
  }

  private readonly consider = (id: number): boolean => {
    const { request, hits, filter, refine } = this;
    const { candidates, place } = request.filterRun!;
    const touch = candidates.distances.array[place];
    if (hits.count === this.wanted && !this.precedes(touch, id, hits.count - 1)) return true;
    if (filter && !filter(id)) return false;

    const refined = refine!(id, touch);
    if (typeof refined !== 'number' || Number.isNaN(refined))
      refuse(`what refine returns for item ${id}`, refined, 'a distance, or Infinity for a miss');
    const distance = Math.fround(Math.max(refined, touch));
    if (distance < Infinity && distance <= Math.fround(request.distance)) this.insert(id, distance, touch);
    return false;
  };

  private precedes(distance: number, id: number, place: number): boolean {
    const other = this.hits.distances.array[place];
    return distance < other || (distance === other && id < this.hits.ids.array[place]);
  }

  /** Hits come nearly in order, so few have to move. */
  private insert(id: number, distance: number, touch: number): void {
    const { hits } = this;
    let at = hits.count;
    const ids = hits.ids.reserve(at + 1, at);
    const distances = hits.distances.reserve(at + 1, at);
    const touches = this.touches.reserve(at + 1, at);
    hits.count = Math.min(at + 1, this.wanted);
    for (; at > 0 && this.precedes(distance, id, at - 1); at--) {
      ids[at] = ids[at - 1];
      distances[at] = distances[at - 1];
      touches[at] = touches[at - 1];
    }
    ids[at] = id;
    distances[at] = distance;
    touches[at] = touch;
  }
}
