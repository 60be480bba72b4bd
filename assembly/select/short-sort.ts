// Sorting integers that have only a short way to move: a few, or many in small buckets.

import { F, I, LANES, M } from 'lanes';
import { Words } from '../base/pointer';

/** The most that `sortShort` is quick for. */
export const MAX_SHORT = 32;

/**
 * Writes `count` distinct values to `to` in order, and may write a word more. It reads up to two vectors past them.
 * With one lane it is an insertion sort, which may work in place and on any number that are nearly in order.
 */
@inline export function sortShort(values: Words, count: i32, to: Words): void {
  if (LANES == 1) {
    for (let i = 0; i < count; i++) {
      const value = values[i];
      let at = i;
      for (; at > 0 && to[at - 1] > value; at--) to[at] = to[at - 1];
      to[at] = value;
    }
    return;
  }
  // A value's place is the number that are less. Lanes past the end hold the greatest integer, which is less than none.
  const greatest = I.splat(i32.MAX_VALUE);
  const low = I.choose(M.first(count), I.load(values.at(0)), greatest);
  const high = I.choose(M.first(max(count - LANES, 0)), I.load(values.at(LANES)), greatest);
  if (count <= 2 * LANES) {
    // Always eight steps, from the last down, so that the loop is predicted and rubbish is overwritten.
    for (let i = 2 * LANES - 1; i >= 0; i--) {
      const value = I.splatAt(values.at(i));
      to[M.count(M.bitsOfFour(I.less(low, value), I.less(high, value), I.splat(0), I.splat(0)))] = values[i];
    }
    return;
  }
  const tail = (count - 1) & -LANES;
  const last = I.choose(M.first(count - tail), I.load(values.at(tail)), greatest);
  for (let i = 0; i < count; i++) {
    const value = I.splatAt(values.at(i));
    let place = M.count(M.bitsOfFour(I.less(low, value), I.less(high, value), I.less(last, value), I.splat(0)));
    for (let other = 2 * LANES; other < tail; other += LANES)
      place += M.count(M.bits(I.less(I.load(values.at(other)), value)));
    to[place] = values[i];
  }
}

/**
 * Odd-even transposition: each round orders every other pair of neighbours, and `rounds` of them sort any bucket of
 * that size. Values in different buckets are in order already, so no round need know where a bucket ends.
 *
 * A pass makes four rounds in registers. Each pairs a low value with the high one before it, so a pass writes four places
 * behind where it reads.
 */
export function sortBuckets(values: Words, count: i32, rounds: i32): void {
  if (count < 2) return;
  const start = values.at(-LANES);
  const end = values.at(count);
  const before = I.load(start);
  const beyondLow = I.load(end);
  const beyondHigh = I.load(end + LANES * 4);
  do {
    // Pairs that reach past either end must find nothing to swap.
    I.zip(end, I.splat(i32.MAX_VALUE), I.splat(i32.MAX_VALUE));
    let lastA = I.splat(i32.MIN_VALUE);
    let lastB = lastA;
    let lastC = lastA;
    let lastD = lastA;
    let at = start;
    do {
      const first = F.load(at + LANES * 4);
      const second = F.load(at + LANES * 8);
      let low = F.bits(F.evens(first, second));
      let high = F.bits(F.odds(first, second));
      let left = I.preceding(lastA, high);
      lastA = high;
      high = I.max(left, low);
      low = I.min(left, low);
      left = I.preceding(lastB, high);
      lastB = high;
      high = I.max(left, low);
      low = I.min(left, low);
      left = I.preceding(lastC, high);
      lastC = high;
      high = I.max(left, low);
      low = I.min(left, low);
      left = I.preceding(lastD, high);
      lastD = high;
      I.zip(at, I.min(left, low), I.max(left, low));
    } while ((at += LANES * 8) < end);
  } while ((rounds -= 4) > 0);
  I.store(start, before);
  I.store(end, beyondLow);
  I.store(end + LANES * 4, beyondHigh);
}
