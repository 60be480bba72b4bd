// Taking what has passed a scan's prefilter to the item buffer, and to the query's own test.

import { I, LANES, M } from 'lanes';
import { BUFFER_SLOTS } from '../../base/limits';
import { Words, gatherWords } from '../../base/pointer';
import { hasEnough, testOneRange } from '../../predicates/ranges';
import { Fields } from '../../store/fields';
import { itemBuffer, query } from '../../workspace/workspace';
import { passedBits, passedFirsts } from './state';

/** Drops the empty ones of so many words, which are for the slots from `first` on, and returns how many are left. */
function dropEmptyWords(first: i32, words: i32): i32 {
  let left = 0;
  let word = 0;
  do {
    const bits = I.load(passedBits.at(word));
    const kept = M.bits(M.unless(M.first(words - word), I.equal(bits, I.splat(0))));
    I.pack(passedBits.at(left), bits, I.packing(kept));
    I.pack(passedFirsts.at(left), I.add(I.splat(first), I.shiftLeft(I.from(word), 5)), I.packing(kept));
    left += M.count(kept);
  } while ((word += LANES) < words);
  return left;
}

/** The item buffer's ids hold `count` slots. */
function testBuffered(source: Fields, idsOfSlots: Words, count: i32): void {
  if (!count) return;
  itemBuffer.loadByIds(source, count);
  if (idsOfSlots) gatherWords(itemBuffer.ids, idsOfSlots, itemBuffer.ids, count);
  testOneRange(query.test, itemBuffer, 0, count);
}

/** Takes one slot from each word in turn: a loop over each word's bits would mispredict at every word. */
export function testPassed(source: Fields, idsOfSlots: Words, first: i32, words: i32): void {
  const slots = itemBuffer.ids;
  let buffered = 0;

  for (let count = dropEmptyWords(first, words); count > 0;) {
    if (buffered + count > BUFFER_SLOTS) {
      testBuffered(source, idsOfSlots, buffered);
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
      I.store(slots.at(buffered + i), I.add(firsts, I.placeOfBit(I.xor(bits, rest))));
      I.pack(passedBits.at(left), rest, packing);
      I.pack(passedFirsts.at(left), firsts, packing);
      left += M.count(kept);
    } while ((i += LANES) < count);
    buffered += count;
    count = left;
  }
  testBuffered(source, idsOfSlots, buffered);
}
