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

/** A claim is its job's number times `Count`, plus one of these. Helpers are numbered on from the first. */
export const enum Owner {
  Nobody,
  Caller,
  FirstHelper,
  Count = 128,
}

/** The words of a tray's entry for a part. One more entry, after the last part's, is for the helper's sums. */
export const enum Entry {
  /** Written last: the job's number, or its negative if the helper gave up. */
  Job,
  FirstPage,
  EndPage,
  Cost,
  Length = 8,
}

/** How many of each a board and its trays have space for. A page is as long as one of the outbox's arrays. */
export type Sizes = [chunks: number, parts: number, questionWords: number, pages: number, pageWords: number];

/** Returns a function that gives each array in turn, on a cache line of its own. */
function carve(buffer: SharedArrayBuffer): (length: number) => Int32Array {
  let at = 0;
  return (length) => {
    const array = new Int32Array(buffer, 4 * at, length);
    at += (length + 15) & -16;
    return array;
  };
}

/** With space for `carve` to align a few arrays. */
function allocate(words: number): SharedArrayBuffer {
  return new SharedArrayBuffer(4 * (words + 128));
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
    const [chunks, parts, questionWords] = (this.sizes = sizes);
    const take = carve((this.buffer = buffer ?? allocate(parts + questionWords + chunks * (CHUNK + 1))));
    this.control = take(Control.Length);
    this.claims = take(parts);
    this.places = take(chunks);
    this.questions = take(questionWords);
    this.snapshot = take(chunks * CHUNK);
  }
}

export class Tray {
  readonly buffer: SharedArrayBuffer;
  /** One word, which is set once the pages have run out. */
  readonly hasOverflowed: Int32Array;
  readonly entries: Int32Array;
  /** At twice the first page of each delivery: its counts of words and of heads. */
  readonly counts: Int32Array;
  readonly pages: Int32Array[];

  constructor([, parts, , pages, pageWords]: Sizes, buffer?: SharedArrayBuffer) {
    const entryWords = (parts + 1) * Entry.Length;
    const take = carve((this.buffer = buffer ?? allocate(entryWords + pages * (pageWords + 18))));
    this.hasOverflowed = take(1);
    this.entries = take(entryWords);
    this.counts = take(2 * pages);
    this.pages = Array.from({ length: pages }, () => take(pageWords));
  }
}

/** What tells a helper of a new board. */
export type Assignment = [sizes: Sizes, board: SharedArrayBuffer, tray: SharedArrayBuffer, owner: number];
