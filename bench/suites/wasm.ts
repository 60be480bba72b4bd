/** Holds WebAssembly to its promise: `simd` is at least twice as fast as `js`. Unlike a target, this fails the run. */
import { code, duration, times } from '../report/format.js';
import { verdict } from '../report/markdown.js';
import { rowNamed, taskOf } from '../rows.js';
import { ours, type Session } from '../session.js';

const LEAST_GAIN = 2;

/** The two headline rows, and one of each other kind of work. */
const JUDGED = ['frame', 'knn1000', 'radius', 'ray', 'build-bvh', 'pairs-points', 'survivors'].map(rowNamed);

export async function wasm(session: Session): Promise<void> {
  const rows: string[][] = [];
  for (const row of session.rows(JUDGED).flatMap((it) => session.variants(it))) {
    const contenders = [ours('simd', row.structure), ours('js', row.structure)];
    const [simd, js] = await session.meanOverScenes(row, (scene) =>
      session.measure(row.name, taskOf(row, scene), contenders, 'careful'),
    );
    if (simd === undefined) continue;
    const gain = js / simd;
    const met = gain >= LEAST_GAIN;
    rows.push([code(row.name), duration(js), duration(simd), times(gain), verdict(met)]);
    if (!met)
      session.report.failures.push(
        `simd is ${times(gain)} as fast as js on ${row.name}, and must be ${LEAST_GAIN}×`,
      );
  }
  session.report.tables.push({
    title: 'WebAssembly against JavaScript',
    note: `The time on \`js\` over the time on \`simd\`, which must be at least ${LEAST_GAIN} on every row.`,
    head: ['row', 'js', 'simd', 'gain', 'met'],
    rows,
  });
}
