/** The rows of the speed table. */
import type { Structure } from 'nearfield';
import type { Peer, Task } from './harness/task.js';
import type { SceneName } from './scenes/scene.js';

export interface Row {
  name: string;
  about: string;
  task: Partial<Task> & Pick<Task, 'work'>;
  /** Changes for the scenes that are denser than the uniform one. */
  dense?: Partial<Task>;
  structure: Structure;
  peers: Peer[];
  /** The least that the fastest peer's time over ours should be. */
  target?: number;
}

// A node size is given where one from 4 to 128 beat the library's default. Builds keep the default, since a
// larger node only buys its build time with every later query.
const flatbush = (nodeSize?: number): Peer => ({ library: 'flatbush', nodeSize });
const kdbush = (nodeSize?: number): Peer => ({ library: 'kdbush', nodeSize });
const d3: Peer = { library: 'd3-quadtree' };
const bvh: Peer = { library: 'bvh.js' };

const SOLIDS = { dims: 3, halfSize: [0.5, 2] } satisfies Partial<Task>;

function row(name: string, about: string, target: number, task: Row['task'], ...peers: Peer[]): Row {
  return { name, about, target, task, peers, structure: 'auto' };
}

function on(structure: Structure, general: Row, target: number): Row {
  return { ...general, name: `${general.name}-${structure}`, structure, target };
}

const KNN1000 = row('knn1000', 'the 1,000 nearest', 7, { work: 'nearest', k: 1000, places: 64 }, flatbush());

/** Not in the speed table as it stands, since `'auto'` need not build anything for one query. */
export const BUILD: Row = {
  name: 'build',
  about: 'build, then one box query',
  task: { work: 'build', reach: 16 },
  structure: 'auto',
  peers: [flatbush(), kdbush()],
};

export const ROWS: Row[] = [
  row(
    'frame',
    'all move, then the 1,000 nearest',
    12,
    { work: 'frame', k: 1000 },
    { library: 'heap scan' },
    flatbush(),
  ),
  KNN1000,
  on('quadtree', KNN1000, 6),
  on('bvh', KNN1000, 6),
  row('knn10', 'the 10 nearest', 8, { work: 'nearest', k: 10 }, flatbush(4)),
  row('closest', 'the nearest', 7, { work: 'closest' }, flatbush(8), d3),
  row(
    'knn10-3d',
    'the 10 nearest in 3D',
    15,
    { work: 'nearest', k: 10, dims: 3 },
    { library: 'static-kdtree' },
  ),
  row('radius', 'all within 18', 4, { work: 'radius', reach: 18 }, kdbush(32)),
  row('box', 'all in a 32 × 32 box', 4, { work: 'box', reach: 16 }, flatbush(32), kdbush(16)),
  on('quadtree', BUILD, 6),
  on('grid', BUILD, 12),
  on('kd-tree', BUILD, 2),
  on('bvh', BUILD, 2),
  row('crowd', 'all move, then 8 neighbours each', 15, { work: 'crowd', k: 8 }, flatbush(8)),
  {
    ...row('pairs-points', 'all move, then close pairs', 20, { work: 'pairs', reach: 3 }, kdbush(32)),
    dense: { reach: 0.5 },
  },
  {
    ...row(
      'pairs-boxes',
      '20,000 boxes move, then overlaps',
      10,
      { work: 'pairs', count: 20_000, halfSize: [0.5, 4] },
      { library: 'box-intersect' },
      flatbush(8),
    ),
    dense: { halfSize: [0.1, 0.8] },
  },
  row('churn', '1,000 move, then 100 closest', 8, { work: 'churn', queries: 100, places: 1024 }, d3, {
    library: 'rbush',
  }),
  row('ray', 'all boxes on a ray', 5, { work: 'ray', ...SOLIDS }, bvh),
  row('frustum', 'all boxes in view', 8, { work: 'frustum', places: 64, ...SOLIDS }, bvh),
];

export function rowNamed(name: string): Row {
  return [...ROWS, BUILD].find((it) => it.name === name)!;
}

const DEFAULTS = { count: 100_000, dims: 2, places: 256, queries: 1, k: 1, reach: 0 } satisfies Partial<Task>;

export function taskOf(row: Row, scene: SceneName, changes?: Partial<Task>): Task {
  return { ...DEFAULTS, ...row.task, ...(scene !== 'uniform' && row.dense), scene, ...changes };
}

/** Whether the row passes `sorted: false`, as its peers do not sort. */
export function isUnsorted({ task }: Row): boolean {
  return ['radius', 'box', 'pairs', 'frustum'].includes(task.work);
}
