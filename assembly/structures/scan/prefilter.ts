// A scan's quick pass, which finds the items that may reach into the ball.

import { F, Floats, LANES, M, Mask } from 'lanes';
import { dimsOf, tag, zAxis } from '../../base/tags';
import { squaredLength } from '../../base/vectors';
import { isSolid } from '../../shapes/bounds';
import { fieldOf } from '../../shapes/fields';
import { specialise } from '../../shapes/shapes';
import { Scan } from './plan';

/** The radius of a ball around each of a vector of solids. */
@inline function radiusAround<D, S>(at: usize, pitch: i32): Floats {
  const dims = dimsOf<D>();
  const sizes = tag<S>().sizeCount(dims);
  if (sizes == 1) return fieldOf(at, pitch, dims);
  const largest = F.max(fieldOf(at, pitch, dims), fieldOf(at, pitch, dims + 1));
  return F.mul(F.max(largest, fieldOf(at, pitch, dims + sizes - 1)), F.splat(tag<S>().radiusPerSize(dims)));
}

@inline function reachBall<D, S>(at: usize, pitch: i32, x: Floats, y: Floats, z: Floats, radius: Floats): Mask {
  const dx = F.sub(fieldOf(at, pitch, 0), x);
  const squared = squaredLength<D>(dx, F.sub(fieldOf(at, pitch, 1), y), F.sub(fieldOf(at, pitch, zAxis<D>()), z));
  if (isSolid<S>()) radius = F.add(radius, radiusAround<D, S>(at, pitch));
  return F.atMost(squared, F.mul(radius, radius));
}

/** A bit for each item of four vectors. */
@inline function reachingBits<D, S>(at: usize, pitch: i32, x: Floats, y: Floats, z: Floats, radius: Floats): i32 {
  return M.bitsOfFour(
    reachBall<D, S>(at, pitch, x, y, z, radius),
    reachBall<D, S>(at + 4 * LANES, pitch, x, y, z, radius),
    reachBall<D, S>(at + 8 * LANES, pitch, x, y, z, radius),
    reachBall<D, S>(at + 12 * LANES, pitch, x, y, z, radius),
  );
}

// No store here has an address that depends on a test, since a processor may hold back every later load until it knows that.
@inline function markInBall<D, S>(scan: Scan, first: i32, words: i32): void {
  const items = scan.source;
  const marks = scan.marks.from(first >> 5);
  const pitch = items.pitch;
  const x = F.splat(scan.x);
  const y = F.splat(scan.y);
  const z = F.splat(scan.z);
  const radius = F.splat(scan.radius);
  let at = items.at(first);
  let word = 0;

  do {
    let bits = 0;
    let bit = 0;
    do bits |= reachingBits<D, S>(at + 4 * bit, pitch, x, y, z, radius) << bit;
    while ((bit += 4 * LANES) < 32);
    marks[word] = bits;
    at += 4 * 32;
  } while (++word < words);
}

type Prefilter = (scan: Scan, first: i32, words: i32) => void;

@inline function compileLoop<D, S>(): Prefilter {
  return (scan: Scan, first: i32, words: i32): void => markInBall<D, S>(scan, first, words);
}

@unmanaged
class InBall {
  @inline compile<D, S>(): Prefilter {
    return compileLoop<D, S>();
  }
}

/** Fills so many words of the scan's marks, for the slots from `first` on. */
export function prefilter(scan: Scan, first: i32, words: i32): void {
  specialise<InBall, Prefilter>(scan.source)(scan, first, words);
}
