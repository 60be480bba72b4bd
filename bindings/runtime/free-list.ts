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

  /** The most that can be taken at once. */
  get largestBytes(): number {
    return this.extents.reduce((largest, { start, end }) => Math.max(largest, end - start), 0);
  }

  /** Takes the start of the smallest extent that is large enough, and returns the address. */
  takeLow(bytes: number): number | undefined {
    let [place, least] = [-1, Infinity];
    this.extents.forEach(({ start, end }, i) => {
      if (end - start >= bytes && end - start < least) [place, least] = [i, end - start];
    });
    if (place < 0) return undefined;
    const extent = this.extents[place];
    const { start } = extent;
    extent.start += bytes;
    if (extent.start === extent.end) this.extents.splice(place, 1);
    return start;
  }

  /** Takes the highest bytes that will do. */
  takeHigh(bytes: number): number | undefined {
    const { extents } = this;
    for (let place = extents.length - 1; place >= 0; place--) {
      const extent = extents[place];
      if (extent.end - extent.start < bytes) continue;
      extent.end -= bytes;
      if (extent.start === extent.end) extents.splice(place, 1);
      return extent.end;
    }
    return undefined;
  }

  /** Undoes an `add`. */
  remove(start: number, end: number): void {
    const place = this.extents.findIndex((extent) => extent.start <= start && end <= extent.end);
    if (place < 0) return;
    const [around] = this.extents.splice(place, 1);
    this.add(around.start, start);
    this.add(end, around.end);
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
