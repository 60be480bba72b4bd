// Running a request whose arguments have all been read, and putting what it finds in the caller's result.

import type { QueryKind } from '../../assembly/protocol.js';
import { collectEach } from './each.js';
import type { Filter } from './filter.js';
import type { IndexState } from './index-state.js';
import { addNormals } from './normals.js';
import { type Refine, Refiner } from './refine.js';
import type { Query, Request } from '../check/request.js';
import { type Hits, type Neighborhoods, empty, storageOf } from '../results/results.js';
import { collectHits } from './single.js';

export function answer(
  state: IndexState,
  query: Query,
  request: Request,
  filter: Filter | undefined,
  out: Hits,
): Hits {
  if (filter !== undefined) return answerInSteps(state, query, request, filter, out);
  const to = storageOf(out);
  collectHits(state.queryable(), query, request, to);
  state.giveBack(request);
  return out;
}

/** `answer` for the options that take more than one call to the kernel. */
export function answerInSteps(
  state: IndexState,
  query: Query,
  request: Request,
  filter: Filter | undefined,
  out: Hits,
  refine?: Refine,
  withNormals?: boolean,
): Hits {
  const to = storageOf(out);
  const block = state.queryable();
  try {
    if (refine !== undefined)
      (request.refiner ??= new Refiner(request)).run(state, block, query, filter, refine).copyTo(to);
    else if (filter !== undefined) state.runFiltered(block, query, request, filter).accepted.copyTo(to);
    else collectHits(block, query, request, to);
  } catch (error) {
    // The caller's code may have filled it.
    empty(out);
    throw error;
  }
  if (withNormals) {
    request.send(block.kernel);
    request.sendVector(block.kernel);
    addNormals(block, 0, to.count, to);
  }
  state.giveBack(request);
  return out;
}

export function answerEach(
  state: IndexState,
  kind: QueryKind,
  request: Request,
  out: Neighborhoods,
  withNormals?: boolean,
): Neighborhoods {
  const to = storageOf(out);
  collectEach(state.queryable(), kind, request, to, withNormals);
  state.giveBack(request);
  return out;
}
