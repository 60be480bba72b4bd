// The predicates for a group's halo: what lies within `ctx.distance` of the box `ctx.probeBounds`.

import { F, Floats, I, Ints, Mask } from 'lanes';
import { dimsOf, zAxis } from '../base/tags';
import { FourBoxes, gapBetween, squaredLength } from '../base/vectors';
import { Context } from '../context/context';
import { highSide, lowSide } from '../shapes/bounds';
import { fieldOf } from '../shapes/fields';
import { Coverage, Output, keyOfHit } from './predicate';

@inline function gapToProbe(ctx: Context, lo: Floats, hi: Floats, axis: i32): Floats {
  const probe = ctx.probeBounds;
  return gapBetween(lo, hi, F.splatAt(probe.lo.at(axis)), F.splatAt(probe.hi.at(axis)));
}

@inline function isNear<D>(ctx: Context, x: Floats, y: Floats, z: Floats): Mask {
  return F.atMost(squaredLength<D>(x, y, z), F.splat(ctx.squaredDistance));
}

@inline function boundsGap<D, S>(ctx: Context, at: usize, pitch: i32, axis: i32): Floats {
  return gapToProbe(ctx, lowSide<D, S>(at, pitch, axis), highSide<D, S>(at, pitch, axis), axis);
}

/** By the items' bounds. It is used on a walk for Near. */
@unmanaged
export class BoundsInHalo {
  @inline get output(): Output {
    return Output.Slots;
  }

  @inline item<D, S>(ctx: Context, at: usize, pitch: i32): Mask {
    return isNear<D>(
      ctx,
      boundsGap<D, S>(ctx, at, pitch, 0),
      boundsGap<D, S>(ctx, at, pitch, 1),
      boundsGap<D, S>(ctx, at, pitch, zAxis<D>()),
    );
  }
}

@inline function centreGap(ctx: Context, at: usize, pitch: i32, axis: i32): Floats {
  return gapToProbe(ctx, fieldOf(at, pitch, axis), fieldOf(at, pitch, axis), axis);
}

@inline function centresGap<D>(ctx: Context, boxes: FourBoxes, axis: i32): Floats {
  return gapToProbe(ctx, boxes.lows(dimsOf<D>() + axis), boxes.highs(dimsOf<D>() + axis), axis);
}

/** By the centres of solids, which is what orders them where so many touch that their bounds tell nothing. */
@unmanaged
export class CentreInHalo {
  @inline get output(): Output {
    return Output.Slots;
  }

  @inline get canEnclose(): bool {
    return false;
  }

  @inline get coverage(): Coverage {
    return Coverage.NearProbe;
  }

  @inline item<D, S>(ctx: Context, at: usize, pitch: i32): Mask {
    return isNear<D>(
      ctx,
      centreGap(ctx, at, pitch, 0),
      centreGap(ctx, at, pitch, 1),
      centreGap(ctx, at, pitch, zAxis<D>()),
    );
  }

  @inline bounds<D>(ctx: Context, boxes: FourBoxes): Ints {
    return keyOfHit(
      isNear<D>(ctx, centresGap<D>(ctx, boxes, 0), centresGap<D>(ctx, boxes, 1), centresGap<D>(ctx, boxes, zAxis<D>())),
    );
  }

  @inline encloses<D>(_ctx: Context, _boxes: FourBoxes): Mask {
    return I.splat(0);
  }
}
