/** Whether a long life of single changes wears an index down. */
import type { Backend } from 'nearfield';
import { code, times } from '../report/format.js';
import { rowNamed, taskOf } from '../rows.js';
import { ours, type Session } from '../session.js';

const TARGET = 1.5;

export async function decay(session: Session, backend: Backend): Promise<void> {
  // A scan has no structure to wear down.
  const structures = session.structures(2).filter((structure) => structure !== 'brute-force');
  if (structures.length === 0) return;
  const contenders = structures.flatMap((it) => [ours(backend, it), ours(backend, it, { aged: true })]);
  const rows: string[][] = [];
  const worst = structures.map(() => 0);
  for (const row of session.rows(['knn10', 'radius'].map(rowNamed))) {
    for (const scene of session.scenes(row)) {
      const { timings } = await session.measure(`decay ${row.name}`, taskOf(row, scene), contenders, 'brisk');
      const ratios = structures.map((_, i) => timings[2 * i + 1].median / timings[2 * i].median);
      ratios.forEach((ratio, i) => (worst[i] = Math.max(worst[i], ratio)));
      rows.push([code(row.name), scene, ...ratios.map(times)]);
    }
  }
  if (rows.length === 0) return;
  session.report.tables.push({
    title: `After a million inserts, moves and removes (${backend})`,
    note: "A query's time over its time on a fresh build of the same items.",
    head: ['row', 'scene', ...structures],
    rows,
  });
  const figures = structures.map((structure, i): [string, number] => [code(structure), worst[i]]);
  session.checkAtMost(`a query after a million changes (${backend})`, TARGET, figures);
}
