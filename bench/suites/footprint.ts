/** Memory, garbage and download size. These need Node's own instruments, so browsers leave them out. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Backend } from 'nearfield';
import { inScratchDirectory } from '../hosts/host.js';
import { compileForNode } from '../hosts/node.js';
import { downloadSize } from '../probes/download.js';
import type { Probe } from '../probes/heap.js';
import { code, figure } from '../report/format.js';
import { rowNamed, ROWS, taskOf } from '../rows.js';
import { ours, type Session } from '../session.js';

const MOST = { reserved: 200, touched: 80, downloadKB: 50 };
/** Few enough items for every row to be run until the compiler has optimised its caller. */
const GARBAGE_ITEMS = 2000;
/** The young generation is large enough that nothing is collected while garbage is being counted. */
const PROBE_FLAGS = ['--expose-gc', '--min-semi-space-size=128', '--max-semi-space-size=128'];

type Ask = (probe: Probe) => Promise<number[]>;

async function memory(session: Session, backend: Backend, ask: Ask): Promise<void> {
  const [row] = session.rows([rowNamed('knn1000')]);
  const [scene] = session.scenes(['uniform']);
  if (!row || !scene) return;
  const rows: string[][] = [];
  for (const structure of session.structures(2)) {
    const [reserved, touched] = await ask({
      measure: 'memory',
      task: taskOf(row, scene),
      contender: ours(backend, structure),
    });
    session.progress(
      `memory, ${structure}: ${figure(reserved)} bytes an item reserved, ${figure(touched)} touched`,
    );
    rows.push([code(structure), figure(reserved), figure(touched)]);
    if (structure !== 'auto') continue;
    for (const [kind, bytes] of [
      ['reserved', reserved],
      ['touched', touched],
    ] as const) {
      session.report.checks.push({
        what: `bytes an item ${kind}, 2D points on \`'auto'\` (${backend})`,
        target: `at most ${MOST[kind]}`,
        measured: figure(bytes),
        met: bytes <= MOST[kind],
      });
    }
  }
  session.report.tables.push({
    title: `Memory (${backend})`,
    note: `Bytes an item, for 100,000 2D points (${scene}). Touched is the growth of the resident set to build and answer \`knn1000\`.`,
    head: ['structure', 'reserved', 'touched'],
    rows,
  });
}

async function garbage(session: Session, backend: Backend, ask: Ask): Promise<void> {
  const [scene] = session.scenes(['uniform']);
  const offered = scene ? session.rows(ROWS.filter(({ structure }) => structure === 'auto')) : [];
  const rows: string[][] = [];
  for (const row of offered.flatMap((it) => session.variants(it))) {
    const task = taskOf(row, scene, { count: GARBAGE_ITEMS });
    const [bytes] = await ask({ measure: 'garbage', task, contender: ours(backend, row.structure) });
    session.progress(`garbage, ${row.name}: ${bytes} bytes a call`);
    rows.push([code(row.name), String(bytes)]);
  }
  if (rows.length === 0) return;
  const note = `Growth of the JavaScript heap in a warm call that reuses \`out\`, on 2,000 items (${scene}).`;
  session.report.tables.push({ title: `Garbage (${backend})`, note, head: ['row', 'bytes a call'], rows });
  const littering = rows.filter(([, bytes]) => bytes !== '0');
  session.report.checks.push({
    what: `garbage in a warm call (${backend})`,
    target: 'none',
    measured: littering.map(([name, bytes]) => `${name} ${bytes} bytes`).join(', ') || 'none',
    met: littering.length === 0,
  });
}

async function download(session: Session, backend: Backend): Promise<void> {
  const { bindings, kernel } = await downloadSize(backend);
  const total = (bindings + kernel) / 1000;
  session.report.tables.push({
    title: `Download (${backend})`,
    note: 'Minified and gzipped, in KB of 1,000 bytes.',
    head: ['bindings', 'backend', 'together'],
    rows: [[bindings / 1000, kernel / 1000, total].map((size) => figure(size))],
  });
  if (backend !== 'simd') return;
  session.report.checks.push({
    what: 'download of the bindings and `simd`',
    target: `at most ${MOST.downloadKB} KB`,
    measured: `${figure(total)} KB`,
    met: total <= MOST.downloadKB,
  });
}

export async function footprint(session: Session, backend: Backend): Promise<void> {
  if (session.report.host !== 'node') return session.progress('the footprint suite runs in Node only');
  await inScratchDirectory(async (directory) => {
    const script = await compileForNode('bench/probes/heap.ts', directory);
    const ask: Ask = async (probe) => {
      const args = [...PROBE_FLAGS, script, JSON.stringify(probe)];
      return JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
    };
    await memory(session, backend, ask);
    await garbage(session, backend, ask);
    await download(session, backend);
  });
}
