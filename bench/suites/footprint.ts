/** Memory and download size. These need Node's own instruments, so browsers leave them out. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Backend } from 'nearfield';
import { ROOT } from '../hosts/host.js';
import { BACKENDS } from '../options.js';
import { downloadSize } from '../probes/download.js';
import { code, figure } from '../report/format.js';
import type { Session } from '../session.js';

const MOST_BYTES = { reserved: 200, touched: 80 };
const MOST_KB: Partial<Record<Backend, number>> = { simd: 80, js: 95 };

export async function footprint(session: Session, backend: Backend): Promise<void> {
  const { host, tables, checks } = session.report;
  if (host !== 'node') return session.progress('the footprint suite runs in Node only');
  const check = (what: string, value: number, most: number): void => {
    checks.push({ what, target: `at most ${most}`, measured: figure(value), met: value <= most });
  };

  const rows: string[][] = [];
  for (const structure of session.structures()) {
    const args = ['--expose-gc', '--import', 'tsx', 'bench/probes/memory.ts', backend, structure];
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: ROOT });
    const { reserved, touched } = JSON.parse(stdout);
    rows.push([code(structure), figure(reserved), figure(touched)]);
    if (structure !== 'auto') continue;
    check(`bytes an item reserved by \`'auto'\` (${backend})`, reserved, MOST_BYTES.reserved);
    check(`bytes an item touched by \`'auto'\` (${backend})`, touched, MOST_BYTES.touched);
  }
  tables.push({
    title: `Memory (${backend})`,
    note: 'Bytes an item, for 100,000 uniform 2D points. Touched is the growth of the resident set to build and answer `knn1000`.',
    head: ['structure', 'reserved', 'touched'],
    rows,
  });

  const sizes: string[][] = [];
  for (const each of session.options.backends ? [backend] : BACKENDS) {
    const { bindings, kernel } = await downloadSize(each);
    sizes.push([each, ...[bindings, kernel, bindings + kernel].map((bytes) => figure(bytes / 1000))]);
    if (MOST_KB[each]) check(`KB to download, with ${code(each)}`, (bindings + kernel) / 1000, MOST_KB[each]);
  }
  const note = 'Minified and gzipped, in KB of 1,000 bytes.';
  tables.push({ title: 'Download', note, head: ['backend', 'bindings', 'kernel', 'together'], rows: sizes });
}
