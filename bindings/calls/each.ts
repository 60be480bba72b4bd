// The `…Each` calls: reading what their rows share, and taking the rows through the kernel.

import { Arg, NONE, Query } from '../../assembly/protocol.js';
import { Questions } from '../check/questions.js';
import { type Neighborhoods, storageOf } from '../results/results.js';
import type { PerRow } from '../types/queries.js';
import { runBatch } from './batch.js';
import type { Call } from './call.js';
import type { IndexState } from './index-state.js';

/** Reads the points that the rows ask from, and the options that every such call has. */
export function readQuestions(
  state: IndexState,
  call: Call,
  name: string,
  points: ArrayLike<number>,
  options: { mask?: PerRow; exclude?: PerRow },
): Questions {
  const { mask = -1, exclude = NONE } = options;
  const questions = (call.questions ??= new Questions(call));
  questions.readPoints(name, points, Arg.Point);
  questions.readOption('mask', mask, Arg.Mask);
  questions.readOption('exclude', exclude, Arg.Exclude, state.readable().capacity);
  return questions;
}

export function answerEach(state: IndexState, query: Query, call: Call, out: Neighborhoods): Neighborhoods {
  call.set(Arg.RowQuery, query);
  runBatch(state.queryable(), Query.Each, call, storageOf(out), call.questions);
  endRows(state, call);
  return out;
}

export function endRows(state: IndexState, call: Call): void {
  call.list.close();
  if (!call.questions!.isWorthKeeping) call.questions = undefined;
  state.giveBack(call);
}
