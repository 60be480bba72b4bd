import { expect, it, onTestFinished, vi } from 'vitest';
import { Runner } from '../../bench/harness/runner.js';
import { summarize } from '../../bench/harness/tinybench.js';
import { rowNamed, taskOf } from '../../bench/rows.js';
import { makeScene } from '../../bench/scenes/scene.js';

/** A runner on a clock that only its work advances: 100 ms to move the items, and 2 ms a call. */
async function clocked(row) {
  const task = taskOf(rowNamed(row), 'uniform', { count: 10, places: 8 });
  const runner = new Runner();
  await runner.prepare(task, await makeScene(task), { library: 'flatbush' }, true);
  const clock = { user: 0, system: 0 };
  const spy = vi.spyOn(process, 'cpuUsage').mockReturnValue(clock);
  onTestFinished(() => spy.mockRestore());
  runner.player = { move: () => (clock.user += 100_000), run: () => (clock.user += 2000) };
  return { runner, clock };
}

it('moves the items before each frame, and leaves that out of the time', async () => {
  const { runner, clock } = await clocked('frame');
  expect(runner.round(3)).toEqual({ mean: 2, samples: [2, 2, 2] });
  expect(clock.user).toBe(3 * 102_000);
});

it('times a whole cycle of queries at once, and reports the time of one', async () => {
  const { runner, clock } = await clocked('knn10');
  expect(runner.round(1)).toEqual({ mean: 2, samples: [2] });
  expect(clock.user).toBe(100_000 + 8 * 2000);
});

it("passes on a contender's error", async () => {
  const { runner } = await clocked('frame');
  runner.player.run = () => expect.unreachable('broken');
  expect(() => runner.round(1)).toThrow(/broken/);
});

it('sums up the figures that it is given, and not the time that this takes', () => {
  expect(summarize([9, 1, 2])).toMatchObject({ samplesCount: 3, mean: 4, p50: 2, mad: 1 });
});
