// Stepping through a set of ids of which few may be present.

import { I, LANES, M } from 'lanes';
import { countBits } from '../base/bitset';
import { Words } from '../base/pointer';

/** Without `ctz`, which JavaScript lacks. */
@inline export function lowestBit(bits: i32): i32 {
  return 31 - clz(bits & -bits);
}

/** Adds to a list of `count` ids those of a word, whose lowest bit is for `first`. Returns the new count. */
export function appendIds(ids: Words, count: i32, first: i32, bits: i32): i32 {
  if (bits == -1) for (let bit = 0; bit < 32; bit += LANES, count += LANES) I.store(ids.at(count), I.from(first + bit));
  else for (; bits; bits &= bits - 1) ids[count++] = first + lowestBit(bits);
  return count;
}

/** The first word from `word` on that is not 0, or `end` or more if there is none before `end`. */
@inline export function nextWord(set: Words, word: i32, end: i32): i32 {
  return set[word] ? word : skipEmptyWords(set, word, end);
}

function skipEmptyWords(set: Words, word: i32, end: i32): i32 {
  const zero = I.splat(0);
  for (; word < end; word += 4 * LANES) {
    const empty = M.bitsOfFour(
      I.equal(I.load(set.at(word)), zero),
      I.equal(I.load(set.at(word + LANES)), zero),
      I.equal(I.load(set.at(word + 2 * LANES)), zero),
      I.equal(I.load(set.at(word + 3 * LANES)), zero),
    );
    if (empty != (1 << (4 * LANES)) - 1) return word + lowestBit(~empty);
  }
  return end;
}

/** The number of ids in the words before `end`. */
export function countMembers(set: Words, end: i32): i32 {
  let count = 0;
  for (let word = nextWord(set, 0, end); word < end; word = nextWord(set, word + 1, end)) count += countBits(set[word]);
  return count;
}

/** Writes them in ascending order. */
export function listIds(set: Words, end: i32, ids: Words): void {
  let count = 0;
  for (let word = nextWord(set, 0, end); word < end; word = nextWord(set, word + 1, end))
    count = appendIds(ids, count, word << 5, set[word]);
}
