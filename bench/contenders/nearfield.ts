/** nearfield on every row, through its public API. */
import {
  frustumPlanes,
  Hits,
  load,
  Neighborhoods,
  NeighborSums,
  Pairs,
  type IndexOptions,
  type Spatial,
  type SpatialIndex,
} from 'nearfield';
import { CLIFFS } from '../cliffs/cases.js';
import { SetUp } from '../cliffs/set-up.js';
import { flockAnswer } from '../games/flock.js';
import { batchedInterest, simpleInterest } from '../games/interest-nearfield.js';
import { BatchedSurvivors } from '../games/survivors-batched.js';
import { SimpleSurvivors } from '../games/survivors-nearfield.js';
import { isOnLevel, type LevelWork, type Ours, type Work } from '../harness/task.js';
import { toPlace, type World } from '../harness/world.js';
import { age } from './aging.js';
import { BALL_PER_LENGTH } from './exact.js';
import { installJobClock } from './job-clocks.js';
import { churning, tagRows, type Player } from './player.js';
import { restoring } from './restoring.js';

function filling(out: { ids: Uint32Array }, run: Player['run']): Player {
  return { run, answer: () => out.ids };
}

/** The timed part of a frame: an update and then a call. */
function updating(index: SpatialIndex, call: () => unknown): Pick<Player, 'run'> {
  return {
    run() {
      index.update();
      call();
    },
  };
}

type Play = (index: SpatialIndex, world: World, sorted: boolean, spatial: Spatial) => Player;

const PLAYERS: Record<Exclude<Work, 'cliff' | 'restore' | 'sight' | 'objects' | LevelWork>, Play> = {
  frame(index, world) {
    const { k } = world.task;
    const options = { out: new Hits() };
    return filling(options.out, (call) => {
      index.update();
      index.nearest(world.place(call), k, options);
    });
  },
  nearest(index, { places, task: { k } }) {
    const options = { out: new Hits() };
    return filling(options.out, (call) => index.nearest(places[call], k, options));
  },
  closest(index, { places }) {
    const found = new Uint32Array(1);
    return filling({ ids: found }, (call) => (found[0] = index.closest(places[call])));
  },
  radius(index, { places, task: { reach } }, sorted) {
    // kdbush gives no distances. With `sorted`, this is the call with its defaults.
    const options = { out: new Hits(), sorted, distances: sorted };
    return filling(options.out, (call) => index.withinRadius(places[call], reach, options));
  },
  'radius-each'(index, { scene, task: { reach, count } }, sorted) {
    const points = Float32Array.from(scene.places.flat());
    const options = { out: new Neighborhoods(), sorted, distances: sorted };
    return {
      run() {
        index.update();
        index.withinRadiusEach(points, reach, options);
      },
      answer: () => tagRows(options.out.offsets, options.out.ids, count),
    };
  },
  box(index, world, sorted) {
    const windows = world.windows();
    const options = { out: new Hits(), sorted };
    return filling(options.out, (call) => index.withinBox(windows[call].min, windows[call].max, options));
  },
  build(index, world, _, spatial) {
    const { count, places } = world.task;
    const { run: query, answer } = PLAYERS.box(index, world, false, spatial);
    return {
      run(call) {
        index.build(count);
        query(call % places);
      },
      answer,
    };
  },
  crowd(index, { task }) {
    const options = { out: new Neighborhoods() };
    return {
      ...updating(index, () => index.neighbors(task.k, options)),
      answer: () => options.out.ids,
    };
  },
  pairs(index, { task }, sorted) {
    const options = { out: new Pairs(), distance: task.reach, sorted };
    return { ...updating(index, () => index.pairs(options)), answer: () => options.out.ids };
  },
  churn(index, world) {
    return churning(
      world,
      (id) => index.update(id),
      (place) => index.closest(place),
    );
  },
  ray(index, { places, scene }) {
    const directions = scene.aims.map(toPlace);
    const options = { out: new Hits() };
    return filling(options.out, (call) => index.raycast(places[call], directions[call], options));
  },
  frustum(index, { scene: { aims } }, sorted) {
    const planes = { out: frustumPlanes(aims[0]) };
    const options = { out: new Hits(), sorted };
    return filling(options.out, (call) => index.withinPlanes(frustumPlanes(aims[call], planes), options));
  },
  sweep(index, { places, scene, task: { reach } }) {
    const ends = places.map(({ x, y }, i) => ({
      x: x + reach * scene.aims[i][0],
      y: y + reach * scene.aims[i][1],
    }));
    const options = { out: new Hits(), radius: BALL_PER_LENGTH * reach };
    return filling(options.out, (call) => index.sweep(places[call], ends[call], options));
  },
  'sweep-each'(index, { scene: { places, aims }, task }) {
    const from = Float32Array.from(places.flat());
    const to = from.map((start, i) => start + task.reach * aims[i >> 1][i & 1]);
    const options = { out: new Neighborhoods(), radius: BALL_PER_LENGTH * task.reach };
    return {
      ...updating(index, () => index.sweepEach(from, to, options)),
      answer: () => options.out.ids,
    };
  },
  against(index, { scene, task }, sorted, spatial) {
    const walls = spatial.createIndex({ capacity: task.queries, shape: 'oriented-box' });
    for (let id = 0; id < task.queries; id++) {
      const [x, y, half, cos, sin] = scene.walls!.subarray(5 * id, 5 * id + 5);
      walls.positions.set([x, y], 2 * id);
      walls.halfSizes[2 * id] = half;
      walls.rotations.set([cos, sin], 2 * id);
    }
    walls.build(task.queries);
    const options = { out: new Pairs(), against: walls, sorted };
    return {
      ...updating(index, () => index.pairs(options)),
      answer: () => options.out.ids.map((id, i) => id + (i % 2) * task.count),
    };
  },
  survivors: (index, world, _, spatial) =>
    new (world.task.batched ? BatchedSurvivors : SimpleSurvivors)(world.scene.arena!, world, index, spatial),
  interest: (index, { task }, _, spatial) =>
    task.batched ? batchedInterest(index, task, spatial.createTracker()) : simpleInterest(index, task),
  flock(index, { scene, task }) {
    const options = { out: new NeighborSums(), distance: task.reach, pulls: true, values: scene.velocities };
    return {
      ...updating(index, () => index.neighborSums(options)),
      answer: () => flockAnswer(options.out),
    };
  },
};

function createIndex(spatial: Spatial, world: World, { structure }: Ours): SpatialIndex {
  const { count, dims } = world.task;
  const { halfSizes, rotations, arena, radii = arena?.radii } = world.scene;
  const index: SpatialIndex = spatial.createIndex({
    capacity: count,
    structure,
    axes: dims === 2 ? 'xy' : 'xyz',
    shape: rotations ? 'oriented-box' : halfSizes ? 'box' : radii ? 'sphere' : 'point',
  } as IndexOptions);
  world.moveInto(index.positions);
  if (halfSizes) index.halfSizes!.set(halfSizes);
  if (rotations) index.rotations!.set(rotations);
  if (radii) index.radii!.set(radii);
  return index;
}

export async function play(world: World, contender: Ours): Promise<Player> {
  const { work, count, cliff, sorted = contender.sorted ?? false } = world.task;
  const now = contender.clock && installJobClock(contender.clock);
  const spatial = await load({ backend: contender.backend, threads: contender.threads });
  if (spatial.threadsFallbackReason) throw new Error(spatial.threadsFallbackReason);
  if (work === 'restore') return restoring(spatial, world, contender);
  if (work === 'cliff') {
    const setUp = new SetUp(spatial, contender.structure);
    return CLIFFS.find(({ name }) => name === cliff)!.play(setUp, contender.role !== 'control');
  }
  // On demand, since a build that `--against` names may be too old to have these calls.
  if (isOnLevel(work))
    return (await import('../levels/nearfield.js')).playLevel(spatial, world, contender.structure);
  if (work === 'sight')
    return { ...(await import('../sight/nearfield.js')).playSight(spatial, world, contender.structure), now };
  if (work === 'objects') return (await import('../objects/nearfield.js')).playObjects(spatial, world);
  const index = createIndex(spatial, world, contender);
  if (contender.aged) age(index, world);
  else index.build(count);
  return Object.assign(PLAYERS[work](index, world, sorted, spatial), { now });
}
