/** What a suite works with: the filters, a way to measure, and a report to add to. */
import type { Backend, Structure } from 'nearfield';
import { geometricMean } from './harness/geometric-mean.js';
import {
  nameOf,
  roleOf,
  type Contender,
  type Outcome,
  type Ours,
  type Pace,
  type Task,
  type Timing,
} from './harness/task.js';
import type { Host } from './hosts/host.js';
import { STRUCTURES, type Options } from './options.js';
import { duration, times } from './report/format.js';
import type { HostReport } from './report/report.js';
import type { Row } from './rows.js';
import type { SceneName } from './scenes/scene.js';

const PACES = {
  /** For the figures that have targets. */
  careful: { warmUpMs: 160, rounds: 15, roundMs: 14, leastRounds: 3 },
  /** For enough of a game's frames to have a 99th percentile. */
  long: { warmUpMs: 600, rounds: 20, roundMs: 70, leastRounds: 20 },
  /** For wide tables. */
  brisk: { warmUpMs: 70, rounds: 7, roundMs: 8, leastRounds: 2 },
  /** For comparing two builds. Short rounds lie close in time, so a busy moment falls on both or spoils few. */
  paired: { warmUpMs: 200, rounds: 48, roundMs: 4, leastRounds: 8 },
} satisfies Record<string, Pace>;

function hasten({ warmUpMs, rounds, roundMs, leastRounds }: Pace): Pace {
  return {
    warmUpMs: warmUpMs / 3,
    rounds: Math.ceil(rounds / 3),
    roundMs: roundMs / 2,
    leastRounds: Math.ceil(leastRounds / 4),
  };
}

/** A tenth of the items, unless the call is to be shared: a small one would stay on one thread. */
function shrink(task: Task, contenders: Contender[]): Task {
  const isShared = contenders.some((it) => it.library === 'nearfield' && it.threads);
  return isShared ? task : { ...task, count: Math.ceil(task.count / 10) };
}

export function ours(backend: Backend, structure: Structure, extra?: Partial<Ours>): Ours {
  return { library: 'nearfield', backend, structure, ...extra };
}

export function timingOf({ timings }: Outcome, contender: Contender): Timing {
  return timings.find((timing) => nameOf(timing.contender) === nameOf(contender))!;
}

export class Session {
  readonly report: HostReport;

  constructor(
    readonly options: Options,
    private readonly host: Host,
  ) {
    const { name, version } = host;
    this.report = { host: name, version, speedups: [], checks: [], failures: [], tables: [], outcomes: [] };
  }

  rows<R extends Pick<Row, 'name'>>(offered: R[]): R[] {
    return offered.filter((row) => this.options.rows?.includes(row.name) ?? true);
  }

  /** A game or a level has a scene of its own. The other rows run on any of the rest. */
  scenes({ task }: Row, asked = this.options.scenes): SceneName[] {
    if (task.scene) return !asked || asked.includes(task.scene) ? [task.scene] : [];
    return (
      asked?.filter(
        (scene) => !['arena', 'server', 'sky', 'terrain', 'pillars', 'battle', 'swarm'].includes(scene),
      ) ?? ['uniform', 'clustered']
    );
  }

  structures(dims = 2, usual = STRUCTURES): Structure[] {
    return (this.options.structures ?? usual).filter((it) => it !== (dims === 2 ? 'octree' : 'quadtree'));
  }

  /** The row on each structure that was asked for. One that names its structure runs on no other. */
  variants(row: Row): Row[] {
    return this.structures(row.task.dims, [row.structure]).flatMap((structure) => {
      if (structure === row.structure) return row;
      // A collection takes no structure.
      if (row.structure !== 'auto' || row.task.work === 'objects') return [];
      const rivals = row.rivals.map((rival) => ({ ...rival, targets: {} }));
      return { ...row, name: `${row.name}-${structure}`, structure, rivals };
    });
  }

  /** nearfield comes first among the `contenders`: the others are checked against it. */
  async measure(
    label: string,
    task: Task,
    contenders: Contender[],
    pace: keyof typeof PACES,
  ): Promise<Outcome> {
    const { check, quick, cpuTime } = this.options;
    const outcome = await this.host.run(
      check
        ? { task: shrink(task, contenders), contenders }
        : { task, contenders, cpuTime, pace: quick ? hasten(PACES[pace]) : PACES[pace] },
    );
    this.report.outcomes.push({ label, ...outcome });
    const medians = outcome.timings
      .filter(({ contender }) => roleOf(contender) !== 'check')
      .map(({ contender, median }) => `${nameOf(contender)} ${duration(median)}`);
    this.progress(`${label}, ${task.scene}: ${check ? `${contenders.length} answered` : medians.join(', ')}`);
    for (const mismatch of outcome.mismatches) {
      this.progress(`ANSWERS DIFFER: ${mismatch}`);
      this.report.failures.push(`Answers differ on ${label}, ${task.scene}: ${mismatch}`);
    }
    return outcome;
  }

  /** Each contender's time, as the geometric mean over the row's scenes. Empty if no scene was asked for. */
  async meanOverScenes(row: Row, measure: (scene: SceneName) => Promise<Outcome>): Promise<number[]> {
    const medians: number[][] = [];
    for (const scene of this.scenes(row)) {
      const { timings } = await measure(scene);
      timings.forEach(({ median }, i) => (medians[i] ??= []).push(median));
    }
    return medians.map(geometricMean);
  }

  /** Reports whether all of the `ratios` are at most `most`, naming those that are not, or else the highest. */
  checkAtMost(what: string, most: number, ratios: [name: string, ratio: number][]): void {
    if (ratios.length === 0) return;
    const shown = ratios
      .toSorted((a, b) => b[1] - a[1])
      .filter(([, ratio], rank) => rank === 0 || ratio > most);
    const measured = `highest: ${shown.map(([name, ratio]) => `${name} ${times(ratio)}`).join(', ')}`;
    this.report.checks.push({ what, target: `at most ${most}×`, measured, met: shown[0][1] <= most });
  }

  progress(line: string): void {
    console.error(`${process.uptime().toFixed(0).padStart(4)} s  ${this.host.name}  ${line}`);
  }
}
