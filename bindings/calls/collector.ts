// Taking the streams of a call into a result. None of the caller's code runs meanwhile, so one collector serves every call.

import { Limit, Stream } from '../../assembly/protocol.js';
import type { Kernel, Receiver } from '../abi/kernel.js';
import { type Prefixes, roomFor } from '../abi/prefixes.js';
import { type GrowableArray, type Storage, growableUints } from '../results/storage.js';
import type { Floats, Uints } from '../types/arrays.js';

function refuseSize(what: string): never {
  throw new RangeError(
    `the call would find more than 67,108,864 ${what}: ask for fewer, by a shorter distance, a mask, or any k or limit`,
  );
}

class Collector implements Receiver {
  private to: Storage | undefined = undefined;
  private idsEach = 1;
  /** The words received so far: by stream, and then by thread for those that are spilled. */
  private readonly counts = new Int32Array(Stream.Spill + Limit.Threads);
  private spilled = 0;

  /** Starts to add to a storage. Each pair has two ids. */
  open(kernel: Kernel, to: Storage, idsEach: number): void {
    const { counts } = this;
    this.to = to;
    this.idsEach = idsEach;
    this.spilled = 0;
    // A spill's first chunk is kept free for `loadSpill`.
    counts.fill(Limit.SpillChunk, Stream.Spill);
    counts[Stream.Ids] = to.idCount;
    counts[Stream.Distances] = to.distanceCount;
    // Lengths become offsets, after the first.
    counts[Stream.Lengths] = 1;
    counts[Stream.Normals] = to.normalCount;
    counts[Stream.Totals] = 0;
    kernel.receiver = this;
  }

  receive(stream: Stream, words: Prefixes, count: number, thread: number): void {
    const place = stream === Stream.Spill ? stream + thread : stream;
    const at = this.counts[place];
    if (stream === Stream.Ids && at + count > this.idsEach * Limit.Results) this.refuse();
    // A spilled pair is one word, and a chunk has one more.
    if (stream === Stream.Spill && (this.spilled += count) > 1.25 * Limit.Results) this.refuse();
    words.copyTo(this.arrayOf(stream, thread).reserveWords(at + roomFor(count), at), at, count);
    this.counts[place] += count;
  }

  /** By way of the first chunk, since a new view of each would be garbage. */
  loadSpill(thread: number, at: number, page: Uint32Array): void {
    const spill = this.to!.spills![thread];
    spill.array.copyWithin(0, Limit.SpillChunk + at, 2 * Limit.SpillChunk + at);
    page.set(spill.view(Limit.SpillChunk));
  }

  /** Gives the storage its lengths. Its `count` is that of the rows, if any have come. */
  finish(): void {
    const to = this.to!;
    const { counts } = this;
    to.idCount = counts[Stream.Ids];
    to.distanceCount = counts[Stream.Distances];
    to.normalCount = counts[Stream.Normals];
    to.totalCount = counts[Stream.Totals];
    const rows = counts[Stream.Lengths] - 1;
    if (!rows) return;
    const offsets = to.offsets.array;
    for (let row = 1, end = (offsets[0] = 0); row <= rows; row++)
      offsets[row] = end = (end + offsets[row]) | 0;
    to.count = rows;
  }

  close(kernel: Kernel): void {
    this.to = kernel.receiver = undefined;
  }

  /** The result does not keep the memory that so large an answer has taken. */
  refuse(): never {
    const to = this.to!;
    for (const array of [to.ids, to.distances, to.normals]) array.release();
    to.spills = undefined;
    return refuseSize(this.idsEach === 2 ? 'pairs' : 'neighbours');
  }

  private arrayOf(stream: Stream, thread: number): GrowableArray<Uints | Floats> {
    const to = this.to!;
    if (stream === Stream.Ids) return to.ids;
    if (stream === Stream.Distances) return to.distances;
    if (stream === Stream.Lengths) return to.offsets;
    if (stream === Stream.Normals) return to.normals;
    return stream === Stream.Totals ? to.totals! : ((to.spills ??= [])[thread] ??= growableUints());
  }
}

export const collector = new Collector();
