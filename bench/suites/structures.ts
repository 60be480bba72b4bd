/** Every structure on every row, and how close `'auto'` comes to the best of them. */
import type { Backend, Structure } from 'nearfield';
import { geometricMean } from '../harness/statistics.js';
import { ceilingCheck } from '../report/checks.js';
import { code, duration, times } from '../report/format.js';
import type { Table } from '../report/report.js';
import { BUILD, ROWS, taskOf } from '../rows.js';
import { EVERYDAY, ours, SYNTHETIC, type Session } from '../session.js';

const AUTO_TARGET = 1.3;

/** The quadtree and the octree share a column, as no row can have both. */
function columnOf(structure: Structure): string {
  return structure === 'quadtree' || structure === 'octree' ? 'quadtree, octree' : structure;
}

type Times = Map<Structure, number>;

function bestNamed(timesOf: Times): number {
  return Math.min(...[...timesOf].flatMap(([structure, time]) => (structure === 'auto' ? [] : time)));
}

function autoOverBest(timesOf: Times): number | undefined {
  return timesOf.has('auto') && timesOf.size > 1 ? timesOf.get('auto')! / bestNamed(timesOf) : undefined;
}

function cells(timesOf: Times, columns: string[]): string[] {
  const byColumn = new Map([...timesOf].map(([structure, time]) => [columnOf(structure), time]));
  const cell = (time?: number): string => {
    if (time === undefined) return '';
    return time === bestNamed(timesOf) ? `**${duration(time)}**` : duration(time);
  };
  const ratio = autoOverBest(timesOf);
  return [...columns.map((column) => cell(byColumn.get(column))), ratio ? times(ratio) : ''];
}

export async function structures(session: Session, backend: Backend): Promise<void> {
  const columns = [...new Set([2, 3].flatMap((dims) => session.structures(dims).map(columnOf)))];
  const table: Table = {
    title: `Every structure on every row (${backend})`,
    note: 'The median time a call. The fastest named structure is in bold.',
    head: ['row', 'scene', ...columns, 'auto over best'],
    rows: [],
  };
  const gaps: [string, number][] = [];
  for (const row of session.rows([...ROWS.filter((it) => it.structure === 'auto'), BUILD])) {
    const entered = session.structures(row.task.dims);
    if (entered.length === 0) continue;
    // Structures check each other's answers; one alone needs the peers.
    const contenders = [
      ...entered.map((it) => ours(backend, it)),
      ...(entered.length === 1 ? row.peers : []),
    ];
    const synthetic: Times[] = [];
    for (const scene of session.scenes(EVERYDAY)) {
      const { timings } = await session.measure(
        `structures ${row.name}`,
        taskOf(row, scene),
        contenders,
        'brisk',
      );
      const timesOf: Times = new Map(entered.map((structure, i) => [structure, timings[i].median]));
      table.rows.push([code(row.name), scene, ...cells(timesOf, columns)]);
      if (SYNTHETIC.includes(scene)) synthetic.push(timesOf);
    }
    const gap = autoOverBest(
      new Map(entered.map((it) => [it, geometricMean(synthetic.map((t) => t.get(it)!))])),
    );
    if (gap) gaps.push([code(row.name), gap]);
  }
  session.report.tables.push(table);
  session.report.checks.push(
    ...ceilingCheck(`\`'auto'\` over the best named structure (${backend})`, AUTO_TARGET, gaps),
  );
}
