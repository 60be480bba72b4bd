// The same items in every structure, with each creation option, shape, set of axes and layout.
import type { Axes, Bounds, IndexOptions, Layout, Shape, Spatial, SpatialIndex, Structure } from 'nearfield';

export const COUNT = 90;
export const CELL_SIZE = 8;

const LAYERS = [1, 2, 3, 1, 4, 0x8000_0000, 1, 6, 0];

/** What a test needs to know of an index's options. */
export interface Setup {
  axes: Axes;
  shape: Shape;
  structure?: Structure;
  layout?: Layout;
  stride?: number;
  offset?: number;
  cellSize?: number;
  bounds?: Bounds;
}

export class World {
  readonly index: SpatialIndex;
  readonly setup: Setup;
  readonly width: number;
  /** Starts the name of a step. Answers depend on nothing else. */
  readonly format: string;
  readonly variant: string;

  constructor(spatial: Spatial, options: IndexOptions & Setup) {
    this.index = spatial.createIndex(options);
    this.setup = options;
    this.width = options.axes === 'xy' ? 2 : 3;
    this.format = `${options.axes} ${options.shape}`;
    this.variant = JSON.stringify(options);
    for (let id = 0; id < COUNT; id++) this.write(id, id);
    this.index.build(COUNT);
  }

  /** The indexed axes out of world x, y, z. */
  at(x: number, y: number, z: number): number[] {
    return { xy: [x, y], xz: [x, z], xyz: [x, y, z] }[this.setup.axes];
  }

  /** Writes item number `seed` into the arrays at `id`. */
  write(id: number, seed: number): void {
    const { index, width } = this;
    const { stride = width, offset = 0 } = this.setup;
    const centre = centreOf(seed);
    for (let axis = 0; axis < width; axis++) {
      const { columns } = index;
      if (columns) [columns.x, columns.y, columns.z][axis]![id] = centre[axis];
      else index.positions[id * stride + offset + axis] = centre[axis];
      if (index.halfSizes) index.halfSizes[id * width + axis] = 0.3 * ((seed + 3 * axis) % 11);
    }
    if (index.radii) index.radii[id] = 0.3 * (seed % 11);
    index.layers[id] = LAYERS[seed % LAYERS.length];
  }
}

/** Inside ±20. Every third item lies on a coarse lattice, which makes ties and piles; the others need rounding. */
export function centreOf(seed: number): [number, number, number] {
  const along = (factor: number) => {
    const draw = ((seed + 7) * (seed + factor) * factor) % 397;
    return seed % 3 === 0 ? 5 * (draw % 5) - 10 : draw / 10 - 19.85;
  };
  return [along(31), along(57), along(101)];
}

function structuresFor(axes: Axes, shape: Shape): (IndexOptions & Setup)[] {
  const items = { capacity: COUNT + 10, axes, shape };
  const bounds: Bounds = { min: [-24, -24, -24], max: { x: 24, y: 24, z: 24 } };
  const orthantTree =
    axes === 'xyz'
      ? ({ ...items, structure: 'octree', axes } as const)
      : ({ ...items, structure: 'quadtree', axes } as const);
  return [
    items,
    { ...items, structure: 'auto' },
    { ...items, structure: 'brute-force' },
    orthantTree,
    { ...orthantTree, split: 'center', leafSize: 4, mergeSize: 1, looseness: 1.5, bounds },
    { ...orthantTree, split: 'median', leafSize: 3, maxDepth: 2 },
    { ...items, structure: 'kd-tree' },
    { ...items, structure: 'kd-tree', splitAxis: 'widest', leafSize: 3 },
    { ...items, structure: 'kd-tree', splitAxis: 'cycle', leafSize: 5 },
    { ...items, structure: 'bvh' },
    { ...items, structure: 'bvh', split: 'median', leafSize: 3 },
    { ...items, structure: 'bvh', split: 'sah', leafSize: 4, margin: 1 },
    { ...items, structure: 'grid' },
    { ...items, structure: 'grid', cellSize: CELL_SIZE, bounds },
    { ...items, structure: 'spatial-hash' },
    { ...items, structure: 'spatial-hash', cellSize: CELL_SIZE },
    { ...items, structure: 'hierarchical-grid' },
    { ...items, structure: 'hierarchical-grid', cellSize: 2 },
  ];
}

const LAYOUTS = [
  {},
  { layout: 'planar' },
  { stride: 16, offset: 12 },
  { layout: 'interleaved', stride: 4 },
] as const;

/** Each entry of `structuresFor` meets every set of axes and every shape once, and the layouts take turns. */
export function* everyWorld(spatial: Spatial): Generator<World> {
  for (const [a, axes] of (['xy', 'xz', 'xyz'] as const).entries()) {
    for (const [s, shape] of (['point', 'sphere', 'box'] as const).entries()) {
      for (const [i, options] of structuresFor(axes, shape).entries()) {
        if ((a + s + i) % 3 === 0)
          yield new World(spatial, { ...options, ...LAYOUTS[(a + i) % LAYOUTS.length] });
      }
    }
  }
}
