// Reading lists of points and of ids.

import { Axes } from '../assembly/protocol.js';
import { widthOf } from './points.js';
import {
  COORDINATE,
  LARGEST,
  checkInteger,
  isList,
  refuse,
  refuseId,
  refuseRange,
  refuseType,
} from './refuse.js';

/** The floats to an item of every `positions` array; 0 for a planar one. */
export const strides = new WeakMap<object, number>();

/** A copy that is longer than this is not kept for the next call. */
const LONGEST_KEPT = 2 ** 20;

const EMPTY = new Float64Array(0);

/** The engine's own getter, which a subclass or an own property cannot replace. */
function typedArrayGetter<T>(name: string): (this: unknown) => T {
  return Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Int8Array.prototype), name)!.get!;
}

const getLength = typedArrayGetter<number>('length');
const getBuffer = typedArrayGetter<ArrayBufferLike>('buffer');

/**
 * Numbers that can be read again without running the caller's code. An array may have getters, so it is copied.
 * A typed array is used where it is, so it must be the last argument read: a getter could write to it.
 */
export class NumberList {
  values: ArrayLike<number> = EMPTY;
  length = 0;
  private copy = EMPTY;

  /** Returns the array to copy `source` into, if it must be copied. */
  open(name: string, source: ArrayLike<number>): Float64Array | undefined {
    if (ArrayBuffer.isView(source)) {
      this.values = source;
      this.length = getLength.call(source);
      return undefined;
    }
    const { length } = source;
    // Only a refusal may join the name, which makes garbage.
    if (typeof length !== 'number' || length >>> 0 !== length)
      checkInteger(`${name}.length`, length, 0, 2 ** 32 - 1);
    this.length = length;
    if (this.copy.length < length) this.copy = new Float64Array(length);
    return (this.values = this.copy);
  }

  /**
   * Takes a copy of any list, so that one kind of array is all that later loops see. What is not a number becomes NaN, and
   * may be read again to word its refusal.
   */
  copyFrom(name: string, source: ArrayLike<number>): Float64Array {
    const copy = this.open(name, source);
    const { length } = this;
    if (copy) {
      for (let i = 0; i < length; i++) {
        const value = source[i];
        copy[i] = typeof value === 'number' ? value : NaN;
      }
      return copy;
    }
    if (this.copy.length < length) this.copy = new Float64Array(length);
    try {
      this.copy.set(source);
    } catch {
      // It holds BigInts, or has been detached and has no length.
      this.copy.fill(NaN);
    }
    return (this.values = this.copy);
  }

  /** Lets go of the caller's array. */
  close(): void {
    this.values = EMPTY;
    if (this.copy.length > LONGEST_KEPT) this.copy = EMPTY;
  }

  /** Whether `values` is exactly `length` long. */
  get isExact(): boolean {
    return getLength.call(this.values) === this.length;
  }

  isIn(buffer: ArrayBufferLike): boolean {
    return getBuffer.call(this.values) === buffer;
  }
}

/** Reads numbers. Whether they are ids depends on the capacity once all have been read. */
export function readIds(ids: ArrayLike<number>, capacity: number, to: NumberList): void {
  const copy = to.open('ids', ids);
  if (!copy) return;
  for (let i = 0; i < to.length; i++) {
    const id = ids[i];
    if (typeof id !== 'number') refuseId(`ids[${i}]`, id, capacity);
    copy[i] = id;
  }
}

/** Refuses what is not a list, or is known not to have `width` numbers an item. */
export function checkInterleaved(name: string, list: ArrayLike<number>, width: number): void {
  if (!isList(list)) refuseType(name, list, 'an array or typed array of numbers');
  const stride = strides.get(list) ?? width;
  if (stride === width) return;
  const layout = stride ? `a stride of ${stride}` : 'the planar layout';
  throw new TypeError(
    `${name} must be interleaved, ${width} numbers each, but is the positions of an index with ${layout}`,
  );
}

/** Reads and checks interleaved points. */
export function readPoints(points: ArrayLike<number>, axes: Axes, to: NumberList): void {
  const width = widthOf(axes);
  checkInterleaved('points', points, width);
  const copy = to.open('points', points);
  const { length } = to;
  if (length % width) refuseRange('points.length', length, `a multiple of ${width}`);
  const step = axes === Axes.XZ ? 2 : 1;
  for (let at = 0; at < length; at += width) {
    for (let axis = 0; axis < width; axis += step) {
      const value = points[at + axis];
      if (typeof value !== 'number' || !(Math.abs(Math.fround(value)) <= LARGEST))
        refuse(`${'xyz'[axis]} of item ${at / width} in points`, value, COORDINATE);
      if (copy) copy[at + axis] = value;
    }
    // The ignored y may be anything.
    if (copy && axes === Axes.XZ) copy[at + 1] = Number(points[at + 1]);
  }
}
