// Which ids are present, and the *snapshot*: each item as the last build, insert or update read it. Queries and builds
// read this, and never the caller's arrays.

import { Allocator } from '../base/allocator';
import { hasBit, setBit, wordsFor } from '../base/bitset';
import { Reals, Words, copyWords, reals, words } from '../base/pointer';
import { Format } from '../shapes/format';
import { Fields, pitchFor } from './fields';
import { listIds } from './sparse-set';

/** Ids are sparse when fewer than one in this many is present. */
export const SPARSE = 8;

/** Whether going through `count` ids one by one is quicker than taking the absent ones below `idEnd` along. */
@inline export function areSparse(count: i32, idEnd: i32): bool {
  return SPARSE * count < idEnd;
}

/** Each id is its own slot. One that is absent is on no layer, and its other numbers may be anything. */
@unmanaged
export class Items extends Fields {
  capacity: i32;
  size: i32;
  /** No id from here on is present. */
  idEnd: i32;
  /** No item that is on a layer has a greater radius or half-size. */
  largestSize: f32;

  /** A bit for each id. */
  present: Words;
  /** The ids that a `build` asks for, which become `present` only if their numbers are valid. */
  proposed: Words;
  proposedEnd: i32;

  /** A second set of columns. Items are copied here while they are checked, and the two change places if all pass. */
  draft: usize;
  /** Sparse ids need no draft, so it holds a list of them. This says whether that is of the present ids. */
  isListed: bool;

  /** By id, for a shape whose columns hold only its bounds. */
  records: Reals;

  @inline get isSparse(): bool {
    return areSparse(this.size, this.idEnd);
  }

  layOut(allocator: Allocator, format: Format, capacity: i32): void {
    this.copyFormat(format);
    this.capacity = capacity;
    this.present = allocator.words(wordsFor(capacity));
    this.proposed = allocator.words(wordsFor(capacity));
    this.layers = allocator.words(capacity);
    this.pitch = pitchFor(capacity);
    this.base = allocator.bytes(<f64>this.pitch * <f64>this.fields);
    this.draft = allocator.bytes(<f64>this.pitch * <f64>this.fields);
    this.records = reals(allocator.bytes(4.0 * <f64>this.recordLength * <f64>capacity));
  }

  /** Only recycled memory needs clearing. */
  initialise(isRecycled: bool): void {
    const start = this.present.at(0);
    if (isRecycled) memory.fill(start, 0, this.base - start);
  }

  @inline recordOf(id: i32): Reals {
    return this.records.from(id * this.recordLength);
  }

  @inline has(id: i32): bool {
    return hasBit(this.present, id);
  }

  /** A bit for each of the 32 ids from `first` that is present and in both masks. */
  inBothMasks(first: i32, maskA: i32, maskB: i32): i32 {
    let bits = this.present[first >> 5];
    if (bits) bits &= this.inMask(first, maskA);
    if (bits && maskA != maskB) bits &= this.inMask(first, maskB);
    return bits;
  }

  @inline add(id: i32): void {
    setBit(this.present, id);
    this.size++;
    this.isListed = false;
    this.idEnd = max(this.idEnd, id + 1);
    if (this.size < this.idEnd) this.sharedLayers = 0;
  }

  @inline delete(id: i32): void {
    this.present[id >> 5] &= ~(1 << id);
    this.layers[id] = this.sharedLayers = 0;
    this.size--;
    this.isListed = false;
  }

  /** Brings `idEnd` down to just past the highest id, and returns it. Removal does not, so as to stay O(1). */
  tightenIdEnd(): i32 {
    let word = wordsFor(this.idEnd);
    while (word > 0 && !this.present[word - 1]) word--;
    return (this.idEnd = word ? (word << 5) - clz(this.present[word - 1]) : 0);
  }

  /** Writes the present ids in ascending order. */
  list(ids: Words): void {
    if (this.isListed) copyWords(ids, words(this.draft), this.size);
    else listIds(this.present, wordsFor(this.idEnd), ids);
  }
}
