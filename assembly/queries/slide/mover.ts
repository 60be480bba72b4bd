// A *mover* is the ball or upright capsule that slides. It is kept in float64, and measured against the items near it one by one.
//
// It keeps no skin between itself and a surface: it stops exactly on it. Rounding then leaves it a little inside or outside, so
// all that it does goes by a *slop*, a depth that is too small to count.

import { LANES } from 'lanes';
import {
  Doubles,
  ROUNDING,
  addScaled,
  bytesWithVectors,
  copyVector,
  cosine,
  greater,
  largestOf,
  lengthOf,
  lesser,
  makeUnit,
  setVector,
  subtract,
  vectorAfter,
} from '../../base/doubles';
import { SLACK, TINY } from '../../base/numbers';
import { Reals, Words } from '../../base/pointer';
import { Context } from '../../context/context';
import { Index } from '../../index/index';
import { Arg } from '../../protocol';
import { Body } from '../../shapes/body';
import { Convex } from '../../shapes/convex';
import { loadBody } from '../../store/bodies';
import { listNearBody } from '../near-body';
import { PLANES_BYTES, Planes, Surfaces } from './planes';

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

const PLANES = bytesWithVectors<Mover>(7);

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

  // Of the item that was measured last, whose normal is in `convex`: the space between them, the slop, and the sum of their radii.
  gap: f64;
  itemSlop: f64;
  reach: f64;

  // The best item of a search so far, with `normal`. A lower score is better, and then a lower id.
  score: f64;
  /** The share of the move that brings the mover up to it. */
  stop: f64;
  id: i32;
  /** For a visit to count in. */
  count: i32;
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
  @inline private get spare(): Doubles { return vectorAfter<Mover>(this, 6); }
  /** The move that it is about to make. */
  @inline get move(): Doubles { return this.convex.move; }
  @inline get up(): Doubles { return this.planes.up; }

  /** Those that it is pressed against. */
  @inline get planes(): Planes { return changetype<Planes>(changetype<usize>(this) + PLANES); }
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
    this.halfAxis = greater(<f64>args.reals[Arg.Height] / 2 - this.radius, 0);
    this.covered = -1;
    this.isStuck = false;
    this.turnedBy.count = this.planes.count = 0;
    widen(this.up, args.reals.from(Arg.Up));
    this.planes.dims = index.items.dims;
    this.planes.groundCosine = makeUnit(this.up)
      ? greater(cosine(args.reals[Arg.MaxSlope]) - SLOPE_LEEWAY, LEAST_GROUND_COSINE)
      : Infinity;
    widen(this.goal, args.vector);
    widen(this.position, args.point);
    this.place();
  }

  /** After a change to `position`. */
  place(): void {
    const hull = this.convex.b;
    hull.count = this.halfAxis > 0 ? 2 : 1;
    addScaled(hull.vertex(0), this.position, -this.halfAxis, this.up);
    addScaled(hull.vertex(1), this.position, this.halfAxis, this.up);
    this.magnitude = largestOf(this.position);
  }

  /** For the item in a body's first lane. */
  measure(body: Body): void {
    const convex = this.convex;
    convex.a.read(body);
    convex.noise = ROUNDING * convex.a.magnitude;
    convex.time = 0;
    convex.measure();
    if (convex.distance == 0) convex.findDepth();
    // A mover that comes from far away will be no farther out than the item when it gets there.
    const magnitude = lesser(this.magnitude, convex.a.magnitude + convex.a.radius + this.size);
    this.itemSlop = this.slopAt(magnitude) + SLOP_OF_ITEM * (this.magnitude + convex.a.magnitude);
    this.reach = convex.a.radius + greater(this.radius, LEAST_RADIUS * this.itemSlop);
    this.gap = convex.distance - this.reach;
  }

  visit(ctx: Context, ids: Words, count: i32, visit: Visit): void {
    for (let i = 0; i < count; i++) {
      if (i % LANES == 0) loadBody(ctx.items, ids.from(i), count - i, ctx.itemBody);
      const id = ids[i];
      this.measure(ctx.itemBody.item(i % LANES));
      visit(ctx, this, id);
    }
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
    if (this.covers(first) && this.covers(last)) return true;
    const centre = this.centre;
    addScaled(centre, this.position, (first + last) / 2, this.move);
    for (let axis = 0; axis < 3; axis++) ctx.probe[axis] = <f32>centre[axis];
    // A slide keeps within the ball around its move. The rest is for climbing a slope.
    const path = 0.625 * (last - first) * lengthOf(this.move);
    // More than the slop of any item that it can touch there, and than the error of the search.
    const rounding = 8 * this.slopAt(largestOf(centre) + path + <f64>ctx.items.largestSize) + 4 * SLOP_OF_ITEM * this.magnitude;
    if (path <= this.size + rounding || last - first <= last * SLOP_OF_ITEM) most = i32.MAX_VALUE;
    ctx.probeBody.setToPoint(ctx.probe, ctx.items.dims);
    ctx.candidates.count = 0;
    listNearBody(ctx, this.index, <f32>(path + this.size + 2 * rounding), most);
    this.covered = ctx.candidates.count < most ? path + rounding : -1;
    return this.covered >= 0;
  }

  @inline private covers(share: f64): bool {
    addScaled(this.spare, this.position, share, this.move);
    subtract(this.spare, this.spare, this.centre);
    return lengthOf(this.spare) <= this.covered;
  }

  /** Visits all that it may touch where it is. */
  visitNear(ctx: Context, visit: Visit): void {
    this.cover(ctx, 0, 0, i32.MAX_VALUE);
    this.visit(ctx, ctx.candidates.ids, ctx.candidates.count, visit);
  }
}

@inline function widen(to: Doubles, from: Reals): void {
  setVector(to, from[0], from[1], from[2]);
}

@inline export function moverOf(ctx: Context): Mover {
  return changetype<Mover>(ctx.driverMemory);
}
