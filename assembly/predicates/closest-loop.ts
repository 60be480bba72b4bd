// Finding, for each item in the item buffer, the one nearest in the halo buffer.

import { I, LANES, M } from 'lanes';
import { Words } from '../base/pointer';
import { MISS } from '../select/list';
import { Format, specialise } from '../shapes/shapes';
import { ID } from '../store/columns';
import { BUFFER_BASE, BUFFER_PITCH, HALO_BASE, HALO_PITCH } from '../workspace/workspace';
import { keysFrom } from './near';

/**
 * Writes a distance and an id for each of the first `askers`: MISS if there is no other item among the first `size` of the halo,
 * which are in order of id.
 */
export type ClosestLoop = (askers: i32, size: i32, keys: Words, ids: Words) => void;

@inline function findClosest<D, S>(askers: i32, size: i32, keys: Words, ids: Words): void {
  let slot = 0;
  do {
    const at = BUFFER_BASE + 4 * slot;
    const ownId = I.load(at + ID * BUFFER_PITCH);
    let bestKey = I.splat(MISS);
    let bestId = ownId;
    for (let other = HALO_BASE; other < HALO_BASE + 4 * size; other += 4) {
      const id = I.splatAt(other + ID * HALO_PITCH);
      const key = keysFrom<D, S>(at, BUFFER_PITCH, other, HALO_PITCH);
      const isBetter = M.unless(I.less(key, bestKey), I.equal(id, ownId));
      bestKey = I.choose(isBetter, key, bestKey);
      bestId = I.choose(isBetter, id, bestId);
    }
    I.store(keys.at(slot), I.max(bestKey, I.splat(0)));
    I.store(ids.at(slot), bestId);
  } while ((slot += LANES) < askers);
}

@inline function compileLoop<D, S>(): ClosestLoop {
  return (askers: i32, size: i32, keys: Words, ids: Words): void => findClosest<D, S>(askers, size, keys, ids);
}

@unmanaged
class Loop {
  @inline compile<D, S>(): ClosestLoop {
    return compileLoop<D, S>();
  }
}

export function closestLoop(format: Format): ClosestLoop {
  return specialise<Loop, ClosestLoop>(format);
}
