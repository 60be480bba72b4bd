// `neighborSums`: taking its values in.

import { Query, Stat, Step } from '../../assembly/protocol.js';
import { type NumberList, holdsNumbers, isIgnored } from '../check/lists.js';
import { refuse, refuseRange } from '../check/refuse.js';
import type { Request } from '../check/request.js';
import type { Storage } from '../results/storage.js';
import type { Block } from '../runtime/block.js';
import { runBatch } from './batch.js';
import type { IndexState } from './index-state.js';

function refuseValue(values: ArrayLike<number>, at: number, width: number): never {
  return refuse(
    `${'xyz'[at % width]} of item ${Math.floor(at / width)} in values`,
    values[at],
    'a finite float32',
  );
}

/** Copies the `values` of `neighborSums`, up to the highest id's. A list that ends sooner is left for the query to refuse. */
export function readValues(values: ArrayLike<number>, state: IndexState, to: NumberList): void {
  const { axes, width } = state.config;
  // Nothing is read after them, so a typed array that fits the kernel's can be used where it is.
  if (to.open('values', values) && holdsNumbers(values) && to.length <= state.readable().capacity * width)
    return;
  if (to.copyAtOnce(values, state.readable().capacity * width)) return;
  for (let at = 0; ;) {
    // Asked again, since a getter may add ids.
    const end = state.readable().statistic(Stat.IdEnd) * width;
    if (at >= end || end > to.length) return;
    for (; at < end; at++) {
      if (Number.isFinite(Math.fround(to.copyOne(values, at)[at])) || isIgnored(axes, at)) continue;
      if (state.readable().has(Math.floor(at / width))) refuseValue(values, at, width);
    }
  }
}

/** Hands the kernel the values in a request's list. None of the caller's code runs while it is in use. */
const input = {
  count: 0,
  list: undefined as NumberList | undefined,
  beforeRun(block: Block): void {
    const list = this.list!;
    const to = block.values();
    if (list.isExact && list.length <= to.length) to.set(list.values);
    else for (let at = Math.min(list.length, to.length) - 1; at >= 0; at--) to[at] = list.values[at];
  },
};

function refuseValues(block: Block, copy: ArrayLike<number>, values: ArrayLike<number>): void {
  const { width, axes } = block.config;
  for (const id of block.listIds()) {
    for (let at = id * width; at < (id + 1) * width; at++)
      if (!Number.isFinite(Math.fround(copy[at])) && !isIgnored(axes, at)) refuseValue(values, at, width);
  }
}

/** `values` are the caller's, to word a refusal. They have been read into the request's list. */
export function collectSums(
  block: Block,
  request: Request,
  values: ArrayLike<number> | undefined,
  to: Storage,
): void {
  const { list } = request;
  const rows = block.statistic(Stat.IdEnd);
  const length = values ? rows * block.config.width : 0;
  if (list.length < length)
    refuseRange('values.length', list.length, `at least ${length}, for the ids up to ${rows - 1}`);
  input.list = list;
  try {
    if (runBatch(block, Query.Sums, request, to, length ? input : undefined) === Step.Invalid)
      refuseValues(block, list.values, values!);
  } finally {
    input.list = undefined;
  }
  to.count = rows;
}
