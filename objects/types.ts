/// <reference lib="esnext.disposable" preserve="true" />

// A collection and its watchers, as their users see them.

import type * as Index from '../bindings/index.js';

/** The accessors that are given decide the shape: points, or spheres by `radius`, or boxes by `halfSize`. */
export interface CollectionOptions<T> {
  axes: Index.Axes;
  /** The centre. Default: the object's `position` if it has one, or else the object. */
  position?: (object: T) => Index.Point;
  radius?: (object: T) => number;
  halfSize?: (object: T) => Index.Point;
  /** With `halfSize`. In 2D an angle in radians, from the first axis toward the second. In 3D a quaternion. */
  rotation?: (object: T) => number | Index.Rotation;
  /** The bits that a `mask` or `between` chooses by. */
  layers?: (object: T) => number;
}

/** A point, or an object that stands for its position. */
export type Place<T> = Index.Point | { readonly position: Index.Point } | T;

/** A part that the axes leave out is 0. */
export interface Vector {
  x: number;
  y: number;
  z: number;
}

export interface Hit<T> {
  object: T;
  distance: number;
  /** From the object toward the cast. */
  normal: Vector;
}

/** It lasts only until the callback returns. */
export interface Contact {
  /** From the first toward the second. */
  readonly normal: Readonly<Vector>;
  readonly depth: number;
}

interface Choosing<T> {
  /** One to skip, usually the asker. */
  exclude?: object;
  /** Asked at most once an object. */
  filter?: (object: T) => boolean;
}

/** Like `facing` and `halfAngle`, this is for collections of points or spheres. */
interface Seeing {
  /** An object is seen only if the line to its centre touches nothing in this. */
  blockedBy?: Index.SpatialIndex | { readonly index: Index.SpatialIndex };
}

interface Into<Item> {
  /** An array to fill and return. */
  out?: Item[];
}

/** What is left of an index's options once those that deal in ids are gone. */
type Plain<Options> = Omit<
  Options,
  'exclude' | 'filter' | 'refine' | 'blockedBy' | 'out' | 'normals' | 'distances' | 'rings' | 'backfaces'
>;

export interface ClosestOptions<T> extends Plain<Index.ClosestOptions>, Choosing<T>, Seeing {}
export interface NearestOptions<T> extends Plain<Index.NearestOptions>, Choosing<T>, Seeing, Into<T> {}
export interface WithinRadiusOptions<T>
  extends Plain<Index.WithinRadiusOptions>, Choosing<T>, Seeing, Into<T> {}
export interface WithinOptions<T> extends Plain<Index.WithinOptions>, Choosing<T>, Into<T> {}

export interface CastOptions<T> extends Plain<Index.RaycastOptions>, Choosing<T>, Into<Hit<T>> {
  /** Your own exact test, as on an index. It is asked at most once an object, if the filter accepts that. */
  refine?: (object: T, distance: number) => number;
}

/** As on an index. `Excluded` is an object where the level is a collection, and an id where it is an index. */
export interface SlideOptions<Excluded = object> extends Plain<Index.SlideOptions> {
  /** One to skip, usually the mover. */
  exclude?: Excluded;
}

/** Where a slide ends, rounded to float32. On `'xy'` z is 0, and on `'xz'` y is that of `to`. */
export interface Move extends Vector {
  /** Whether it rests on ground, of which there is none without `up`. */
  grounded: boolean;
}

export interface WatchOptions<First, Second> {
  enter?: (first: First, second: Second, contact: Contact) => unknown;
  stay?: (first: First, second: Second, contact: Contact) => unknown;
  /** It gets the very objects that entered, even if they have been deleted since. */
  leave?: (first: First, second: Second) => unknown;
  /** Two masks: the first of a pair is in the first, and the second in the second. */
  between?: readonly number[];
  /** Default 0: touching. Two collections of points require it. */
  distance?: number;
}

export interface Watcher {
  /** Calls back once for each pair: first for those that have left, and then for those that have entered or stay. */
  check(): void;
  /** Forgets its pairs, with no call to `leave`. */
  dispose(): void;
  [Symbol.dispose](): void;
}

/** A set of objects that can be asked what is near. It sees each as the last `add` or `update` read it. */
export interface Collection<T extends object> extends Iterable<T> {
  readonly size: number;
  add(object: T): this;
  delete(object: T): boolean;
  has(object: T): boolean;
  clear(): void;
  forEach(action: (object: T) => unknown): void;
  /** Reads every object. The error for a bad number has that object as its `object`. */
  update(): void;
  update(object: T): void;

  nearest(point: Place<T>, k: number, options?: NearestOptions<T>): T[];
  closest(point: Place<T>, options?: ClosestOptions<T>): T | undefined;
  withinRadius(point: Place<T>, radius: number, options?: WithinRadiusOptions<T>): T[];
  withinBox(min: Place<T>, max: Place<T>, options?: WithinOptions<T>): T[];
  raycast(origin: Place<T>, direction: Index.Point, options?: CastOptions<T>): Hit<T>[];
  sweep(from: Place<T>, to: Place<T>, options?: CastOptions<T>): Hit<T>[];

  /** Watches the pairs within this collection. */
  watch(options: WatchOptions<T, T>): Watcher;
  watch<Other extends object>(other: Collection<Other>, options: WatchOptions<T, Other>): Watcher;
  /**
   * The second of a pair is an id, or for walls the number of a line, with its deepest contact. Walls are only outlines, so
   * for a zone use a collection of circles or boxes, or the walls' `enclosing`.
   */
  watch(other: Index.SpatialIndex, options: WatchOptions<T, number>): Watcher;

  /** For batch calls. Change it only through the collection. */
  readonly index: Index.SpatialIndex;
  /** -1 if it is not in the collection. */
  idOf(object: T): number;
  get(id: number): T | undefined;
  dispose(): void;
  [Symbol.dispose](): void;
}
