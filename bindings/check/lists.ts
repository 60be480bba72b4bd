// Reading lists of points, of ids and of values.

import { Axes } from '../../assembly/protocol.js';
import type { Config } from './config.js';
import {
  COORDINATE,
  LARGEST,
  checkInteger,
  isId,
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

const FIRST_ROOM = 1024;
const GROWTH = 8;

const EMPTY = new Float64Array(0);

/** The engine's own getter, which a subclass or an own property cannot replace. */
function typedArrayGetter<T>(name: string | symbol): (this: unknown) => T {
  return Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Int8Array.prototype), name)!.get!;
}

const getLength = typedArrayGetter<number>('length');
const getName = typedArrayGetter<string>(Symbol.toStringTag);
const getBuffer = typedArrayGetter<ArrayBufferLike>('buffer');

/** Whether a typed array is not of BigInts. */
export function holdsNumbers(array: ArrayLike<number>): boolean {
  return !getName.call(array).startsWith('Big');
}

/**
 * Numbers that can be read again without running the caller's code. An array may have getters, so it is copied.
 * A typed array that is used where it is must be the last argument read: a getter could write to it.
 *
 * A length costs the caller nothing, as in `new Array(2e8)`, so the copy grows only as numbers are put in it.
 */
export class NumberList {
  values: ArrayLike<number> = EMPTY;
  length = 0;
  private copy = EMPTY;

  /** Reads only the length. Returns whether `source` is typed, and so is `values` until it is copied. */
  open(name: string, source: ArrayLike<number>): boolean {
    if (ArrayBuffer.isView(source)) {
      this.values = source;
      this.length = getLength.call(source);
      return true;
    }
    const { length } = source;
    // Only a refusal may join the name, which makes garbage.
    if (typeof length !== 'number' || length >>> 0 !== length)
      checkInteger(`${name}.length`, length, 0, 2 ** 32 - 1);
    this.values = this.copy;
    this.length = length;
    return false;
  }

  /** The copy, with room at `at` and all that came before. */
  roomFor(at: number): Float64Array {
    if (at >= this.copy.length) {
      const old = this.copy;
      this.values = this.copy = new Float64Array(Math.min(this.length, Math.max(GROWTH * at, FIRST_ROOM)));
      this.copy.set(old);
    }
    return this.copy;
  }

  /** Copies the next number, and returns the copy. What is not a number becomes NaN, and may be read again to word its refusal. */
  copyOne(source: ArrayLike<number>, at: number): Float64Array {
    const copy = this.roomFor(at);
    const value = source[at];
    copy[at] = typeof value === 'number' ? value : NaN;
    return copy;
  }

  /**
   * Copies a typed array unchecked, so that one kind of array is all that later loops see. Returns false for any other
   * list, and for a long one with more than `needed` numbers: those must be checked as they are copied.
   */
  copyAtOnce(source: ArrayLike<number>, needed: number): boolean {
    const { length } = this;
    this.values = this.copy;
    if (!ArrayBuffer.isView(source) || length > Math.max(needed, LONGEST_KEPT)) return false;
    if (this.copy.length < length) this.values = this.copy = new Float64Array(length);
    try {
      this.copy.set(source);
    } catch {
      // It holds BigInts, or has been detached and has no length.
      this.copy.fill(NaN);
    }
    return true;
  }

  /** For a list that has been copied. */
  copyTo(to: Float32Array): void {
    const { copy, length } = this;
    for (let at = 0; at < length; at++) to[at] = copy[at];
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

/** A typed array is checked later, as the kernel is given it. */
export function readIds(ids: ArrayLike<number>, capacity: number, to: NumberList): void {
  if (to.open('ids', ids)) return;
  for (let i = 0; i < to.length; i++) {
    const id = ids[i];
    if (!isId(id, capacity)) refuseId(`ids[${i}]`, id, capacity);
    to.roomFor(i)[i] = id;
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

/** Whether a place in an interleaved list is on the axis that the index ignores. */
export function isIgnored(axes: Axes, at: number): boolean {
  return axes === Axes.XZ && at % 3 === 1;
}

/** Reads and checks the interleaved points that an index is to hold: its items' positions, or their vertices. */
export function readPoints(
  points: ArrayLike<number>,
  config: Config,
  capacity: number,
  to: NumberList,
): void {
  const { axes, width } = config;
  const each = config.pointsEach * width;
  checkInterleaved('points', points, each);
  const isTyped = to.open('points', points);
  const { length } = to;
  if (length % each) refuseRange('points.length', length, `a multiple of ${each}`);
  if (length > capacity * each)
    refuseRange(
      config.shape.vertices ? 'the count of items' : 'the count of points',
      length / each,
      `at most the capacity, ${capacity}`,
    );
  const step = axes === Axes.XZ ? 2 : 1;
  for (let at = 0; at < length; at += width) {
    const copy = isTyped ? undefined : to.roomFor(at + width - 1);
    for (let axis = 0; axis < width; axis += step) {
      const value = points[at + axis];
      if (typeof value !== 'number' || !(Math.abs(Math.fround(value)) <= LARGEST))
        refuse(`${'xyz'[axis]} of item ${Math.floor(at / each)} in points`, value, COORDINATE);
      if (copy) copy[at + axis] = value;
    }
    // The ignored y may be anything.
    if (copy && axes === Axes.XZ) copy[at + 1] = Number(points[at + 1]);
  }
}
