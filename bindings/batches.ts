// The whole-world queries, whose answers come through the kernel's outbox.

import { Arg, Axes, Stat } from '../assembly/protocol.js';
import type { Block } from './block.js';
import type { Kernel, Receiver } from './kernel.js';
import { Storage } from './storage.js';

const MOST_RESULTS = 67_108_864;

/** An answer that outgrows this many ids is only counted, then run again: so one that is too large costs no memory. */
const TRUSTED = 2 ** 22;

/** Arrays for rows in their order of arrival are kept for the next call if they are no longer than this. */
const KEPT = 2 ** 22;

function refuseSize(what: string): never {
  throw new RangeError(
    `the result would have more than 67,108,864 ${what}: ask for fewer, by a shorter distance, a smaller k or a mask`,
  );
}

function append<T extends Uint32Array | Float32Array>(to: T, at: number, from: T, count: number): void {
  if (count === from.length) to.set(from, at);
  else for (let i = 0; i < count; i++) to[at + i] = from[i];
}

/** Empties the outbox into a storage. */
class Spool implements Receiver {
  storage = new Storage();
  hasRows = false;
  ids = 0;
  headWords = 0;
  isCounting = false;

  get isTooLarge(): boolean {
    return this.ids > (this.hasRows ? MOST_RESULTS : 2 * MOST_RESULTS);
  }

  begin(kernel: Kernel, storage: Storage, hasRows: boolean): void {
    kernel.receiver = this;
    this.storage = storage;
    this.hasRows = hasRows;
    this.ids = this.headWords = 0;
    this.isCounting = false;
  }

  receive(kernel: Kernel, count: number, headWords: number): boolean {
    const { ids, distances, offsets: heads } = this.storage;
    const at = this.ids;
    this.ids += count;
    this.isCounting ||= this.ids > TRUSTED && this.ids > ids.array.length;
    if (this.isCounting || this.isTooLarge) return !this.isTooLarge;

    append(ids.reserve(this.ids, at), at, kernel.outWords, count);
    if (!this.hasRows) return true;
    append(distances.reserve(this.ids, at), at, kernel.outDistances, count);
    append(
      heads.reserve(this.headWords + headWords, this.headWords),
      this.headWords,
      kernel.outRowHeads,
      headWords,
    );
    this.headWords += headWords;
    return true;
  }

  /** Says whether all was kept. If not, there is now room for it. */
  end(): boolean {
    const { storage } = this;
    this.storage = arrivals;
    if (this.isTooLarge) refuseSize(this.hasRows ? 'neighbours' : 'pairs');
    storage.ids.reserve(this.ids, 0);
    if (this.hasRows) storage.distances.reserve(this.ids, 0);
    return !this.isCounting;
  }
}

const spool = new Spool();

/** Rows as the kernel found them, near ones together, with each one's number and length in `offsets`. */
let arrivals = new Storage();

function putRowsInOrder(rows: number, to: Storage): void {
  const { headWords } = spool;
  const heads = arrivals.offsets.array;
  const offsets = to.offsets.reserve(rows + 1, 0).fill(0, 0, rows + 1);
  for (let i = 0; i < headWords; i += 2) offsets[heads[i] + 1] = heads[i + 1];
  for (let row = 0; row < rows; row++) offsets[row + 1] += offsets[row];

  const ids = to.ids.reserve(spool.ids, 0);
  const distances = to.distances.reserve(spool.ids, 0);
  const arrivedIds = arrivals.ids.array;
  const arrivedDistances = arrivals.distances.array;
  for (let i = 0, from = 0; i < headWords; i += 2) {
    for (let at = offsets[heads[i]], end = from + heads[i + 1]; from < end; from++, at++) {
      ids[at] = arrivedIds[from];
      distances[at] = arrivedDistances[from];
    }
  }
  to.count = rows;
  to.idCount = to.distanceCount = spool.ids;
  if (arrivedIds.length > KEPT) spool.storage = arrivals = new Storage();
}

export function collectPairs({ kernel, exports, world }: Block, to: Storage): void {
  do {
    do spool.begin(kernel, to, false);
    while (!exports.pairs(world) && !spool.isTooLarge);
  } while (!spool.end());
  to.idCount = spool.ids;
  to.count = spool.ids / 2;
}

/** With no `maxDistance`, the size of an answer is known from the layers alone, and it need not be searched for. */
function refuseIfSurelyTooLarge(block: Block, points?: number): void {
  const { ints, floats } = block.kernel;
  const size = block.statistic(Stat.Size);
  if (floats[Arg.Distance] < Infinity || (points ?? size) * Math.min(ints[Arg.Limit], size) <= MOST_RESULTS)
    return;
  let askers = 0;
  let candidates = 0;
  for (let id = 0; id < block.capacity; id++) {
    if (!block.has(id)) continue;
    const layers = block.layers[id];
    if (!ints[Arg.HasBetween] || layers & ints[Arg.RowMask]) askers++;
    if (layers & ints[Arg.Mask] && layers & ints[Arg.CandidateMask]) candidates++;
  }
  if ((points ?? askers) * Math.min(ints[Arg.Limit], candidates - 1) > MOST_RESULTS) refuseSize('neighbours');
}

export function collectNeighbors(block: Block, to: Storage): void {
  refuseIfSurelyTooLarge(block);
  do {
    do spool.begin(block.kernel, arrivals, true);
    while (!block.exports.neighbors(block.world) && !spool.isTooLarge);
  } while (!spool.end());
  putRowsInOrder(block.statistic(Stat.Span), to);
}

export function collectNearestEach(
  block: Block,
  points: ArrayLike<number>,
  count: number,
  to: Storage,
): void {
  refuseIfSurelyTooLarge(block, count);
  const { probes } = block;
  const { axes, dims, width } = block.config;
  const step = axes === Axes.XZ ? 2 : 1;
  const room = probes.length / dims;

  do {
    spool.begin(block.kernel, arrivals, true);
    for (let first = 0; first < count && !spool.isTooLarge; first += room) {
      const batch = Math.min(room, count - first);
      for (let i = 0; i < batch; i++) {
        for (let axis = 0; axis < dims; axis++)
          probes[i * dims + axis] = points[(first + i) * width + axis * step];
      }
      block.exports.nearestEach(block.world, first, batch);
    }
  } while (!spool.end());
  putRowsInOrder(count, to);
}
