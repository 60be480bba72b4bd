// The range of valid numbers, allowances for rounding, and small helpers on floats.

import { F, Floats, I, Ints } from 'lanes';
import { MAX_MAGNITUDE } from '../protocol';

/** The greatest coordinate or size. Three squared gaps between such boxes still fit a float32. */
export const LARGEST = <f32>MAX_MAGNITUDE;
export const LARGEST_BITS = 0x5d5e0b6b;
export const INFINITY_BITS = 0x7f800000;

/** 2⁻²⁰: more than the relative error of any chain of float32 steps in a test. */
export const SLACK: f32 = 9.5367431640625e-7;

/** 2⁻⁶⁰: more than any gap whose square underflows. */
export const TINY: f32 = 8.673617379884035e-19;

@inline export function isCoordinate(x: f32): bool {
  return abs(x) <= LARGEST;
}

@inline export function isSize(x: f32): bool {
  return x >= 0 && x <= LARGEST;
}

@inline export function toBits(x: f32): i32 {
  return reinterpret<i32>(x);
}

@inline export function fromBits(bits: i32): f32 {
  return reinterpret<f32>(bits);
}

/** Float bits as integers in the same order, and back again. */
@inline export function ordered(bits: Ints): Ints {
  return I.xor(bits, I.shiftRight(I.shiftRightSigned(bits, 31), 1));
}

@inline export function toOrdered(x: f32): i32 {
  return I.first(ordered(I.splat(toBits(x))));
}

@inline export function fromOrdered(value: i32): f32 {
  return fromBits(I.first(ordered(I.splat(value))));
}

// The built-in `min` and `max` of floats pay for rules about NaN and -0. These pass over a NaN in `b`.
@inline export function fastMin(a: f32, b: f32): f32 {
  return F.first(F.min(F.splat(a), F.splat(b)));
}

@inline export function fastMax(a: f32, b: f32): f32 {
  return F.first(F.max(F.splat(a), F.splat(b)));
}

/** A float that fits an integer, rounded toward 0. A cast is slower, as V8 converts it back to check it. */
@inline export function truncate(x: f32): i32 {
  return I.first(F.toInts(F.splat(x)));
}

/** `distance`, plus all that rounding could lose in measuring it from the coordinate `x`. */
@inline export function paddedLanes(distance: Floats, x: Floats): Floats {
  const error = F.add(F.mul(F.abs(x), F.splat(SLACK / 4)), F.splat(TINY));
  return F.add(distance, F.add(F.mul(distance, F.splat(SLACK)), error));
}

@inline export function padded(distance: f32, x: f32): f32 {
  return F.first(paddedLanes(F.splat(distance), F.splat(x)));
}

/** The greatest float whose rounded square root is at most `distance`: comparing with it spares the root, exactly. */
export function squaredLimit(distance: f32): f32 {
  if (distance == Infinity) return distance;
  // Roots below the midpoint to the next float round down, and float64 holds its square exactly.
  const midpoint = (<f64>distance + <f64>fromBits(toBits(distance) + 1)) / 2;
  const rounded = <f32>(midpoint * midpoint);
  return fromBits(toBits(rounded) - i32(<f64>rounded >= midpoint * midpoint));
}

/** The square or cube root, the latter to a part in a thousand: for estimates only. */
export function nthRoot(x: f32, dims: i32): f32 {
  if (dims == 2 || !(x > 0 && x < Infinity)) return sqrt(x);
  // A third of the exponent, then one step of Newton's method.
  const rough = fromBits(toBits(x) / 3 + 0x2a5137a0);
  return (2 * rough + x / (rough * rough)) * <f32>(1.0 / 3);
}

/** The area or volume of a ball of radius 1. */
@inline export function unitBall(dims: i32): f32 {
  return dims == 2 ? 3.1416 : 4.1888;
}

/** Scrambles a counter into [0, range), the same on every run. */
@inline export function hashToRange(counter: i32, range: i32): i32 {
  let bits = (counter + 1) * 0x2c1b3c6d;
  bits = (bits ^ (bits >>> 15)) * 0x297a2d39;
  return (bits >>> 1) % range;
}
