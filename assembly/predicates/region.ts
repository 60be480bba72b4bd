// The predicate for touching `query.region`, an axis-aligned box.

import { Ints, Mask } from 'lanes';
import { tag, zAxis } from '../base/tags';
import { FourBoxes, onAllAxes, touchesOnAxis } from '../base/vectors';
import { query } from '../workspace/workspace';
import { Coverage, Output, keyOfHit } from './predicate';

@inline function touches(boxes: FourBoxes, axis: i32): Mask {
  return touchesOnAxis(boxes.lows(axis), boxes.highs(axis), query.region, axis);
}

/** With its sides exchanged, a box passes the test for touching only if it lies inside. */
@inline function liesInside(boxes: FourBoxes, axis: i32): Mask {
  return touchesOnAxis(boxes.highs(axis), boxes.lows(axis), query.region, axis);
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

  @inline item<D, S>(at: usize, pitch: i32): Mask {
    return tag<S>().touchesBox<D>(at, pitch, query.region);
  }

  @inline bounds<D>(boxes: FourBoxes): Ints {
    return keyOfHit(onAllAxes<D>(touches(boxes, 0), touches(boxes, 1), touches(boxes, zAxis<D>())));
  }

  @inline encloses<D>(boxes: FourBoxes): Mask {
    return onAllAxes<D>(liesInside(boxes, 0), liesInside(boxes, 1), liesInside(boxes, zAxis<D>()));
  }
}
