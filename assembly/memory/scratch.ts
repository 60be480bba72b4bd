import { LEAST_SCRATCH } from '../limits';
import { Cursor, MARGIN } from './cursor';
import { Reals, Words } from './run';

/**
 * Working arrays, which hold nothing from one call to the next. Each has a word for every id, so
 * no query or build can run out; pages that are never touched cost nothing.
 */
@unmanaged
export class Scratch {
  unit: i32;
  keys: Words;
  ids: Words;
  spareKeys: Words;
  spareIds: Words;
  buckets: Words;
  /** Eight units, for builds and for whole-world queries, which use the arrays above row by row. */
  bench: Words;

  layOut(cursor: Cursor, capacity: i32): void {
    const unit = (this.unit = max((capacity + 7) & ~7, LEAST_SCRATCH));
    this.keys = cursor.words(unit);
    this.ids = cursor.words(unit);
    this.spareKeys = cursor.words(unit);
    this.spareIds = cursor.words(unit);
    this.buckets = cursor.words(unit);
    this.bench = cursor.words(4 * this.quarterLength);
  }

  @inline get quarterLength(): i32 {
    return 2 * this.unit + 2 * MARGIN;
  }

  /** One of four arrays of two units that the bench divides into. */
  @inline quarter(which: i32): Words {
    return this.bench.from(which * this.quarterLength);
  }

  /** Where a build lists slots in the order that it wants them. */
  @inline get order(): Words {
    return this.quarter(0);
  }

  /** The points of `nearestEach`, which no build disturbs. */
  @inline get probes(): Reals {
    return changetype<Reals>(this.quarter(2));
  }

  @inline get probeRoom(): i32 {
    return this.unit >> 1;
  }

  /** Where a column waits while it is rearranged. */
  @inline get siding(): Words {
    return this.quarter(1);
  }
}
