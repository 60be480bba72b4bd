// The arrays that the caller writes, and which ids are present.

import { I, LANES, M } from 'lanes';
import { Allocator } from '../base/allocator';
import { hasBit, setBit, wordsFor } from '../base/bitset';
import { INFINITY_BITS, isCoordinate, isSize } from '../base/numbers';
import { Pointer, Reals, Words, reals } from '../base/pointer';
import { Axes, Shape } from '../protocol';
import { Format, MAX_FIELDS, setFormat } from '../shapes/shapes';
import { lacks } from './layers';
import { SCAN_NOTES_BYTES, ScanNotes } from './scan-notes';
import { appendIds, nextWord } from './sparse-set';

const SCAN_NOTES = offsetof<Items>() + 4 * MAX_FIELDS;
export const ITEMS_BYTES = SCAN_NOTES + SCAN_NOTES_BYTES;

/** With more floats of positions than this, a block may be so near its limit that a scan's notes would not fit. */
const MOST_FLOATS_WITH_NOTES = 1 << 28;

/** Whatever the caller's layout, each field of the items is a first address and a step from one id to the next. */
@unmanaged
export class Items extends Format {
  capacity: i32;
  size: i32;
  /** No id from here on is present. */
  idEnd: i32;
  /** No present item has a greater radius or half-size. */
  largestSize: f32;
  axes: Axes;

  positions: Reals;
  positionCount: i32;
  /** In floats: where id 0's x is in `positions`, and how far on its y is. */
  positionStart: i32;
  axisStep: i32;
  sizes: Reals;
  layers: Words;
  /** A bit for each id. */
  present: Words;
  /** The ids that a `build` asks for, which become `present` only if their numbers are valid. */
  proposed: Words;
  proposedEnd: i32;

  positionStep: usize;
  sizeStep: usize;

  /** Each field's address for id 0. They follow the struct. */
  @inline get origins(): Pointer<usize> {
    return changetype<Pointer<usize>>(changetype<usize>(this) + offsetof<Items>());
  }

  /** They follow the sizes. */
  @inline get rotations(): Reals {
    return this.sizes.from(this.capacity * this.storedSizes);
  }

  @inline get notes(): ScanNotes {
    return changetype<ScanNotes>(changetype<usize>(this) + SCAN_NOTES);
  }

  /** `stride` and `offset` are in floats, and a stride of 0 is the planar layout. */
  layOut(allocator: Allocator, capacity: i32, axes: Axes, shape: Shape, stride: i32, offset: i32): void {
    const dims = axes == Axes.XYZ ? 3 : 2;
    const storedAxes = axes == Axes.XY ? 2 : 3;
    const floatsEach = stride ? stride : storedAxes;
    setFormat(this, shape, dims, storedAxes);
    this.capacity = capacity;
    this.axes = axes;
    this.positionStep = (<usize>max(stride, 1)) << 2;
    this.sizeStep = (<usize>this.storedSizes) << 2;
    this.positionStart = offset;
    this.axisStep = stride ? 1 : capacity;
    this.positionCount = capacity * floatsEach;

    // The scan reads whole words of ids, so it may look at 32 items past the last.
    this.positions = reals(allocator.bytes(4.0 * <f64>floatsEach * <f64>(capacity + 32)));
    this.sizes = changetype<Reals>(allocator.words(capacity * (this.storedSizes + this.rotationWidth)));
    this.layers = allocator.words(capacity);

    for (let axis = 0; axis < dims; axis++) {
      const stored = this.storedAxis(axis);
      this.origins[axis] = this.positions.at(offset + stored * this.axisStep);
      this.origins[dims + axis] = this.sizes.at(stored);
    }
  }

  layOutSets(allocator: Allocator): void {
    this.present = allocator.words(wordsFor(this.capacity));
    this.proposed = allocator.words(wordsFor(this.capacity));
  }

  /** For an index that may scan. Without this no notes are taken. */
  layOutNotes(allocator: Allocator): void {
    if (<u32>this.positionCount <= <u32>MOST_FLOATS_WITH_NOTES) this.notes.layOut(allocator, this.capacity);
  }

  /** Which of the caller's x, y and z an indexed axis is. */
  @inline storedAxis(axis: i32): i32 {
    return this.axes == Axes.XZ ? axis << 1 : axis;
  }

  @inline step(field: i32): usize {
    return field < this.dims ? this.positionStep : this.sizeStep;
  }

  /** Whether one load can read a field and the next. */
  @inline isBesideNext(field: i32): bool {
    if (field + 1 == this.fields) return false;
    return this.origins[field + 1] == this.origins[field] + 4 && this.step(field + 1) == this.step(field);
  }

  @inline address(field: i32, id: i32): usize {
    return this.origins[field] + <usize>id * this.step(field);
  }

  @inline read(field: i32, id: i32): f32 {
    return load<f32>(this.address(field, id));
  }

  @inline isValid(field: i32, value: f32): bool {
    return field < this.dims ? isCoordinate(value) : isSize(value);
  }

  /** Whether it is finite and not zero. */
  hasValidRotation(id: i32): bool {
    const width = this.rotationWidth;
    let largest = 0;
    for (let part = 0; part < width; part++)
      largest = max(largest, load<i32>(this.rotations.at(id * width + part)) & i32.MAX_VALUE);
    return largest > 0 && largest < INFINITY_BITS;
  }

  @inline has(id: i32): bool {
    return hasBit(this.present, id);
  }

  /** A bit for each of the 32 ids from `first` whose layers are in a mask, present or not. */
  inMask(first: i32, mask: i32): i32 {
    const masks = I.splat(mask);
    const layers = this.layers.from(first);
    let outside = 0;
    let bit = 0;
    do outside |= M.bits(lacks(I.load(layers.at(bit)), masks)) << bit;
    while ((bit += LANES) < 32);
    return ~outside;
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
    this.idEnd = max(this.idEnd, id + 1);
    this.notes.forgetEntries();
  }

  @inline delete(id: i32): void {
    this.present[id >> 5] &= ~(1 << id);
    this.size--;
    this.notes.forgetEntries();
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
