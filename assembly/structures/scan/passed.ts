// Taking what has passed a scan's prefilter to the item buffer, and to the query's own test.

import { I, LANES, M } from 'lanes';
import { wordsFor } from '../../base/bitset';
import { BUFFER_SLOTS, SCAN_BATCH } from '../../base/limits';
import { Words, gatherWords, words } from '../../base/pointer';
import { Context } from '../../context/context';
import { hasEnough, testOneRange } from '../../predicates/ranges';
import { Scan } from './plan';

/** Of so many words of marks, for the slots from `first` on, lists those that are not empty with the first slot of each. */
function listWords(ctx: Context, marks: Words, first: i32, length: i32): i32 {
  let left = 0;
  let word = 0;
  do {
    const bits = I.load(marks.at((first >> 5) + word));
    const kept = M.bits(M.unless(M.first(length - word), I.equal(bits, I.splat(0))));
    I.pack(words(ctx.walkMemory).at(left), bits, I.packing(kept));
    I.pack(
      words(ctx.walkMemory)
        .from(SCAN_BATCH / 32 + 4)
        .at(left),
      I.add(I.splat(first), I.shiftLeft(I.from(word), 5)),
      I.packing(kept),
    );
    left += M.count(kept);
  } while ((word += LANES) < length);
  return left;
}

/** The item buffer's ids hold `count` slots. */
function testBuffered(ctx: Context, scan: Scan, count: i32): void {
  const itemBuffer = ctx.itemBuffer;
  if (!count) return;
  itemBuffer.loadByIds(scan.source, 0, count);
  if (scan.ids) gatherWords(itemBuffer.ids, scan.ids, itemBuffer.ids, count);
  testOneRange(ctx, ctx.test, itemBuffer, 0, count);
}

/** Takes one slot from each word in turn: a loop over each word's bits would mispredict at every word. */
export function testPassed(ctx: Context, scan: Scan, first: i32, end: i32): void {
  const passedBits = words(ctx.walkMemory);
  const passedFirsts = words(ctx.walkMemory).from(SCAN_BATCH / 32 + 4);
  const slots = ctx.itemBuffer.ids;
  let buffered = 0;

  for (let count = listWords(ctx, scan.marks, first, wordsFor(end - first)); count > 0;) {
    if (buffered + count > BUFFER_SLOTS) {
      testBuffered(ctx, scan, buffered);
      if (hasEnough(ctx)) return;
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
  testBuffered(ctx, scan, buffered);
}
