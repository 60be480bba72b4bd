// Taking a batch query through the kernel's steps, which assembly/queries/batch.ts describes.

import { Arg, Query, Step } from '../../assembly/protocol.js';
import type { Kernel } from '../abi/kernel.js';
import type { Request } from '../check/request.js';
import type { Storage } from '../results/storage.js';
import type { Block } from '../runtime/block.js';
import { closeBlockers, openBlockers } from './blockers.js';
import { collector } from './collector.js';

/** What a batch reads besides its arguments. */
export interface Input {
  /** Of the rows that come in pages. */
  readonly count: number;
  /** Puts the rows from `first` on in the kernel's page, and returns how many. */
  fillPage?(kernel: Kernel, first: number): number;
  /** Writes what must wait until the batch is prepared. */
  beforeRun?(block: Block): void;
}

/** Fills an empty storage, unless it returns some other step than Done. An answer that is too large is refused. */
export function runBatch(block: Block, query: Query, request: Request, to: Storage, input?: Input): Step {
  const { exports, address, kernel } = block;
  const { ints, context } = kernel;
  const total = input?.count ?? 0;
  const idsEach = query === Query.Neighbors || query === Query.Each ? 1 : 2;
  let step: Step;
  if (request.blockers) openBlockers(kernel, request.blockers, total);
  request.send(kernel);
  request.sendVector(kernel);
  ints[Arg.TotalRows] = total;
  ints[Arg.EarlierRows] = 0;
  collector.open(kernel, to, idsEach);
  try {
    do {
      ints[Arg.PageRows] = input?.fillPage?.(kernel, ints[Arg.EarlierRows]) ?? 0;
      if ((step = exports.prepare(context, address, query)) !== Step.Done) break;
      input?.beforeRun?.(block);
      step = exports.run(context, address, query);
    } while (step === Step.Done && (ints[Arg.EarlierRows] += ints[Arg.PageRows]) < total);
    exports.commit(context, address, query);
    if (step === Step.TooLarge) collector.refuse();
    if (step === Step.Done) collector.finish();
    return step;
  } finally {
    collector.close(kernel);
    if (request.blockers) closeBlockers(kernel);
  }
}
