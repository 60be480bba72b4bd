// The predicate for distance from the probe.

import { F, Floats, I, Ints, Mask } from 'lanes';
import { Reals } from '../base/pointer';
import { dimsOf, tag, zAxis } from '../base/tags';
import { FourBoxes, gapBetween, squaredLength } from '../base/vectors';
import { Context } from '../context/context';
import { isSolid } from '../shapes/bounds';
import { squaredCentreDistance } from '../shapes/fields';
import { Fields } from '../store/fields';
import { Coverage, Output } from './predicate';

@inline function gapToProbe(ctx: Context, boxes: FourBoxes, axis: i32): Floats {
  const probe = ctx.probeBounds;
  return gapBetween(boxes.lows(axis), boxes.highs(axis), F.splatAt(probe.lo.at(axis)), F.splatAt(probe.hi.at(axis)));
}

/** A tree of solids keeps further slabs, after the first, for the box around their centres. */
@inline function centresGap<D>(ctx: Context, boxes: FourBoxes, axis: i32): Floats {
  const centre = F.splatAt(ctx.probe.at(axis));
  return gapBetween(boxes.lows(dimsOf<D>() + axis), boxes.highs(dimsOf<D>() + axis), centre, centre);
}

@inline function farthest(ctx: Context, boxes: FourBoxes, axis: i32): Floats {
  const centre = F.splatAt(ctx.probe.at(axis));
  return F.max(F.sub(centre, boxes.lows(axis)), F.sub(boxes.highs(axis), centre));
}

/** From the probe's centre to the farthest corners of boxes. */
@inline export function squaredFarthest<D>(ctx: Context, boxes: FourBoxes): Floats {
  return squaredLength<D>(farthest(ctx, boxes, 0), farthest(ctx, boxes, 1), farthest(ctx, boxes, zAxis<D>()));
}

/** Solids that touch the probe get negative keys, which put them first and order them by their centres. */
@inline export function keyOfSolid(distance: Floats, squaredBetweenCentres: Floats): Ints {
  const touching = I.or(F.bits(squaredBetweenCentres), I.splat(i32.MIN_VALUE));
  return I.choose(F.less(F.splat(0), distance), F.bits(distance), touching);
}

/** The keys of a vector of items, by their distance from one other. */
@inline export function keysFrom<D, S>(at: usize, pitch: i32, other: usize, otherPitch: i32): Ints {
  const distance = tag<S>().separation<D>(at, pitch, other, otherPitch);
  if (!isSolid<S>()) return F.bits(distance);
  return keyOfSolid(distance, squaredCentreDistance<D>(at, pitch, other, otherPitch));
}

@unmanaged
export class Near {
  @inline get output(): Output {
    return Output.KeysAndIds;
  }

  @inline get canEnclose(): bool {
    return true;
  }

  @inline get coverage(): Coverage {
    return Coverage.NearProbe;
  }

  @inline item<D, S>(ctx: Context, at: usize, pitch: i32): Ints {
    return keysFrom<D, S>(at, pitch, ctx.probe.at(0), 4);
  }

  /** Rounding is monotonic, so the same steps as an item's test, taken on a box around it, never give more. */
  @inline bounds<D>(ctx: Context, boxes: FourBoxes): Ints {
    const gaps = squaredLength<D>(
      gapToProbe(ctx, boxes, 0),
      gapToProbe(ctx, boxes, 1),
      gapToProbe(ctx, boxes, zAxis<D>()),
    );
    return F.bits(F.mul(F.sqrt(gaps), F.splat(ctx.itemBuffer.boundsDistanceScale)));
  }

  /** Unlike `bounds` it goes below 0, so that a search can find its way in a pile of solids. */
  @inline priority<D>(ctx: Context, boxes: FourBoxes): Ints {
    const key = this.bounds<D>(ctx, boxes);
    if (!ctx.itemBuffer.isSolid) return key;
    const z = centresGap<D>(ctx, boxes, zAxis<D>());
    return keyOfSolid(F.fromBits(key), squaredLength<D>(centresGap<D>(ctx, boxes, 0), centresGap<D>(ctx, boxes, 1), z));
  }

  /** It need not be exact: enclosed items need their distances, so they get the same test as any. */
  @inline encloses<D>(ctx: Context, boxes: FourBoxes): Mask {
    const radius = F.splatAt(changetype<usize>(ctx) + offsetof<Context>('maxKey'));
    return F.atMost(squaredFarthest<D>(ctx, boxes), F.mul(radius, radius));
  }
}

/** Within `ctx.distance` of the probe, for when the distances are not wanted. It is used on a walk for Near. */
@unmanaged
export class InRadius {
  @inline get output(): Output {
    return Output.Ids;
  }

  @inline item<D, S>(ctx: Context, at: usize, pitch: i32): Mask {
    const probe = ctx.probe.at(0);
    return tag<S>().isWithin<D>(at, pitch, probe, 4, F.splat(ctx.distance), F.splat(ctx.squaredDistance));
  }
}

@inline export function setProbeToPoint(ctx: Context, point: Reals, dims: i32): void {
  const bounds = ctx.probeBounds;
  ctx.probe[0] = bounds.lo[0] = bounds.hi[0] = point[0];
  ctx.probe[1] = bounds.lo[1] = bounds.hi[1] = point[1];
  ctx.probe[2] = bounds.lo[2] = bounds.hi[2] = dims == 3 ? point[2] : 0;
  ctx.probe[3] = ctx.probe[4] = ctx.probe[5] = 0;
}

/** Enough to test items by. A walk needs the probe's bounds too. */
@inline export function setProbeFields(ctx: Context, columns: Fields, slot: i32): void {
  for (let field = 0; field < columns.fields; field++) ctx.probe[field] = columns.field(field)[slot];
}

export function setProbeToItem(ctx: Context, columns: Fields, slot: i32): void {
  setProbeFields(ctx, columns, slot);
  columns.readBounds(slot, ctx.probeBounds);
}
