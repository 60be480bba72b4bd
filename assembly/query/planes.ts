import { F, Floats, Ints, Mask } from 'lanes';
import { Reals } from '../memory/run';
import { Limit, PlaneField } from '../protocol';
import { centre, high, low, radius, sum } from '../shape/item';
import { Boxes, isSphere, z } from '../shape/tags';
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

/** The normal times the side of a box that lies farthest along it, or nearest. */
@inline function along(plane: Reals, axis: i32, lo: Floats, hi: Floats, farthest: bool): Floats {
  const normal = F.splatAt(plane.at(axis));
  return farthest ? F.max(F.mul(normal, lo), F.mul(normal, hi)) : F.min(F.mul(normal, lo), F.mul(normal, hi));
}

/** Whether the farthest corners of boxes, or their nearest, are inside every plane or within `radius` of it. */
// prettier-ignore
@inline function isInside<D, S>(
  loX: Floats, hiX: Floats, loY: Floats, hiY: Floats, loZ: Floats, hiZ: Floats, radius: Floats, farthest: bool,
): Mask {
  let lowest = F.splat(0);
  const end = planes.from(query.planes * PlaneField.End);
  for (let plane = planes; plane != end; plane = plane.from(PlaneField.End)) {
    const x = along(plane, 0, loX, hiX, farthest);
    const dot = sum<D>(x, along(plane, 1, loY, hiY, farthest), along(plane, z<D>(), loZ, hiZ, farthest));
    let height = F.add(dot, F.splatAt(plane.at(PlaneField.Constant)));
    if (isSphere<S>()) height = F.add(height, F.mul(radius, F.splatAt(plane.at(PlaneField.Length))));
    lowest = F.min(lowest, height);
  }
  return F.atMost(F.splat(0), lowest);
}

// prettier-ignore
@inline function cornersInside<D>(link: Link, farthest: bool): Mask {
  return isInside<D, Boxes>(
    link.lows(0), link.highs(0), link.lows(1), link.highs(1), link.lows(z<D>()), link.highs(z<D>()),
    F.splat(0), farthest,
  );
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
    if (isSphere<S>()) {
      const x = centre(at, pitch, 0);
      const y = centre(at, pitch, 1);
      const last = centre(at, pitch, z<D>());
      return passes(isInside<D, S>(x, x, y, y, last, last, radius<D>(at, pitch), true));
    }
    // prettier-ignore
    return passes(isInside<D, S>(
      low<D, S>(at, pitch, 0), high<D, S>(at, pitch, 0),
      low<D, S>(at, pitch, 1), high<D, S>(at, pitch, 1),
      low<D, S>(at, pitch, z<D>()), high<D, S>(at, pitch, z<D>()), F.splat(0), true,
    ));
  }

  @inline box<D>(link: Link): Ints {
    return passes(cornersInside<D>(link, true));
  }

  @inline encloses<D>(link: Link): Mask {
    return cornersInside<D>(link, false);
  }
}
