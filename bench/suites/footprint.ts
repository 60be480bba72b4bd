/** Memory, download and the time to start. These need Node's own instruments, so browsers leave them out. */
import type { Backend } from 'nearfield';
import { downloadSize } from '../probes/download.js';
import { runNode } from '../probes/run.js';
import { startTime } from '../probes/start.js';
import { code, duration, figure } from '../report/format.js';
import type { Session } from '../session.js';

const MOST = { reservedBytes: 220, touchedBytes: 80, gzippedKb: 150, startMs: 25 };

function check({ report }: Session, what: string, value: number, most: number): void {
  report.checks.push({ what, target: `at most ${most}`, measured: figure(value), met: value <= most });
}

async function memory(session: Session, backend: Backend): Promise<void> {
  const rows: string[][] = [];
  // The probe has no answers to compare, so `--check` only sees that it runs.
  for (const structure of session.structures(2, session.options.check ? ['auto'] : undefined)) {
    const args = ['--expose-gc', '--import', 'tsx', 'bench/probes/memory.ts', backend, structure];
    const { reserved, touched } = await runNode<{ reserved: number; touched: number }>(...args);
    rows.push([code(structure), figure(reserved), figure(touched)]);
    if (structure !== 'auto') continue;
    check(session, `bytes an item reserved by \`'auto'\` (${backend})`, reserved, MOST.reservedBytes);
    check(session, `bytes an item touched by \`'auto'\` (${backend})`, touched, MOST.touchedBytes);
  }
  session.report.tables.push({
    title: `Memory (${backend})`,
    note: 'Bytes an item, for 100,000 uniform 2D points. Touched is the growth of the resident set to build and answer `knn1000`.',
    head: ['structure', 'reserved', 'touched'],
    rows,
  });
}

async function loading(session: Session, backend: Backend): Promise<void> {
  const { backends, quick } = session.options;
  const processes = session.options.check ? 1 : quick ? 3 : 9;
  const rows: string[][] = [];
  for (const each of backends ? [backend] : ([undefined, 'scalar', 'js'] as const)) {
    const { minified, gzipped } = await downloadSize({ backend: each });
    const start = await startTime({ backend: each }, processes);
    rows.push([each ?? 'the default', figure(minified / 1000), figure(gzipped / 1000), duration(start)]);
    if (each) continue;
    check(session, 'KB to download by default, gzipped', gzipped / 1000, MOST.gzippedKb);
    check(session, 'ms from `import` to the first answer, by default', start, MOST.startMs);
  }
  session.report.tables.push({
    title: 'Loading',
    note: 'The chunks of a bundle that `load` fetches, in KB of 1,000 bytes, and the median time from `import` to the first answer among 1,000 points in a fresh process.',
    head: ['backend', 'minified', 'gzipped', 'first answer'],
    rows,
  });
}

export async function footprint(session: Session, backend: Backend): Promise<void> {
  if (session.report.host !== 'node') return session.progress('the footprint suite runs in Node only');
  await memory(session, backend);
  await loading(session, backend);
}
