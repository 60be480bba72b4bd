// A cast as the lanes see it. These tests are only a broad phase: they pass all that the exact ones (touch.ts) could hit.
//
// Float32 errs in proportion to how far it measures. So they measure from the *anchor*, the place on the path that is
// nearest to the world's origin. Nothing on the path is farther from there than from that origin, so the slack that they
// need at an item is a few roundings of the item's own coordinates, however long the path and wherever it starts.

import { F, Floats, I, Ints, LANES, Mask } from 'lanes';
import { Box } from '../base/box';
import { ROUNDING, inner } from '../base/doubles';
import { LARGEST, SLACK, TINY, fastMax, fastMin } from '../base/numbers';
import { Reals, Words, reals } from '../base/pointer';
import { dimsOf, is3D, zAxis } from '../base/tags';
import { FourBoxes, SLAB_BYTES, squaredLength, sumOfAxes } from '../base/vectors';
import { MISS } from '../select/list';
import { CAST_BYTES, Cast } from './cast';
import { fieldOf, offsetFrom } from './fields';
import { STRIP_SLACK, Strips } from './strips';

// What follows the struct: seven vectors with a word to spare after each, and the cast.
const VECTORS = 16;
const CAST = VECTORS + 7 * 16;
export const RAY_BYTES = CAST + CAST_BYTES;

@inline function slackOf(distance: Floats): Floats {
  return F.mul(F.abs(distance), F.splat(SLACK));
}

// prettier-ignore
@unmanaged
export class Ray {
  /** The ball's radius, and the slack that is the same all along the path. */
  private thickness: f32;
  // The distances from the anchor to where the path starts, which is not positive, and to where it stops counting.
  private start: f32;
  private stop: f32;

  @inline private get anchor(): Reals { return reals(changetype<usize>(this) + VECTORS); }
  /** Of unit length, or 0 for a ball that stands still. */
  @inline get direction(): Reals { return this.anchor.from(4); }
  @inline private get inverse(): Reals { return this.anchor.from(8); }
  // Which sides of a box it meets first: 1 for the low or -1 for the high, and the bytes from FourBoxes' lows to those.
  @inline private get sign(): Reals { return this.anchor.from(12); }
  @inline private get toNearSides(): Words { return changetype<Words>(this.anchor.from(16)); }
  // The anchor, moved ahead and back by the thickness, which spares growing every box.
  @inline private get front(): Reals { return this.anchor.from(20); }
  @inline private get back(): Reals { return this.anchor.from(24); }
  @inline get cast(): Cast { return changetype<Cast>(changetype<usize>(this) + CAST); }

  /** Follows its cast for a distance, and finds a box that every item hit is sure to touch. It writes a word past the box. */
  @inline follow(distance: f32, bounds: Box): void {
    const cast = this.cast;
    // No item is farther away than the cap, and finite numbers keep NaN out of the arithmetic.
    const reach = fastMin(distance, 16 * LARGEST);
    const scale = cast.length > 0 ? 1 / cast.length : 0;
    const behind = fastMin(reach, fastMax(0, <f32>(-inner(cast.from, cast.move) * scale)));
    const magnitude = this.setAxis(0, behind, scale) + this.setAxis(1, behind, scale) + this.setAxis(2, behind, scale);
    const radius = <f32>cast.radius;
    // For the rounding of the radius, of the anchor, of the float64 that found the anchor, and of squares that underflow.
    this.thickness = radius + ((radius + magnitude / 2) * SLACK + (behind * <f32>ROUNDING + 4 * TINY));
    this.start = -behind;
    // A distance a little past the reach is rounded down to it.
    this.stop = reach * (1 + SLACK / 8) - behind;
    for (let axis = 0; axis < 3; axis += LANES) this.finishAxes(axis, bounds);
  }

  /** Returns the magnitude of the anchor's coordinate. */
  @inline private setAxis(axis: i32, behind: f64, scale: f64): f32 {
    const rate = this.cast.move[axis] * scale;
    const anchor = <f32>(this.cast.from[axis] + behind * rate);
    this.anchor[axis] = anchor;
    this.direction[axis] = <f32>rate;
    return abs(anchor);
  }

  @inline private finishAxes(axis: i32, bounds: Box): void {
    // Lane by lane: one vector load would have to wait for the several stores that have just written these.
    const anchor = F.gather(this.anchor.at(axis), 4);
    // Adding 0 turns -0 into 0.
    const direction = F.add(F.gather(this.direction.at(axis), 4), F.splat(0));
    const thickness = F.splat(this.thickness);
    const isBackward = F.less(direction, F.splat(0));
    const sign = F.choose(isBackward, F.splat(-1), F.splat(1));
    F.store(this.inverse.at(axis), F.div(F.splat(1), direction));
    F.store(this.sign.at(axis), sign);
    I.store(this.toNearSides.at(axis), I.choose(isBackward, I.splat(SLAB_BYTES / 2), I.splat(0)));
    F.store(this.front.at(axis), F.add(anchor, F.mul(sign, thickness)));
    F.store(this.back.at(axis), F.sub(anchor, F.mul(sign, thickness)));

    const toStart = F.mul(direction, F.splat(this.start * (1 + SLACK)));
    const toStop = F.mul(direction, F.splat(this.stop * (1 + SLACK)));
    F.store(bounds.lo.at(axis), F.add(anchor, F.sub(F.min(toStart, toStop), thickness)));
    F.store(bounds.hi.at(axis), F.add(anchor, F.add(F.max(toStart, toStop), thickness)));
  }

  /** Where a corner of the thickened path crosses some sides. NaN if it runs along one, which `F.min` and `F.max` pass over. */
  @inline private crossing(corner: Reals, sides: Floats, axis: i32): Floats {
    return F.mul(F.sub(sides, F.splatAt(corner.at(axis))), F.splatAt(this.inverse.at(axis)));
  }

  /** Where it enters boxes with these near sides, less enough slack for the rounding of `exit` as well. */
  @inline private enter<D>(x: Floats, y: Floats, z: Floats): Floats {
    let enter = F.max(F.max(F.splat(this.start), this.crossing(this.front, x, 0)), this.crossing(this.front, y, 1));
    if (is3D<D>()) enter = F.max(enter, this.crossing(this.front, z, 2));
    return F.sub(enter, slackOf(enter));
  }

  /** Where it leaves boxes with these far sides. */
  @inline private exit<D>(x: Floats, y: Floats, z: Floats): Floats {
    let exit = F.min(F.min(F.splat(this.stop), this.crossing(this.back, x, 0)), this.crossing(this.back, y, 1));
    if (is3D<D>()) exit = F.min(exit, this.crossing(this.back, z, 2));
    return exit;
  }

  @inline private nearSides(boxes: FourBoxes, axis: i32): Floats { return F.load(boxes.lowAt(axis) + this.toNearSides[axis]); }
  @inline private farSides(boxes: FourBoxes, axis: i32): Floats { return F.load(boxes.highAt(axis) - this.toNearSides[axis]); }

  /** For each box, a key (see select/list.ts) that no hit inside it can beat, or MISS. */
  @inline enterBoxes<D>(boxes: FourBoxes): Ints {
    const enter = this.enter<D>(this.nearSides(boxes, 0), this.nearSides(boxes, 1), this.nearSides(boxes, zAxis<D>()));
    const exit = this.exit<D>(this.farSides(boxes, 0), this.farSides(boxes, 1), this.farSides(boxes, zAxis<D>()));
    return this.keyOfEntry(enter, exit);
  }

  /** The same for strips. */
  enterStrips(strips: Strips, dims: i32): Ints {
    let enter = F.splat(this.start);
    let exit = F.splat(this.stop);
    for (let left = dims - 1; left > 0; left--, strips = strips.next) {
      let place = F.splat(0);
      let rate = place;
      let thickness = F.splat(this.thickness);
      for (let axis = 0; axis < dims; axis++) {
        const anchor = F.splatAt(this.anchor.at(axis));
        place = F.add(place, F.mul(strips.normal[axis], anchor));
        rate = F.add(rate, F.mul(strips.normal[axis], F.splatAt(this.direction.at(axis))));
        thickness = F.add(thickness, F.mul(F.add(F.abs(anchor), F.splat(this.thickness)), F.splat(STRIP_SLACK)));
      }
      const atLow = F.div(F.sub(F.sub(strips.sides[0], thickness), place), rate);
      const atHigh = F.div(F.sub(F.add(strips.sides[1], thickness), place), rate);
      enter = F.max(enter, F.min(atLow, atHigh));
      exit = F.min(exit, F.max(atLow, atHigh));
    }
    return this.keyOfEntry(F.sub(enter, slackOf(enter)), exit);
  }

  @inline private keyOfEntry(enter: Floats, exit: Floats): Ints {
    const distance = F.max(F.splat(0), F.sub(enter, F.splat(this.start)));
    return I.choose(F.atMost(enter, exit), F.bits(distance), I.splat(MISS));
  }

  /** From the centres of items that are boxes to their far sides. */
  @inline private toFarSides<D>(at: usize, pitch: i32, axis: i32): Floats {
    return F.mul(fieldOf(at, pitch, dimsOf<D>() + axis), F.splatAt(this.sign.at(axis)));
  }

  /** Whether it may touch items that are boxes. */
  @inline nearsBoxes<D>(at: usize, pitch: i32): Mask {
    const x = fieldOf(at, pitch, 0), halfX = this.toFarSides<D>(at, pitch, 0);
    const y = fieldOf(at, pitch, 1), halfY = this.toFarSides<D>(at, pitch, 1);
    const z = fieldOf(at, pitch, zAxis<D>()), halfZ = this.toFarSides<D>(at, pitch, zAxis<D>());
    const enter = this.enter<D>(F.sub(x, halfX), F.sub(y, halfY), F.sub(z, halfZ));
    return F.atMost(enter, this.exit<D>(F.add(x, halfX), F.add(y, halfY), F.add(z, halfZ)));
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
