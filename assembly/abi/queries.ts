// Exports that ask queries. Each takes these steps: `prepare`, `run` and `commit` for each of its parts, and `finish`.
// Only `prepare` and `commit` may change the index. A single query has one part, and `ask` takes its steps in one call.

import { abandonGrid } from '../index/build';
import { commitPartCost, commitQuery } from '../index/costs';
import { Index } from '../index/index';
import { Arg, NONE, QueryKind } from '../protocol';
import { prepareAgainst, runAgainst } from '../queries/against';
import { batch } from '../queries/batch';
import { countNeighborsParts, prepareNeighbors, runNeighbors } from '../queries/neighbors/neighbors';
import { countPairsParts, preparePairs, runPairs } from '../queries/pairs';
import { planRows, postRowTable } from '../queries/rows';
import { prepareSums, runSums } from '../queries/sums/sums';
import { candidates, outbox, partCost, scratch } from '../workspace/workspace';
import { enter, intArgs, questionArg, realArgs } from './arguments';
import { countEachParts, prepareEach, runEach } from './each';
import { prepareSingle, runSingle, singleQuery } from './single';

@inline function isSingle(kind: QueryKind): bool {
  return kind < QueryKind.Pairs;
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
}

function countBatchParts(index: Index, kind: QueryKind): i32 {
  if (kind == QueryKind.Pairs) return countPairsParts(index);
  if (kind == QueryKind.Neighbors) return countNeighborsParts(index);
  return kind == QueryKind.Each ? countEachParts() : 1;
}

/** Returns the number of parts, or NONE if the answer is sure to be too large. */
export function prepare(index: Index, kind: QueryKind): i32 {
  enter(index);
  if (isSingle(kind)) {
    prepareSingle(index, kind);
    return 1;
  }
  readBatch();
  batch.hasRowTable = false;
  if (kind == QueryKind.Pairs) preparePairs(index);
  else if (kind == QueryKind.Against) prepareAgainst(index);
  else if (kind == QueryKind.Sums) prepareSums(index);
  else if (!(kind == QueryKind.Neighbors ? prepareNeighbors(index) : prepareEach(index))) return NONE;
  index.tested = 0;
  intArgs[Arg.AreRowsOrdered] = i32(batch.hasRowTable || kind == QueryKind.Each);
  return countBatchParts(index, kind);
}

/**
 * A single query leaves its answer in Area.Ids and Area.Distances, and returns the count. A part of a batch posts its
 * answer to the outbox, and returns NONE if a value to sum is not finite.
 */
export function run(index: Index, kind: QueryKind, part: i32): i32 {
  if (isSingle(kind)) {
    runSingle(index, singleQuery(kind), questionArg);
    return candidates.count;
  }
  partCost.clear();
  outbox.open();
  if (kind == QueryKind.Pairs) runPairs(index, part);
  else if (kind == QueryKind.Against) runAgainst(index);
  else if (kind == QueryKind.Neighbors) runNeighbors(index, part);
  else if (kind == QueryKind.Each) runEach(index, part);
  else if (!runSums(index)) return NONE;
  outbox.flush();
  return 0;
}

/**
 * Returns NONE to go on. Otherwise the plan has changed: all that was posted since `prepare` must be thrown away, and
 * it returns the number of parts to run instead.
 */
export function commit(index: Index, kind: QueryKind): i32 {
  if (isSingle(kind)) {
    commitQuery(index);
    return NONE;
  }
  if (!commitPartCost(index)) return NONE;
  // A build needs the scratch that a table of rows takes up.
  if (batch.hasRowTable) scratch.free(batch.rowLengths);
  abandonGrid(index);
  if (batch.hasRowTable) planRows(index);
  return countBatchParts(index, kind);
}

export function finish(index: Index): void {
  if (!batch.hasRowTable) return;
  outbox.open();
  postRowTable(index);
  outbox.flush();
}

export function ask(index: Index, kind: QueryKind): i32 {
  enter(index);
  prepareSingle(index, kind);
  runSingle(index, singleQuery(kind), questionArg);
  commitQuery(index);
  return candidates.count;
}
