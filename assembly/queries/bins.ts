// The first half of sorting pairs, at a cost for each that does not depend on how many there are.
//
// As they are found, pairs are dealt into *bins* by the high bits of the first id. The rest of a pair then fits one word, and
// a bin is small enough to be sorted in the cache. Each thread has bins of its own, and each bin fills one *chunk* at a time:
//
//     │ the place of the bin's previous chunk, or NONE │ pair │ pair │ …
//
// A full chunk is put by in the thread's scratch. When that has no more room, it is *spilled* to the bindings.

import { I, LANES } from 'lanes';
import { BUFFER_SLOTS, FIXED_STACK, MOST_UNSPILLED, SHORTEST_CHUNK } from '../base/limits';
import { Words, copyWords, scatter, words } from '../base/pointer';
import { Context } from '../context/context';
import { Limit, NONE, Stream } from '../protocol';
import { bitsFor } from '../select/buckets';

/** The bindings copy a chunk that a thread has spilled, so many words into its stream, to the page. */
@external('env', 'loadSpill')
declare function loadSpill(thread: i32, at: i32): void;

/** A bin is for the first ids that differ only in so many low bits: fewer in a small index, so that it has enough bins. */
const MOST_BIN_BITS = 9;
const LEAST_BINS = BUFFER_SLOTS / 4;

@unmanaged
export class Bins {
  idBits: i32;
  binBits: i32;
  count: i32;
  chunkLength: i32;
  /** Each bin's open chunk in turn. They are aligned to their length. */
  chunks: Words;
  /** By bin: the address for its next pair. */
  cursors: Words;
  /** Full chunks have places from 0 on. Those before `keptLength` are in `kept`, and the rest have been spilled. */
  kept: Words;
  keptLength: i32;
  nextPlace: i32;

  @inline get hasSpilled(): bool {
    return this.nextPlace > this.keptLength;
  }
}

/** Bins outlast jobs, so they lie above all that a part allocates: a join's lists, or the arrays that sort a bin. */
@inline export function wordsBelowBins(ctx: Context): i32 {
  return 4 * ctx.scratch.listLength + FIXED_STACK / 2;
}

@inline export function binsOf(ctx: Context): Bins {
  return changetype<Bins>(ctx.scratch.bottom.from(wordsBelowBins(ctx)));
}

/** Readies a thread's bins for pairs whose first and second ids are below these. */
export function openBins(ctx: Context, firstsEnd: i32, secondsEnd: i32): void {
  const bins = binsOf(ctx);
  const idEnd = max(firstsEnd, LEAST_BINS);
  bins.idBits = bitsFor(max(secondsEnd, LEAST_BINS));
  bins.binBits = min(min(bitsFor(idEnd) - bitsFor(LEAST_BINS), 31 - bins.idBits), MOST_BIN_BITS);
  const count = (bins.count = ((idEnd - 1) >> bins.binBits) + 1);
  const length = (bins.chunkLength = min(max((1 << bins.binBits) >> 1, SHORTEST_CHUNK), Limit.SpillChunk));
  bins.cursors = words(changetype<usize>(bins) + offsetof<Bins>());
  bins.chunks = words(bins.cursors.at(count + length) & (<usize>(-4 * length)));
  for (let bin = 0; bin < count; bin++) {
    bins.chunks[bin * length] = NONE;
    bins.cursors[bin] = <i32>bins.chunks.at(bin * length + 1);
  }
  bins.kept = bins.chunks.from(count * length);
  bins.keptLength = min((<i32>(ctx.scratch.end.at(0) - bins.kept.at(0))) >> 2, MOST_UNSPILLED) & -length;
  bins.nextPlace = 0;
  assert(bins.keptLength >= 0, 'the bins do not fit');
}

/** Empties the chunk that ends at this address, if one does. */
function putByIfFull(ctx: Context, bins: Bins, end: usize): void {
  const length = bins.chunkLength;
  if (end & (4 * length - 1)) return;
  const chunk = words(end).from(-length);
  const bin = <i32>(chunk.at(0) - bins.chunks.at(0)) / (4 * length);
  if (bins.nextPlace < bins.keptLength) copyWords(bins.kept.from(bins.nextPlace), chunk, length);
  else ctx.outbox.of(Stream.Spill).post(chunk, length);
  chunk[0] = bins.nextPlace;
  bins.nextPlace += length;
  bins.cursors[bin] = <i32>chunk.at(1);
}

/** A full chunk of a thread's, until the next call. Only the caller can read one that has been spilled. */
export function chunkAt(ctx: Context, bins: Bins, thread: i32, place: i32): Words {
  if (place < bins.keptLength) return bins.kept.from(place);
  loadSpill(thread, place - bins.keptLength);
  return ctx.page;
}

/** Replaces the addresses of cursors with those of the next places in their chunks. Stops when one fills: returns how many. */
@inline function takePlaces(bins: Bins, entries: Words, count: i32): i32 {
  const chunkMask = 4 * bins.chunkLength - 1;
  const end = entries.at(count);
  let at = entries.at(0);
  do {
    const entry = load<i32>(at);
    const place = load<i32>(entry);
    store<i32>(at, place);
    store<i32>(entry, place + 4);
    at += 4;
    if (!((place + 4) & chunkMask)) break;
  } while (at < end);
  return (<i32>(at - entries.at(0))) >> 2;
}

/** Deals pairs into their bins. It overwrites both arrays. */
export function dealPairs(ctx: Context, firsts: Words, seconds: Words, count: i32): void {
  const bins = binsOf(ctx);
  // Each first id gives way to the address of its bin's cursor, and each second to the pair in one word.
  const entries = firsts;
  const pairs = seconds;
  ctx.cost.found += <f64>(2 * count);
  const binBits = bins.binBits;
  const idBits = bins.idBits;
  const cursors = I.splat(<i32>bins.cursors.at(0));
  const inBin = I.splat((1 << binBits) - 1);
  let i = 0;
  do {
    const first = I.load(entries.at(i));
    I.store(entries.at(i), I.add(cursors, I.shiftLeft(I.shiftRight(first, binBits), 2)));
    I.store(pairs.at(i), I.or(I.shiftLeft(I.and(first, inBin), idBits), I.load(pairs.at(i))));
  } while ((i += LANES) < count);
  for (let done = 0; done < count;) {
    const taken = takePlaces(bins, entries.from(done), count - done);
    scatter(entries.from(done), pairs.from(done), taken);
    putByIfFull(ctx, bins, entries[(done += taken) - 1] + 4);
  }
}
