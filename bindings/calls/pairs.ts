// `pairs`: within an index or against another, and their contacts.

import { Arg, Limit, Query, Stat, Step } from '../../assembly/protocol.js';
import type { Kernel } from '../abi/kernel.js';
import type { Request } from '../check/request.js';
import type { Storage } from '../results/storage.js';
import type { Block } from '../runtime/block.js';
import { type Input, runBatch } from './batch.js';
import { collector } from './collector.js';

/** The items of one index, which ask another. */
class Askers implements Input {
  count = 0;
  private block: Block | undefined = undefined;
  private mask = 0;
  private side = 0;
  private nextId = 0;

  /** Takes those that are in both masks. It need not count more than `enough`. */
  choose(block: Block | undefined, mask = 0, side = 0, enough = 2 ** 30): this {
    this.block = block;
    this.mask = mask;
    this.side = side;
    this.count = block?.exports.countMasked(block.address, mask, side, enough) ?? 0;
    return this;
  }

  fillPage(kernel: Kernel, first: number): number {
    const { exports, address, kernel: own } = this.block!;
    const count = exports.pageMasked(own.context, address, first && this.nextId, this.mask, this.side);
    if (count) this.nextId = (own.page.whole[Limit.BodiesInPage + count - 1] | 31) + 1;
    kernel.takeBodies(own, count);
    return count;
  }
}

/** None of the caller's code runs while it is in use. */
const askers = new Askers();

function ask(
  request: Request,
  from: Block,
  searched: Block,
  side: number,
  otherSide: number,
  to: Storage,
): Step {
  request.set(Arg.CandidateMask, otherSide);
  request.set(Arg.OtherIdEnd, from.statistic(Stat.IdEnd));
  try {
    return runBatch(searched, Query.Against, request, to, askers.choose(from, request.mask, side));
  } finally {
    // It must not keep an index alive.
    askers.choose(undefined);
  }
}

/** The side with fewer items in its masks asks, unless the kernel finds that to cost more. */
function collectAgainst(here: Block, there: Block, request: Request, to: Storage): void {
  const hasBetween = request.get(Arg.HasBetween);
  const first = hasBetween ? request.get(Arg.RowMask) : request.mask;
  const second = hasBetween ? request.get(Arg.CandidateMask) : request.mask;
  const enough = Math.min(here.statistic(Stat.Size), there.statistic(Stat.Size)) + 1;
  let isSwapped =
    askers.choose(there, request.mask, second, enough).count <
    askers.choose(here, request.mask, first, enough).count;
  request.set(Arg.HasBetween, 1);
  for (let step = Step.Swap, maySwap = 1; step === Step.Swap; isSwapped = !isSwapped, maySwap = 0) {
    request.set(Arg.IsSwapped, +isSwapped);
    request.set(Arg.MaySwap, maySwap);
    step = isSwapped
      ? ask(request, there, here, second, first, to)
      : ask(request, here, there, first, second, to);
  }
}

function copyIds(to: Kernel, column: number, pairs: Uint32Array, at: number, count: number): void {
  const page = to.page.whole;
  for (let i = 0; i < count; i++) page[column * Limit.BodiesInPage + i] = pairs[2 * (at + i) + column];
}

/** Depths go where distances would. */
function addContacts(here: Block, there: Block, to: Storage): void {
  const { kernel } = here;
  collector.open(kernel, to, 2);
  try {
    for (let first = 0; first < to.count; first += Limit.BodiesInPage) {
      const count = Math.min(to.count - first, Limit.BodiesInPage);
      copyIds(there.kernel, 1, to.ids.array, first, count);
      there.exports.pageListed(there.kernel.context, there.address, count);
      kernel.takeBodies(there.kernel, count);
      copyIds(kernel, 0, to.ids.array, first, count);
      here.exports.findContacts(kernel.context, here.address, count);
    }
    collector.finish();
  } finally {
    collector.close(kernel);
  }
}

/** A pair's first item is in one block, and its second in another or the same. */
export function collectPairs(
  here: Block,
  there: Block,
  request: Request,
  withContacts: boolean,
  to: Storage,
): void {
  if (here === there) runBatch(here, Query.Pairs, request, to);
  else collectAgainst(here, there, request, to);
  to.count = to.idCount / 2;
  try {
    if (withContacts) addContacts(here, there, to);
  } catch (error) {
    to.clear();
    throw error;
  }
}
