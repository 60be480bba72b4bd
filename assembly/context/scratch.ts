// The part of a context whose size depends on the largest index that it serves. Pages that are never touched cost nothing.

import { MARGIN } from '../base/allocator';
import { BUFFER_SLOTS, FIXED_STACK } from '../base/limits';
import { Words, fillWords } from '../base/pointer';

// The stack's size, in words for each id. A build needs no more than the lesser. The greater holds most sorted pairs, rows of
// eight neighbours, and every kind of sum. It is all that a hierarchical grid can spare within 220 bytes for a 2D point.
const LEAST_STACK = 8.0;
const USUAL_STACK = 18.75;

/** The length of the lists that an index needs. Even a small one must be able to list a full item buffer. */
@inline export function listLengthFor(capacity: i32): i32 {
  return max((capacity + 7) & ~7, BUFFER_SLOTS);
}

export function stackLengthFor(listLength: i32, isLeast: bool): i32 {
  return <i32>((isLeast ? LEAST_STACK : USUAL_STACK) * listLength) + FIXED_STACK;
}

/** A stack of temporary arrays. It is sized so that no query or build can run out. */
@unmanaged
export class Scratch {
  /** Of the lists of candidates: at least the capacity of every index that it serves. */
  listLength: i32;
  bottom: Words;
  top: Words;
  end: Words;

  /** In words. */
  @inline get used(): i32 {
    return (<i32>(this.top.at(0) - this.bottom.at(0))) >> 2;
  }

  /** An array with a margin on each side. */
  allocate(count: i32): Words {
    const array = this.top;
    this.top = array.from((count + 2 * MARGIN) & -16);
    assert(this.top.at(0) <= this.end.at(0), 'the scratch has run out');
    return array;
  }

  /** A record whose fields are all 0, with `extraBytes` after them. */
  @inline create<T>(extraBytes: i32 = 0): T {
    const length = (<i32>offsetof<T>() + extraBytes + 3) >> 2;
    const record = this.allocate(length);
    fillWords(record, 0, length);
    return changetype<T>(record);
  }

  /** Frees an array or a record, and all that were allocated after it. */
  @inline free<T>(array: T): void {
    assert(changetype<usize>(array) < this.top.at(0), 'an array was freed twice');
    this.top = changetype<Words>(array);
  }
}
