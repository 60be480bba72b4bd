// The whole-world queries, whose answers come through the kernel's outbox.

import { Arg, Axes, Stat } from '../assembly/protocol.js';
import type { Block } from './block.js';
import type { Kernel, Receiver } from './kernel.js';
import { Storage } from './storage.js';

const MOST_RESULTS = 67_108_864;

/** An answer that outgrows this many ids is only counted, then run again: so one that is too large costs no memory. */
const TRUSTED = 2 ** 22;

const IDLE = new Storage();

function refuseSize(what: string): never {
  throw new RangeError(
    `the result would have more than 67,108,864 ${what}: ask for fewer, by a shorter distance, a smaller k or a mask`,
  );
}

function append<T extends Uint32Array | Float32Array>(to: T, at: number, from: T, count: number): void {
  if (count === from.length) to.set(from, at);
  else for (let i = 0; i < count; i++) to[at + i] = from[i];
}

/** Fills a result from the outbox. */
class Spool implements Receiver {
  storage = IDLE;
  hasRows = false;
  ids = 0;
  rows = 0;
  /** What the kernel's row ends count from. */
  base = 0;
  isCounting = false;

  get isTooLarge(): boolean {
    return this.ids > (this.hasRows ? MOST_RESULTS : 2 * MOST_RESULTS);
  }

  begin(kernel: Kernel, storage: Storage, hasRows: boolean): void {
    kernel.receiver = this;
    this.storage = storage;
    this.hasRows = hasRows;
    this.ids = this.rows = this.base = 0;
    this.isCounting = false;
  }

  receive(kernel: Kernel, count: number, rows: number): boolean {
    const { ids, distances, offsets } = this.storage;
    const at = this.ids;
    this.ids += count;
    this.isCounting ||= this.ids > TRUSTED && this.ids > ids.array.length;
    if (this.isCounting || this.isTooLarge) return !this.isTooLarge;

    append(ids.reserve(this.ids, at), at, kernel.outWords, count);
    if (this.hasRows) append(distances.reserve(this.ids, at), at, kernel.outDistances, count);
    const ends = offsets.array;
    for (let i = 0; i < rows; i++) ends[this.rows + i + 1] = this.base + kernel.outRowEnds[i];
    this.rows += rows;
    return true;
  }

  /** Says whether the result is complete. If not, there is now room for it. */
  end(): boolean {
    const { storage } = this;
    this.storage = IDLE;
    if (this.isTooLarge) refuseSize(this.hasRows ? 'neighbours' : 'pairs');
    if (this.isCounting) {
      storage.ids.reserve(this.ids, 0);
      if (this.hasRows) storage.distances.reserve(this.ids, 0);
      return false;
    }
    storage.count = this.hasRows ? this.rows : this.ids / 2;
    storage.idCount = this.ids;
    storage.distanceCount = this.hasRows ? this.ids : 0;
    return true;
  }
}

const spool = new Spool();

export function collectPairs({ kernel, exports, world }: Block, to: Storage): void {
  do {
    do spool.begin(kernel, to, false);
    while (!exports.pairs(world) && !spool.isTooLarge);
  } while (!spool.end());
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
  const rows = block.statistic(Stat.Span);
  to.offsets.reserve(rows + 1, 0)[0] = 0;
  do {
    spool.begin(block.kernel, to, true);
    block.exports.neighbors(block.world, rows);
  } while (!spool.end());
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
  to.offsets.reserve(count + 1, 0)[0] = 0;
  do {
    spool.begin(block.kernel, to, true);
    for (let first = 0; first < count && !spool.isTooLarge; first += room) {
      const batch = Math.min(room, count - first);
      for (let i = 0; i < batch; i++) {
        for (let axis = 0; axis < dims; axis++)
          probes[i * dims + axis] = points[(first + i) * width + axis * step];
      }
      spool.base = spool.ids;
      block.exports.nearestEach(block.world, batch, first === 0 ? 1 : 0);
    }
  } while (!spool.end());
}
