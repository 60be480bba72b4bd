// The predicates for a group's halo: what lies within `query.distance` of the box `query.probeBounds`.

import { F, Floats, I, Ints, Mask } from 'lanes';
import { dimsOf, zAxis } from '../base/tags';
import { FourBoxes, gapBetween, squaredLength } from '../base/vectors';
import { highSide, lowSide } from '../shapes/bounds';
import { fieldOf } from '../shapes/fields';
import { query } from '../workspace/workspace';
import { Coverage, Output, keyOfHit } from './predicate';

@inline function gapToProbe(lo: Floats, hi: Floats, axis: i32): Floats {
  const probe = query.probeBounds;
  return gapBetween(lo, hi, F.splatAt(probe.lo.at(axis)), F.splatAt(probe.hi.at(axis)));
}

@inline function isNear<D>(x: Floats, y: Floats, z: Floats): Mask {
  return F.atMost(squaredLength<D>(x, y, z), F.splat(query.squaredDistance));
}

@inline function boundsGap<D, S>(at: usize, pitch: i32, axis: i32): Floats {
  return gapToProbe(lowSide<D, S>(at, pitch, axis), highSide<D, S>(at, pitch, axis), axis);
}

/** By the items' bounds. It is used on a walk for Near. */
@unmanaged
export class BoundsInHalo {
  @inline get output(): Output {
    return Output.Slots;
  }

  @inline item<D, S>(at: usize, pitch: i32): Mask {
    return isNear<D>(
      boundsGap<D, S>(at, pitch, 0),
      boundsGap<D, S>(at, pitch, 1),
      boundsGap<D, S>(at, pitch, zAxis<D>()),
    );
  }
}

@inline function centreGap(at: usize, pitch: i32, axis: i32): Floats {
  return gapToProbe(fieldOf(at, pitch, axis), fieldOf(at, pitch, axis), axis);
}

@inline function centresGap<D>(boxes: FourBoxes, axis: i32): Floats {
  return gapToProbe(boxes.lows(dimsOf<D>() + axis), boxes.highs(dimsOf<D>() + axis), axis);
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

  @inline item<D, S>(at: usize, pitch: i32): Mask {
    return isNear<D>(centreGap(at, pitch, 0), centreGap(at, pitch, 1), centreGap(at, pitch, zAxis<D>()));
  }

  @inline bounds<D>(boxes: FourBoxes): Ints {
    return keyOfHit(isNear<D>(centresGap<D>(boxes, 0), centresGap<D>(boxes, 1), centresGap<D>(boxes, zAxis<D>())));
  }

  @inline encloses<D>(_boxes: FourBoxes): Mask {
    return I.splat(0);
  }
}
