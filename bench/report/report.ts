/** The results of a run, as they are kept in results.json. */
import type { Backend } from 'nearfield';
import type { Outcome } from '../harness/task.js';

export interface Table {
  title: string;
  note?: string;
  head: string[];
  rows: string[][];
}

/** One scene's figure in the speed table. */
export interface Speedup {
  row: string;
  scene: string;
  backend: Backend;
  /** The fastest peer's time over ours. */
  ratio: number;
  /** The sum of the two times' spreads. */
  spread: number;
}

/** A target other than a row's. */
export interface Check {
  what: string;
  target: string;
  measured: string;
  met: boolean;
}

export interface HostReport {
  host: string;
  version: string;
  speedups: Speedup[];
  checks: Check[];
  /** What makes the run exit with 1. A missed target does not. */
  failures: string[];
  tables: Table[];
  /** The README's chart, as SVG. */
  chart?: string;
  outcomes: (Outcome & { label: string })[];
}

export interface Report {
  date: string;
  command: string;
  hardware: string;
  versions: Record<string, string>;
  hosts: HostReport[];
}
