// Finding the k-th least of some integers.

import { I, Ints, LANES, M } from 'lanes';
import { Words } from '../base/pointer';

/** Rounds after which pivots halve the range of values, so that no input takes more than 32 more. */
const SAMPLED_ROUNDS = 16;

/** Up to this many, each value is ranked against all the others. */
const FEW = LANES > 1 ? 32 : 8;

/** Lanes past the end get the first value, and a copy ranks as its original does. */
@inline function loadOrFirst(values: Words, index: i32, count: Ints): Ints {
  return I.choose(I.less(I.from(index), count), I.load(values.at(index)), I.splatAt(values.at(0)));
}

/** Those of a vector of values that have no more than `rank` below them, and the least integer for the others. */
@inline function keepUpTo(rank: Ints, values: Ints, below: Ints): Ints {
  return I.choose(I.less(rank, below), I.splat(i32.MIN_VALUE), values);
}

/** The greatest value that has no more than `rank` below it. Four vectors are ranked at a time. */
function kthOfFew(values: Words, count: i32, rank: i32): i32 {
  const counts = I.splat(count);
  const ranks = I.splat(rank);
  let best = I.splat(i32.MIN_VALUE);
  for (let i = 0; i < count; i += 4 * LANES) {
    const a = loadOrFirst(values, i, counts);
    const b = loadOrFirst(values, i + LANES, counts);
    const c = loadOrFirst(values, i + 2 * LANES, counts);
    const d = loadOrFirst(values, i + 3 * LANES, counts);
    let belowA = I.splat(0);
    let belowB = belowA;
    let belowC = belowA;
    let belowD = belowA;
    let other = 0;
    do {
      const value = I.splatAt(values.at(other));
      belowA = I.tally(belowA, I.less(value, a));
      belowB = I.tally(belowB, I.less(value, b));
      belowC = I.tally(belowC, I.less(value, c));
      belowD = I.tally(belowD, I.less(value, d));
    } while (++other < count);
    best = I.max(best, I.max(keepUpTo(ranks, a, belowA), keepUpTo(ranks, b, belowB)));
    best = I.max(best, I.max(keepUpTo(ranks, c, belowC), keepUpTo(ranks, d, belowD)));
  }
  return I.greatest(best);
}

/** A value just past the wanted one, toward the middle, so that most of the others are left behind. */
function choosePivot(values: Words, count: i32, rank: i32, sample: Words): i32 {
  const size = LANES > 1 || count > 256 ? 16 : 8;
  const step = count / size;
  for (let i = 0; i < size; i++) sample[i] = values[i * step + (step >> 1)];
  const place = min((rank * size) / count, size - 1);
  return kthOfFew(sample, size, place + i32(4 * place < size) - i32(4 * place >= 3 * size));
}

/**
 * The value that would be at `rank` if `values` were sorted: quickselect without branches. Each round
 * moves the smaller values into `below` and the larger into `above`. `values` may be `below`.
 */
export function kth(values: Words, count: i32, rank: i32, below: Words, above: Words): i32 {
  let least = i32.MIN_VALUE;
  let greatest = i32.MAX_VALUE;
  for (let round = 0; count > FEW; round++) {
    const unused = values == below ? above : below;
    const pivot =
      round < SAMPLED_ROUNDS ? choosePivot(values, count, rank, unused) : least + ((greatest - least) >>> 1);
    const pivots = I.splat(pivot);
    let toBelow = below.at(0);
    let toAbove = above.at(0);
    let at = values.at(0);
    const last = values.at(count);
    // Lanes past the end hold the pivot, and so go to neither side.
    I.store(last, pivots);
    do {
      const value = I.load(at);
      const isSmaller = M.bits(I.less(value, pivots));
      const isLarger = M.bits(I.less(pivots, value));
      I.pack(toBelow, value, I.packing(isSmaller));
      I.pack(toAbove, value, I.packing(isLarger));
      toBelow += (<usize>M.count(isSmaller)) << 2;
      toAbove += (<usize>M.count(isLarger)) << 2;
    } while ((at += LANES * 4) < last);
    const smaller = (<i32>(toBelow - below.at(0))) >> 2;
    const larger = (<i32>(toAbove - above.at(0))) >> 2;
    if (rank < smaller) {
      values = below;
      count = smaller;
      greatest = pivot - 1;
    } else if (rank >= count - larger) {
      values = above;
      rank -= count - larger;
      count = larger;
      least = pivot + 1;
    } else return pivot;
  }
  return kthOfFew(values, count, rank);
}
