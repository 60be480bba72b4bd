// Finding an arena with room, without keeping many alive: one must be collected once its owners are dropped.

import { ALONE, LEAST_SHARED } from './arena-size.js';
import type { Space } from './space.js';

// A weak reference keeps its target alive until the current job ends, so a long loop would keep every arena
// that had one. They are given only to arenas with much free space, and only to so many.
const LEAST_FREE_SHARE_FOR_WEAK = 0.125;
const MOST_WEAK = 24;

/** An arena that was made for one block is not given to another that is smaller by more than this factor. */
const MOST_EXCESS = 2.5;

/**
 * Of each size class, two arenas are held strongly, or one of those that are not shared. Others are held weakly if
 * they have much free space, and otherwise forgotten until a block in them is released.
 */
export class Vacancies<Arena extends { readonly space: Space }> {
  /** For each class: the last to have gained free space, and of the others the one that could give the largest block. */
  private held: Arena[][] = [];
  /** By space, so that looking for room keeps no arena alive. */
  private readonly weak = new Map<Space, WeakRef<Arena>>();

  /** The arenas that may have room for this many bytes, of which so many are a block, best first. */
  *candidates(sizeClass: number, bytes: number, blockBytes: number): Generator<Arena> {
    if (sizeClass === ALONE) {
      const spare = this.spareFor(bytes);
      // It is either taken or of no use, and must not be held in either case.
      this.held[ALONE] = [];
      if (spare) yield spare;
      return;
    }
    const [latest, roomiest] = this.held[sizeClass] ?? [];
    if (latest) yield latest;
    for (const [space, reference] of this.weak) {
      if (space.sizeClass !== sizeClass || space.isWorn || space.free.largestBytes < blockBytes) continue;
      const arena = reference.deref();
      if (arena) yield arena;
      else this.weak.delete(space);
    }
    if (roomiest) yield roomiest;
  }

  /** The empty arena that is not for sharing, if a block of this size is large enough for it. */
  spareFor(bytes: number): Arena | undefined {
    return this.held[ALONE]?.find(({ space }) => space.bytes < MOST_EXCESS * bytes);
  }

  holds(arena: Arena): boolean {
    return this.held[arena.space.sizeClass]?.includes(arena);
  }

  /** Notes that an arena has gained free space. */
  add(arena: Arena): void {
    const { sizeClass, isWorn } = arena.space;
    if (sizeClass === ALONE) this.held[ALONE] = [arena];
    else if (!isWorn) {
      const [roomiest, ...rest] = (this.held[sizeClass] ?? [])
        .filter((other) => other !== arena)
        .sort((a, b) => b.space.free.largestBytes - a.space.free.largestBytes);
      this.held[sizeClass] = roomiest ? [arena, roomiest] : [arena];
      for (const other of rest) this.holdWeakly(other);
    }
  }

  /** Lets go of the arenas that have no owner, but for the smallest. */
  dropEmpty(): void {
    this.held = this.held.map((arenas) =>
      arenas.filter(({ space }) => space.ownedBytes || space.bytes <= LEAST_SHARED),
    );
  }

  /** Only for a finalizer, whose job is its own: otherwise they might still be holding their arenas. */
  dropUselessReferences(): void {
    for (const space of this.weak.keys()) if (!isWorthFinding(space)) this.weak.delete(space);
  }

  private holdWeakly(arena: Arena): void {
    const { weak } = this;
    const { space } = arena;
    if (typeof WeakRef === 'undefined' || weak.has(space) || !isWorthFinding(space)) return;
    if (weak.size === MOST_WEAK) weak.forEach((reference, key) => reference.deref() ?? weak.delete(key));
    if (weak.size < MOST_WEAK) weak.set(space, new WeakRef(arena));
  }
}

function isWorthFinding({ ownedBytes, isWorn, free, bytes }: Space): boolean {
  return ownedBytes > 0 && !isWorn && free.totalBytes >= LEAST_FREE_SHARE_FOR_WEAK * bytes;
}
