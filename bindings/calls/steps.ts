// Taking a batch query through the kernel's steps, which assembly/queries/batch.ts describes.

import { Arg, NONE, QueryKind, Stat } from '../../assembly/protocol.js';
import type { Block } from '../runtime/block.js';
import type { Receiver } from '../abi/kernel.js';
import type { Request } from '../check/request.js';

/** What takes a batch's answer. */
export interface Batch extends Receiver {
  /** The hits that it has received, if they come in rows. */
  readonly idCount?: number;
  /** Forgets all that it has received, has the kernel begin, and returns the number of parts. */
  begin(block: Block, request: Request, kind: QueryKind): number;
}

export function refuseSize(what: string): never {
  throw new RangeError(
    `the call would find more than 67,108,864 ${what}: ask for fewer, by a shorter distance, a mask, or any k or limit`,
  );
}

function runPart(block: Block, request: Request, kind: QueryKind, part: number, batch: Batch): void {
  if (kind === QueryKind.Each) {
    block.exchangeWords.set(request.questions!.part(part, block.statistic(Stat.QuestionsPerPart)));
    block.kernel.ints[Arg.PostedHits] = batch.idCount!;
  }
  block.exports.run(block.address, kind, part);
}

export type RunPart = typeof runPart;

/** Returns false if the kernel has found a better plan, and must begin again. */
function runParts(block: Block, request: Request, kind: QueryKind, parts: number, batch: Batch): boolean {
  const { team } = block.arenas;
  if (team && parts > 1) return team.runParts(block, request, kind, parts, batch, runPart);
  for (let part = 0; part < parts; part++) {
    runPart(block, request, kind, part, batch);
    if (!block.exports.commit(block.address, kind)) return false;
  }
  return true;
}

export function runBatch(block: Block, request: Request, kind: QueryKind, batch: Batch): void {
  const { exports, address, kernel } = block;
  request.sendBatch(kernel);
  kernel.receiver = batch;
  try {
    if (!exports.prepare(address, kind)) refuseSize(kind === QueryKind.Pairs ? 'pairs' : 'neighbours');
    for (let parts = batch.begin(block, request, kind); parts !== NONE;) {
      const isDone = runParts(block, request, kind, parts, batch);
      parts = isDone ? exports.finish(address, kind) : batch.begin(block, request, kind);
    }
  } finally {
    kernel.receiver = undefined;
  }
}
