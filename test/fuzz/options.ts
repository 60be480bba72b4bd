import { dimsOf, widthOf, type Format } from '../support/items.js';
import { clampCoordinate } from '../support/questions.js';
import type { Random } from '../support/random.js';
import type { Terrain } from '../support/scenes.js';

export function randomLayout(random: Random, { axes }: Format) {
  const offset = random.int(0, 3);
  const stride = offset + widthOf(axes) + random.int(0, 2);
  return random.pick([{}, {}, { layout: 'planar' }, { stride, offset }]);
}

/** A structure's own options, each left out or set to anything allowed, sensible or not. */
export function randomTuning(random: Random, land: Terrain, structure: string, { axes }: Format) {
  const leafSize = random.pick([1, 2, 3, 4, 5, 8, 16, 33, 100]);
  const [a, b] = [land.place(), land.place()];
  const corner = (choose) => a.slice(0, dimsOf(axes)).map((x, axis) => choose(x, b[axis]));
  const bounds = { min: corner(Math.min), max: corner(Math.max) };
  const length = Math.fround(clampCoordinate(land.size() * random.pick([1, 1, 3, 10, 1e-6, 1e6])));
  const cellSize = length || 1;
  const orthant = [
    { leafSize },
    { leafSize, mergeSize: random.int(0, leafSize - 1) },
    { maxDepth: random.pick([0, 1, 2, 5, 12, 20]) },
    { looseness: random.pick([1, 1.25, 2]) },
    { split: random.pick(['center', 'median']) },
    { bounds },
  ];
  const choices = {
    quadtree: orthant,
    octree: orthant,
    'kd-tree': [{ leafSize }, { splitAxis: random.pick(['widest', 'cycle']) }],
    bvh: [{ leafSize }, { split: random.pick(['median', 'sah']) }, { margin: Math.abs(length) }],
    grid: [{ cellSize }, { bounds }],
    'spatial-hash': [{ cellSize }],
    'hierarchical-grid': [{ cellSize }],
  };
  return Object.assign({}, ...(choices[structure] ?? []).filter(() => random.chance(0.45)));
}
