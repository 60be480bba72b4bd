// The predicate for being hit by `query.ray`. The key is the distance along it.
//
// The lanes only list the slots that may be hit. Each of those then gets one exact test, while it is still in the cache.

import { I, Ints, Mask } from 'lanes';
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

/** Columns hold an oriented box as the box around it. */
@inline function mayBeBounds<S>(): bool {
  return tag<S>().sizeCount(2) == 2;
}

function touchOrientedSlot(columns: Columns, slot: i32): i32 {
  loadBody(query.items, columns.ids.from(slot), 1, itemBody);
  return touchOrientedBox(query.ray.cast, itemBody, touch);
}

/** The candidates from `start` on are slots, and there is at least one. This leaves the keys and ids of those that are hit. */
export function touchSlots<D, S>(columns: Columns, start: i32): void {
  const ids = candidates.ids;
  const end = candidates.count;
  let kept = start;
  let i = start;
  do {
    const slot = ids[i];
    const key =
      mayBeBounds<S>() && columns.isOriented
        ? touchOrientedSlot(columns, slot)
        : tag<S>().touch<D>(columns.at(slot), columns.pitch, query.ray.cast, touch);
    // Nearly all are hits, so this branch is free. Without it each test would wait for the last, to learn where that stores.
    if (key > query.maxKey) continue;
    candidates.keys[kept] = key;
    ids[kept++] = columns.ids[slot];
  } while (++i < end);
  candidates.count = kept;
}
