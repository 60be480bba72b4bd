// The predicates for touching `query.region`, an axis-aligned box.

import { I, Ints, Mask } from 'lanes';
import { tag, zAxis } from '../base/tags';
import { FourBoxes, onAllAxes, touchesOnAxis } from '../base/vectors';
import { MISS } from '../select/list';
import { boundsTouchBox } from '../shapes/bounds';
import { query } from '../workspace/workspace';
import { Coverage, keyOfHit } from './predicate';

@inline function touches(boxes: FourBoxes, axis: i32): Mask {
  return touchesOnAxis(boxes.lows(axis), boxes.highs(axis), query.region, axis);
}

/** With its sides exchanged, a box passes the test for touching only if it lies inside. */
@inline function liesInside(boxes: FourBoxes, axis: i32): Mask {
  return touchesOnAxis(boxes.highs(axis), boxes.lows(axis), query.region, axis);
}

@unmanaged
export class InRegion {
  @inline get hasKeys(): bool {
    return false;
  }

  @inline get canEnclose(): bool {
    return true;
  }

  @inline get coverage(): Coverage {
    return Coverage.Region;
  }

  @inline item<D, S>(at: usize, pitch: i32, _slot: i32): Ints {
    return keyOfHit(tag<S>().touchesBox<D>(at, pitch, query.region));
  }

  @inline bounds<D>(boxes: FourBoxes): Ints {
    return keyOfHit(onAllAxes<D>(touches(boxes, 0), touches(boxes, 1), touches(boxes, zAxis<D>())));
  }

  @inline encloses<D>(boxes: FourBoxes): Mask {
    return onAllAxes<D>(liesInside(boxes, 0), liesInside(boxes, 1), liesInside(boxes, zAxis<D>()));
  }
}

/** Items whose bounds touch the region, with their slots as their keys. Its loop is used on a walk for InRegion. */
@unmanaged
export class SlotsInRegion {
  @inline get hasKeys(): bool {
    return true;
  }

  @inline item<D, S>(at: usize, pitch: i32, slot: i32): Ints {
    return I.choose(boundsTouchBox<D, S>(at, pitch, query.region), I.from(slot), I.splat(MISS));
  }
}
