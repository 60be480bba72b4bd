import { describe, expect, it } from 'vitest';
import { Runner } from '../../bench/harness/runner.js';
import { Stage } from '../../bench/harness/stage.js';
import { ROWS, taskOf } from '../../bench/rows.js';

const PACE = { warmUpMs: 0, rounds: 1, roundMs: 0.001, leastRounds: 1 };

/** Runs a small trial of a row in this thread, passing the last contender's answers through `tamper`. */
function trial(row, tamper = (answers) => answers) {
  const contenders = [{ library: 'nearfield', backend: 'simd', structure: row.structure }, ...row.peers];
  if (row.name === 'frame') contenders.push({ library: 'tuned scan' });
  let opened = 0;
  const stage = new Stage(async () => {
    const runner = new Runner();
    const last = ++opened === contenders.length;
    return {
      async ask({ method, args }) {
        const value = await runner[method](...args);
        return { value: last && method === 'answer' ? { ...value, answers: tamper(value.answers) } : value };
      },
      close() {},
    };
  });
  return stage.run({ task: taskOf(row, 'clustered', { count: 3000, places: 16 }), contenders, pace: PACE });
}

describe.each(ROWS)('the $name row', (row) => {
  it('gets the same answers from every contender', async () => {
    expect((await trial(row)).mismatches).toEqual([]);
  });

  it('reports a contender that drops its results', async () => {
    const { mismatches } = await trial(row, (answers) => answers.map(() => new Uint32Array()));
    expect(mismatches).toHaveLength(1);
  });
});
