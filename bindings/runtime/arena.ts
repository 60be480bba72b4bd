// Where indexes and trackers get their memory. Growing a WebAssembly memory would detach every view of it, so none
// ever grows; and Chromium allows only about 124 at once, so small blocks share one.

import { ALONE, Demand, LEAST_SHARED, MIB, sizeClassOf } from './arena-size.js';
import { type Instantiate, Kernel, PAGE } from '../abi/kernel.js';
import { renewableKernel } from './renewing.js';
import { Reprieves } from './reprieves.js';
import { type Place, Space } from './space.js';
import type { Team } from '../threads/team.js';
import { Vacancies } from './vacancies.js';

/** Addresses stay below 2 GiB, so that the JavaScript backend can hold them in signed integers. */
const MOST_BYTES = 2048 * MIB - PAGE;

/** One fixed-size memory with its instance. */
interface Arena {
  kernel: Kernel;
  readonly space: Space;
  /** Releases the blocks of owners that are dropped. It is the arena's own, so that it does not keep the arena alive. */
  dropped?: FinalizationRegistry<Allocation>;
  /** Only for one that is not shared: see renewing.ts. */
  renew?: () => Kernel;
}

export interface Allocation extends Place {
  arena: Arena;
}

function registry<T>(cleanUp: (held: T) => void): FinalizationRegistry<T> | undefined {
  return typeof FinalizationRegistry === 'undefined' ? undefined : new FinalizationRegistry(cleanUp);
}

/** The arenas of one `load`. */
export class Arenas {
  readonly instantiate: Instantiate;
  /** The other threads of this `load`, while it has any. */
  team: Team | undefined = undefined;
  /** That of the first arena, which is small. */
  private readonly measurer: Kernel;
  private readonly vacancies = new Vacancies<Arena>();
  private readonly reprieves = new Reprieves<Arena>();
  private readonly demands = Array.from({ length: ALONE + 1 }, () => new Demand());
  /** Hears of an arena that has been collected with its owners, or without a space just of a collection. */
  private readonly collected = registry<Space | undefined>((space) => {
    if (space) this.forget(space);
    else this.awaitsCollection = false;
    this.tidy();
  });
  private awaitsCollection = false;

  constructor(instantiate: Instantiate) {
    this.instantiate = instantiate;
    this.measurer = this.create(MIB, 0).kernel;
  }

  /** The bytes of the block and of the arrays, for the index that an argument block describes. */
  measure(options: Int32Array): [block: number, arrays: number] {
    return this.measurer.measure(options);
  }

  /**
   * Both sizes are multiples of 64. The block is released when `owner` is collected, if not before. `name` and
   * `remedy` go in the message if it is too large.
   */
  allocate(owner: object, blockBytes: number, arraysBytes: number, name: string, remedy: string): Allocation {
    const bytes = blockBytes + arraysBytes;
    if (this.measurer.heapBase + bytes > MOST_BYTES)
      throw new RangeError(
        `${name} would need ${Math.ceil(bytes / MIB)} MiB, but must stay under 2 GiB: ${remedy}`,
      );
    let replacesWorn = false;
    for (const arena of this.vacancies.candidates(sizeClassOf(bytes), bytes)) {
      const allocation = this.take(arena, owner, blockBytes, arraysBytes);
      if (allocation) return allocation;
      replacesWorn ||= !arena.space.ownedBytes && arena.space.bytes >= bytes;
    }
    return this.take(this.createFor(bytes, replacesWorn), owner, blockBytes, arraysBytes)!;
  }

  /** Makes the block reusable. The arrays are not. */
  release(allocation: Allocation): void {
    const { arena } = allocation;
    const { space } = arena;
    arena.dropped?.unregister(allocation);
    this.reprieves.end(arena, allocation);
    this.demands[space.sizeClass].count(space, -1);
    space.release(allocation);
    this.demands[space.sizeClass].count(space, 1);
    if (space.ownedBytes || space.bytes <= LEAST_SHARED) return this.vacancies.add(arena);

    // An empty arena waits for a new owner only until the next collection. If that cannot be known, the largest do not.
    if (this.collected || space.sizeClass !== ALONE) this.vacancies.add(arena);
    if (!this.awaitsCollection) this.collected?.register({}, undefined);
    this.awaitsCollection = true;
  }

  /** The same, when the arrays are still watched and so must not be detached. */
  releaseOutgrown(allocation: Allocation): void {
    allocation.arena.renew = undefined;
    this.release(allocation);
  }

  /**
   * Lets a large index with these options have a disposed one's arrays too, by detaching them. New pages would add
   * a third to the time of a `restore`.
   */
  renewFor(options: Int32Array): void {
    const [blockBytes, arraysBytes] = this.measure(options);
    const bytes = blockBytes + arraysBytes;
    const spare = this.vacancies.spareFor(bytes);
    if (!spare?.renew || sizeClassOf(bytes) !== ALONE || spare.space.bytes < bytes) return;
    spare.kernel = spare.renew();
    spare.space.renew();
  }

  private take(arena: Arena, owner: object, blockBytes: number, arraysBytes: number): Allocation | undefined {
    const { space } = arena;
    this.demands[space.sizeClass].count(space, -1);
    const place = space.take(blockBytes, arraysBytes);
    this.demands[space.sizeClass].count(space, 1);
    if (!place) return undefined;
    const allocation = { ...place, arena };
    arena.dropped?.register(owner, allocation, allocation);
    if (arena.dropped) this.reprieves.grant(arena, allocation, owner);
    return allocation;
  }

  private createFor(bytes: number, replacesWorn: boolean): Arena {
    const { heapBase } = this.measurer;
    const sizeClass = sizeClassOf(bytes);
    const least = heapBase + bytes;
    const room = this.demands[sizeClass].roomFor(bytes, replacesWorn);
    try {
      return this.create(Math.min(Math.max(room, least), MOST_BYTES), sizeClass);
    } catch {
      // A phone has little address space, even for pages that are never touched.
      this.vacancies.dropEmpty();
    }
    try {
      return this.create(least, sizeClass);
    } catch (cause) {
      // Firefox throws a bare string.
      throw new RangeError(
        `the platform would not give the ${Math.ceil(least / MIB)} MiB of memory that this capacity needs (${cause})`,
        { cause },
      );
    }
  }

  private create(bytes: number, sizeClass: number): Arena {
    const pages = Math.ceil(bytes / PAGE);
    const [kernel, renew] =
      sizeClass === ALONE ? renewableKernel(this.instantiate, pages) : [new Kernel(this.instantiate, pages)];
    const arena: Arena = {
      kernel,
      renew,
      space: new Space(kernel.heapBase, kernel.buffer.byteLength, sizeClass),
    };
    this.collected?.register(arena, arena.space);
    if (sizeClass === ALONE) return arena;
    arena.dropped = registry((allocation) => {
      this.release(allocation);
      this.tidy();
    });
    // In this order, since the arena that this one displaces may come straight back with an outgrown block.
    this.reprieves.noteNewArena((other) => this.vacancies.holds(other));
    this.vacancies.add(arena);
    return arena;
  }

  private forget(space: Space): void {
    this.demands[space.sizeClass].count(space, -1);
    space.ownedBytes = 0;
  }

  private tidy(): void {
    this.vacancies.dropEmpty();
    this.vacancies.dropUselessReferences();
  }
}
