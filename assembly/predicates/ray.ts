// The predicate for being hit by `ctx.ray`. The key is the distance along it.
//
// The lanes only list the slots that may be hit. Each of those then gets one exact test, while it is still in the cache.

import { I, Ints, Mask } from 'lanes';
import { tag } from '../base/tags';
import { FourBoxes } from '../base/vectors';
import { Context } from '../context/context';
import { Arg } from '../protocol';
import { isSeenFromBehind } from '../shapes/triangle';
import { Columns } from '../store/columns';
import { Coverage, Output } from './predicate';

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

  @inline bounds<D>(ctx: Context, boxes: FourBoxes): Ints {
    return ctx.ray.enterBoxes<D>(boxes);
  }

  @inline priority<D>(ctx: Context, boxes: FourBoxes): Ints {
    return this.bounds<D>(ctx, boxes);
  }

  @inline encloses<D>(_ctx: Context, _boxes: FourBoxes): Mask {
    return I.splat(0);
  }
}

/** For the loop over items. */
@unmanaged
export class NearRay {
  @inline get output(): Output {
    return Output.Slots;
  }

  @inline item<D, S>(ctx: Context, at: usize, pitch: i32): Mask {
    return tag<S>().nearsRay<D>(at, pitch, ctx.ray);
  }
}

/** Nearly all that the lanes pass are hits, so the branch is free. Without it each test would wait for the last one's stores. */
@inline function keepHit(ctx: Context, key: i32, id: i32, kept: i32): i32 {
  if (key > ctx.maxKey) return kept;
  ctx.candidates.keys[kept] = key;
  ctx.candidates.ids[kept] = id;
  return kept + 1;
}

/** For items whose columns hold only their bounds. */
function touchRecords(ctx: Context, columns: Columns, start: i32): void {
  const items = ctx.items;
  const cast = ctx.ray.cast;
  const end = ctx.candidates.count;
  let kept = start;
  for (let i = start; i < end; i++) {
    const id = columns.ids[ctx.candidates.ids[i]];
    if (ctx.args.has(Arg.SkipsBackfaces) && isSeenFromBehind(items.recordOf(id), cast.move)) continue;
    kept = keepHit(ctx, items.touch(cast, items, items.recordOf(id), ctx.itemBody, ctx.touch), id, kept);
  }
  ctx.candidates.count = kept;
  ctx.chargeMisses(end - kept);
}

/** The candidates from `start` on are slots, and there is at least one. This leaves the keys and ids of those that are hit. */
export function touchSlots<D, S>(ctx: Context, columns: Columns, start: i32): void {
  if (columns.hasRecords) return touchRecords(ctx, columns, start);
  const end = ctx.candidates.count;
  let kept = start;
  let i = start;
  do {
    const slot = ctx.candidates.ids[i];
    kept = keepHit(
      ctx,
      tag<S>().touch<D>(columns.at(slot), columns.pitch, ctx.ray.cast, ctx.touch),
      columns.ids[slot],
      kept,
    );
  } while (++i < end);
  ctx.candidates.count = kept;
}
