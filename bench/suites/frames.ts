/** The `frame` row as a game feels it: the first frame and the slowest, beside the least that one can cost. */
import type { Backend } from 'nearfield';
import { nameOf } from '../harness/task.js';
import { readOnly } from '../probes/read-only.js';
import { duration, times, withSpread } from '../report/format.js';
import { rowNamed, taskOf } from '../rows.js';
import { ours, SYNTHETIC, timingOf, type Session } from '../session.js';
import { TUNED_SCAN } from './speed.js';

export async function frames(session: Session, backends: Backend[]): Promise<void> {
  const [row] = session.rows([rowNamed('frame')]);
  const structures = session.structures(2, ['auto']);
  if (!row || structures.length === 0) return;
  const floor = await readOnly();
  const own = backends.flatMap((backend) => structures.map((structure) => ours(backend, structure)));
  const rows: string[][] = [];
  for (const scene of session.scenes(SYNTHETIC)) {
    const outcome = await session.measure(
      'frames',
      taskOf(row, scene),
      [...own, TUNED_SCAN, ...row.peers, floor],
      'long',
    );
    for (const timing of outcome.timings) {
      const { contender, median, p99, slowest, first, setup } = timing;
      const overFloor = times(median / timingOf(outcome, floor).median);
      rows.push([
        scene,
        nameOf(contender),
        withSpread(timing),
        overFloor,
        ...[p99, slowest, first, setup].map(duration),
      ]);
    }
  }
  session.report.tables.push({
    title: 'The slowest frames and the first',
    note:
      'The `frame` row. "Read only" loads every position with SIMD and does nothing else. ' +
      'Setup (importing, loading and building) and the first frame run cold, in a new thread.',
    head: ['scene', 'contender', 'frame', 'over read only', '99th percentile', 'slowest', 'first', 'setup'],
    rows,
  });
}
