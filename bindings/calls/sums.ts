// `neighborSums`: taking its values in, and its arrays out.

import { Axes, Limit, NONE, QueryKind, Stat, Sum } from '../../assembly/protocol.js';
import type { Block } from '../runtime/block.js';
import type { Kernel } from '../abi/kernel.js';
import { refuse, refuseRange } from '../check/refuse.js';
import type { Request } from '../check/request.js';
import { type Batch, refuseSize, runBatch } from './steps.js';
import { type GrowableArray, append } from '../results/storage.js';
import type { Floats, Uints } from '../types/arrays.js';

/** The arrays behind a `NeighborSums`, which the kernel posts to. */
export class SumsStorage implements Batch {
  /** By `Sum`. */
  readonly arrays: GrowableArray<Floats | Uints>[];
  readonly lengths = new Int32Array(Sum.Counts + 1);
  /** The caller's, to word a refusal. The request's list is a copy of them. */
  private values: ArrayLike<number> | undefined = undefined;

  constructor(arrays: GrowableArray<Floats | Uints>[]) {
    this.arrays = arrays;
  }

  /** Returns the number of rows. */
  collect(block: Block, request: Request, values?: ArrayLike<number>): number {
    const rows = block.statistic(Stat.IdEnd);
    const { list } = request;
    const length = values ? rows * block.config.width : 0;
    if (list.length < length)
      refuseRange('values.length', list.length, `at least ${length}, for the ids up to ${rows - 1}`);
    list.length = length;
    this.values = values;
    runBatch(block, request, QueryKind.Sums, this);
    this.values = undefined;
    return rows;
  }

  begin(block: Block, { list }: Request): number {
    this.lengths.fill(0);
    if (list.length) append(block.exchange, 0, list.values as Floats, list.length);
    const parts = block.exports.begin(block.address, QueryKind.Sums);
    if (parts === NONE) refuseValues(block, list.values, this.values!);
    return parts;
  }

  receive(kernel: Kernel, count: number, sum: Sum): void {
    if (count > Limit.Results) refuseSize('pairs');
    const at = this.lengths[sum];
    const from = sum === Sum.Counts ? kernel.outWords : kernel.outDistances;
    append(this.arrays[sum].reserve((this.lengths[sum] += count), at), at, from, count);
  }
}

function refuseValues(block: Block, copy: ArrayLike<number>, values: ArrayLike<number>): void {
  const { width, axes } = block.config;
  for (const id of block.listIds()) {
    for (let axis = 0; axis < width; axis += axes === Axes.XZ ? 2 : 1) {
      const at = id * width + axis;
      if (!Number.isFinite(Math.fround(copy[at])))
        refuse(`${'xyz'[axis]} of item ${id} in values`, values[at], 'a finite float32');
    }
  }
}
