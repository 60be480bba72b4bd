/** What `restore` saves over building a level. */
import type { Backend } from 'nearfield';
import { code, duration, times } from '../report/format.js';
import { verdict } from '../report/markdown.js';
import { RESTORE_ROWS, taskOf } from '../rows.js';
import { ours, type Session } from '../session.js';

const TARGETS = { median: 4, sah: 10 };

export async function saving(session: Session, backend: Backend): Promise<void> {
  const rows: string[][] = [];
  for (const row of session.rows(RESTORE_ROWS)) {
    const contenders = ([undefined, 'again', 'anew'] as const).map((builds) =>
      ours(backend, row.structure, { builds }),
    );
    const [restored, again, anew] = await session.meanOverScenes(row, (scene) =>
      session.measure(row.name, taskOf(row, scene), contenders, 'careful'),
    );
    if (restored === undefined) continue;
    const target = TARGETS[row.task.split!];
    const gains = [times(again / restored), `${target}×`, verdict(again / restored >= target)];
    rows.push([code(row.name), ...[restored, again, anew].map(duration), ...gains]);
  }
  session.report.tables.push({
    title: `Restoring a level (${backend})`,
    note: 'A BVH of 500,000 boxes in 3D, and one query. The gain is over `build` alone, on an index whose arrays are already filled.',
    head: ['row', '`restore`', '`build`', 'create, fill and `build`', 'gain', 'target', 'met'],
    rows,
  });
}
