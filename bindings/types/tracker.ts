/// <reference lib="esnext.disposable" preserve="true" />

// A tracker, as its users see it.

import type { Hits, Neighborhoods, Pairs } from '../results/results.js';

export type Trackable = Hits | Pairs | Neighborhoods;

/** Which place of an id is meant: the first or second of a pair, or the number of a row. */
export type Side = 'a' | 'b' | 'row';

/** Both are in order of id within a row, have no distances, and last until the next `track`. */
export interface Changes<Result extends Trackable> {
  readonly entered: Result;
  readonly left: Result;
}

export interface TrackOptions {
  /** For results with distances: an item enters only when it is this near, and stays until it is gone from the result. */
  enterDistance?: number;
}

export interface Tracker {
  /** Compares a result, sorted or not, with the last. All must be of one class. At first everything has entered. */
  track<Result extends Trackable>(result: Result, options?: TrackOptions): Changes<Result>;
  /**
   * Says that an id now names something else: the next `track` reports it as left, and as entered if it is still there.
   * With no `side`, that is wherever it is an item: on either side of a pair, or in any row.
   */
  forget(id: number, side?: Side): void;
  /**
   * Makes this tracker remember just what `other` does, `forget`s included, as for a rollback. The two share nothing
   * afterwards, and may be of different loads.
   */
  copy(other: Tracker): void;
  /** Starts afresh, with any class of result. */
  clear(): void;
  /** Makes the memory reusable at once. Optional: a tracker that is dropped is garbage-collected. */
  dispose(): void;
  /** `dispose`, for `using`. */
  [Symbol.dispose](): void;
}
