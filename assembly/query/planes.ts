import { F, Floats, Ints, Mask } from 'lanes';
import { Reals } from '../memory/run';
import { Limit, PlaneField } from '../protocol';
import { centre, high, low, radius, sum } from '../shape/item';
import { isSphere, z } from '../shape/tags';
import { Link } from '../tree/node';
import { query } from './query';
import { Span, passes } from './visitor';

/** The bindings write each plane's normal, on the indexed axes, and its constant. */
export const planes = changetype<Reals>(memory.data(Limit.Planes * PlaneField.End * 4, 16));

/** Scales each plane by the power of two that keeps its products in range, and measures its normal. */
export function preparePlanes(count: i32, dims: i32): void {
  query.planes = count;
  for (let i = 0; i < count; i++) {
    const plane = planes.from(i * PlaneField.End);
    let largest = 0.0;
    for (let axis = 0; axis < dims; axis++) largest = max(largest, <f64>abs(plane[axis]));
    let scale = 1.0;
    while (largest * scale >= 2) scale *= 0.5;
    while (largest > 0 && largest * scale < 1) scale *= 2;

    let squaredLength = 0.0;
    for (let axis = 0; axis < dims; axis++) {
      plane[axis] = <f32>(plane[axis] * scale);
      squaredLength += <f64>plane[axis] * <f64>plane[axis];
    }
    plane[PlaneField.Constant] = <f32>(plane[PlaneField.Constant] * scale);
    plane[PlaneField.Length] = <f32>sqrt(squaredLength);
  }
}

/** The normal times the side of a box that lies farthest along it. */
@inline function along(plane: Reals, axis: i32, lo: Floats, hi: Floats): Floats {
  const normal = F.splat(plane[axis]);
  return F.max(F.mul(normal, lo), F.mul(normal, hi));
}

@inline function itemAlong<D, S>(plane: Reals, at: usize, pitch: i32, axis: i32): Floats {
  if (isSphere<S>()) return F.mul(F.splat(plane[axis]), centre(at, pitch, axis));
  return along(plane, axis, low<D, S>(at, pitch, axis), high<D, S>(at, pitch, axis));
}

@inline function boxAlong(plane: Reals, link: Link, axis: i32, farthest: bool): Floats {
  const normal = F.splat(plane[axis]);
  const a = F.mul(normal, link.lows(axis));
  const b = F.mul(normal, link.highs(axis));
  return farthest ? F.max(a, b) : F.min(a, b);
}

@inline function height<D>(plane: Reals, x: Floats, y: Floats, z: Floats): Floats {
  return F.add(sum<D>(x, y, z), F.splat(plane[PlaneField.Constant]));
}

/** Whether the boxes' farthest corners, or their nearest, are inside every plane. */
@inline function cornersInside<D>(link: Link, farthest: bool): Mask {
  let lowest = F.splat(0);
  for (let i = 0, count = query.planes; i < count; i++) {
    const plane = planes.from(i * PlaneField.End);
    const x = boxAlong(plane, link, 0, farthest);
    lowest = F.min(
      lowest,
      height<D>(plane, x, boxAlong(plane, link, 1, farthest), boxAlong(plane, link, z<D>(), farthest)),
    );
  }
  return F.atMost(F.splat(0), lowest);
}

/** Not wholly outside any plane. */
@unmanaged
export class Planes {
  @inline get keyed(): bool {
    return false;
  }

  @inline get mayEnclose(): bool {
    return true;
  }

  @inline get span(): Span {
    return Span.Anywhere;
  }

  @inline item<D, S>(at: usize, pitch: i32, _slot: i32): Ints {
    let lowest = F.splat(0);
    for (let i = 0, count = query.planes; i < count; i++) {
      const plane = planes.from(i * PlaneField.End);
      const x = itemAlong<D, S>(plane, at, pitch, 0);
      let above = height<D>(plane, x, itemAlong<D, S>(plane, at, pitch, 1), itemAlong<D, S>(plane, at, pitch, z<D>()));
      if (isSphere<S>()) above = F.add(above, F.mul(radius<D>(at, pitch), F.splat(plane[PlaneField.Length])));
      lowest = F.min(lowest, above);
    }
    return passes(F.atMost(F.splat(0), lowest));
  }

  @inline box<D>(link: Link): Ints {
    return passes(cornersInside<D>(link, true));
  }

  @inline encloses<D>(link: Link): Mask {
    return cornersInside<D>(link, false);
  }
}
