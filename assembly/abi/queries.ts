// Exports that ask queries. A batch takes the steps that queries/batch.ts describes, and only `prepare` and `commit` may change
// the index. A single query takes them in one call, `ask`; builds with assertions let tests take those one by one too.

import { abandonGrid, unfitFromPairs } from '../index/build';
import { commitPartCost, commitQuery } from '../index/costs';
import { Index } from '../index/index';
import { Arg, NONE, QueryKind } from '../protocol';
import { beginAgainst, prepareAgainst, runAgainst } from '../queries/against';
import { batch } from '../queries/batch';
import { beginNeighbors, prepareNeighbors, runNeighbors } from '../queries/neighbors/neighbors';
import { beginPairs, giveUpJoinOfSides, preparePairs, runPairs } from '../queries/pairs';
import { postRowTable } from '../queries/rows';
import { postBins } from '../queries/sorted-pairs';
import { beginSums, finishSums, prepareSums, runSums } from '../queries/sums/sums';
import { candidates, outbox, pairBuffer, partCost, query, scratch } from '../workspace/workspace';
import { enter, enterInline, intArgs, questionArg, realArgs } from './arguments';
import { beginEach, prepareEach, runEach } from './each';
import { prepareSingle, runSingle, singleQuery } from './single';

@inline function isSingle(kind: QueryKind): bool {
  return !ASC_NO_ASSERT && kind < QueryKind.Pairs;
}

function readBatch(): void {
  batch.k = intArgs[Arg.Limit];
  batch.maxDistance = realArgs[Arg.Distance];
  batch.isSorted = intArgs[Arg.Sorted] != 0;
  batch.mask = intArgs[Arg.Mask];
  batch.hasBetween = intArgs[Arg.HasBetween] != 0;
  batch.rowMask = intArgs[batch.hasBetween ? Arg.RowMask : Arg.Mask];
  batch.candidateMask = intArgs[batch.hasBetween ? Arg.CandidateMask : Arg.Mask];
  batch.totalRows = intArgs[Arg.TotalRows];
  batch.hasPulls = intArgs[Arg.HasPulls] != 0;
  batch.hasValues = intArgs[Arg.HasValues] != 0;
  batch.isSwapped = intArgs[Arg.IsSwapped] != 0;
  batch.probeIdEnd = intArgs[Arg.ProbeIdEnd];
  batch.isTrial = intArgs[Arg.IsTrial] != 0;
}

@inline function prepareOrRefuse(index: Index, kind: QueryKind): bool {
  if (kind == QueryKind.Pairs) return preparePairs(index);
  return kind == QueryKind.Neighbors ? prepareNeighbors(index) : prepareEach(index);
}

/** Returns false if the answer is sure to be too large. */
export function prepare(index: Index, kind: QueryKind): bool {
  enter(index);
  if (isSingle(kind)) {
    prepareSingle(index, kind);
    return true;
  }
  readBatch();
  index.tested = 0;
  if (kind == QueryKind.Against) prepareAgainst(index);
  else if (kind == QueryKind.Sums) prepareSums(index);
  else if (!prepareOrRefuse(index, kind)) return false;
  batch.preparedTop = scratch.top;
  return true;
}

@inline function beginKind(index: Index, kind: QueryKind): i32 {
  if (kind == QueryKind.Pairs) return beginPairs(index);
  if (kind == QueryKind.Against) return beginAgainst(index);
  if (kind == QueryKind.Neighbors) return beginNeighbors(index);
  return kind == QueryKind.Each ? beginEach() : beginSums(index);
}

/** Returns the number of parts, or NONE if a value to sum is not finite. */
export function begin(index: Index, kind: QueryKind): i32 {
  outbox.open();
  query.items = index.items;
  pairBuffer.names = index.slots.ids;
  batch.inputsEnd = scratch.top;
  batch.isHeldBack = false;
  batch.terms = 0;
  const parts = beginKind(index, kind);
  intArgs[Arg.IsHeldBack] = i32(batch.isHeldBack);
  return parts;
}

/** A part posts its answer to the outbox, unless that is held back. A single query returns its count. */
export function run(index: Index, kind: QueryKind, part: i32): i32 {
  if (isSingle(kind)) {
    runSingle(index, singleQuery(kind), questionArg);
    return candidates.count;
  }
  partCost.clear();
  pairBuffer.found = 0;
  if (kind == QueryKind.Pairs) runPairs(index, part);
  else if (kind == QueryKind.Against) runAgainst(index, part);
  else if (kind == QueryKind.Neighbors) runNeighbors(index, part);
  else if (kind == QueryKind.Each) runEach(index, part);
  else runSums(index, part);
  outbox.flush();
  return 0;
}

/** Returns false if the plan has changed: all that was posted must then be thrown away, and the batch begun again. */
export function commit(index: Index, kind: QueryKind): bool {
  if (isSingle(kind)) {
    commitQuery(index);
    return true;
  }
  batch.terms = min(batch.terms + partCost.terms, 1 << 30);
  const isGridWasteful = commitPartCost(index);
  const hasNewPlan = kind == QueryKind.Pairs && partCost.isAbandoned && giveUpJoinOfSides(index);
  if (!isGridWasteful && !hasNewPlan) return true;
  // A build needs the scratch, as does the next beginning.
  scratch.top = batch.preparedTop;
  if (isGridWasteful) abandonGrid(index);
  else unfitFromPairs(index);
  return false;
}

/** Returns NONE, or the number of parts that must be run before it is called again. */
export function finish(index: Index, kind: QueryKind): i32 {
  if (kind == QueryKind.Sums) return finishSums(index);
  if (!batch.isHeldBack) return NONE;
  if (kind == QueryKind.Neighbors) postRowTable(index);
  else postBins();
  outbox.flush();
  return NONE;
}

export function ask(index: Index, kind: QueryKind): i32 {
  enterInline(index);
  prepareSingle(index, kind);
  runSingle(index, singleQuery(kind), questionArg);
  commitQuery(index);
  return candidates.count;
}
