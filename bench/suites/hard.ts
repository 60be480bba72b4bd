/** What awkward inputs cost each structure, against the uniform scene. */
import type { Backend } from 'nearfield';
import type { Task } from '../harness/task.js';
import { duration, times } from '../report/format.js';
import { rowNamed, taskOf } from '../rows.js';
import type { SceneName } from '../scenes/scene.js';
import { ours, type Session } from '../session.js';

type Case = [about: string, scene: SceneName, changes?: Partial<Task>];

/** The side of a cell that would suit the uniform scene. */
const FAIR_CELL = 10;

const ITEMS: Case[] = [
  ['on a line, each twice', 'collinear'],
  ['a lattice in row order', 'lattice'],
  ['all in one place', 'pile'],
  ['a unit square, and one at 1e17', 'outlier'],
  ['100 wide, centred at 1e6', 'far-origin'],
  ['negative coordinates', 'negative'],
  ['on a circle around the query', 'ring'],
  ['one world-sized box among small ones', 'giant-box'],
  ['box sizes over six orders of magnitude', 'mixed-sizes'],
  ['`cellSize` a million times too small', 'uniform', { cellSize: FAIR_CELL / 1e6 }],
  ['`cellSize` a million times too large', 'uniform', { cellSize: FAIR_CELL * 1e6 }],
];

const QUERIES: Case[] = [
  ['asked far outside', 'far-query'],
  ['asked between clumps', 'voids'],
  ['a mask that 1 in 10,000 has', 'rare-layer', { mask: 2 }],
  ['a mask that none has', 'rare-layer', { mask: 4 }],
];

const UPHEAVALS: Case[] = [
  ['all teleport each frame', 'teleport'],
  ['all drift away', 'drift'],
  ['all collapse to a point and spread again', 'collapse'],
];

const PLANS: { name: string; title: string; cases: Case[]; changes?: Partial<Task> }[] = [
  { name: 'build', title: 'a build and one query', cases: ITEMS, changes: { reach: 0 } },
  { name: 'knn10', title: 'the 10 nearest', cases: [...ITEMS, ...QUERIES] },
  { name: 'knn1000', title: 'the 1,000 nearest', cases: [...ITEMS, ...QUERIES] },
  {
    name: 'frame',
    title: 'an update and 64 queries for the 10 nearest',
    cases: UPHEAVALS,
    changes: { k: 10, queries: 64 },
  },
  {
    name: 'ray',
    title: 'a ray',
    cases: [['a world 1e6 wide, `cellSize` 10', 'vast', { cellSize: FAIR_CELL, halfSize: [0.5, 2] }]],
  },
];

export async function hard(session: Session, backend: Backend): Promise<void> {
  for (const plan of session.rows(PLANS)) {
    const row = rowNamed(plan.name);
    const structures = session.structures(row.task.dims);
    const cases = plan.cases.filter(([, scene]) => session.scenes([scene], [scene]).length > 0);
    if (structures.length === 0 || cases.length === 0) continue;
    // The scan is the reference for the answers, whichever structures are shown.
    const contenders = [...new Set([...structures, 'brute-force' as const])].map((it) => ours(backend, it));
    const measure = async (scene: SceneName, changes?: Partial<Task>): Promise<number[]> => {
      const task = taskOf(row, scene, { places: 64, ...plan.changes, ...changes });
      const { timings } = await session.measure(`hard ${plan.name}`, task, contenders, 'survey');
      return structures.map((_, i) => timings[i].median);
    };

    const usual = await measure('uniform');
    const rows = [['uniform', ...usual.map(duration)]];
    for (const [about, scene, changes] of cases) {
      rows.push([about, ...(await measure(scene, changes)).map((time, i) => times(time / usual[i]))]);
    }
    session.report.tables.push({
      title: `Hard scenes: ${plan.title} (${backend})`,
      note: "Each scene's time over the same structure's time on the uniform scene.",
      head: ['scene', ...structures],
      rows,
    });
  }
}
