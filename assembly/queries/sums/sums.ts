// `neighborSums`: choosing how each row is to meet its neighbours. gather.ts adds them up.

import { I, LANES } from 'lanes';
import { wordsFor } from '../../base/bitset';
import { INFINITY_BITS } from '../../base/numbers';
import { Reals, Words } from '../../base/pointer';
import { Context } from '../../context/context';
import { Workload } from '../../index/auto';
import { Index } from '../../index/index';
import { prepareForBatch } from '../../index/policy';
import { Arg, Axes, Step } from '../../protocol';
import { Items } from '../../store/items';
import { lowestBit } from '../../store/sparse-set';
import { Batch, countInMasks, listInMasks, prepareJoin } from '../batch';
import { suitsJoin } from '../pairs';
import { askNearItem, tryBatch } from '../probes';
import { sumByJoin } from './by-join';
import { askForRows, sumByProbes } from './by-probes';
import { measureReach } from './in-reach';
import { Terms } from './records';

/** The bindings write any values to the bottom of the scratch's stack, once the batch is prepared. */
@inline export function valuesLength(index: Index): i32 {
  return 3 * index.items.capacity;
}

export function prepareSums(ctx: Context, batch: Batch): Step {
  const index = batch.index;
  if (ctx.args.has(Arg.HasValues)) ctx.scratch.allocate(valuesLength(index));
  batch.setRows(ctx.args);
  batch.setTargets(batch.candidateMask);
  const rows = batch.countAskers();
  const candidates = countInMasks(index, batch.walkMask, batch.secondMask, rows);
  // A row's own probe costs more than in `pairs`, since it sums in one lane.
  const mayJoin = suitsJoin(index, 2 * min(rows, candidates));
  if (mayJoin) prepareJoin(ctx, batch);
  else prepareForBatch(ctx, index, min(rows, candidates), Workload.Local);

  batch.isByProbes = !mayJoin || index.isScan;
  batch.isSwapped = batch.isByProbes && 2 * candidates < rows;
  batch.ask = batch.isSwapped ? askForRows : askNearItem;
  if (!batch.isSwapped) {
    if (!batch.askerMask) batch.reach = measureReach(ctx, index.items, batch.walkMask, batch.maxDistance);
    return tryBatch(ctx, batch, rows);
  }
  batch.ids = ctx.scratch.allocate(candidates + 32);
  return tryBatch(ctx, batch, (batch.rows = listInMasks(index, batch.walkMask, batch.secondMask, batch.ids)));
}

/** Also clears the y of each value on the `xz` axes, which may be anything. */
function areFinite(items: Items, terms: Terms): bool {
  const values = changetype<Words>(terms.values);
  const width = terms.width;
  const magnitude = I.splat(i32.MAX_VALUE);
  let most = I.splat(0);
  if (terms.axes == Axes.XZ) for (let id = 0; id < items.idEnd; id++) values[3 * id + 1] = 0;
  for (let word = 0; word < wordsFor(items.idEnd); word++) {
    const some = values.from(32 * word * width);
    let bits = items.present[word];
    if (bits == -1) {
      for (let i = 0; i < 32 * width; i += LANES) most = I.max(most, I.and(I.load(some.at(i)), magnitude));
      continue;
    }
    for (; bits; bits &= bits - 1) {
      for (let i = 0; i < width; i++)
        most = I.max(most, I.and(I.splatAt(some.at(lowestBit(bits) * width + i)), magnitude));
    }
  }
  return I.greatest(most) < INFINITY_BITS;
}

export function runSums(ctx: Context, batch: Batch): Step {
  const terms = ctx.scratch.create<Terms>();
  terms.distance = batch.maxDistance;
  terms.axes = batch.index.arrays.axes;
  terms.width = terms.axes == Axes.XY ? 2 : 3;
  terms.recordLength = 1 + terms.width;
  if (ctx.args.has(Arg.HasPulls)) terms.recordLength = (terms.pulls = terms.recordLength) + terms.width;
  if (ctx.args.has(Arg.HasValues)) {
    terms.recordLength = (terms.totals = terms.recordLength) + terms.width;
    terms.values = changetype<Reals>(ctx.scratch.bottom);
    if (!areFinite(ctx.items, terms)) return Step.Invalid;
  }
  if (batch.isByProbes || !sumByJoin(ctx, batch, terms)) sumByProbes(ctx, batch, terms);
  return Step.Done;
}
