// The arrays that the caller writes. They may hold anything at any time, so only check.ts and index/snapshot.ts read them.

import { I, LANES } from 'lanes';
import { Allocator } from '../base/allocator';
import { INFINITY_BITS, isCoordinate, isSize } from '../base/numbers';
import { Pointer, Reals, Words, reals } from '../base/pointer';
import { Axes, Shape } from '../protocol';
import { Format } from '../shapes/format';
import { setFormat } from '../shapes/shapes';

/** A triangle's coordinates. */
const MAX_NUMBERS = 9;

export const ARRAYS_BYTES = offsetof<Arrays>() + 4 * MAX_NUMBERS;

/**
 * Whatever the caller's layout, each field of the items is a first address and a step from one id to the next. Here the fields
 * are the coordinates of each vertex, and then the sizes. Unless the shape has records, those are the snapshot's fields too.
 */
@unmanaged
export class Arrays extends Format {
  capacity: i32;
  axes: Axes;
  /** Where the coordinates end among the fields, and where the sizes do. */
  coordinatesEnd: i32;
  sizesEnd: i32;

  positions: Reals;
  positionCount: i32;
  /** In floats: where id 0's x is in `positions`, and how far on its y is. */
  positionStart: i32;
  axisStep: i32;
  sizes: Reals;
  layers: Words;
  /** For capsules: one more than the number of the line that each is part of, or 0. */
  lines: Words;

  positionStep: usize;
  sizeStep: usize;

  /** Each field's address for id 0. They follow the struct. */
  @inline get origins(): Pointer<usize> {
    return changetype<Pointer<usize>>(changetype<usize>(this) + offsetof<Arrays>());
  }

  /** They follow the sizes. */
  @inline get rotations(): Reals {
    return this.sizes.from(this.capacity * this.storedSizes);
  }

  /** `stride` and `offset` are in floats, and a stride of 0 is the planar layout. */
  layOut(allocator: Allocator, capacity: i32, axes: Axes, shape: Shape, stride: i32, offset: i32): void {
    const dims = axes == Axes.XYZ ? 3 : 2;
    const storedAxes = axes == Axes.XY ? 2 : 3;
    const floatsEach = stride ? stride : storedAxes;
    setFormat(this, shape, dims, storedAxes);
    this.capacity = capacity;
    this.axes = axes;
    this.coordinatesEnd = this.vertexCount * dims;
    this.sizesEnd = this.coordinatesEnd + min(this.storedSizes, dims);
    this.positionStep = (<usize>max(stride, 1)) << 2;
    this.sizeStep = (<usize>this.storedSizes) << 2;
    this.positionStart = offset;
    this.axisStep = stride ? 1 : capacity;
    this.positionCount = capacity * floatsEach;

    // The last vector of ids may reach past the capacity.
    this.positions = reals(allocator.bytes(4.0 * <f64>floatsEach * <f64>(capacity + 4)));
    this.sizes = changetype<Reals>(allocator.words(capacity * (this.storedSizes + this.rotationWidth)));
    this.lines = allocator.words(this.hasLines ? capacity : 0);
    this.layers = allocator.words(capacity);

    for (let axis = 0; axis < dims; axis++) {
      const stored = this.storedAxis(axis);
      for (let vertex = 0; vertex < this.vertexCount; vertex++)
        this.origins[vertex * dims + axis] = this.positions.at(offset + vertex * storedAxes + stored * this.axisStep);
      if (axis < this.storedSizes) this.origins[this.coordinatesEnd + axis] = this.sizes.at(stored);
    }
  }

  /** Gives every id no size and no turn, at the origin and on layer 1. Only recycled memory needs clearing. */
  initialise(isRecycled: bool): void {
    const start = this.positions.at(0);
    if (isRecycled) memory.fill(start, 0, this.layers.at(0) - start);
    for (let id = 0; id < this.capacity; id += LANES) I.store(this.layers.at(id), I.splat(1));

    // No turn is (1, 0) in 2D, and (0, 0, 0, 1) in 3D.
    const width = this.rotationWidth;
    for (let at = 3 * (this.dims - 2); at < this.capacity * width; at += width) this.rotations[at] = 1;
  }

  /** Which of the caller's x, y and z an indexed axis is. */
  @inline storedAxis(axis: i32): i32 {
    return this.axes == Axes.XZ ? axis << 1 : axis;
  }

  @inline step(field: i32): usize {
    return field < this.coordinatesEnd ? this.positionStep : this.sizeStep;
  }

  @inline address(field: i32, id: i32): usize {
    return this.origins[field] + <usize>id * this.step(field);
  }

  @inline read(field: i32, id: i32): f32 {
    return load<f32>(this.address(field, id));
  }

  /** An item's first invalid field from `field` on, or `sizesEnd` if it has none. */
  @inline firstInvalidField(id: i32, field: i32): i32 {
    while (field < this.coordinatesEnd && isCoordinate(this.read(field, id))) field++;
    while (field >= this.coordinatesEnd && field < this.sizesEnd && isSize(this.read(field, id))) field++;
    return field;
  }

  /** Whether it is finite and not zero. */
  hasValidRotation(id: i32): bool {
    const width = this.rotationWidth;
    let largest = 0;
    for (let part = 0; part < width; part++)
      largest = max(largest, load<i32>(this.rotations.at(id * width + part)) & i32.MAX_VALUE);
    return largest > 0 && largest < INFINITY_BITS;
  }
}
