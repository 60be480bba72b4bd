// `slide` and `slideEach`: taking movers through the kernel, as the rows of a batch.

import { Arg, Axes, Query } from '../../assembly/protocol.js';
import { type Moves, storageOf } from '../results/results.js';
import { type Input, runBatch } from './batch.js';
import type { Call } from './call.js';
import type { IndexState } from './index-state.js';

/** One mover is a row with no columns: all of its question is in the argument block. */
const ONE_ROW: Input = { count: 1, fillPage: () => 1 };

/** `ignored` has the y of each row's goal at every third place from 1, for `'xz'`. */
export function answerSlides(
  state: IndexState,
  call: Call,
  out: Moves,
  ignored: ArrayLike<number>,
  rows: Input = ONE_ROW,
): void {
  const block = state.queryable();
  const moves = storageOf(out);
  const touched = storageOf(out.touched);
  call.set(Arg.RowQuery, Query.Slide);
  call.sendRotation(block.kernel);
  runBatch(block, Query.Each, call, touched, rows);

  // The kernel's streams all come to one storage.
  const { count } = touched;
  const grounded = moves.flags!.reserve(count, 0);
  const words = touched.distances.reserveWords(count, count);
  for (let row = 0; row < count; row++) grounded[row] = words[row];
  if (state.config.axes === Axes.XZ)
    for (let at = 1; at < 3 * count; at += 3) touched.totals!.array[at] = ignored[at];
  touched.distanceCount = 0;
  moves.count = count;
  moves.totalCount = touched.totalCount;
}
