import type { Axes, Shape } from 'nearfield';
import type { Vector } from './geometry.js';

/** An item over the indexed axes. An index reads whichever size fits its shape. */
export interface Item {
  centre: Vector;
  radius: number;
  halfSize: Vector;
  rotation: Vector;
  layers: number;
  /** Three. Without them a capsule or a triangle is made from the other numbers. */
  vertices?: Vector[];
}

/** The creation options that decide where an item's numbers lie. */
export interface Format {
  axes: Axes;
  shape: Shape;
  layout?: 'interleaved' | 'planar';
  stride?: number;
  offset?: number;
}

const WORLD_AXES = { xy: [0, 1], xz: [0, 2], xyz: [0, 1, 2] };

export const dimsOf = (axes: Axes) => WORLD_AXES[axes].length;
export const widthOf = (axes: Axes) => (axes === 'xy' ? 2 : 3);

/** The indexed axes out of world x, y, z. */
export const project = (axes: Axes, world: ArrayLike<number>, start = 0) =>
  WORLD_AXES[axes].map((axis) => world[start + axis]);

/** The `width` stored numbers for a vector. The y of `'xz'` must be ignored, so it defaults to poison. */
export const widen = (axes: Axes, vector: Vector, y = NaN) =>
  axes === 'xz' ? [vector[0], y, vector[1]] : vector;

export function item(centre: Vector, size: number | Vector = 0, layers = 1): Item {
  const halfSize = typeof size === 'number' ? centre.map(() => size) : size;
  return {
    centre,
    radius: halfSize[0],
    halfSize,
    rotation: centre.length === 2 ? [1, 0] : [0, 0, 0, 1],
    layers,
  };
}

/** An item as a capsule or a triangle. One that has no vertices starts at its centre, and about half of those have no radius. */
export function verticesOf(shape: Shape, { centre, radius, halfSize, rotation, vertices }: Item) {
  const cornerAt = (turn: number) =>
    centre.map((x, axis) => {
      const step =
        2 *
        halfSize[(axis + turn) % centre.length] *
        Math.sign(rotation[(axis + 2 * turn + turn * axis) % rotation.length]);
      return Math.max(-1e18, Math.min(x + step, 1e18));
    });
  return {
    vertices: (vertices ?? [centre, cornerAt(0), cornerAt(1)]).slice(0, shape === 'capsule' ? 2 : 3),
    radius: shape === 'capsule' && rotation[0] > 0 ? radius / 2 : 0,
  };
}

/** Writes an item into an index's arrays, without telling the index. */
export function write(index, format: Format, id: number, it: Item) {
  const { centre, radius, halfSize, rotation, layers } = it;
  const { axes, shape, layout, stride = widthOf(axes), offset = 0 } = format;
  const { positions, capacity } = index;
  index.layers[id] = layers;
  if (index.vertices) {
    const { vertices, radius } = verticesOf(shape, it);
    const numbers = vertices.flatMap((vertex) => widen(axes, vertex));
    index.vertices.set(numbers, id * numbers.length);
    index.radii?.set([radius], id);
    return;
  }
  const stored = widen(axes, centre);
  for (let axis = 0; axis < stored.length; axis++) {
    positions[layout === 'planar' ? axis * capacity + id : id * stride + offset + axis] = stored[axis];
  }
  if (shape === 'sphere') index.radii[id] = radius;
  index.halfSizes?.set(widen(axes, halfSize), id * stored.length);
  index.rotations?.set(rotation, id * rotation.length);
}

/** The `load` of each index that `createIndex` below has made. */
export const loadOf = new WeakMap();

export function createIndex(spatial, options) {
  const index = spatial.createIndex(options);
  loadOf.set(index, spatial);
  return index;
}

/** A built index whose ids are the places of `items`. */
export function indexOf(spatial, options, items: Item[]) {
  const format = { axes: 'xy', shape: 'point', ...options };
  const index = createIndex(spatial, { capacity: items.length, ...format });
  items.forEach((it, id) => write(index, format, id, it));
  index.build(items.length);
  return index;
}
