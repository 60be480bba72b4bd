import { F, Floats, I, Ints, M, Mask } from 'lanes';
import { MISS } from '../select/list';
import { centre, gap, high, low, radius, squaredLength } from '../shape/item';
import { is3D, isSphere, z } from '../shape/tags';
import { Link } from '../tree/node';
import { query } from './query';
import { Span, passes } from './visitor';

@inline function all<D>(x: Mask, y: Mask, z: Mask): Mask {
  return is3D<D>() ? M.and(M.and(x, y), z) : M.and(x, y);
}

@inline function meets(lo: Floats, hi: Floats, axis: i32): Mask {
  return M.and(F.atMost(lo, F.splatAt(query.region.hi.at(axis))), F.atMost(F.splatAt(query.region.lo.at(axis)), hi));
}

@inline function itemMeets<D, S>(at: usize, pitch: i32, axis: i32): Mask {
  return meets(low<D, S>(at, pitch, axis), high<D, S>(at, pitch, axis), axis);
}

@inline function itemBoxMeets<D, S>(at: usize, pitch: i32): Mask {
  return all<D>(itemMeets<D, S>(at, pitch, 0), itemMeets<D, S>(at, pitch, 1), itemMeets<D, S>(at, pitch, z<D>()));
}

@inline function centreGap(at: usize, pitch: i32, axis: i32): Floats {
  const x = centre(at, pitch, axis);
  return gap(x, x, F.splatAt(query.region.lo.at(axis)), F.splatAt(query.region.hi.at(axis)));
}

@inline function boxMeets(link: Link, axis: i32): Mask {
  return meets(link.lows(axis), link.highs(axis), axis);
}

/** With its sides exchanged, a box meets the region only if it lies inside. */
@inline function boxInside(link: Link, axis: i32): Mask {
  return meets(link.highs(axis), link.lows(axis), axis);
}

/** Touching the axis-aligned box `query.region`. */
@unmanaged
export class Region {
  @inline get keyed(): bool {
    return false;
  }

  @inline get mayEnclose(): bool {
    return true;
  }

  @inline get span(): Span {
    return Span.Region;
  }

  @inline item<D, S>(at: usize, pitch: i32, _slot: i32): Ints {
    if (!isSphere<S>()) return passes(itemBoxMeets<D, S>(at, pitch));
    const gaps = squaredLength<D>(centreGap(at, pitch, 0), centreGap(at, pitch, 1), centreGap(at, pitch, z<D>()));
    return passes(F.atMost(F.sqrt(gaps), radius<D>(at, pitch)));
  }

  @inline box<D>(link: Link): Ints {
    return passes(all<D>(boxMeets(link, 0), boxMeets(link, 1), boxMeets(link, z<D>())));
  }

  @inline encloses<D>(link: Link): Mask {
    return all<D>(boxInside(link, 0), boxInside(link, 1), boxInside(link, z<D>()));
  }
}

/** Items whose own box touches the region, listed under their slots. For `pairs`, on the walks of Region. */
@unmanaged
export class Halo {
  @inline get keyed(): bool {
    return true;
  }

  @inline item<D, S>(at: usize, pitch: i32, slot: i32): Ints {
    return I.choose(itemBoxMeets<D, S>(at, pitch), I.from(slot), I.splat(MISS));
  }
}

/** Every item of a range that a region encloses. */
@unmanaged
export class Enclosed {
  @inline get keyed(): bool {
    return false;
  }

  @inline item<D, S>(_at: usize, _pitch: i32, _slot: i32): Ints {
    return I.splat(0);
  }
}
