// Copying all that lies near a group of askers to the halo buffer.

import { F, I, LANES, M } from 'lanes';
import { MAX_HALO, QUAD } from '../../base/limits';
import { Words } from '../../base/pointer';
import { chargeWalk } from '../../index/costs';
import { beginHalo } from '../../index/groups';
import { Index } from '../../index/index';
import { walk } from '../../index/walk';
import { BoundsInHalo, CentreInHalo } from '../../predicates/halo';
import { haloLoop } from '../../predicates/halo-loop';
import { Near } from '../../predicates/near';
import { padHalo } from '../../predicates/nearest-loop';
import { NONE } from '../../protocol';
import { Format } from '../../shapes/shapes';
import { ID } from '../../store/columns';
import { RangeTest } from '../../workspace/query';
import { HALO_BASE, HALO_PITCH, candidates, haloBuffer, itemBuffer, query } from '../../workspace/workspace';
import { batch } from '../batch';
import { SURE_KEYS } from './memory';
import { reach } from './reach';

/** A halo is copied to the slots from here, and then sorted into those before. */
export const UNSORTED_HALO = MAX_HALO + 2 * QUAD;

/** By slot of the item buffer: the greatest key for which the halo is sure to have every item. */
export const sureKeys = changetype<Words>(SURE_KEYS);

export function openHaloBuffer(format: Format): void {
  haloBuffer.copyFormat(format);
  haloBuffer.place(HALO_BASE + ID * HALO_PITCH, HALO_PITCH);
}

/** Readies the query to copy all within `distance` of the box around some askers, and returns its test. */
export function aimHalo(first: i32, count: i32, distance: f32): RangeTest {
  if (reach.isByCentres) itemBuffer.measure(first, count, query.probeBounds);
  else itemBuffer.measureBounds(first, count, query.probeBounds);
  query.begin(batch.walkMask, NONE);
  query.secondMask = batch.walkMask == batch.mask ? batch.candidateMask : batch.mask;
  const test = reach.isByCentres ? haloLoop<CentreInHalo>(itemBuffer) : haloLoop<BoundsInHalo>(itemBuffer);
  beginHalo(distance, test, UNSORTED_HALO + MAX_HALO);
  candidates.count = UNSORTED_HALO;
  return test;
}

/**
 * Finds all within `distance` of the box around the first `size` items of the item buffer, and leaves that box in
 * `query.probeBounds`. Returns how many, or NONE if they are too many.
 */
export function findHalo(index: Index, size: i32, distance: f32): i32 {
  aimHalo(0, size, distance);
  if (reach.isByCentres) walk<CentreInHalo>(index);
  else walk<Near>(index);
  const found = candidates.count - UNSORTED_HALO;
  chargeWalk(index, 8 * found + 16 * size + 64);
  return found < MAX_HALO ? found : NONE;
}

/** Lowers some askers' sure keys to those of the last halo. It reaches farther for each by as much as it lies inside. */
export function lowerSureKeys(first: i32, end: i32, distance: f32): void {
  const box = query.probeBounds;
  for (let slot = first; slot < end; slot += LANES) {
    let depth = F.splat(Infinity);
    for (let axis = 0; axis < itemBuffer.dims; axis++) {
      const x = F.load(itemBuffer.field(axis).at(slot));
      let half = F.splat(0);
      if (!reach.isByCentres) half = itemBuffer.halfExtents(slot, axis);
      depth = F.min(depth, F.sub(F.sub(x, half), F.splatAt(box.lo.at(axis))));
      depth = F.min(depth, F.sub(F.splatAt(box.hi.at(axis)), F.add(x, half)));
    }
    const sure = F.add(F.splat(distance), F.mul(depth, F.splat(0.99)));
    const keys = I.min(reach.keysOf(sure), I.load(sureKeys.at(slot)));
    I.store(sureKeys.at(slot), I.choose(M.first(end - slot), keys, I.load(sureKeys.at(slot))));
  }
}

@inline export function resetSureKeys(first: i32, end: i32): void {
  for (let slot = first; slot < end; slot += LANES) I.store(sureKeys.at(slot), I.splat(batch.maxKey));
}

/** Readies some slots of the halo buffer for the loops over them. */
export function closeHalo(start: i32, end: i32): void {
  // A halo has only visible items, so their layers were not copied.
  for (let slot = start; slot < end; slot += LANES) I.store(haloBuffer.layers.at(slot), I.splat(-1));
  padHalo(end);
}
