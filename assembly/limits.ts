// The kernel's internal limits. One checked build makes them tiny, so that small tests reach every one.

/** asconfig.json defines the name for that build. Declaring it here would define it for all. */
const IS_TINY = isDefined(TINY_LIMITS);

/** Slots past the structure's own, where items from elsewhere are lined up for the lane tests. */
export const STAGE = IS_TINY ? 64 : 512;

/** The most items that a whole-world query takes together. */
export const LARGEST_GROUP = IS_TINY ? 16 : 48;

/** The most items that a survey looks at. They must fit the stage. */
export const SURVEY_SAMPLE = IS_TINY ? 32 : 128;

/** The most ids that a scan sifts at once. One from each word of 32 must fit the stage. */
export const SCAN_BATCH = 32 * STAGE;

/** The longest range that a walk hands over at once, so that bounds shrink and limits stop it in time. */
export const LONGEST_RANGE = IS_TINY ? 12 : 256;

/** Words that the outbox holds: a whole number of pairs and of cell records. */
export const OUTBOX_WORDS = IS_TINY ? 24 : 3072;

/** Unsorted pairs that are found before they are posted. */
export const PAIR_BATCH = IS_TINY ? 5 : 512;

/** No more slots are joined between two looks at the room left for pairs. */
export const JOIN_STRETCH = IS_TINY ? 3 : 64;

/** Slots whose buckets a grid's join finds at a time. */
export const BUCKET_BATCH = IS_TINY ? 8 : 256;

/** Scratch arrays are at least this long, so that even a small index batches its work. */
export const LEAST_SCRATCH = STAGE;

/** A grid's bucket with more items than this goes to its tree. */
export const FULLEST_BUCKET = IS_TINY ? 9 : 256;

/** Where the count of a grid's walks starts. */
export const FIRST_STAMP = IS_TINY ? i32.MAX_VALUE - 3 : 0;
