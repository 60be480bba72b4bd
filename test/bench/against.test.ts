import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { openNode } from '../../bench/hosts/node.js';
import { parseOptions } from '../../bench/options.js';
import { rowNamed, taskOf } from '../../bench/rows.js';
import { Session } from '../../bench/session.js';
import { against, bothBuilds, roundRatios } from '../../bench/suites/against.js';

it('cancels the advantage of going first', () => {
  // We are 10% slower, and whoever goes second takes twice as long.
  const ratios = roundRatios([11, 22, 11, 22], [20, 10, 20, 10]);
  expect(ratios).toEqual([expect.closeTo(1.1), expect.closeTo(1.1)]);
});

it('gives a ratio for each row, and their geometric mean for each suite and for all', async () => {
  const ownTimes = { frame: 2, nearest: 8, cliff: 0.5 };
  const run = async ({ task, contenders }) => ({
    task,
    mismatches: [],
    timings: contenders.map((contender) => ({
      contender,
      rounds: [contender.other ? 1 : ownTimes[task.work]],
    })),
  });
  const options = parseOptions(['--against', '.', '--row', 'frame,knn10,pillars']);
  const session = Object.assign(new Session(options, { run }), { progress() {} });
  await against(session, options.suites, 'simd');
  expect(session.report.tables[0].rows.map(([name, ratio]) => `${name} ${ratio}`)).toEqual([
    '`frame` 2.00×',
    '`knn10` 8.00×',
    'geometric mean of `speed` 4.000×',
    '`pillars` 0.50×',
    'geometric mean of `hard` 0.500×',
    '**geometric mean of all rows** 2.000×',
  ]);
});

it("runs the other checkout's dist/ and not ours", async () => {
  const checkout = mkdtempSync(join(tmpdir(), 'against-'));
  onTestFinished(() => rmSync(checkout, { recursive: true }));
  mkdirSync(join(checkout, 'dist'));
  writeFileSync(join(checkout, 'package.json'), '{ "type": "module" }');
  writeFileSync(
    join(checkout, 'dist/index.js'),
    `export * from '${new URL('../../dist/index.js', import.meta.url)}';
     export function load() { throw new Error('the marked build'); }`,
  );
  const host = await openNode(checkout);
  onTestFinished(() => host.close());
  const run = host.run({
    task: taskOf(rowNamed('closest'), 'uniform', { count: 100 }),
    contenders: bothBuilds({ library: 'nearfield', backend: 'simd', structure: 'auto' }),
    pace: { warmUpMs: 0, rounds: 1, roundMs: 0.001, leastRounds: 1 },
  });
  await expect(run).rejects.toThrow(/^other simd auto failed: the marked build/);
});
