// Where indexes get their memory. Growing a WebAssembly memory would detach every view of it, so none
// ever grows; and Chromium allows only about 124 at once, so small indexes share one.

import { type Extent, FreeList } from './free-list.js';
import { type Instantiate, Kernel, PAGE } from './kernel.js';
import type { Team } from './threads/team.js';

const MIB = 2 ** 20;

/** Addresses stay below 2 GiB, so that the JavaScript backend can hold them in signed integers. */
const MOST_BYTES = 2048 * MIB - PAGE;

const BLOCK_ALIGNMENT = 64;

// Shared arenas double from the first size to the last, but always have room for a few blocks like the one
// that they are made for. A block larger than that of some 100,000 points gets its own.
const FIRST_SHARED = MIB;
const LAST_SHARED = 64 * MIB;
const LEAST_BLOCKS = 4;
const LARGEST_SHARED_BLOCK = 20 * MIB;
/** Above any shared arena. A larger one is reused only by a block of about its size, and only until it is collected. */
const LARGEST_REUSED = LEAST_BLOCKS * (LARGEST_SHARED_BLOCK + MIB);

// A weak reference keeps its target alive until the current job ends, so a long loop would keep every arena
// that had one. They are given only to arenas with much free space, and only to so many.
const LEAST_FREE_SHARE_FOR_WEAK = 0.25;
const MOST_WEAK = 24;

export interface Allocation extends Extent {
  arena: Arena;
  /** Whether it has had an owner, and may not be zero. */
  isRecycled: boolean;
  /** Whether the arena was made for it alone. */
  isDedicated: boolean;
}

/** One fixed-size memory with its instance. */
class Arena {
  readonly kernel: Kernel;
  readonly free = new FreeList();
  /** No byte from here on has had an owner. */
  private untouched = 0;

  constructor(instantiate: Instantiate, bytes: number) {
    this.kernel = new Kernel(instantiate, Math.ceil(bytes / PAGE));
    this.free.add(this.kernel.heapBase, this.kernel.buffer.byteLength);
  }

  take(bytes: number, isDedicated = false): Allocation | undefined {
    const start = this.free.take(bytes);
    if (start === undefined) return undefined;
    const isRecycled = start < this.untouched;
    this.untouched = Math.max(this.untouched, start + bytes);
    return { arena: this, start, end: start + bytes, isRecycled, isDedicated };
  }
}

/**
 * The arenas of one `load`. An arena must be collected once its indexes are dropped, so only two are held
 * here strongly. Others are held weakly if they have much free space, and otherwise forgotten until a block
 * in them is released.
 */
export class Arenas {
  readonly instantiate: Instantiate;
  /** The other threads of this `load`, while it has any. */
  team: Team | undefined = undefined;
  /** The last to have gained free space. */
  private latest: Arena;
  /** Of the others, the one that could give the largest block. */
  private roomiest: Arena;
  /** By free list, so that looking for space keeps no arena alive. */
  private readonly weak = new Map<FreeList, WeakRef<Arena>>();
  /** One that is too large to share, for reuse whenever it is free. It is replaced only once it has been collected. */
  private spare: WeakRef<Arena> | undefined = undefined;
  private sharedBytes = FIRST_SHARED;

  constructor(instantiate: Instantiate) {
    this.instantiate = instantiate;
    this.latest = this.roomiest = new Arena(instantiate, FIRST_SHARED);
  }

  /** The bytes of the block for the index that an argument block describes. */
  measure(options: Int32Array): [block: number, arrays: number] {
    return this.latest.kernel.measure(options);
  }

  /** `bytes` is a multiple of 64. The other two go in the message if that is too many. */
  allocate(bytes: number, owner: string, remedy: string): Allocation {
    const leastArena = this.latest.kernel.heapBase + bytes;
    if (leastArena > MOST_BYTES)
      throw new RangeError(
        `${owner} would need ${Math.ceil(bytes / MIB)} MiB, but must stay under 2 GiB: ${remedy}`,
      );
    const allocation = this.latest.take(bytes) ?? this.takeFromWeak(bytes) ?? this.roomiest.take(bytes);
    if (allocation) return allocation;
    if (bytes > LARGEST_SHARED_BLOCK)
      return this.takeSpare(bytes) ?? this.create(leastArena).take(bytes, true)!;

    this.sharedBytes = Math.min(Math.max(2 * this.sharedBytes, LEAST_BLOCKS * bytes), LAST_SHARED);
    const arena = this.create(Math.max(this.sharedBytes, LEAST_BLOCKS * leastArena));
    this.remember(arena);
    return arena.take(bytes)!;
  }

  release({ arena, start, end }: Allocation): void {
    arena.free.add(start, end);
    if (arena.kernel.buffer.byteLength <= LARGEST_REUSED) this.remember(arena);
    else if (typeof WeakRef !== 'undefined' && !this.spare?.deref()) this.spare = new WeakRef(arena);
  }

  /**
   * Releases all of an allocation from the address `from` on. Returns the rest, if that must be released
   * later: a dedicated arena is better left whole, to be collected.
   */
  releaseTail(allocation: Allocation, from: number): Allocation | undefined {
    if (allocation.isDedicated) return undefined;
    const split = Math.ceil(from / BLOCK_ALIGNMENT) * BLOCK_ALIGNMENT;
    this.release({ ...allocation, start: split });
    return { ...allocation, end: split };
  }

  private takeSpare(bytes: number): Allocation | undefined {
    const spare = this.spare?.deref();
    return spare && spare.free.totalBytes < 2 * bytes ? spare.take(bytes, true) : undefined;
  }

  private takeFromWeak(bytes: number): Allocation | undefined {
    for (const [free, reference] of this.weak) {
      if (free.largestBytes < bytes) continue;
      const arena = reference.deref();
      if (arena) return arena.take(bytes);
      this.weak.delete(free);
    }
    return undefined;
  }

  private remember(arena: Arena): void {
    const { latest, roomiest } = this;
    if (arena === latest) return;
    this.latest = arena;
    if (roomiest === arena || roomiest === latest) this.roomiest = latest;
    else if (latest.free.largestBytes < roomiest.free.largestBytes) this.holdWeakly(latest);
    else {
      this.roomiest = latest;
      this.holdWeakly(roomiest);
    }
  }

  private holdWeakly(arena: Arena): void {
    const { weak } = this;
    const { free } = arena;
    const isMostlyFull = free.totalBytes < LEAST_FREE_SHARE_FOR_WEAK * arena.kernel.buffer.byteLength;
    if (typeof WeakRef === 'undefined' || weak.has(free) || isMostlyFull) return;
    if (weak.size === MOST_WEAK) weak.forEach((reference, key) => reference.deref() ?? weak.delete(key));
    if (weak.size < MOST_WEAK) weak.set(free, new WeakRef(arena));
  }

  private create(bytes: number): Arena {
    try {
      return new Arena(this.instantiate, bytes);
    } catch (cause) {
      // Firefox throws a bare string.
      throw new RangeError(
        `the platform would not give the ${Math.ceil(bytes / MIB)} MiB of memory that this capacity needs (${cause})`,
        { cause },
      );
    }
  }
}
