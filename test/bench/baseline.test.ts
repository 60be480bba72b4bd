import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { compare, readBaseline } from '../../bench/baseline.js';

const speedup = (ratio, changes) => ({
  row: 'knn10',
  scene: 'uniform',
  backend: 'simd',
  ratio,
  spread: 0.01,
  ...changes,
});
const run = (...speedups) => ({ hosts: [{ host: 'node', speedups }] });

describe('comparing with a baseline', () => {
  it.each([
    [10, 20, false],
    [10, 8.5, false],
    [10, 7.5, true],
  ])('from %f× to %f× is a regression: %s', (before, after, regressed) => {
    expect(compare(run(speedup(before)), run(speedup(after)))).toMatchObject([{ row: 'knn10', regressed }]);
  });

  it('asks for a larger fall of a noisy run', () => {
    const noisy = (ratio) => compare(run(speedup(10)), run(speedup(ratio, { spread: 0.3 })))[0].regressed;
    expect([noisy(7.5), noisy(5)]).toEqual([false, true]);
  });

  it('takes the geometric mean of only the scenes that both runs have', () => {
    const clustered = speedup(16, { scene: 'clustered' });
    const baseline = run(speedup(4), clustered, speedup(1000, { scene: 'coast' }));
    const [{ before, after }] = compare(baseline, run(speedup(1), clustered));
    expect(before).toBeCloseTo(8);
    expect(after).toBeCloseTo(4);
  });

  it('keeps backends apart', () => {
    const changes = compare(
      run(speedup(10), speedup(2, { backend: 'js' })),
      run(speedup(10), speedup(1, { backend: 'js' })),
    );
    expect(changes.filter((change) => change.regressed)).toMatchObject([{ backend: 'js' }]);
  });

  it('refuses to pass when nothing was compared', () => {
    const inFirefox = { hosts: [{ host: 'firefox', speedups: [speedup(10)] }] };
    expect(() => compare(inFirefox, run(speedup(10)))).toThrow(/no row .* in common/);
    expect(() => compare(run(speedup(10, { row: 'ray' })), run(speedup(10)))).toThrow(/in common/);
  });

  it('reads a saved run, and names a file that is not one', () => {
    const directory = mkdtempSync(join(tmpdir(), 'baseline-'));
    onTestFinished(() => rmSync(directory, { recursive: true }));
    const path = join(directory, 'results.json');
    expect(() => readBaseline(path)).toThrow(path);
    writeFileSync(path, '{}');
    expect(() => readBaseline(path)).toThrow(/no speed table/);
    writeFileSync(path, JSON.stringify(run(speedup(3))));
    expect(readBaseline(path)).toEqual(run(speedup(3)));
  });
});
