// The whole-world queries, whose answers come through the kernel's outbox. None of the caller's code runs
// while one is collected, so they can all share the state in this file.

import { Axes, Stat } from '../assembly/protocol.js';
import type { Block } from './block.js';
import type { Kernel, Receiver } from './kernel.js';
import type { Request } from './request.js';
import { Storage, growableUints } from './storage.js';

const MOST_RESULTS = 67_108_864;

/** An answer that outgrows this many ids is only counted, then run again: so one that is too large costs no memory. */
const MOST_UNCOUNTED = 2 ** 22;

/** Working arrays that are longer than this are not kept for the next call. */
const LONGEST_KEPT = 2 ** 22;

function refuseSize(what: string): never {
  throw new RangeError(
    `the result would have more than 67,108,864 ${what}: ask for fewer, by a shorter distance, a smaller k or a mask`,
  );
}

function append<T extends Uint32Array | Float32Array>(to: T, at: number, from: T, count: number): void {
  if (count === from.length) to.set(from, at);
  else for (let i = 0; i < count; i++) to[at + i] = from[i];
}

/** Posts a whole answer to the outbox. Returns 0 if the kernel gave up part way, and must be asked again. */
type Post = (block: Block, request: Request) => number;

/** Empties the outbox into a storage. */
class Collector implements Receiver {
  /** Rows in the order that the kernel found them, which is not that of their numbers. */
  private unorderedRows = new Storage();
  /** Two words for each of those rows: its number and its length. */
  private rowHeads = growableUints();
  private target = this.unorderedRows;
  private idCount = 0;
  private headWords = 0;
  private isOnlyCounting = false;

  private get hasRows(): boolean {
    return this.target === this.unorderedRows;
  }

  get isTooLarge(): boolean {
    return this.idCount > (this.hasRows ? MOST_RESULTS : 2 * MOST_RESULTS);
  }

  collectPairs(block: Block, request: Request, post: Post, to: Storage): void {
    this.target = to;
    try {
      this.collect(block, request, post);
      to.idCount = this.idCount;
      to.count = this.idCount / 2;
    } finally {
      this.finish(block);
    }
  }

  collectRows(block: Block, request: Request, post: Post, rows: number, to: Storage): void {
    try {
      this.collect(block, request, post);
      this.putRowsInOrder(rows, to);
    } finally {
      this.finish(block);
    }
  }

  receive(kernel: Kernel, count: number, headWords: number): boolean {
    const { ids, distances } = this.target;
    const at = this.idCount;
    this.idCount += count;
    this.isOnlyCounting ||= this.idCount > MOST_UNCOUNTED && this.idCount > ids.array.length;
    if (this.isOnlyCounting || this.isTooLarge) return !this.isTooLarge;

    append(ids.reserve(this.idCount, at), at, kernel.outWords, count);
    if (!this.hasRows) return true;
    append(distances.reserve(this.idCount, at), at, kernel.outDistances, count);
    const headsAt = this.headWords;
    this.headWords += headWords;
    append(this.rowHeads.reserve(this.headWords, headsAt), headsAt, kernel.outRowHeads, headWords);
    return true;
  }

  private collect(block: Block, request: Request, post: Post): void {
    const { ids, distances } = this.target;
    request.sendBatch(block.kernel);
    block.kernel.receiver = this;
    for (;;) {
      this.idCount = this.headWords = 0;
      this.isOnlyCounting = false;
      const isComplete = post(block, request);
      if (this.isTooLarge) refuseSize(this.hasRows ? 'neighbours' : 'pairs');
      if (!isComplete) continue;
      if (!this.isOnlyCounting) return;
      ids.reserve(this.idCount, 0);
      if (this.hasRows) distances.reserve(this.idCount, 0);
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
    to.count = rows;
    to.idCount = to.distanceCount = idCount;
  }

  /** Lets go of the caller's result, and of working arrays that have grown large. */
  private finish({ kernel }: Block): void {
    kernel.receiver = undefined;
    if (this.unorderedRows.ids.array.length > LONGEST_KEPT) this.unorderedRows = new Storage();
    if (this.rowHeads.array.length > 2 * LONGEST_KEPT) this.rowHeads = growableUints();
    this.target = this.unorderedRows;
  }
}

const collector = new Collector();

const postPairs: Post = ({ exports, world }) => exports.pairs(world);

const postNeighbors: Post = ({ exports, world }) => exports.neighbors(world);

const postNearestEach: Post = ({ exports, world, probes, config }, { list }) => {
  const { axes, dims, width } = config;
  const { values } = list;
  const count = list.length / width;
  const step = axes === Axes.XZ ? 2 : 1;
  const room = probes.length / dims;
  for (let first = 0; first < count && !collector.isTooLarge; first += room) {
    const batch = Math.min(room, count - first);
    for (let i = 0; i < batch; i++) {
      for (let axis = 0; axis < dims; axis++)
        probes[i * dims + axis] = values[(first + i) * width + axis * step];
    }
    exports.nearestEach(world, first, batch);
  }
  return 1;
};

/** With no `maxDistance`, the size of an answer is known from the layers alone, and it need not be searched for. */
function refuseIfSurelyTooLarge(block: Block, request: Request, points?: number): void {
  const { limit, mask, hasBetween, rowMask, candidateMask } = request;
  const size = block.statistic(Stat.Size);
  if (Math.fround(request.distance) < Infinity || (points ?? size) * Math.min(limit, size) <= MOST_RESULTS)
    return;
  let rows = 0;
  let candidates = 0;
  for (let id = 0; id < block.capacity; id++) {
    if (!block.has(id)) continue;
    const layers = block.layers[id];
    if (!hasBetween || layers & rowMask) rows++;
    if (layers & mask && (!hasBetween || layers & candidateMask)) candidates++;
  }
  if ((points ?? rows) * Math.min(limit, candidates - 1) > MOST_RESULTS) refuseSize('neighbours');
}

export function collectPairs(block: Block, request: Request, to: Storage): void {
  collector.collectPairs(block, request, postPairs, to);
}

export function collectNeighbors(block: Block, request: Request, to: Storage): void {
  refuseIfSurelyTooLarge(block, request);
  collector.collectRows(block, request, postNeighbors, block.statistic(Stat.Span), to);
}

export function collectNearestEach(block: Block, request: Request, to: Storage): void {
  const count = request.list.length / block.config.width;
  refuseIfSurelyTooLarge(block, request, count);
  collector.collectRows(block, request, postNearestEach, count, to);
}
