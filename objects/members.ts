// The half of a collection that is a set: it gives objects their ids, and copies their numbers to the index.

import type { Axes, IndexOptions, Point, Shape, Spatial, SpatialIndex } from '../bindings/index.js';
import { checkOptions } from './options.js';
import type { CollectionOptions, Vector } from './types.js';

const FIRST_CAPACITY = 64;

/** An index sees only NaN where an object lacks a number. */
const HINTS: [RegExp, string][] = [
  [
    /^[xyz] of item .*NaN/,
    '. It is read from the object or its `position`, unless you give createCollection a `position` function.',
  ],
  [
    /^the rotation .*NaN/,
    ". It is an angle in 2D, and in 3D a quaternion, such as a three.js object's `quaternion`.",
  ],
];

/** Either kind of point or quaternion. */
type Parts = Partial<Record<'x' | 'y' | 'z' | 'w' | 'length' | number, unknown>>;

export function positionOf(object: object): Point {
  return (object as { position?: Point }).position ?? (object as Point);
}

/** The index refuses NaN, where its arrays would make a number of `null` or a string. */
function strictly(value: unknown): number {
  return typeof value === 'number' ? value : NaN;
}

function shapeOf<T>({ radius, halfSize, rotation }: CollectionOptions<T>): Shape {
  if (radius && halfSize)
    throw new TypeError('radius and halfSize must not both be given: a collection has one shape');
  if (rotation && !halfSize) throw new TypeError('halfSize must be given with rotation');
  return rotation ? 'oriented-box' : halfSize ? 'box' : radius ? 'sphere' : 'point';
}

function writePoint(to: Float32Array, id: number, point: Parts | undefined, axes: Axes): void {
  const at = axes === 'xy' ? 2 * id : 3 * id;
  if (typeof point !== 'object' || point === null) to[at] = NaN;
  else if (point.x === undefined) {
    to[at] = strictly(point[0]);
    if (axes !== 'xz') to[at + 1] = strictly(point[1]);
    if (axes !== 'xy') to[at + 2] = strictly(point[axes === 'xz' && point.length === 2 ? 1 : 2]);
  } else {
    to[at] = strictly(point.x);
    if (axes !== 'xz') to[at + 1] = strictly(point.y);
    if (axes !== 'xy') to[at + 2] = strictly(point.z);
  }
}

function writeRotation(to: Float32Array, id: number, rotation: unknown, axes: Axes): void {
  if (axes !== 'xyz') {
    to[2 * id] = Math.cos(strictly(rotation));
    to[2 * id + 1] = Math.sin(strictly(rotation));
  } else {
    const parts = Object(rotation) as Parts;
    for (let i = 0; i < 4; i++) to[4 * id + i] = strictly(parts['xyzw'[i] as 'x'] ?? parts[i]);
  }
}

export class Members<T extends object> {
  readonly index: SpatialIndex;
  /** It ticks at each `add`. */
  clock = 0;
  protected readonly options: CollectionOptions<T> & { position: (object: T) => Point };
  private readonly ids = new Map<T, number>();
  // By id: its object, and the time of that one's `add`, which tells it from any that had the id before.
  private readonly objects: (T | undefined)[] = [];
  private readonly addedAt: number[] = [];
  private readonly freeIds: number[] = [];

  constructor(spatial: Spatial, options: CollectionOptions<T>) {
    if (typeof spatial?.createIndex !== 'function')
      throw new TypeError('the first argument of createCollection must be what `await load()` gives');
    checkOptions(
      'createCollection',
      options,
      ['position', 'radius', 'halfSize', 'rotation', 'layers'],
      ['axes'],
    );
    const { axes, position = positionOf, radius, halfSize, rotation, layers } = options;
    if (axes === undefined) throw new TypeError("axes must be given: 'xy', 'xz' or 'xyz'");
    this.options = { axes, position, radius, halfSize, rotation, layers };
    this.index = spatial.createIndex({
      axes,
      shape: shapeOf(options),
      capacity: FIRST_CAPACITY,
    } as IndexOptions);
  }

  get size(): number {
    return this.ids.size;
  }

  has(object: T): boolean {
    return this.ids.has(object);
  }

  idOf(object: T): number {
    return this.ids.get(object) ?? -1;
  }

  /** The option `exclude`, as the index takes it. */
  idToExclude(exclude: unknown): number {
    if (exclude !== undefined && Object(exclude) !== exclude)
      throw new TypeError(`exclude must be an object, but is ${String(exclude)}`);
    return this.idOf(exclude as T);
  }

  get(id: number): T | undefined {
    return this.objects[id];
  }

  /** The object with this id, if it has had it since the clock showed `time`. */
  getSince(id: number, time: number): T | undefined {
    return this.addedAt[id] <= time ? this.objects[id] : undefined;
  }

  [Symbol.iterator](): IterableIterator<T> {
    return this.ids.keys();
  }

  forEach(action: (object: T) => unknown): void {
    for (const object of this) action(object);
  }

  add(object: T): this {
    if (Object(object) !== object)
      throw new TypeError(`a collection holds objects, but was given ${String(object)}`);
    if (this.has(object)) return this;
    const { index } = this;
    const id = this.freeIds.pop() ?? this.objects.length;
    if (id >= index.capacity) index.reserve(2 * id);
    this.ids.set(object, id);
    this.objects[id] = object;
    this.addedAt[id] = ++this.clock;
    try {
      if (this.read(object, id)) index.insert(id);
    } catch (error) {
      this.blame(error);
      this.forget(object);
      throw error;
    }
    return this;
  }

  delete(object: T): boolean {
    if (this.has(object)) this.index.remove(this.idOf(object));
    return this.forget(object);
  }

  clear(): void {
    this.index.clear();
    this.forgetAll();
  }

  update(object?: T): void {
    const { index, objects } = this;
    try {
      // An `undefined` object is a bug in the caller, and must not pass for "all".
      if (arguments.length === 0) {
        for (let id = 0; id < objects.length; id++)
          if (objects[id] !== undefined) this.read(objects[id]!, id);
        index.update();
      } else {
        const id = this.idOf(object!);
        if (id < 0)
          throw Object.assign(new RangeError('the object to update must be in the collection'), { object });
        if (this.read(object!, id)) index.update(id);
      }
    } catch (error) {
      this.blame(error);
      throw error;
    }
  }

  dispose(): void {
    this.index.dispose();
    this.forgetAll();
  }

  // Compilers fall back on this registered symbol where the platform has no Symbol.dispose.
  [Symbol.dispose ?? Symbol.for('Symbol.dispose')](): void {
    this.dispose();
  }

  /** Reads one of a result's normals. */
  readVector(from: Float32Array, place: number, to: Vector): void {
    const width = this.options.axes === 'xy' ? 2 : 3;
    to.x = from[width * place];
    to.y = from[width * place + 1];
    to.z = width === 3 ? from[3 * place + 2] : 0;
  }

  /** Writes an object's numbers to the index's arrays, unless its accessors delete it. Says whether it has. */
  private read(object: T, id: number): boolean {
    const { index, options } = this;
    const position = options.position(object);
    const radius = options.radius ? strictly(options.radius(object)) : 0;
    const halfSize = options.halfSize?.(object);
    const rotation = options.rotation?.(object);
    const layers = options.layers?.(object) as number;
    // Only now are the arrays taken, since an accessor that adds objects may have replaced them.
    if (this.objects[id] !== object) return false;
    writePoint(index.positions, id, position as Parts, options.axes);
    if (options.radius) index.radii![id] = radius;
    if (options.halfSize) writePoint(index.halfSizes!, id, halfSize as Parts, options.axes);
    if (options.rotation) writeRotation(index.rotations!, id, rotation, options.axes);
    if (!options.layers) return true;
    if ((layers | 0) !== layers && layers >>> 0 !== layers)
      throw new RangeError(
        `the layers of item ${id} must be an integer of 32 bits, but are ${String(layers)}`,
      );
    index.layers[id] = layers;
    return true;
  }

  /** An index's error names the item that has a bad number. */
  private blame(error: unknown): void {
    const id = error instanceof RangeError && / of item (\d+) must /.exec(error.message)?.[1];
    if (!id || 'object' in error) return;
    const hint = HINTS.find(([pattern]) => pattern.test(error.message))?.[1] ?? '';
    Object.assign(error, { object: this.objects[+id], message: error.message + hint });
  }

  private forget(object: T): boolean {
    const id = this.idOf(object);
    if (id < 0) return false;
    this.objects[id] = undefined;
    this.freeIds.push(id);
    return this.ids.delete(object);
  }

  private forgetAll(): void {
    this.ids.clear();
    this.objects.length = this.freeIds.length = 0;
  }
}
