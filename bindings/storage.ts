// The arrays behind a result.

type Elements = Uint32Array | Float32Array;

/** An array that grows, and a view of the part in use that is made only if someone asks. */
export class Shelf<T extends Elements> {
  array: T;
  #view: T;

  constructor(empty: T) {
    this.array = this.#view = empty;
  }

  /** Makes room for `length` elements, keeping the first `kept`. */
  reserve(length: number, kept: number): T {
    const old = this.array;
    if (length <= old.length) return old;
    const grown = new (old.constructor as new (length: number) => T)(Math.max(length, 2 * old.length));
    if (kept) grown.set(old.subarray(0, kept));
    return (this.array = this.#view = grown);
  }

  view(length: number): T {
    // The array that all results start with is not the caller's to keep or transfer.
    if (this.array === NO_WORDS || this.array === NO_FLOATS)
      this.array = this.#view = this.array.slice() as T;
    if (this.#view.length !== length) this.#view = this.array.subarray(0, length) as T;
    return this.#view;
  }
}

const NO_WORDS = new Uint32Array(0);
const NO_FLOATS = new Float32Array(0);

export class Storage {
  /** Hits, pairs or rows. */
  count = 0;
  idCount = 0;
  distanceCount = 0;
  readonly ids = new Shelf<Uint32Array>(NO_WORDS);
  readonly distances = new Shelf<Float32Array>(NO_FLOATS);
  readonly offsets = new Shelf<Uint32Array>(NO_WORDS);

  clear(): void {
    this.count = this.idCount = this.distanceCount = 0;
  }
}
