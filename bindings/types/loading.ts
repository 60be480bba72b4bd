// What `load` takes and returns.

import type { Axes, IndexOptions, Layout, Line, MeshOptions, Shape, WallOptions } from './creation.js';
import type { SpatialIndex } from './spatial-index.js';
import type { Tracker } from './tracker.js';

/** WebAssembly with SIMD, WebAssembly without it, or pure JavaScript. All give the same answers. */
export type Backend = 'simd' | 'scalar' | 'js';

/** A URL, a URL string, a `Response`, bytes or a `WebAssembly.Module`. */
// Spelled without those names, which not every project's `lib` declares.
export type WasmSource = string | object;

export interface LoadOptions {
  /** `'auto'`, the default, takes the fastest that runs here. A named backend that cannot run rejects. */
  backend?: Backend | 'auto';
  /** Your own copies of `nearfield/simd.wasm` and `nearfield/scalar.wasm`, in place of the embedded ones. */
  wasm?: { simd?: WasmSource; scalar?: WasmSource };
  /** Slower: a query throws if an item has been written since its last `update`. It cannot see a collection's objects. */
  debug?: boolean;
  /** How many threads work on a large batch, this one included: 1 by default, or `'auto'` for the machine's cores, up to 8. */
  threads?: number | 'auto';
}

/** A loaded kernel. */
export interface Spatial {
  readonly backend: Backend;
  /** Why a faster backend was passed over, if one was. */
  readonly fallbackReason: string | undefined;
  /** How many threads are in use, this one included. */
  readonly threads: number;
  /** Why that is fewer than were asked for, if it is. */
  readonly threadsFallbackReason: string | undefined;
  /** Creates an empty index. All its memory is reserved now. */
  createIndex<S extends Shape = 'point', L extends Layout = 'interleaved', A extends Axes = Axes>(
    options: IndexOptions<S, L, A>,
  ): SpatialIndex<S, L, A>;
  /** Creates a built index of capsules from a list of lines. A wall's id is the number of its first vertex, counted through all the lines. */
  createWalls<A extends Axes = Axes>(
    lines: ArrayLike<Line>,
    options?: WallOptions<A>,
  ): SpatialIndex<'capsule', 'interleaved', A>;
  /**
   * Creates a built index of triangles. An id is three.js's `faceIndex`. With no `indices`, each three vertices are a triangle,
   * so for three.js pass both `geometry.attributes.position.array` and `geometry.index?.array`.
   */
  createMesh<A extends Axes = Axes>(
    vertices: ArrayLike<number>,
    indices?: ArrayLike<number> | null,
    options?: MeshOptions<A>,
  ): SpatialIndex<'triangle', 'interleaved', A>;
  /** Creates a tracker, which says what has entered and left a result since the last frame. */
  createTracker(): Tracker;
  /** Makes a new index from what `save` returned. Name its shape, layout and axes to have its arrays typed. */
  restore<S extends Shape = Shape, L extends Layout = Layout, A extends Axes = Axes>(
    bytes: ArrayBufferLike | ArrayBufferView,
  ): SpatialIndex<S, L, A>;
  /** Ends the other threads. Indexes go on with one. */
  dispose(): void;
}
