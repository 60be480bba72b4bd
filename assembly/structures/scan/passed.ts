// The entries that have passed a scan's quick tests, on their way to the item buffer and the query's own test.

import { ALL_LANES, I, Ints, LANES, M } from 'lanes';
import { BUFFER_SLOTS } from '../../base/limits';
import { LARGEST_BITS } from '../../base/numbers';
import { Words, gatherWords } from '../../base/pointer';
import { hasEnough, testOneRange } from '../../predicates/ranges';
import { Items } from '../../store/items';
import { itemBuffer, query } from '../../workspace/workspace';
import { presentEntries, rowsInMask } from './entries';
import { passedBits, passedFirsts } from './state';

@inline function passing(marks: Words, oversized: Words, present: Words, word: i32): Ints {
  return I.and(I.or(I.load(marks.at(word)), I.load(oversized.at(word))), I.load(present.at(word)));
}

/** Appends the words of one of four vectors, by that vector's bits of `kept`. */
@inline function append(bits: Ints, firstEntry: i32, kept: i32, vector: i32, count: i32): i32 {
  const lanes = (kept >> (vector * LANES)) & ALL_LANES;
  const packing = I.packing(lanes);
  I.pack(passedBits.at(count), bits, packing);
  I.pack(passedFirsts.at(count), I.add(I.splat(firstEntry), I.mul(I.from(vector * LANES), I.splat(32))), packing);
  return count + M.count(lanes);
}

/**
 * Adds to the `count` words that have passed those of `marks`, which are for the entries from `first` to `end`, and
 * returns the new count. Oversized items pass unmarked.
 */
export function addPassed(items: Items, marks: Words, first: i32, end: i32, count: i32): i32 {
  const words = (end - first + 31) >> 5;
  const present = presentEntries(items).from(first >> 5);
  const oversized = items.notes.hasOversized ? items.notes.oversized.from(first >> 5) : marks;
  let word = 0;
  // Four vectors are read before any is written, since a load may wait to learn the address of every earlier store.
  do {
    const a = passing(marks, oversized, present, word);
    const b = passing(marks, oversized, present, word + LANES);
    const c = passing(marks, oversized, present, word + 2 * LANES);
    const d = passing(marks, oversized, present, word + 3 * LANES);
    const zero = I.splat(0);
    const empty = M.bitsOfFour(I.equal(a, zero), I.equal(b, zero), I.equal(c, zero), I.equal(d, zero));
    const kept = ~empty & ((1 << min(words - word, 4 * LANES)) - 1);
    const entry = first + (word << 5);
    count = append(a, entry, kept, 0, count);
    count = append(b, entry, kept, 1, count);
    count = append(c, entry, kept, 2, count);
    count = append(d, entry, kept, 3, count);
  } while ((word += 4 * LANES) < words);
  return count;
}

/** Drops the entries that are not in the query's mask, and returns how many words are left. */
export function dropMasked(items: Items, count: i32): i32 {
  let left = 0;
  for (let i = 0; i < count; i++) {
    const first = (passedFirsts[left] = passedFirsts[i]);
    left += i32((passedBits[left] = passedBits[i] & rowsInMask(items, first, query.mask)) != 0);
  }
  return left;
}

/** The same for the entries that have been tested already: the nearby and the oversized. */
export function dropNearby(items: Items, count: i32): i32 {
  const notes = items.notes;
  let left = 0;
  for (let i = 0; i < count; i++) {
    const word = (passedFirsts[left] = passedFirsts[i]) >> 5;
    const tested = notes.nearby[word] | (notes.hasOversized ? notes.oversized[word] : 0);
    left += i32((passedBits[left] = passedBits[i] & ~tested) != 0);
  }
  return left;
}

/** Fills in the item buffer by the ids that it holds, and says whether all the numbers are plainly valid. */
function fetchItems(items: Items, count: i32): bool {
  const ids = itemBuffer.ids;
  // The last vector looks up ids past the end.
  I.store(ids.at(count), I.splat(ids[0]));
  gatherWords(itemBuffer.layers, items.layers, ids, count);
  let most = I.splat(0);
  for (let field = 0; field < items.fields; field++) {
    const column = itemBuffer.column(field);
    const origin = items.origins[field];
    const step = items.step(field);
    // A size keeps its sign, which makes a negative one too great.
    const magnitude = I.splat(-1 >>> i32(field < items.dims));
    let i = 0;
    do {
      const bits = I.lookUpApart(origin, step, ids.at(i));
      I.store(column.at(i), bits);
      most = I.maxUnsigned(most, I.and(bits, magnitude));
    } while ((i += LANES) < count);
  }
  return I.union(most) >= 0 && I.greatest(most) <= LARGEST_BITS;
}

/** The item buffer's ids hold `count` entries. */
function testBuffered(items: Items, count: i32): void {
  if (!count) return;
  if (items.notes.isListed) gatherWords(itemBuffer.ids, items.notes.ids, itemBuffer.ids, count);
  if (!fetchItems(items, count)) itemBuffer.hideInvalid(count);
  if (items.isOriented) itemBuffer.fitBounds(items, 0, count);
  testOneRange(query.test, itemBuffer, 0, count);
  query.cellSteps += count;
}

/** Takes one entry from each word in turn: a loop over each word's bits would mispredict at every word. */
export function testPassed(items: Items, count: i32): void {
  const entries = itemBuffer.ids;
  let buffered = 0;
  while (count > 0) {
    if (buffered + count > BUFFER_SLOTS) {
      testBuffered(items, buffered);
      if (hasEnough()) return;
      buffered = 0;
    }
    let left = 0;
    let i = 0;
    do {
      const bits = I.load(passedBits.at(i));
      const firsts = I.load(passedFirsts.at(i));
      const rest = I.and(bits, I.sub(bits, I.splat(1)));
      const kept = M.bits(M.unless(M.first(count - i), I.equal(rest, I.splat(0))));
      const packing = I.packing(kept);
      I.store(entries.at(buffered + i), I.add(firsts, I.placeOfBit(I.xor(bits, rest))));
      I.pack(passedBits.at(left), rest, packing);
      I.pack(passedFirsts.at(left), firsts, packing);
      left += M.count(kept);
    } while ((i += LANES) < count);
    buffered += count;
    count = left;
  }
  testBuffered(items, buffered);
}
