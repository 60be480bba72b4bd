// The dimensions that tests cross.
import type { Axes, Backend, Shape, Structure } from 'nearfield';

export const BACKENDS: Backend[] = ['simd', 'scalar', 'js'];
export const AXES: Axes[] = ['xy', 'xz', 'xyz'];
/** The shapes whose distances to each other the oracle has to the bit. */
export const UNTURNED_SHAPES: Shape[] = ['point', 'sphere', 'box'];
export const SHAPES: Shape[] = [...UNTURNED_SHAPES, 'oriented-box'];
export const VERTEX_SHAPES: Shape[] = ['capsule', 'triangle'];

/** A `distance` for `pairs` that the oracle can judge. */
export const pairDistance = (shape: Shape, distance: number) => (shape === 'oriented-box' ? 0 : distance);

export const GRIDS: Structure[] = ['grid', 'spatial-hash', 'hierarchical-grid'];

export const orthantTree = (axes: Axes): Structure => (axes === 'xyz' ? 'octree' : 'quadtree');
export const treesFor = (axes: Axes): Structure[] => [orthantTree(axes), 'kd-tree', 'bvh'];

/** The structures that promise to prune. */
export const partitionsFor = (axes: Axes) => [...treesFor(axes), ...GRIDS];

export const structuresFor = (axes: Axes): Structure[] => ['auto', 'brute-force', ...partitionsFor(axes)];

/** Every structure with its defaults, and once more for each other way of building it. */
export const variantsFor = (axes: Axes) => [
  ...structuresFor(axes).map((structure) => ({ structure })),
  { structure: orthantTree(axes), split: 'median' },
  { structure: orthantTree(axes), looseness: 1.5, leafSize: 3 },
  { structure: 'kd-tree', splitAxis: 'cycle', leafSize: 5 },
  { structure: 'bvh', split: 'sah', margin: 2 },
];

export const nameOf = (options: object) =>
  Object.entries(options)
    .map(([key, value]) => (typeof value === 'string' ? value : `${key} ${JSON.stringify(value)}`))
    .join(', ');

/** Every combination of the listed values, as objects. */
export function cross(dimensions: Record<string, readonly unknown[]>) {
  return Object.entries(dimensions).reduce(
    (rows, [key, values]) => rows.flatMap((row) => values.map((value) => ({ ...row, [key]: value }))),
    [{}],
  );
}
