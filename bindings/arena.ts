// Where indexes get their memory. Growing a WebAssembly memory would detach every view of it, so none
// ever grows; and Chromium allows only about 124 at once, so small indexes share one.

import { Area } from '../assembly/protocol.js';
import { type Instantiate, Kernel, PAGE } from './kernel.js';

const MIB = 2 ** 20;

/** Addresses stay below 2 GiB, so that the JavaScript backend can hold them in signed integers. */
const MOST_BYTES = 2048 * MIB - PAGE;

// Shared arenas double from the first size to the last. A block that is not small beside that gets its own.
const FIRST_SHARED = MIB;
const LAST_SHARED = 64 * MIB;
const LARGEST_SHARER = LAST_SHARED / 4;

/** Only so many arenas are remembered for their free space. Any other is collected with its last index. */
const MOST_OPEN = 3;

/** The kernel's own data lies before the blocks. */
const STATIC_BYTES = 4 * PAGE;

interface Stretch {
  start: number;
  end: number;
}

export interface Allocation extends Stretch {
  arena: Arena;
  /** Whether it has had an owner, and may not be zero. */
  isRecycled: boolean;
}

/** One fixed-size memory with its instance. */
export class Arena {
  readonly kernel: Kernel;
  /** In address order, and never adjacent. */
  readonly #free: Stretch[];
  #untouched: number;

  constructor(instantiate: Instantiate, bytes: number) {
    this.kernel = new Kernel(instantiate, Math.ceil(bytes / PAGE));
    this.#untouched = this.kernel.exports.address(0, Area.Heap);
    this.#free = [{ start: this.#untouched, end: this.kernel.buffer.byteLength }];
  }

  take(bytes: number): Allocation | undefined {
    const place = this.#free.findIndex(({ start, end }) => end - start >= bytes);
    if (place < 0) return undefined;
    const stretch = this.#free[place];
    const { start } = stretch;
    const isRecycled = start < this.#untouched;
    stretch.start += bytes;
    this.#untouched = Math.max(this.#untouched, stretch.start);
    if (stretch.start === stretch.end) this.#free.splice(place, 1);
    return { arena: this, start, end: start + bytes, isRecycled };
  }

  give({ start, end }: Stretch): void {
    const free = this.#free;
    let place = free.findIndex((stretch) => stretch.start >= end);
    if (place < 0) place = free.length;
    if (free[place]?.start === end) end = free.splice(place, 1)[0].end;
    if (free[place - 1]?.end === start) free[place - 1].end = end;
    else free.splice(place, 0, { start, end });
  }
}

export class Arenas {
  readonly #instantiate: Instantiate;
  /** Most recently useful first. */
  #open: Arena[];
  #sharedBytes = FIRST_SHARED;

  constructor(instantiate: Instantiate) {
    this.#instantiate = instantiate;
    this.#open = [new Arena(instantiate, FIRST_SHARED)];
  }

  /** A block for the index that an argument block describes. */
  allocate(options: Int32Array): Allocation {
    const { kernel } = this.#open[0];
    kernel.ints.set(options);
    const bytes = kernel.exports.measure();
    if (bytes + STATIC_BYTES > MOST_BYTES) {
      throw new RangeError(
        `the index would need ${Math.ceil(bytes / MIB)} MiB, but must stay under 2 GiB: lower its capacity or stride`,
      );
    }
    for (const arena of this.#open) {
      const allocation = arena.take(bytes);
      if (allocation) return allocation;
    }

    const isShared = bytes <= LARGEST_SHARER;
    if (isShared) this.#sharedBytes = Math.min(Math.max(2 * this.#sharedBytes, 4 * bytes), LAST_SHARED);
    const arena = this.#create(isShared ? this.#sharedBytes : bytes + STATIC_BYTES);
    if (isShared) this.#remember(arena);
    return arena.take(bytes)!;
  }

  release(allocation: Allocation): void {
    const { arena } = allocation;
    arena.give(allocation);
    if (arena.kernel.buffer.byteLength <= LAST_SHARED) this.#remember(arena);
  }

  #remember(arena: Arena): void {
    if (this.#open[0] !== arena)
      this.#open = [arena, ...this.#open.filter((other) => other !== arena)].slice(0, MOST_OPEN);
  }

  #create(bytes: number): Arena {
    try {
      return new Arena(this.#instantiate, bytes);
    } catch (cause) {
      // Firefox throws a bare string.
      throw new RangeError(
        `the platform would not give the ${Math.ceil(bytes / MIB)} MiB of memory that this capacity needs (${cause})`,
        { cause },
      );
    }
  }
}
