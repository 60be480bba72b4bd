// What the batch queries share: `pairs`, `neighbors`, `neighborSums` and the `…Each` calls.
//
// A batch is *prepared*, which may build the index, and *begun*, which cuts the work into numbered parts. Each part is then
// *run*, which reads the index and `batch` and writes only the workspace, and *committed*, which adds its cost to the index.
// Last it is *finished*, which posts what was *held back* in the scratch: pairs to sort, a table of rows, or sums.

import { PART_SIZE } from '../base/limits';
import { toBits } from '../base/numbers';
import { Words } from '../base/pointer';
import { Workload } from '../index/auto';
import { prepareForBatch } from '../index/costs';
import { Index } from '../index/index';
import { Limit } from '../protocol';

/** The question and the plan for answering it. It is written only between runs. */
@unmanaged
export class Batch {
  k: i32;
  maxDistance: f32;
  isSorted: bool;
  /** Every candidate must be in this. */
  mask: i32;
  hasBetween: bool;
  /** The two masks of `between`, for the item that asks and for what it finds. Without `between`, both are `mask`. */
  rowMask: i32;
  candidateMask: i32;

  /** Of a list of questions; or the other index's items, for `against`. */
  totalRows: i32;
  // For sums.
  hasPulls: bool;
  hasValues: bool;
  /** The terms of the parts committed so far. */
  terms: i32;

  /** The top of the scratch's stack after the prepare step. A batch that must begin again goes back to it. */
  preparedTop: Words;
  /** Parts read no array of the stack from here on that they have not written. */
  inputsEnd: Words;
  isHeldBack: bool;

  /** The items' layers, by id. */
  layers: Words;
  /** Whichever of `mask` and `candidateMask` fewer items are in. Walks prune by it, and a recheck tests the other. */
  walkMask: i32;
  /** Whether the parts are ranges of ids, whose items ask one by one. Otherwise they are cut from the structure. */
  isById: bool;

  /** Where items ask one by one: whether they are those of the second side. */
  isSwapped: bool;
  // For `pairs` by id, or `against`: how many ask, and how many ids make a part.
  rowCount: i32;
  idsPerPart: i32;
  /** For `against`: the other index has no id from here on. */
  probeIdEnd: i32;
  /** Whether only the first word of ids in each part asks, to see what that costs. */
  isTrial: bool;

  // For `neighbors` and sums: the candidates, which are listed only while they are few.
  candidateIds: Words;
  candidateCount: i32;
  // For `neighbors`: the table of rows (see rows.ts).
  rowWidth: i32;
  rowTable: Words;
  rowLengths: Words;

  @inline get maxKey(): i32 {
    return toBits(this.maxDistance);
  }

  /** Whether any item can be on either side of a pair. */
  @inline get isSymmetric(): bool {
    return this.rowMask == this.mask && this.candidateMask == this.mask;
  }

  @inline get hasTwoMasks(): bool {
    return this.mask != -1 && this.mask != this.candidateMask;
  }

  planMasks(index: Index): void {
    const items = index.items;
    this.layers = items.layers;
    this.walkMask = this.candidateMask;
    if (!this.hasTwoMasks) return;
    const candidates = countInMasks(index, this.candidateMask, this.candidateMask, PART_SIZE);
    if (countInMasks(index, this.mask, this.mask, candidates) < candidates) this.walkMask = this.mask;
  }

  /** Whether so many rows are sure to be too large an answer. With no `maxDistance` that needs no search. */
  isSurelyTooLarge(index: Index, rows: i32): bool {
    const items = index.items;
    if (this.maxDistance < Infinity || <f64>rows * <f64>min(this.k, items.size) <= Limit.Results) return false;
    const others = countInMasks(index, this.mask, this.candidateMask, i32.MAX_VALUE) - 1;
    return <f64>rows * <f64>min(this.k, others) > Limit.Results;
  }
}

export const batch = changetype<Batch>(memory.data(offsetof<Batch>(), 16));

/** How many items are in both masks, or some number from `enough` up. Only for the prepare step. */
export function countInMasks(index: Index, maskA: i32, maskB: i32, enough: i32): i32 {
  index.layerSummary.fill(index.items);
  return index.layerSummary.count(index.items, maskA, maskB, enough);
}

/** Before a join of the items in `mask`. If those are rare, cells that were fitted to its distance would suit the rest badly. */
export function prepareJoin(index: Index, mask: i32): void {
  const few = index.items.size >> 5;
  const count = mask == -1 ? few : countInMasks(index, mask, mask, few);
  if (count < few) return prepareForBatch(index, count, Workload.Local);
  index.pairDistance = batch.maxDistance;
  prepareForBatch(index, index.items.size, Workload.Pairs);
}

/** A recheck. */
export function isInBothMasks(id: i32): bool {
  return (batch.layers[id] & batch.mask) != 0 && (batch.layers[id] & batch.candidateMask) != 0;
}
