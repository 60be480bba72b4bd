// The arguments and options of queries.

import type { Hits, Moves, NeighborSums, Neighborhoods, Pairs } from '../results/results.js';
import type { SpatialIndex } from './spatial-index.js';

/**
 * An object with the indexed axes, or 2 or 3 numbers. A 2D index takes both lengths: two numbers
 * are its two axes, three are world x, y, z.
 */
export type Point =
  | { readonly x: number; readonly y: number; readonly z?: number }
  | { readonly x: number; readonly y?: number; readonly z: number }
  | ArrayLike<number>;

/** In 2D the direction of a box's first axis, and in 3D a quaternion x, y, z, w. It may have any length but zero. */
export type Rotation =
  Point | { readonly x: number; readonly y: number; readonly z: number; readonly w: number };

interface Masked {
  /** An item is seen when `layers[id] & mask` is not 0. Default: all layers. */
  mask?: number;
}

interface Single extends Masked {
  /** One id to skip, usually the asker. -1 skips none. */
  exclude?: number;
  /** Asked at most once an id. It may run other queries, but not change this index. */
  filter?: (id: number) => boolean;
}

interface Ranged {
  /** Inclusive. */
  maxDistance?: number;
}

interface Into<Result> {
  /** A result to fill and return, so that the call makes no garbage. */
  out?: Result;
}

interface Sortable {
  /** Default `true`. `false` is faster, and gives the same items in any order. */
  sorted?: boolean;
}

interface Limited {
  /** The first so many of the full answer. With `sorted: false`, any so many. */
  limit?: number;
}

interface WithNormals {
  /** Default `false`. `true` fills the result's `normals`, which point from each item toward the asker. */
  normals?: boolean;
}

interface Casting extends Sortable, Limited, WithNormals {
  /** On 3D triangles only. `false` skips those seen from behind; anticlockwise is the front. Default `true`. */
  backfaces?: boolean;
}

interface Upright {
  /** Which way is up, at any length. Only with it is there any ground. */
  up?: Point;
  /** The steepest ground, in radians. Default π/4. */
  maxSlope?: number;
}

interface Between {
  /** Two masks: the first item of a pair, or a row's own item, is in the first, and the other in the second. */
  between?: readonly number[];
}

interface Blocked {
  /** Another index of the same `load` and axes. An item is seen only if the line to its centre touches nothing in that. */
  blockedBy?: SpatialIndex;
}

/** For points and spheres. */
export interface Sight extends Blocked {
  /** With `halfAngle`, only items that touch this cone are seen. It is a direction of any length but zero. */
  facing?: Point;
  /** In radians, from 0 to π. */
  halfAngle?: number;
}

export interface ClosestOptions extends Single, Ranged, Sight {}

export interface NearestOptions extends ClosestOptions, Sortable, WithNormals, Into<Hits> {
  /** On a `'grid'` or `'spatial-hash'`: look only within this many cells of the point's own. Approximate. */
  rings?: number;
}

export interface WithinOptions extends Single, Sortable, Limited, Into<Hits> {}

export interface WithinRadiusOptions extends WithinOptions, Sight {
  /** Default `true`. `false` leaves the result's `distances` empty, and is quicker with `sorted: false`. */
  distances?: boolean;
}

export interface RaycastOptions extends Single, Ranged, Casting, Into<Hits> {
  /** Of a ball that moves along the path. Default 0. An index of points requires it. */
  radius?: number;
  /**
   * Your own exact test of an item that is hit at `distance`. It returns the true distance, or `Infinity` for a miss.
   * It is asked nearest first, at most once an id, and may do what a `filter` may.
   */
  refine?: (id: number, distance: number) => number;
}

export type SweepOptions = RaycastOptions;

export interface EnclosingOptions extends Masked, Into<Hits> {}

export interface SlideOptions extends Masked, Upright, Into<Moves> {
  radius: number;
  /** With `up`, the mover is an upright capsule of this whole height, placed by its centre. */
  height?: number;
  /** One id to skip, usually the mover's own. -1 skips none. */
  exclude?: number;
}

export interface PairsOptions extends Masked, Sortable, Between, Into<Pairs> {
  /** Default 0: touching. Points require it, unless they are paired with solids. */
  distance?: number;
  /** Another index of the same `load` and axes. A pair is then an id here and one there, and so are the masks of `between`. */
  against?: SpatialIndex;
  /** Default `false`. `true` fills the result's `normals` and `depths`. */
  contacts?: boolean;
}

export interface NeighborsOptions extends Masked, Ranged, Between, Into<Neighborhoods> {}

export interface NeighborSumsOptions extends Masked, Between, Into<NeighborSums> {
  /** Default 0: touching. An index of points requires it. */
  distance?: number;
  /** Default `false`. `true` fills the result's `pulls`. */
  pulls?: boolean;
  /** As many finite numbers an id as a position has, such as velocities. They fill the result's `totals`. */
  values?: ArrayLike<number>;
}

/** One number for all the rows of an `…Each` call, or an array with one for each. */
export type PerRow = number | ArrayLike<number>;

export interface EachOptions extends Into<Neighborhoods> {
  /** The layers to see. Default: all. */
  mask?: PerRow;
  /** An id to skip. -1 skips none. */
  exclude?: PerRow;
}

/** For points and spheres. */
export interface SightEach extends Blocked {
  /** With `halfAngle`, each row sees only items that touch its cone. It has a direction for each, laid out as the points are. */
  facing?: ArrayLike<number>;
  /** In radians, from 0 to π. */
  halfAngle?: PerRow;
}

export interface NearestEachOptions extends EachOptions, SightEach, Sortable, WithNormals {
  /** Inclusive. */
  maxDistance?: PerRow;
}

export interface WithinRadiusEachOptions extends EachOptions, SightEach, Sortable, Limited {
  /** Default `true`. `false` leaves the result's `distances` empty, and is quicker with `sorted: false`. */
  distances?: boolean;
}

export interface SweepEachOptions extends EachOptions, Casting {
  /** The ball's. Default 0. An index of points requires it. */
  radius?: PerRow;
  /** Inclusive. */
  maxDistance?: PerRow;
}

export interface SlideEachOptions extends Omit<EachOptions, 'out'>, Upright, Into<Moves> {
  radius: PerRow;
  /** With `up`, the movers are upright capsules of this whole height, placed by their centres. */
  height?: PerRow;
}
