// The same items in each shape and set of axes, in a few structures, beside some walls.
import type { Axes, IndexOptions, Shape, Spatial, SpatialIndex } from 'nearfield';

export const COUNT = 60;

export interface World {
  index: SpatialIndex;
  walls: SpatialIndex;
  axes: Axes;
  shape: Shape;
  width: number;
  /** Starts the name of a step. Answers depend on nothing else. */
  format: string;
  variant: string;
}

/** Inside ±20, and a different series for each `factor`. */
export function numbers(length: number, factor: number): number[] {
  return Array.from({ length }, (_, i) => (((i + 7) * (i + factor) * factor) % 397) / 10 - 19.85);
}

function create(spatial: Spatial, options: IndexOptions, width: number, factor: number): SpatialIndex {
  const index: SpatialIndex = spatial.createIndex(options);
  const sizeOf = (value: number): number => Math.abs(value) / 6;
  index.radii?.set(numbers(COUNT, 11).map(sizeOf));
  index.halfSizes?.set(numbers(COUNT * width, 13).map(sizeOf));
  index.rotations?.set(numbers(index.rotations.length, 17));
  index.layers.set(Array.from({ length: COUNT }, (_, id) => 1 + (id % 3)));
  index.buildFrom(numbers(COUNT * width, factor));
  return index;
}

export function* everyWorld(spatial: Spatial): Generator<World> {
  for (const axes of ['xy', 'xz', 'xyz'] as const) {
    const width = axes === 'xy' ? 2 : 3;
    for (const shape of ['point', 'sphere', 'box', 'oriented-box'] as const) {
      for (const structure of ['auto', 'bvh', 'grid'] as const) {
        const index = create(spatial, { capacity: COUNT, axes, shape, structure }, width, 31);
        const walls = create(spatial, { capacity: COUNT, axes, shape: 'oriented-box' }, width, 57);
        yield { index, walls, axes, shape, width, format: `${axes} ${shape}`, variant: structure };
      }
    }
  }
}
