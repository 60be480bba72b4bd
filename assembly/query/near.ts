import { F, Floats, I, Ints, Mask } from 'lanes';
import { Reals } from '../memory/run';
import { Slots } from '../memory/slots';
import { Shape } from '../protocol';
import { separation, squaredCentreDistance } from '../shape/distance';
import { gap, readBox, squaredLength } from '../shape/item';
import { SLACK } from '../shape/numbers';
import { dimsOf, isPoint, z } from '../shape/tags';
import { Link } from '../tree/node';
import { Query, query } from './query';
import { Span } from './visitor';

@inline function boxGap(link: Link, axis: i32): Floats {
  return gap(link.lows(axis), link.highs(axis), F.splatAt(query.probe.lo.at(axis)), F.splatAt(query.probe.hi.at(axis)));
}

@inline function centreGap<D>(link: Link, axis: i32): Floats {
  const point = F.splatAt(query.point.at(axis));
  return gap(link.lows(dimsOf<D>() + axis), link.highs(dimsOf<D>() + axis), point, point);
}

@inline function farthest(link: Link, axis: i32): Floats {
  const point = F.splatAt(query.point.at(axis));
  return F.max(F.sub(point, link.lows(axis)), F.sub(link.highs(axis), point));
}

/** From the probe's centre to the farthest corners of boxes. */
@inline export function squaredFarthest<D>(link: Link): Floats {
  return squaredLength<D>(farthest(link, 0), farthest(link, 1), farthest(link, z<D>()));
}

/** A solid's key. */
@inline function keyOf(distance: Floats, tieBreak: Floats): Ints {
  const overlapping = I.or(F.bits(tieBreak), I.splat(i32.MIN_VALUE));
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
    return true;
  }

  @inline get span(): Span {
    return Span.Ball;
  }

  @inline item<D, S>(at: usize, pitch: i32, _slot: i32): Ints {
    const probe = query.point.at(0);
    const distance = separation<D, S>(at, pitch, probe, 4);
    return isPoint<S>() ? F.bits(distance) : keyOf(distance, squaredCentreDistance<D>(at, pitch, probe, 4));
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

  /** Only a hint: enclosed items need their distances, so they get the same test as any. */
  @inline encloses<D>(link: Link): Mask {
    const bound = F.splatAt(changetype<usize>(query) + offsetof<Query>('bound'));
    return F.atMost(squaredFarthest<D>(link), F.mul(bound, bound));
  }
}

@inline export function prepareProbe(shape: Shape): void {
  query.solid = shape != Shape.Point;
  query.caution = shape == Shape.Sphere ? 1 - SLACK : 1;
}

export function probeFromPoint(point: Reals, dims: i32): void {
  for (let field = 2; field < 6; field++) query.point[field] = 0;
  for (let axis = 0; axis < dims; axis++) query.point[axis] = query.probe.lo[axis] = query.probe.hi[axis] = point[axis];
}

/** Enough for a range test. A walk needs the probe's box too. */
@inline export function fieldsFromSlot(slots: Slots, slot: i32): void {
  for (let field = 0; field < slots.fields; field++) query.point[field] = slots.field(field)[slot];
}

export function probeFromSlot(slots: Slots, slot: i32): void {
  fieldsFromSlot(slots, slot);
  readBox(slots, slot, query.probe);
}
