// Memory that an index gives up is used again, and memory that nothing can reach is collected.
import { load } from 'nearfield';
import { describe, expect, it } from 'vitest';
import { inChild } from '../support/child.js';
import { BACKENDS } from '../support/matrix.js';
import { Random, times } from '../support/random.js';
import { spread } from '../support/spread.js';

const MIB = 2 ** 20;

const memoriesOf = (indexes) => new Set(indexes.map((index) => index.positions.buffer)).size;

describe.each(spread(BACKENDS, 0))('on %s', (backend) => {
  it('outgrown blocks are used again', async () => {
    const spatial = await load({ backend });
    const kept = times(100, () => {
      const index = spatial.createIndex({ capacity: 1000 });
      while (index.capacity < 64_000) index.reserve(2 * index.capacity);
      index.dispose();
      return spatial.createIndex({ capacity: 50 });
    });
    expect(memoriesOf(kept)).toBeLessThanOrEqual(3);
  });

  it('an outgrown or disposed block is used again at once, and its arrays are not', async () => {
    const spatial = await load({ backend });
    // Only two of these fit in the first memory.
    const create = () => spatial.createIndex({ capacity: 1500, shape: 'sphere' });
    const indexes = times(10, (i) => {
      const index = create();
      const { positions } = index;
      if (i % 2) index.dispose();
      else index.reserve(200_000);
      return { positions };
    });
    expect(memoriesOf(indexes)).toBe(1);
    expect(new Set(indexes.map((it) => it.positions.byteOffset)).size).toBe(10);
  });

  it('memories do not grow merely because spent arrays have filled them', async () => {
    const spatial = await load({ backend });
    const survivor = spatial.createIndex({ capacity: 10 });
    const memories = new Set();
    for (let i = 0; i < 5000; i++) {
      const index = spatial.createIndex({ capacity: 1000 });
      memories.add(index.positions.buffer);
      index.dispose();
    }
    expect(memories.size).toBeLessThan(25);
    expect(Math.max(...[...memories].map((it) => it.byteLength))).toBeLessThan(6 * MIB);
    survivor.dispose();
  });

  it('survivors among spent arrays do not use up the memories that a page may have', async () => {
    const spatial = await load({ backend });
    const survivors = times(150, () => {
      times(40, () => spatial.createIndex({ capacity: 1000, stride: 32 }).dispose());
      return spatial.createIndex({ capacity: 10 });
    });
    expect(memoriesOf(survivors)).toBeLessThan(30);
  });

  it('replacing indexes one at a time takes few more memories', async () => {
    const [spatial, random] = [await load({ backend }), new Random(1)];
    const create = () => spatial.createIndex({ capacity: random.int(100, 10_000) });
    const indexes = times(600, create);
    const before = memoriesOf(indexes);
    for (let step = 0; step < 2000; step++) {
      const place = random.int(0, indexes.length - 1);
      indexes[place].dispose();
      indexes[place] = create();
    }
    expect(memoriesOf(indexes)).toBeLessThanOrEqual(1.25 * before);
  });

  it('space freed in many memories at once is all used again', async () => {
    const spatial = await load({ backend });
    const create = () => spatial.createIndex({ capacity: 20_000 });
    const indexes = times(200, create);
    const before = memoriesOf(indexes);
    indexes.forEach((index, i) => i % 10 && index.dispose());
    expect(memoriesOf(indexes.map((index, i) => (i % 10 ? create() : index)))).toBeLessThanOrEqual(before);
  });
});

/** Drops indexes in one synchronous loop. Returns the bytes still held, in that job and after it. */
async function dropInOneJob({ load }, { backend, habit, hasWeakRef }) {
  if (!hasWeakRef) delete globalThis.WeakRef;
  const spatial = await load({ backend });
  const create = (capacity) => spatial.createIndex({ capacity });
  const habits = {
    create: () => Array.from({ length: 16 }, () => create(80_000)).length,
    reserve: () => Array.from({ length: 16 }, () => create(20_000).reserve(80_000)).length,
    'dispose of half': () =>
      Array.from({ length: 32 }, () => create(80_000)).forEach((index, i) => i % 2 && index.dispose()),
  };
  const held = () => (globalThis.gc(), globalThis.gc(), process.memoryUsage().external);

  for (let round = 0; round < 25; round++) habits[habit]();
  const inJob = held();
  await new Promise((resolve) => setTimeout(resolve));
  return { inJob, after: held(), isAlive: create(1).capacity === 1 };
}

// Each loop goes through about 100 memories of 64 MiB.
it.each(
  spread(
    [
      { backend: 'js', habit: 'create', hasWeakRef: true },
      { backend: 'simd', habit: 'reserve', hasWeakRef: true },
      { backend: 'simd', habit: 'dispose of half', hasWeakRef: true },
      { backend: 'simd', habit: 'dispose of half', hasWeakRef: false },
    ],
    0,
    2,
  ),
)('dropped indexes on $backend are collected: $habit (WeakRef: $hasWeakRef)', async (input) => {
  const { inJob, after, isAlive } = await inChild(dropInOneJob, { flags: ['--expose-gc'], input });
  const isHeldWeakly = input.hasWeakRef && input.habit === 'dispose of half';
  expect(inJob).toBeLessThan((isHeldWeakly ? 36 : 4) * 64 * MIB);
  expect(after).toBeLessThan(4 * 64 * MIB);
  expect(isAlive).toBe(true);
});

it('a large index lets go of the memories that it has outgrown, after 100 updates', async () => {
  async function grow({ load }) {
    const index = (await load()).createIndex({ capacity: 500_000 });
    for (let step = 0; step < 5; step++) index.reserve(index.capacity + 100_000);
    for (let frame = 0; frame < 100; frame++) index.update();
    for (let pass = 0; pass < 4; pass++) {
      await new Promise((resolve) => setTimeout(resolve, 10));
      globalThis.gc();
    }
    return process.memoryUsage().external / index.stats().bytes;
  }
  expect(await inChild(grow, { flags: ['--expose-gc'] })).toBeLessThan(1.5);
});

it('a large index takes the memory of one that has been disposed, but a much smaller one does not', async () => {
  const spatial = await load();
  const memoryOf = (capacity: number) => {
    const index = spatial.createIndex({ capacity });
    const { buffer } = index.positions;
    expect(index.positions[0]).toBe(0);
    index.positions[0] = 1;
    index.dispose();
    return buffer;
  };
  const first = memoryOf(1_200_000);
  expect([1_100_000, 500_000].map((capacity) => memoryOf(capacity) === first)).toEqual([true, false]);
});

it('a loop that outgrows and disposes of large indexes keeps only one of their memories', async () => {
  async function outgrow({ load }) {
    const spatial = await load();
    for (let pass = 0; pass < 12; pass++) {
      const index = spatial.createIndex({ capacity: 600_000 });
      index.reserve(800_000);
      index.dispose();
      globalThis.gc();
    }
    return process.memoryUsage().external / 2 ** 20;
  }
  expect(await inChild(outgrow, { flags: ['--expose-gc'] })).toBeLessThan(600);
});
