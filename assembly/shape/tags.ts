// Types that stand for constants. A function generic in them compiles once for each, with no test at run time.

import { Shape } from '../protocol';

// prettier-ignore
@unmanaged export class D2 { @inline get dims(): i32 { return 2; } }
// prettier-ignore
@unmanaged export class D3 { @inline get dims(): i32 { return 3; } }

// prettier-ignore
@unmanaged export class Points { @inline get shape(): Shape { return Shape.Point; } }
// prettier-ignore
@unmanaged export class Spheres { @inline get shape(): Shape { return Shape.Sphere; } }
// prettier-ignore
@unmanaged export class Boxes { @inline get shape(): Shape { return Shape.Box; } }

/** The way to a tag's members. Tags have no fields, so no instance is needed. */
@inline export function tag<T>(): T {
  return changetype<T>(0);
}

@inline export function dimsOf<D>(): i32 {
  return tag<D>().dims;
}

@inline export function is3D<D>(): bool {
  return dimsOf<D>() == 3;
}

/** The axis to pass for z. In 2D it repeats y, and the unused value is compiled away. */
@inline export function z<D>(): i32 {
  return dimsOf<D>() - 1;
}

@inline export function isPoint<S>(): bool {
  return tag<S>().shape == Shape.Point;
}

@inline export function isSphere<S>(): bool {
  return tag<S>().shape == Shape.Sphere;
}
