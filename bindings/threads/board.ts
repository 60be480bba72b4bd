// The memory that threads share, in which a *job* is the parts of one batch.
//
// The caller writes the *board*: the job, and a snapshot of all that its parts read. Each helper writes only its own *tray*,
// and a part's claim. So a helper that wakes late, at any point, can spoil nothing that the caller will look at.

/** The snapshot is taken in chunks of this many words, so that the views of them can be kept. */
export const CHUNK = 2048;

/** The words of `control`. */
export const enum Control {
  /** The number of the open job, or else CLOSED or RETIRED. Helpers sleep on it. */
  Job,
  /** The chunks that have been written so far, and whether they and the questions are all there. */
  Chunks,
  IsComplete,
  Kind,
  Parts,
  /** How many of the outbox's arrays the job uses. */
  Arrays,
  /** The start and end of the block that is searched, and for `against` of the one whose items ask. */
  Start,
  End,
  ProbesStart,
  ProbesEnd,
  Mask,
  RowMask,
  Length,
}

export const CLOSED = 0;
/** There will be no more jobs on this board. */
export const RETIRED = -1;

/** A claim is its job's number times OWNERS, plus one of these. Helpers are numbered on from the first. */
export const enum Owner {
  Nobody,
  Caller,
  FirstHelper,
}

export const OWNERS = 128;

/** The words of a tray's entry for a part. One more entry, after the last part's, is for the helper's sums. */
export const enum Entry {
  /** Written last: the job's number, or its negative if the helper gave up. */
  Job,
  FirstSheet,
  EndSheet,
  Cost,
  Length = 8,
}

/** What a board and its trays have space for. */
export interface Sizes {
  chunks: number;
  parts: number;
  questionWords: number;
  /** A tray's *sheet* holds a copy of one of the outbox's arrays. */
  sheets: number;
  sheetWords: number;
}

/** In words. */
const CACHE_LINE = 16;

/** Returns a function that gives each array in turn, on a cache line of its own. */
function carve(buffer: SharedArrayBuffer): (length: number) => Int32Array {
  let at = 0;
  return (length) => {
    const array = new Int32Array(buffer, 4 * at, length);
    at += CACHE_LINE * Math.ceil(length / CACHE_LINE);
    return array;
  };
}

/** With a line more for each array, for `carve` to align it. */
function allocate(words: number, arrays: number): SharedArrayBuffer {
  return new SharedArrayBuffer(4 * (words + arrays * CACHE_LINE));
}

export class Board {
  readonly sizes: Sizes;
  readonly buffer: SharedArrayBuffer;
  readonly control: Int32Array;
  readonly claims: Int32Array;
  /** Which chunk of its memory each is; complemented if that is the probes' memory. */
  readonly places: Int32Array;
  readonly questions: Int32Array;
  readonly snapshot: Int32Array;

  constructor(sizes: Sizes, buffer?: SharedArrayBuffer) {
    const { chunks, parts, questionWords } = (this.sizes = sizes);
    this.buffer = buffer ?? allocate(Control.Length + parts + chunks + questionWords + chunks * CHUNK, 5);
    const take = carve(this.buffer);
    this.control = take(Control.Length);
    this.claims = take(parts);
    this.places = take(chunks);
    this.questions = take(questionWords);
    this.snapshot = take(chunks * CHUNK);
  }
}

export class Tray {
  readonly buffer: SharedArrayBuffer;
  /** One word: the most sheets that a job has needed, or tried to take. */
  readonly mostWanted: Int32Array;
  readonly entries: Int32Array;
  /** At twice the first sheet of each delivery: its counts of words and of heads. */
  readonly counts: Int32Array;
  readonly sheets: Uint32Array[];

  constructor({ parts, sheets, sheetWords }: Sizes, buffer?: SharedArrayBuffer) {
    const entryWords = (parts + 1) * Entry.Length;
    this.buffer = buffer ?? allocate(1 + entryWords + sheets * (2 + sheetWords), 3 + sheets);
    const take = carve(this.buffer);
    this.mostWanted = take(1);
    this.entries = take(entryWords);
    this.counts = take(2 * sheets);
    this.sheets = Array.from({ length: sheets }, () => take(sheetWords)).map(
      ({ buffer, byteOffset }) => new Uint32Array(buffer, byteOffset, sheetWords),
    );
  }
}

/** What tells a helper of a new board. */
export type Assignment = [sizes: Sizes, board: SharedArrayBuffer, tray: SharedArrayBuffer, owner: number];
