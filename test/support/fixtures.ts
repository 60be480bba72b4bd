import { released } from './backends.js';
import { dimsOf, indexOf, item, type Item } from './items.js';
import { Random, times } from './random.js';
import { randomItems, terrain, type TerrainName } from './scenes.js';

/** A built index on the default backend. */
export const built = (options: object, items: Item[]) => indexOf(released.simd, options, items);

/** Items at (0, 0), (1, 0), (2, 0), … */
export const row = (count: number, size = 0) => times(count, (i) => item([i, 0], size));

/** `side` by `side` items a unit apart, in row order. */
export const lattice = (side: number, size = 0) =>
  times(side * side, (i) => item([i % side, Math.floor(i / side)], size));

/** Seeded items, all on the default layer. */
export function scene(name: TerrainName, count: number, axes = 'xy', seed = 1) {
  const random = new Random(seed);
  return randomItems(random, terrain(name, random, dimsOf(axes)), count).map((it) => ({ ...it, layers: 1 }));
}

export const idsOf = (result: { ids: Uint32Array }) => [...result.ids];
export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
export const leavesOf = (index) => index.cells().filter((cell) => cell.leaf);
export const sidesOf = ({ min, max }) => [...min].map((low, axis) => max[axis] - low);
export const holds = ({ min, max }, point) => [...point].every((x, axis) => min[axis] <= x && x <= max[axis]);

/** Moves one item of a tightly packed index and says so. */
export function moveTo(index, id: number, centre: number[]) {
  index.positions.set(centre, id * centre.length);
  index.update(id);
}
