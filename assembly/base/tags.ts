// Tags: classes with no fields that are passed as type parameters. AssemblyScript has no closures or static
// interfaces, so this is how a loop is compiled once for each dimension, shape or predicate, with no test at run time.

// prettier-ignore
@unmanaged export class D2 { @inline get dims(): i32 { return 2; } }
// prettier-ignore
@unmanaged export class D3 { @inline get dims(): i32 { return 3; } }

/** Gives access to a tag's members. Tags have no fields, so a null pointer serves as the instance. */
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
@inline export function zAxis<D>(): i32 {
  return dimsOf<D>() - 1;
}
