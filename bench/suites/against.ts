/** `--against`: this build's time over another checkout's, from rounds that ran next to each other. */
import type { Backend, Structure } from 'nearfield';
import { geometricMean } from '../harness/geometric-mean.js';
import type { Ours, Task } from '../harness/task.js';
import { summarize } from '../harness/tinybench.js';
import type { SuiteName } from '../options.js';
import { code, plusOrMinus } from '../report/format.js';
import { RESTORE_ROWS, taskOf, type Row } from '../rows.js';
import { ours, type Session } from '../session.js';
import { cliffRuns } from './hard.js';
import { speedRows } from './speed.js';

const SLOWER = 1.05;

/** A line of the table. It has a task for each scene. */
interface Line {
  name: string;
  structure: Structure;
  tasks: Task[];
}

function linesOf(session: Session, suite: SuiteName): Line[] {
  if (suite === 'hard')
    return cliffRuns(session).map(({ cliff, structure, task }) => {
      const name = session.options.structures ? `${cliff.name}-${structure}` : cliff.name;
      return { name, structure, tasks: [task] };
    });
  const rows: Row[] = suite === 'saving' ? session.rows(RESTORE_ROWS) : speedRows(session);
  return rows
    .map((row) => ({ ...row, tasks: session.scenes(row).map((scene) => taskOf(row, scene)) }))
    .filter(({ tasks }) => tasks.length > 0);
}

export function bothBuilds(own: Ours): Ours[] {
  return [own, { ...own, other: true }];
}

/** One ratio for every two rounds, in which each build went first once. */
export function roundRatios(own: number[], other: number[]): number[] {
  const ratios = own.map((time, round) => time / other[round]);
  if (ratios.length === 1) return ratios;
  return Array.from({ length: ratios.length >> 1 }, (_, i) => geometricMean(ratios.slice(2 * i, 2 * i + 2)));
}

async function compare(session: Session, line: Line, backend: Backend): Promise<[number, noise: string]> {
  const contenders = bothBuilds(ours(backend, line.structure));
  const byScene = line.tasks.map((): number[] => []);
  // A worker can be a few percent off for its whole life, by where its code and memory land.
  for (let trial = 0; trial < session.options.trials; trial++) {
    for (const [scene, task] of line.tasks.entries()) {
      const [own, other] = (await session.measure(line.name, task, contenders, 'paired')).timings;
      byScene[scene].push(...roundRatios(own.rounds, other.rounds));
    }
  }
  const summaries = byScene.map(summarize);
  const noise = summarize(summaries.map(({ mad, p50 }) => mad / p50)).mean;
  const isEnough = byScene.every(({ length }) => length >= 3);
  return [geometricMean(summaries.map(({ p50 }) => p50)), isEnough ? plusOrMinus(noise) : '(few rounds)'];
}

/** Adds one table for the rows of all the `suites`. */
export async function against(session: Session, suites: SuiteName[], backend: Backend): Promise<void> {
  const rows: string[][] = [];
  const ratios: [string, number][] = [];
  const meanOf = (some: typeof ratios): string => `${geometricMean(some.map(([, it]) => it)).toFixed(3)}×`;
  for (const suite of suites) {
    const lines = linesOf(session, suite);
    for (const line of lines) {
      const [ratio, noise] = await compare(session, line, backend);
      ratios.push([code(line.name), ratio]);
      rows.push([code(line.name), `${ratio.toFixed(2)}×`, noise, ratio > SLOWER ? '**slower**' : '']);
    }
    if (lines.length > 0 && suites.length > 1)
      rows.push([`geometric mean of ${code(suite)}`, meanOf(ratios.slice(-lines.length)), '', '']);
  }
  if (ratios.length === 0) return;
  session.report.tables.push({
    title: `Against ${session.options.against} (${backend})`,
    note: "Our time over the other build's, so less is better: the median over neighbouring rounds, and its median absolute deviation.",
    head: ['row', 'ratio', 'spread', ''],
    rows: [...rows, ['**geometric mean of all rows**', meanOf(ratios), '', '']],
  });
  session.checkAtMost(`our time over the other build's (${backend})`, SLOWER, ratios);
}
