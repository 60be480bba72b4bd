// Pairs that have been found, and not yet passed on.

import { I, LANES } from 'lanes';
import { PAIR_BATCH } from '../base/limits';
import { Words } from '../base/pointer';

/**
 * Its arrays are the candidates' spare ones, so it must be empty while they are sorted. On top of a batch they have space
 * for all of one item's pairs, or one step of a grid's join, so `isFull` is looked at only between those.
 */
@unmanaged
export class PairBuffer {
  count: i32;
  firsts: Words;
  seconds: Words;
  /** What becomes of the pairs. */
  consume: () => void;
  /** Whether each pair still needs its lower id put first. */
  isUnordered: bool;
  /** Pairs since it was opened. The count stops short of overflow. */
  total: i32;

  open(consume: () => void, isUnordered: bool): void {
    this.consume = consume;
    this.isUnordered = isUnordered;
    this.count = this.total = 0;
  }

  @inline get isFull(): bool {
    return this.count >= PAIR_BATCH;
  }

  flush(): void {
    const firsts = this.firsts;
    const seconds = this.seconds;
    const count = this.count;
    for (let i = 0; i < count && this.isUnordered; i += LANES) {
      const a = I.load(firsts.at(i));
      const b = I.load(seconds.at(i));
      I.store(firsts.at(i), I.min(a, b));
      I.store(seconds.at(i), I.max(a, b));
    }
    this.total = min(this.total + count, 1 << 30);
    this.consume();
    this.count = 0;
  }

  @inline flushIfFull(): void {
    if (this.isFull) this.flush();
  }
}
