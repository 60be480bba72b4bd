// One body as another sees it, which is what distances and contacts between any two shapes are found from.

import { F, Floats } from 'lanes';
import { Body, Rows, dot } from './body';
import { CONVEX_BYTES, Convex } from './convex';

const ROWS = 21;
export const SLABS_BYTES = 16 * ROWS + CONVEX_BYTES;

/** On each axis, the offsets by which a second body's box could move and touch the first's. Radii are left out. */
// prettier-ignore
@unmanaged
export class Slabs {
  @inline get low(): Rows { return changetype<Rows>(this); }
  @inline get high(): Rows { return this.low.from(3); }
  @inline get normal(): Rows { return this.low.from(6); }
  /** Twelve rows to work in. */
  @inline get spare(): Rows { return this.low.from(9); }
  /** For the shapes that slabs say too little about. */
  @inline get convex(): Convex { return changetype<Convex>(this.low.from(ROWS)); }

  /** On the world's axes, between the bounds of the two boxes. */
  findInWorld(a: Body, b: Body): void {
    for (let i = 0; i < a.dims; i++) {
      this.low[i] = F.sub(F.sub(a.centre[i], a.extent[i]), F.add(b.centre[i], b.extent[i]));
      this.high[i] = F.sub(F.add(a.centre[i], a.extent[i]), F.sub(b.centre[i], b.extent[i]));
    }
  }

  /** On the first body's own axes. If it is oriented, the second must not be a box. */
  find(a: Body, b: Body): void {
    if (!a.isOriented) return this.findInWorld(a, b);
    const dims = a.dims;
    for (let i = 0; i < dims; i++) this.spare[i] = F.sub(a.centre[i], b.centre[i]);
    for (let own = 0; own < dims; own++) {
      const middle = dot(this.spare, a.axis(own), dims);
      this.low[own] = F.sub(middle, a.half[own]);
      this.high[own] = F.add(middle, a.half[own]);
    }
  }

  /** The distance between the two boxes. */
  gap(dims: i32): Floats {
    const zero = F.splat(0);
    let squared = zero;
    for (let i = 0; i < dims; i++) {
      const gap = F.max(zero, F.max(this.low[i], F.sub(zero, this.high[i])));
      squared = F.add(squared, F.mul(gap, gap));
    }
    return F.sqrt(squared);
  }
}

/** Whether only separating axes can tell if two bodies touch. */
@inline export function needsSeparatingAxes(a: Body, b: Body): bool {
  return a.isBox && b.isBox && (a.isOriented || b.isOriented);
}
