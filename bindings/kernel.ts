// One instance of the kernel, and views of the memory that it was given.

import {
  Area,
  type Built,
  type Change,
  type QueryKind,
  type Stat,
  type Tracked,
} from '../assembly/protocol.js';

/** See assembly/abi/. `index` is the address of a block, and a `bool` crosses as 0 or 1. */
export interface Exports {
  measure(): number;
  create(index: number, isRecycled: number): void;
  address(index: number, area: Area): number;
  length(index: number, area: Area): number;

  has(index: number, id: number): number;
  listIds(index: number): void;
  proposeFirst(index: number, count: number): void;
  proposeListed(index: number, count: number): void;
  checkProposed(index: number, isSizeOnly: number): number;
  adoptProposed(index: number, keepsInvalid: number): number;
  listSaved(index: number): number;
  adoptSaved(index: number, splitCount: number, built: Built): number;
  updateAll(index: number): number;
  insert(index: number, id: number): Change;
  update(index: number, id: number): Change;
  remove(index: number, id: number): Change;
  explainInvalid(index: number, id: number, isSizeOnly: number): void;

  prepare(index: number, kind: QueryKind): number;
  begin(index: number, kind: QueryKind): number;
  run(index: number, kind: QueryKind, part: number): void;
  commit(index: number, kind: QueryKind): number;
  finish(index: number, kind: QueryKind): number;
  ask(index: number, kind: QueryKind): number;
  markMasked(index: number, mask: number): number;
  rankListed(index: number, count: number): number;
  countMasked(index: number, maskA: number, maskB: number, enough: number): number;
  prepareProbes(index: number): number;
  pageMasked(index: number, firstId: number, endId: number, maskA: number, maskB: number): number;
  pageListed(index: number, count: number): void;
  findNormals(index: number, count: number): void;
  findContacts(index: number, count: number): void;

  readFrame(block: number, length: number, frame: Tracked, count: number, rows: number): number;
  compareFrames(block: number, length: number, frame: Tracked, lastCount: number): number;
  statistic(index: number, stat: Stat): number;
  cellSize(index: number): number;
  cells(index: number): void;
  cellAt(index: number): void;

  // The js backend has none of these.
  listRegions(index: number, kind: QueryKind, isSearched: number): void;
  estimateWork(kind: QueryKind): number;
  beginHelping(kind: QueryKind): void;
  postSums(): number;
  takePosted(kind: QueryKind, words: number, headWords: number): void;
}

type ArrayClass<T> = new (buffer: ArrayBuffer, byteOffset: number, length: number) => T;

/** Takes what the outbox holds. It may throw, which ends the call. */
export interface Receiver {
  /** `from` stands in for the outbox's words. */
  receive(kernel: Kernel, words: number, headWords: number, from?: Uint32Array): void;
  /** Keeps a page that the kernel has no space for, unless the answer must be counted first. */
  savePage?(page: Uint32Array, place: number): boolean;
  loadPage?(page: Uint32Array, place: number): void;
  /** Fills the body page from a range of another index's ids, and returns with how many. */
  loadProbes?(kernel: Kernel, firstId: number, endId: number): number;
}

/** What the kernel calls: see assembly/workspace/outbox.ts, spill.ts and ../queries/against.ts. */
export interface Imports {
  deliver(words: number, headWords: number): void;
  savePage(place: number): number;
  loadPage(place: number): void;
  loadProbes(firstId: number, endId: number): number;
}

/** A backend: makes an instance over a new, zeroed memory. */
export interface Instantiate {
  (pages: number, imports: Imports): { exports: Exports; buffer: ArrayBuffer };
  /** What another thread needs to do the same. The js backend has nothing that can be sent. */
  program?: Program;
}

/** A kernel, and its bytes if each memory needs a module of its own. */
export type Program = [module: WebAssembly.Module, bytes?: BufferSource];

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
  readonly spillPage: Uint32Array;
  private readonly bodyPage: Uint32Array;
  /** Set for the length of a call that uses the outbox. */
  receiver: Receiver | undefined = undefined;

  constructor(instantiate: Instantiate, pages: number) {
    const { exports, buffer } = instantiate(pages, {
      deliver: (words, headWords) => this.receiver!.receive(this, words, headWords),
      savePage: (place) => (this.receiver!.savePage!(this.spillPage, place) ? 1 : 0),
      loadPage: (place) => this.receiver!.loadPage!(this.spillPage, place),
      loadProbes: (firstId, endId) => this.receiver!.loadProbes!(this, firstId, endId),
    });
    this.exports = exports;
    this.buffer = buffer;
    this.heapBase = exports.address(0, Area.Heap);
    this.ints = this.view(Int32Array, Area.Args);
    this.floats = this.view(Float32Array, Area.Args);
    this.planes = this.view(Float32Array, Area.Planes);
    this.outWords = this.view(Uint32Array, Area.OutboxWords);
    this.outDistances = this.view(Float32Array, Area.OutboxDistances);
    this.outRowHeads = this.view(Uint32Array, Area.OutboxRowHeads);
    this.spillPage = this.view(Uint32Array, Area.SpillPage);
    this.bodyPage = this.view(Uint32Array, Area.BodyPage);
  }

  /** Takes over the bodies that another kernel has paged. */
  takeBodies(from: Kernel): void {
    if (from !== this) this.bodyPage.set(from.bodyPage);
  }

  /** One of the kernel's own areas, or of the index at this address. */
  view<T>(Class: ArrayClass<T>, area: Area, index = 0): T {
    return new Class(this.buffer, this.exports.address(index, area), this.exports.length(index, area));
  }

  /** The bytes of the block for an index with these creation options. */
  measure(options: Int32Array): number {
    this.ints.set(options);
    return this.exports.measure();
  }
}
