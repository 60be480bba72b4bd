// What the kernel exports and imports.

import type {
  Area,
  Built,
  Change,
  Measure,
  Query,
  Stat,
  Step,
  Stream,
  Tracked,
} from '../../assembly/protocol.js';

/** See assembly/abi/. `ctx` is the address of a context and `index` of a block. A `bool` crosses as 0 or 1. */
export interface Exports {
  heapBase(): number;
  measureContexts(listLength: number, stackLength: number, threads: number): number;
  openContexts(ctx: number, listLength: number, stackLength: number, threads: number): void;
  contextOfThread(ctx: number, thread: number): number;
  helpersProgress(ctx: number): number;
  runPart(ctx: number, part: number): void;
  measure(ctx: number, what: Measure): number;
  create(ctx: number, index: number, arraysAt: number, isRecycled: number): void;
  describe(ctx: number, index: number, area: Area): number;

  has(index: number, id: number): number;
  listPresent(ctx: number, index: number): void;
  proposeFirst(index: number, count: number): void;
  proposeListed(ctx: number, index: number, count: number): void;
  checkProposed(index: number, isSizeOnly: number): number;
  adoptProposed(ctx: number, index: number): number;
  adoptCopied(ctx: number, index: number): void;
  listSaved(ctx: number, index: number): number;
  adoptSaved(ctx: number, index: number, splitCount: number, built: Built): number;
  updateAll(ctx: number, index: number): number;
  insert(ctx: number, index: number, id: number): Change;
  update(ctx: number, index: number, id: number): Change;
  remove(ctx: number, index: number, id: number): Change;
  explainInvalid(ctx: number, index: number, id: number, isSizeOnly: number): void;

  ask(ctx: number, index: number, query: Query): number;
  prepare(ctx: number, index: number, query: Query): Step;
  run(ctx: number, index: number, query: Query): Step;
  commit(ctx: number, index: number, query: Query): void;
  prepareBlockers(ctx: number, index: number, askers: number): void;
  blocks(ctx: number, index: number): number;
  commitBlockers(ctx: number, index: number): void;
  markMasked(ctx: number, index: number, mask: number): number;
  rankListed(ctx: number, index: number, count: number): number;
  countMasked(index: number, maskA: number, maskB: number, enough: number): number;
  pageMasked(ctx: number, index: number, firstId: number, maskA: number, maskB: number): number;
  pageListed(ctx: number, index: number, count: number): void;
  findNormals(ctx: number, index: number, query: Query, count: number): void;
  findContacts(ctx: number, index: number, count: number): void;

  readFrame(ctx: number, block: number, length: number, frame: Tracked, count: number, rows: number): number;
  compareFrames(
    ctx: number,
    block: number,
    length: number,
    frame: Tracked,
    lastCount: number,
    marks: number,
  ): number;
  statistic(ctx: number, index: number, stat: Stat): number;
  cellSize(index: number): number;
  cells(ctx: number, index: number): void;
  cellAt(ctx: number, index: number): void;
}

/** See assembly/context/outbox.ts and jobs.ts, and assembly/queries/bins.ts and sight.ts. */
export interface Imports {
  deliver(stream: Stream, count: number): void;
  share(parts: number, threads: number): number;
  loadSpill(thread: number, at: number): void;
  isBlocked(): number;
}

/** As AssemblyScript's loader has them. Each takes the address of an array's header, which `describe` gives. */
export interface Views {
  __getFloat32ArrayView(header: number): Float32Array;
  __getInt32ArrayView(header: number): Int32Array;
  __getUint32ArrayView(header: number): Uint32Array;
}
