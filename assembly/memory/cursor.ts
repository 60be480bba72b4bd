import { GUARD_BYTES, Guards } from './guards';
import { Reals, Words } from './run';

/** Words left free on each side of an array, for whole-vector loads and stores and for the sort's sentinels. */
export const MARGIN = 32;

/**
 * Deals out an index's block. Layout runs twice, first only to add up the bytes, so it may store
 * addresses but must not write through them.
 */
@unmanaged
export class Cursor {
  /** A float, so that a block too large for the address space still reports its size. */
  at: f64;
  guards: Guards;

  @inline private get address(): usize {
    return <usize>(<i32>min(this.at, <f64>i32.MAX_VALUE));
  }

  bytes(count: f64): usize {
    const start = this.address;
    this.at += ceil(count / 64) * 64;
    if (GUARD_BYTES) this.guards.add(this.address);
    this.at += GUARD_BYTES;
    return start;
  }

  words(count: i32): Words {
    return changetype<Words>(this.bytes(4.0 * <f64>(count + 2 * MARGIN))).from(MARGIN);
  }

  reals(count: i32): Reals {
    return changetype<Reals>(this.words(count));
  }
}
