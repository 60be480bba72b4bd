/** The benchmark's vocabulary. All of it is plain data, so that it can cross to a worker or a browser. */
import type { Backend, Structure } from 'nearfield';
import type { SceneName } from '../scenes/scene.js';

export type Work =
  | 'frame'
  | 'nearest'
  | 'closest'
  | 'radius'
  | 'box'
  | 'build'
  | 'crowd'
  | 'pairs'
  | 'churn'
  | 'ray'
  | 'frustum';

/** What one call has to do. */
export interface Task {
  work: Work;
  scene: SceneName;
  count: number;
  dims: 2 | 3;
  /** How many query points the calls cycle through. */
  places: number;
  /** Queries in one call of `frame` or `churn`. */
  queries: number;
  k: number;
  /** The radius, half the side of the box, or the distance of a pair. */
  reach: number;
  /** Makes the items boxes, with half-sizes in this range. */
  halfSize?: [number, number];
  mask?: number;
  /** Given to the structures that take one. */
  cellSize?: number;
}

export function moves({ work }: Task): boolean {
  return work === 'frame' || work === 'crowd' || work === 'pairs' || work === 'churn';
}

export interface Ours {
  library: 'nearfield';
  backend: Backend;
  structure: Structure;
  /** Asks for sorted results on rows that do not need them. */
  sorted?: boolean;
  /** Reaches the scene through a million single changes instead of a build. */
  aged?: boolean;
}

export interface Peer {
  library:
    | 'flatbush'
    | 'kdbush'
    | 'd3-quadtree'
    | 'rbush'
    | 'static-kdtree'
    | 'box-intersect'
    | 'bvh.js'
    | 'heap scan';
  /** For flatbush and kdbush, where a size other than the default is faster on the row. */
  nodeSize?: number;
}

/** Shown for comparison, and never counted as a peer. */
export type Yardstick = { library: 'tuned scan' } | { library: 'read only'; wasm: number[] };

export type Contender = Ours | Peer | Yardstick;

export function isPeer(contender: Contender): contender is Peer {
  return !['nearfield', 'tuned scan', 'read only'].includes(contender.library);
}

export function nameOf(contender: Contender): string {
  if (isPeer(contender) && contender.nodeSize) return `${contender.library}/${contender.nodeSize}`;
  if (contender.library !== 'nearfield') return contender.library;
  const { backend, structure, sorted, aged } = contender;
  return [backend, structure, sorted && 'sorted', aged && 'aged'].filter(Boolean).join(' ');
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
  contenders: Contender[];
  pace: Pace;
}

/** Times are milliseconds a call. */
export interface Timing {
  contender: Contender;
  /** The median of the rounds' means, so that occasional rebuilds and collections are counted. */
  median: number;
  /** Median absolute deviation of the rounds, as a share of `median`. */
  spread: number;
  rounds: number;
  /** Loading the library and building the index. */
  setup: number;
  first: number;
  /** Of single calls on moving rows, and of passes over all places on the others. */
  p99: number;
  slowest: number;
}

export interface Outcome {
  task: Task;
  timings: Timing[];
  /** One line for each contender whose answers differ. */
  mismatches: string[];
}
