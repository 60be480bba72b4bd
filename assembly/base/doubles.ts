// Vectors of three float64s, for the exact tests that take one item at a time. In 2D the third is 0.

import { greaterOf } from 'lanes';
import { Pointer } from './pointer';

export type Doubles = Pointer<f64>;

export const VECTOR_BYTES = 24;

/** 2⁻⁴⁶: more than the relative error of any chain of float64 steps in a test. */
export const ROUNDING = 1.4210854715202004e-14;

/** One of the vectors that follow a struct's fields, which must fill a whole number of float64s. */
@inline export function vectorAfter<T>(struct: T, place: i32): Doubles {
  return changetype<Doubles>(changetype<usize>(struct) + offsetof<T>() + place * VECTOR_BYTES);
}

@inline export function setVector(to: Doubles, x: f64, y: f64, z: f64): void {
  to[0] = x;
  to[1] = y;
  to[2] = z;
}

@inline export function copyVector(to: Doubles, a: Doubles): void {
  setVector(to, a[0], a[1], a[2]);
}

/** `to = a + scale · b` */
@inline export function addScaled(to: Doubles, a: Doubles, scale: f64, b: Doubles): void {
  setVector(to, a[0] + scale * b[0], a[1] + scale * b[1], a[2] + scale * b[2]);
}

@inline export function subtract(to: Doubles, a: Doubles, b: Doubles): void {
  setVector(to, a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

@inline export function scaleVector(to: Doubles, a: Doubles, scale: f64): void {
  setVector(to, scale * a[0], scale * a[1], scale * a[2]);
}

@inline export function cross(to: Doubles, a: Doubles, b: Doubles): void {
  setVector(to, a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]);
}

@inline export function inner(a: Doubles, b: Doubles): f64 {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

@inline export function lengthOf(a: Doubles): f64 {
  return sqrt(inner(a, a));
}

/** The greatest magnitude among its components. */
@inline export function largestOf(a: Doubles): f64 {
  return greaterOf(abs(a[0]), greaterOf(abs(a[1]), abs(a[2])));
}

/** Scales a vector to unit length, unless it has none. Says whether it has. */
export function makeUnit(a: Doubles): bool {
  const length = lengthOf(a);
  if (length == 0) return false;
  setVector(a, a[0] / length, a[1] / length, a[2] / length);
  return true;
}

/** For an angle from 0 to π, by its series: engines' own cosines differ in their last bits. */
export function cosine(angle: f64): f64 {
  let sum = 1.0;
  for (let n = 30; n > 0; n -= 2) sum = 1 - (sum * angle * angle) / <f64>(n * (n - 1));
  return sum;
}
