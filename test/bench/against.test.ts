import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { openNode } from '../../bench/hosts/node.js';
import { rowNamed, taskOf } from '../../bench/rows.js';
import { bothBuilds, roundRatios } from '../../bench/suites/against.js';

it('cancels the advantage of going first', () => {
  // We are 10% slower, and whoever goes second takes twice as long.
  const ratios = roundRatios([11, 22, 11, 22], [20, 10, 20, 10]);
  expect(ratios).toEqual([expect.closeTo(1.1), expect.closeTo(1.1)]);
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
    contenders: bothBuilds([{ library: 'nearfield', backend: 'simd', structure: 'auto' }]),
    pace: { warmUpMs: 0, rounds: 1, roundMs: 0.001, leastRounds: 1 },
  });
  await expect(run).rejects.toThrow(/^other simd auto failed: the marked build/);
});
