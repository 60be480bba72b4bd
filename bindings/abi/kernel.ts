// One instance of the kernel, and views of the memory that it was given.

import {
  Area,
  type Built,
  type Change,
  type QueryKind,
  type Stat,
  type Tracked,
} from '../../assembly/protocol.js';
import type { Floats, Uints } from '../types/arrays.js';

/** See assembly/abi/. `index` is the address of a block, and a `bool` crosses as 0 or 1. */
export interface Exports {
  measure(): number;
  measureArrays(): number;
  create(index: number, arraysAt: number, isRecycled: number): void;
  address(index: number, area: Area): number;
  describe(index: number, area: Area): number;

  has(index: number, id: number): number;
  listIds(index: number): void;
  proposeFirst(index: number, count: number): void;
  proposeListed(index: number, count: number): void;
  checkProposed(index: number, isSizeOnly: number): number;
  adoptProposed(index: number): number;
  adoptCopied(index: number): void;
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

  listRegions(index: number, kind: QueryKind, isSearched: number): void;
  estimateWork(kind: QueryKind): number;
  beginHelping(kind: QueryKind): void;
  postSums(): void;
  takePosted(kind: QueryKind, words: number, headWords: number): void;
}

/** As AssemblyScript's loader has them. Each takes the address of an array's header, which `describe` gives. */
export interface Views {
  __getFloat32ArrayView(header: number): Float32Array;
  __getInt32ArrayView(header: number): Int32Array;
  __getUint32ArrayView(header: number): Uint32Array;
}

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

/** A backend: makes an instance over a new, zeroed memory. `detach` ends every view of it, and returns its new buffer. */
export interface Instantiate {
  (
    pages: number,
    imports: Imports,
  ): { exports: Exports; views: Views; buffer: ArrayBuffer; detach?: () => ArrayBuffer };
  /** What another thread needs to do the same. The js backend has nothing that can be sent. */
  program?: Program;
  /** Why there is no `program`, if this is not the js backend. */
  whyNoThreads?: string;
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
  private readonly views: Views;
  /** Set for the length of a call that uses the outbox. */
  receiver: Receiver | undefined = undefined;

  constructor(instantiate: Instantiate, pages: number) {
    const { exports, views, buffer } = instantiate(pages, {
      deliver: (words, headWords) => this.receiver!.receive(this, words, headWords),
      savePage: (place) => (this.receiver!.savePage!(this.spillPage, place) ? 1 : 0),
      loadPage: (place) => this.receiver!.loadPage!(this.spillPage, place),
      loadProbes: (firstId, endId) => this.receiver!.loadProbes!(this, firstId, endId),
    });
    this.exports = exports;
    this.views = views;
    this.buffer = buffer;
    this.heapBase = exports.address(0, Area.Heap);
    this.ints = this.intsOf(Area.Args);
    this.floats = this.floatsOf(Area.Args);
    this.planes = this.floatsOf(Area.Planes);
    this.outWords = this.uintsOf(Area.OutboxWords);
    this.outDistances = this.floatsOf(Area.OutboxDistances);
    this.outRowHeads = this.uintsOf(Area.OutboxRowHeads);
    this.spillPage = this.uintsOf(Area.SpillPage);
    this.bodyPage = this.uintsOf(Area.BodyPage);
  }

  /** Takes over the bodies that another kernel has paged. */
  takeBodies(from: Kernel): void {
    if (from !== this) this.bodyPage.set(from.bodyPage);
  }

  /** One of the kernel's own areas, or of the index at this address. */
  floatsOf(area: Area, index = 0): Floats {
    return this.views.__getFloat32ArrayView(this.exports.describe(index, area)) as Floats;
  }

  intsOf(area: Area, index = 0): Int32Array {
    return this.views.__getInt32ArrayView(this.exports.describe(index, area));
  }

  uintsOf(area: Area, index = 0): Uints {
    return this.views.__getUint32ArrayView(this.exports.describe(index, area)) as Uints;
  }

  /** The bytes of the block for an index with these creation options. */
  measure(options: Int32Array): [block: number, arrays: number] {
    this.ints.set(options);
    return [this.exports.measure(), this.exports.measureArrays()];
  }
}
