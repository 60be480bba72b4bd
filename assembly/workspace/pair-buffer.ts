// Pairs that have been found, and not yet passed on.

import { PAIR_BATCH } from '../base/limits';
import { Words } from '../base/pointer';

/**
 * Its arrays are the candidates' spare ones, so it must be empty while they are sorted. On top of a batch they have space
 * for all of one item's pairs, or those of some tiles of a grid's join, so `isFull` is looked at only between those.
 */
@unmanaged
export class PairBuffer {
  count: i32;
  firsts: Words;
  seconds: Words;
  /** What a join calls the item in each slot: its id, or for sums its place in their table. */
  names: Words;
  /** What becomes of the pairs. */
  consume: () => void;
  /** If only some are wanted, as when they are pairs of bounds that touch: what drops the others first. */
  narrow: (() => void) | null;
  /** Pairs in the running part, before any were dropped. It stops short of overflow, as does the next. */
  found: i32;
  /** Pairs passed on since it was opened. */
  total: i32;
  /** For a join under `between`: how many more pairs the running part has dropped than those it kept are worth. */
  excess: i32;

  open(consume: () => void): void {
    this.consume = consume;
    this.count = this.total = 0;
  }

  @inline get isFull(): bool {
    return this.count >= PAIR_BATCH;
  }

  flush(): void {
    const narrow = this.narrow;
    this.found = min(this.found + this.count, 1 << 30);
    if (narrow) narrow();
    this.pass();
  }

  @inline pass(): void {
    this.total = min(this.total + this.count, 1 << 30);
    this.consume();
    this.count = 0;
  }

  @inline flushIfFull(): void {
    if (this.isFull) this.flush();
  }
}
