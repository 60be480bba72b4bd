// Running a single query whose arguments have all been read, and putting what it finds in the caller's result.

import { Arg, type Query } from '../../assembly/protocol.js';
import { type Hits, empty, storageOf } from '../results/results.js';
import type { Call } from './call.js';
import type { Filter } from './filter.js';
import type { IndexState } from './index-state.js';
import type { Refine } from './refine.js';
import { addNormals, collectHits } from './single.js';

export function answer(
  state: IndexState,
  query: Query,
  call: Call,
  filter: Filter | undefined,
  out: Hits,
): Hits {
  if (filter !== undefined || call.get(Arg.HasNormals)) return answerInSteps(state, query, call, filter, out);
  const to = storageOf(out);
  collectHits(state.queryable(), query, call, to);
  state.giveBack(call);
  return out;
}

/** `answer` for the options that take more than one call to the kernel. */
export function answerInSteps(
  state: IndexState,
  query: Query,
  call: Call,
  filter: Filter | undefined,
  out: Hits,
  refine?: Refine,
): Hits {
  const to = storageOf(out);
  const block = state.queryable();
  try {
    if (refine !== undefined) state.runRefined(block, query, call, filter, refine).copyTo(to);
    else if (filter !== undefined) state.runFiltered(block, query, call, filter).copyTo(to);
    else collectHits(block, query, call, to);
  } catch (error) {
    // The caller's code may have filled it.
    empty(out);
    throw error;
  }
  if (call.get(Arg.HasNormals)) addNormals(block, query, call, to);
  state.giveBack(call);
  return out;
}
