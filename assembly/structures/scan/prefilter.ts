// A scan's quick pass, which finds the *lines* of items that have any in the ball. A line is a cache line of each column.

import { F, Floats, LANES, M, Mask } from 'lanes';
import { SCAN_LINE } from '../../base/limits';
import { Words } from '../../base/pointer';
import { dimsOf, tag, zAxis } from '../../base/tags';
import { squaredLength } from '../../base/vectors';
import { isSolid } from '../../shapes/bounds';
import { fieldOf } from '../../shapes/fields';
import { specialise } from '../../shapes/shapes';
import { Columns } from '../../store/columns';
import { ball, passed } from './state';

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

@inline function listLines<D, S>(columns: Columns, slot: i32, end: i32): Words {
  const pitch = columns.pitch;
  const x = F.splat(ball.x);
  const y = F.splat(ball.y);
  const z = F.splat(ball.z);
  const radius = F.splat(ball.radius);
  const vector: usize = 4 * LANES;
  let at = columns.at(slot);
  let out = passed;

  do {
    let any = 0;
    let lane = 0;
    do {
      const a = reachBall<D, S>(at, pitch, x, y, z, radius);
      const b = reachBall<D, S>(at + vector, pitch, x, y, z, radius);
      const c = reachBall<D, S>(at + 2 * vector, pitch, x, y, z, radius);
      const d = reachBall<D, S>(at + 3 * vector, pitch, x, y, z, radius);
      any |= M.bits(M.or(M.or(a, b), M.or(c, d)));
      at += 4 * vector;
    } while (4 * LANES < SCAN_LINE && (lane += 4 * LANES) < SCAN_LINE);

    out[0] = slot;
    out[1] = slot += SCAN_LINE;
    out = out.from(2 * i32(any != 0));
  } while (slot < end);

  if (out != passed) out[-1] = min(out[-1], end);
  return out;
}

/** Lists in `passed` the lines from `slot` to `end` that pass, as ranges, and returns the list's end. */
export type Prefilter = (columns: Columns, slot: i32, end: i32) => Words;

@inline function compileLoop<D, S>(): Prefilter {
  return (columns: Columns, slot: i32, end: i32): Words => listLines<D, S>(columns, slot, end);
}

@unmanaged
class Lines {
  @inline compile<D, S>(): Prefilter {
    return compileLoop<D, S>();
  }
}

export function prefilterFor(columns: Columns): Prefilter {
  return specialise<Lines, Prefilter>(columns);
}
