// The state of the running query: what it asks, how much it still wants, and what it has cost.

import { Ints } from 'lanes';
import { Box } from '../base/box';
import { squaredLimit } from '../base/numbers';
import { Reals, Words, reals } from '../base/pointer';
import { PlaneList } from '../shapes/planes';
import { RAY_BYTES, Ray } from '../shapes/ray';
import { Columns } from '../store/columns';
import { Items } from '../store/items';

/**
 * Tests the items in some ranges of slots, and adds those that pass to the candidates. From `ranges` to `rangesEnd` lie
 * the start and end of each. There is at least one, and none is empty.
 */
export type RangeTest = (columns: Columns, ranges: Words, rangesEnd: Words) => void;

/** A last test, one id at a time, of items that have passed the vector tests. It returns whether to keep the item. */
export type Recheck = (id: i32) => bool;

/** A test of the narrow phase. Given the keys by which a vector of candidates passed, it returns their true ones. */
export type ExactTest = (keys: Ints) => Ints;

/** What happens to the candidates after each range of slots. */
export const enum Collector {
  /** They stay in the list. */
  List,
  /** They stay until there are more than `trimAt`. Then only the best k are kept, and `maxKey` falls to the k-th. */
  TrimmedList,
  /** They go to the heap of the best k, whose worst entry sets `maxKey`. */
  Heap,
}

// What follows the struct.
const PROBE = (offsetof<Query>() + 15) & -16;
const PROBE_BOUNDS = PROBE + 32;
const REGION = PROBE_BOUNDS + 32;
const RAY = REGION + 32;
const PLANES = RAY + RAY_BYTES;
export const QUERY_BYTES = PLANES + offsetof<PlaneList>();

@unmanaged
export class Query {
  /** The loop over items for this query's predicate. */
  test: RangeTest;
  /** The same for items that are known to lie inside the query's region. */
  testEnclosed: RangeTest;
  recheck: Recheck | null;
  /** If `test` is only a broad phase: the test that follows it, and the items that it reads. */
  exactTest: ExactTest | null;
  items: Items;
  mask: i32;
  /** The items of a halo must be in this too. */
  secondMask: i32;
  exclude: i32;

  /** Items with a greater key are not wanted. It only ever falls during a walk. */
  maxKey: i32;
  /** Nor are those with that very key and a greater id. */
  maxId: i32;
  collector: Collector;
  k: i32;
  /** The collector runs when there are more candidates than this. */
  trimAt: i32;
  /** A walk ends once there are this many. */
  stopAt: i32;

  /** A radius that is likely to hold the k nearest, or 0 if there is no guess yet. */
  guess: f32;
  /** The part of the guess that is empty space, when the probe lies far from the items. Widening leaves it as it is. */
  guessGap: f32;
  /** The key of the last item that a search for the nearest found, before negative keys were zeroed. */
  lastKey: i32;

  /** For the tests that ask only whether an item is within a distance: that, and its `squaredLimit`. */
  distance: f32;
  squaredDistance: f32;

  /** The end of the ranges that wait in the workspace's list, and how many slots they have. */
  queueEnd: Words;
  queuedSlots: i32;
  /** The address of the cells that a batch has planned for this query, or 0. */
  cellPlan: usize;

  /** The cost so far: items tested, and rows or ranges of cells looked at. */
  tested: i32;
  cellSteps: i32;

  /** The fields of the *probe*, which distances are measured from: an item, or a point as an item of no size. */
  @inline get probe(): Reals {
    return reals(changetype<usize>(this) + PROBE);
  }

  @inline get probeBounds(): Box {
    return changetype<Box>(changetype<usize>(this) + PROBE_BOUNDS);
  }

  /** The box of a box query, or one that holds all that a ray can hit. */
  @inline get region(): Box {
    return changetype<Box>(changetype<usize>(this) + REGION);
  }

  @inline get ray(): Ray {
    return changetype<Ray>(changetype<usize>(this) + RAY);
  }

  @inline get planes(): PlaneList {
    return changetype<PlaneList>(changetype<usize>(this) + PLANES);
  }

  @inline begin(mask: i32, exclude: i32): void {
    this.mask = mask;
    this.exclude = exclude;
    this.recheck = null;
    this.cellPlan = 0;
    this.tested = this.cellSteps = 0;
  }

  @inline setDistance(distance: f32): void {
    this.distance = distance;
    this.squaredDistance = squaredLimit(distance);
  }

  @inline useTest(test: RangeTest): void {
    this.test = this.testEnclosed = test;
  }

  /** It lasts until the call ends. */
  @inline useExactTest(test: ExactTest, items: Items): void {
    this.exactTest = test;
    this.items = items;
  }

  /** Readies the next walk. A trimmed list needs `k` to be set first. */
  @inline useCollector(collector: Collector, maxKey: i32, stopAt: i32 = i32.MAX_VALUE): void {
    this.collector = collector;
    this.trimAt = collector == Collector.List ? i32.MAX_VALUE : collector == Collector.Heap ? 0 : 3 * this.k + 64;
    this.maxKey = maxKey;
    this.maxId = i32.MAX_VALUE;
    this.stopAt = stopAt;
  }
}

/** What one part of a batch query has cost, for the index to take note of when the part is over. */
@unmanaged
export class PartCost {
  tested: i32;
  /** Work beyond what the answers were worth; negative if they came cheaply. */
  waste: i32;
  /** The terms that it added to sums. */
  terms: i32;
  /** The part gave up, and the batch must start again in another way. */
  isAbandoned: bool;

  @inline clear(): void {
    this.tested = this.waste = this.terms = 0;
    this.isAbandoned = false;
  }

  /** The count stops short of overflow. */
  @inline addTested(count: i32): void {
    this.tested = min(this.tested + count, 1 << 29);
  }
}
