// Copying the start of a typed array without garbage. `set` needs a view of the right length, so a few lengths are kept.

/** Up to here a loop is quicker than `set`. */
export const FEW = 24;

export class Prefixes<T extends Uint32Array | Float32Array = Uint32Array> {
  readonly whole: T;
  readonly isShared: boolean;
  private readonly views: (T | undefined)[] = [];

  constructor(whole: T) {
    this.whole = whole;
    this.isShared = typeof SharedArrayBuffer !== 'undefined' && whole.buffer instanceof SharedArrayBuffer;
  }

  /** A view of at least `count`, and of at most an eighth more, or of FEW. */
  atLeast(count: number): T {
    const shift = 28 - Math.clz32(Math.max(count, FEW));
    const steps = ((Math.max(count, FEW) - 1) >> shift) + 1;
    const place = 8 * shift + steps;
    while (this.views.length <= place) this.views.push(undefined);
    return (this.views[place] ??= this.whole.subarray(0, steps << shift) as T);
  }

  /** Copies the first `count` to a place in an array, which has `roomFor(count)` from there on. */
  copyTo(to: T, at: number, count: number): void {
    const { whole } = this;
    if (count <= FEW) for (let i = 0; i < count; i++) to[at + i] = whole[i];
    // V8 copies shared memory a byte at a time, unless both sides are aligned to eight.
    else if (!this.isShared || !(at & 1)) to.set(this.atLeast(count), at);
    else {
      to.set(this.atLeast(count), at + 1);
      to.copyWithin(at, at + 1, at + 1 + count);
    }
  }
}

/** What `copyTo` may overwrite. */
export function roomFor(count: number): number {
  return count <= FEW ? count : count + (count >> 3) + 2;
}
