/** Compiled against the installed package, never run. A line that should be refused and is not fails too. */
import { frustumPlanes, Hits, load, Neighborhoods, NeighborSums, Pairs } from 'nearfield';
import type { Backend, Cell, SpatialIndex, Stats, Structure } from 'nearfield';

declare function is<T>(value: T): void;

const capacity = 8;
const bounds = { min: [0, 0], max: { x: 1, y: 1 } };

// Loading

const spatial = await load({
  backend: 'auto',
  debug: true,
  wasm: { simd: new URL('file:///simd.wasm'), scalar: new Uint8Array() },
});
is<Backend>(spatial.backend);
is<'simd' | 'scalar' | 'js'>(spatial.backend);
// @ts-expect-error there may be no reason
is<string>(spatial.fallbackReason);
// @ts-expect-error no such backend
await load({ backend: 'gpu' });
// @ts-expect-error the js backend has no file
await load({ wasm: { js: 'js.wasm' } });
// @ts-expect-error a number is not a file
await load({ wasm: { simd: 1 } });

// The arrays follow the shape and the layout

export const points = spatial.createIndex({ capacity });
export const spheres = spatial.createIndex({ capacity, shape: 'sphere', structure: 'bvh' });
export const boxes = spatial.createIndex({ capacity, shape: 'box', axes: 'xz' });
export const planar = spatial.createIndex({ capacity, layout: 'planar', axes: 'xyz' });

is<Float32Array[]>([points.positions, spheres.radii, boxes.halfSizes, planar.columns.x, planar.columns.z]);
is<Uint32Array>(points.layers);
is<SpatialIndex[]>([points, spheres, boxes, planar]);
const walls = spatial.createIndex({ capacity, shape: 'oriented-box' });
is<Float32Array[]>([
  walls.halfSizes,
  walls.rotations,
  spheres.pairs({ against: walls, contacts: true }).depths,
]);
is<Hits>(planar.withinOrientedBox([0, 0, 0], { x: 1, y: 1, z: 1 }, { x: 0, y: 0, z: 0, w: 1 }));
// @ts-expect-error axis-aligned boxes have no rotations
is<Float32Array>(boxes.rotations);
// @ts-expect-error points have no radii
is<Float32Array>(points.radii);
// @ts-expect-error boxes have no radii
is<Float32Array>(boxes.radii);
// @ts-expect-error spheres have no half-sizes
is<Float32Array>(spheres.halfSizes);
// @ts-expect-error an interleaved index has no columns
is<Float32Array>(points.columns.x);
// @ts-expect-error a flat index has no z
is<Float32Array>(spatial.createIndex({ capacity, layout: 'planar' }).columns.z);
// @ts-expect-error the array is written to, never replaced
points.positions = new Float32Array();

// The options follow the structure

spatial.createIndex({ capacity, structure: 'quadtree', leafSize: 8, looseness: 2, split: 'median', bounds });
spatial.createIndex({ capacity, structure: 'octree', mergeSize: 2, maxDepth: 9, stride: 16, offset: 12 });
spatial.createIndex({ capacity, structure: 'kd-tree', splitAxis: 'cycle' });
spatial.createIndex({ capacity, structure: 'bvh', split: 'sah', margin: 1 });
spatial.createIndex({ capacity, structure: 'grid', cellSize: 4, bounds });
spatial.createIndex({ capacity, structure: 'spatial-hash', cellSize: 4 });
spatial.createIndex({ capacity, structure: 'hierarchical-grid', cellSize: 4 });
declare const chosenInAMenu: Structure;
spatial.createIndex({ capacity, structure: chosenInAMenu });
// @ts-expect-error capacity is required
spatial.createIndex({});
// @ts-expect-error no such structure
spatial.createIndex({ capacity, structure: 'r-tree' });
// @ts-expect-error no such option
spatial.createIndex({ capacity, leafsize: 8 });
// @ts-expect-error only grids have a cell size
spatial.createIndex({ capacity, structure: 'quadtree', cellSize: 4 });
// @ts-expect-error 'auto' has no options
spatial.createIndex({ capacity, cellSize: 4 });
// @ts-expect-error only trees have leaves
spatial.createIndex({ capacity, structure: 'grid', leafSize: 8 });
// @ts-expect-error a hash has no bounds
spatial.createIndex({ capacity, structure: 'spatial-hash', bounds });
// @ts-expect-error only a BVH splits by surface area
spatial.createIndex({ capacity, structure: 'quadtree', split: 'sah' });
// @ts-expect-error a quadtree is flat
spatial.createIndex({ capacity, structure: 'quadtree', axes: 'xyz' });
// @ts-expect-error an octree is not
spatial.createIndex({ capacity, structure: 'octree', axes: 'xy' });
// @ts-expect-error planar arrays have no stride
spatial.createIndex({ capacity, layout: 'planar', stride: 4 });

// Queries and results

is<Hits>(points.nearest({ x: 0, y: 0 }, 1, { out: new Hits(), filter: (id) => id > 0 }));
is<Hits>(planar.withinPlanes(frustumPlanes(new Float32Array(16), { depth: 'webgpu' })));
is<number>(points.closest(new Float32Array(2)));
is<Pairs>(spheres.pairs({ between: [1, 2], out: new Pairs() }));
is<Neighborhoods>(points.neighbors(4, { out: new Neighborhoods() }));
is<number[]>([...boxes.withinBox([0, 0], [1, 1])]);
const hoisted = { between: [1, 2] };
is<[number, number][]>([...spheres.pairs(hoisted)]);
is<Neighborhoods>(spheres.neighbors(1, hoisted));
is<Structure>(points.structure);
is<Cell[]>(points.cells());
is<Stats>(points.stats());
// @ts-expect-error there may be no cell
is<Cell>(points.cellAt([0, 0]));
// @ts-expect-error a point has a y or a z as well
points.closest({ y: 0 });
// @ts-expect-error pairs are not written to Hits
spheres.pairs({ out: new Hits() });
// @ts-expect-error closest returns an id
points.closest([0, 0], { out: new Hits() });
// @ts-expect-error whole-world queries take no filter
points.neighbors(4, { filter: () => true });

// Batches, sums and the tracker

const places = new Float32Array(4);
is<Neighborhoods>(points.withinRadiusEach(places, [1, 2], { mask: new Uint32Array(2), distances: false }));
is<Float32Array>(spheres.sweepEach(places, places, { radius: 1, normals: true }).normals);
is<NeighborSums>(spheres.neighborSums({ pulls: true, values: places, out: new NeighborSums() }));
is<Pairs>(spatial.createTracker().track(spheres.pairs({ against: boxes, contacts: true })).entered);
// @ts-expect-error a batch takes no filter
points.withinRadiusEach(places, 1, { filter: () => true });
// @ts-expect-error sums cannot be tracked
spatial.createTracker().track(spheres.neighborSums());

// Saving and threads

is<Float32Array>(spatial.restore<'sphere'>(spheres.save()).radii);
is<Float32Array | undefined>(spatial.restore(spheres.save().buffer).radii);
is<number>((await load({ threads: 'auto' })).threads);
// @ts-expect-error a number, or 'auto'
await load({ threads: true });
