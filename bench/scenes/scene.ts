/** Turns a task into the data that every contender is given. */
import { Matrix4 } from 'three/src/math/Matrix4.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import { moves, type Task } from '../harness/task.js';
import { arena, server, sky } from './games.js';
import { clustered, coast, uniform, type Layout } from './layouts.js';
import { pillars, terrain } from './levels.js';
import { SIDE, type Motion } from './motion.js';
import { floats, heading, Random } from './random.js';
import { battle, swarm } from './units.js';

const LAYOUTS = { uniform, clustered, coast, arena, server, sky, terrain, pillars, battle, swarm };
export type SceneName = keyof typeof LAYOUTS;
export const SCENES = Object.keys(LAYOUTS) as SceneName[];

export interface Scene extends Omit<Layout, 'motion'> {
  halfSizes?: Float32Array;
  /** The cosine and sine of each box's angle. */
  rotations?: Float32Array;
  radii?: Float32Array;
  /** On `against`: each one's centre, half its length, and the cosine and sine of its angle. */
  walls?: Float32Array;
  motion?: Motion;
  /** Query points. Like all numbers here, they are float32 values. */
  places: number[][];
  /** A unit vector for each place, on `ray` and `sweep`; a view-projection matrix, on `frustum`. */
  aims: Float32Array[];
  /** The order in which `churn` picks its movers. */
  order?: Uint32Array;
}

const SEED = 2024;
const VIEW = { degrees: 60, aspect: 16 / 9, near: 0.1, far: 400 };

function viewOfCentre(place: number[]): Float32Array {
  const eye = new Vector3().fromArray(place);
  const centre = new Vector3().setScalar(SIDE / 2);
  const view = new Matrix4()
    .lookAt(eye, centre, new Vector3(0, 1, 0))
    .setPosition(eye)
    .invert();
  const top = VIEW.near * Math.tan((VIEW.degrees * Math.PI) / 360);
  const right = top * VIEW.aspect;
  const projection = new Matrix4().makePerspective(-right, right, top, -top, VIEW.near, VIEW.far);
  return new Float32Array(projection.multiply(view).elements);
}

function anyDirection(random: Random): Float32Array {
  return new Float32Array(new Vector3(...floats(3, () => random.gaussian())).normalize().toArray());
}

export async function makeScene(task: Task): Promise<Scene> {
  const { work, count, dims, halfSize } = task;
  const random = new Random(SEED);
  const { motion, ...items } = await LAYOUTS[task.scene](count, dims, random);
  const { positions } = items;
  const besideAnItem = (): number[] => {
    const at = random.below(positions.length / dims) * dims;
    return Array.from(positions.subarray(at, at + dims), (it) => it + random.between(-1, 1));
  };
  const places = Array.from({ length: task.places }, () => besideAnItem().map(Math.fround));
  const scene: Scene = { ...items, places, aims: [] };
  if (halfSize) scene.halfSizes = floats(count * dims, () => random.between(...halfSize));
  if (task.isOriented)
    scene.rotations = Float32Array.from(Array.from({ length: count }, () => heading(random)).flat());
  if (task.radius) scene.radii = floats(count, () => random.between(...task.radius!));
  if (work === 'against') {
    const wall = (): number[] => [...besideAnItem(), random.between(0.5, 2) * task.reach, ...heading(random)];
    scene.walls = Float32Array.from(Array.from({ length: task.queries }, wall).flat());
  }
  if (work.startsWith('sweep')) scene.aims = places.map(() => new Float32Array(heading(random)));
  if (moves(task)) scene.motion = motion();
  if (work === 'churn') scene.order = random.permutation(count);
  if (work === 'ray') scene.aims = places.map(() => anyDirection(random));
  if (work === 'frustum') scene.aims = places.map(viewOfCentre);
  return scene;
}
