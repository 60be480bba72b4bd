/** Compares a run with an earlier one by their ratios to the peers, which carry over between machines. */
import { readFileSync } from 'node:fs';
import { geometricMean } from './harness/geometric-mean.js';
import { summarize } from './harness/tinybench.js';
import { code, times } from './report/format.js';
import type { HostReport, Speedup, Table } from './report/report.js';

type Run = { hosts: Pick<HostReport, 'host' | 'speedups'>[] };

export interface Change {
  host: string;
  row: string;
  backend: string;
  before: number;
  after: number;
  regressed: boolean;
}

/** A fall is clear when it is more than this factor, and more than `SPREADS` of both runs' noise. */
const TOLERANCE = 1.25;
const SPREADS = 2;

export function readBaseline(path: string): Run {
  try {
    const run = JSON.parse(readFileSync(path, 'utf8'));
    if (run.hosts?.some((host: HostReport) => host.speedups?.length > 0)) return run;
    throw new Error('it holds no speed table');
  } catch (cause) {
    throw new Error(`--baseline ${path} cannot be used: ${(cause as Error).message}`, { cause });
  }
}

/** One change for each host, row and backend, over the scenes that both runs measured. */
export function compare(baseline: Run, current: Run): Change[] {
  const changes = current.hosts.flatMap(({ host, speedups }) => {
    const earlier = baseline.hosts.find((it) => it.host === host)?.speedups ?? [];
    const groups = new Map<string, [Speedup, Speedup][]>();
    for (const now of speedups) {
      const then = earlier.find(
        (it) => it.row === now.row && it.scene === now.scene && it.backend === now.backend,
      );
      const key = `${now.row} ${now.backend}`;
      if (then) groups.set(key, [...(groups.get(key) ?? []), [then, now]]);
    }
    return [...groups.values()].map((scenes) => {
      const [{ row, backend }] = scenes[0];
      const before = geometricMean(scenes.map(([then]) => then.ratio));
      const after = geometricMean(scenes.map(([, now]) => now.ratio));
      const noise = summarize(scenes.map(([then, now]) => then.spread + now.spread)).mean;
      return {
        host,
        row,
        backend,
        before,
        after,
        regressed: before / after > Math.max(TOLERANCE, 1 + SPREADS * noise),
      };
    });
  });
  if (changes.length === 0)
    throw new Error('The baseline and this run have no row of the speed table in common');
  return changes;
}

export function tabulate(changes: Change[]): Table {
  return {
    title: 'Against the baseline',
    head: ['row', 'host', 'backend', 'before', 'now', 'change', ''],
    rows: changes.map(({ host, row, backend, before, after, regressed }) => [
      code(row),
      host,
      backend,
      times(before),
      times(after),
      (after / before - 1).toLocaleString('en-US', { style: 'percent', signDisplay: 'always' }),
      regressed ? '**regression**' : '',
    ]),
  };
}
