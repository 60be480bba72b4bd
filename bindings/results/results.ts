// What queries return. A result is the caller's: nothing changes it unless it is passed as `out`.

import { refuse, refuseType, show } from '../check/refuse.js';
import { STORAGE } from '../check/signature.js';
import type { Bytes, Floats, Uints } from '../types/arrays.js';
import { type Contents, contentsOf, toJson } from './contents.js';
import { GrowableArray, Storage, growableFloats } from './storage.js';

type Inspect = (value: unknown, options: unknown) => string;

const CONTENTS: PropertyDescriptor = {
  enumerable: true,
  get(this: Result): Contents {
    return contentsOf(this);
  },
};

abstract class Result<Json = object> {
  /** @internal */
  declare readonly [STORAGE]: Storage;

  constructor() {
    // Deep comparisons and browsers' consoles go by own enumerable properties. They must see the answer, and not the
    // spare room. One getter for all of it keeps a new result cheap.
    Object.defineProperty(this, STORAGE, { value: new Storage() });
    Object.defineProperty(this, 'contents', CONTENTS);
  }

  /** The number of hits, pairs or rows. */
  get count(): number {
    return this[STORAGE].count;
  }

  /** `count` and the arrays, as plain arrays. */
  toJSON(): Json {
    return toJson(contentsOf(this)) as Json;
  }

  /**
   * For the consoles of Node, Deno and Bun.
   * @internal
   */
  [Symbol.for('nodejs.util.inspect.custom')](_depth: number, options: unknown, inspect: Inspect): string {
    return `${this.constructor.name} ${inspect(contentsOf(this), options)}`;
  }
}

interface ItemsJson {
  count: number;
  offsets?: number[];
  ids: number[];
  distances?: number[];
  normals?: number[];
  depths?: number[];
}

/** A result that lists items. */
abstract class Items extends Result<ItemsJson> {
  /** Exactly as long as the answer. Reading it may allocate a view; `id(i)` and its like never do. */
  get ids(): Uints {
    const { ids, idCount } = this[STORAGE];
    return ids.view(idCount);
  }

  /** If `normals` or `contacts` asked for them, or a mover touched them, a unit vector for each hit or pair, as long as a position. Otherwise empty. */
  get normals(): Floats {
    const { normals, normalCount } = this[STORAGE];
    return normals.view(normalCount);
  }

  /** `normals[i]`, without a view. */
  normal(i: number): number {
    const { normals, normalCount } = this[STORAGE];
    return normals.array[checkPlace(i, normalCount)];
  }
}

/** @internal */
export function empty(result: Result): void {
  result[STORAGE].clear();
}

/** @internal */
export function storageOf(result: Result): Storage {
  return result[STORAGE];
}

/**
 * The result to fill. One that was passed is emptied first, so that it is left so if the call throws.
 * @internal
 */
export function resultFor<T extends Result>(out: T | undefined, Kind: new () => T, name: string): T {
  if (out === undefined) return new Kind();
  if (!(out instanceof Kind)) refuseType('out', out, `a ${name}`);
  empty(out);
  return out;
}

/**
 * `resultFor` for single queries. With a class of its own to test for, the engine inlines `instanceof`.
 * @internal
 */
export function hitsFor(out: Hits | undefined): Hits {
  if (!(out instanceof Hits)) return resultFor(out, Hits, 'Hits');
  empty(out);
  return out;
}

function checkPlace(place: number, count: number): number {
  if (place >>> 0 === place && place < count) return place;
  if (count) return refuse('i', place, `an integer from 0 to below ${count}`);
  throw new RangeError(`i is ${show(place)}, but the result is empty, or that array of it was not asked for`);
}

/** Items, with their distances where the query has any. Iterates over ids. */
export class Hits extends Items implements Iterable<number> {
  /** Beside `ids`. Empty for `withinBox`, `withinOrientedBox`, `withinPlanes` and `distances: false`. */
  get distances(): Floats {
    const { distances, distanceCount } = this[STORAGE];
    return distances.view(distanceCount);
  }

  id(i: number): number {
    const { ids, count } = this[STORAGE];
    return ids.array[checkPlace(i, count)];
  }

  distance(i: number): number {
    const { distances, distanceCount } = this[STORAGE];
    return distances.array[checkPlace(i, distanceCount)];
  }

  [Symbol.iterator](): IterableIterator<number> {
    return this.ids.values();
  }
}

/** Pairs of items. `ids` holds a0, b0, a1, b1 and so on. Iterates over `[a, b]`. */
export class Pairs extends Items implements Iterable<[number, number]> {
  /** With `contacts: true`, how far `b` must move along its normal, which leads from `a`, to just touch `a`: negative for a gap. Otherwise empty. */
  get depths(): Floats {
    const { distances, distanceCount } = this[STORAGE];
    return distances.view(distanceCount);
  }

  depth(i: number): number {
    const { distances, distanceCount } = this[STORAGE];
    return distances.array[checkPlace(i, distanceCount)];
  }

  /** The lower id; or under `between`, the item in the first mask; or under `against`, the one in the index asked. */
  a(i: number): number {
    const { ids, count } = this[STORAGE];
    return ids.array[2 * checkPlace(i, count)];
  }

  b(i: number): number {
    const { ids, count } = this[STORAGE];
    return ids.array[2 * checkPlace(i, count) + 1];
  }

  *[Symbol.iterator](): IterableIterator<[a: number, b: number]> {
    for (let i = 0; i < this.count; i++) yield [this.a(i), this.b(i)];
  }
}

/** Rows of items. Row `i` is `offsets[i]` to `offsets[i + 1]` of `ids` and `distances`. */
export class Neighborhoods extends Items {
  /** `count + 1` long. */
  get offsets(): Uints {
    const { offsets, count } = this[STORAGE];
    offsets.reserve(1, 0);
    return offsets.view(count + 1);
  }

  get distances(): Floats {
    const { distances, distanceCount } = this[STORAGE];
    return distances.view(distanceCount);
  }

  /** `offsets[row]`, without a view. */
  offset(row: number): number {
    const { offsets, count } = this[STORAGE];
    return checkPlace(row, count + 1) && offsets.array[row];
  }

  /** `ids[i]`, without a view. */
  id(i: number): number {
    const { ids, idCount } = this[STORAGE];
    return ids.array[checkPlace(i, idCount)];
  }

  /** `distances[i]`, without a view. */
  distance(i: number): number {
    const { distances, distanceCount } = this[STORAGE];
    return distances.array[checkPlace(i, distanceCount)];
  }
}

/** For each id, totals over its neighbours. The vectors are as long as a position. */
export class NeighborSums extends Result<{
  count: number;
  counts: number[];
  pushes: number[];
  pulls?: number[];
  totals?: number[];
}> {
  constructor() {
    super();
    this[STORAGE].totals = growableFloats();
  }

  /** How many neighbours each has. */
  get counts(): Uints {
    const { ids, idCount } = this[STORAGE];
    return ids.view(idCount);
  }

  /** How far each must move to be clear of them. */
  get pushes(): Floats {
    const { distances, distanceCount } = this[STORAGE];
    return distances.view(distanceCount);
  }

  /** With `pulls: true`, the sum of the offsets to them. Otherwise empty. */
  get pulls(): Floats {
    const { normals, normalCount } = this[STORAGE];
    return normals.view(normalCount);
  }

  /** With `values`, the sum of theirs. Otherwise empty. */
  get totals(): Floats {
    const { totals, totalCount } = this[STORAGE];
    return totals!.view(totalCount);
  }
}

/** Where movers have ended up, a row for each. */
export class Moves extends Result<{
  count: number;
  positions: number[];
  grounded: number[];
  touched: ItemsJson;
}> {
  /** For each mover, the id and normal of every surface that turned it, in that order, and then of any more ground that it rests on. */
  declare readonly touched: Neighborhoods;

  constructor() {
    super();
    Object.defineProperty(this, 'touched', { value: new Neighborhoods() });
    const own = this[STORAGE];
    own.inner = this.touched[STORAGE];
    own.totals = own.inner.totals = growableFloats();
    own.flags = new GrowableArray(new Uint8Array(0));
  }

  /** As many numbers a row as a position has. */
  get positions(): Floats {
    const { totals, totalCount } = this[STORAGE];
    return totals!.view(totalCount);
  }

  /** 1 for a mover that rests on ground, which needs the option `up`. */
  get grounded(): Bytes {
    const { flags, count } = this[STORAGE];
    return flags!.view(count);
  }
}
