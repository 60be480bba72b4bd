// The part of the workspace whose size depends on the index: arrays with a word or two for every id.

import { Allocator, MARGIN } from '../base/allocator';
import { BUFFER_SLOTS, PAIR_BATCH } from '../base/limits';
import { Words } from '../base/pointer';
import { MAX_SORT_BUCKETS } from '../select/buckets';

// The stack's size, in words for each id. A build needs no more than the lesser. The greater lets most sorted pairs
// and neighbours be put in order without leaving the kernel, and sums be kept by slot. It is all that a hierarchical
// grid can spare within 220 bytes for a 2D point.
const LEAST_STACK = 8.0;
const USUAL_STACK = 18.75;

const LEAST_SORT_BUCKETS = 1 << 15;

const MAX_NESTING = 8;

/**
 * It is laid out after the index's block, and holds nothing from one call to the next. It is sized so that no query
 * or build can run out, and pages that are never touched cost nothing.
 */
@unmanaged
export class Scratch {
  /** At least the index's capacity. */
  length: i32;

  // The arrays of the list of candidates.
  keys: Words;
  ids: Words;
  spareKeys: Words;
  spareIds: Words;
  sortTable: Words;
  sortTableLength: i32;

  // A stack allocator, for all other temporary arrays.
  bottom: Words;
  top: Words;
  end: Words;

  /** With `isLeast`, it takes only what it cannot do without. */
  layOut(allocator: Allocator, capacity: i32, isLeast: bool): void {
    // Even a small index must be able to list a full item buffer.
    const length = (this.length = max((capacity + 7) & ~7, BUFFER_SLOTS));
    this.keys = allocator.words(length);
    this.ids = allocator.words(length);
    this.spareKeys = allocator.words(length + PAIR_BATCH);
    this.spareIds = allocator.words(length + PAIR_BATCH);
    this.sortTable = allocator.words(
      (this.sortTableLength = min(length, isLeast ? LEAST_SORT_BUCKETS : MAX_SORT_BUCKETS)),
    );
    const stack = <i32>((isLeast ? LEAST_STACK : USUAL_STACK) * length) + MAX_NESTING * 2 * MARGIN;
    this.bottom = this.top = allocator.words(stack);
    this.end = this.bottom.from(stack);
  }

  /** The words that a driver may still allocate, in a few arrays, and leave enough for any walk. */
  get available(): i32 {
    return (
      ((<i32>(this.end.at(0) - this.top.at(0))) >> 2) - (this.length >> 2) - BUFFER_SLOTS - MAX_NESTING * 2 * MARGIN
    );
  }

  /** An array with a margin on each side. */
  allocate(count: i32): Words {
    const array = this.top;
    this.top = array.from((count + 2 * MARGIN) & -16);
    assert(this.top.at(0) <= this.end.at(0), 'the scratch has run out');
    return array;
  }

  /** Frees an array, and all that were allocated after it. */
  @inline free(array: Words): void {
    assert(array.at(0) < this.top.at(0), 'an array was freed twice');
    this.top = array;
  }
}
