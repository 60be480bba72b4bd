/**
 * Compares answers. nearfield's must be identical to each other. A peer computes in float64, so it may differ
 * from them on an item that lies on the query's border or ties with another, and on nothing else.
 */
import { Box3 } from 'three/src/math/Box3.js';
import { Frustum } from 'three/src/math/Frustum.js';
import { Matrix4 } from 'three/src/math/Matrix4.js';
import { Ray } from 'three/src/math/Ray.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import { BALL_PER_LENGTH, entryOf, gapBetweenBoxes, squaredGapToWall } from '../contenders/exact.js';
import type { Scene } from '../scenes/scene.js';
import { areBothFair } from '../sight/borders.js';
import { findsPairs, isGame, isOnLevel, nameOf, type Contender, type Task } from './task.js';
import { World } from './world.js';

/** Ids, with two a pair for `pairs`. The games and the cliffs give numbers in an order of their own. */
export type Answer = Uint32Array | Float64Array;

/** A contender's answers to the scene's first calls. */
export interface Answers {
  contender: Contender;
  answers: Answer[];
}

/** A few float32 roundings: of a distance, as a share of it; and of a coordinate as large as the scene. */
const DISTANCE_ROUNDING = 2 ** -21;
const COORDINATE_ROUNDING = 2 ** -11;

/** Enough for float32 sums taken in another order, and too little to hide a wrong id. */
const SUM_ROUNDING = 0.001;

/** A peer's ray may be in float32, and errs most where it grazes. This is a share of the distance. */
const RAY_ROUNDING = 0.001;

/** Each controller has its own skin, and in 3D its own rule for slopes. All but a few movers must end within this share of their step. */
const STEP_SHARE = { 2: 0.01, 3: 0.3 };
const FEW_MOVERS = 0.01;

/** Above every id. */
const PAIR_BASE = 2 ** 24;

function nearlyEqual(a: number, b: number): boolean {
  return Math.abs(a - b) <= DISTANCE_ROUNDING * Math.max(a, b);
}

function vectorOf(array: ArrayLike<number>, id: number, dims: number): Vector3 {
  return new Vector3(array[id * dims], array[id * dims + 1], dims === 3 ? array[id * dims + 2] : 0);
}

/** Compares the answers to one call, with the world as it was at that call. */
class Comparison {
  constructor(
    private readonly world: World,
    private readonly call: number,
    private readonly strict: boolean,
  ) {}

  /** Says how `actual` is wrong, if it is. */
  difference(expected: Answer, actual: Answer): string | undefined {
    if (actual.length === expected.length && actual.every((id, i) => id === expected[i])) return;
    const { task } = this.world;
    if (task.work === 'sight') return this.compareTargets(expected, actual);
    if (isOnLevel(task.work) && !this.strict) return this.compareOnLevel(expected, actual);
    if (isGame(task) || isOnLevel(task.work) || task.work === 'cliff' || task.work === 'sweep-each')
      return this.compareNumbers(expected, actual);
    const ranked = ['frame', 'nearest', 'closest', 'crowd', 'churn'].includes(task.work);
    return ranked ? this.compareRanked(expected, actual) : this.compareSets(expected, actual);
  }

  private compareNumbers(expected: Answer, actual: Answer): string | undefined {
    if (actual.length !== expected.length) return `${actual.length} numbers instead of ${expected.length}`;
    const at = actual.findIndex((value, i) => !(Math.abs(value - expected[i]) <= SUM_ROUNDING));
    if (at >= 0) return `number ${at} is ${actual[at]} instead of ${expected[at]}`;
  }

  private compareTargets(expected: Answer, actual: Answer): string | undefined {
    if (actual.length !== expected.length) return `${actual.length} targets instead of ${expected.length}`;
    for (let unit = 0; unit < expected.length; unit++) {
      // Signed, since no target is -1.
      const [wanted, got] = [expected[unit] | 0, actual[unit] | 0];
      if (got === wanted) continue;
      if (this.strict || !areBothFair(this.world, unit, [wanted, got], COORDINATE_ROUNDING))
        return `unit ${unit} sees ${got} instead of ${wanted}`;
    }
  }

  private compareOnLevel(expected: Answer, actual: Answer): string | undefined {
    const { task, scene } = this.world;
    if (actual.length !== expected.length) return `${actual.length} numbers instead of ${expected.length}`;
    if (task.work !== 'slide')
      return Math.abs(actual[0] - expected[0]) <= RAY_ROUNDING * (1 + expected[0])
        ? undefined
        : `${actual[0]} instead of ${expected[0]}`;
    const { from, to } = scene.level!;
    const apart = (a: ArrayLike<number>, b: ArrayLike<number>, i: number): number =>
      vectorOf(a, i, task.dims).distanceTo(vectorOf(b, i, task.dims));
    let astray = 0;
    for (let i = 0; i < task.queries; i++)
      astray += +!(apart(actual, expected, i) <= STEP_SHARE[task.dims] * apart(from, to, i));
    if (astray > FEW_MOVERS * task.queries) return `${astray} of ${task.queries} movers end elsewhere`;
  }

  private compareRanked(expected: Answer, actual: Answer): string | undefined {
    if (actual.length !== expected.length) return `${actual.length} results instead of ${expected.length}`;
    const { k, work } = this.world.task;
    for (let i = 0; i < expected.length; i++) {
      if (actual[i] === expected[i]) continue;
      const row = Math.floor(i / k);
      const list = actual.subarray(row * k, row * k + k);
      const origin = this.origin(row);
      const [wanted, got] = [expected[i], actual[i]].map((id) => this.centre(id).distanceTo(origin));
      const repeated = list.indexOf(actual[i]) !== list.lastIndexOf(actual[i]);
      const itself = work === 'crowd' && actual[i] === row;
      if (this.strict || repeated || itself || !nearlyEqual(wanted, got)) {
        return `result ${i} is id ${actual[i]} at ${got} instead of id ${expected[i]} at ${wanted}`;
      }
    }
  }

  private compareSets(expected: Answer, actual: Answer): string | undefined {
    const [wanted, got] = [expected, actual].map((answer) => this.sortedKeys(answer));
    for (let i = 0, j = 0; i < wanted.length || j < got.length;) {
      if (j > 0 && got[j] === got[j - 1]) return `${this.describe(got[j])} is repeated`;
      if (wanted[i] === got[j]) {
        i++;
        j++;
        continue;
      }
      const missing = j === got.length || wanted[i] < got[j];
      const key = missing ? wanted[i++] : got[j++];
      if (this.strict || !this.onBorder(key))
        return `${this.describe(key)} is ${missing ? 'missing' : 'extra'}`;
    }
  }

  /** One number for each id or pair. */
  private sortedKeys(answer: Answer): Float64Array {
    if (!findsPairs(this.world.task)) return new Float64Array(answer).sort();
    const keys = new Float64Array(answer.length / 2);
    for (let i = 0; i < keys.length; i++) {
      const [a, b] = [answer[2 * i], answer[2 * i + 1]];
      keys[i] = Math.min(a, b) * PAIR_BASE + Math.max(a, b);
    }
    return keys.sort();
  }

  private pairOf(key: number): [number, number] {
    return [Math.floor(key / PAIR_BASE), key % PAIR_BASE];
  }

  private describe(key: number): string {
    return findsPairs(this.world.task) ? `pair ${this.pairOf(key).join(', ')}` : `id ${key}`;
  }

  private onBorder(key: number): boolean {
    const { task, scene } = this.world;
    const aim = scene.aims[this.call];
    if (task.work === 'radius') return nearlyEqual(this.centre(key).distanceTo(this.origin(0)), task.reach);
    if (task.work === 'radius-each') {
      const [id, row] = this.pairOf(key);
      return nearlyEqual(this.centre(id).distanceTo(this.origin(row - task.count)), task.reach);
    }
    if (task.work === 'pairs' && !scene.halfSizes) {
      const [a, b] = this.pairOf(key).map((id) => this.centre(id));
      return nearlyEqual(a.distanceTo(b), task.reach);
    }
    if (scene.rotations)
      return Math.abs(gapBetweenBoxes(this.world, ...this.pairOf(key))) <= COORDINATE_ROUNDING;
    if (scene.walls) {
      const [id, wall] = this.pairOf(key);
      const { x, y } = this.centre(id);
      const gap = Math.sqrt(squaredGapToWall(scene.walls, wall - task.count, x, y));
      return Math.abs(gap - scene.radii![id]) <= COORDINATE_ROUNDING;
    }
    if (task.work === 'sweep') {
      const { x, y } = this.centre(key).sub(this.origin(0));
      const reach = scene.radii![key] + BALL_PER_LENGTH * task.reach;
      const touches = (growth: number): boolean =>
        entryOf(x, y, reach + growth, aim[0], aim[1]) <= task.reach;
      return touches(COORDINATE_ROUNDING) && !touches(-COORDINATE_ROUNDING);
    }
    if (task.work === 'ray') return this.grazes(new Ray(this.origin(0), new Vector3().fromArray(aim)), key);
    if (task.work === 'frustum') {
      return this.grazes(new Frustum().setFromProjectionMatrix(new Matrix4().fromArray(aim)), key);
    }
    // Box against box only compares float32 values, which every library does exactly.
    return false;
  }

  private grazes(query: Ray | Frustum, id: number): boolean {
    const size = vectorOf(this.world.scene.halfSizes!, id, 3).multiplyScalar(2);
    const touches = (growth: number): boolean =>
      query.intersectsBox(new Box3().setFromCenterAndSize(this.centre(id), size).expandByScalar(growth));
    return touches(COORDINATE_ROUNDING) && !touches(-COORDINATE_ROUNDING);
  }

  private centre(id: number): Vector3 {
    return vectorOf(this.world.positions, id, this.world.task.dims);
  }

  /** Where the answer's list number `row` was asked. */
  private origin(row: number): Vector3 {
    if (this.world.task.work === 'crowd') return this.centre(row);
    return new Vector3().copy(this.world.place(this.call, row));
  }
}

/** Returns a line for each contender that disagrees with the first, which is one of nearfield's. */
export function crossCheck(task: Task, scene: Scene, [reference, ...others]: Answers[]): string[] {
  const world = new World(task, scene);
  const mismatches = new Map<string, string>();
  reference.answers.forEach((expected, call) => {
    world.advance();
    for (const { contender, answers } of others) {
      const name = nameOf(contender);
      if (mismatches.has(name)) continue;
      const comparison = new Comparison(world, call, contender.library === 'nearfield');
      const difference = comparison.difference(expected, answers[call]);
      if (difference)
        mismatches.set(name, `${name} against ${nameOf(reference.contender)}, call ${call}: ${difference}`);
    }
  });
  return [...mismatches.values()];
}
