/** Rapier, in its SIMD builds: on `ray`, on `sweep`, and on a mesh. A step is what puts its colliders in its tree. */
import type { Collider } from '@dimforge/rapier3d-simd-compat';
import { toPlace, type World } from '../harness/world.js';
import { MOVER_RADIUS } from '../scenes/levels.js';
import { BALL_PER_LENGTH, Sweeper } from './exact.js';
import { IdList, measuring, type Player } from './player.js';

const NO_GRAVITY = { x: 0, y: 0, z: 0 };
const FAR = 1e4;

async function loadRapier(): Promise<typeof import('@dimforge/rapier3d-simd-compat').default> {
  const { default: rapier } = await import('@dimforge/rapier3d-simd-compat');
  await rapier.init();
  return rapier;
}

/** Its shape cast gives only the first hit. So it lists what the path's capsule touches, and the game's own test orders those. */
async function sweeps(world: World): Promise<Player> {
  const { positions, scene, task } = world;
  const { default: rapier } = await import('@dimforge/rapier2d-simd-compat');
  await rapier.init();
  const physics = new rapier.World(NO_GRAVITY);
  const colliders = Array.from(scene.radii!, (radius, id) =>
    physics.createCollider(
      rapier.ColliderDesc.ball(radius).setTranslation(positions[2 * id], positions[2 * id + 1]),
    ),
  );
  physics.step();
  const ids = new Map(colliders.map((collider, id) => [collider, id]));
  const path = new rapier.Capsule(task.reach / 2, BALL_PER_LENGTH * task.reach);
  const middle = { x: 0, y: 0 };
  let angle = 0;
  const offer = (collider: (typeof colliders)[number]): boolean => {
    const id = ids.get(collider)!;
    sweeper.offer(id, positions[2 * id], positions[2 * id + 1], scene.radii![id]);
    return true;
  };
  const sweeper: Sweeper = new Sweeper(world, (x, y) => {
    middle.x = x;
    middle.y = y;
    physics.intersectionsWithShape(middle, angle, path, offer);
  });
  const angles = scene.aims.map(([x, y]) => Math.atan2(-x, y));
  return { run: (call) => ((angle = angles[call]), sweeper.run(call)), answer: () => sweeper.answer() };
}

async function rays({ positions, scene, places, task }: World): Promise<Player> {
  const rapier = await loadRapier();
  const physics = new rapier.World(NO_GRAVITY);
  const of = (array: Float32Array, id: number): [number, number, number] => [
    array[3 * id],
    array[3 * id + 1],
    array[3 * id + 2],
  ];
  const ids = new Map<Collider, number>();
  for (let id = 0; id < task.count; id++)
    ids.set(
      physics.createCollider(
        rapier.ColliderDesc.cuboid(...of(scene.halfSizes!, id)).setTranslation(...of(positions, id)),
      ),
      id,
    );
  physics.step();
  const all = places.map((place, i) => new rapier.Ray(place, toPlace(scene.aims[i])));
  const found = new IdList();
  const collect = ({ collider }: { collider: Collider }): boolean => (found.push(ids.get(collider)!), true);
  return {
    run(call) {
      found.clear();
      physics.intersectionsWithRay(all[call], FAR, true, collect);
    },
    answer: () => found.view(),
  };
}

async function onMesh({ positions, scene, task }: World): Promise<Player> {
  const { indices, origins, directions, from, to } = scene.level!;
  const rapier = await loadRapier();
  const physics = new rapier.World(NO_GRAVITY);
  physics.createCollider(rapier.ColliderDesc.trimesh(positions, indices));
  physics.step();
  if (task.work === 'mesh-ray') {
    const all = origins.map((origin, i) => new rapier.Ray(toPlace(origin), toPlace(directions[i])));
    return measuring((i) => physics.castRay(all[i], FAR, true)?.timeOfImpact ?? -1);
  }

  // They are added after the step, so the movers are not in each other's way.
  const movers = Array.from({ length: task.queries }, (_, i) => {
    const start = toPlace(from.subarray(3 * i, 3 * i + 3));
    const step = toPlace([0, 1, 2].map((axis) => to[3 * i + axis] - from[3 * i + axis]));
    return {
      start,
      step,
      ball: physics.createCollider(
        rapier.ColliderDesc.ball(MOVER_RADIUS).setTranslation(start.x, start.y, start.z),
      ),
    };
  });
  const controller = physics.createCharacterController(0.01);
  const moved = { ...NO_GRAVITY };
  const ends = new Float64Array(3 * task.queries);
  return {
    run() {
      movers.forEach(({ start, step, ball }, i) => {
        controller.computeColliderMovement(ball, step);
        controller.computedMovement(moved);
        ends[3 * i] = start.x + moved.x;
        ends[3 * i + 1] = start.y + moved.y;
        ends[3 * i + 2] = start.z + moved.z;
      });
    },
    answer: () => ends,
  };
}

export function play(world: World): Promise<Player> {
  return world.scene.level ? onMesh(world) : world.task.work === 'ray' ? rays(world) : sweeps(world);
}
