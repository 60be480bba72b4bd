// Which blocks share an arena, and how large a new one is.

import type { Space } from './space.js';

export const MIB = 2 ** 20;

/** Blocks share only with others of their class, so that a small one never keeps a large one's memory alive. */
const LARGEST_OF_CLASS = [MIB / 2, 4 * MIB, 24 * MIB];

/** The class of a block that is larger than that of some 100,000 points, and has an arena to itself. */
export const ALONE = LARGEST_OF_CLASS.length;

export const LEAST_SHARED = 4 * MIB;
const MOST_SHARED = 64 * MIB;
/** The largest arenas have room for this many blocks, even if that takes them past MOST_SHARED. */
const LEAST_BLOCKS = 4;
const ARENAS_PER_DOUBLING = 4;

export function sizeClassOf(bytes: number): number {
  return LARGEST_OF_CLASS.filter((largest) => bytes > largest).length;
}

/** What the arenas of one size class hold, not counting those that have been collected. */
export class Demand {
  private ownedBytes = 0;
  private occupied = 0;

  /** Counts a space as it is now, or with -1 takes it out of the count. */
  count({ ownedBytes }: Space, sign: 1 | -1): void {
    this.ownedBytes += sign * ownedBytes;
    if (ownedBytes) this.occupied += sign;
  }

  /**
   * The room that a new arena should have, given the block that it is for. Arenas grow with what is in use, and
   * slowly with their number, which is limited. That they fill up with spent arrays is no reason to grow.
   */
  roomFor(bytes: number, replacesWorn: boolean): number {
    // With some to spare, the next owner can have the same block, whose pages are ready, and new arrays.
    const least = (replacesWorn ? 2 : 1.25) * bytes;
    if (sizeClassOf(bytes) === ALONE) return least;
    const wanted = this.ownedBytes + LEAST_SHARED * 2 ** (this.occupied / ARENAS_PER_DOUBLING);
    return Math.max(least, Math.min(wanted, Math.max(MOST_SHARED, LEAST_BLOCKS * bytes)));
  }
}
