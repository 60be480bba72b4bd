// The caller's side of a job. It goes through the parts in order. It runs each that no helper has claimed, and takes the result
// of each that one has, as if it had run it; and if that does not come in time, it does.
//
// Work is estimated from the kernel's counts, since reading a clock makes garbage. It decides only who runs a part.

import { Arg, Limit, QueryKind } from '../../assembly/protocol.js';
import type { Block } from '../runtime/block.js';
import type { Request } from '../check/request.js';
import type { Batch, RunPart } from '../calls/steps.js';
import { Control, Entry, OWNERS, Owner, type Tray } from './board.js';
import { type Port, Publisher } from './publisher.js';

/** In nanoseconds: the work that repays waking a helper, and the more that repays each chunk of the snapshot. */
const LEAST_WORK = 250_000;
const WORK_PER_CHUNK = 4500;

/** A turn of the loop that waits takes 1 to 10 ns, so a result is waited for about as long as it would take to do without it. */
const WORK_PER_SPIN = 2;

/** What has become of a helper's sums. */
const enum Sums {
  Awaited,
  Taken,
  Lost,
}

export class Team {
  readonly publisher: Publisher;
  /** By `QueryKind`, the work of a part, as a running mean. */
  private readonly workByBlock = new WeakMap<Block, Int32Array>();

  // The open job.
  private parts = 0;
  /** Of its snapshot; 0 until that has been planned. */
  private chunks = 0;
  /** The results of the parts from here on have been taken already. */
  private firstTaken = 0;
  private spinsLeft = 0;
  /** By helper. */
  private readonly sums = new Uint8Array(Limit.Threads);

  constructor(ports: (Port | undefined)[]) {
    this.publisher = new Publisher(ports);
  }

  /** Returns false if the kernel has found a better plan, and must begin again. */
  runParts(
    block: Block,
    request: Request,
    kind: QueryKind,
    parts: number,
    batch: Batch,
    runPart: RunPart,
  ): boolean {
    const { exports, address } = block;
    const work = this.workOf(block);
    this.parts = this.firstTaken = parts;
    this.chunks = 0;
    if (kind === QueryKind.Sums) this.sums.fill(Sums.Awaited);
    this.spinsLeft = LEAST_WORK / WORK_PER_SPIN;
    let isOpen = false;
    try {
      for (let part = 0; part < parts; part++) {
        if (isOpen && !this.claim(part)) {
          // Without a helper's sums, all of its parts must be run again.
          const atStake = (kind === QueryKind.Sums ? parts - part : 1) * work[kind];
          const spins = Math.min(atStake / WORK_PER_SPIN, 2 ** 28) | 0;
          this.spinsLeft = Math.min(this.spinsLeft, LEAST_WORK / WORK_PER_SPIN) + spins;
          if (!this.take(block, kind, part, batch)) runPart(block, request, kind, part, batch);
        } else {
          isOpen ||= this.openIfWorthwhile(block, request, kind, part, work);
          runPart(block, request, kind, part, batch);
          work[kind] += (exports.estimateWork(kind) - work[kind]) >> (work[kind] ? 2 : 0);
        }
        if (!exports.commit(address, kind)) return false;
        if (isOpen) this.takeEarly(block, kind, part, batch);
      }
      return true;
    } finally {
      this.publisher.close();
    }
  }

  private workOf(block: Block): Int32Array {
    let work = this.workByBlock.get(block);
    if (!work) this.workByBlock.set(block, (work = new Int32Array(QueryKind.Sums + 1)));
    return work;
  }

  /** It goes by the parts so far of this kind on this index, so a call like the last is shared from its start. */
  private openIfWorthwhile(
    block: Block,
    request: Request,
    kind: QueryKind,
    part: number,
    work: Int32Array,
  ): boolean {
    const { publisher, parts } = this;
    const spareWork = (parts - 1 - part) * work[kind] - LEAST_WORK;
    if (spareWork < 0 || !publisher.ports.some(Boolean)) return false;
    this.chunks ||= publisher.plan(block, request, kind);
    return spareWork > WORK_PER_CHUNK * this.chunks && publisher.open(block, request, kind, part, parts);
  }

  private claim(part: number): boolean {
    const free = this.publisher.job * OWNERS;
    return Atomics.compareExchange(this.publisher.board!.claims, part, free, free + Owner.Caller) === free;
  }

  /** Negative if no helper has claimed it. */
  private helperOf(part: number): number {
    return (Atomics.load(this.publisher.board!.claims, part) % OWNERS) - Owner.FirstHelper;
  }

  /** Pairs to sort and rows for a table may come in any order, so they are taken while the helpers are still busy. */
  private takeEarly(block: Block, kind: QueryKind, part: number, batch: Batch): void {
    if (kind === QueryKind.Sums || !block.kernel.ints[Arg.IsHeldBack]) return;
    const { trays, job } = this.publisher;
    for (let helper; this.firstTaken - 1 > part && (helper = this.helperOf(this.firstTaken - 1)) >= 0;) {
      if (Atomics.load(trays[helper].entries, (this.firstTaken - 1) * Entry.Length + Entry.Job) !== job)
        return;
      this.takeSheets(block, kind, trays[helper], --this.firstTaken, batch);
    }
  }

  /** Takes a helper's result and cost for a part, and returns whether it could. */
  private take(block: Block, kind: QueryKind, part: number, batch: Batch): boolean {
    const { publisher } = this;
    const helper = this.helperOf(part);
    const tray = publisher.trays[helper];
    const isTaken =
      kind === QueryKind.Sums
        ? this.takeSums(block, helper, batch)
        : part >= this.firstTaken || this.takeEntry(block, kind, tray, part, batch);
    if (!isTaken) return false;

    const { partCost } = publisher.viewsOf(block.kernel);
    for (let i = 0; i < Limit.PartCostWords; i++)
      partCost[i] = tray.entries[part * Entry.Length + Entry.Cost + i];
    return true;
  }

  /** They are of all its parts, so they are taken once or never. */
  private takeSums(block: Block, helper: number, batch: Batch): boolean {
    const { sums } = this;
    if (sums[helper] === Sums.Awaited) {
      const isTaken = this.takeEntry(block, QueryKind.Sums, this.publisher.trays[helper], this.parts, batch);
      sums[helper] = isTaken ? Sums.Taken : Sums.Lost;
    }
    return sums[helper] === Sums.Taken;
  }

  /** It waits by spinning, since a page's main thread may not sleep. */
  private takeEntry(block: Block, kind: QueryKind, tray: Tray, entry: number, batch: Batch): boolean {
    const { job } = this.publisher;
    let state: number;
    do state = Atomics.load(tray.entries, entry * Entry.Length + Entry.Job);
    while (Math.abs(state) !== job && --this.spinsLeft > 0);
    if (state === job) this.takeSheets(block, kind, tray, entry, batch);
    return state === job;
  }

  /** Each delivery goes by way of the caller's outbox, and leaves as its own would. Only ids for the result go straight there. */
  private takeSheets(
    { kernel, exports }: Block,
    kind: QueryKind,
    tray: Tray,
    entry: number,
    batch: Batch,
  ): void {
    const { entries, counts, sheets } = tray;
    const { outbox } = this.publisher.viewsOf(kernel);
    const arrays = this.publisher.board!.control[Control.Arrays];
    const isHeldBack = kernel.ints[Arg.IsHeldBack];
    const hitsBefore = batch.idCount;
    const end = entries[entry * Entry.Length + Entry.EndSheet];
    for (let sheet = entries[entry * Entry.Length + Entry.FirstSheet]; sheet < end; sheet += arrays) {
      const words = counts[2 * sheet];
      const headWords = counts[2 * sheet + 1];
      for (let i = isHeldBack ? 0 : 1; i < arrays; i++) outbox[i].set(sheets[sheet + i]);
      if (kind === QueryKind.Each) for (let i = 0; i < headWords; i++) kernel.outRowHeads[i] += hitsBefore!;
      if (isHeldBack) exports.takePosted(kind, words, headWords);
      else batch.receive(kernel, words, headWords, sheets[sheet]);
    }
  }
}
