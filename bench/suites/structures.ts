/** Every structure on every row, and how close `'auto'` comes to the best of them. */
import type { Backend, Structure } from 'nearfield';
import { geometricMean } from '../harness/geometric-mean.js';
import { isGame } from '../harness/task.js';
import { code, duration, times } from '../report/format.js';
import { BUILD_ROW, peersOf, ROWS, taskOf, type Row } from '../rows.js';
import { ours, type Session } from '../session.js';

const AUTO_TARGET = 1.15;

/** The quadtree and the octree share a column, as no row can have both. */
function columnOf(structure: Structure): string {
  return structure === 'quadtree' || structure === 'octree' ? 'quadtree, octree' : structure;
}

/** A scan takes seconds to pair every item with every other, so it runs those rows only when named. */
function structuresFor(session: Session, { task }: Row): Structure[] {
  const withScan =
    session.options.structures || !['crowd', 'pairs', 'against', 'survivors'].includes(task.work);
  return session.structures(task.dims).filter((it) => withScan || it !== 'brute-force');
}

export async function structures(session: Session, backend: Backend): Promise<void> {
  const columns = [...new Set([2, 3].flatMap((dims) => session.structures(dims).map(columnOf)))];
  const rows: string[][] = [];
  const gaps: [string, number][] = [];
  for (const row of session.rows([...ROWS.filter((it) => it.structure === 'auto'), BUILD_ROW])) {
    const entered = structuresFor(session, row);
    if (entered.length === 0 || session.scenes(row).length === 0) continue;
    const hasGap = entered.length > 1 && entered[0] === 'auto';
    const bestNamed = (medians: number[]): number =>
      Math.min(...medians.filter((_, i) => entered[i] !== 'auto'));
    const byScene: number[][] = [];
    for (const scene of session.scenes(row)) {
      // Structures check each other's answers; one alone needs the peers.
      const contenders = [
        ...entered.map((it) => ours(backend, it)),
        ...(entered.length === 1 ? peersOf(row, scene) : []),
      ];
      const { timings } = await session.measure(
        row.name,
        taskOf(row, scene),
        contenders,
        isGame(row.task) ? 'long' : 'careful',
      );
      const medians = entered.map((_, i) => timings[i].median);
      const best = bestNamed(medians);
      const cells = columns.map((column) => {
        const time = medians[entered.map(columnOf).indexOf(column)];
        return time === best ? `**${duration(time)}**` : time ? duration(time) : '';
      });
      rows.push([code(row.name), scene, ...cells, hasGap ? times(medians[0] / best) : '']);
      byScene.push(medians);
    }
    const means = entered.map((_, i) => geometricMean(byScene.map((medians) => medians[i])));
    if (hasGap) gaps.push([code(row.name), means[0] / bestNamed(means)]);
  }
  session.report.tables.push({
    title: backend === 'simd' ? 'Every structure' : `Every structure (${backend})`,
    note: 'The median time a call. The fastest named structure is in bold.',
    head: ['row', 'scene', ...columns, 'auto over best'],
    rows,
  });
  session.checkAtMost(`\`'auto'\` over the best named structure (${backend})`, AUTO_TARGET, gaps);
}
