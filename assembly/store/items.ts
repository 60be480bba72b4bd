// Which ids are present, and the *snapshot*: each item as the last build, insert or update read it. Queries and builds
// read this, and never the caller's arrays.

import { I, LANES, M } from 'lanes';
import { Allocator } from '../base/allocator';
import { hasBit, setBit, wordsFor } from '../base/bitset';
import { Reals, Words, reals } from '../base/pointer';
import { Axes } from '../protocol';
import { Format } from '../shapes/shapes';
import { Columns } from './columns';
import { lacks } from './layers';
import { appendIds, nextWord } from './sparse-set';

/** Ids are sparse when fewer than one in this many is present. */
export const SPARSE = 8;

/** Each id is its own slot. One that is absent is on no layer, and its other numbers may be anything. */
@unmanaged
export class Items extends Columns {
  axes: Axes;
  capacity: i32;
  size: i32;
  /** No id from here on is present. */
  idEnd: i32;
  /** No present item has a greater radius or half-size. */
  largestSize: f32;

  /** A bit for each id. */
  present: Words;
  /** The ids that a `build` asks for, which become `present` only if their numbers are valid. */
  proposed: Words;
  proposedEnd: i32;

  /** The columns hold only an oriented box's bounds. The box itself is a record here: see bodies.ts. */
  records: Reals;

  /** The floats in a record: a vector each for the centre, the extent, the half-sizes and the axes. */
  @inline get recordLength(): i32 {
    return this.isOriented ? (3 + this.dims) * this.dims : 0;
  }

  /** Whether going through the ids one by one is quicker than taking the absent ones along. */
  @inline get isSparse(): bool {
    return SPARSE * this.size < this.idEnd;
  }

  layOut(allocator: Allocator, format: Format, capacity: i32): void {
    this.copyFormat(format);
    this.capacity = capacity;
    this.present = allocator.words(wordsFor(capacity));
    this.proposed = allocator.words(wordsFor(capacity));
    this.allocate(allocator, capacity);
    this.records = reals(allocator.bytes(4.0 * <f64>this.recordLength * <f64>capacity));
  }

  /** Only recycled memory needs clearing. */
  initialise(isRecycled: bool): void {
    const start = this.present.at(0);
    if (isRecycled) memory.fill(start, 0, this.records.at(0) - start);
    for (let id = 0; id < this.capacity; id += LANES) I.store(this.ids.at(id), I.from(id));
  }

  @inline has(id: i32): bool {
    return hasBit(this.present, id);
  }

  /** A bit for each of the 32 ids from `first` that is in a mask. */
  inMask(first: i32, mask: i32): i32 {
    const masks = I.splat(mask);
    const layers = this.layers.from(first);
    let outside = 0;
    let bit = 0;
    do outside |= M.bits(lacks(I.load(layers.at(bit)), masks)) << bit;
    while ((bit += LANES) < 32);
    return ~outside;
  }

  /** The same for those in both of two masks. */
  inBothMasks(first: i32, maskA: i32, maskB: i32): i32 {
    let bits = this.present[first >> 5];
    if (bits) bits &= this.inMask(first, maskA);
    if (bits && maskA != maskB) bits &= this.inMask(first, maskB);
    return bits;
  }

  @inline add(id: i32): void {
    setBit(this.present, id);
    this.size++;
    this.idEnd = max(this.idEnd, id + 1);
  }

  @inline delete(id: i32): void {
    this.present[id >> 5] &= ~(1 << id);
    this.layers[id] = 0;
    this.size--;
  }

  /** Brings `idEnd` down to just past the highest id, and returns it. Removal does not, so as to stay O(1). */
  tightenIdEnd(): i32 {
    let word = wordsFor(this.idEnd);
    while (word > 0 && !this.present[word - 1]) word--;
    return (this.idEnd = word ? (word << 5) - clz(this.present[word - 1]) : 0);
  }

  /** Writes the present ids in ascending order. */
  list(ids: Words): void {
    const present = this.present;
    const end = wordsFor(this.idEnd);
    let count = 0;
    for (let word = nextWord(present, 0, end); word < end; word = nextWord(present, word + 1, end))
      count = appendIds(ids, count, word << 5, present[word]);
  }
}
