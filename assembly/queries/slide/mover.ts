// A *mover* is the ball or upright capsule that slides. It is kept in float64, and measured against the items near it one by one.
//
// It keeps no skin between itself and a surface: it stops exactly on it. Rounding then leaves it a little inside or outside, so
// all that it does goes by a *slop*, a depth that is too small to count.

import { greaterOf, lesserOf } from 'lanes';
import {
  Doubles,
  ROUNDING,
  VECTOR_BYTES,
  addScaled,
  copyVector,
  cosine,
  largestOf,
  lengthOf,
  makeUnit,
  setVector,
  vectorAfter,
} from '../../base/doubles';
import { SLACK, TINY } from '../../base/numbers';
import { Reals } from '../../base/pointer';
import { Args } from '../../context/args';
import { Context } from '../../context/context';
import { Keeping } from '../../context/query';
import { Index } from '../../index/index';
import { walk } from '../../index/walk';
import { enclosedLoop, itemLoop } from '../../predicates/item-loop';
import { InRegion } from '../../predicates/region';
import { stripsInRegion } from '../../predicates/strips';
import { Arg } from '../../protocol';
import { Convex } from '../../shapes/convex';
import { loadHull } from '../../store/bodies';
import { PLANES_BYTES, PlaneSet, Surfaces } from './planes';

// The slop is the sum of these shares: of the radius, of the mover's coordinates for float32's rounding, and of the item's
// too for float64's.
const SLOP_OF_RADIUS = 1.0 / 4096;
const SLOP_OF_PLACE = <f64>SLACK / 2;
const SLOP_OF_ITEM = 64 * ROUNDING;

/** In slops. A mover is at least so thick, or rounding could put its centre through a wall. */
const LEAST_RADIUS = 1.5;

/** In slops. Deeper than this a mover is *sunk*, and must be moved out. */
const SUNK = 0.75;

/** So that a slope of just `maxSlope` is ground, though its normal is rounded. */
const SLOPE_LEEWAY = 1e-6;

/** No steeper slope is ground, since a step along it would be a leap. */
const LEAST_GROUND_COSINE = 1e-3;

const PLANES = <i32>offsetof<Mover>() + 6 * VECTOR_BYTES;

/** Is told of each item near the mover, which has just been measured. */
export type Visit = (ctx: Context, mover: Mover, id: i32) => void;

// prettier-ignore
@unmanaged
export class Mover {
  radius: f64;
  /** From its centre to those of its ends. */
  halfAxis: f64;
  /** Its largest coordinate. */
  private magnitude: f64;
  /** The candidates are all the items that it can touch while its centre is this near to `centre`. Negative if none are listed. */
  private covered: f64;
  /** More than the slop of any of those, and than the error of finding them. */
  private rounding: f64;

  // Of the item that was measured last, whose normal is in `convex`: the space between them, the slop, and the sum of their radii.
  gap: f64;
  itemSlop: f64;
  reach: f64;

  // The best item of a search so far, with `normal`. A lower score is better, and then a lower id.
  score: f64;
  /** If it is stuck: how deep it is, and so may go in any item. */
  depth: f64;
  /** The share of the move that brings the mover up to it. */
  stop: f64;
  id: i32;
  /** Whether a search has come upon an item that it is sunk in, or that is in its way. */
  isSunk: bool;
  isBlocked: bool;
  /** Whether it has been found to have no room. */
  isStuck: bool;

  index: Index;
  convex: Convex;

  @inline get position(): Doubles { return vectorAfter<Mover>(this, 0); }
  @inline get goal(): Doubles { return vectorAfter<Mover>(this, 1); }
  @inline get normal(): Doubles { return vectorAfter<Mover>(this, 2); }
  /** Where it was before it tried to get out. */
  @inline get start(): Doubles { return vectorAfter<Mover>(this, 3); }
  /** Where it would go if it could, from its position. */
  @inline get wish(): Doubles { return vectorAfter<Mover>(this, 4); }
  @inline private get centre(): Doubles { return vectorAfter<Mover>(this, 5); }
  /** The move that it is about to make. */
  @inline get move(): Doubles { return this.convex.move; }
  @inline get up(): Doubles { return this.planes.up; }

  /** Those that it is pressed against. */
  @inline get planes(): PlaneSet { return changetype<PlaneSet>(changetype<usize>(this) + PLANES); }
  /** All that have turned it. */
  @inline get turnedBy(): Surfaces { return changetype<Surfaces>(changetype<usize>(this) + PLANES + PLANES_BYTES); }

  /** From its centre to its farthest point. */
  @inline get size(): f64 { return this.radius + this.halfAxis; }
  /** Where it is now, leaving out any item's share. */
  @inline get slop(): f64 { return this.slopAt(this.magnitude); }
  @inline private slopAt(magnitude: f64): f64 { return SLOP_OF_RADIUS * this.radius + SLOP_OF_PLACE * magnitude + <f64>TINY; }
  @inline get isSunkInItem(): bool { return this.gap < -SUNK * this.itemSlop; }
  @inline get touchesItem(): bool { return this.gap <= this.itemSlop; }

  /** Reads the question in the argument block. */
  begin(ctx: Context, index: Index): void {
    const args = ctx.args;
    this.index = index;
    this.convex = ctx.touch.convex;
    this.radius = args.radius;
    this.halfAxis = greaterOf(<f64>args.reals[Arg.Height] / 2 - this.radius, 0);
    this.uncover();
    ctx.test = itemLoop<InRegion>(ctx.items);
    ctx.testEnclosed = enclosedLoop();
    ctx.stripTest = stripsInRegion;
    this.isStuck = false;
    this.turnedBy.count = this.planes.count = 0;
    widen(this.up, args.reals.from(Arg.Up));
    this.planes.dims = index.items.dims;
    this.planes.groundCosine = args.reals[Arg.MaxSlope];
    if (this.planes.groundCosine < Infinity) makeUnit(this.up);
    widen(this.goal, args.vector);
    widen(this.position, args.point);
    this.place();
  }

  /** After a change to `position`. */
  @inline place(): void {
    const hull = this.convex.b;
    hull.count = this.halfAxis > 0 ? 2 : 1;
    addScaled(hull.vertex(0), this.position, -this.halfAxis, this.up);
    addScaled(hull.vertex(1), this.position, this.halfAxis, this.up);
    this.magnitude = largestOf(this.position);
  }

  /** From where it is, or would be after a share of its move. */
  measure(ctx: Context, id: i32, share: f64 = 0): void {
    const convex = this.convex;
    loadHull(ctx.items, id, convex.a, ctx.itemBody);
    convex.noise = ROUNDING * convex.a.magnitude;
    convex.time = share;
    convex.measure();
    if (convex.distance == 0) convex.findDepth(this.up);
    // A mover that comes from far away will be no farther out than the item when it gets there.
    const magnitude = lesserOf(this.magnitude, convex.a.magnitude + convex.a.radius + this.size);
    this.itemSlop = this.slopAt(magnitude) + SLOP_OF_ITEM * (this.magnitude + convex.a.magnitude);
    this.reach = convex.a.radius + greaterOf(this.radius, LEAST_RADIUS * this.itemSlop);
    this.gap = convex.distance - this.reach;
  }

  /**
   * Visits the candidates, except perhaps those of its planes. It drops those that turn out to be too far to touch from anywhere
   * that they cover.
   */
  visit(ctx: Context, visit: Visit, skipsPlanes: bool = false): void {
    const candidates = ctx.candidates;
    const count = candidates.count;
    if (!count) return;
    const farthest = sqrt(this.squaredFromCentre(0)) + this.covered + this.rounding;
    candidates.count = 0;
    for (let i = 0; i < count; i++) {
      const id = (candidates.ids[candidates.count++] = candidates.ids[i]);
      if (skipsPlanes && this.planes.has(id)) continue;
      this.measure(ctx, id);
      if (this.gap > farthest) candidates.count--;
      else visit(ctx, this, id);
    }
    ctx.chargeMisses(count - candidates.count);
  }

  /** Keeps the item that was measured last, if it is the best so far. Says whether it is. */
  offer(score: f64, id: i32): bool {
    if (score > this.score || (score == this.score && id > this.id)) return false;
    this.score = score;
    this.id = id;
    copyVector(this.normal, this.convex.normal);
    return true;
  }

  /**
   * Makes the candidates take in every item that it could touch between two shares of its move. Fails if there are more than
   * `most`, and a shorter stretch would have fewer.
   */
  cover(ctx: Context, first: f64, last: f64, most: i32): bool {
    const covered = this.covered;
    if (covered >= 0 && greaterOf(this.squaredFromCentre(first), this.squaredFromCentre(last)) <= covered * covered) return true;
    const centre = this.centre;
    addScaled(centre, this.position, (first + last) / 2, this.move);
    // A slide keeps within the ball around its move. The rest is for climbing a slope.
    const path = 0.625 * (last - first) * lengthOf(this.move);
    this.rounding = 8 * this.slopAt(largestOf(centre) + path + <f64>ctx.items.largestSize) + 4 * SLOP_OF_ITEM * this.magnitude;
    if (path <= this.size + this.rounding || last - first <= last * SLOP_OF_ITEM) most = i32.MAX_VALUE;
    for (let axis = 0; axis < 3; axis++) {
      const half = path + this.radius + this.halfAxis * abs(this.up[axis]) + 2 * this.rounding;
      ctx.region.lo[axis] = <f32>(centre[axis] - half);
      ctx.region.hi[axis] = <f32>(centre[axis] + half);
    }
    ctx.candidates.count = 0;
    ctx.keepBy(Keeping.List, 0, most);
    walk<InRegion>(ctx, this.index);
    this.covered = ctx.candidates.count < most ? path + this.rounding : -1;
    return this.covered >= 0;
  }

  /** For when some that it can touch have been taken off the candidates. */
  @inline uncover(): void { this.covered = -1; }

  /** Once it has made a share of its move. */
  @inline private squaredFromCentre(share: f64): f64 {
    const x = this.position[0] + share * this.move[0] - this.centre[0];
    const y = this.position[1] + share * this.move[1] - this.centre[1];
    const z = this.position[2] + share * this.move[2] - this.centre[2];
    return x * x + y * y + z * z;
  }

  /** Visits all that it may touch where it is. */
  visitNear(ctx: Context, visit: Visit): void {
    this.cover(ctx, 0, 0, i32.MAX_VALUE);
    this.visit(ctx, visit);
  }
}

/** Once for all the movers of a call: replaces `maxSlope` by its cosine, or with no `up` by one that no slope has. */
export function findGroundCosine(args: Args): void {
  const up = args.reals.from(Arg.Up);
  const least = greaterOf(cosine(args.reals[Arg.MaxSlope]) - SLOPE_LEEWAY, LEAST_GROUND_COSINE);
  args.reals[Arg.MaxSlope] = abs(up[0]) + abs(up[1]) + abs(up[2]) > 0 ? <f32>least : Infinity;
}

@inline function widen(to: Doubles, from: Reals): void {
  setVector(to, from[0], from[1], from[2]);
}

@inline export function moverOf(ctx: Context): Mover {
  return changetype<Mover>(ctx.driverMemory);
}
