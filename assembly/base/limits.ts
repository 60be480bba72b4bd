// The kernel's internal limits. One checked build makes them tiny, so that small tests reach every one.

import { Limit } from '../protocol';

/** asconfig.json defines the name for that build. Declaring it here would define it for all. */
const IS_TINY = isDefined(TINY_LIMITS);

/** Slots in a context's item buffer. */
export const BUFFER_SLOTS = IS_TINY ? 64 : 512;

/** The most items in a group, which a batch query takes together. */
export const MAX_GROUP = BUFFER_SLOTS / 2;

/** The most items near a group that `neighbors` copies, and the most that it picks from without sorting. */
export const MAX_HALO = IS_TINY ? 96 : 1024;
export const MAX_PICKED_FROM = IS_TINY ? 40 : 256;

/** The most cells in the grid that a halo is sorted into, and the most of its rows that four items look at. */
export const MAX_HALO_CELLS = 2 * MAX_HALO;
export const MAX_WINDOW_ROWS = 49;

/** Items that are tested together on every backend, whatever its lanes, so that all do the same work in one order. */
export const QUAD = 4;

// A *part* is the piece of a job that one thread takes at a time (see context/jobs.ts). All are multiples of 32.
/** For a pass that only copies or compares. */
export const PASS_PART = IS_TINY ? 32 : 8192;
/** Slots of a self-join, or ids whose rows are posted. */
export const JOIN_PART = IS_TINY ? 32 : 1024;
/** Slots of `neighbors`. Its groups are cut from a part, and are squarer in a large one. */
export const NEIGHBORS_PART = IS_TINY ? 32 : 4096;
/** Probes are cut into parts of about this many steps: items tested, and cells looked at. */
export const PROBE_PART_STEPS = IS_TINY ? 256 : 16_384;
/** A job with fewer parts would not repay the sharing of it. */
export const LEAST_SHARED_PARTS = IS_TINY ? 2 : 4;

/** A tree of fewer items than this is built in one piece. */
export const LEAST_SHARED_TREE = IS_TINY ? 192 : 8192;

/** The most items that a survey looks at. They must fit the item buffer. */
export const SURVEY_SAMPLE = IS_TINY ? 32 : 128;

/** The most slots that a scan prefilters at once. One from each word of 32 must fit the item buffer. */
export const SCAN_BATCH = 32 * BUFFER_SLOTS;

/** The most slots that a walk tests at once, so that a shrinking bound or a limit stops it in time. */
export const LONGEST_RANGE = IS_TINY ? 12 : 256;

/** The most ranges of slots that a walk collects before it has them tested. */
export const MAX_RANGES = IS_TINY ? 3 : 32;

/** Words that each stream of the outbox holds. */
export const OUTBOX_WORDS: i32 = IS_TINY ? 48 : Limit.OutboxWords;

/** Pairs that are found before they are passed on. */
export const PAIR_BATCH = IS_TINY ? 32 : 2048;

/** The fewest words that are spilled at a time. A power of two. */
export const SHORTEST_CHUNK = IS_TINY ? 4 : 16;

/** The most words that a thread keeps for pairs to sort before it spills them. */
export const MOST_UNSPILLED = IS_TINY ? 256 : 1 << 28;

/** Slots of a grid whose buckets a self-join finds at a time, and the tiles that it lists before it tests them. */
export const BUCKET_BATCH = IS_TINY ? 8 : 256;
export const TILE_BATCH = BUFFER_SLOTS / 2;

/** Terms that are summed at a time. More could overflow an integer. */
export const TERM_BATCH = IS_TINY ? 5 : 512;

/** Words of a scratch's stack that do not depend on the capacity. */
export const FIXED_STACK = IS_TINY ? 6144 : 16_384;

/** The most rows of cells that a grid's join looks at for one item. */
export const MAX_JOIN_ROWS = 64;

/** A grid's bucket with more items than this goes to its tree. */
export const MAX_BUCKET = IS_TINY ? 9 : 256;

/** No path in a tree is longer: an octree's two nodes for each halving of float32's range, then a k-d tree's. */
export const MAX_DEPTH = 640;
