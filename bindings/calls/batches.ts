// The batch queries, whose answers come through the kernel's outbox. None of the caller's code runs
// while one is collected, so they can all share the state in this file.

import { Arg, Limit, QueryKind, Stat } from '../../assembly/protocol.js';
import type { Block } from '../runtime/block.js';
import type { Kernel } from '../abi/kernel.js';
import type { Request } from '../check/request.js';
import { type Batch, refuseSize, runBatch } from './steps.js';
import { Storage, append, growableUints } from '../results/storage.js';

/** An answer that outgrows this many ids is only counted, then run again: so one that is too large costs no memory. */
const MOST_UNCOUNTED = 2 ** 22;

/** Working arrays that are longer than this are not kept for the next call. */
const LONGEST_KEPT = 2 ** 22;

/** Empties the outbox into a storage. */
class Collector implements Batch {
  /** Rows in the order that the kernel found them, which is not that of their numbers. */
  private unorderedRows = new Storage();
  /** Two words for each of those rows: its number and its length. */
  private rowHeads = growableUints();
  private target = this.unorderedRows;
  /** The caller's result. It is the target too, unless rows must be put in order first. */
  private result = this.unorderedRows;
  private hasRows = false;
  private hasDistances = false;
  idCount = 0;
  private headWords = 0;
  private isOnlyCounting = false;
  private request: Request | undefined = undefined;

  collectPairs(block: Block, request: Request, kind: QueryKind, to: Storage): void {
    this.target = this.result = to;
    this.hasRows = this.hasDistances = false;
    try {
      this.collect(block, request, kind);
      to.idCount = this.idCount;
      to.count = this.idCount / 2;
    } finally {
      this.finish(request);
    }
  }

  collectRows(block: Block, request: Request, kind: QueryKind, rows: number, to: Storage): void {
    this.result = to;
    this.hasRows = true;
    this.hasDistances = request.hasDistances;
    to.offsets.reserve(1, 0)[0] = 0;
    try {
      this.collect(block, request, kind);
      if (this.target !== to) this.putRowsInOrder(rows, to);
      to.count = rows;
      to.idCount = this.idCount;
      to.distanceCount = this.hasDistances ? this.idCount : 0;
    } finally {
      this.finish(request);
    }
  }

  begin({ exports, address, kernel }: Block, _: Request, kind: QueryKind): number {
    const parts = exports.begin(address, kind);
    if (kernel.ints[Arg.IsHeldBack] || kind === QueryKind.Each) this.target = this.result;
    this.idCount = this.headWords = 0;
    this.isOnlyCounting = false;
    return parts;
  }

  receive(kernel: Kernel, count: number, headWords: number, from = kernel.outWords): void {
    const { ids, distances } = this.target;
    const at = this.idCount;
    this.idCount += count;
    if (this.idCount > (this.hasRows ? 1 : 2) * Limit.Results)
      refuseSize(this.hasRows ? 'neighbours' : 'pairs');
    this.isOnlyCounting ||= this.mustCountFirst(this.idCount);
    if (this.isOnlyCounting) return;

    append(ids.reserve(this.idCount, at), at, from, count);
    if (!this.hasRows) return;
    if (this.hasDistances) append(distances.reserve(this.idCount, at), at, kernel.outDistances, count);
    // The heads of rows that come in order are their offsets, after the first.
    const isOrdered = this.target === this.result;
    const heads = isOrdered ? this.result.offsets : this.rowHeads;
    const headsAt = this.headWords + +isOrdered;
    this.headWords += headWords;
    append(heads.reserve(headsAt + headWords, headsAt), headsAt, kernel.outRowHeads, headWords);
  }

  savePage(page: Uint32Array, place: number): boolean {
    this.isOnlyCounting ||= this.mustCountFirst(place);
    const at = page.length + place;
    if (this.isOnlyCounting) return false;
    (this.result.spill ??= growableUints()).reserve(at + page.length, at).set(page, at);
    return true;
  }

  /** By way of the first page, which is kept free for that, since a new view of each would be garbage. */
  loadPage(page: Uint32Array, place: number): void {
    const pages = this.result.spill!;
    pages.array.copyWithin(0, page.length + place, 2 * page.length + place);
    page.set(pages.view(page.length));
  }

  loadProbes(kernel: Kernel, firstId: number, endId: number): number {
    const { probes, mask, rowMask } = this.request!;
    const count = probes!.exports.pageMasked(probes!.address, firstId, endId, mask, rowMask);
    kernel.takeBodies(probes!.kernel);
    return count;
  }

  private mustCountFirst(words: number): boolean {
    return words > MOST_UNCOUNTED && words > this.target.ids.array.length;
  }

  private collect(block: Block, request: Request, kind: QueryKind): void {
    this.request = request;
    for (;;) {
      runBatch(block, request, kind, this);
      if (!this.isOnlyCounting) return;
      this.target.ids.reserve(this.idCount, 0);
      if (this.hasDistances) this.target.distances.reserve(this.idCount, 0);
    }
  }

  private putRowsInOrder(rows: number, to: Storage): void {
    const { headWords, idCount } = this;
    const heads = this.rowHeads.array;
    const offsets = to.offsets.reserve(rows + 1, 0).fill(0, 0, rows + 1);
    for (let i = 0; i < headWords; i += 2) offsets[heads[i] + 1] = heads[i + 1];
    for (let row = 0; row < rows; row++) offsets[row + 1] += offsets[row];

    const ids = to.ids.reserve(idCount, 0);
    const distances = to.distances.reserve(idCount, 0);
    const fromIds = this.unorderedRows.ids.array;
    const fromDistances = this.unorderedRows.distances.array;
    for (let i = 0, from = 0; i < headWords; i += 2) {
      for (let at = offsets[heads[i]], end = from + heads[i + 1]; from < end; from++, at++) {
        ids[at] = fromIds[from];
        distances[at] = fromDistances[from];
      }
    }
  }

  /** Lets go of the caller's result, and of working arrays that have grown large. */
  private finish(request: Request): void {
    this.request = request.probes = undefined;
    if (this.unorderedRows.ids.array.length > LONGEST_KEPT) this.unorderedRows = new Storage();
    if (this.rowHeads.array.length > 2 * LONGEST_KEPT) this.rowHeads = growableUints();
    this.target = this.result = this.unorderedRows;
  }
}

export const collector = new Collector();

export function collectNeighbors(block: Block, request: Request, to: Storage): void {
  collector.collectRows(block, request, QueryKind.Neighbors, block.statistic(Stat.IdEnd), to);
}
