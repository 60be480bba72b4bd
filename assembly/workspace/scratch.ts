// The part of the workspace whose size depends on the index: arrays with a word or two for every id.

import { Allocator, MARGIN } from '../base/allocator';
import { BUFFER_SLOTS } from '../base/limits';
import { Words } from '../base/pointer';

/** The stack holds four arrays of twice `length`, as sorted pairs need. A build needs less. */
const STACK_LENGTHS = 8;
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

  // A stack allocator, for all other temporary arrays.
  bottom: Words;
  top: Words;

  layOut(allocator: Allocator, capacity: i32): void {
    // Even a small index must be able to list a full item buffer.
    const length = (this.length = max((capacity + 7) & ~7, BUFFER_SLOTS));
    this.keys = allocator.words(length);
    this.ids = allocator.words(length);
    this.spareKeys = allocator.words(length);
    this.spareIds = allocator.words(length);
    this.sortTable = allocator.words(length);
    this.bottom = this.top = allocator.words(this.stackWords);
  }

  @inline private get stackWords(): i32 {
    return STACK_LENGTHS * this.length + MAX_NESTING * 2 * MARGIN;
  }

  /** An array with a margin on each side. */
  @inline allocate(count: i32): Words {
    const array = this.top;
    this.top = array.from((count + 2 * MARGIN) & -16);
    assert(this.top.at(0) <= this.bottom.at(this.stackWords), 'the scratch has run out');
    return array;
  }

  /** Frees an array, and all that were allocated after it. */
  @inline free(array: Words): void {
    assert(array.at(0) < this.top.at(0), 'an array was freed twice');
    this.top = array;
  }
}
