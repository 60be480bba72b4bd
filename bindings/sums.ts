// `neighborSums`: taking its values in, and its arrays out.

import { Axes, Limit, NONE, QueryKind, Stat, Sum } from '../assembly/protocol.js';
import { refuseSize } from './batches.js';
import type { Block } from './block.js';
import type { Kernel, Receiver } from './kernel.js';
import { refuse, refuseRange } from './refuse.js';
import type { Request } from './request.js';
import { type GrowableArray, append } from './storage.js';
import type { Floats, Uints } from './types/arrays.js';

/** The arrays behind a `NeighborSums`, which the kernel posts to. */
export class SumsStorage implements Receiver {
  /** By `Sum`. */
  readonly arrays: GrowableArray<Floats | Uints>[];
  readonly lengths = new Int32Array(Sum.Counts + 1);
  private isTooLarge = false;

  constructor(arrays: GrowableArray<Floats | Uints>[]) {
    this.arrays = arrays;
  }

  receive(kernel: Kernel, count: number, sum: Sum): boolean {
    this.isTooLarge ||= count > Limit.Results;
    if (this.isTooLarge) return false;
    const at = this.lengths[sum];
    const from = sum === Sum.Counts ? kernel.outWords : kernel.outDistances;
    append(this.arrays[sum].reserve((this.lengths[sum] += count), at), at, from, count);
    return true;
  }

  /** Returns the number of rows. The request's list is a copy of any `values`. */
  collect(block: Block, request: Request, values?: ArrayLike<number>): number {
    const { kernel, exports, address } = block;
    const rows = block.statistic(Stat.IdEnd);
    const length = request.hasValues ? rows * block.config.width : 0;
    if (length > 0 && request.list.length < length)
      refuseRange('values.length', request.list.length, `at least ${length}, for the ids up to ${rows - 1}`);

    request.sendBatch(kernel);
    kernel.receiver = this;
    this.isTooLarge = false;
    try {
      exports.prepare(address, QueryKind.Sums);
      // It runs again if the kernel finds a better plan.
      do {
        this.lengths.fill(0);
        if (length > 0) append(block.exchange, 0, request.list.values as Floats, length);
        if (exports.run(address, QueryKind.Sums, 0) === NONE)
          refuseValues(block, request.list.values, values!);
        if (this.isTooLarge) refuseSize('pairs');
      } while (exports.commit(address, QueryKind.Sums) !== NONE);
    } finally {
      kernel.receiver = undefined;
    }
    return rows;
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
