/** Cliffs in cost: each awkward input's time over its control's. */
import type { Backend, Structure } from 'nearfield';
import { CLIFFS, type Cliff } from '../cliffs/cases.js';
import type { Task } from '../harness/task.js';
import { code, duration, times } from '../report/format.js';
import { verdict } from '../report/markdown.js';
import { ours, type Session } from '../session.js';

/** A case makes its own items, so the scene is as small as can be. */
const TASK: Task = {
  work: 'cliff',
  scene: 'uniform',
  count: 1,
  dims: 2,
  places: 1,
  queries: 1,
  k: 1,
  reach: 0,
};

/** Each case on each structure that was asked for. One that names its structure runs on no other. */
export function cliffRuns(session: Session): { cliff: Cliff; structure: Structure; task: Task }[] {
  return session.rows(CLIFFS).flatMap((cliff) => {
    const own = cliff.structures?.[0] ?? 'auto';
    return session
      .structures(2, [own])
      .filter((it) => own === 'auto' || it === own)
      .map((structure) => ({ cliff, structure, task: { ...TASK, cliff: cliff.name } }));
  });
}

export async function hard(session: Session, backend: Backend): Promise<void> {
  const rows: string[][] = [];
  for (const { cliff, structure, task } of cliffRuns(session)) {
    const { name, about, control, allowed, structures } = cliff;
    const contenders = [
      ours(backend, structure),
      ours(backend, structures?.[1] ?? structure, { role: 'control' }),
    ];
    if (session.options.peers)
      contenders.push(ours(backend, structure === 'bvh' ? 'kd-tree' : 'bvh', { role: 'check' }));
    const { timings } = await session.measure(name, task, contenders, 'brisk');
    const [time, controlTime] = timings.map(({ median }) => median);
    const ratio = time / controlTime;
    const figures = [
      duration(time),
      duration(controlTime),
      times(ratio),
      `${allowed}×`,
      verdict(ratio <= allowed),
    ];
    rows.push([code(name), structure, ...figures, `${about}. Control: ${control}.`]);
  }
  session.report.tables.push({
    title: `Cliffs in cost (${backend})`,
    note: 'Unless a case says otherwise, there are 100,000 spheres of radius 0.5 in a square of 1,000.',
    head: ['row', 'structure', 'time', 'control', 'ratio', 'allowed', 'met', 'case'],
    rows,
  });
}
