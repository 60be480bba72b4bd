// Noticing writes to the arrays that `reserve` has replaced, by comparing them with copies.

import type { NumberList } from '../check/lists.js';
import { isId } from '../check/refuse.js';
import type { Block } from './block.js';

/** A program that still uses an old array will have shown it by then. */
const WHOLE_UPDATES = 100;

type Field = 'positions' | 'sizes' | 'rotations' | 'layers';

/** An old array, or one column of a planar one, in which each id has `each` numbers in a row. */
interface Watch {
  field: Field;
  axis: number;
  capacity: number;
  each: number;
  values: Float32Array | Uint32Array;
  /** As integers, so that a NaN equals itself. */
  bits: Int32Array;
  seen: Int32Array;
  updatesLeft: number;
}

function bitsOf({ buffer, byteOffset, length }: Float32Array | Uint32Array): Int32Array {
  return new Int32Array(buffer, byteOffset, length);
}

function isColumn({ config }: Block, field: Field): boolean {
  return field === 'positions' && !config.stride;
}

function valuesOf(block: Block, field: Field, axis: number): Float32Array | Uint32Array {
  return isColumn(block, field) ? block.column(axis) : block[field];
}

function nameOf({ config }: Block, field: Field): string {
  if (field === 'positions' && config.shape.vertices) return 'vertices';
  return field === 'sizes' ? config.shape.sizes! : field;
}

/** The first place from `at` on that has been written since it was seen, or `end`. */
function nextWritten({ bits, seen }: Watch, at: number, end: number): number {
  while (at < end && bits[at] === seen[at]) at++;
  return at;
}

/** Each check throws if an item that it covers has a write that would be lost. Those writes then count as seen. */
export class ReplacedArrays {
  /** Newest first, which is also largest first. */
  private readonly watches: Watch[] = [];

  add(old: Block): void {
    const { capacity } = old;
    const added: Watch[] = [];
    for (const field of ['positions', 'sizes', 'rotations', 'layers'] as const) {
      for (let axis = 0; axis < (isColumn(old, field) ? old.config.width : 1); axis++) {
        const values = valuesOf(old, field, axis);
        if (!values.length) continue;
        const [bits, each] = [bitsOf(values), values.length / capacity];
        added.push({
          field,
          axis,
          capacity,
          each,
          values,
          bits,
          seen: bits.slice(),
          updatesLeft: WHOLE_UPDATES,
        });
      }
    }
    this.watches.unshift(...added);
  }

  /** Counts a whole update, and returns whether any array is still watched. */
  age(): boolean {
    const { watches } = this;
    for (let i = watches.length - 1; i >= 0; i--) if (--watches[i].updatesLeft === 0) watches.pop();
    return watches.length > 0;
  }

  checkRange(block: Block, first: number, end: number): void {
    if (this.hasWrites(first, end)) this.report(block, first, end);
  }

  checkPresent(block: Block): void {
    if (this.hasWrites(0, block.capacity)) this.report(block, 0, block.capacity, block);
  }

  checkListed(block: Block, { values, length }: NumberList): void {
    for (let i = 0; i < length; i++) {
      const id = values[i];
      // One that is not an id is refused later.
      if (!isId(id, block.capacity) || !this.hasWrites(id, id + 1)) continue;
      const listed = new Set(Array.from({ length }, (_, at) => values[at]));
      return this.report(block, 0, block.capacity, listed);
    }
  }

  private hasWrites(first: number, end: number): boolean {
    const { watches } = this;
    for (let i = 0; i < watches.length && first < watches[i].capacity; i++) {
      const { each, capacity } = watches[i];
      const last = Math.min(end, capacity) * each;
      if (nextWritten(watches[i], first * each, last) < last) return true;
    }
    return false;
  }

  private report(block: Block, first: number, end: number, covered?: { has(id: number): boolean }): void {
    let lost: Map<string, string> | undefined;
    for (let i = 0; i < this.watches.length; i++) {
      const watch = this.watches[i];
      const { field, axis, capacity, each, values, bits, seen } = watch;
      const last = Math.min(end, capacity) * each;
      let current: Int32Array | undefined;
      for (let at = first * each; (at = nextWritten(watch, at, last)) < last; at++) {
        if (covered && !covered.has(Math.floor(at / each))) continue;
        seen[at] = bits[at];
        // What was written to the new array too has not been lost.
        if ((current ??= bitsOf(valuesOf(block, field, axis)))[at] === bits[at]) continue;
        const name = nameOf(block, field);
        const column = isColumn(block, field) ? ` (columns.${'xyz'[axis]}[${at}])` : '';
        if (!(lost ??= new Map()).has(name))
          lost.set(name, `${name}[${axis * capacity + at}]${column} was set to ${values[at]}`);
      }
    }
    if (!lost) return;
    const names = Array.from(lost.keys(), (name) => `index.${name}`).join(' and ');
    throw new TypeError(
      `${[...lost.values()].join(' and ')} in an array that reserve() has replaced: read ${names} again after reserve()`,
    );
  }
}
