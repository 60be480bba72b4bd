// The planes that a mover is pressed against, and what they leave of a move.

import { greaterOf } from 'lanes';
import {
  Doubles,
  VECTOR_BYTES,
  addScaled,
  copyVector,
  inner,
  lengthOf,
  scaleVector,
  setVector,
  vectorAfter,
} from '../../base/doubles';
import { Words, words } from '../../base/pointer';

/** A slide turns at most so often. One that would turn more ends short. */
export const MOST_TURNS = 32;

/** At most three planes decide a move. A few more keep it from going back and forth between them. */
const MOST_PLANES = 6;

/** Planes that are nearer to parallel than this, as a squared sine, have no crease to follow. */
const PARALLEL = 1e-12;

/** No more are reported of those that have turned it. */
const MOST_SURFACES = 256;

/** Items, each with its normal toward the mover. */
// prettier-ignore
@unmanaged
export class Surfaces {
  count: i32;

  @inline get ids(): Words { return words(changetype<usize>(this) + 8); }
  @inline normal(i: i32): Doubles { return changetype<Doubles>(this.ids.at(MOST_SURFACES) + i * VECTOR_BYTES); }

  /** `count` if it is not among them. */
  placeOf(id: i32): i32 {
    let i = 0;
    while (i < this.count && this.ids[i] != id) i++;
    return i;
  }

  /** One that is there already gets the new normal. */
  note(id: i32, normal: Doubles): void {
    const i = min(this.placeOf(id), MOST_SURFACES - 1);
    this.ids[i] = id;
    copyVector(this.normal(i), normal);
    this.count = max(this.count, i + 1);
  }
}

/** Which way each plane pushes a move that would go through it. */
export const enum Push {
  /** Along its normal. */
  Straight,
  /** Ground pushes up instead, so that nothing slides down it. */
  GroundUp,
  /** Besides that, a steeper slope pushes level, so that nothing climbs it. */
  SlopesLevel,
}

// `up`, the best move, four moves and three pushes to work in, the normals, and then the needs and the ids.
const NORMALS = 9;
export const PLANES_BYTES = <i32>offsetof<PlaneSet>() + (NORMALS + MOST_PLANES) * VECTOR_BYTES + 16 * MOST_PLANES;

// prettier-ignore
@unmanaged
export class PlaneSet {
  /** A normal with at least so much of `up` in it is ground's. */
  groundCosine: f64;
  /** A move may go this far through a plane. */
  tolerance: f64;
  private longest: f64;
  private bestScore: f64;
  dims: i32;
  count: i32;
  private push: Push;
  /** How many of them the moves that are being tried are pushed by. */
  private size: i32;

  /** Of unit length, or 0. */
  @inline get up(): Doubles { return vectorAfter<PlaneSet>(this, 0); }
  /** What `solve` finds. */
  @inline get best(): Doubles { return vectorAfter<PlaneSet>(this, 1); }
  /** The move once so many planes have pushed it. */
  @inline private pushed(planes: i32): Doubles { return vectorAfter<PlaneSet>(this, 2 + planes); }
  /** The way that the next of those pushes: along the earlier ones, and by 1 along its own normal. */
  @inline private way(planes: i32): Doubles { return vectorAfter<PlaneSet>(this, 6 + planes); }
  @inline normal(i: i32): Doubles { return vectorAfter<PlaneSet>(this, NORMALS + i); }
  /** How far a move must go along each normal. */
  @inline private get needs(): Doubles { return this.normal(MOST_PLANES); }
  @inline get ids(): Words { return words(this.needs.at(MOST_PLANES)); }

  @inline isGround(normal: Doubles): bool { return inner(normal, this.up) >= this.groundCosine; }
  @inline private isSteep(normal: Doubles): bool { return inner(normal, this.up) > 0 && !this.isGround(normal); }

  get hasGround(): bool {
    for (let i = 0; i < this.count; i++) if (this.isGround(this.normal(i))) return true;
    return false;
  }

  has(id: i32): bool {
    for (let i = 0; i < this.count; i++) if (this.ids[i] == id) return true;
    return false;
  }

  add(id: i32, normal: Doubles, need: f64): void {
    if (this.count == MOST_PLANES) this.remove(0);
    this.ids[this.count] = id;
    this.needs[this.count] = need;
    copyVector(this.normal(this.count++), normal);
  }

  remove(i: i32): void {
    for (this.count--; i < this.count; i++) {
      this.ids[i] = this.ids[i + 1];
      this.needs[i] = this.needs[i + 1];
      copyVector(this.normal(i), this.normal(i + 1));
    }
  }

  /** Finds what is left of a move, by the rules for ground and slopes. */
  deflect(wish: Doubles): void {
    const isSolved =
      (this.solve(wish, Push.GroundUp) && !this.climbs(wish)) ||
      this.solve(wish, Push.SlopesLevel) ||
      // Between a ramp and a ceiling, for one, the rules cannot be met.
      (this.solve(wish, Push.Straight) && !this.climbs(wish));
    // In a corner only rounding is left, which would add up.
    if (!isSolved || lengthOf(this.best) <= this.tolerance) setVector(this.best, 0, 0, 0);
  }

  private climbs(wish: Doubles): bool {
    if (inner(this.best, this.up) <= greaterOf(inner(wish, this.up), 0) + PARALLEL * lengthOf(wish)) return false;
    for (let i = 0; i < this.count; i++) if (this.isSteep(this.normal(i))) return true;
    return false;
  }

  /** Finds the move that the fewest planes need push to get past them all, and of those the nearest. Says whether there is one. */
  solve(wish: Doubles, push: Push): bool {
    this.push = push;
    // Pushes that are nearly opposite can make a move of any length.
    this.longest = push == Push.Straight || this.groundCosine > 1 ? Infinity : (2 * lengthOf(wish)) / this.groundCosine;
    this.bestScore = Infinity;
    copyVector(this.pushed(0), wish);
    for (this.size = 0; this.size <= min(this.dims, this.count) && this.bestScore == Infinity; this.size++) this.choose(0, 0, 0);
    return this.bestScore < Infinity;
  }

  /** Tries each way to choose `size` planes, of which `taken` have been chosen, by their bits, from those before `first`. */
  private choose(taken: i32, chosen: i32, first: i32): void {
    if (taken == this.size) return this.consider(this.pushed(taken), chosen);
    const way = this.way(taken);
    for (let i = first; i < this.count; i++) {
      const normal = this.normal(i);
      this.findPush(normal, way);
      for (let j = 0, earlier = 0; j < first; j++)
        if ((chosen >> j) & 1) addScaled(way, way, -inner(this.normal(j), way), this.way(earlier++));
      const rate = inner(normal, way);
      const lack = this.needs[i] - inner(normal, this.pushed(taken));
      // On its own a plane only pushes.
      if (abs(rate) < PARALLEL || (this.size == 1 && lack < 0)) continue;
      scaleVector(way, way, 1 / rate);
      addScaled(this.pushed(taken + 1), this.pushed(taken), lack, way);
      this.choose(taken + 1, chosen | (1 << i), i + 1);
    }
  }

  private findPush(normal: Doubles, way: Doubles): void {
    if (this.push != Push.Straight && this.isGround(normal)) copyVector(way, this.up);
    else addScaled(way, normal, this.push == Push.SlopesLevel && this.isSteep(normal) ? -inner(normal, this.up) : 0, this.up);
  }

  private consider(move: Doubles, chosen: i32): void {
    for (let i = 0; i < this.count; i++)
      if (!((chosen >> i) & 1) && inner(this.normal(i), move) < this.needs[i] - this.tolerance) return;
    // The squared distance from the wish, less the part that is the same for all.
    const score = inner(move, move) - 2 * inner(move, this.pushed(0));
    if (!(score < this.bestScore && lengthOf(move) <= this.longest)) return;
    this.bestScore = score;
    copyVector(this.best, move);
  }
}
