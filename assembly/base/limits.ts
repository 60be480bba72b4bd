// The kernel's internal limits. One checked build makes them tiny, so that small tests reach every one.

/** asconfig.json defines the name for that build. Declaring it here would define it for all. */
const IS_TINY = isDefined(TINY_LIMITS);

/** Slots in the workspace's item buffer. */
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

/** Items or ids in one part of a batch query. A multiple of 32, so that a part has whole words of ids. */
export const PART_SIZE = IS_TINY ? 32 : 4096;

/** A join loses nothing by smaller parts, and threads share them more evenly. */
export const JOIN_PART_SIZE = IS_TINY ? 32 : 1024;

/** Rows in one part of a list of questions, each of which is a whole search. Their words must fit the least scratch. */
export const ROWS_PER_PART = IS_TINY ? 8 : 256;

/** The most of those rows whose cells are planned at once. */
export const PLANNED_AT_ONCE = IS_TINY ? 4 : 64;

/** The most items that a survey looks at. They must fit the item buffer. */
export const SURVEY_SAMPLE = IS_TINY ? 32 : 128;

/** The most slots that a scan prefilters at once. One from each word of 32 must fit the item buffer. */
export const SCAN_BATCH = 32 * BUFFER_SLOTS;

/** The most slots that a walk tests at once, so that a shrinking bound or a limit stops it in time. */
export const LONGEST_RANGE = IS_TINY ? 12 : 256;

/** The most ranges of slots that a walk collects before it has them tested. */
export const MAX_RANGES = IS_TINY ? 3 : 32;

/** Words that the outbox holds: a whole number of pairs and of cell records. */
export const OUTBOX_WORDS = IS_TINY ? 24 : 3072;

/** Pairs that are found before they are passed on. */
export const PAIR_BATCH = IS_TINY ? 5 : 1024;

/** The fewest and the most words that are spilled at a time. Powers of two. */
export const SHORTEST_CHUNK = IS_TINY ? 4 : 16;
export const LONGEST_CHUNK = 256;

/** Slots that a grid's join takes at a time. */
export const BUCKET_BATCH = IS_TINY ? 8 : 256;

/** The tiles that it lists before it tests them. Those of one more quad must fit the candidates as well. */
export const TILE_BATCH = BUFFER_SLOTS / 2;

/** The most rows of cells that a grid's join looks at for one item. */
export const MAX_JOIN_ROWS = 64;

/** A grid's bucket with more items than this goes to its tree. */
export const MAX_BUCKET = IS_TINY ? 9 : 256;

/** No path in a tree is longer: an octree's two nodes for each halving of float32's range, then a k-d tree's. */
export const MAX_DEPTH = 640;

/** Among fewer items than this, none can have enough neighbours for a sample to refuse their pairs. */
export const SMALLEST_HEAP = IS_TINY ? 20 : 23_170;
