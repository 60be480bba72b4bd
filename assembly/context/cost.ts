// What a batch has cost one thread. These are whole numbers, which float64 adds exactly and so in any order.

import { Limit } from '../protocol';

@unmanaged
export class Cost {
  tested: f64;
  /** Steps beyond what the answers were worth; negative if they came cheaply. */
  waste: f64;
  /** Ids in pairs that wait to be sorted, or terms of sums. The bindings do not see those, and so cannot refuse too many. */
  found: f64;

  /** A thread that has found too many by itself gives up. */
  @inline get isAffordable(): bool {
    return this.found <= 2.0 * Limit.Results;
  }

  @inline clear(): void {
    this.tested = this.waste = this.found = 0;
  }

  @inline add(other: Cost): void {
    this.tested += other.tested;
    this.waste += other.waste;
    this.found += other.found;
  }
}
