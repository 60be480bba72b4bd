import { describe, expect, it } from 'vitest';
import { crossCheck } from '../../bench/harness/judge.js';
import { Runner } from '../../bench/harness/runner.js';
import { LEVEL_ROWS, taskOf } from '../../bench/rows.js';
import { makeScene } from '../../bench/scenes/scene.js';

const OURS = { library: 'nearfield', backend: 'simd', structure: 'auto' };
const GRID = { library: 'grid', size: 10 };

async function setUp(name) {
  const row = LEVEL_ROWS.find((it) => it.name === name);
  const task = taskOf(row, row.task.scene);
  return { task, scene: await makeScene(task) };
}

async function runnerOf(task, scene) {
  const runner = new Runner();
  await runner.prepare(task, scene, GRID);
  return runner;
}

describe('the sight row', () => {
  const targetsOf = async (task, scene) => (await runnerOf(task, scene)).answer(1).answers[0];
  const withoutWalls = (scene) => ({ ...scene, battle: { ...scene.battle, walls: new Float32Array() } });

  it('has walls that hide about a fifth of the first choices', async () => {
    const { task, scene } = await setUp('sight');
    const [seen, first] = [await targetsOf(task, scene), await targetsOf(task, withoutWalls(scene))];
    expect(seen.filter((id, unit) => id !== first[unit]).length / task.count).toBeCloseTo(0.2, 1);
  });

  it('refuses a peer that sees through walls, looks too near or names a friend', async () => {
    const { task, scene } = await setUp('sight');
    const right = await targetsOf(task, scene);
    const wrongs = [
      await targetsOf(task, withoutWalls(scene)),
      await targetsOf({ ...task, reach: 20 }, scene),
      right.map((_, unit) => unit),
    ];
    for (const wrong of wrongs) {
      const answers = [
        { contender: OURS, answers: [right] },
        { contender: GRID, answers: [wrong] },
      ];
      expect(crossCheck(task, scene, answers)).toHaveLength(1);
    }
  });
});

describe('the objects row', () => {
  it('has pairs that enter and leave, and the same ones after being timed', async () => {
    const { task, scene } = await setUp('objects');
    const runner = await runnerOf(task, scene);
    const { answers } = runner.answer(3);
    for (const answer of answers) {
      const entered = answer[0] / 2;
      expect(Math.min(entered, answer[1 + entered] / 2)).toBeGreaterThan(300);
    }
    runner.round(250);
    expect(runner.answer(3).answers).toEqual(answers);
  });
});
