/** The rows of the speed table, with their peers and targets. */
import type { Backend, Structure } from 'nearfield';
import type { Peer, Task } from './harness/task.js';
import type { SceneName } from './scenes/scene.js';

/** One line of the table: the fastest of these peers, and the least that its time over ours should be. */
export interface Rival {
  peers: Peer[];
  /** In their place, on the scenes that are denser than the uniform one. */
  densePeers?: Peer[];
  targets: Partial<Record<Backend, number>>;
}

export interface Row {
  name: string;
  task: Partial<Task> & Pick<Task, 'work'>;
  /** Changes for the scenes that are denser than the uniform one. */
  dense?: Partial<Task>;
  structure: Structure;
  /** `--baseline` follows the first. */
  rivals: Rival[];
}

// A node size is given where one from 4 to 128 beat the library's default. Builds keep the default, since a
// larger node only buys its build time with every later query.
const flatbush = (size?: number): Peer => ({ library: 'flatbush', size });
const kdbush = (size?: number): Peer => ({ library: 'kdbush', size });
const d3: Peer = { library: 'd3-quadtree' };
const bvh: Peer = { library: 'bvh.js' };
const detectCollisions = (size: number): Peer => ({ library: 'detect-collisions', size });
const meshBvh = (size?: number): Peer => ({ library: 'three-mesh-bvh', size });
const rapier: Peer = { library: 'Rapier' };
const heapScan: Peer = { library: 'heap scan' };
const tunedScan: Peer = { library: 'tuned scan' };

function beat(targets: Rival['targets'], ...peers: Peer[]): Rival {
  return { peers, targets };
}

/** The hand-written grid runs with each of these cell sizes, and the fastest counts. */
function beatGrid(simd: number, sizes: number[], denseSizes = sizes): Rival {
  const grids = (cells: number[]): Peer[] => cells.map((size) => ({ library: 'grid', size }));
  return { peers: grids(sizes), densePeers: grids(denseSizes), targets: { simd } };
}

function row(name: string, task: Row['task'], ...rivals: Rival[]): Row {
  return { name, task, structure: 'auto', rivals };
}

function on(structure: Structure, name: string, task: Row['task'], ...rivals: Rival[]): Row {
  return { name: `${name}-${structure}`, task, structure, rivals };
}

const FRAME: Row['task'] = { work: 'frame', k: 1000 };
const KNN1000: Row['task'] = { work: 'nearest', k: 1000, places: 64 };
const BUILD: Row['task'] = { work: 'build', reach: 16 };
const SURVIVORS: Row['task'] = { work: 'survivors', scene: 'arena', count: 30_000 };
const INTEREST: Row['task'] = { work: 'interest', scene: 'server', queries: 2000, reach: 500 };
const SOLIDS: Partial<Task> = { dims: 3, halfSize: [0.5, 2] };

export const ROWS: Row[] = [
  row('frame', FRAME, beat({ simd: 12, js: 1.3 }, heapScan, flatbush()), beat({}, tunedScan)),
  row('knn1000', KNN1000, beat({ simd: 10, js: 1 }, flatbush())),
  on('quadtree', 'knn1000', KNN1000, beat({ simd: 6, js: 1 }, flatbush())),
  on('bvh', 'knn1000', KNN1000, beat({ simd: 6, js: 1 }, flatbush())),
  row('knn10', { work: 'nearest', k: 10 }, beat({ simd: 10, js: 1 }, flatbush(4))),
  row('closest', { work: 'closest' }, beat({ simd: 10, js: 1 }, flatbush(8), d3)),
  row(
    'knn10-3d',
    { work: 'nearest', k: 10, dims: 3 },
    beat({ simd: 15, js: 1 }, { library: 'static-kdtree' }),
  ),
  row('radius', { work: 'radius', reach: 18 }, beat({ simd: 5 }, kdbush(32))),
  row('box', { work: 'box', reach: 16 }, beat({ simd: 4 }, flatbush(32))),
  on('quadtree', 'build', BUILD, beat({ simd: 6, js: 1.3 }, flatbush())),
  on('grid', 'build', BUILD, beat({ simd: 12 }, flatbush())),
  on('kd-tree', 'build', BUILD, beat({ simd: 3.5 }, flatbush())),
  on('bvh', 'build', BUILD, beat({ simd: 3.5 }, flatbush())),
  row('crowd', { work: 'crowd', k: 8 }, beat({ simd: 15 }, flatbush(8)), beatGrid(5, [3, 4, 5], [1, 1.5, 2])),
  {
    ...row(
      'pairs-points',
      { work: 'pairs', reach: 3 },
      beat({ simd: 20 }, kdbush(32)),
      beatGrid(5, [3, 4, 5], [0.7, 1, 1.4]),
    ),
    dense: { reach: 0.5 },
  },
  {
    ...row('pairs-dense', { work: 'pairs', reach: 8 }, beatGrid(4.5, [8, 10], [1, 1.2, 1.5])),
    dense: { reach: 1 },
  },
  {
    ...row('pairs-sorted', { work: 'pairs', reach: 5, sorted: true }, beatGrid(2.5, [5, 6.5], [1, 1.2, 1.5])),
    dense: { reach: 1 },
  },
  {
    ...row(
      'pairs-boxes',
      { work: 'pairs', count: 20_000, halfSize: [0.5, 4] },
      beat({ simd: 10 }, flatbush(8)),
    ),
    dense: { halfSize: [0.1, 0.8] },
  },
  {
    ...row(
      'pairs-oriented',
      { work: 'pairs', count: 20_000, halfSize: [0.5, 4], isOriented: true },
      beat({ simd: 3 }, flatbush(8)),
      beat({ simd: 3 }, detectCollisions(0), detectCollisions(2)),
    ),
    dense: { halfSize: [0.1, 0.8] },
  },
  {
    ...row(
      'against',
      { work: 'against', radius: [0.5, 2], queries: 2000, reach: 10 },
      beat({ simd: 3 }, flatbush(8)),
      beatGrid(3, [4, 6, 9], [1, 2, 3]),
    ),
    dense: { radius: [0.1, 0.4], reach: 2 },
  },
  {
    ...row(
      'sweep',
      { work: 'sweep', radius: [0.5, 2], reach: 40 },
      beat({ simd: 3 }, flatbush(8), flatbush(16)),
      beatGrid(3, [4, 6, 9], [1, 2, 3]),
      beat({}, rapier),
    ),
    dense: { radius: [0.1, 0.4], reach: 8 },
  },
  row('churn', { work: 'churn', queries: 100, places: 1024 }, beat({ simd: 10 }, d3)),
  row('ray', { work: 'ray', ...SOLIDS }, beat({ simd: 5 }, bvh), beat({}, rapier)),
  row('frustum', { work: 'frustum', places: 64, ...SOLIDS }, beat({ simd: 8 }, bvh)),
  row('survivors-simple', SURVIVORS, beatGrid(1.3, [16, 20, 24, 32])),
  row('interest-simple', INTEREST, beatGrid(1.3, [80, 125, 250])),
  {
    ...row(
      'radius-each',
      { work: 'radius-each', queries: 2000, places: 2000, reach: 18 },
      beatGrid(3.5, [5, 9, 18], [1.5, 2.5, 5]),
    ),
    dense: { reach: 5 },
  },
  row('survivors', { ...SURVIVORS, batched: true }, beatGrid(2.5, [16, 20, 24, 32])),
  row('interest', { ...INTEREST, batched: true }, beatGrid(3.2, [80, 125, 250])),
  row(
    'flock',
    { work: 'flock', scene: 'sky', count: 50_000, dims: 3, reach: 10, batched: true },
    beatGrid(3.5, [10, 12]),
  ),
];

const MESH: Partial<Task> = { scene: 'terrain', dims: 3, places: 10_000 };
const TUNED_MESH_BVHS = [1, 4, 10].map(meshBvh);

export const SIGHT_ROW = row(
  'sight',
  { work: 'sight', scene: 'battle', count: 20_000, reach: 32 },
  beatGrid(3, [6, 8, 12, 16, 24]),
  beat({ simd: 4 }, { library: 'filtered closest' }),
);

/** For the `levels` suite. */
export const LEVEL_ROWS: Row[] = [
  row('mesh-build', { ...MESH, work: 'mesh-build', places: 1 }, beat({ simd: 3 }, meshBvh())),
  row('mesh-ray', { ...MESH, work: 'mesh-ray' }, beat({ simd: 4 }, ...TUNED_MESH_BVHS, rapier)),
  row('mesh-closest', { ...MESH, work: 'mesh-closest' }, beat({ simd: 5 }, ...TUNED_MESH_BVHS)),
  row(
    'slide-3d',
    { ...MESH, work: 'slide', places: 1, queries: 2000 },
    beat({ simd: 3 }, ...TUNED_MESH_BVHS),
    beat({ simd: 10 }, rapier),
  ),
  row(
    'slide-2d',
    { work: 'slide', scene: 'pillars', count: 20_000, places: 1, queries: 10_000 },
    beatGrid(3, [2, 4, 8]),
  ),
  SIGHT_ROW,
  row(
    'objects',
    { work: 'objects', scene: 'swarm', count: 10_000, queries: 50 },
    beat({ simd: 25 }, ...[0, 2, 4, 8].map(detectCollisions)),
    beatGrid(1.5, [7, 10, 14]),
  ),
];

/** For the `structures` suite. The speed table leaves it out, since `'auto'` builds nothing for one query. */
export const BUILD_ROW = row('build', BUILD, beat({}, flatbush()));

/** For the `threads` suite. They have no peers. */
export const THREAD_ROWS = {
  sweeps: {
    ...row('sweep-each', { work: 'sweep-each', radius: [0.5, 2], reach: 40, places: 20_000 }),
    dense: rowNamed('sweep').dense,
  },
  million: row('frame-million', { ...FRAME, count: 1_000_000 }),
  /** About 200 µs on one thread. */
  small: { ...row('pairs-small', { work: 'pairs', count: 10_000, reach: 10 }), dense: { reach: 1.5 } },
  /** Too small to share. */
  tiny: { ...row('pairs-tiny', { work: 'pairs', count: 1000, reach: 30 }), dense: { reach: 5 } },
};

/** For the `saving` suite. */
export const RESTORE_ROWS = (['median', 'sah'] as const).map((split): Row => ({
  ...row(`restore-${split}`, { work: 'restore', ...SOLIDS, count: 500_000, split }),
  structure: 'bvh',
}));

export function rowNamed(name: string): Row {
  return ROWS.find((it) => it.name === name)!;
}

const DEFAULTS = { count: 100_000, dims: 2, places: 256, queries: 1, k: 1, reach: 0 } satisfies Partial<Task>;

export function taskOf(row: Row, scene: SceneName, changes?: Partial<Task>): Task {
  return { ...DEFAULTS, ...row.task, ...(scene !== 'uniform' && row.dense), scene, ...changes };
}

export function peersOn({ peers, densePeers = peers }: Rival, scene: SceneName): Peer[] {
  return scene === 'uniform' ? peers : densePeers;
}

export function peersOf(row: Row, scene: SceneName): Peer[] {
  return row.rivals.flatMap((rival) => peersOn(rival, scene));
}

/** Whether the row passes `sorted: false`, as its peers do not sort. */
export function isUnsorted({ task }: Row): boolean {
  return !task.sorted && ['radius', 'radius-each', 'box', 'pairs', 'against', 'frustum'].includes(task.work);
}
