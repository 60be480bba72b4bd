// The first fields of a context: what the running query asks, how much it still wants, and what it has cost.

import { squaredLimit } from '../base/numbers';
import { Words } from '../base/pointer';
import { Items } from '../store/items';

/** What an exact test costs, beside the test of an item's bounds. */
const STEPS_PER_MISS = 8;

/** What happens to the candidates after each call of `ctx.test`. */
export const enum Keeping {
  /** They stay in the list. */
  List,
  /** They stay until there are more than `trimAt`. Then only the best k are kept, and `maxKey` falls to the k-th. */
  TrimmedList,
  /** They go to the heap of the best k, whose worst entry sets `maxKey`. */
  Heap,
}

@unmanaged
export class QueryState {
  /** The snapshot, for the tests that go by id. */
  items: Items;
  mask: i32;
  /** Candidates must be in this too. Walks prune only by `mask`. */
  secondMask: i32;
  exclude: i32;

  /** Items with a greater key are not wanted. It only ever falls during a walk. */
  maxKey: i32;
  /** Nor are those with that very key and a greater id. */
  maxId: i32;
  keeping: Keeping;
  k: i32;
  /** The candidates are sifted when there are more than this. */
  trimAt: i32;
  /** A walk ends once there are this many. */
  stopAt: i32;

  /** A radius that is likely to hold the k nearest, or 0 if there is no guess yet. */
  guess: f32;
  /** The part of the guess that is empty space, when the probe lies far from the items. Widening leaves it as it is. */
  guessGap: f32;
  /** The k-th key of a sorted search that found k items, before negative keys were zeroed. */
  lastKey: i32;

  /** For the tests that ask only whether an item is within a distance: that, and its `squaredLimit`. */
  distance: f32;
  squaredDistance: f32;

  /** The end of the ranges that wait in `rangeList`, and how many slots they have. */
  queueEnd: Words;
  queuedSlots: i32;

  /** The cost so far: items tested; and other steps, which are rows or ranges of cells, and exact tests that failed. */
  tested: i32;
  cellSteps: i32;

  /** So many candidates have failed the narrow phase. */
  @inline chargeMisses(count: i32): void {
    this.cellSteps = min(this.cellSteps + STEPS_PER_MISS * count, 1 << 28);
  }

  @inline setDistance(distance: f32): void {
    this.distance = distance;
    this.squaredDistance = squaredLimit(distance);
  }

  /** Readies the next walk. A trimmed list needs `k` to be set first. */
  @inline keepBy(keeping: Keeping, maxKey: i32, stopAt: i32 = i32.MAX_VALUE): void {
    this.keeping = keeping;
    this.trimAt = keeping == Keeping.List ? i32.MAX_VALUE : keeping == Keeping.Heap ? 0 : 3 * this.k + 64;
    this.maxKey = maxKey;
    this.maxId = i32.MAX_VALUE;
    this.stopAt = stopAt;
  }
}
