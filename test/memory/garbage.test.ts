import { describe, expect, it } from 'vitest';
import { inChild } from '../support/child.js';
import { BACKENDS, SHAPES, structuresFor } from '../support/matrix.js';
import { spread } from '../support/spread.js';

/** The bytes of heap that a warm frame takes, with `out` reused and, as a control, without. */
async function bytesPerFrame(
  { load, frustumPlanes, Hits, Pairs, Neighborhoods, NeighborSums },
  { backend, indexOptions },
) {
  const COUNT = 48;
  const FRAMES = 500;
  const spatial = await load({ backend });
  const indexes = indexOptions.map((options) => {
    const index = spatial.createIndex({ capacity: COUNT, ...options });
    for (let i = 0; i < 2 * COUNT; i++) index.positions[i] = (i * i * 0.37) % 100;
    index.build(COUNT);
    return index;
  });

  const boss = spatial.createIndex({ capacity: 1, shape: 'sphere' });
  boss.radii[0] = 40;
  boss.build(1);

  const [player, corner, heading] = [{ x: 50.5, y: 40.5 }, [70.5, 80.5], new Float32Array([0.6, 0.8])];
  const matrix = new Float32Array([0.02, 0, 0, 0, 0, 0.02, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
  const frustum = { out: new Float32Array(24) };
  const places = new Float32Array([1.5, 2.5, 60.5, 70.5]);
  const [ends, radii] = [places.toReversed(), new Float32Array([20.5, 10.5])];
  const [tracker, entering] = [spatial.createTracker(), { enterDistance: 15.5 }];
  const total = new Float64Array(1);
  const optionsWith = (hits, pairs, rows, sums) => ({
    near: { out: hits, maxDistance: 90.5, exclude: 3 },
    some: { out: hits, filter: (id) => id % 2 === 0 },
    area: { out: hits, sorted: false, mask: ~2 },
    ray: { out: hits, radius: 4.5, limit: 3 },
    sweep: { out: hits, radius: 4.5, limit: 3, normals: true },
    pairs: { out: pairs, distance: 5.5 },
    sight: { out: hits, facing: heading, halfAngle: 1.5, blockedBy: boss },
    sights: { out: rows, facing: ends, halfAngle: 1.5, blockedBy: boss },
    touching: { out: pairs },
    against: { out: pairs, against: boss, contacts: true },
    rows: { out: rows },
    sweeps: { out: rows, radius: radii, normals: true },
    sums: { out: sums, distance: 5.5, pulls: true, values: new Float32Array(2 * COUNT).fill(0.5) },
  });

  function frame(index, options, step) {
    index.positions[step % (2 * COUNT)] += step & 128 ? 0.25 : -0.25;
    index.update();
    index.update(step % COUNT);
    index.remove(7);
    index.insert(7);
    const hits = index.nearest(player, 5 + (step & 31), options.near);
    for (let i = 0; i < hits.count; i++) total[0] += hits.id(i) + hits.distance(i);
    total[0] += index.closest(player) + index.nearest(player, 4, options.some).count;
    total[0] += index.withinRadius(player, 20.5, options.area).count;
    total[0] += index.withinBox(player, corner, options.area).count;
    total[0] += index.withinPlanes(frustumPlanes(matrix, frustum), options.area).count;
    total[0] += index.raycast(player, heading, options.ray).count;
    total[0] += index.sweep(player, corner, options.sweep).count;
    total[0] += index.withinOrientedBox(player, corner, heading, options.area).count;
    total[0] += index.pairs(index.rotations ? options.touching : options.pairs).count;
    total[0] += index.pairs(options.against).count + index.nearestEach(places, 3, options.rows).count;
    total[0] += index.sweepEach(places, ends, options.sweeps).count;
    tracker.forget(step % COUNT);
    total[0] += tracker.track(index.withinRadiusEach(places, radii, options.rows), entering).left.count;
    if (!index.halfSizes) total[0] += index.neighborSums(options.sums).count;
    if (!index.halfSizes) total[0] += index.nearest(player, 2, options.sight).count;
    if (!index.halfSizes) total[0] += index.nearestEach(places, 2, options.sights).count;
    if (!index.rotations) total[0] += index.neighbors(2, options.rows).count;
  }

  function measure(options, frames) {
    const garbage = globalThis.garbageOf(() => {
      for (let step = 0; step < frames; step++) frame(indexes[step % indexes.length], options, step);
    });
    return garbage / frames;
  }

  // The compiler's own work takes heap too, so the first rounds are the warm-up and the best one counts.
  const reusing = optionsWith(new Hits(), new Pairs(), new Neighborhoods(), new NeighborSums());
  let reused = Infinity;
  for (let round = 0; round < 12 && reused >= 4; round++) reused = measure(reusing, 4 * FRAMES);
  return { reused, fresh: measure(optionsWith(), FRAMES) };
}

/** The same for the main job, whose size takes other paths through the kernel. */
async function bytesPerLargeFrame({ load, Hits }, backend) {
  const index = (await load({ backend })).createIndex({ capacity: 6000 });
  const { positions } = index;
  for (let i = 0; i < positions.length; i++) positions[i] = (i * i * 0.37) % 1000;
  index.build(6000);
  const [player, options] = [{ x: 500.5, y: 400.5 }, { out: new Hits() }];

  let bytes = Infinity;
  for (let round = 0; round < 12 && bytes >= 4; round++) {
    const garbage = globalThis.garbageOf(() => {
      for (let frame = 0; frame < 1000; frame++) {
        positions[frame] += 0.25;
        index.update();
        index.nearest(player, 1000, options);
      }
    });
    bytes = garbage / 1000;
  }
  return bytes;
}

/** The same for calls that are large enough to be shared with another thread. */
async function bytesPerSharedFrame({ load, Pairs, Neighborhoods, NeighborSums }) {
  const index = (await load({ threads: 2 })).createIndex({ capacity: 12_000 });
  const { positions } = index;
  for (let i = 0; i < positions.length; i++) positions[i] = (i * i * 0.37) % 300;
  const rows = { out: new Neighborhoods() };
  const [pairs, sums] = [Pairs, NeighborSums].map((Result) => ({ out: new Result(), distance: 8 }));
  function play(frames, points) {
    for (let frame = 0; frame < frames; frame++) {
      index.pairs(pairs);
      index.neighborSums(sums);
      index.neighbors(8, rows);
      index.nearestEach(points, 8, rows);
    }
  }

  // Large calls alone would take long to have the engine optimise their JavaScript.
  index.build(20);
  play(5000, positions.slice(0, 2));
  index.build(12_000);
  const points = positions.slice(0, 6000);
  let bytes = Infinity;
  // Which code runs here goes by the threads' timing, so the compiler is at work for longer.
  for (let round = 0; round < 30 && bytes >= 4; round++)
    bytes = globalThis.garbageOf(() => play(100, points)) / 100;
  return bytes;
}

/** The same for the calls on walls and meshes. */
async function bytesPerLevelFrame({ load, Hits, Moves, Neighborhoods }) {
  const spatial = await load();
  const walls = spatial.createWalls([[0, 0, 9, 0, 9, 9, 0, 9]], { closed: true });
  const mesh = spatial.createMesh([-9, 0, -9, 0, 0, 9, 9, 0, -9]);
  const [from, to] = [{ x: 1.5, y: 2.5, z: 0.5 }, [2.5, -1.5, 0.5]];
  const [starts, goals] = [new Float32Array([1.5, 2.5, 0.5]), new Float32Array(to)];
  const mover = { radius: 0.4, height: 1.8, up: [0, 1, 0], maxSlope: 0.7, out: new Moves() };
  const movers = { ...mover, radius: new Float32Array([0.4]) };
  const [zones, near, rows] = [
    { out: new Hits() },
    { normals: true, out: new Hits() },
    { normals: true, out: new Neighborhoods() },
  ];
  const shadow = { normals: true, backfaces: false, sorted: false, limit: 1, out: new Hits() };
  function play() {
    for (let frame = 0; frame < 2000; frame++) {
      walls.slide(from, to, mover);
      walls.enclosing(from, zones);
      mesh.slideEach(starts, goals, movers);
      mesh.nearest(from, 1, near);
      mesh.nearestEach(starts, 1, rows);
      mesh.raycast(from, to, shadow);
    }
  }
  return Math.min(...Array.from({ length: 16 }, () => globalThis.garbageOf(play))) / 2000;
}

/** The same for a tracker that is saved and rolled back in every frame. */
async function bytesPerRollback({ load }) {
  const spatial = await load();
  const index = spatial.createIndex({ capacity: 100 });
  index.build(100);
  const hits = index.withinRadius([0, 0], 1);
  const [tracker, saved, empty] = [0, 1, 2].map(() => spatial.createTracker());
  function play() {
    for (let frame = 0; frame < 10_000; frame++) {
      tracker.forget(3);
      saved.copy(tracker);
      tracker.copy(frame % 2 ? saved : empty);
      tracker.track(hits);
    }
  }
  return Math.min(...Array.from({ length: 6 }, () => globalThis.garbageOf(play))) / 10_000;
}

// A young generation this large is never collected in a round, so its growth is all that was allocated.
const flags = [
  '--expose-gc',
  '--min-semi-space-size=64',
  '--max-semi-space-size=64',
  '--no-concurrent-recompilation',
];

/** Less than the smallest object there is, one boxed number. */
const NO_GARBAGE = 4;

/** On a built structure the js backend boxes floats that one kernel function passes to another. Nothing else may be made. */
const BOXED_FLOATS = 4096;

describe.each(spread(BACKENDS, 0, 2))('a warm frame on %s', (backend) => {
  // The large capacities put indexes in different arenas, so that each call site sees several instances.
  const several = structuresFor('xy').map((structure, i) => ({
    structure,
    shape: SHAPES[i % SHAPES.length],
    capacity: i % 2 ? 48 : 200_000,
  }));

  it('makes no garbage in finding the 1,000 nearest', async () => {
    expect(await inChild(bytesPerLargeFrame, { flags, input: backend })).toBeLessThan(NO_GARBAGE);
  });

  it.each([
    ['one index', [{}]],
    ['an index of every structure alive', several],
  ])(
    backend === 'js' ? 'makes only a few boxed floats with %s' : 'makes no garbage with %s',
    async (_, indexOptions) => {
      const { reused, fresh } = await inChild(bytesPerFrame, { flags, input: { backend, indexOptions } });
      expect(reused).toBeLessThan(backend === 'js' ? BOXED_FLOATS : NO_GARBAGE);
      expect(fresh).toBeGreaterThan(reused + 100);
    },
  );
});

it('a warm frame on two threads makes no garbage', async () => {
  expect(await inChild(bytesPerSharedFrame, { flags })).toBeLessThan(NO_GARBAGE);
});

it('a tracker makes no garbage when it copies', async () => {
  expect(await inChild(bytesPerRollback, { flags })).toBeLessThan(1);
});

it('a warm frame on a level makes no garbage', async () => {
  expect(await inChild(bytesPerLevelFrame, { flags })).toBeLessThan(NO_GARBAGE);
});
