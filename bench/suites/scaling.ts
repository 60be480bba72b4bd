/** What a build of ten times the items costs. */
import type { Backend } from 'nearfield';
import { geometricMean } from '../harness/geometric-mean.js';
import { code, duration, times } from '../report/format.js';
import { peersOf, ROWS, taskOf } from '../rows.js';
import { ours, type Session } from '../session.js';

const COUNTS = [100_000, 1_000_000];
const TARGET = 20;

export async function scaling(session: Session, backend: Backend): Promise<void> {
  const growths: [string, number][] = [];
  const rows: string[][] = [];
  const builds = session.rows(ROWS.filter(({ task }) => task.work === 'build'));
  for (const row of builds.flatMap((it) => session.variants(it))) {
    if (session.scenes(row).length === 0) continue;
    const medians = COUNTS.map((): number[] => []);
    for (const scene of session.scenes(row)) {
      const contenders = [
        ours(backend, row.structure),
        ...(session.options.peers ? peersOf(row, scene) : []),
      ];
      for (const [i, count] of COUNTS.entries()) {
        const task = taskOf(row, scene, { count });
        const { timings } = await session.measure(`${row.name} of ${count}`, task, contenders, 'brisk');
        medians[i].push(timings[0].median);
      }
    }
    const [small, large] = medians.map(geometricMean);
    growths.push([code(row.name), large / small]);
    rows.push([code(row.name), duration(small), duration(large), times(large / small)]);
  }
  const head = ['row', '100,000 items', '1,000,000 items', 'growth'];
  session.report.tables.push({ title: `Ten times the items (${backend})`, head, rows });
  session.checkAtMost(`a build of ten times the items (${backend})`, TARGET, growths);
}
