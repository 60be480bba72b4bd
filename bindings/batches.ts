// The batch queries, whose answers come through the kernel's outbox. None of the caller's code runs
// while one is collected, so they can all share the state in this file.

import { Arg, Limit, NONE, QueryKind, Stat } from '../assembly/protocol.js';
import type { Block } from './block.js';
import type { Kernel, Receiver } from './kernel.js';
import type { Request } from './request.js';
import { Storage, append, growableUints } from './storage.js';

/** An answer that outgrows this many ids is only counted, then run again: so one that is too large costs no memory. */
const MOST_UNCOUNTED = 2 ** 22;

/** Working arrays that are longer than this are not kept for the next call. */
const LONGEST_KEPT = 2 ** 22;

export function refuseSize(what: string): never {
  throw new RangeError(
    `the result would have more than 67,108,864 ${what}: ask for fewer, by a shorter distance, a smaller k or a mask`,
  );
}

/** Has the kernel post a whole answer to the outbox. */
export type Post = (block: Block, request: Request) => void;

/** Writes what one part of a batch reads. */
type Fill = (block: Block, request: Request, part: number) => void;

/** Empties the outbox into a storage. */
class Collector implements Receiver {
  /** Rows in the order that the kernel found them, which is not that of their numbers. */
  private unorderedRows = new Storage();
  /** Two words for each of those rows: its number and its length. */
  private rowHeads = growableUints();
  private target = this.unorderedRows;
  /** The caller's result. It is the target too, unless rows must be put in order first. */
  private result = this.unorderedRows;
  private hasRows = false;
  private hasDistances = false;
  private idCount = 0;
  private headWords = 0;
  private isOnlyCounting = false;
  /** For `against`: the index whose items are looked for in the other, and two masks that they must be in. */
  private probes: Block | undefined = undefined;
  private probeMask = 0;
  private sideMask = 0;

  private get isTooLarge(): boolean {
    return this.idCount > (this.hasRows ? Limit.Results : 2 * Limit.Results);
  }

  collectPairs(block: Block, request: Request, post: Post, to: Storage): void {
    this.target = this.result = to;
    this.hasRows = this.hasDistances = false;
    try {
      this.collect(block, request, post);
      to.idCount = this.idCount;
      to.count = this.idCount / 2;
    } finally {
      this.finish(block);
    }
  }

  /** The side with fewer items in its masks asks the other. */
  collectAgainst(here: Block, there: Block, request: Request, to: Storage): void {
    const { mask, hasBetween } = request;
    const maskHere = hasBetween ? request.rowMask : mask;
    const maskThere = hasBetween ? request.candidateMask : mask;
    // Neither side is counted much past the size of the other.
    const enough = Math.min(here.statistic(Stat.Size), there.statistic(Stat.Size)) + 1;
    const countHere = here.exports.countMasked(here.address, mask, maskHere, enough);
    const countThere = there.exports.countMasked(there.address, mask, maskThere, enough);
    const isSwapped = countThere < countHere;
    const searched = isSwapped ? here : there;
    const { ints } = searched.kernel;
    this.probes = isSwapped ? there : here;
    this.probeMask = mask;
    this.sideMask = isSwapped ? maskThere : maskHere;
    request.candidateMask = isSwapped ? maskHere : maskThere;
    ints[Arg.IsSwapped] = +isSwapped;
    ints[Arg.TotalRows] = Math.min(countHere, countThere);
    ints[Arg.ProbeIdEnd] = this.probes.exports.prepareProbes(this.probes.address);
    this.collectPairs(searched, request, postAgainst, to);
  }

  collectRows(block: Block, request: Request, post: Post, rows: number, to: Storage): void {
    this.result = to;
    this.hasRows = true;
    this.hasDistances = request.hasDistances;
    to.offsets.reserve(1, 0)[0] = 0;
    try {
      this.collect(block, request, post);
      if (this.target !== to) this.putRowsInOrder(rows, to);
      to.count = rows;
      to.idCount = this.idCount;
      to.distanceCount = this.hasDistances ? this.idCount : 0;
    } finally {
      this.finish(block);
    }
  }

  /** Takes the batch in the argument block through its steps. */
  runBatch(block: Block, request: Request, kind: QueryKind, fill?: Fill): void {
    const { exports, address, kernel } = block;
    let parts = exports.prepare(address, kind);
    if (parts === NONE) refuseSize('neighbours');
    if (kernel.ints[Arg.AreRowsOrdered]) this.target = this.result;

    for (let part = 0; part < parts;) {
      fill?.(block, request, part);
      kernel.ints[Arg.PostedHits] = this.idCount;
      exports.run(address, kind, part++);
      if (this.isTooLarge) refuseSize(this.hasRows ? 'neighbours' : 'pairs');
      const newParts = exports.commit(address, kind);
      if (newParts === NONE) continue;
      // The kernel has a better plan, and starts again.
      parts = newParts;
      part = 0;
      this.restart();
    }
    exports.finish(address);
    if (this.isTooLarge) refuseSize('neighbours');
  }

  receive(kernel: Kernel, count: number, headWords: number): boolean {
    const { ids, distances } = this.target;
    const at = this.idCount;
    this.idCount += count;
    this.isOnlyCounting ||= this.mustCountFirst(this.idCount);
    if (this.isOnlyCounting || this.isTooLarge) return !this.isTooLarge;

    append(ids.reserve(this.idCount, at), at, kernel.outWords, count);
    if (!this.hasRows) return true;
    if (this.hasDistances) append(distances.reserve(this.idCount, at), at, kernel.outDistances, count);
    // The heads of rows that come in order are their offsets, after the first.
    const isOrdered = this.target === this.result;
    const heads = isOrdered ? this.result.offsets : this.rowHeads;
    const headsAt = this.headWords + +isOrdered;
    this.headWords += headWords;
    append(heads.reserve(headsAt + headWords, headsAt), headsAt, kernel.outRowHeads, headWords);
    return true;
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

  loadProbes(kernel: Kernel, firstId: number): number {
    const probes = this.probes!;
    const count = probes.exports.pageMasked(probes.address, firstId, this.probeMask, this.sideMask);
    kernel.takeBodies(probes.kernel);
    return count;
  }

  private restart(): void {
    this.idCount = this.headWords = 0;
    this.isOnlyCounting = false;
  }

  private mustCountFirst(words: number): boolean {
    return words > MOST_UNCOUNTED && words > this.target.ids.array.length;
  }

  private collect(block: Block, request: Request, post: Post): void {
    request.sendBatch(block.kernel);
    block.kernel.receiver = this;
    for (;;) {
      this.restart();
      post(block, request);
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
  private finish({ kernel }: Block): void {
    kernel.receiver = this.probes = undefined;
    if (this.unorderedRows.ids.array.length > LONGEST_KEPT) this.unorderedRows = new Storage();
    if (this.rowHeads.array.length > 2 * LONGEST_KEPT) this.rowHeads = growableUints();
    this.target = this.result = this.unorderedRows;
  }
}

export const collector = new Collector();

const postPairs: Post = (block, request) => collector.runBatch(block, request, QueryKind.Pairs);

const postAgainst: Post = (block, request) => collector.runBatch(block, request, QueryKind.Against);

const postNeighbors: Post = (block, request) => collector.runBatch(block, request, QueryKind.Neighbors);

/** `there` is the same block, unless the pairs are between two indexes. */
export function collectPairs(here: Block, there: Block, request: Request, to: Storage): void {
  if (here === there) collector.collectPairs(here, request, postPairs, to);
  else collector.collectAgainst(here, there, request, to);
}

export function collectNeighbors(block: Block, request: Request, to: Storage): void {
  collector.collectRows(block, request, postNeighbors, block.statistic(Stat.IdEnd), to);
}
