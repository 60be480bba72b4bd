/** The items and places that the `hard` suite's cases start from. */
import type { IndexOptions, Spatial, SpatialIndex, Structure } from 'nearfield';
import { ARENA_SIDE } from '../games/survivors.js';
import { SIDE } from '../scenes/motion.js';
import { floats, Random } from '../scenes/random.js';

export const COUNT = 100_000;
export const [MONSTER, PLAYER] = [1, 2];
export const RAY_LENGTH = 40;

type Wall = [x: number, y: number, length: number, angle: number];

/** 2,000 lines across the world at 45°, each cut into walls of at most a length. */
function diagonalPieces(longest: number): Wall[] {
  const lines = Array.from({ length: 2000 }, (_, line) => ((line + 0.5) / 1000 - 1) * SIDE);
  return lines.flatMap((offset) => {
    const width = SIDE - Math.abs(offset);
    const pieces = Math.max(1, Math.ceil((width * Math.SQRT2) / longest));
    return Array.from({ length: pieces }, (_, piece): Wall => {
      const along = SIDE / 2 + ((piece + 0.5) / pieces - 0.5) * width;
      return [along + offset / 2, along - offset / 2, (width * Math.SQRT2) / pieces, Math.PI / 4];
    });
  });
}

/** Makes a case's items. The indexes that it returns are not yet built. */
export class SetUp {
  readonly random = new Random(2024);

  constructor(
    private readonly spatial: Spatial,
    private readonly structure: Structure,
  ) {}

  index(capacity: number, options?: Pick<IndexOptions, 'shape' | 'axes'>): SpatialIndex {
    const structure = this.structure === 'quadtree' && options?.axes === 'xyz' ? 'octree' : this.structure;
    return this.spatial.createIndex({ capacity, structure, ...options });
  }

  spheres(count = COUNT, side = SIDE, shape: 'sphere' | 'point' = 'sphere'): SpatialIndex {
    const index = this.index(count, { shape });
    index.positions.set(floats(2 * count, () => this.random.between(0, side)));
    index.radii?.fill(0.5);
    return index;
  }

  /** 30,000 circles of radius 4 to 8. */
  monsters(): SpatialIndex {
    const index = this.spheres(30_000, ARENA_SIDE);
    index.radii!.set(floats(index.capacity, () => this.random.between(4, 8)));
    return index;
  }

  /** Oriented boxes of thickness 0.1. */
  walls(list: Wall[]): SpatialIndex {
    const index = this.index(list.length, { shape: 'oriented-box' });
    list.forEach(([x, y, length, angle], id) => {
      index.positions.set([x, y], 2 * id);
      index.halfSizes!.set([length / 2, 0.05], 2 * id);
      index.rotations!.set([Math.cos(angle), Math.sin(angle)], 2 * id);
    });
    return index;
  }

  diagonals(longest: number): SpatialIndex {
    return this.walls(diagonalPieces(longest));
  }

  /** The same as capsules. */
  diagonalWalls(longest: number): SpatialIndex {
    const pieces = diagonalPieces(longest);
    const index = this.index(pieces.length, { shape: 'capsule' });
    pieces.forEach(([x, y, length], id) => {
      const half = length / 2 / Math.SQRT2;
      index.vertices!.set([x - half, y - half, x + half, y + half], 4 * id);
    });
    return index;
  }

  places(count: number, side = SIDE): number[][] {
    return Array.from({ length: count }, () => [this.random.between(0, side), this.random.between(0, side)]);
  }

  rays(count: number, side = ARENA_SIDE): { origin: number[]; direction: number[]; middle: number[] }[] {
    return this.places(count, side).map((origin) => {
      const angle = this.random.between(0, 2 * Math.PI);
      const direction = [Math.cos(angle), Math.sin(angle)];
      return { origin, direction, middle: origin.map((it, axis) => it + (direction[axis] * RAY_LENGTH) / 2) };
    });
  }
}
