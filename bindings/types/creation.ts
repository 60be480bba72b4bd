// The options of `createIndex`.

import type { Point } from './queries.js';

/** `'xz'` is a 3D world indexed by its ground plane: y is stored and ignored. */
export type Axes = 'xy' | 'xz' | 'xyz';

/** A sphere is a circle in 2D. A `'box'` is axis-aligned, and an `'oriented-box'` has a rotation. */
export type Shape = 'point' | 'sphere' | 'box' | 'oriented-box' | VertexShape;

/** These have `vertices` in place of `positions`. A capsule is all within a radius of a segment. A triangle is filled in 2D. */
export type VertexShape = 'capsule' | 'triangle';

/** `'planar'` is all x, then all y, and so on. */
export type Layout = 'interleaved' | 'planar';

export type Structure =
  | 'auto'
  | 'brute-force'
  | 'quadtree'
  | 'octree'
  | 'kd-tree'
  | 'bvh'
  | 'grid'
  | 'spatial-hash'
  | 'hierarchical-grid';

export interface Bounds {
  min: Point;
  max: Point;
}

interface ItemOptions<S, L, A> {
  /** Ids run from 0 to `capacity - 1`. At most 8,388,608. */
  capacity: number;
  /** Default `'xy'`, or `'xyz'` for an octree. */
  axes?: A;
  /** Default `'point'`. */
  shape?: S;
  /** Default `'interleaved'`. Capsules and triangles take no layout, stride or offset. */
  layout?: L;
  /** Interleaved only, in floats: item `i` starts at `i * stride + offset`. */
  stride?: L extends 'planar' ? never : number;
  /** With `stride: 16`, an offset of 12 reads three.js instance matrices in place. */
  offset?: L extends 'planar' ? never : number;
}

interface LeafOptions {
  /** A leaf with more items is split. */
  leafSize?: number;
}

interface OrthantOptions extends LeafOptions {
  /** A cell with no more items than this is merged. Less than `leafSize`; by default half of it. */
  mergeSize?: number;
  /** Cells this deep are not split. */
  maxDepth?: number;
  /** From 1, the default, to 2: how many times its own size a cell reaches before a mover must leave it. */
  looseness?: number;
  /** `'center'`, the default, makes equal cells. `'median'` puts equal numbers in each. */
  split?: 'center' | 'median';
  /** The root cell, which grows for items outside it. By default chosen from the data. */
  bounds?: Bounds;
}

interface KdTreeOptions extends LeafOptions {
  /** Default `'widest'`. */
  splitAxis?: 'widest' | 'cycle';
}

interface BvhOptions extends LeafOptions {
  /** `'median'` of the longest axis, the default, or the surface-area heuristic. */
  split?: 'median' | 'sah';
  /** How far an item moves before the tree changes. Default 0. */
  margin?: number;
}

interface CellOptions {
  /** The side of a cell; of the finest level, in a hierarchical grid. By default chosen from the data. */
  cellSize?: number;
}

interface GridOptions extends CellOptions {
  /** What the cells cover. Items outside are still found. By default chosen from the data. */
  bounds?: Bounds;
}

type TuningOption = keyof (OrthantOptions & KdTreeOptions & GridOptions) | keyof BvhOptions;

/** These options and no other structure's. */
type Only<Own> = Own & { [Key in Exclude<TuningOption, keyof Own>]?: never };

type StructureOptions<A> =
  | Only<{
      /** How the items are organised. Only the speed depends on it. Default `'auto'`. */
      structure?: Exclude<Structure, 'quadtree' | 'octree'>;
    }>
  | Only<{ structure: Structure; axes?: Axes extends A ? Axes : never }>
  | Only<{ structure: 'quadtree'; axes?: 'xy' | 'xz' } & OrthantOptions>
  | Only<{ structure: 'octree'; axes?: 'xyz' } & OrthantOptions>
  | Only<{ structure: 'kd-tree' } & KdTreeOptions>
  | Only<{ structure: 'bvh' } & BvhOptions>
  | Only<{ structure: 'grid' } & GridOptions>
  | Only<{ structure: 'spatial-hash' | 'hierarchical-grid' } & CellOptions>;

export type IndexOptions<
  S extends Shape = Shape,
  L extends Layout = Layout,
  A extends Axes = Axes,
> = ItemOptions<S, L, A> & StructureOptions<A>;

/** A list of points, or as many numbers a vertex as a position has. */
export type Line = ArrayLike<Point> | ArrayLike<number>;

interface LevelOptions<A> {
  axes?: A;
  /** Default `'auto'`. */
  structure?: Structure;
}

/** The default `axes` are `'xy'`. */
export interface WallOptions<A extends Axes = Axes> extends LevelOptions<A> {
  /** Joins each line's last vertex to its first. Default `false`. */
  closed?: boolean;
  /** Half a wall's thickness. Default 0. */
  radius?: number;
}

/** The default `axes` are `'xyz'`. */
export interface MeshOptions<A extends Axes = Axes> extends LevelOptions<A> {
  /** For interleaved vertices, in numbers: vertex `i` starts at `i * stride + offset`. */
  stride?: number;
  offset?: number;
  /** 16 numbers in column order, such as `mesh.matrixWorld.elements`, which every vertex is multiplied by. */
  matrix?: ArrayLike<number>;
}
