// The predicate for not being wholly outside any of `ctx.planes`.

import { Ints, Mask } from 'lanes';
import { tag, zAxis } from '../base/tags';
import { FourBoxes } from '../base/vectors';
import { Context } from '../context/context';
import { Faces } from '../shapes/faces';
import { Corner, PlaneList } from '../shapes/planes';
import { Coverage, Output, keyOfHit } from './predicate';

// prettier-ignore
@inline function isCornerInside<D>(ctx: Context, boxes: FourBoxes, corner: Corner): Mask {
  return ctx.planes.keepBoxes<D>(
    boxes.lows(0), boxes.highs(0), boxes.lows(1), boxes.highs(1), boxes.lows(zAxis<D>()), boxes.highs(zAxis<D>()),
    corner,
  );
}

@unmanaged
export class InPlanes {
  @inline get output(): Output {
    return Output.Ids;
  }

  @inline get canEnclose(): bool {
    return true;
  }

  @inline get coverage(): Coverage {
    return Coverage.Anywhere;
  }

  @inline item<D, S>(ctx: Context, at: usize, pitch: i32): Mask {
    return tag<S>().reachesInside<D, PlaneList>(at, pitch, ctx.planes);
  }

  @inline bounds<D>(ctx: Context, boxes: FourBoxes): Ints {
    return keyOfHit(isCornerInside<D>(ctx, boxes, Corner.Innermost));
  }

  @inline encloses<D>(ctx: Context, boxes: FourBoxes): Mask {
    return isCornerInside<D>(ctx, boxes, Corner.Outermost);
  }
}

/** The same for the planes around an oriented probe. It is used on a walk for InPlanes. */
@unmanaged
export class InFaces {
  @inline get output(): Output {
    return Output.Ids;
  }

  @inline item<D, S>(ctx: Context, at: usize, pitch: i32): Mask {
    return tag<S>().reachesInside<D, Faces>(at, pitch, changetype<Faces>(ctx.probePlanes));
  }
}
