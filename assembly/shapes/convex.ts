// The one routine for any two hulls: how far apart their cores are, how deep in each other, and when one reaches the other as it
// moves. It works on the offsets from the first's points to the second's, which form a convex set. The distance is that of
// the set from the origin, which is found by the method of Gilbert, Johnson and Keerthi.

import { greaterOf, lesserOf } from 'lanes';
import {
  Doubles,
  ROUNDING,
  VECTOR_BYTES,
  copyVector,
  cross,
  inner,
  lengthOf,
  makeUnit,
  scaleVector,
  setVector,
  vectorAfter,
} from '../base/doubles';
import { Body } from './body';
import { HULL_BYTES, Hull } from './hull';
import { SIMPLEX_BYTES, Simplex } from './simplex';

/** Three, and then the edges of two boxes and the world's three axes. */
const VECTORS = 3 + 9;
const HULLS = <i32>offsetof<Convex>() + VECTORS * VECTOR_BYTES;
export const CONVEX_BYTES = HULLS + 2 * HULL_BYTES + SIMPLEX_BYTES;

/** Either search ends in a few steps, unless rounding keeps it from getting anywhere. */
const MOST_STEPS = 64;

// prettier-ignore
@unmanaged
export class Convex {
  /** Between the cores. */
  distance: f64;
  /** Along the normal, between the planes that touch them. Very near an edge the normal is rough, and this is much less. */
  private clearance: f64;
  /** Less than this is taken to be no distance at all. */
  noise: f64;
  /** The second hull is `time · move` from where its vertices say. */
  time: f64;

  // For `approach`: the distance to look for, up to which time, and how near to it will do.
  reach: f64;
  lastTime: f64;
  tolerance: f64;
  /** It ends on `lastTime` if it may then be this near to `reach`. */
  margin: f64;

  /** Of unit length, from the first hull toward the second. */
  @inline get normal(): Doubles { return vectorAfter<Convex>(this, 0); }
  /** `findFace` may work in this, which follows the normal. */
  @inline private get offset(): Doubles { return vectorAfter<Convex>(this, 1); }
  @inline get move(): Doubles { return vectorAfter<Convex>(this, 2); }
  @inline private edge(i: i32): Doubles { return vectorAfter<Convex>(this, 3 + i); }
  @inline get a(): Hull { return changetype<Hull>(changetype<usize>(this) + HULLS); }
  @inline get b(): Hull { return changetype<Hull>(changetype<usize>(this) + HULLS + HULL_BYTES); }
  @inline private get simplex(): Simplex { return changetype<Simplex>(changetype<usize>(this) + HULLS + 2 * HULL_BYTES); }

  /** Takes the items in two bodies' first lanes, and measures them. Exchanging them changes nothing but the normal's sign. */
  measureBodies(a: Body, b: Body): void {
    this.a.read(a);
    this.b.read(b);
    this.measureAtRest();
  }

  measureAtRest(): void {
    this.noise = ROUNDING * greaterOf(this.a.magnitude, this.b.magnitude);
    this.time = 0;
    setVector(this.move, 0, 0, 0);
    this.measure();
  }

  @inline private findOffset(to: Doubles, onA: Doubles, onB: Doubles): void {
    const time = this.time;
    const move = this.move;
    setVector(to, onB[0] - onA[0] + time * move[0], onB[1] - onA[1] + time * move[1], onB[2] - onA[2] + time * move[2]);
  }

  /** Finds the offset that is least along a direction. */
  private findLeast(to: Doubles, direction: Doubles): void {
    this.findOffset(to, this.a.farthest(direction, 1), this.b.farthest(direction, -1));
  }

  /** Sets `distance`, and `normal` unless that is 0. */
  measure(): void {
    const simplex = this.simplex;
    // From a point, a capsule's or a triangle's own vertices are a simplex, and there is nothing to search for.
    if (this.b.count > 1 || this.a.count > 3) return this.search();
    const last = (simplex.count = this.a.count) - 1;
    for (let i = 0; i <= last; i++) this.findOffset(simplex.point(i), this.a.vertex(i), this.b.vertex(0));
    simplex.findNearest();
    if (!this.takeNearest()) return;
    const ends = lesserOf(inner(simplex.point(0), this.normal), inner(simplex.point(last), this.normal));
    this.clearance = lesserOf(ends, inner(simplex.point(last >> 1), this.normal));
  }

  /** Says whether the cores are apart. */
  @inline private takeNearest(): bool {
    const distance = sqrt(this.simplex.squared);
    this.distance = distance > this.noise ? distance : 0;
    if (distance > this.noise) scaleVector(this.normal, this.simplex.nearest, 1 / distance);
    return distance > this.noise;
  }

  private search(): void {
    const simplex = this.simplex;
    simplex.count = 1;
    this.findOffset(simplex.point(0), this.a.vertex(0), this.b.vertex(0));
    for (let step = 0, squared = Infinity; step < MOST_STEPS; step++, squared = simplex.squared) {
      simplex.findNearest();
      if (!(simplex.squared < squared) || !this.takeNearest()) return;
      simplex.shrink();
      const next = simplex.point(simplex.count++);
      this.findLeast(next, this.normal);
      if (this.distance - (this.clearance = inner(next, this.normal)) <= this.noise) return;
    }
  }

  /**
   * For cores that touch: finds the way in which the second gets clear soonest, and makes `distance` minus how far that is. The
   * set of offsets has its faces square to two edges, of one hull or of both, so only those directions are tried. Between
   * two opposite ways that are as short, it takes the one toward `favoured`.
   */
  findDepth(favoured: Doubles = changetype<Doubles>(0)): void {
    let count = 0;
    for (let edge = 0; edge < this.a.edgeCount; edge++) this.a.readEdge(edge, this.edge(count++));
    for (let edge = 0; edge < this.b.edgeCount; edge++) this.b.readEdge(edge, this.edge(count++));
    this.distance = -Infinity;
    for (let i = 0; i < count; i++) this.tryEdge(i, favoured);
    // If all the edges run one way, the world's axes stand in for more.
    for (let axis = 0; this.distance == -Infinity; axis++) {
      setVector(this.edge(count), f64(axis == 0), f64(axis == 1), f64(axis == 2));
      this.tryEdge(count++, favoured);
    }
    this.distance = lesserOf(this.distance, 0);
  }

  /** Tries the directions that are square to an edge and to an earlier one, or in 2D to the plane. */
  private tryEdge(last: i32, favoured: Doubles): void {
    const direction = this.simplex.point(0);
    for (let i = 0; i < (this.a.dims == 2 ? 1 : last); i++) {
      if (this.a.dims == 2) setVector(direction, this.edge(last)[1], -this.edge(last)[0], 0);
      else cross(direction, this.edge(i), this.edge(last));
      if (!makeUnit(direction)) continue;
      if (favoured && inner(direction, favoured) < 0) scaleVector(direction, direction, -1);
      for (let side = 0; side < 2; side++) {
        this.findLeast(this.offset, direction);
        if (inner(this.offset, direction) > this.distance + this.noise) {
          this.distance = inner(this.offset, direction);
          copyVector(this.normal, direction);
        }
        scaleVector(direction, direction, -1);
      }
    }
  }

  /**
   * From a time at which it has been measured, moves the second hull on until the cores are within `reach`, and says whether
   * they come to be. A plane separates them, so each step may go as far as that: Newton's method, which can never overshoot.
   */
  approach(): bool {
    for (let step = 0; step < MOST_STEPS; step++) {
      const gap = this.distance - this.reach;
      if (gap <= this.tolerance) return true;
      const left = this.lastTime - this.time;
      if (left <= 0) return false;

      const clearance = this.clearance - this.reach;
      const closing = -inner(this.normal, this.move);
      if (clearance > 0 && (closing <= 0 || clearance - this.margin > closing * left)) return false;
      // If the plane does not separate them, a step as long as the gap is still safe.
      const safe = 2 * clearance > gap ? clearance / closing : gap / lengthOf(this.move);
      this.time = lesserOf(this.time + safe, this.lastTime);
      this.measure();
    }
    return true;
  }
}
