// A *cast* is the path of a ball's centre: a sweep, or a ray, which is a sweep with no end.
//
// It is kept in float64, and its move is never scaled to unit length. So the caller's numbers reach the exact tests
// (touch.ts) with nothing rounded away, and a path that just touches a border is seen to touch it.

import { Doubles, lengthOf } from '../base/doubles';
import { Reals } from '../base/pointer';

/** The struct, and three vectors of three. In 2D the path lies at z = 0. */
export const CAST_BYTES = <i32>offsetof<Cast>() + 9 * 8;

/** At time `t` the centre is at `from + t · move`. */
// prettier-ignore
@unmanaged
export class Cast {
  radius: f64;
  /** Of the move. */
  length: f64;
  /** The time at which it ends: 1, or for a ray Infinity. */
  duration: f64;

  @inline get move(): Doubles { return changetype<Doubles>(changetype<usize>(this) + offsetof<Cast>()); }
  /** End 0 is `from`, and end 1 is `to`. */
  @inline end(which: i32): Doubles { return this.move.from(3 + 3 * which); }
  @inline get from(): Doubles { return this.end(0); }
  @inline get to(): Doubles { return this.end(1); }

  @inline aimBetween(from: Reals, to: Reals, radius: f32): void {
    this.aimAxis(0, from[0], to[0]);
    this.aimAxis(1, from[1], to[1]);
    this.aimAxis(2, from[2], to[2]);
    this.measure(radius, 1);
  }

  /** A ray ends infinitely far from everything, so no test measures from there. */
  @inline aimAlong(origin: Reals, direction: Doubles, radius: f32): void {
    for (let axis = 0; axis < 3; axis++) {
      this.from[axis] = origin[axis];
      this.to[axis] = Infinity;
      this.move[axis] = direction[axis];
    }
    this.measure(radius, Infinity);
  }

  @inline private aimAxis(axis: i32, from: f64, to: f64): void {
    this.from[axis] = from;
    this.to[axis] = to;
    this.move[axis] = to - from;
  }

  @inline private measure(radius: f64, duration: f64): void {
    this.radius = radius;
    this.duration = duration;
    this.length = lengthOf(this.move);
  }
}
