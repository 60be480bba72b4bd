// Finding the median of a column of coordinates.
//
// Within one node the median is seldom far from the mean, so one pass lists a narrow window around that, and only the
// window goes through quickselect. If the median lies outside it, interpolation aims the next.

import { F, I, LANES, M } from 'lanes';
import { fastMax, fromOrdered, ordered } from '../../base/numbers';
import { Reals, Words } from '../../base/pointer';
import { Context } from '../../context/context';
import { kth } from '../../select/kth';
import { Spread } from './spread';
import { temporaries } from './temporaries';

/** Windows that are tried before quickselect gets all that is still in question. */
const GUESSES = 3;

// How far a window reaches to each side, as a share of the range in question.
/** Over the root of the count: two standard deviations of the median about the mean, for evenly drawn values. */
const NOISE_REACH: f32 = 0.6;
/** With many values, it is their skew that matters and not the noise. */
const LEAST_REACH: f32 = 1.0 / 24;

@unmanaged
export class Median {
  /** The value that would be at `count >> 1` if the column were sorted. */
  plane: f32;
  /** How many are less. Ties can make that fewer than half. */
  below: i32;
}

/**
 * Lists the coordinates from `lo` up to but excluding `hi`, and returns how many. Sets `median.below` to the number
 * below `lo`.
 */
function listWindow(column: Reals, count: i32, lo: f32, hi: f32, window: Words, median: Median): i32 {
  const los = F.splat(lo);
  const his = F.splat(hi);
  // For the moment, lanes past the end lie above every window.
  const end = column.at(count);
  const beyond = I.load(end);
  F.store(end, F.splat(Infinity));
  let below = I.splat(0);
  let out = window.at(0);
  let at = column.at(0);
  do {
    const x = F.load(at);
    const isBelow = F.less(x, los);
    const inside = M.bits(M.unless(F.less(x, his), isBelow));
    below = I.tally(below, isBelow);
    I.pack(out, I.load(at), I.packing(inside));
    out += (<usize>M.count(inside)) << 2;
  } while ((at += LANES * 4) < end);
  I.store(end, beyond);
  median.below = I.sum(below);
  return (<i32>(out - window.at(0))) >> 2;
}

/** Finds the median, given that it is at `rank` in a window, and adds the lesser values there to `median.below`. */
function selectInWindow(ctx: Context, window: Words, size: i32, rank: i32): void {
  const median = temporaries(ctx).median<Median>();
  const values = ctx.scratch.allocate(size);
  const spare = ctx.scratch.allocate(size);
  for (let i = 0; i < size; i += LANES) I.store(values.at(i), ordered(I.load(window.at(i))));
  // Adding 0 turns -0 into 0.
  median.plane = fromOrdered(kth(values, size, rank, values, spare)) + 0;
  ctx.scratch.free(values);

  const plane = F.splat(median.plane);
  let below = I.splat(0);
  F.store(window.at(size), plane);
  for (let i = 0; i < size; i += LANES) below = I.tally(below, F.less(F.load(window.at(i)), plane));
  median.below += I.sum(below);
}

/** The column is that of `axis`. The result lasts until the next call. */
export function findMedian(ctx: Context, column: Reals, count: i32, spread: Spread, axis: i32): Median {
  const median = temporaries(ctx).median<Median>();
  // The ranks from `first` to `end` are still in question, and their values lie from `least` to `greatest`.
  let first = 0;
  let end = count;
  let least = spread.extent.lo[axis];
  let greatest = spread.extent.hi[axis];
  if (least == greatest) {
    median.plane = least;
    median.below = 0;
    return median;
  }

  const half = count >> 1;
  const window = ctx.scratch.allocate(count);
  for (let guess = 0; ; guess++) {
    // Once a miss has lowered `greatest`, it lies above all that is in question.
    let lo = least;
    let hi = end < count ? greatest : <f32>Infinity;
    if (guess < GUESSES) {
      const width = greatest - least;
      const inQuestion = <f32>(end - first);
      const aim = guess ? least + width * (<f32>(half - first) / inQuestion) : spread.mean[axis];
      const reach = width * fastMax(NOISE_REACH / sqrt(inQuestion), LEAST_REACH) * <f32>(guess + 1);
      lo = aim - reach;
      hi = aim + reach;
    }

    const size = listWindow(column, count, lo, hi, window, median);
    const below = median.below;
    if (half < below) {
      greatest = lo;
      end = below;
    } else if (half >= below + size) {
      least = hi;
      first = below + size;
    } else {
      selectInWindow(ctx, window, size, half - below);
      break;
    }
  }
  ctx.scratch.free(window);
  return median;
}
