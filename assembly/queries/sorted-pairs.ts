// Putting pairs in order, at a cost for each that does not depend on how many there are.
//
// As they are found, pairs are dealt into *bins* by the high bits of the first id. The rest of a pair then fits one word, and
// a bin is small enough to be sorted in the cache. Each bin fills one *chunk* at a time, which is spilled when it is full:
//
//     │ where the bin's previous chunk is in the spill │ pair │ pair │ …

import { I, LANES } from 'lanes';
import { BUFFER_SLOTS, LONGEST_CHUNK } from '../base/limits';
import { Words, clearWords, copyVectors, scatter, words } from '../base/pointer';
import { Index } from '../index/index';
import { Limit } from '../protocol';
import { bitsFor } from '../select/buckets';
import { radixSort } from '../select/radix';
import { Spill } from '../workspace/spill';
import { DRIVER_MEMORY, candidates, isPartGoing, outbox, pairBuffer, partCost, scratch } from '../workspace/workspace';

/** Fills the pair buffer with every pair, and flushes it. The caller opens it. */
export type PairFinder = (index: Index) => void;

/** A bin is for the first ids that differ only in so many low bits: fewer in a small index, so that it has enough bins. */
const MOST_BIN_BITS = 9;
const LEAST_BINS = BUFFER_SLOTS / 4;

const SHORTEST_CHUNK = 16;

@unmanaged
class State {
  idBits: i32;
  binBits: i32;
  chunkLength: i32;
  /** Each bin's chunk in turn. They are aligned to their length. */
  chunks: Words;
  /** By bin: the address for its next pair. */
  cursors: Words;
  /** By bin: how many of its pairs are in the spill. */
  spilled: Words;
  /** The most that can be sorted. */
  mostSpilled: i32;
}

const state = changetype<State>(DRIVER_MEMORY);
const spill = changetype<Spill>(DRIVER_MEMORY + offsetof<State>());

/** Empties the chunk that ends at this address, if one does. */
function spillIfFull(end: usize): void {
  const length = state.chunkLength;
  if (end & (4 * length - 1)) return;
  const chunk = words(end).from(-length);
  const bin = <i32>(chunk.at(0) - state.chunks.at(0)) / (4 * length);
  if ((state.spilled[bin] += length - 1) > state.mostSpilled) partCost.isAbandoned = true;
  chunk[0] = spill.write(chunk, length);
  state.cursors[bin] = <i32>chunk.at(1);
}

/** Replaces the addresses of cursors with those of the next places in their chunks. Stops when one fills: returns how many. */
@inline function takePlaces(entries: Words, count: i32): i32 {
  const chunkMask = 4 * state.chunkLength - 1;
  let i = 0;
  let next = 0;
  do {
    const entry = entries[i];
    const place = (entries[i++] = load<i32>(entry));
    store<i32>(entry, (next = place + 4));
    if (!(next & chunkMask)) break;
  } while (i < count);
  return i;
}

/** Consumes the pair buffer. */
function dealPairs(): void {
  if (pairBuffer.total > Limit.Results) outbox.postLength(2 * Limit.Results + 2);
  if (spill.hasDropped || !outbox.isWanted) return;
  const count = pairBuffer.count;
  const entries = pairBuffer.firsts;
  const pairs = pairBuffer.seconds;
  const binBits = state.binBits;
  const idBits = state.idBits;
  const cursors = I.splat(<i32>state.cursors.at(0));
  const inBin = I.splat((1 << binBits) - 1);
  let i = 0;
  do {
    const firsts = I.load(entries.at(i));
    I.store(entries.at(i), I.add(cursors, I.shiftLeft(I.shiftRight(firsts, binBits), 2)));
    I.store(pairs.at(i), I.or(I.shiftLeft(I.and(firsts, inBin), idBits), I.load(pairs.at(i))));
  } while ((i += LANES) < count);
  for (let done = 0; done < count;) {
    const taken = takePlaces(entries.from(done), count - done);
    scatter(entries.from(done), pairs.from(done), taken);
    spillIfFull(entries[(done += taken) - 1] + 4);
  }
}

/** Copies a bin's pairs to `to`, and returns how many. It may overwrite the word before them. */
function collectBin(bin: i32, to: Words): i32 {
  const length = state.chunkLength;
  const chunk = state.chunks.from(bin * length);
  const spilled = state.spilled[bin];
  const held = (state.cursors[bin] - <i32>chunk.at(1)) >> 2;
  copyVectors(to.from(spilled), chunk.from(1), held);
  // From the back, so that each chunk overwrites the link of the one after it.
  for (let start = spilled - length, place = chunk[0]; start >= -1; start -= length - 1) {
    spill.read(place, to.from(start), length);
    place = to[start];
  }
  return spilled + held;
}

/** Sorts the pairs of a bin, and posts them. */
function postBin(bin: i32, pairs: Words, count: i32, other: Words, spare: Words): void {
  const idBits = state.idBits;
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
  const least = I.splat(I.least(lowest));
  const bits = bitsFor(I.greatest(highest) - I.first(least) + 1);
  i = 0;
  do {
    const pair = I.load(pairs.at(i));
    I.store(pairs.at(i), I.or(I.shiftLeft(I.shiftRight(pair, idBits), bits), I.sub(I.and(pair, secondOf), least)));
  } while ((i += LANES) < count);

  const sorted = radixSort(candidates, pairs, count, state.binBits + bits, other, spare);
  const firstOfBin = I.splat(bin << state.binBits);
  const offsetOf = I.splat((1 << bits) - 1);
  i = 0;
  do {
    const pair = I.load(sorted.at(i));
    I.store(spare.at(i), I.add(firstOfBin, I.shiftRight(pair, bits)));
    I.store(sorted.at(i), I.add(least, I.and(pair, offsetOf)));
  } while ((i += LANES) < count);
  outbox.postPairs(spare, sorted, count);
}

function postBins(bins: i32, fullest: i32): void {
  const pairs = scratch.allocate(fullest + 1).from(1);
  const other = scratch.allocate(fullest);
  const spare = scratch.allocate(fullest);
  for (let bin = 0; bin < bins; bin++) {
    const count = collectBin(bin, pairs);
    if (count) postBin(bin, pairs, count, other, spare);
  }
}

/** Posts all the pairs that `find` finds, in order. If one bin has too many to sort, it abandons the part. */
export function postSortedPairs(index: Index, find: PairFinder): void {
  const idEnd = max(index.items.idEnd, LEAST_BINS);
  state.idBits = bitsFor(idEnd);
  state.binBits = min(min(state.idBits - bitsFor(LEAST_BINS), 31 - state.idBits), MOST_BIN_BITS);
  const bins = ((idEnd - 1) >> state.binBits) + 1;
  const length = (state.chunkLength = min(max((1 << state.binBits) >> 1, SHORTEST_CHUNK), LONGEST_CHUNK));
  state.cursors = scratch.allocate(bins);
  state.spilled = scratch.allocate(bins);
  state.chunks = words(scratch.allocate((bins + 1) * length).at(length) & (<usize>(-4 * length)));
  for (let bin = 0; bin < bins; bin++) state.cursors[bin] = <i32>state.chunks.at(bin * length + 1);
  clearWords(state.spilled, bins);
  const kept = (scratch.available >> 1) & -length;
  spill.open(scratch.allocate(kept), kept);
  const fullest = scratch.available / 3;
  state.mostSpilled = fullest - length;

  pairBuffer.open(dealPairs);
  find(index);
  if (isPartGoing()) {
    if (spill.hasDropped) outbox.postLength(2 * pairBuffer.total);
    else postBins(bins, fullest);
  }
  scratch.free(state.cursors);
}
