/** What ten times the items cost. */
import type { Backend } from 'nearfield';
import { geometricMean } from '../harness/statistics.js';
import { ceilingCheck } from '../report/checks.js';
import { code, duration, times } from '../report/format.js';
import { ROWS, taskOf, type Row } from '../rows.js';
import { fastestPeer, ours, SYNTHETIC, type Session } from '../session.js';

const GROWTH = 10;
const TARGETS = { query: 2.5, build: 20 };

/** Our time and the fastest peer's, with `factor` times the row's items. */
async function timesAt(session: Session, backend: Backend, row: Row, factor: number): Promise<number[]> {
  const outcomes = [];
  for (const scene of session.scenes(SYNTHETIC, SYNTHETIC)) {
    const { count, reach } = taskOf(row, scene);
    // A smaller region among more items, so that the answer stays the same size.
    const task = taskOf(row, scene, { count: count * factor, reach: Math.fround(reach / Math.sqrt(factor)) });
    const contenders = [ours(backend, row.structure), row.peers[0]];
    outcomes.push(await session.measure(`scaling ${row.name} × ${factor}`, task, contenders, 'brisk'));
  }
  return [outcomes.map((it) => it.timings[0]), outcomes.map(fastestPeer)].map((timings) =>
    geometricMean(timings.map(({ median }) => median)),
  );
}

export async function scaling(session: Session, backend: Backend): Promise<void> {
  if (session.scenes(SYNTHETIC, SYNTHETIC).length === 0) return;
  const offered = ROWS.filter(
    ({ task }) => !task.dims && ['nearest', 'closest', 'radius', 'box', 'build'].includes(task.work),
  );
  const growths = { query: [] as [string, number][], build: [] as [string, number][] };
  const rows: string[][] = [];
  for (const row of session.rows(offered).flatMap((it) => session.variants(it))) {
    const [small, peerSmall] = await timesAt(session, backend, row, 1);
    const [large, peerLarge] = await timesAt(session, backend, row, GROWTH);
    growths[row.task.work === 'build' ? 'build' : 'query'].push([code(row.name), large / small]);
    rows.push([
      code(row.name),
      duration(small),
      duration(large),
      times(large / small),
      row.peers[0].library,
      times(peerLarge / peerSmall),
    ]);
  }
  session.report.tables.push({
    title: `Ten times the items (${backend})`,
    note: 'The radius and the box shrink to hold as many items as before.',
    head: ['row', '100,000 items', '1,000,000 items', 'growth', 'peer', 'its growth'],
    rows,
  });
  for (const kind of ['query', 'build'] as const) {
    session.report.checks.push(
      ...ceilingCheck(`a ${kind} on ten times the items (${backend})`, TARGETS[kind], growths[kind]),
    );
  }
}
