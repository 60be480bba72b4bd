// Geometry on lanes of vectors. A function generic in D takes x, y and z, and ignores z in 2D.

import { F, Floats, M, Mask } from 'lanes';
import { Box } from './box';
import { is3D } from './tags';

@inline export function sumOfAxes<D>(x: Floats, y: Floats, z: Floats): Floats {
  return is3D<D>() ? F.add(F.add(x, y), z) : F.add(x, y);
}

@inline export function onAllAxes<D>(x: Mask, y: Mask, z: Mask): Mask {
  return is3D<D>() ? M.and(M.and(x, y), z) : M.and(x, y);
}

@inline export function squaredLength<D>(x: Floats, y: Floats, z: Floats): Floats {
  return sumOfAxes<D>(F.mul(x, x), F.mul(y, y), F.mul(z, z));
}

/** The space between two intervals, or 0 if they touch. */
@inline export function gapBetween(loA: Floats, hiA: Floats, loB: Floats, hiB: Floats): Floats {
  return F.max(F.splat(0), F.max(F.sub(loA, hiB), F.sub(loB, hiA)));
}

/** Whether intervals touch a box on one axis. */
@inline export function touchesOnAxis(lo: Floats, hi: Floats, box: Box, axis: i32): Mask {
  return M.and(F.atMost(lo, F.splat(box.hi[axis])), F.atMost(F.splat(box.lo[axis]), hi));
}

export const SLAB_BYTES = 32;

/**
 * Four boxes, laid out so that one vector tests them all. A *slab* is their extent on one axis: four lows, then four
 * highs. The pointer may be to any of the four, and a build with one lane tests only that box.
 */
// prettier-ignore
@unmanaged
export class FourBoxes {
  @inline lowAt(slab: i32): usize { return changetype<usize>(this) + slab * SLAB_BYTES; }
  @inline highAt(slab: i32): usize { return changetype<usize>(this) + (slab * SLAB_BYTES + 16); }
  @inline lows(slab: i32): Floats { return F.load(this.lowAt(slab)); }
  @inline highs(slab: i32): Floats { return F.load(this.highAt(slab)); }

  @inline setSlab(slab: i32, lo: f32, hi: f32): void {
    store<f32>(this.lowAt(slab), lo);
    store<f32>(this.highAt(slab), hi);
  }
}
