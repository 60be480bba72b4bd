import { I, LANES, M } from 'lanes';
import { Arg, Axes, Shape } from '../protocol';
import { isCoordinate, isSize } from '../shape/numbers';
import { intArgs } from './args';
import { Cursor } from './cursor';
import { Reals, Run, Words } from './run';

/** Three coordinates and three half-sizes. */
export const MOST_FIELDS = 6;

/**
 * The arrays that the caller writes, and which ids are present. An item's *fields* are its indexed
 * coordinates and then its sizes; whatever the layout, a field is a first address and a step.
 */
@unmanaged
export class Items {
  capacity: i32;
  size: i32;
  /** No id from here on is present. */
  span: i32;
  dims: i32;
  axes: Axes;
  shape: Shape;
  fields: i32;
  /** No size is greater. */
  largestSize: f32;

  positions: Reals;
  sizes: Reals;
  layers: Words;
  /** A bit for each id. */
  present: Words;
  /** The same for the ids that a `build` asks for, until they have been checked. */
  proposed: Words;

  positionStep: usize;
  sizeStep: usize;

  /** Each field's address for id 0. It follows the struct. */
  @inline get origins(): Run<usize> {
    return changetype<Run<usize>>(changetype<usize>(this) + offsetof<Items>());
  }

  layOut(cursor: Cursor): void {
    const capacity = (this.capacity = intArgs[Arg.Capacity]);
    const axes = (this.axes = intArgs[Arg.Axes]);
    const shape = (this.shape = intArgs[Arg.Shape]);
    const dims = (this.dims = axes == Axes.XYZ ? 3 : 2);
    const stride = intArgs[Arg.Stride];
    const width = this.width;
    const sizesEach = shape == Shape.Box ? width : shape == Shape.Sphere ? 1 : 0;
    this.fields = dims + min(sizesEach, dims);
    this.positionStep = (<usize>max(stride, 1)) << 2;
    this.sizeStep = (<usize>sizesEach) << 2;

    // The scan reads whole words of ids, so it may look at 32 items past the last.
    const floatsEach = <f64>(stride ? stride : width);
    this.positions = changetype<Reals>(cursor.bytes(4.0 * floatsEach * <f64>(capacity + 32)));
    this.sizes = cursor.reals(capacity * sizesEach);
    this.present = cursor.words(wordsFor(capacity));
    this.proposed = cursor.words(wordsFor(capacity));
    this.layers = cursor.words(capacity);

    for (let axis = 0; axis < dims; axis++) {
      const stored = this.storedAxis(axis);
      this.origins[axis] = this.positions.at(stride ? intArgs[Arg.Offset] + stored : stored * capacity);
      this.origins[dims + axis] = this.sizes.at(stored);
    }
  }

  /** The floats that make a position, indexed or not. */
  @inline get width(): i32 {
    return this.axes == Axes.XY ? 2 : 3;
  }

  @inline storedAxis(axis: i32): i32 {
    return this.axes == Axes.XZ ? axis << 1 : axis;
  }

  @inline step(field: i32): usize {
    return field < this.dims ? this.positionStep : this.sizeStep;
  }

  @inline address(field: i32, id: i32): usize {
    return this.origins[field] + <usize>id * this.step(field);
  }

  @inline read(field: i32, id: i32): f32 {
    return load<f32>(this.address(field, id));
  }

  @inline allows(field: i32, value: f32): bool {
    return field < this.dims ? isCoordinate(value) : isSize(value);
  }

  @inline has(id: i32): bool {
    return hasBit(this.present, id);
  }

  /** A bit for each of the 32 ids from `first` that is in a mask. */
  inMask(first: i32, mask: i32): i32 {
    const masks = I.splat(mask);
    const layers = this.layers.from(first);
    let outside = 0;
    let bit = 0;
    do outside |= M.bits(I.equal(I.and(I.load(layers.at(bit)), masks), I.splat(0))) << bit;
    while ((bit += LANES) < 32);
    return ~outside;
  }

  @inline add(id: i32): void {
    this.present[id >> 5] |= 1 << id;
    this.size++;
    this.span = max(this.span, id + 1);
  }

  @inline delete(id: i32): void {
    this.present[id >> 5] &= ~(1 << id);
    this.size--;
  }

  /** Brings `span` down to just past the highest id. Removal does not, so as to stay O(1). */
  trim(): i32 {
    let word = wordsFor(this.span);
    while (word > 0 && !this.present[word - 1]) word--;
    return (this.span = word ? (word << 5) - clz(this.present[word - 1]) : 0);
  }

  /** Writes the present ids in ascending order. */
  list(ids: Words): void {
    let count = 0;
    for (let id = 0, span = this.span; id < span; id += 32) {
      let bits = this.present[id >> 5];
      for (let next = id; bits; next++, bits >>>= 1) {
        ids[count] = next;
        count += bits & 1;
      }
    }
  }
}

@inline export function wordsFor(bits: i32): i32 {
  return (bits + 31) >> 5;
}

@inline export function hasBit(set: Words, bit: i32): bool {
  return ((set[bit >> 5] >> bit) & 1) != 0;
}

/** Without `popcnt`, which the JavaScript backend is slow at. */
export function countBits(bits: i32): i32 {
  if (bits == -1) return 32;
  let count = 0;
  for (; bits; bits &= bits - 1) count++;
  return count;
}
