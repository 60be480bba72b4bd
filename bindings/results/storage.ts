// The arrays behind a result.

import type { Bytes, Floats, Uints } from '../types/arrays.js';

// What every result starts with, so that creating one allocates no array.
const NO_UINTS = new Uint32Array(0);
const NO_FLOATS = new Float32Array(0);

/** Whether its buffer has been transferred. Such an array looks empty, but throws when used. */
function isDetached(array: Bytes | Uints | Floats): boolean {
  if (array.length > 0) return false;
  try {
    array.set(NO_UINTS);
    return false;
  } catch {
    return true;
  }
}

/** An array that grows, and a view of the part in use that is made only if someone asks. */
export class GrowableArray<T extends Bytes | Uints | Floats> {
  array: T;
  private lastView: T;
  private wordView: Uint32Array = NO_UINTS;

  constructor(empty: T) {
    this.array = this.lastView = empty;
  }

  /** Makes room for `length` elements, keeping the first `kept`. */
  reserve(length: number, kept: number): T {
    const old = this.array;
    if (length <= old.length) return old;
    const grown = this.replace(Math.max(length, 2 * old.length));
    if (kept) grown.set(old.subarray(0, kept));
    return grown;
  }

  /** The same, as words, so that any bits can be copied in. */
  reserveWords(length: number, kept: number): Uint32Array {
    const array = this.reserve(length, kept);
    if (this.wordView.length !== array.length) this.wordView = new Uint32Array(array.buffer);
    return this.wordView;
  }

  /** Lets go of its memory. */
  release(): void {
    this.replace(0);
  }

  /** The first `length` elements, for the caller to keep or transfer. Empty once they have been transferred. */
  view(length: number): T {
    const { array } = this;
    if (array === NO_UINTS || array === NO_FLOATS || isDetached(array)) return this.replace(0);
    if (this.lastView.length !== length) this.lastView = array.subarray(0, length) as T;
    return this.lastView;
  }

  private replace(length: number): T {
    this.wordView = NO_UINTS;
    return (this.array = this.lastView = new (this.array.constructor as new (length: number) => T)(length));
  }
}

export function growableUints(): GrowableArray<Uints> {
  return new GrowableArray(NO_UINTS);
}

export function growableFloats(): GrowableArray<Floats> {
  return new GrowableArray(NO_FLOATS);
}

export class Storage {
  /** Hits, pairs or rows. */
  count = 0;
  idCount = 0;
  distanceCount = 0;
  normalCount = 0;
  totalCount = 0;
  readonly ids = growableUints();
  readonly distances = growableFloats();
  readonly offsets = growableUints();
  readonly normals = growableFloats();
  /** Only for sums, whose other arrays are the ids, the distances and the normals; and for where movers end. */
  totals: GrowableArray<Floats> | undefined = undefined;
  /** Only for movers: whether each is on the ground. */
  flags: GrowableArray<Bytes> | undefined = undefined;
  /** Only for movers: what they have touched. It is emptied with this. */
  inner: Storage | undefined = undefined;
  /** By thread: pairs that wait to be sorted, when the kernel has no room for them. */
  spills: GrowableArray<Uints>[] | undefined = undefined;

  /** For hits, without their normals. */
  copyTo(to: Storage): void {
    const { count, distanceCount, ids, distances } = this;
    const toIds = to.ids.reserve(count, 0);
    const toDistances = to.distances.reserve(distanceCount, 0);
    for (let i = 0; i < count; i++) toIds[i] = ids.array[i];
    for (let i = 0; i < distanceCount; i++) toDistances[i] = distances.array[i];
    to.count = to.idCount = count;
    to.distanceCount = distanceCount;
    to.normalCount = 0;
  }

  clear(): void {
    this.count = this.idCount = this.distanceCount = this.normalCount = this.totalCount = 0;
    this.inner?.clear();
  }
}

/** Copies the first `count` of an array to a place in another, where it may overwrite up to `space` numbers. */
export function append<T extends Uint32Array | Float32Array>(
  to: T,
  at: number,
  from: T,
  count: number,
  space = to.length - at,
): void {
  // Copying all of it is quicker than a loop over much of it.
  if (count > from.length >> 4 && from.length <= space) to.set(from, at);
  else for (let i = 0; i < count; i++) to[at + i] = from[i];
}
