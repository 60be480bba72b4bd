/** What a second thread gains, and what that predicts for more. */
import type { Backend } from 'nearfield';
import { code, duration, times } from '../report/format.js';
import { verdict } from '../report/markdown.js';
import { rowNamed, SMALL_BATCH_ROW, SWEEP_EACH_ROW, taskOf, type Row } from '../rows.js';
import { ours, type Session } from '../session.js';

const TARGET = 1.6;
const WITH_TARGET = [...['crowd', 'pairs-dense', 'flock'].map(rowNamed), SWEEP_EACH_ROW];
const OTHERS = ['pairs-points', 'pairs-sorted', 'pairs-oriented'].map(rowNamed);

/** A call that is too small to share should not be slower than this. */
const MOST_SLOWDOWN = 1.1;

/** The time with one thread and with two, or nothing if no scene was asked for. */
function measure(session: Session, backend: Backend, row: Row): Promise<number[]> {
  const contenders = [ours(backend, 'auto'), ours(backend, 'auto', { threads: 2 })];
  return session.meanOverScenes(row, (scene) =>
    session.measure(`${row.name} alone`, taskOf(row, scene, { isCallAlone: true }), contenders, 'long'),
  );
}

export async function threads(session: Session, backend: Backend): Promise<void> {
  if (backend === 'js') return;
  const rows: string[][] = [];
  for (const row of session.rows([...WITH_TARGET, ...OTHERS])) {
    const [one, two] = await measure(session, backend, row);
    if (!one) continue;
    const serial = Math.min(Math.max((2 * two) / one - 1, 0), 1);
    const predictions = [4, 8].map((cores) => times(1 / (serial + (1 - serial) / cores)));
    const target = WITH_TARGET.includes(row) ? [`${TARGET}×`, verdict(one / two >= TARGET)] : ['', ''];
    const share = `${Math.round(100 * serial)}%`;
    rows.push([
      code(row.name),
      duration(one),
      duration(two),
      times(one / two),
      ...target,
      share,
      ...predictions,
    ]);
  }
  session.report.tables.push({
    title: `Two threads (${backend})`,
    note: "The call alone, without `update()`. The serial share is the one that Amdahl's law gives for the gain, so it includes all that sharing costs. The last two columns are predictions from it, not measurements.",
    head: [
      'row',
      'one thread',
      'two',
      'gain',
      'target',
      'met',
      'serial share',
      '4 cores, predicted',
      '8 cores, predicted',
    ],
    rows,
  });

  for (const row of session.rows([SMALL_BATCH_ROW])) {
    const [one, two] = await measure(session, backend, row);
    if (one)
      session.checkAtMost(`a small call with threads loaded (${backend})`, MOST_SLOWDOWN, [
        [code(row.name), two / one],
      ]);
  }
}
