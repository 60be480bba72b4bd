// Whether two boxes overlap when either may be turned, and by how much.

import { ALL_LANES, F, Floats, M } from 'lanes';
import { Body, Rows, dot, normalise } from './body';

/** How far boxes reach from their centres in a direction, times its length. */
export function reachAlong(box: Body, direction: Rows): Floats {
  const dims = box.dims;
  let reach = F.splat(0);
  let own = 0;
  do reach = F.add(reach, F.mul(box.half[own], F.abs(dot(box.axis(own), direction, dims))));
  while (++own < dims);
  return reach;
}

/**
 * Writes the direction across an edge of each of two boxes. For parallel edges it is NaN.
 *
 * For nearly parallel ones the products in a × b all but cancel, and leave mostly their rounding. (a + b) × (b - a) has the
 * same direction, but there the cancelling is done first, by a subtraction that is exact or nearly so. It also rounds alike
 * whichever box comes first.
 */
function crossEdges(a: Rows, b: Rows, across: Rows): Rows {
  const sign = F.choose(F.less(dot(a, b, 3), F.splat(0)), F.splat(-1), F.splat(1));
  const ax = F.mul(sign, a[0]);
  const ay = F.mul(sign, a[1]);
  const az = F.mul(sign, a[2]);
  across[0] = F.sub(F.mul(F.add(ay, b[1]), F.sub(b[2], az)), F.mul(F.add(az, b[2]), F.sub(b[1], ay)));
  across[1] = F.sub(F.mul(F.add(az, b[2]), F.sub(b[0], ax)), F.mul(F.add(ax, b[0]), F.sub(b[2], az)));
  across[2] = F.sub(F.mul(F.add(ax, b[0]), F.sub(b[1], ay)), F.mul(F.add(ay, b[1]), F.sub(b[0], ax)));
  normalise(across, 3);
  return across;
}

/**
 * The separating axis test. Returns how far the second boxes must move to be clear of the first, and writes which way to
 * `normal`. Where they are apart it returns some negative number. `spare` is six rows to work in.
 *
 * Both boxes are projected on each axis as it was rounded. So the noise that parallel edges may give for an axis is as
 * good a direction as any, and no epsilon is needed.
 */
export function findOverlap(a: Body, b: Body, normal: Rows, spare: Rows): Floats {
  const dims = a.dims;
  const zero = F.splat(0);
  const offset = spare;
  for (let i = 0; i < dims; i++) offset[i] = F.sub(b.centre[i], a.centre[i]);

  let least = F.splat(Infinity);
  for (let n = 0, count = dims == 2 ? 4 : 15; n < count && M.bits(F.less(least, zero)) != ALL_LANES; n++) {
    let axis = n < dims ? a.axis(n) : b.axis(n - dims);
    if (n >= 6) axis = crossEdges(a.axis(n / 3 - 2), b.axis(n % 3), spare.from(3));
    const apart = dot(offset, axis, dims);
    const overlap = F.sub(F.add(reachAlong(a, axis), reachAlong(b, axis)), F.abs(apart));
    const isLeast = F.less(overlap, least);
    const sign = F.choose(F.less(apart, zero), F.splat(-1), F.splat(1));
    for (let i = 0; i < dims; i++) normal[i] = F.choose(isLeast, F.mul(sign, axis[i]), normal[i]);
    least = F.min(least, overlap);
  }
  return least;
}
