// Putting pairs in order, at a cost for each that does not depend on how many there are.
//
// As they are found, pairs are dealt into *bins* by the high bits of the first id. The rest of a pair then fits one word, and
// a bin is small enough to be sorted in the cache. Each bin fills one *chunk* at a time, which is spilled when it is full:
//
//     │ the previous chunk's place in the spill, or NONE │ pair │ pair │ …

import { I, LANES, M } from 'lanes';
import { BUFFER_SLOTS, LONGEST_CHUNK, SHORTEST_CHUNK } from '../base/limits';
import { Words, copyWords, scatter, words } from '../base/pointer';
import { Limit, NONE } from '../protocol';
import { bitsFor } from '../select/buckets';
import { radixSort } from '../select/radix';
import { Spill } from '../workspace/spill';
import { DRIVER_MEMORY, candidates, outbox, pairBuffer, scratch } from '../workspace/workspace';

/** A bin is for the first ids that differ only in so many low bits: fewer in a small index, so that it has enough bins. */
const MOST_BIN_BITS = 9;
const LEAST_BINS = BUFFER_SLOTS / 4;

@unmanaged
class State {
  idBits: i32;
  binBits: i32;
  bins: i32;
  chunkLength: i32;
  /** Each bin's chunk in turn. They are aligned to their length. */
  chunks: Words;
  /** By bin: the address for its next pair. */
  cursors: Words;
  /** Three arrays for sorting a bin, each with space for `mostSorted` pairs and a chunk more. */
  pairs: Words;
  other: Words;
  spare: Words;
  mostSorted: i32;
}

const state = changetype<State>(DRIVER_MEMORY);
const spill = changetype<Spill>(DRIVER_MEMORY + offsetof<State>());

/** Empties the chunk that ends at this address, if one does. */
function spillIfFull(end: usize): void {
  const length = state.chunkLength;
  if (end & (4 * length - 1)) return;
  const chunk = words(end).from(-length);
  const bin = <i32>(chunk.at(0) - state.chunks.at(0)) / (4 * length);
  chunk[0] = spill.write(chunk, length);
  state.cursors[bin] = <i32>chunk.at(1);
}

/** Replaces the addresses of cursors with those of the next places in their chunks. Stops when one fills: returns how many. */
@inline function takePlaces(entries: Words, count: i32): i32 {
  const chunkMask = 4 * state.chunkLength - 1;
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

/** Consumes the pair buffer. */
function dealPairs(): void {
  if (pairBuffer.total > Limit.Results) outbox.postLength(2 * min(pairBuffer.total, 2 * Limit.Results));
  if (spill.hasDropped) return;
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
function collect(bin: i32, least: i32, greatest: i32): i32 {
  const isWholeBin = least == 0 && greatest == i32.MAX_VALUE;
  let chunk = state.chunks.from(bin * state.chunkLength);
  let length = (state.cursors[bin] - <i32>chunk.at(1)) >> 2;
  let count = 0;
  while (true) {
    copyWords(state.pairs.from(count), chunk.from(1), length);
    count = isWholeBin ? count + length : keepBetween(state.pairs, count, count + length, least, greatest);
    if (chunk[0] == NONE || count > state.mostSorted) return count;
    chunk = spill.read(chunk[0]);
    length = state.chunkLength - 1;
  }
}

/** Sorts the pairs that have been collected from a bin, and posts them. */
function postCollected(bin: i32, count: i32): void {
  const pairs = state.pairs;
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

  let sorted = radixSort(candidates, pairs, count, state.binBits + bits, state.other, state.spare);
  const firstOfBin = I.splat(bin << state.binBits);
  const offsetOf = I.splat((1 << bits) - 1);
  while (count > 0) {
    const length = min(count, outbox.space >> 1);
    const out = outbox.words.from(outbox.count);
    i = 0;
    do {
      const pair = I.load(sorted.at(i));
      I.zip(out.at(2 * i), I.add(firstOfBin, I.shiftRight(pair, bits)), I.add(least, I.and(pair, offsetOf)));
    } while ((i += LANES) < length);
    outbox.advance(2 * length);
    sorted = sorted.from(length);
    count -= length;
  }
}

/** Posts a bin's pairs from `least` to `greatest`: in halves if they are too many, as when a few items touch all the rest. */
function postBin(bin: i32, least: i32, greatest: i32): void {
  const count = collect(bin, least, greatest);
  if (count > state.mostSorted) {
    greatest = min(greatest, (1 << (state.binBits + state.idBits)) - 1);
    const middle = least + ((greatest - least) >> 1);
    postBin(bin, least, middle);
    postBin(bin, middle + 1, greatest);
  } else if (count) postCollected(bin, count);
}

/** Posts, in order, all the pairs that have been dealt. */
export function postBins(): void {
  if (spill.hasDropped) return outbox.postLength(2 * pairBuffer.total);
  const space = scratch.available / 3;
  state.mostSorted = space - state.chunkLength;
  assert(state.mostSorted > 0, 'there is no space to sort pairs');
  state.pairs = scratch.allocate(space);
  state.other = scratch.allocate(space);
  state.spare = scratch.allocate(space);
  for (let bin = 0; bin < state.bins; bin++) postBin(bin, 0, i32.MAX_VALUE);
}

/** Has the pair buffer deal into bins the pairs whose first and second ids are below these. */
export function openBins(firstsEnd: i32, secondsEnd: i32): void {
  const idEnd = max(firstsEnd, LEAST_BINS);
  state.idBits = bitsFor(max(secondsEnd, LEAST_BINS));
  state.binBits = min(min(bitsFor(idEnd) - bitsFor(LEAST_BINS), 31 - state.idBits), MOST_BIN_BITS);
  const bins = (state.bins = ((idEnd - 1) >> state.binBits) + 1);
  const length = (state.chunkLength = min(max((1 << state.binBits) >> 1, SHORTEST_CHUNK), LONGEST_CHUNK));
  state.cursors = scratch.allocate(bins);
  state.chunks = words(scratch.allocate((bins + 1) * length).at(length) & (<usize>(-4 * length)));
  for (let bin = 0; bin < bins; bin++) {
    state.chunks[bin * length] = NONE;
    state.cursors[bin] = <i32>state.chunks.at(bin * length + 1);
  }
  const kept = (scratch.available >> 1) & -length;
  spill.open(scratch.allocate(kept), kept);
  pairBuffer.open(dealPairs);
}
