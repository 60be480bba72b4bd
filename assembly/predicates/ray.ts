// The predicate for being hit by `query.ray`. The key is the distance along it.
//
// The lanes only list the slots that may be hit. Each of those then gets one exact test, while it is still in the cache.

import { I, Ints, LANES, Mask } from 'lanes';
import { tag } from '../base/tags';
import { FourBoxes } from '../base/vectors';
import { Touch, touchOrientedBox } from '../shapes/touch';
import { loadBody } from '../store/bodies';
import { Columns } from '../store/columns';
import { candidates, itemBody, probeBody, query } from '../workspace/workspace';
import { Coverage, Output } from './predicate';

/** A cast has no probe, so its exact tests work in that memory. */
export const touch = changetype<Touch>(probeBody);

/** For the walks. */
@unmanaged
export class OnRay {
  @inline get output(): Output {
    return Output.KeysAndIds;
  }

  @inline get canEnclose(): bool {
    return false;
  }

  @inline get coverage(): Coverage {
    return Coverage.Anywhere;
  }

  @inline bounds<D>(boxes: FourBoxes): Ints {
    return query.ray.enterBoxes<D>(boxes);
  }

  @inline priority<D>(boxes: FourBoxes): Ints {
    return this.bounds<D>(boxes);
  }

  @inline encloses<D>(_boxes: FourBoxes): Mask {
    return I.splat(0);
  }
}

/** For the loop over items. */
@unmanaged
export class NearRay {
  @inline get output(): Output {
    return Output.Slots;
  }

  @inline item<D, S>(at: usize, pitch: i32): Mask {
    return tag<S>().nearsRay<D>(at, pitch, query.ray);
  }
}

/** Nearly all that the lanes pass are hits, so the branch is free. Without it each test would wait for the last one's stores. */
@inline function keepHit(key: i32, id: i32, kept: i32): i32 {
  if (key > query.maxKey) return kept;
  candidates.keys[kept] = key;
  candidates.ids[kept] = id;
  return kept + 1;
}

/** Columns hold only the bounds of oriented boxes, so the boxes themselves are read as bodies, a vector at a time. */
function touchOrientedSlots(columns: Columns, start: i32): void {
  const ids = candidates.ids;
  const end = candidates.count;
  for (let i = start; i < end; i++) ids[i] = columns.ids[ids[i]];
  let kept = start;
  for (let i = start; i < end; i++) {
    const lane = (i - start) % LANES;
    if (!lane) loadBody(query.items, ids.from(i), end - i, itemBody);
    kept = keepHit(touchOrientedBox(query.ray.cast, itemBody.item(lane), touch), ids[i], kept);
  }
  candidates.count = kept;
}

/** The candidates from `start` on are slots, and there is at least one. This leaves the keys and ids of those that are hit. */
export function touchSlots<D, S>(columns: Columns, start: i32): void {
  if (columns.isOriented) return touchOrientedSlots(columns, start);
  const end = candidates.count;
  let kept = start;
  let i = start;
  do {
    const slot = candidates.ids[i];
    kept = keepHit(tag<S>().touch<D>(columns.at(slot), columns.pitch, query.ray.cast, touch), columns.ids[slot], kept);
  } while (++i < end);
  candidates.count = kept;
}
