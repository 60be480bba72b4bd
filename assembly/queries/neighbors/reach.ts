// How far the rows of `neighbors` have reached lately, which sets how large the next halo is.

import { F, Floats, I, Ints } from 'lanes';
import { fastMin, fromBits } from '../../base/numbers';
import { Words } from '../../base/pointer';
import { Context } from '../../context/context';
import { keyOfSolid } from '../../predicates/near';
import { REACH, stateAt } from './memory';

/** A halo reaches this many standard deviations past the mean row. */
const DEVIATIONS: f32 = 2.5;

/** The rows of earlier groups count as no more than this many. */
const MEMORY: f32 = 16;

@unmanaged
export class Reach {
  /** Whether distances, and halos, go by centres: so they do where an item's k nearest all touch it. */
  isByCentres: bool;
  isSolid: bool;
  /** How far apart the last group's items were, or 0. */
  spacing: f32;
  private rows: f32;
  /** The sums are of distances less this, since those to far items differ only in their last bits. */
  private origin: f32;
  private sum: f32;
  private sumOfSquares: f32;

  /** Whether the items' sizes matter. */
  @inline get isBySizes(): bool {
    return this.isSolid && !this.isByCentres;
  }

  @inline get isKnown(): bool {
    return this.rows > 0;
  }

  /** For the next halo. It is infinite or NaN after a row that could not be filled. */
  get estimate(): f32 {
    const mean = this.sum / this.rows;
    const deviation = sqrt(abs(this.sumOfSquares / this.rows - mean * mean));
    return this.origin + mean + DEVIATIONS * deviation;
  }

  @inline forget(): void {
    this.rows = this.spacing = 0;
  }

  /** Starts from one row, whose last key is `key`. No other row nearby reaches more than `spread` farther. */
  restart(key: i32, spread: f32): void {
    this.isByCentres = key < 0;
    this.rows = 1;
    this.origin = this.distanceOf(key);
    const deviation = fastMin(0.35 * this.origin, spread) / DEVIATIONS;
    this.sum = 0;
    this.sumOfSquares = deviation * deviation;
  }

  /** Moves on to a group whose items are `spacing` apart, or 0 if that says nothing of how far their rows reach. */
  nextGroup(spacing: f32): void {
    const weight = fastMin(MEMORY / this.rows, 1);
    const scale: f32 = spacing > 0 && this.spacing > 0 ? spacing / this.spacing : 1;
    this.spacing = spacing;
    if (!this.isKnown) return;
    this.rows *= weight;
    this.origin *= scale;
    this.sum *= weight * scale;
    this.sumOfSquares *= weight * scale * scale;
  }

  /** Takes note of a few rows, by their last keys. */
  @inline add(keys: Words, count: i32): void {
    let sum = this.sum;
    let sumOfSquares = this.sumOfSquares;
    let i = 0;
    do {
      const offset = this.distanceOf(keys[i]) - this.origin;
      sum += offset;
      sumOfSquares += offset * offset;
    } while (++i < count);
    this.rows += <f32>count;
    this.sum = sum;
    this.sumOfSquares = sumOfSquares;
  }

  /** The greatest keys that a halo has every item for, if it has all within these distances of the askers. */
  @inline keysOf(distances: Floats): Ints {
    const byCentres = I.equal(I.splat(i32(this.isByCentres)), I.splat(1));
    return I.choose(byCentres, keyOfSolid(F.splat(0), F.mul(distances, distances)), F.bits(distances));
  }

  @inline private distanceOf(key: i32): f32 {
    if (!this.isByCentres) return fromBits(max(key, 0));
    return key < 0 ? sqrt(fromBits(key & i32.MAX_VALUE)) : Infinity;
  }
}

@inline export function reachOf(ctx: Context): Reach {
  return stateAt<Reach>(ctx, REACH);
}
