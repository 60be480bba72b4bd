/// <reference lib="esnext.disposable" preserve="true" />
// An index, as its users see it.

import type { Hits, Moves, NeighborSums, Neighborhoods, Pairs } from '../results/results.js';
import type { Bytes, Floats, Uints } from './arrays.js';
import type { Axes, Layout, Shape, Structure, VertexShape } from './creation.js';
import type {
  ClosestOptions,
  EnclosingOptions,
  NearestEachOptions,
  NearestOptions,
  NeighborSumsOptions,
  NeighborsOptions,
  PairsOptions,
  PerRow,
  Point,
  RaycastOptions,
  Rotation,
  SlideEachOptions,
  SlideOptions,
  SweepEachOptions,
  SweepOptions,
  WithinOptions,
  WithinRadiusEachOptions,
  WithinRadiusOptions,
} from './queries.js';

/** A node of a tree, or an occupied cell of a grid. */
export interface Cell {
  /** A number for each indexed axis. */
  min: number[];
  max: number[];
  depth: number;
  /** The items stored at or below it. */
  count: number;
  leaf: boolean;
}

export interface CellContents extends Cell {
  /** Ascending. */
  ids: Uints;
  /** On grids, the cell's whole-number coordinates. */
  coords?: number[];
}

export interface Stats {
  /** The structure in use now. */
  structure: Exclude<Structure, 'auto'>;
  size: number;
  /** As many as `cells()` lists. */
  nodes: number;
  /** The greatest depth that `cells()` lists. */
  depth: number;
  /** On grids, the size in use: a `'grid'` enlarges one that would make too many cells. */
  cellSize?: number;
  /** The address space reserved for the index and its arrays, with any room to grow. */
  bytes: number;
  /** How many items the last query tested. */
  tested: number;
}

export interface Columns<A extends Axes = Axes> {
  readonly x: Floats;
  readonly y: Floats;
  readonly z: A extends 'xy' ? undefined : Floats;
}

/**
 * Items and the structure that finds them. The arrays are views of the kernel's memory: write to
 * them, then call `update`, before which no query sees the change. They stay valid until `reserve`
 * or `dispose` is called on this index.
 */
export interface SpatialIndex<S extends Shape = Shape, L extends Layout = Layout, A extends Axes = Axes> {
  /** Centres: `capacity * stride` floats. Capsules and triangles have none. */
  readonly positions: S extends VertexShape ? never : Floats;
  /** Capsules and triangles only: two or three points an item, interleaved. */
  readonly vertices: S extends VertexShape ? Floats : undefined;
  /** Planar layout only: a view of `positions` for each axis. */
  readonly columns: L extends 'planar' ? Columns<A> : undefined;
  /** Spheres and capsules only: one an item. */
  readonly radii: S extends 'sphere' | 'capsule' ? Floats : undefined;
  /** Boxes of either kind: as many an item as a position has, interleaved. */
  readonly halfSizes: S extends 'box' | 'oriented-box' ? Floats : undefined;
  /** Oriented boxes only. In 2D two an item, the direction of its first axis; in 3D a quaternion x, y, z, w. */
  readonly rotations: S extends 'oriented-box' ? Floats : undefined;
  /** A bit set for each item, 1 at first. */
  readonly layers: Uints;
  /** The number of items. */
  readonly size: number;
  /** The number of ids. */
  readonly capacity: number;
  /** The structure in use now. Unlike `stats()`, it costs nothing. */
  readonly structure: Exclude<Structure, 'auto'>;

  /** Makes the index hold ids 0 to `count - 1`, or exactly the ids given, and nothing else. */
  build(items: number | ArrayLike<number>): void;
  /** Copies interleaved points into `positions`, whatever its layout, or into `vertices`, and builds that many items. */
  buildFrom(points: ArrayLike<number>): void;
  /** Adds one item from the arrays, first setting its layers if given. An id already present is updated. */
  insert(id: number, layers?: number): void;
  /** Takes one item out, and says whether it was there. */
  remove(id: number): boolean;
  /** Re-reads all items, by whichever of moving, refitting and rebuilding is cheapest. */
  update(): void;
  /** Re-reads one item's position, size, rotation and layers. */
  update(id: number): void;
  /** Boxes only: writes a centre and half-sizes that take in both corners. Then `insert`, `update` or `build`. */
  setBox(id: number, min: Point, max: Point): void;
  /** Capsules only: the number of the line that `createWalls` made a wall from, or -1. */
  lineOf(id: number): number;
  /** `false` for any id out of range. */
  has(id: number): boolean;
  /** The ids present, ascending. */
  ids(): Uints;
  /** Removes all items. The arrays keep their contents. */
  clear(): void;
  /**
   * Grows to at least this capacity, keeping items and array contents. The arrays are then new objects, so read
   * them again. A change to a number in an old one either takes effect, or makes the next `build`, `insert` or `update` of that item throw.
   */
  reserve(capacity: number): void;
  /** Makes all but the arrays' memory reusable at once. Optional: an index that is dropped is garbage-collected. */
  dispose(): void;
  /** `dispose`, for `using`. */
  [Symbol.dispose](): void;

  /** The `k` nearest items, nearest first. `k` may be 0 or `Infinity`. */
  nearest(point: Point, k: number, options?: NearestOptions): Hits;
  /** The id of the nearest item, or -1. */
  closest(point: Point, options?: ClosestOptions): number;
  /** The items no farther than `radius`, nearest first. */
  withinRadius(point: Point, radius: number, options?: WithinRadiusOptions): Hits;
  /** The items touching or inside a box, whose sides may be infinite, by id. */
  withinBox(min: Point, max: Point, options?: WithinOptions): Hits;
  /** The items touching or inside a turned box, by id. */
  withinOrientedBox(center: Point, halfSize: Point, rotation: Rotation, options?: WithinOptions): Hits;
  /** The items not wholly outside any plane, by id. A plane is nx, ny, nz, c; inside is `dot(n, p) + c >= 0`. */
  withinPlanes(planes: ArrayLike<number>, options?: WithinOptions): Hits;
  /** The items that a ray touches, nearest first, at distances in world units. */
  raycast(origin: Point, direction: Point, options?: RaycastOptions): Hits;
  /** The items that a ball touches on its way, first touched first, with how far it has then travelled. */
  sweep(from: Point, to: Point, options?: SweepOptions): Hits;
  /** For walls in 2D: the numbers of the closed lines that have the point inside or on them, ascending. */
  enclosing(point: Point, options?: EnclosingOptions): Hits;
  /**
   * Where a ball or an upright capsule ends up when it heads for `to`, and slides along whatever it meets. Both points are its
   * centre: one that starts in a floor comes out on the side that its centre is on. Nothing holds it to ground that falls
   * away, so while it is grounded, move it down by as much as it moves along.
   */
  slide(from: Point, to: Point, options: SlideOptions): Moves;
  /** Each two items no farther apart than `distance`, once. */
  pairs(options?: PairsOptions): Pairs;
  /** For each item, the `k` others nearest to it. Row `i` is id `i`. */
  neighbors(k: number, options?: NeighborsOptions): Neighborhoods;
  /** For each point or sphere, totals over the others within `distance`, which are never listed. */
  neighborSums(options?: NeighborSumsOptions): NeighborSums;
  /** `nearest` for many interleaved points in one call. */
  nearestEach(points: ArrayLike<number>, k: number, options?: NearestEachOptions): Neighborhoods;
  /** `withinRadius` for many interleaved points in one call. */
  withinRadiusEach(
    points: ArrayLike<number>,
    radius: PerRow,
    options?: WithinRadiusEachOptions,
  ): Neighborhoods;
  /** `sweep` from each of some interleaved points to the same place in another list. */
  sweepEach(from: ArrayLike<number>, to: ArrayLike<number>, options?: SweepEachOptions): Neighborhoods;
  /** `slide` from each of some interleaved points toward the same place in another list. */
  slideEach(from: ArrayLike<number>, to: ArrayLike<number>, options: SlideEachOptions): Moves;

  /** Every node or occupied cell, parents first, for a debug overlay. */
  cells(): Cell[];
  /** The leaf or grid cell that holds a point, or `null`. */
  cellAt(point: Point): CellContents | null;
  /** What the index is like now, and what its last query cost. */
  stats(): Stats;
  /** The options, ids and whole arrays as they are now, in bytes that `restore` opens in this and every later release. */
  save(): Bytes;
}
