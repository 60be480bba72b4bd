// The `…Each` calls: reading what their rows share, and taking the rows through the kernel.

import { Arg, NONE, QueryKind } from '../../assembly/protocol.js';
import { collector } from './batches.js';
import type { Block } from '../runtime/block.js';
import type { IndexState } from './index-state.js';
import { addNormals } from './normals.js';
import { Questions } from '../check/questions.js';
import type { Request } from '../check/request.js';
import type { Storage } from '../results/storage.js';
import type { EachOptions, PerRow } from '../types/queries.js';

/** Reads the points that the rows ask from, and the options that every such call has. */
export function readQuestions(
  state: IndexState,
  request: Request,
  name: string,
  points: ArrayLike<number>,
  options: EachOptions,
): Questions {
  const { mask = -1, exclude = NONE } = options;
  const questions = (request.questions ??= new Questions(request));
  questions.readPoints(name, points, Arg.Point);
  questions.readOption('mask', mask, Arg.Mask);
  questions.readOption('exclude', exclude, Arg.Exclude, state.readable().capacity);
  // The layers that all rows are sure to see, for the same use as in `readReach`.
  request.mask = typeof mask === 'number' ? mask | 0 : 0;
  return questions;
}

/** The request keeps what all rows are sure to reach, by which the kernel can refuse too large an answer at once. */
export function readReach(request: Request, name: string, reach: PerRow): void {
  request.questions!.readOption(name, reach, Arg.Distance);
  if (reach !== Infinity) request.distance = 0;
}

export function collectEach(
  block: Block,
  kind: QueryKind,
  request: Request,
  to: Storage,
  withNormals = false,
): void {
  const { ints } = block.kernel;
  const questions = request.questions!;
  ints[Arg.RowKind] = kind;
  collector.collectRows(block, request, QueryKind.Each, (ints[Arg.TotalRows] = questions.count), to);

  const offsets = to.offsets.array;
  for (let row = 0; withNormals && row < questions.count; row++) {
    if (offsets[row] === offsets[row + 1]) continue;
    questions.copyRow(row, ints);
    addNormals(block, offsets[row], offsets[row + 1], to);
  }
  request.list.close();
  if (!questions.isWorthKeeping) request.questions = undefined;
}
