// The rows of an `…Each` call. What differs between them is read and checked once, into a column for each word of the question.

import { Arg, Limit, NONE } from '../../assembly/protocol.js';
import type { Kernel } from '../abi/kernel.js';
import { Prefixes } from '../abi/prefixes.js';
import type { PerRow } from '../types/queries.js';
import { checkInterleaved, holdsNumbers, isIgnored } from './lists.js';
import {
  ANGLE,
  BITS,
  COORDINATE,
  DISTANCE,
  HALF_TURN,
  LARGEST,
  SIZE,
  anId,
  isList,
  refuse,
  refuseRange,
  refuseType,
} from './refuse.js';
import type { Request } from './request.js';

/** Columns with more rows than this are not kept for the next call. */
const LONGEST_KEPT = 2 ** 19;

/** As many as a result can hold of anything. */
const MOST_ROWS = Limit.Results;

function refuseCoordinate(name: string, points: ArrayLike<number>, at: number, width: number): never {
  return refuse(`${'xyz'[at % width]} of item ${Math.floor(at / width)} in ${name}`, points[at], COORDINATE);
}

function isValid(field: Arg, numbers: ArrayLike<number>, row: number, capacity: number): boolean {
  const value = numbers[row];
  if (field === Arg.HalfAngle) return value >= 0 && Math.fround(value) <= HALF_TURN;
  if (field < Arg.Mask) return value >= 0 && (field === Arg.Distance || Math.fround(value) <= LARGEST);
  if (field === Arg.Mask) return (value | 0) === value || value >>> 0 === value;
  return (value | 0) === value && value >= NONE && value < capacity;
}

function allowedFor(field: Arg, capacity: number): string {
  if (field === Arg.HalfAngle) return ANGLE;
  if (field < Arg.Mask) return field === Arg.Distance ? DISTANCE : SIZE;
  return field === Arg.Mask ? BITS : `-1 or ${anId(capacity)}`;
}

class Column {
  readonly floats: Float32Array;
  readonly words: Uint32Array;
  /** The numbers in a row. */
  private readonly width: number;
  private readonly pages: Prefixes[] = [];

  constructor(rows: number, width: number) {
    this.floats = new Float32Array(rows * width);
    this.words = new Uint32Array(this.floats.buffer);
    this.width = width;
  }

  /** Copies `count` rows, from the start of one of its pages, to the kernel's. */
  copyTo(to: Uint32Array, at: number, first: number, count: number): void {
    const { width } = this;
    const page = first / Limit.QuestionsInPage;
    this.pages[page] ??= new Prefixes(
      this.words.subarray(first * width, (first + Limit.QuestionsInPage) * width),
    );
    this.pages[page].copyTo(to, at, count * width);
  }
}

export class Questions {
  count = 0;
  /** By `Arg`. Those in use have their bits in the request's Arg.PerRow. */
  private readonly columns: (Column | undefined)[] = Array.from({ length: Arg.QuestionEnd });
  private readonly request: Request;
  private readonly one = new Float64Array(1);

  constructor(request: Request) {
    this.request = request;
  }

  /** Reads a list of points. The one for Arg.Point comes first, and sets how many rows there are. */
  readPoints(name: string, points: ArrayLike<number>, field: Arg): void {
    const { config, list } = this.request;
    const { width, axes } = config;
    checkInterleaved(name, points, width);
    const isTyped = list.open(name, points) && holdsNumbers(points);
    const { length } = list;
    // A new column is made only for numbers that have been checked, so that a refusal takes no memory.
    const isCopiedFirst = isTyped && length <= (this.columns[field]?.words.length ?? 0);
    if (field !== Arg.Point) this.checkLength(name, width);
    else if (length % width) refuseRange(`${name}.length`, length, `a multiple of ${width}`);
    else if (length > MOST_ROWS * width)
      refuseRange(`the count of ${name}`, length / width, `at most ${MOST_ROWS}`);

    for (let at = 0; !isCopiedFirst && at < length; at++) {
      if (!(Math.abs(Math.fround(list.copyOne(points, at)[at])) <= LARGEST) && !isIgnored(axes, at))
        refuseCoordinate(name, points, at, width);
    }
    this.count = length / width;
    const { floats } = this.use(field, width);
    if (!isCopiedFirst) list.copyTo(floats);
    else if (length) floats.set(points);
    for (let at = 0; at < length; at++)
      if (!(Math.abs(floats[at]) <= LARGEST) && !isIgnored(axes, at))
        refuseCoordinate(name, points, at, width);
  }

  /** Reads one number for all the rows, or one for each. `capacity` is for Arg.Exclude. It is short, so that it is inlined and boxes no fraction. */
  readOption(name: string, given: PerRow, field: Arg, capacity = 0): void {
    if (typeof given !== 'number') return this.readPerRow(name, given, field, capacity);
    this.one[0] = given;
    this.readOne(name, field, capacity);
  }

  /** Reads the movers' `radius` and any `height`, and says whether there is one. It reads them itself, so as to box no fraction. */
  readSizes(options: { radius: PerRow; height?: PerRow }): boolean {
    this.readOption('radius', options.radius, Arg.Radius);
    this.request.distance = 0;
    if (!('height' in options)) return false;
    const { height } = options;
    if (height !== undefined) this.readOption('height', height, Arg.Height);
    return height !== undefined;
  }

  /** Reads a list of directions, of any length but zero. */
  readDirections(name: string, directions: ArrayLike<number>, field: Arg): void {
    this.readPoints(name, directions, field);
    const { width, axes } = this.request.config;
    const floats = this.columnOf(field)!;
    for (let at = 0; at < width * this.count; at += width) {
      if (floats[at] || floats[at + width - 1] || (floats[at + 1] && !isIgnored(axes, 1))) continue;
      refuseRange(
        `item ${at / width} in ${name}`,
        floats.subarray(at, at + width),
        'non-zero on the indexed axes',
      );
    }
  }

  /** Reads any `halfAngle`, and says whether there is one. */
  readHalfAngle(options: { halfAngle?: PerRow }): boolean {
    const { halfAngle } = options;
    // As `readOption`, which is not inlined here.
    if (typeof halfAngle === 'number') {
      this.one[0] = halfAngle;
      this.readOne('halfAngle', Arg.HalfAngle, 0);
    } else if (halfAngle !== undefined) this.readPerRow('halfAngle', halfAngle, Arg.HalfAngle, 0);
    return halfAngle !== undefined;
  }

  private readOne(name: string, field: Arg, capacity: number): void {
    const { request, one } = this;
    if (!isValid(field, one, 0, capacity)) refuse(name, one[0], allowedFor(field, capacity));
    // The kernel compares a distance's bits, so -0 loses its sign.
    if (field === Arg.Distance) request.distance = Math.abs(one[0]);
    else if (field === Arg.Radius) request.radius = Math.abs(one[0]);
    else if (field === Arg.HalfAngle) request.halfAngle = one[0];
    else if (field === Arg.Mask) request.mask = one[0] | 0;
    else request.exclude = one[0] | 0;
  }

  /** Copies the rows from `first` on to the kernel's page, and returns how many. */
  fillPage({ page }: Kernel, first: number): number {
    const count = Math.min(this.count - first, Limit.QuestionsInPage);
    for (let field = 0; field < Arg.QuestionEnd; field++) {
      if (this.request.get(Arg.PerRow) & (1 << field))
        this.columns[field]!.copyTo(page.whole, field * Limit.QuestionsInPage, first, count);
    }
    return count;
  }

  /** The numbers that have been read for a field, if the rows have their own. */
  columnOf(field: Arg): Float32Array | undefined {
    return this.request.get(Arg.PerRow) & (1 << field) ? this.columns[field]!.floats : undefined;
  }

  get isWorthKeeping(): boolean {
    return this.count <= LONGEST_KEPT;
  }

  private use(field: Arg, width: number): Column {
    const { request, columns, count } = this;
    const rows = (columns[field]?.words.length ?? -1) / width;
    request.set(Arg.PerRow, request.get(Arg.PerRow) | (1 << field));
    if (rows < count) columns[field] = new Column(Math.max(count, 2 * Math.floor(rows)), width);
    return columns[field]!;
  }

  private readPerRow(name: string, given: ArrayLike<number>, field: Arg, capacity: number): void {
    const { list } = this.request;
    const { count } = this;
    if (!isList(given)) refuseType(name, given, allowedFor(field, capacity));
    list.open(name, given);
    this.checkLength(name, 1);
    const { floats, words } = this.use(field, 1);
    const copy = list.copyAtOnce(given, count) ? list.values : undefined;
    for (let row = 0; row < count; row++) {
      const numbers = copy ?? list.copyOne(given, row);
      if (!isValid(field, numbers, row, capacity))
        refuse(`${name}[${row}]`, given[row], allowedFor(field, capacity));
      if (field < Arg.Mask) floats[row] = Math.abs(numbers[row]);
      else words[row] = numbers[row];
    }
  }

  private checkLength(name: string, each: number): void {
    const { length } = this.request.list;
    if (length !== each * this.count)
      refuseRange(`${name}.length`, length, `${each * this.count} (${each} for each row)`);
  }
}
