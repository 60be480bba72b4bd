import { I, LANES, M } from 'lanes';
import { Words } from '../memory/run';
import { scatter } from '../shape/numbers';

/** Rounds after which pivots halve the range of values, so that no input takes more than 32 more. */
const PATIENCE = 20;

@inline function medianOfThree(a: i32, b: i32, c: i32): i32 {
  return max(min(a, b), min(max(a, b), c));
}

/**
 * The value that would be at `rank` if `values` were sorted: quickselect without branches. Each round
 * deals the smaller values into `below` and the larger into `above`. `values` may be `below`.
 */
export function kth(values: Words, count: i32, rank: i32, below: Words, above: Words): i32 {
  let least = i32.MIN_VALUE;
  let greatest = i32.MAX_VALUE;
  for (let round = 0; count > 1; round++) {
    const pivot =
      round < PATIENCE
        ? medianOfThree(values[count >> 2], values[count - 1 - (count >> 2)], values[scatter(round, count)])
        : least + ((greatest - least) >>> 1);
    const pivots = I.splat(pivot);
    let smaller = 0;
    let larger = 0;
    for (let i = 0; i < count; i += LANES) {
      const value = I.load(values.at(i));
      const live = M.first(count - i);
      const isSmaller = M.bits(M.and(live, I.less(value, pivots)));
      const isLarger = M.bits(M.and(live, I.less(pivots, value)));
      I.pack(below.at(smaller), value, isSmaller);
      I.pack(above.at(larger), value, isLarger);
      smaller += M.count(isSmaller);
      larger += M.count(isLarger);
    }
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
  return values[0];
}
