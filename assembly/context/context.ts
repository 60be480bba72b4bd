// A *context* is all that one thread writes while it runs a query: the query's state, its buffers, and its scratch. Every
// function that needs one is handed it, as `ctx`. The kernel has no writable statics, so threads with a context each can
// work on the same index.

import { Ints } from 'lanes';
import { Box } from '../base/box';
import { GUARD_BYTES } from '../base/guards';
import { BUFFER_SLOTS, LONGEST_RANGE, MAX_DEPTH, MAX_HALO, MAX_RANGES } from '../base/limits';
import { Reals, Words } from '../base/pointer';
import { Arg, Limit, PlaneField } from '../protocol';
import { Heap } from '../select/heap';
import { List } from '../select/list';
import { SORT_MEMORY_BYTES } from '../select/sort';
import { BODY_BYTES, Body } from '../shapes/body';
import { PlaneList } from '../shapes/planes';
import { RAY_BYTES, Ray } from '../shapes/ray';
import { MAX_FIELDS } from '../shapes/shapes';
import { SLABS_BYTES, Slabs } from '../shapes/slabs';
import { Strips } from '../shapes/strips';
import { TOUCH_BYTES, Touch } from '../shapes/touch';
import { Columns, ID } from '../store/columns';
import { Items } from '../store/items';
import { Args } from './args';
import { Cost } from './cost';
import { OUTBOX_BYTES, Outbox } from './outbox';
import { QueryState } from './query';
import { Scratch } from './scratch';

/**
 * Tests the items in some ranges of slots, and adds those that pass to the candidates. From `ranges` to `rangesEnd` lie
 * the start and end of each. There is at least one, and none is empty.
 */
export type RangeTest = (ctx: Context, columns: Columns, ranges: Words, rangesEnd: Words) => void;

/** A test of the narrow phase. Given the keys by which a vector of candidates passed, it returns their true ones. */
export type ExactTest = (ctx: Context, keys: Ints) => Ints;

/** For a vector of links' strips, a key that no item inside can beat. */
export type StripTest = (ctx: Context, strips: Strips) => Ints;

/** Runs one part of a job: see jobs.ts. */
export type Task = (ctx: Context, job: usize, part: i32) => void;

// Columns of the two buffers are an odd number of cache lines, with space for a vector stored at the last slot.
export const BUFFER_PITCH = (BUFFER_SLOTS + 16) * 4;
/** A halo in order, and then as it was found, which may be by two of the longest ranges more than can be used. */
export const HALO_PITCH = (((2 * MAX_HALO + 2 * LONGEST_RANGE + 32) & -32) + 16) * 4;

/** Enough for a page of questions, which is the largest kind, and for a halo. */
export const PAGE_WORDS = Arg.QuestionEnd * Limit.QuestionsInPage + 16;

// The small records follow the struct. An address within 1 KB of it costs no instruction, so the hottest come first.
const PROBE: usize = (offsetof<Context>() + 15) & -16;
const PROBE_BOUNDS = PROBE + 32;
const REGION = PROBE_BOUNDS + 32;
const RAY = REGION + 32;
const PLANES = RAY + RAY_BYTES;
const CANDIDATES = PLANES + offsetof<PlaneList>();
const HEAP = CANDIDATES + offsetof<List>();
const SCRATCH = HEAP + offsetof<Heap>();
const ITEM_BUFFER = SCRATCH + offsetof<Scratch>();
const COST = (ITEM_BUFFER + offsetof<Columns>() + 7) & -8;
const ARGS = COST + offsetof<Cost>();
const RANGES = ARGS + 4 * Arg.End;
const HALO_BUFFER = RANGES + 8 * (1 + MAX_RANGES);

/** Added to a region's end before rounding down, this leaves a guard and starts the next on a cache line. */
const GAP = 63 + GUARD_BYTES;

// Then the regions. Those that end in MEMORY are laid out by the files that use them.
const BATCH_MEMORY = (HALO_BUFFER + offsetof<Columns>() + GAP) & -64;
const WALK_MEMORY = (BATCH_MEMORY + 192 + GAP) & -64;
const BODIES = (WALK_MEMORY + (MAX_DEPTH + 1) * 32 + GAP) & -64;
const SLABS = BODIES + 2 * BODY_BYTES;
const TOUCH = SLABS + SLABS_BYTES;
const PROBE_PLANES = TOUCH + TOUCH_BYTES;
const BUILD_MEMORY = (PROBE_PLANES + 6 * 4 * PlaneField.End + GAP) & -64;
const DRIVER_MEMORY = (BUILD_MEMORY + 1024 + GAP) & -64;
const BUFFER_COLUMNS = (DRIVER_MEMORY + 20_480 + GAP) & -64;
const SORT_MEMORY = (BUFFER_COLUMNS + (MAX_FIELDS - ID) * BUFFER_PITCH + GAP) & -64;
const OUTBOX = (SORT_MEMORY + SORT_MEMORY_BYTES + GAP) & -64;
const PAGE = (OUTBOX + OUTBOX_BYTES + GAP) & -64;
/** The lists of candidates and the scratch's stack follow. */
export const FIXED_BYTES = (PAGE + 4 * PAGE_WORDS + GAP) & -64;

// prettier-ignore
@unmanaged
export class Context extends QueryState {
  /** The loop over items for this query's predicate. */
  test: RangeTest;
  /** The same for items that are known to lie inside the query's region. */
  testEnclosed: RangeTest;
  /** If `test` is only a broad phase: the test that follows it. */
  exactTest: ExactTest | null;
  /** For a query that goes by the items' true shapes: how it prunes by a tree's strips. */
  stripTest: StripTest | null;
  /** The address of anything else that `test` needs. */
  subject: usize;

  // See jobs.ts. The contexts of a caller's helpers follow its own.
  thread: i32;
  threads: i32;
  firstHelper: usize;
  helperBytes: usize;
  isInJob: bool;
  task: Task;
  job: usize;

  /** Like `cost.waste`, for lines of sight. They are run in the midst of a batch on another index. */
  blockersWaste: f64;

  @inline private at<T>(offset: usize): T { return changetype<T>(changetype<usize>(this) + offset); }

  @inline get args(): Args { return this.at<Args>(ARGS); }
  /** The fields of the *probe*, which distances are measured from: an item, or a point as an item of no size. */
  @inline get probe(): Reals { return this.at<Reals>(PROBE); }
  @inline get probeBounds(): Box { return this.at<Box>(PROBE_BOUNDS); }
  /** The box of a box query, or one that holds all that a ray can hit. */
  @inline get region(): Box { return this.at<Box>(REGION); }
  @inline get ray(): Ray { return this.at<Ray>(RAY); }
  @inline get planes(): PlaneList { return this.at<PlaneList>(PLANES); }

  /** The items that have passed the running query's tests. */
  @inline get candidates(): List { return this.at<List>(CANDIDATES); }
  /** The best k candidates so far, for `Keeping.Heap`. */
  @inline get heap(): Heap { return this.at<Heap>(HEAP); }
  @inline get scratch(): Scratch { return this.at<Scratch>(SCRATCH); }
  @inline get cost(): Cost { return this.at<Cost>(COST); }
  @inline get outbox(): Outbox { return this.at<Outbox>(OUTBOX); }
  /** See Area.Page. */
  @inline get page(): Words { return this.at<Words>(PAGE); }

  // The starts and ends of ranges of slots that are about to be tested: one on its own, and a list of them.
  @inline get oneRange(): Words { return this.at<Words>(RANGES); }
  @inline get rangeList(): Words { return this.at<Words>(RANGES + 8); }

  /** Where items from scattered places are copied side by side, for the vector tests. It has their format too. */
  @inline get itemBuffer(): Columns { return this.at<Columns>(ITEM_BUFFER); }
  /** The same for what lies near a group. Only `neighbors` uses it, which has no other use for the page. */
  @inline get haloBuffer(): Columns { return this.at<Columns>(HALO_BUFFER); }
  // Their `base`, with no load, for the hottest loops.
  @inline get bufferBase(): usize { return this.at<usize>(BUFFER_COLUMNS - ID * BUFFER_PITCH); }
  @inline get haloBase(): usize { return this.at<usize>(PAGE - ID * HALO_PITCH); }

  // What the narrow phase works in.
  @inline get itemBody(): Body { return this.at<Body>(BODIES); }
  @inline get probeBody(): Body { return this.at<Body>(BODIES + BODY_BYTES); }
  @inline get slabs(): Slabs { return this.at<Slabs>(SLABS); }
  @inline get touch(): Touch { return this.at<Touch>(TOUCH); }
  /** Six planes around the probe. */
  @inline get probePlanes(): Reals { return this.at<Reals>(PROBE_PLANES); }

  @inline get sortMemory(): Words { return this.at<Words>(SORT_MEMORY); }
  @inline get batchMemory(): usize { return this.at<usize>(BATCH_MEMORY); }
  /** For the one walk that is under way, whether of a tree, a grid or a scan. */
  @inline get walkMemory(): usize { return this.at<usize>(WALK_MEMORY); }
  @inline get buildMemory(): usize { return this.at<usize>(BUILD_MEMORY); }
  @inline get driverMemory(): usize { return this.at<usize>(DRIVER_MEMORY); }

  /** Thread 0 is the caller. */
  @inline ofThread(thread: i32): Context {
    return thread ? changetype<Context>(this.firstHelper + <usize>(thread - 1) * this.helperBytes) : this;
  }

  /** Starts a call on some items. */
  @inline enter(items: Items): void {
    this.useItems(items);
    this.reset();
  }

  @inline useItems(items: Items): void {
    this.items = items;
    this.itemBuffer.copyFormat(items);
  }

  /** Undoes whatever a call that ended in an error has left. */
  @inline reset(): void {
    this.scratch.top = this.scratch.bottom;
    this.queueEnd = this.rangeList;
    this.queuedSlots = 0;
    this.isInJob = false;
  }

  /** Starts a query, of which a batch has many. */
  @inline begin(mask: i32, exclude: i32, secondMask: i32 = -1): void {
    this.mask = mask;
    this.secondMask = secondMask;
    this.exclude = exclude;
    this.exactTest = null;
    this.stripTest = null;
    this.candidates.count = this.tested = this.cellSteps = 0;
  }

  @inline useTest(test: RangeTest): void {
    this.test = this.testEnclosed = test;
  }

  /** Adds the walk just made to a batch's cost. Steps beyond the `allowance` are waste. */
  @inline charge(allowance: i32): void {
    this.cost.tested += <f64>this.tested;
    this.cost.waste += <f64>(this.tested + this.cellSteps - allowance);
  }

  /** Calls `action` with the guard that ends each region. */
  forEachGuard(action: (address: usize) => void): void {
    const end = changetype<usize>(this) - GUARD_BYTES;
    action(end + BATCH_MEMORY);
    action(end + WALK_MEMORY);
    action(end + BODIES);
    action(end + BUILD_MEMORY);
    action(end + DRIVER_MEMORY);
    action(end + BUFFER_COLUMNS);
    action(end + SORT_MEMORY);
    action(end + OUTBOX);
    action(end + PAGE);
    action(end + FIXED_BYTES);
  }
}
