import { expect, it } from 'vitest';
import { Runner } from '../../bench/harness/runner.js';
import { runTrial } from '../../bench/harness/stage.js';
import { peersOf, ROWS, taskOf } from '../../bench/rows.js';

const PACE = { warmUpMs: 0, rounds: 1, roundMs: 0.001, leastRounds: 1 };

/** Runs a trial in this thread, passing the last contender's answers through `tamper`. */
function run(task, contenders, tamper = (answers) => answers, pace) {
  let opened = 0;
  return runTrial({ task, contenders, pace }, async () => {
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

// A peer is entered twice, so that one trial shows both that all agree and that the comparison can fail.
it.each(ROWS)('reports only the contender that drops its results on the $name row', async (row) => {
  const scene = row.task.scene ?? 'clustered';
  const task = taskOf(row, scene, { count: 2000, places: 16, ...(row.task.queries && { queries: 100 }) });
  const peers = peersOf(row, scene);
  const { mismatches } = await run(task, [ours(row.structure), ...peers, { ...peers[0], size: 7 }], dropAll);
  expect(mismatches).toEqual([expect.stringContaining(`${peers[0].library}/7 against`)]);
});

it.each([
  ['timed', PACE],
  ['untimed', undefined],
])("compares nearfield's answers again at the end of a trial that is %s", async (_, pace) => {
  const task = taskOf(ROWS[0], 'uniform', { count: 2000 });
  let asked = 0;
  const dropLater = (answers) => (++asked === 1 ? answers : dropAll(answers));
  const { mismatches } = await run(task, [ours('auto'), ours('bvh')], dropLater, pace);
  expect(mismatches).toEqual([expect.stringMatching(/^simd bvh against/)]);
});

it("compares a cliff's answers with another structure's, and not with its control's", async () => {
  const task = { work: 'cliff', cliff: 'mixed-sizes', scene: 'uniform', count: 1, dims: 2, places: 1 };
  const contenders = [ours('auto'), ours('auto', 'control'), ours('bvh', 'check')];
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
