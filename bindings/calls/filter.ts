// Queries with a `filter`. The kernel never calls one: candidates are copied out, best first, and if
// too few are accepted it is asked again for more.
//
// Under a filter that accepts very few, that would sort most of the items. So it is then asked about them all, in no
// order, and the kernel sorts only those that it accepts.

import { Arg, NONE, Query, Stat } from '../../assembly/protocol.js';
import { UNLIMITED } from '../check/refuse.js';
import type { Request } from '../check/request.js';
import { Storage } from '../results/storage.js';
import type { Block } from '../runtime/block.js';
import { collectHits, hasDistances, runSingle } from './single.js';

export type Filter = (id: number) => boolean;

const NO_STAMPS = new Uint8Array(0);
const NO_MARKS = new Int32Array(0);
const FIRST_STAMP = 2;
const LAST_STAMP = 254;

/** A filter is *rare* if the answer lies beyond this share of the items. */
const RARE = 1 / 8;

/** It is not taken to be rare until it has seen this share of them, since the others may be asked about in vain. */
const EVIDENCE = 1 / 64;

/** Nor until it has seen this many, which cost little to sort. */
const FEW = 128;

function isByDistance(query: Query, request: Request): boolean {
  const isRay = query === Query.Raycast || query === Query.Sweep;
  return request.isSorted && hasDistances(query, request) && !isRay && !request.get(Arg.Rings);
}

function unmark(marks: Int32Array, id: number): void {
  marks[id >> 5] &= ~(1 << id);
}

/** The working arrays of one filtered query. It needs its own, since its filter may run others. */
export class FilterRun {
  readonly accepted = new Storage();
  readonly candidates = new Storage();
  /** Which of those the filter is being asked about, on a ray. */
  place = 0;
  /**
   * An id's is `stamp` if an earlier round of this query has dealt with it, and `stamp + 1` if it has been accepted but
   * awaits its turn. Most queries have only one round.
   */
  private stamps = NO_STAMPS;
  private stamp = FIRST_STAMP;
  /** A bit for each id that a rare filter is to be asked about. */
  private marks = NO_MARKS;
  /** The words of `marks` that are in use. */
  private words = 0;
  /** How many of those ids it has been asked about. */
  private asked = 0;

  /** Leaves the answer in `accepted`. */
  run(block: Block, query: Query, request: Request, filter: Filter): void {
    const { accepted, candidates } = this;
    const wanted = request.limit;
    accepted.clear();
    if (wanted === 0) return;
    // Unsorted, the first to be accepted would not be the nearest.
    if (query === Query.Nearest) request.isSorted = true;

    request.limit = Math.min(2 * wanted + 8, UNLIMITED);
    let mayAskAll = isByDistance(query, request);
    for (let isFirst = true; ; isFirst = false) {
      collectHits(block, query, request, candidates);
      this.ask(filter, wanted, isFirst);
      const seen = candidates.count;
      if (accepted.count === wanted || seen < request.limit) break;
      if (isFirst) this.takeStamp(block.capacity);
      for (let i = 0; i < seen; i++) this.stamps[candidates.ids.array[i]] = this.stamp;

      // How many candidates the answer will take, at the rate so far.
      const needed = (seen * wanted) / (accepted.count + 1);
      const size = block.statistic(Stat.Size);
      const evidence = Math.ceil(EVIDENCE * size);
      let limit = Math.max(2 * needed, 4 * seen);
      if (seen < evidence) limit = Math.min(limit, Math.max(evidence, 4 * seen));
      else if (mayAskAll && limit >= RARE * size && seen >= FEW) {
        if (this.askAll(block, request, filter, wanted)) break;
        mayAskAll = false;
      }
      request.limit = Math.min(limit, UNLIMITED) | 0;
    }
    accepted.distanceCount = hasDistances(query, request) ? accepted.count : 0;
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
      const id = fromIds[(this.place = i)];
      const mark = isFirst ? 0 : stamps[id];
      if (mark === stamp || (mark !== stamp + 1 && !filter(id))) continue;
      if (distanceCount) distances[kept] = fromDistances[i];
      ids[kept++] = id;
    }
    accepted.count = kept;
  }

  /**
   * Completes the answer by asking about every item that the query could find. Gives up if the filter soon accepts
   * enough, since it is then not rare after all.
   */
  private askAll(block: Block, request: Request, filter: Filter, wanted: number): boolean {
    const { accepted, candidates, stamps, stamp } = this;
    const missing = wanted - accepted.count;
    const count = this.markUnseen(block, request);
    let kept = (this.asked = 0);
    for (let id = 0; (id = this.findAccepted(filter, id)) !== NONE; id++) {
      const ids = candidates.ids.reserve(kept + 1, kept);
      ids[kept++] = id;
      if (kept !== missing || this.asked >= RARE * count) continue;
      for (; id >= 0; id--) if (this.marks[id >> 5] & (1 << id)) stamps[id] = stamp;
      for (let i = 0; i < kept; i++) stamps[ids[i]] = stamp + 1;
      return false;
    }
    request.limit = missing;
    this.acceptNearest(block, request, kept);
    return true;
  }

  /** The first marked id from `start` on that is accepted, or NONE. Bits are twice as quick to go through as a list. */
  private findAccepted(filter: Filter, start: number): number {
    const { marks, words } = this;
    let asked = this.asked;
    for (let word = start >> 5, from = -1 << start; word < words; word++, from = -1) {
      // Each `| 0` keeps the highest bit's overflow from making the engine use floats.
      for (let bits = marks[word] & from; bits; bits &= (bits - 1) | 0) {
        const id = (word << 5) | (31 - Math.clz32(bits & (-bits | 0)));
        asked++;
        if (!filter(id)) continue;
        this.asked = asked;
        return id;
      }
    }
    return NONE;
  }

  /** Marks all that the query could find, apart from the candidates, and returns about how many. */
  private markUnseen(block: Block, request: Request): number {
    const { marks, candidates } = this;
    const { kernel } = block;
    const ids = kernel.ids.whole;
    const words = (this.words = (block.statistic(Stat.IdEnd) + 31) >> 5);
    let count: number;
    if (request.distance < Infinity || request.get(Arg.HasCone) || request.blockers) {
      request.limit = UNLIMITED;
      request.isSorted = false;
      count = runSingle(block, Query.WithinRadius, request);
      request.isSorted = true;
      marks.fill(0, 0, words);
      for (let i = 0; i < count; i++) marks[ids[i] >> 5] |= 1 << ids[i];
    } else {
      count = block.exports.markMasked(kernel.context, block.address, request.mask);
      for (let word = 0; word < words; word++) marks[word] = ids[word];
    }
    if (request.exclude !== NONE) unmark(marks, request.exclude);
    for (let i = 0; i < candidates.count; i++) unmark(marks, candidates.ids.array[i]);
    return count;
  }

  /** Adds to the answer the nearest of the first `count` candidates, up to the request's limit. */
  private acceptNearest(block: Block, request: Request, count: number): void {
    const { accepted, candidates } = this;
    const { kernel } = block;
    for (let i = 0; i < count; i++) kernel.ids.whole[i] = candidates.ids.array[i];
    request.send(kernel);
    const found = block.exports.rankListed(kernel.context, block.address, count);
    const start = accepted.count;
    const ids = accepted.ids.reserve(start + found, start);
    const distances = accepted.distances.reserve(start + found, start);
    for (let i = 0; i < found; i++) {
      ids[start + i] = kernel.ids.whole[i];
      distances[start + i] = kernel.distances.whole[i];
    }
    accepted.count += found;
  }

  /** Makes room for every id's stamp and mark, and moves on to two stamps that no id has. */
  private takeStamp(capacity: number): void {
    if (this.stamps.length < capacity) {
      this.stamps = new Uint8Array(capacity);
      this.marks = new Int32Array((capacity + 31) >> 5);
    }
    if (this.stamp < LAST_STAMP) this.stamp += 2;
    else {
      this.stamps.fill(0);
      this.stamp = FIRST_STAMP;
    }
  }
}
