// `createWalls` and `createMesh`: filling an index from a level as its editor or its renderer has it.

import { Config, MOST_ITEMS } from '../check/config.js';
import { readLines } from '../check/lines.js';
import { Mesh } from '../check/mesh.js';
import { checkFlag } from '../check/arguments.js';
import { LARGEST, SIZE, checkKeys, checkNumber, checkObject, refuseRange } from '../check/refuse.js';
import type { IndexOptions, Line, MeshOptions, WallOptions } from '../types/creation.js';
import { type ItemSet, STATE } from './item-set.js';

type Create<T> = (config: Config) => T;

/** The caller's numbers have all been read by now, so only a want of memory or a worker can fail. */
function filled<T extends ItemSet>(index: T, fill: (index: T) => void): T {
  try {
    fill(index);
    return index;
  } catch (error) {
    index.dispose();
    throw error;
  }
}

export function createWalls<T extends ItemSet>(
  create: Create<T>,
  lines: ArrayLike<Line>,
  options: WallOptions = {},
): T {
  checkObject('options', options);
  checkKeys(options, ['closed', 'radius', 'axes', 'structure'], 'createWalls');
  const { closed, radius = 0, axes, structure } = options;
  checkNumber('radius', radius, 0, LARGEST, SIZE);
  const configOf = (capacity: number): Config =>
    new Config({ capacity, shape: 'capsule', axes, structure } as IndexOptions);
  const walls = readLines(lines, checkFlag('closed', closed), configOf(0));
  return filled(create(configOf(walls.lines.length)), (index) => {
    index.vertices!.set(walls.vertices);
    index.radii!.fill(radius);
    index[STATE].readable().lines.set(walls.lines);
    index.build(walls.ids);
  });
}

export function createMesh<T extends ItemSet>(
  create: Create<T>,
  vertices: ArrayLike<number>,
  indices?: ArrayLike<number> | null,
  options: MeshOptions = {},
): T {
  checkObject('options', options);
  checkKeys(options, ['axes', 'structure', 'stride', 'offset', 'matrix'], 'createMesh');
  const { structure, axes = structure === 'quadtree' ? 'xy' : 'xyz' } = options;
  const configOf = (capacity: number): Config =>
    new Config({ capacity, shape: 'triangle', axes, structure } as IndexOptions);
  const mesh = new Mesh(vertices, indices ?? undefined, options, configOf(0));
  if (mesh.count > MOST_ITEMS) refuseRange('the count of triangles', mesh.count, `at most ${MOST_ITEMS}`);
  mesh.read();
  return filled(create(configOf(mesh.count)), (index) => {
    mesh.copyTo(index.vertices!);
    index.build(mesh.count);
  });
}
