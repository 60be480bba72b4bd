// The predicate for being hit by `query.ray`. The key is the distance along it.

import { I, Ints, Mask } from 'lanes';
import { tag, zAxis } from '../base/tags';
import { FourBoxes } from '../base/vectors';
import { query } from '../workspace/workspace';
import { Coverage, Output } from './predicate';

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

  @inline item<D, S>(at: usize, pitch: i32): Ints {
    return tag<S>().raycast<D>(at, pitch, query.ray);
  }

  // prettier-ignore
  @inline bounds<D>(boxes: FourBoxes): Ints {
    return query.ray.enterBoxes<D>(
      boxes.lows(0), boxes.highs(0), boxes.lows(1), boxes.highs(1), boxes.lows(zAxis<D>()), boxes.highs(zAxis<D>()),
    );
  }

  @inline priority<D>(boxes: FourBoxes): Ints {
    return this.bounds<D>(boxes);
  }

  @inline encloses<D>(_boxes: FourBoxes): Mask {
    return I.splat(0);
  }
}
