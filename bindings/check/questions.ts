// The rows of an `…Each` call: read and checked once, and laid out as the first words of the kernel's argument block.

import { Arg, Axes, Limit, NONE } from '../../assembly/protocol.js';
import { checkInterleaved, isIgnored } from './lists.js';
import { BITS, COORDINATE, DISTANCE, LARGEST, SIZE, anId, isList, refuse, refuseRange } from './refuse.js';
import type { Request } from './request.js';
import type { PerRow } from '../types/queries.js';

/** A list with more words than this is not kept for the next call. */
const LONGEST_KEPT = 2 ** 22;

/** As many as a result can hold of anything. */
const MOST_ROWS = Limit.Results;

function refuseCoordinate(name: string, points: ArrayLike<number>, at: number, width: number): never {
  return refuse(`${'xyz'[at % width]} of item ${Math.floor(at / width)} in ${name}`, points[at], COORDINATE);
}

function isValid(field: Arg, numbers: ArrayLike<number>, row: number, capacity: number): boolean {
  const value = numbers[row];
  if (field < Arg.Mask) return value >= 0 && (field === Arg.Distance || Math.fround(value) <= LARGEST);
  if (field === Arg.Mask) return (value | 0) === value || value >>> 0 === value;
  return (value | 0) === value && value >= NONE && value < capacity;
}

function allowedFor(field: Arg, capacity: number): string {
  if (field < Arg.Mask) return field === Arg.Distance ? DISTANCE : SIZE;
  return field === Arg.Mask ? BITS : `-1 or ${anId(capacity)}`;
}

export class Questions {
  count = 0;
  words = new Int32Array(0);
  private floats = new Float32Array(0);
  /** Each part's rows, as far as they have been asked for. */
  private parts: Int32Array[] = [];
  /** By field, how many rows are known to have the same value as the first. An earlier call may have had more. */
  private readonly alike = new Int32Array(Arg.QuestionEnd);
  private readonly request: Request;

  constructor(request: Request) {
    this.request = request;
  }

  /** Reads a list of points. The one for Arg.Point comes first, and sets how many rows there are. */
  readPoints(name: string, points: ArrayLike<number>, field: Arg): void {
    const { config, list } = this.request;
    const { width, dims, axes } = config;
    checkInterleaved(name, points, width);
    list.open(name, points);
    const { length } = list;
    if (field !== Arg.Point) this.checkLength(name, width);
    else if (length % width) refuseRange(`${name}.length`, length, `a multiple of ${width}`);
    else if (length > MOST_ROWS * width)
      refuseRange(`the count of ${name}`, length / width, `at most ${MOST_ROWS}`);

    if (!list.copyAtOnce(points, field === Arg.Point ? 0 : length)) {
      for (let at = 0; at < length; at++) {
        if (!(Math.abs(Math.fround(list.copyOne(points, at)[at])) <= LARGEST) && !isIgnored(axes, at))
          refuseCoordinate(name, points, at, width);
      }
    }
    if (field === Arg.Point) this.begin(length / width);

    const { floats, count } = this;
    const numbers = list.values;
    for (let axis = 0; axis < dims; axis++) {
      const stored = axes === Axes.XZ ? 2 * axis : axis;
      for (let row = 0, at = field + axis; row < count; row++, at += Arg.QuestionEnd) {
        const value = (floats[at] = Math.fround(numbers[row * width + stored]));
        if (!(Math.abs(value) <= LARGEST)) refuseCoordinate(name, points, row * width + stored, width);
      }
    }
  }

  /** Reads one number for all the rows, or one for each. `capacity` is for Arg.Exclude. */
  readOption(name: string, given: PerRow, field: Arg, capacity = 0): void {
    const step = +isList(given);
    let numbers: ArrayLike<number> = this.request.vector;
    if (step) numbers = this.readPerRow(name, given as ArrayLike<number>, field, capacity);
    else {
      this.request.vector[0] = typeof given === 'number' ? given : NaN;
      if (!isValid(field, numbers, 0, capacity)) refuse(name, given, allowedFor(field, capacity));
    }

    const { words, floats, count } = this;
    const first = words[field];
    for (let row = 0; row < (step ? count : Math.min(count, 1)); row++) {
      // The kernel compares a distance's bits, so -0 loses its sign.
      if (field < Arg.Mask) floats[row * Arg.QuestionEnd + field] = Math.abs(numbers[row]);
      else words[row * Arg.QuestionEnd + field] = numbers[row];
    }
    // One number for all is mostly the same as in the last call.
    let row = step || words[field] !== first ? 1 : this.alike[field];
    for (; !step && row < count; row++) words[row * Arg.QuestionEnd + field] = words[field];
    this.alike[field] = row;
  }

  /** The words of a part of `rows` rows. The last may run on past the last row. */
  part(part: number, rows: number): Int32Array {
    const length = rows * Arg.QuestionEnd;
    return (this.parts[part] ??= this.words.subarray(part * length, (part + 1) * length));
  }

  copyRow(row: number, to: Int32Array): void {
    for (let i = 0; i < Arg.QuestionEnd; i++) to[i] = this.words[row * Arg.QuestionEnd + i];
  }

  get isWorthKeeping(): boolean {
    return this.words.length <= LONGEST_KEPT;
  }

  private begin(count: number): void {
    this.count = count;
    const length = count * Arg.QuestionEnd;
    if (this.words.length >= length) return;
    this.words = new Int32Array(Math.max(length, 2 * this.words.length));
    this.floats = new Float32Array(this.words.buffer);
    this.parts = [];
    this.alike.fill(0);
  }

  /** Returns a checked copy. */
  private readPerRow(
    name: string,
    given: ArrayLike<number>,
    field: Arg,
    capacity: number,
  ): ArrayLike<number> {
    const { list } = this.request;
    const { count } = this;
    list.open(name, given);
    this.checkLength(name, 1);
    const copy = list.copyAtOnce(given, count) ? list.values : undefined;
    for (let row = 0; row < count; row++) {
      if (!isValid(field, copy ?? list.copyOne(given, row), row, capacity))
        refuse(`${name}[${row}]`, given[row], allowedFor(field, capacity));
    }
    return list.values;
  }

  private checkLength(name: string, each: number): void {
    const { length } = this.request.list;
    if (length !== each * this.count)
      refuseRange(`${name}.length`, length, `${each * this.count} (${each} for each row)`);
  }
}
