// What a scan remembers between queries so as to read fewer items, and which changes make it forget.
//
// Notes are taken in an update, or before or after a query, by the files in structures/scan/. A scan is right with none.

import { Allocator } from '../base/allocator';
import { hasBit, setBit, wordsFor } from '../base/bitset';
import { Reals, Words } from '../base/pointer';

/** Ids are sparse when no more than one in this many is present. */
export const SPARSE = 4;

@unmanaged
export class Ball {
  x: f32;
  y: f32;
  z: f32;
  radius: f32;

  @inline get centre(): Reals {
    return changetype<Reals>(this);
  }

  @inline moveTo(other: Ball): void {
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
  }

  /** Between centres. In 2D, z is 0. */
  @inline distanceTo(other: Ball): f32 {
    const x = this.x - other.x;
    const y = this.y - other.y;
    const z = this.z - other.z;
    return sqrt(x * x + y * y + z * z);
  }
}

export const SCAN_NOTES_BYTES = offsetof<ScanNotes>() + 2 * offsetof<Ball>();

@unmanaged
export class ScanNotes {
  /** Without space for the arrays, no notes are taken. */
  hasSpace: bool;

  // See entries.ts.
  areEntriesChosen: bool;
  isListed: bool;
  /** If `isListed`, the present ids in order, and a set with a bit for each place in that list. */
  ids: Words;
  listedEntries: Words;

  // See oversized.ts.
  areSizesNoted: bool;
  hasOversized: bool;
  /** If `hasOversized`, every item that is larger than `usualSize` has its entry in `oversized`. */
  usualSize: f32;
  oversized: Words;

  // See nearby.ts.
  hasNearby: bool;
  /** If `hasNearby`, every item whose centre is in `nearbyBall` has its id in `nearby`. */
  nearby: Words;
  /** Whether `followed` is from a query since the last update of all items. */
  isFollowedFresh: bool;
  /** Whether it came close to the one before it, and how far its centre tends to move. */
  isWalking: bool;
  pace: f32;
  /** That query found `followedCount` items in `followedMask` within `followedDistance`. */
  followedCount: i32;
  followedMask: i32;
  followedDistance: f32;
  /** How many items its guess aimed for, or 0 if no guess led to the answer. */
  followedAim: i32;

  /** Changes to single items that the notes on sizes and on nearby items will bear before they are too loose to help. */
  changesLeft: i32;

  @inline get nearbyBall(): Ball {
    return changetype<Ball>(changetype<usize>(this) + offsetof<ScanNotes>());
  }

  /** The ball of the query that is expected to come again. */
  @inline get followed(): Ball {
    return changetype<Ball>(changetype<usize>(this.nearbyBall) + offsetof<Ball>());
  }

  layOut(allocator: Allocator, capacity: i32): void {
    this.hasSpace = true;
    this.ids = allocator.words(capacity / SPARSE);
    this.listedEntries = allocator.words(wordsFor(capacity / SPARSE));
    this.oversized = allocator.words(wordsFor(capacity));
    this.nearby = allocator.words(wordsFor(capacity));
  }

  @inline forgetSizes(): void {
    this.areSizesNoted = this.hasOversized = false;
  }

  /** After ids have come or gone. */
  @inline forgetEntries(): void {
    if (this.isListed) this.forgetSizes();
    this.areEntriesChosen = this.isListed = false;
  }

  /** Before all items are re-read. */
  @inline forgetItems(): void {
    this.forgetSizes();
    this.hasNearby = false;
  }

  /** After one has been, whose largest size is `size`. */
  @inline noteChange(id: i32, size: f32): void {
    if (--this.changesLeft < 0) {
      this.changesLeft = 0;
      return this.forgetItems();
    }
    if (this.hasNearby) setBit(this.nearby, id);
    if (size > this.usualSize && !(this.hasOversized && !this.isListed && hasBit(this.oversized, id)))
      this.forgetSizes();
  }
}
