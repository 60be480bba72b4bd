// The books of one arena: which bytes are free, and how many have an owner. They do not keep the memory alive.

import { type Extent, FreeList } from './free-list.js';

/** The extent is the block's. */
export interface Place extends Extent {
  arraysAt: number;
  /** Of the block and the arrays together. */
  bytes: number;
  /** Whether either has had an owner, and may not be zero. */
  isRecycled: boolean;
}

/**
 * Blocks are taken from the bottom, and come back. The caller's arrays never do, because nothing can tell when the
 * last view of them has gone. They are taken from the top, so that they do not break up the rest.
 */
export class Space {
  free = new FreeList();
  readonly bytes: number;
  /** Which blocks it is for: see arena-size.ts. */
  readonly sizeClass: number;
  ownedBytes = 0;
  /** Those of all its threads. They have no owner, and serve every block. */
  private contexts: Extent = { start: 0, end: 0 };
  private readonly end: number;
  private spentBytes = 0;
  /** No free byte from here on has had an owner. */
  private untouched = 0;

  constructor(start: number, end: number, sizeClass: number) {
    this.free.add(start, end);
    this.end = end;
    this.bytes = end - start;
    this.sizeClass = sizeClass;
  }

  /** Whether it is mostly arrays whose owners have gone. It is then better left to empty, and be collected. */
  get isWorn(): boolean {
    return 2 * this.spentBytes > this.bytes;
  }

  take(blockBytes: number, arraysBytes: number): Place | undefined {
    const start = this.free.takeLow(blockBytes);
    if (start === undefined) return undefined;
    const end = start + blockBytes;
    const arraysAt = arraysBytes ? this.free.takeHigh(arraysBytes) : end;
    if (arraysAt === undefined) {
      this.free.add(start, end);
      return undefined;
    }
    const isRecycled = Math.min(start, arraysAt) < this.untouched;
    this.untouched = Math.max(this.untouched, end);
    const bytes = blockBytes + arraysBytes;
    this.ownedBytes += bytes;
    return { start, end, arraysAt, bytes, isRecycled };
  }

  /** Makes room for contexts in place of the present ones, if that leaves `otherBytes` free, and returns its address. */
  moveContexts(bytes: number, otherBytes: number): number | undefined {
    const { free, contexts } = this;
    free.add(contexts.start, contexts.end);
    const start = free.totalBytes < bytes + otherBytes ? undefined : free.takeLow(bytes);
    if (start === undefined) free.remove(contexts.start, contexts.end);
    else {
      this.contexts = { start, end: start + bytes };
      this.untouched = Math.max(this.untouched, start + bytes);
    }
    return start;
  }

  /** For when it has no owner, and no view of it is left. */
  renew(): void {
    this.contexts = { start: 0, end: 0 };
    this.free = new FreeList();
    this.free.add(this.end - this.bytes, this.end);
    this.spentBytes = 0;
    this.untouched = this.end;
  }

  release({ start, end, bytes }: Place): void {
    this.free.add(start, end);
    this.ownedBytes -= bytes;
    this.spentBytes += bytes - (end - start);
  }
}
