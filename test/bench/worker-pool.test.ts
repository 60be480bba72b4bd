import { expect, it } from 'vitest';
import { WorkerPool } from '../../bench/hosts/worker-pool.js';

it('lends a worker to one contender at a time, and ends them all when it closes', async () => {
  let started = 0;
  const ended = [];
  const pool = new WorkerPool(async () => {
    const id = started++;
    return { ask: () => id, close: () => ended.push(id) };
  });
  const [first, second] = await Promise.all([pool.open(), pool.open()]);
  second.close();
  const later = await Promise.all([pool.open(), pool.open()]);
  expect([first, ...later].map((it) => it.ask())).toEqual([0, 1, 2]);
  expect(ended).toEqual([]);
  await pool.close();
  expect(ended).toEqual([0, 1, 2]);
});
