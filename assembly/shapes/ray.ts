// A cast as the lanes see it. These tests are only a broad phase: they pass all that the exact ones (touch.ts) could hit.
//
// Float32 errs in proportion to how far it measures. So they measure from the *anchor*, the place on the path that is
// nearest to the world's origin. Nothing on the path is farther from there than from that origin, so the slack that they
// need at an item is a few roundings of the item's own coordinates, however long the path and wherever it starts.

import { F, Floats, I, Ints, LANES, Mask } from 'lanes';
import { Box } from '../base/box';
import { LARGEST, SLACK, TINY, fastMax, fastMin, fromBits, toBits } from '../base/numbers';
import { Reals, reals } from '../base/pointer';
import { is3D, zAxis } from '../base/tags';
import { squaredLength, sumOfAxes } from '../base/vectors';
import { MISS } from '../select/list';
import { CAST_BYTES, Cast, dot } from './cast';
import { offsetFrom } from './fields';
import { ROUNDING } from './touch';

// What follows the struct: three vectors with a word to spare after each, and the cast.
const VECTORS = 16;
const CAST = VECTORS + 3 * 16;
export const RAY_BYTES = CAST + CAST_BYTES;

@inline function slackOf(distance: Floats): Floats {
  return F.mul(F.abs(distance), F.splat(SLACK));
}

// prettier-ignore
@unmanaged
export class Ray {
  /** The key of the greatest distance that counts. */
  maxKey: i32;
  /** The ball's radius, and the slack that is the same all along the path. */
  private thickness: f32;
  // The distances from the anchor to where the path starts, which is not positive, and to where it stops counting.
  private start: f32;
  private stop: f32;

  @inline private get anchor(): Reals { return reals(changetype<usize>(this) + VECTORS); }
  /** Of unit length, or 0 for a ball that stands still. */
  @inline get direction(): Reals { return this.anchor.from(4); }
  @inline private get inverse(): Reals { return this.anchor.from(8); }
  @inline get cast(): Cast { return changetype<Cast>(changetype<usize>(this) + CAST); }

  /** Follows its cast, once that is aimed, as far as the distance in `maxKey`, and finds the bounds of that. */
  follow(maxKey: i32, bounds: Box): void {
    const cast = this.cast;
    this.maxKey = min(maxKey, toBits(<f32>(cast.length * cast.duration)));
    // No item is farther away than the cap, and finite numbers keep NaN out of the arithmetic.
    const reach = fastMin(fromBits(this.maxKey), 16 * LARGEST);
    const scale = cast.length > 0 ? 1 / cast.length : 0;
    const behind = fastMin(reach, fastMax(0, <f32>(-dot(cast.from, cast.move) * scale)));
    const magnitude = this.setAxis(0, behind, scale) + this.setAxis(1, behind, scale) + this.setAxis(2, behind, scale);
    const radius = <f32>cast.radius;
    this.thickness = radius + ((radius + magnitude / 2) * SLACK + (behind * <f32>ROUNDING + 4 * TINY));
    this.start = -behind;
    // A distance a little past the reach is rounded down to it.
    this.stop = reach * (1 + SLACK / 8) - behind;
    this.findBounds(bounds);
  }

  /** Returns the magnitude of the anchor's coordinate. */
  @inline private setAxis(axis: i32, behind: f64, scale: f64): f32 {
    const rate = this.cast.move[axis] * scale;
    const anchor = <f32>(this.cast.from[axis] + behind * rate);
    this.anchor[axis] = anchor;
    this.direction[axis] = <f32>rate;
    // Adding 0 turns -0 into 0.
    this.inverse[axis] = 1 / (<f32>rate + 0);
    return abs(anchor);
  }

  /** Finds a box that every item that is hit is sure to touch. It writes a word past the box. */
  @inline private findBounds(box: Box): void {
    const thickness = F.splat(this.thickness);
    for (let axis = 0; axis < 3; axis += LANES) {
      // Lane by lane: one vector load would have to wait for the several stores that have just written these.
      const anchor = F.gather(this.anchor.at(axis), 4);
      const direction = F.mul(F.gather(this.direction.at(axis), 4), F.splat(1 + SLACK));
      const toStart = F.mul(direction, F.splat(this.start));
      const toStop = F.mul(direction, F.splat(this.stop));
      F.store(box.lo.at(axis), F.add(anchor, F.sub(F.min(toStart, toStop), thickness)));
      F.store(box.hi.at(axis), F.add(anchor, F.add(F.max(toStart, toStop), thickness)));
    }
  }

  /** Where it enters or leaves a slab. NaN if it runs along that face, which `F.min` and `F.max` pass over. */
  @inline private crossing(lo: Floats, hi: Floats, axis: i32, entering: bool): Floats {
    const anchor = F.splatAt(this.anchor.at(axis));
    const thickness = F.splat(this.thickness);
    const inverse = F.splatAt(this.inverse.at(axis));
    const toLow = F.sub(F.sub(lo, anchor), thickness);
    const toHigh = F.add(F.sub(hi, anchor), thickness);
    const backward = F.less(inverse, F.splat(0));
    return F.mul(entering ? F.choose(backward, toHigh, toLow) : F.choose(backward, toLow, toHigh), inverse);
  }

  /** For each box, a key (see select/list.ts) that no hit inside it can beat, or MISS. */
  @inline enterBoxes<D>(loX: Floats, hiX: Floats, loY: Floats, hiY: Floats, loZ: Floats, hiZ: Floats): Ints {
    const start = F.splat(this.start);
    let enter = F.max(start, this.crossing(loX, hiX, 0, true));
    let exit = F.min(F.splat(this.stop), this.crossing(loX, hiX, 0, false));
    enter = F.max(enter, this.crossing(loY, hiY, 1, true));
    exit = F.min(exit, this.crossing(loY, hiY, 1, false));
    if (is3D<D>()) {
      enter = F.max(enter, this.crossing(loZ, hiZ, 2, true));
      exit = F.min(exit, this.crossing(loZ, hiZ, 2, false));
    }
    // Where the order of the two is in doubt they are all but equal, so slack on one serves for both.
    enter = F.sub(enter, slackOf(enter));
    return I.choose(F.atMost(enter, exit), F.bits(F.max(F.splat(0), F.sub(enter, start))), I.splat(MISS));
  }

  /** Whether it may touch balls around the centres of items. */
  @inline nearsBalls<D>(at: usize, pitch: i32, radius: Floats): Mask {
    const x = offsetFrom(at, pitch, this.anchor.at(0), 4, 0);
    const y = offsetFrom(at, pitch, this.anchor.at(0), 4, 1);
    const z = offsetFrom(at, pitch, this.anchor.at(0), 4, zAxis<D>());
    const dx = F.splatAt(this.direction.at(0));
    const dy = F.splatAt(this.direction.at(1));
    const dz = F.splatAt(this.direction.at(2));
    const along = sumOfAxes<D>(F.mul(x, dx), F.mul(y, dy), F.mul(z, dz));
    const nearest = F.min(F.max(along, F.splat(this.start)), F.splat(this.stop));
    const squaredGap = squaredLength<D>(
      F.sub(x, F.mul(nearest, dx)), F.sub(y, F.mul(nearest, dy)), F.sub(z, F.mul(nearest, dz)),
    );
    const reach = F.add(F.add(F.mul(radius, F.splat(1 + SLACK)), F.splat(this.thickness)), slackOf(nearest));
    return F.atMost(squaredGap, F.mul(reach, reach));
  }
}
