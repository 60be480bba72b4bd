// The second half of sorting pairs: each bin (see bins.ts) is collected from all the threads, sorted and posted.

import { I, LANES, M } from 'lanes';
import { MARGIN } from '../base/allocator';
import { PAIR_BATCH } from '../base/limits';
import { Words, copyVectors } from '../base/pointer';
import { Context } from '../context/context';
import { countParts, runJob } from '../context/jobs';
import { Limit, NONE } from '../protocol';
import { bitsFor } from '../select/buckets';
import { radixSort } from '../select/radix';
import { Batch, batchOf } from './batch';
import { binsOf, chunkAt, openBins, wordsBelowBins } from './bins';

const BINS_PER_PART = 4;

/** Sorting fewer pairs than this would not repay the sharing of it. */
const LEAST_SHARED_PAIRS = 2 * PAIR_BATCH;

/** Three arrays for sorting a bin, each with space for `most` pairs and a chunk more. */
@unmanaged
class Sorter {
  /** The caller's context, which leads to every thread's. */
  caller: Context;
  pairs: Words;
  other: Words;
  spare: Words;
  most: i32;
}

/** Keeps, of the pairs from `start` to `end`, those from `least` to `greatest`, and returns the new end. */
function keepBetween(pairs: Words, start: i32, end: i32, least: i32, greatest: i32): i32 {
  let kept = start;
  for (let i = start; i < end; i += LANES) {
    const pair = I.load(pairs.at(i));
    const isOutside = M.or(I.less(pair, I.splat(least)), I.less(I.splat(greatest), pair));
    const lanes = M.bits(M.unless(M.first(end - i), isOutside));
    I.pack(pairs.at(kept), pair, I.packing(lanes));
    kept += M.count(lanes);
  }
  return kept;
}

/** Collects a bin's pairs from `least` to `greatest`, and returns how many. It stops once they are too many to sort. */
function collect(ctx: Context, sorter: Sorter, bin: i32, least: i32, greatest: i32): i32 {
  const isWholeBin = least == 0 && greatest == i32.MAX_VALUE;
  let count = 0;
  for (let thread = 0; thread < batchOf(sorter.caller).binThreads; thread++) {
    const bins = binsOf(sorter.caller.ofThread(thread));
    let chunk = bins.chunks.from(bin * bins.chunkLength);
    let length = (bins.cursors[bin] - <i32>chunk.at(1)) >> 2;
    while (true) {
      copyVectors(sorter.pairs.from(count), chunk.from(1), length);
      count = isWholeBin ? count + length : keepBetween(sorter.pairs, count, count + length, least, greatest);
      if (count > sorter.most) return count;
      if (chunk[0] == NONE) break;
      chunk = chunkAt(ctx, bins, thread, chunk[0]);
      length = bins.chunkLength - 1;
    }
  }
  return count;
}

/** Sorts the pairs that have been collected from a bin, and posts them. */
function postCollected(ctx: Context, sorter: Sorter, bin: i32, count: i32): void {
  const bins = binsOf(sorter.caller);
  const stream = ctx.outbox.ids;
  const pairs = sorter.pairs;
  const idBits = bins.idBits;
  const secondOf = I.splat((1 << idBits) - 1);
  // Items that lie together often have ids that do. Counted from the least, the second ids then take fewer bits.
  I.store(pairs.at(count), I.splatAt(pairs.at(0)));
  let lowest = secondOf;
  let highest = I.splat(0);
  let i = 0;
  do {
    const seconds = I.and(I.load(pairs.at(i)), secondOf);
    lowest = I.min(lowest, seconds);
    highest = I.max(highest, seconds);
  } while ((i += LANES) < count);
  let least = I.splat(I.least(lowest));
  const bits = bitsFor(I.greatest(highest) - I.first(least) + 1);
  if (bits == idBits) least = I.splat(0);
  else {
    i = 0;
    do {
      const pair = I.load(pairs.at(i));
      I.store(pairs.at(i), I.or(I.shiftLeft(I.shiftRight(pair, idBits), bits), I.sub(I.and(pair, secondOf), least)));
    } while ((i += LANES) < count);
  }

  let sorted = radixSort(ctx.candidates, pairs, count, bins.binBits + bits, sorter.other, sorter.spare);
  const firstOfBin = I.splat(bin << bins.binBits);
  const offsetOf = I.splat((1 << bits) - 1);
  while (count > 0) {
    const length = min(count, stream.space >> 1);
    const out = stream.end;
    i = 0;
    do {
      const pair = I.load(sorted.at(i));
      I.zip(out.at(2 * i), I.add(firstOfBin, I.shiftRight(pair, bits)), I.add(least, I.and(pair, offsetOf)));
    } while ((i += LANES) < length);
    stream.advance(2 * length);
    sorted = sorted.from(length);
    count -= length;
  }
}

/** Posts a bin's pairs from `least` to `greatest`: in halves if they are too many, as when a few items touch all the rest. */
function postBin(ctx: Context, sorter: Sorter, bin: i32, least: i32, greatest: i32): void {
  const bins = binsOf(sorter.caller);
  const count = collect(ctx, sorter, bin, least, greatest);
  if (count > sorter.most) {
    greatest = min(greatest, (1 << (bins.binBits + bins.idBits)) - 1);
    const middle = least + ((greatest - least) >> 1);
    postBin(ctx, sorter, bin, least, middle);
    postBin(ctx, sorter, bin, middle + 1, greatest);
  } else if (count) postCollected(ctx, sorter, bin, count);
}

function sortPart(ctx: Context, caller: Context, part: i32): void {
  const sorter = ctx.scratch.create<Sorter>();
  const length = (wordsBelowBins(ctx) - ctx.scratch.used) / 3 - 2 * MARGIN;
  sorter.caller = caller;
  sorter.pairs = ctx.scratch.allocate(length);
  sorter.other = ctx.scratch.allocate(length);
  sorter.spare = ctx.scratch.allocate(length);
  sorter.most = length - Limit.SpillChunk;
  const first = part * BINS_PER_PART;
  for (let bin = first; bin < min(first + BINS_PER_PART, binsOf(caller).count); bin++)
    postBin(ctx, sorter, bin, 0, i32.MAX_VALUE);
  ctx.scratch.free(sorter);
}

/** Has the batch's pairs dealt into bins from now on. Their first ids are this index's, and their second are below `secondsEnd`. */
export function beginSorting(ctx: Context, batch: Batch, secondsEnd: i32): void {
  batch.binThreads = ctx.threads;
  for (let thread = 0; thread < ctx.threads; thread++) openBins(ctx.ofThread(thread), ctx.items.idEnd, secondsEnd);
}

/** Posts, in order, all the pairs that have been dealt. */
export function finishSorting(ctx: Context, batch: Batch): void {
  let mayShare = ctx.cost.found >= <f64>(2 * LEAST_SHARED_PAIRS);
  for (let thread = 0; thread < batch.binThreads; thread++)
    mayShare = mayShare && !binsOf(ctx.ofThread(thread)).hasSpilled;
  ctx.outbox.flush();
  runJob<Context>(ctx, sortPart, ctx, countParts(binsOf(ctx).count, BINS_PER_PART), mayShare ? 2 : i32.MAX_VALUE);
}
