import { F, Floats, I, Ints, Mask } from 'lanes';
import { Reals } from '../memory/run';
import { Slots } from '../memory/slots';
import { Shape } from '../protocol';
import { MISS } from '../select/list';
import { centre, gap, high, low, radius, readBox, squaredLength } from '../shape/item';
import { SLACK } from '../shape/numbers';
import { dimsOf, isPoint, isSphere, tag, z } from '../shape/tags';
import { Link } from '../tree/node';
import { query } from './query';
import { Span } from './visitor';

@inline function offset(at: usize, pitch: i32, axis: i32): Floats {
  return F.sub(centre(at, pitch, axis), F.splat(query.point[axis]));
}

@inline function gapToProbe(lo: Floats, hi: Floats, axis: i32): Floats {
  return gap(lo, hi, F.splat(query.probe.lo[axis]), F.splat(query.probe.hi[axis]));
}

@inline function itemGap<D, S>(at: usize, pitch: i32, axis: i32): Floats {
  return gapToProbe(low<D, S>(at, pitch, axis), high<D, S>(at, pitch, axis), axis);
}

@inline function boxGap(link: Link, axis: i32): Floats {
  return gapToProbe(link.lows(axis), link.highs(axis), axis);
}

@inline function centreGap<D>(link: Link, axis: i32): Floats {
  const point = F.splat(query.point[axis]);
  return gap(link.lows(dimsOf<D>() + axis), link.highs(dimsOf<D>() + axis), point, point);
}

/** A solid's key. */
@inline function keyOf(distance: Floats, squaredCentreDistance: Floats): Ints {
  const overlapping = I.or(F.bits(squaredCentreDistance), I.splat(i32.MIN_VALUE));
  return I.choose(F.less(F.splat(0), distance), F.bits(distance), overlapping);
}

/**
 * Distance from the *probe*, which has the items' shape: an item, or a point as an item of no size.
 * Rounding is monotonic, so for points and boxes the box test never exceeds the item test.
 */
@unmanaged
export class Near {
  @inline get keyed(): bool {
    return true;
  }

  @inline get mayEnclose(): bool {
    return false;
  }

  @inline get span(): Span {
    return Span.Ball;
  }

  @inline item<D, S>(at: usize, pitch: i32, _slot: i32): Ints {
    const centres = squaredLength<D>(offset(at, pitch, 0), offset(at, pitch, 1), offset(at, pitch, z<D>()));
    if (isPoint<S>()) return F.bits(F.sqrt(centres));
    if (isSphere<S>())
      return keyOf(F.sub(F.sqrt(centres), F.add(radius<D>(at, pitch), F.splat(query.radius))), centres);
    const gaps = squaredLength<D>(
      itemGap<D, S>(at, pitch, 0),
      itemGap<D, S>(at, pitch, 1),
      itemGap<D, S>(at, pitch, z<D>()),
    );
    return keyOf(F.sqrt(gaps), centres);
  }

  @inline box<D>(link: Link): Ints {
    const gaps = squaredLength<D>(boxGap(link, 0), boxGap(link, 1), boxGap(link, z<D>()));
    return F.bits(F.mul(F.sqrt(gaps), F.splat(query.caution)));
  }

  /** `box`, but good for keys below 0 too, so that a search can find its way in a heap of solids. */
  @inline rank<D>(link: Link): Ints {
    const key = this.box<D>(link);
    if (!query.solid) return key;
    return keyOf(
      F.fromBits(key),
      squaredLength<D>(centreGap<D>(link, 0), centreGap<D>(link, 1), centreGap<D>(link, z<D>())),
    );
  }

  @inline encloses<D>(_link: Link): Mask {
    return I.splat(0);
  }
}

/** Items no farther from the probe than `query.k`, a key, listed under the probe's id. For `pairs`. */
@unmanaged
export class Touching {
  @inline get keyed(): bool {
    return true;
  }

  @inline item<D, S>(at: usize, pitch: i32, slot: i32): Ints {
    const tooFar = I.less(I.splat(query.k), tag<Near>().item<D, S>(at, pitch, slot));
    return I.choose(tooFar, I.splat(MISS), I.splat(query.exclude));
  }
}

@inline export function prepareProbe(shape: Shape): void {
  query.solid = shape != Shape.Point;
  query.caution = shape == Shape.Sphere ? 1 - SLACK : 1;
}

@inline export function probeFromPoint(point: Reals): void {
  for (let axis = 0; axis < 3; axis++) query.point[axis] = query.probe.lo[axis] = query.probe.hi[axis] = point[axis];
  query.radius = 0;
}

@inline export function probeFromSlot(slots: Slots, slot: i32): void {
  slots.readCentre(slot, query.point);
  readBox(slots, slot, query.probe);
  if (slots.shape == Shape.Sphere) query.radius = slots.field(slots.dims)[slot];
}
