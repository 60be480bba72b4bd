/** The benchmark's vocabulary. All of it is plain data, so that it can cross to a worker or a browser. */
import type { Backend, Structure } from 'nearfield';
import type { JobClock } from '../contenders/job-clocks.js';
import type { SceneName } from '../scenes/scene.js';

export type LevelWork = 'mesh-build' | 'mesh-ray' | 'mesh-closest' | 'slide';

export type Work =
  | LevelWork
  | 'frame'
  | 'nearest'
  | 'closest'
  | 'radius'
  | 'radius-each'
  | 'box'
  | 'build'
  | 'crowd'
  | 'pairs'
  | 'churn'
  | 'ray'
  | 'frustum'
  | 'sweep'
  | 'sweep-each'
  | 'against'
  | 'survivors'
  | 'interest'
  | 'flock'
  | 'sight'
  | 'objects'
  | 'restore'
  | 'cliff';

/** What one call has to do. */
export interface Task {
  work: Work;
  scene: SceneName;
  count: number;
  dims: 2 | 3;
  /** How many query points the calls cycle through. */
  places: number;
  /** Queries in one call of `churn` or `radius-each`; players on `interest`; walls on `against`; movers on `slide`; replacements on `objects`. */
  queries: number;
  k: number;
  /** The radius, half the side of the box, the length of a sweep, or the distance of a pair. */
  reach: number;
  /** Makes the items boxes, with half-sizes in this range. */
  halfSize?: [number, number];
  /** Gives those boxes a rotation each. */
  isOriented?: boolean;
  /** Makes the items circles, with radii in this range. */
  radius?: [number, number];
  /** Leaves nearfield's results sorted, as they are by default. */
  sorted?: boolean;
  /** Has nearfield play a game by its batches, sums and tracker, and not by one call for each question. */
  batched?: boolean;
  /** For a BVH. */
  split?: 'median' | 'sah';
  /** The name of a case in the `hard` suite. */
  cliff?: string;
}

export function isOnLevel(work: Work): work is LevelWork {
  return work === 'slide' || work.startsWith('mesh');
}

export function isGame({ work }: Pick<Task, 'work'>): boolean {
  return work === 'survivors' || work === 'interest' || work === 'flock' || work === 'objects';
}

/** On `against` and `radius-each`, the wall or the row is numbered after the items. */
export function findsPairs({ work }: Task): boolean {
  return work === 'pairs' || work === 'against' || work === 'radius-each';
}

export function moves(task: Task): boolean {
  return (
    ['frame', 'crowd', 'churn', 'sweep-each', 'sight'].includes(task.work) || findsPairs(task) || isGame(task)
  );
}

export interface Ours {
  library: 'nearfield';
  backend: Backend;
  structure: Structure;
  /** Asks for sorted results on rows that do not need them. */
  sorted?: boolean;
  threads?: number;
  /** Times only some of each call. */
  clock?: JobClock;
  /** Has a second worker do the same work at the same time. */
  hasTwin?: boolean;
  /** On `restore`, builds instead: the index that it has, or a new one from copies of the arrays. */
  builds?: 'again' | 'anew';
  /** Reaches the scene through a million single changes instead of a build. */
  aged?: boolean;
  /** Is the build of the checkout given to `--against`. */
  other?: boolean;
  /** In the `hard` suite, a control is timed but not checked, and a check only gives answers to compare with. */
  role?: 'control' | 'check';
}

export interface Peer {
  library:
    | 'flatbush'
    | 'kdbush'
    | 'd3-quadtree'
    | 'static-kdtree'
    | 'bvh.js'
    | 'detect-collisions'
    | 'three-mesh-bvh'
    | 'Rapier'
    | 'filtered closest'
    | 'heap scan'
    | 'tuned scan'
    | 'grid';
  /** The node size of flatbush, kdbush or three-mesh-bvh, the grid's cell size, or the padding of detect-collisions. */
  size?: number;
}

export type Contender = Ours | Peer;

export function isOther(contender: Contender): boolean {
  return contender.library === 'nearfield' && contender.other === true;
}

export function roleOf(contender: Contender): Ours['role'] {
  return contender.library === 'nearfield' ? contender.role : undefined;
}

export function nameOf(contender: Contender): string {
  if (contender.library !== 'nearfield') return [contender.library, contender.size].filter(Boolean).join('/');
  const { backend, structure, sorted, aged, other, role, threads, clock, builds } = contender;
  return [
    other && 'other',
    backend,
    structure,
    sorted && 'sorted',
    aged && 'aged',
    threads && `${threads} threads`,
    clock && `${clock} time`,
    builds && `built ${builds}`,
    role,
  ]
    .filter(Boolean)
    .join(' ');
}

/** How long to measure each contender. */
export interface Pace {
  warmUpMs: number;
  rounds: number;
  roundMs: number;
  /** A contender whose one pass outlasts `roundMs` sits rounds out, but runs at least this many. */
  leastRounds: number;
}

/** One task, run by several contenders in turn. */
export interface Trial {
  task: Task;
  /** The first is nearfield. Another checkout's build comes right after the one that it is compared with. */
  contenders: Contender[];
  /** Without one, the contenders only answer. */
  pace?: Pace;
  /** Times by the processor's clock, which stops while other programs run. Node only. */
  cpuTime?: boolean;
}

/** Times are milliseconds a call. */
export interface Timing {
  contender: Contender;
  /** The median of the rounds' means, so that occasional rebuilds and collections are counted. */
  median: number;
  /** Median absolute deviation of the rounds, as a share of `median`. */
  spread: number;
  /** The mean of each round. */
  rounds: number[];
  /** The 99th percentile of the passes over their median. */
  tail: number;
}

export interface Outcome {
  task: Task;
  timings: Timing[];
  /** One line for each contender whose answers differ. */
  mismatches: string[];
}
