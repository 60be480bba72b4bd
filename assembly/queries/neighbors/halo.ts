// Copying all that lies near a group of askers to the halo buffer.

import { F, I, LANES, M } from 'lanes';
import { MAX_HALO, QUAD } from '../../base/limits';
import { Words } from '../../base/pointer';
import { Context, RangeTest } from '../../context/context';
import { beginHalo } from '../../index/groups';
import { walk } from '../../index/walk';
import { BoundsInHalo, CentreInHalo } from '../../predicates/halo';
import { haloLoop } from '../../predicates/halo-loop';
import { Near } from '../../predicates/near';
import { padHalo } from '../../predicates/nearest-loop';
import { NONE } from '../../protocol';
import { Batch } from '../batch';
import { SURE_KEYS, stateAt } from './memory';
import { reachOf } from './reach';

/** A halo is copied to the slots from here, and then sorted into those before. */
export const UNSORTED_HALO = MAX_HALO + 2 * QUAD;

/** By slot of the item buffer: the greatest key for which the halo is sure to have every item. */
@inline export function sureKeysOf(ctx: Context): Words {
  return stateAt<Words>(ctx, SURE_KEYS);
}

/** Readies the query to copy all within `distance` of the box around some askers, and returns its test. */
export function aimHalo(ctx: Context, batch: Batch, first: i32, count: i32, distance: f32): RangeTest {
  const itemBuffer = ctx.itemBuffer;
  const reach = reachOf(ctx);
  if (reach.isByCentres) itemBuffer.measure(first, count, ctx.probeBounds);
  else itemBuffer.measureBounds(first, count, ctx.probeBounds);
  ctx.begin(batch.walkMask, NONE, batch.secondMask);
  const test = reach.isByCentres ? haloLoop<CentreInHalo>(itemBuffer) : haloLoop<BoundsInHalo>(itemBuffer);
  beginHalo(ctx, distance, test, UNSORTED_HALO + MAX_HALO);
  ctx.candidates.count = UNSORTED_HALO;
  return test;
}

/**
 * Finds all within `distance` of the box around the first `size` items of the item buffer, and leaves that box in
 * `ctx.probeBounds`. Returns how many, or NONE if they are too many.
 */
export function findHalo(ctx: Context, batch: Batch, size: i32, distance: f32): i32 {
  aimHalo(ctx, batch, 0, size, distance);
  if (reachOf(ctx).isByCentres) walk<CentreInHalo>(ctx, batch.index);
  else walk<Near>(ctx, batch.index);
  const found = ctx.candidates.count - UNSORTED_HALO;
  ctx.charge(8 * found + 16 * size + 64);
  return found < MAX_HALO ? found : NONE;
}

/** Lowers some askers' sure keys to those of the last halo. It reaches farther for each by as much as it lies inside. */
export function lowerSureKeys(ctx: Context, first: i32, end: i32, distance: f32): void {
  const reach = reachOf(ctx);
  const sureKeys = sureKeysOf(ctx);
  const box = ctx.probeBounds;
  for (let slot = first; slot < end; slot += LANES) {
    let depth = F.splat(Infinity);
    for (let axis = 0; axis < ctx.itemBuffer.dims; axis++) {
      const x = F.load(ctx.itemBuffer.field(axis).at(slot));
      let half = F.splat(0);
      if (!reach.isByCentres) half = ctx.itemBuffer.halfExtents(slot, axis);
      depth = F.min(depth, F.sub(F.sub(x, half), F.splatAt(box.lo.at(axis))));
      depth = F.min(depth, F.sub(F.splatAt(box.hi.at(axis)), F.add(x, half)));
    }
    const sure = F.add(F.splat(distance), F.mul(depth, F.splat(0.99)));
    const keys = I.min(reach.keysOf(sure), I.load(sureKeys.at(slot)));
    I.store(sureKeys.at(slot), I.choose(M.first(end - slot), keys, I.load(sureKeys.at(slot))));
  }
}

@inline export function resetSureKeys(ctx: Context, batch: Batch, first: i32, end: i32): void {
  for (let slot = first; slot < end; slot += LANES) I.store(sureKeysOf(ctx).at(slot), I.splat(batch.maxKey));
}

/** Readies some slots of the halo buffer for the loops over them. */
export function closeHalo(ctx: Context, start: i32, end: i32): void {
  // A halo has only visible items, so their layers were not copied.
  for (let slot = start; slot < end; slot += LANES) I.store(ctx.haloBuffer.layers.at(slot), I.splat(-1));
  padHalo(ctx, end);
}
