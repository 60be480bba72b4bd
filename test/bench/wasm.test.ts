import { expect, it } from 'vitest';
import { parseOptions } from '../../bench/options.js';
import { Session } from '../../bench/session.js';
import { wasm } from '../../bench/suites/wasm.js';

/** Why the run fails, if `simd` takes 1 ms on every row and `js` as long as `jsTime` says. */
async function judge(jsTime, mismatches = []) {
  const run = async ({ task, contenders }) => ({
    task,
    mismatches,
    timings: contenders.map((it) => ({ contender: it, median: it.backend === 'js' ? jsTime(task) : 1 })),
  });
  const session = new Session(parseOptions(['--suite', 'wasm']), { name: 'node', run });
  session.progress = () => {};
  await wasm(session);
  return session.report.failures;
}

it('passes when simd is twice as fast on every row', async () => {
  expect(await judge(() => 2.01)).toEqual([]);
});

it('fails on one row that falls short, however far ahead the others are', async () => {
  expect(await judge(({ work }) => (work === 'ray' ? 1.9 : 50))).toEqual([
    'simd is 1.90× as fast as js on ray, and must be 2×',
  ]);
});

it('fails when the faster backend gives other answers', async () => {
  expect(await judge(() => 50, ['id 3 is missing'])).toContain(
    'Answers differ on frame, uniform: id 3 is missing',
  );
});
