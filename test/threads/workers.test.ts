// `load({ threads })` on Node's real workers.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { load, Pairs } from 'nearfield';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { Control } from '../../bindings/threads/board.js';
import { ask, difference, query } from '../support/answers.js';
import { released } from '../support/backends.js';
import { inChild } from '../support/child.js';
import { createIndex } from '../support/items.js';
import { Random, times } from '../support/random.js';
import { isQuickRun } from '../support/spread.js';

const COUNT = 30_000;

const random = new Random(5);
const floats = (count: number, side: number) =>
  Float32Array.from({ length: count }, () => random.real(0, side));
const [from, to, values] = [floats(6000, 500), floats(6000, 500), floats(2 * COUNT, 1)];
const BATCHES = [
  query('pairs', [], { distance: 7, sorted: false }),
  query('pairs', [], { distance: 7 }),
  query('neighbors', [8]),
  query('neighborSums', [], { distance: 12, pulls: true, values }),
  query('nearestEach', [from, 30]),
  query('withinRadiusEach', [from, 20], { sorted: false }),
  query('sweepEach', [from, to], { limit: 4, normals: true }),
];

function crowd(spatial, structure = 'auto', seed = 1, count = COUNT) {
  const index = createIndex(spatial, { capacity: count, shape: 'sphere', structure });
  const places = new Random(seed);
  index.positions.forEach((_, i) => (index.positions[i] = places.real(0, 500)));
  index.radii.fill(0.5);
  index.build(count);
  return index;
}

/** Also finds the workers, and counts the parts that they have claimed: those of all jobs that this thread has not. */
async function loadWatched(options) {
  const spy = vi.spyOn(Worker.prototype, 'postMessage');
  const spatial = await load(options);
  onTestFinished(spatial.dispose);
  const workers = [...spy.mock.contexts];
  const { add } = Atomics;
  const claims = { helped: 0, last: -1, onClaim: undefined };
  vi.spyOn(Atomics, 'add').mockImplementation((control, place, value) => {
    const before = add(control, place, value);
    if (place === Control.Job) claims.last = -1;
    if (place !== Control.Next) return before;
    const part = Math.min(before, control[Control.Parts]);
    const skipped = part - 1 - claims.last;
    claims.helped += skipped;
    claims.last = part;
    claims.onClaim?.(skipped, control);
    return before;
  });
  return { spatial, workers, claims };
}

function expectSame(index, twin, question) {
  expect(difference(ask(index, question), ask(twin, question)), question.call).toBeUndefined();
}

afterEach(() => vi.restoreAllMocks());

describe.each(isQuickRun ? ['simd'] : ['simd', 'scalar'])('on %s', (backend) => {
  it.each([2, 3, 5, 8])('%i threads give the bits of one, on two indexes in turn', async (threads) => {
    const { spatial, claims } = await loadWatched({ threads, backend });
    expect(spatial).toMatchObject({ threads, threadsFallbackReason: undefined });
    const [indexes, twins] = [spatial, released.simd].map((it) => [crowd(it), crowd(it, 'bvh', 2)]);
    for (const question of BATCHES) {
      // A busy machine may keep the workers from any one call.
      let rounds = (claims.helped = 0);
      do indexes.forEach((index, i) => expectSame(index, twins[i], question));
      while (!claims.helped && ++rounds < 200);
      expect(claims.helped, question.call).toBeGreaterThan(0);
      const { ids, counts } = indexes[0][question.call](...question.args, question.options);
      expect((ids ?? counts).buffer, question.call).toBeInstanceOf(ArrayBuffer);
    }
    const [got, wanted] = [indexes, twins].map(([a, b]) =>
      a.pairs({ against: b, sorted: false, contacts: true }),
    );
    expect(difference(got, wanted)).toBeUndefined();
    expect(got.ids.buffer).toBeInstanceOf(ArrayBuffer);
    expect(indexes[0].positions.buffer).toBeInstanceOf(SharedArrayBuffer);
    for (const plain of [indexes[0].save(), indexes[0].ids(), indexes[0].nearest([9, 9], 99).ids])
      expect(plain.buffer).toBeInstanceOf(ArrayBuffer);
    twins.forEach((it) => it.dispose());
  });
});

describe.each([2, 4, 6, 7])('%i threads', (threads) => {
  it.each(['brute-force', 'grid', 'quadtree', 'kd-tree'])('update a %s as one does', async (structure) => {
    const { spatial, claims } = await loadWatched({ threads });
    const [index, twin] = [spatial, released.simd].map((it) => crowd(it, structure));
    for (let frame = 0; frame < 3 || (!claims.helped && frame < 500); frame++) {
      for (const each of [index, twin]) {
        each.positions.reverse();
        each.update();
      }
      expectSame(index, twin, query('withinRadius', [[250, 250], 200], { sorted: false }));
    }
    expect(claims.helped).toBeGreaterThan(0);
    expect(index.stats()).toEqual(twin.stats());
    twin.dispose();
  });

  it('track a long result as a Set does', async () => {
    const { spatial, claims } = await loadWatched({ threads });
    const [index, tracker] = [crowd(spatial, 'grid'), spatial.createTracker()];
    const entriesOf = ({ offsets, ids }) =>
      Array.from(offsets.subarray(1)).flatMap((end, row) =>
        Array.from(ids.subarray(offsets[row], end), (id) => row * COUNT + id),
      );
    const inOrder = (entries, isWanted) => entries.filter(isWanted).sort((a, b) => a - b);
    let last = [];
    let helped = 0;
    for (let frame = 0; frame < 4 || (!helped && frame < 100); frame++) {
      const rows = index.withinRadiusEach(floats(1400 - 400 * (frame % 3), 40), 15, { sorted: false });
      const forgotten = last.at(-1) % COUNT;
      if (frame) tracker.forget(forgotten);
      claims.helped = 0;
      const { entered, left } = tracker.track(rows);
      helped += claims.helped;
      const now = entriesOf(rows);
      const isNewTo = (others) => (it) => it % COUNT === forgotten || !others.has(it);
      expect(entriesOf(entered)).toEqual(inOrder(now, isNewTo(new Set(last))));
      expect(entriesOf(left)).toEqual(inOrder(last, isNewTo(new Set(now))));
      last = now;
    }
    expect(helped).toBeGreaterThan(0);
  });

  // Its outbox holds 48 words, so the mailboxes fill, and threads must wait for the caller.
  it('pass on a long answer in order, on the build with tiny limits', async () => {
    const simd = readFileSync(new URL('../../build/tiny-simd.wasm', import.meta.url));
    const [shared, alone] = [
      await loadWatched({ threads, wasm: { simd } }),
      { spatial: await load({ wasm: { simd } }) },
    ];
    const [index, twin] = [shared, alone].map(({ spatial }) => crowd(spatial, 'grid', 1, 3000));
    for (const sorted of [false, true]) expectSame(index, twin, query('pairs', [], { distance: 70, sorted }));
    expectSame(index, twin, query('neighbors', [12]));
    expect(index.stats()).toEqual(twin.stats());
  });
});

describe('the workers', () => {
  it('are not started by default, and nor is anything shared', async () => {
    const { spatial, workers } = await loadWatched({});
    expect([spatial.threads, spatial.threadsFallbackReason, workers]).toEqual([1, undefined, []]);
  });

  it("are one fewer than the cores, up to 8, under 'auto'", async () => {
    const { spatial } = await loadWatched({ threads: 'auto' });
    expect([spatial.threads, spatial.threadsFallbackReason]).toEqual([
      Math.min(availableParallelism(), 8),
      undefined,
    ]);
  });

  it('cannot run the js backend', async () => {
    expect(await load({ threads: 4, backend: 'js' })).toMatchObject({
      threads: 1,
      threadsFallbackReason: expect.stringMatching(/js backend/),
    });
  });

  it('run a hosted module', async () => {
    const simd = new WebAssembly.Module(readFileSync(new URL('../../dist/simd.wasm', import.meta.url)));
    expect((await loadWatched({ threads: 2, wasm: { simd } })).spatial.threads).toBe(2);
  });

  it.each([0, -1, 1.5, 65, NaN, '2', 'all', null, true])('are not %j', async (threads) => {
    await expect(load({ threads })).rejects.toThrow(
      /^threads must be 'auto' or an integer from 1 to 64, but is/,
    );
  });

  it('may be ended between calls', async () => {
    const { spatial, workers } = await loadWatched({ threads: 4 });
    const [index, twin] = [crowd(spatial, 'grid'), crowd(released.simd, 'grid')];
    for (const [i, worker] of workers.entries()) {
      times(3, () => expectSame(index, twin, BATCHES[[1, 3, 6][i]]));
      await worker.terminate();
      expect(spatial).toMatchObject({
        threads: 3 - i,
        threadsFallbackReason: expect.stringMatching(/worker.*ended/),
      });
    }
    BATCHES.forEach((question) => expectSame(index, twin, question));
    twin.dispose();
  });

  it('cost only speed if they never wake', async () => {
    const { spatial, workers, claims } = await loadWatched({ threads: 3 });
    for (const worker of workers) worker.postMessage = () => {};
    const [index, twin] = [crowd(spatial), crowd(released.simd)];
    BATCHES.forEach((question) => expectSame(index, twin, question));
    expect([claims.helped, spatial.threads]).toEqual([0, 3]);
    twin.dispose();
  });

  /** Calls until `harm`, which is done at each of this thread's claims, has made a call throw. */
  async function expectFailure(call, harm, message) {
    const { spatial, workers, claims } = await loadWatched({ threads: 2 });
    const [index, twin] = [crowd(spatial, 'grid'), crowd(released.simd, 'grid')];
    claims.onClaim = (skipped, control) => harm(workers[0], skipped, control, index);
    expect(() => times(2000, () => call(index))).toThrow(message);
    expect(spatial).toMatchObject({ threads: 1, threadsFallbackReason: expect.stringMatching(message) });
    BATCHES.forEach((question) => expectSame(index, twin, question));
    twin.dispose();
  }

  it.each([
    ['a query', (index) => index.neighbors(8)],
    ['an update', (index) => index.update()],
  ])('that throw make %s throw, and leave the index usable', (_, call) =>
    expectFailure(
      call,
      // These words of the worker's context name its task.
      (_, __, control, index) => {
        const { exports } = index[Object.getOwnPropertySymbols(index)[0]].block;
        const context = exports.contextOfThread(control[Control.Context], 1);
        new Int32Array(index.positions.buffer, context, 32).fill(-4, 23);
      },
      /a worker failed: it threw/,
    ),
  );

  it('that are killed in mid-part make the call throw, and not hang', { timeout: 120_000 }, () => {
    let isKilled = false;
    return expectFailure(
      (index) => index.neighbors(28),
      (worker, skipped, control) => {
        if (isKilled || !skipped || control[Control.Parts] !== 8 || control[Control.Next] > 6) return;
        isKilled = true;
        worker.terminate();
      },
      /a worker failed: it ended or stalled/,
    );
  });

  it('end at dispose(), and indexes go on', async () => {
    const { spatial, workers } = await loadWatched({ threads: 3 });
    const [index, twin] = [crowd(spatial), crowd(released.simd)];
    times(3, () => expectSame(index, twin, BATCHES[2]));
    const exits = Promise.all(workers.map((it) => once(it, 'exit')));
    spatial.dispose();
    expect(spatial).toMatchObject({ threads: 1, threadsFallbackReason: expect.stringMatching(/dispose/) });
    await exits;
    expectSame(index, twin, BATCHES[2]);
    expect(crowd(spatial).size).toBe(COUNT);
    twin.dispose();
  });

  it('go on after a call that throws', async () => {
    const { spatial } = await loadWatched({ threads: 3 });
    const [index, twin] = [crowd(spatial, 'bvh'), crowd(released.simd, 'bvh')];
    const out = new Pairs();
    expect(() => index.pairs({ distance: 1000, sorted: false, out })).toThrow(/more than 67,108,864 pairs/);
    expect(out.count).toBe(0);
    expect(() => index.neighborSums({ values: values.with(9, NaN) })).toThrow(/y of item 4 in values/);
    BATCHES.forEach((question) => expectSame(index, twin, question));
    twin.dispose();
  });
});

describe('a process with workers', () => {
  it('ends by itself, and uses no time while they are idle', async () => {
    async function work({ load }) {
      const spatial = await load({ threads: 4 });
      const index = spatial.createIndex({ capacity: 30_000 });
      index.positions.forEach((_, i) => (index.positions[i] = (i * i * 0.37) % 500));
      index.build(30_000);
      for (let i = 0; i < 5; i++) index.neighbors(8);
      // The engine may still be compiling at first.
      let share = 1;
      for (let i = 0; i < 20 && share > 0.1; i++) {
        const before = process.cpuUsage();
        await new Promise((resolve) => setTimeout(resolve, 100));
        share = process.cpuUsage(before).user / 100_000;
      }
      return { threads: spatial.threads, isIdle: share <= 0.1 };
    }
    expect(await inChild(work)).toEqual({ threads: 4, isIdle: true });
  });

  it('ends those of a load that has been dropped', async () => {
    async function drop({ load }) {
      let hasEnded = false;
      process.on('worker', (worker) => worker.on('exit', () => (hasEnded = true)));
      await load({ threads: 2 });
      for (let i = 0; i < 500 && !hasEnded; i++) {
        await new Promise((resolve) => setTimeout(resolve, 10));
        globalThis.gc();
      }
      return hasEnded;
    }
    expect(await inChild(drop, { flags: ['--expose-gc'] })).toBe(true);
  });

  it.each([
    ['may start none', ['--experimental-permission', '--allow-fs-read=*'], /could not be started/],
    ['has no shared memory', ['--enable-sharedarraybuffer-per-context'], /SharedArrayBuffer/],
  ])('goes on with one thread if it %s', async (_, flags, reason) => {
    const known = flags.map((it) =>
      process.allowedNodeEnvironmentFlags.has('--permission') ? it.replace('experimental-', '') : it,
    );
    const spatial = await inChild(({ load }) => load({ threads: 2 }), { flags: known });
    expect(spatial).toMatchObject({ threads: 1, threadsFallbackReason: expect.stringMatching(reason) });
  });
});
