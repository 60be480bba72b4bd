/** `--against`: this build's time over another checkout's, from rounds that ran next to each other. */
import type { Backend } from 'nearfield';
import { geometricMean } from '../harness/geometric-mean.js';
import type { Outcome, Ours } from '../harness/task.js';
import { summarize } from '../harness/tinybench.js';
import { code, plusOrMinus } from '../report/format.js';
import { ours, timingOf, type Session } from '../session.js';
import type { Measured } from './speed.js';

const SLOWER = 1.05;
/** A worker can be a few percent off for its whole life, by where its code and memory land. */
const TRIALS = 3;

export function bothBuilds(contenders: Ours[]): Ours[] {
  return contenders.flatMap((it) => [it, { ...it, other: true }]);
}

/** One ratio for every two rounds, in which each build went first once. */
export function roundRatios(own: number[], other: number[]): number[] {
  const ratios = own.map((time, round) => time / other[round]);
  if (ratios.length === 1) return ratios;
  return Array.from({ length: ratios.length >> 1 }, (_, i) => geometricMean(ratios.slice(2 * i, 2 * i + 2)));
}

/** `scenes` holds each scene's trials. */
function compare(scenes: Outcome[][], own: Ours): { ratio: number; noise?: number } {
  const ratios = scenes.map((trials) =>
    trials.flatMap((it) =>
      roundRatios(timingOf(it, own).rounds, timingOf(it, { ...own, other: true }).rounds),
    ),
  );
  const summaries = ratios.map(summarize);
  const spreads = summaries.map(({ mad, p50 }) => mad / p50);
  const noise = ratios.every(({ length }) => length >= 3) ? summarize(spreads).mean : undefined;
  return { ratio: geometricMean(summaries.map(({ p50 }) => p50)), noise };
}

/** Repeats the speed table's trials in fresh workers, without the peers, and adds a table of them all. */
export async function against(session: Session, measured: Measured[], backends: Backend[]): Promise<void> {
  const rows: string[][] = [];
  const all: [string, number][] = [];
  for (const { row, outcomes } of measured) {
    const own = backends.map((backend) => ours(backend, row.structure));
    const scenes = outcomes.map((outcome) => [outcome]);
    for (let trial = 1; trial < (session.options.quick ? 1 : TRIALS); trial++) {
      for (const trials of scenes)
        trials.push(await session.measure(row.name, trials[0].task, bothBuilds(own), 'paired'));
    }
    const cells = own.map((contender) => {
      const { ratio, noise } = compare(scenes, contender);
      all.push([`${code(row.name)} on ${contender.backend}`, ratio]);
      const cell = `${ratio.toFixed(2)}× ${noise === undefined ? '(few rounds)' : plusOrMinus(noise)}`;
      return ratio > SLOWER ? `**${cell} slower**` : cell;
    });
    rows.push([code(row.name), ...cells]);
  }
  session.report.tables.push({
    title: `Against ${session.options.against}`,
    note: "Our time over the other build's: the median over neighbouring rounds, and its median absolute deviation.",
    head: ['row', ...backends],
    rows,
  });
  session.checkAtMost("our time over the other build's", SLOWER, all);
}
