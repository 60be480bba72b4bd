/** Every structure, as one thing about the task varies. */
import type { Backend } from 'nearfield';
import type { Peer, Task } from '../harness/task.js';
import { duration, figure } from '../report/format.js';
import { sweepChart, type Sweep } from '../report/sweep-chart.js';
import { rowNamed, taskOf } from '../rows.js';
import { ours, SYNTHETIC, type Session } from '../session.js';

interface Plan {
  /** The row that it varies. */
  name: string;
  file: string;
  title: string;
  over: 'count' | 'k' | 'queries';
  changes?: Partial<Task>;
}

const AXES = {
  count: { label: 'items', values: [1000, 10_000, 100_000, 1_000_000] },
  k: { label: 'k', values: [1, 10, 100, 1000, 10_000] },
  queries: { label: 'queries a frame', values: [1, 4, 16, 64, 256, 1024, 4096] },
};

const PLANS: Plan[] = [
  {
    name: 'knn10',
    file: 'count-query',
    over: 'count',
    title: 'The 10 nearest, by item count',
    changes: { places: 64 },
  },
  { name: 'build', file: 'count-build', over: 'count', title: 'A build and one box query, by item count' },
  { name: 'knn1000', file: 'k', over: 'k', title: 'The k nearest of 100,000' },
  {
    name: 'frame',
    file: 'queries',
    over: 'queries',
    title: '100,000 items move, then queries for the 10 nearest',
    changes: { k: 10, places: 4096 },
  },
];

export async function sweeps(session: Session, backend: Backend): Promise<void> {
  const structures = session.structures(2);
  const scenes = session.scenes(SYNTHETIC);
  if (structures.length === 0 || scenes.length === 0) return;
  for (const { name, file, title, over, changes } of session.rows(PLANS)) {
    const row = rowNamed(name);
    const peer = row.peers.find(({ library }) => library === 'flatbush') as Peer;
    const contenders = [...structures.map((structure) => ours(backend, structure)), peer];
    const sweep: Sweep = { title, ...AXES[over], series: [...structures, peer.library], panels: [] };
    for (const scene of scenes) {
      const times: number[][] = [];
      for (const value of sweep.values) {
        const task = taskOf(row, scene, { ...changes, [over]: value });
        const { timings } = await session.measure(
          `sweep ${name}, ${over} ${value}`,
          task,
          contenders,
          'survey',
        );
        times.push(timings.map(({ median }) => median));
      }
      sweep.panels.push({ scene, times });
    }
    const { tables, charts, host, version } = session.report;
    tables.push({
      title: `${title} (${backend})`,
      head: ['scene', sweep.label, ...sweep.series],
      rows: sweep.panels.flatMap(({ scene, times }) =>
        times.map((point, i) => [scene, figure(sweep.values[i], 7), ...point.map(duration)]),
      ),
    });
    const suffix = backend === 'simd' ? '' : `-${backend}`;
    charts.push({ name: `sweep-${file}${suffix}`, svg: sweepChart(sweep, `${host} ${version}; ${backend}`) });
  }
}
