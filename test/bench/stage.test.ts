import { describe, expect, it } from 'vitest';
import { Runner } from '../../bench/harness/runner.js';
import { runTrial } from '../../bench/harness/stage.js';
import { peersOf, ROWS, taskOf } from '../../bench/rows.js';

const PACE = { warmUpMs: 0, rounds: 1, roundMs: 0.001, leastRounds: 1 };

/** Runs a trial in this thread, passing the last contender's answers through `tamper`. */
function run(task, contenders, tamper = (answers) => answers) {
  let opened = 0;
  return runTrial({ task, contenders, pace: PACE }, async () => {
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
}

const ours = (structure, role) => ({ library: 'nearfield', backend: 'simd', structure, role });
const dropAll = (answers) => answers.map(() => new Uint32Array());

function trial(row, tamper) {
  const scene = row.task.scene ?? 'clustered';
  const task = taskOf(row, scene, { count: 3000, places: 16 });
  return run(task, [ours(row.structure), ...peersOf(row, scene)], tamper);
}

describe.each(ROWS)('the $name row', (row) => {
  it('gets the same answers from every contender', async () => {
    expect((await trial(row)).mismatches).toEqual([]);
  });

  it('reports a contender that drops its results', async () => {
    const { mismatches } = await trial(row, dropAll);
    expect(mismatches).toHaveLength(1);
  });
});

it("compares a cliff's answers with another structure's, and not with its control's", async () => {
  const task = { work: 'cliff', cliff: 'mixed-sizes', scene: 'uniform', count: 1, dims: 2, places: 1 };
  const contenders = [ours('auto'), ours('auto', 'control'), ours('bvh', 'check')];
  expect((await run(task, contenders)).mismatches).toEqual([]);
  expect((await run(task, contenders, dropAll)).mismatches).toEqual([
    expect.stringMatching(/^simd bvh check/),
  ]);
});

it('gives two builds the same passes, and lets each go first in turn', async () => {
  const own = ours('auto');
  const rounds = [];
  await runTrial(
    {
      task: taskOf(ROWS[0], 'uniform', { count: 10 }),
      contenders: [own, { ...own, other: true }],
      pace: { warmUpMs: 10, rounds: 3, roundMs: 8, leastRounds: 1 },
    },
    async (other) => ({
      async ask({ method, args }) {
        if (method === 'round') rounds.push(`${other ? 'other' : 'own'} ${args[0]}`);
        return {
          value: {
            answer: { answers: [], quickest: 1 },
            warmUp: other ? 3 : 1,
            round: { mean: 1, samples: [1] },
          }[method],
        };
      },
      close() {},
    }),
  );
  expect(rounds).toEqual(['own 4', 'other 4', 'other 4', 'own 4', 'own 4', 'other 4']);
});
