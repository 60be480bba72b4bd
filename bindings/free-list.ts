// The unused parts of one memory.

/** Bytes from `start` up to `end`. */
export interface Extent {
  start: number;
  end: number;
}

export class FreeList {
  /** In address order, and never adjacent. */
  private readonly extents: Extent[] = [];

  get totalBytes(): number {
    return this.extents.reduce((total, { start, end }) => total + end - start, 0);
  }

  /** The most that `take` can give. */
  get largestBytes(): number {
    return this.extents.reduce((largest, { start, end }) => Math.max(largest, end - start), 0);
  }

  /** Takes from the first extent that is large enough, and returns the address. */
  take(bytes: number): number | undefined {
    const place = this.extents.findIndex(({ start, end }) => end - start >= bytes);
    if (place < 0) return undefined;
    const extent = this.extents[place];
    const { start } = extent;
    extent.start += bytes;
    if (extent.start === extent.end) this.extents.splice(place, 1);
    return start;
  }

  add(start: number, end: number): void {
    if (start >= end) return;
    const { extents } = this;
    let place = extents.findIndex((extent) => extent.start >= end);
    if (place < 0) place = extents.length;
    if (extents[place]?.start === end) end = extents.splice(place, 1)[0].end;
    if (extents[place - 1]?.end === start) extents[place - 1].end = end;
    else extents.splice(place, 0, { start, end });
  }
}
