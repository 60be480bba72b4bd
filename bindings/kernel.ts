// One instance of the kernel, and views of the memory that it was given.

import { Area, Arg, Limit, PlaneField, type Stat } from '../assembly/protocol.js';

/** See assembly/index.ts. A `bool` comes back as 0 or 1. */
export interface Exports {
  measure(): number;
  create(world: number, isRecycled: number): void;
  address(world: number, area: Area): number;
  statistic(world: number, stat: Stat): number;
  cellSize(world: number): number;

  proposeFirst(world: number, count: number): void;
  firstBadSize(world: number, span: number): number;
  adoptProposed(world: number, span: number, anyway: number): number;
  refresh(world: number): number;
  put(world: number, id: number): number;
  drop(world: number, id: number): void;
  listIds(world: number): void;

  nearest(world: number): number;
  nearestInRings(world: number): number;
  withinRadius(world: number): number;
  withinBox(world: number): number;
  withinPlanes(world: number): number;
  raycast(world: number): number;
  pairs(world: number): number;
  neighbors(world: number): number;
  nearestEach(world: number, first: number, count: number): void;
  cells(world: number): void;
  cellAt(world: number): void;
}

/** Takes what the outbox holds, and says whether it wants more. */
export interface Receiver {
  receive(kernel: Kernel, words: number, headWords: number): boolean;
}

export type Deliver = (words: number, headWords: number) => number;

/** A backend: makes an instance over a new, zeroed memory. */
export type Instantiate = (pages: number, deliver: Deliver) => { exports: Exports; buffer: ArrayBuffer };

export const PAGE = 65536;

export class Kernel {
  readonly exports: Exports;
  readonly buffer: ArrayBuffer;
  /** The kernel's own data lies below this address, and blocks above. */
  readonly heapBase: number;
  readonly ints: Int32Array;
  readonly floats: Float32Array;
  readonly planes: Float32Array;
  readonly outWords: Uint32Array;
  readonly outDistances: Float32Array;
  readonly outRowHeads: Uint32Array;
  /** Set for the length of a call that uses the outbox. */
  receiver: Receiver | undefined = undefined;

  constructor(instantiate: Instantiate, pages: number) {
    const { exports, buffer } = instantiate(pages, (words, headWords) =>
      this.receiver?.receive(this, words, headWords) ? 1 : 0,
    );
    const at = (area: Area): number => exports.address(0, area);
    this.exports = exports;
    this.buffer = buffer;
    this.heapBase = at(Area.Heap);
    this.ints = new Int32Array(buffer, at(Area.Args), Arg.End);
    this.floats = new Float32Array(buffer, at(Area.Args), Arg.End);
    this.planes = new Float32Array(buffer, at(Area.Planes), Limit.Planes * PlaneField.End);
    this.outWords = new Uint32Array(buffer, at(Area.OutboxWords), Limit.Outbox);
    this.outDistances = new Float32Array(buffer, at(Area.OutboxDistances), Limit.Outbox);
    this.outRowHeads = new Uint32Array(buffer, at(Area.OutboxRowHeads), Limit.Outbox);
  }

  /** The bytes of the block for an index with these creation options. */
  measure(options: Int32Array): number {
    this.ints.set(options);
    return this.exports.measure();
  }
}
