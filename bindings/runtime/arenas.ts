// Where indexes and trackers get their memory. Growing a WebAssembly memory would detach every view of it, so none
// ever grows; and Chromium allows only about 124 at once, so small blocks share one.

import { Measure } from '../../assembly/protocol.js';
import { type Instantiate, type Kernel, PAGE } from '../abi/kernel.js';
import { ALONE, Demand, LEAST_SHARED, MIB, sizeClassOf } from './arena-size.js';
import { type Allocation, Arena, NOTHING, type Need } from './arena.js';
import { Reprieves } from './reprieves.js';
import type { Space } from './space.js';
import { Vacancies } from './vacancies.js';

/** Addresses stay below 2 GiB, so that the JavaScript backend can hold them in signed integers. */
const MOST_BYTES = 2048 * MIB - PAGE;

/** More than a context with the least scratch takes. */
const LEAST_CONTEXT = MIB / 2;

function registry<T>(cleanUp: (held: T) => void): FinalizationRegistry<T> | undefined {
  return typeof FinalizationRegistry === 'undefined' ? undefined : new FinalizationRegistry(cleanUp);
}

/** The arenas of one `load`. */
export class Arenas {
  readonly instantiate: Instantiate;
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
    const first = this.create(MIB + this.threads * LEAST_CONTEXT, 0, this.threads);
    this.measurer = first.kernel;
    if (first.fitContexts(NOTHING)) return;
    const larger = this.createFor(NOTHING, false);
    larger.fitContexts(NOTHING);
    this.measurer = larger.kernel;
  }

  /** For the index that an argument block describes. */
  measure(options: Int32Array): Need {
    const { exports, context, ints } = this.measurer;
    ints.set(options);
    return {
      block: exports.measure(context, Measure.Block),
      arrays: exports.measure(context, Measure.Arrays),
      listLength: exports.measure(context, Measure.ListLength),
      stackLength: exports.measure(context, Measure.StackLength),
    };
  }

  /** What a block takes with its arrays, and with the scratch that it needs on one thread. Blocks in one arena share that. */
  bytesOf(need: Need): number {
    return this.leastFor(need, 1) - this.leastFor(NOTHING, 1);
  }

  /** The block is released when `owner` is collected, if not before. `name` and `remedy` go in the message if it is too large. */
  allocate(owner: object, need: Need, name: string, remedy: string): Allocation {
    const bytes = this.bytesOf(need);
    if (this.leastFor(need, 1) > MOST_BYTES)
      throw new RangeError(
        `${name} would need ${Math.ceil(bytes / MIB)} MiB, but must stay under 2 GiB: ${remedy}`,
      );
    let replacesWorn = false;
    for (const arena of this.vacancies.candidates(sizeClassOf(bytes), bytes, need.block)) {
      const allocation = this.take(arena, owner, need);
      if (allocation) return allocation;
      replacesWorn ||= !arena.space.ownedBytes && arena.space.bytes >= bytes;
    }
    return this.take(this.createFor(need, replacesWorn), owner, need)!;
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
    allocation.arena.mayRenew = false;
    this.release(allocation);
  }

  /**
   * Lets a large index with these options have a disposed one's arrays too, by detaching them. New pages would add
   * a third to the time of a `restore`.
   */
  renewFor(options: Int32Array): void {
    const bytes = this.bytesOf(this.measure(options));
    const spare = this.vacancies.spareFor(bytes);
    if (spare?.mayRenew && sizeClassOf(bytes) === ALONE && spare.space.bytes >= bytes) spare.renew();
  }

  /** The most that any job may have from now on. */
  get threads(): number {
    return this.instantiate.team?.contexts ?? 1;
  }

  /** The bytes of an arena that has just room for one block. */
  private leastFor({ block, arrays, listLength, stackLength }: Need, threads: number): number {
    const { exports } = this.measurer;
    return exports.heapBase() + block + arrays + exports.measureContexts(listLength, stackLength, threads);
  }

  private take(arena: Arena, owner: object, need: Need): Allocation | undefined {
    const { space } = arena;
    this.demands[space.sizeClass].count(space, -1);
    const allocation = arena.take(need);
    this.demands[space.sizeClass].count(space, 1);
    if (!allocation) return undefined;
    arena.dropped?.register(owner, allocation, allocation);
    if (arena.dropped) this.reprieves.grant(arena, allocation, owner);
    return allocation;
  }

  private createFor(need: Need, replacesWorn: boolean): Arena {
    const bytes = this.bytesOf(need);
    const sizeClass = sizeClassOf(bytes);
    const least = this.leastFor(need, 1);
    const room = Math.max(this.demands[sizeClass].roomFor(bytes, replacesWorn), least);
    // An index that is near the limit has fewer threads.
    let { threads } = this;
    while (this.leastFor(need, threads) > MOST_BYTES) threads--;
    try {
      return this.create(
        Math.min(room + this.leastFor(need, threads) - least, MOST_BYTES),
        sizeClass,
        threads,
      );
    } catch {
      // A phone has little address space, even for pages that are never touched.
      this.vacancies.dropEmpty();
    }
    try {
      return this.create(least, sizeClass, 1);
    } catch (cause) {
      // Firefox throws a bare string.
      throw new RangeError(
        `the platform would not give the ${Math.ceil(least / MIB)} MiB of memory that this capacity needs (${cause})`,
        { cause },
      );
    }
  }

  private create(bytes: number, sizeClass: number, threads: number): Arena {
    const arena = new Arena(this.instantiate, bytes, sizeClass, threads);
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
