// Pairs between two indexes. The items of one side *ask*, and the other side is searched for each of them.

import { Arg, Limit, QueryKind, Shape, Stat } from '../../assembly/protocol.js';
import { collector } from './batches.js';
import type { Block } from '../runtime/block.js';
import type { Request } from '../check/request.js';
import type { Storage } from '../results/storage.js';

interface Side {
  block: Block;
  mask: number;
  /** Its items in the masks. Neither side is counted much past the size of the other. */
  count: number;
}

/** Asking for an oriented box costs about as much as so many tests of one. */
const TESTS_PER_ASKER = 64;

// None of the caller's code runs meanwhile, so every call can use these.
const first = {} as Side;
const second = {} as Side;

function describe(side: Side, block: Block, mask: number, request: Request, enough: number): void {
  side.block = block;
  side.mask = request.hasBetween ? mask : request.mask;
  side.count = block.exports.countMasked(block.address, request.mask, side.mask, enough);
}

function ask(askers: Side, searched: Side, isTrial: boolean, request: Request, to: Storage): void {
  const { ints } = searched.block.kernel;
  const probes = (request.probes = askers.block);
  request.rowMask = askers.mask;
  request.candidateMask = searched.mask;
  ints[Arg.IsSwapped] = +(askers === second);
  ints[Arg.TotalRows] = askers.count;
  ints[Arg.ProbeIdEnd] = probes.exports.prepareProbes(probes.address);
  ints[Arg.IsTrial] = +isTrial;
  collector.collectPairs(searched.block, request, QueryKind.Against, to);
}

/**
 * An oriented box that asks prunes by its faces, but one that is searched for prunes only by its bounds, which can be far
 * larger. Only a trial can tell whether that outweighs their number.
 */
function areLooselyBounded(askers: Side, searched: Side, request: Request, to: Storage): boolean {
  const { block } = searched;
  if (block.config.shape !== Shape.OrientedBox || askers.count < 4 * TESTS_PER_ASKER) return false;
  ask(askers, searched, true, request, to);
  to.clear();
  return (
    (Limit.TrialStride / 32) * block.statistic(Stat.Tested) > TESTS_PER_ASKER * block.statistic(Stat.Size)
  );
}

/** The side with fewer items in its masks asks, unless that is found to cost more. */
export function collectAgainst(here: Block, there: Block, request: Request, to: Storage): void {
  const enough = Math.min(here.statistic(Stat.Size), there.statistic(Stat.Size)) + 1;
  describe(first, here, request.rowMask, request, enough);
  describe(second, there, request.candidateMask, request, enough);
  const fewer = second.count < first.count ? second : first;
  const more = fewer === first ? second : first;
  try {
    if (!areLooselyBounded(fewer, more, request, to)) return ask(fewer, more, false, request, to);
    describe(more, more.block, more.mask, request, 2 ** 30);
    ask(more, fewer, false, request, to);
  } finally {
    // They must not keep an index alive.
    first.block = second.block = undefined!;
  }
}
