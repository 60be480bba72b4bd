/** What a suite works with: the filters, a way to measure, and a report to add to. */
import type { Backend, Structure } from 'nearfield';
import {
  isPeer,
  nameOf,
  type Contender,
  type Outcome,
  type Ours,
  type Pace,
  type Task,
  type Timing,
} from './harness/task.js';
import type { Host } from './hosts/host.js';
import { STRUCTURES, type Options } from './options.js';
import { duration } from './report/format.js';
import type { HostReport } from './report/report.js';
import type { Row } from './rows.js';
import type { SceneName } from './scenes/scene.js';

const PACES = {
  /** For the figures that have targets. */
  careful: { warmUpMs: 160, rounds: 15, roundMs: 14, leastRounds: 3 },
  /** For wide tables. */
  brisk: { warmUpMs: 70, rounds: 7, roundMs: 8, leastRounds: 2 },
  /** For suites of many trials. */
  survey: { warmUpMs: 60, rounds: 5, roundMs: 5, leastRounds: 1 },
  /** For enough frames to have a 99th percentile. */
  long: { warmUpMs: 160, rounds: 15, roundMs: 70, leastRounds: 15 },
} satisfies Record<string, Pace>;

function hasten({ warmUpMs, rounds, roundMs }: Pace): Pace {
  return { warmUpMs: warmUpMs / 3, rounds: Math.ceil(rounds / 3), roundMs: roundMs / 2, leastRounds: 1 };
}

export const SYNTHETIC: SceneName[] = ['uniform', 'clustered'];
export const EVERYDAY: SceneName[] = [...SYNTHETIC, 'coast'];

export function fits(structure: Structure, dims = 2): boolean {
  return structure !== (dims === 2 ? 'octree' : 'quadtree');
}

export function ours(backend: Backend, structure: Structure, extra?: Partial<Ours>): Ours {
  return { library: 'nearfield', backend, structure, ...extra };
}

export function timingOf({ timings }: Outcome, contender: Contender): Timing {
  return timings.find((timing) => nameOf(timing.contender) === nameOf(contender))!;
}

export function fastestPeer({ timings }: Outcome): Timing {
  return timings.filter(({ contender }) => isPeer(contender)).sort((a, b) => a.median - b.median)[0];
}

export class Session {
  readonly report: HostReport;

  constructor(
    readonly options: Options,
    private readonly host: Host,
  ) {
    const { name, version } = host;
    this.report = { host: name, version, speedups: [], checks: [], tables: [], charts: [], outcomes: [] };
  }

  rows<R extends Pick<Row, 'name'>>(offered: R[]): R[] {
    return offered.filter((row) => this.options.rows?.includes(row.name) ?? true);
  }

  /** Those of the `allowed` scenes that were asked for, or else the `usual` ones. */
  scenes(usual: SceneName[], allowed = EVERYDAY): SceneName[] {
    return this.options.scenes?.filter((scene) => allowed.includes(scene)) ?? usual;
  }

  structures(dims?: number, usual = STRUCTURES): Structure[] {
    return (this.options.structures ?? usual).filter((structure) => fits(structure, dims));
  }

  /** The row on each structure that was asked for. One that names its structure runs on no other. */
  variants(row: Row): Row[] {
    return this.structures(row.task.dims, [row.structure]).flatMap((structure) => {
      if (structure === row.structure) return row;
      return row.structure === 'auto'
        ? { ...row, name: `${row.name}-${structure}`, structure, target: undefined }
        : [];
    });
  }

  /** nearfield comes first among the `contenders`: the others are checked against it. */
  async measure(
    label: string,
    task: Task,
    contenders: Contender[],
    pace: keyof typeof PACES,
  ): Promise<Outcome> {
    const outcome = await this.host.run({
      task,
      contenders,
      pace: this.options.quick ? hasten(PACES[pace]) : PACES[pace],
    });
    this.report.outcomes.push({ label, ...outcome });
    const times = outcome.timings.map(({ contender, median }) => `${nameOf(contender)} ${duration(median)}`);
    this.progress(`${label}, ${task.scene}: ${times.join(', ')}`);
    for (const mismatch of outcome.mismatches) this.progress(`ANSWERS DIFFER: ${mismatch}`);
    return outcome;
  }

  progress(line: string): void {
    console.error(`${process.uptime().toFixed(0).padStart(4)} s  ${this.host.name}  ${line}`);
  }
}
