// Dividing an index's block into regions.

import { GUARD_BYTES } from './guards';
import { Words, words } from './pointer';

/** Words left free on each side of an array, for whole-vector loads and stores and for the sort's sentinels. */
export const MARGIN = 32;

const MAX_GUARDS = 31;

/** The space for an allocator and its list of guards. */
export const ALLOCATOR_BYTES = offsetof<Allocator>() + (ASC_NO_ASSERT ? 0 : 4 * MAX_GUARDS);

/**
 * A bump allocator. A block is laid out twice, the first time only to learn its size, so those who allocate may
 * store addresses but must not write through them.
 */
@unmanaged
export class Allocator {
  /** A float, so that a block too large for the address space still reports its size. */
  next: f64;
  guardCount: i32;

  /** The address of each region's guard. They follow the struct. */
  @inline get guards(): Words {
    return words(changetype<usize>(this) + offsetof<Allocator>());
  }

  @inline get address(): usize {
    return <usize>(<i32>min(this.next, <f64>i32.MAX_VALUE));
  }

  /** A region that starts on a cache line. */
  bytes(count: f64): usize {
    const start = this.address;
    this.next += ceil(count / 64) * 64;
    if (GUARD_BYTES) {
      assert(this.guardCount < MAX_GUARDS);
      this.guards[this.guardCount++] = <i32>this.address;
      this.next += GUARD_BYTES;
    }
    return start;
  }

  /** An array with a margin on each side. */
  words(count: i32): Words {
    return words(this.bytes(4.0 * <f64>(count + 2 * MARGIN))).from(MARGIN);
  }
}
