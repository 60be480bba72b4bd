// The predicate for touching `ctx.region`, an axis-aligned box.

import { Ints, Mask } from 'lanes';
import { tag, zAxis } from '../base/tags';
import { FourBoxes, onAllAxes, touchesOnAxis } from '../base/vectors';
import { Context } from '../context/context';
import { Coverage, Output, keyOfHit } from './predicate';

@inline function touches(ctx: Context, boxes: FourBoxes, axis: i32): Mask {
  return touchesOnAxis(boxes.lows(axis), boxes.highs(axis), ctx.region, axis);
}

/** With its sides exchanged, a box passes the test for touching only if it lies inside. */
@inline function liesInside(ctx: Context, boxes: FourBoxes, axis: i32): Mask {
  return touchesOnAxis(boxes.highs(axis), boxes.lows(axis), ctx.region, axis);
}

@unmanaged
export class InRegion {
  @inline get output(): Output {
    return Output.Ids;
  }

  @inline get canEnclose(): bool {
    return true;
  }

  @inline get coverage(): Coverage {
    return Coverage.Region;
  }

  @inline item<D, S>(ctx: Context, at: usize, pitch: i32): Mask {
    return tag<S>().touchesBox<D>(at, pitch, ctx.region);
  }

  @inline bounds<D>(ctx: Context, boxes: FourBoxes): Ints {
    return keyOfHit(onAllAxes<D>(touches(ctx, boxes, 0), touches(ctx, boxes, 1), touches(ctx, boxes, zAxis<D>())));
  }

  @inline encloses<D>(ctx: Context, boxes: FourBoxes): Mask {
    return onAllAxes<D>(liesInside(ctx, boxes, 0), liesInside(ctx, boxes, 1), liesInside(ctx, boxes, zAxis<D>()));
  }
}
