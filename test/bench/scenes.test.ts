import { describe, expect, it } from 'vitest';
import { World } from '../../bench/harness/world.js';
import { rowNamed, taskOf } from '../../bench/rows.js';
import { makeScene } from '../../bench/scenes/scene.js';

/** How many items share a 25 × 25 cell with the average item. */
function crowding(positions) {
  const cells = new Map();
  for (let i = 0; i < positions.length; i += 2) {
    const cell = `${Math.floor(positions[i] / 25)} ${Math.floor(positions[i + 1] / 25)}`;
    cells.set(cell, (cells.get(cell) ?? 0) + 1);
  }
  return [...cells.values()].reduce((sum, count) => sum + count * count, 0) / (positions.length / 2);
}

async function worldOf(row, scene) {
  const task = taskOf(rowNamed(row), scene, { count: 5000 });
  return new World(task, await makeScene(task));
}

/** Advances a frame, and returns how far each item that moved went along either axis. */
function strides(world) {
  const before = world.positions.slice();
  world.advance();
  const along = (i) => Math.abs(world.positions[i] - before[i]);
  return Array.from({ length: 5000 }, (_, id) => Math.max(along(2 * id), along(2 * id + 1))).filter(Boolean);
}

describe.each(['uniform', 'clustered'])('the %s scene', (scene) => {
  it('moves every item by up to 1, and stays as crowded as it began', async () => {
    const world = await worldOf('frame', scene);
    for (let frame = 0; frame < 2000; frame++) world.advance();
    const moved = strides(world);
    expect(moved.length).toBeGreaterThan(4995);
    expect(Math.max(...moved)).toBeCloseTo(1, 1);
    expect(crowding(world.positions) / crowding(world.scene.positions)).toBeCloseTo(1, 1);
  });

  it('moves 1,000 items by up to 2 on the churn row', async () => {
    const moved = strides(await worldOf('churn', scene));
    expect(moved).toHaveLength(1000);
    expect(Math.max(...moved)).toBeGreaterThan(1.5);
    expect(Math.max(...moved)).toBeLessThan(2.001);
  });
});
