/** Measures the time from `import` to the first answer. It happens once in a process, so each sample has its own. */
import type { LoadOptions } from 'nearfield';
import { summarize } from '../harness/tinybench.js';
import { runModule } from './run.js';

/** The median of `processes` runs, in milliseconds. */
export async function startTime(options: LoadOptions, processes: number): Promise<number> {
  const source = `
    const positions = Float32Array.from({ length: 2000 }, (_, i) => i >> 1);
    const start = performance.now();
    const { load } = await import('nearfield');
    const index = (await load(${JSON.stringify(options)})).createIndex({ capacity: 1000 });
    index.buildFrom(positions);
    const id = index.closest([7, 7]);
    const elapsed = performance.now() - start;
    if (id !== 7) throw new Error('The first answer is ' + id + ' instead of 7');
    console.log(JSON.stringify(elapsed));
  `;
  const times: number[] = [];
  while (times.length < processes) times.push(await runModule(source));
  return summarize(times).p50;
}
