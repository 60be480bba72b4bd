/** The exact tests that a game writes for itself when its library only has bounds. The judge uses them too. */
import type { World } from '../harness/world.js';
import { IdList, type Player } from './player.js';

/** The sweep's ball has this radius for each unit of its length. */
export const BALL_PER_LENGTH = 0.05;

/** How far a ball goes before it touches a circle at `toX`, `toY` from its start; `reach` is their radii together. */
export function entryOf(toX: number, toY: number, reach: number, dx: number, dy: number): number {
  const across = toX * dy - toY * dx;
  if (across * across > reach * reach) return Infinity;
  const along = toX * dx + toY * dy;
  const depth = Math.sqrt(reach * reach - across * across);
  return along + depth < 0 ? Infinity : Math.max(along - depth, 0);
}

/** The squared distance from a wall to a point. */
export function squaredGapToWall(walls: Float32Array, wall: number, x: number, y: number): number {
  const dx = x - walls[5 * wall];
  const dy = y - walls[5 * wall + 1];
  const beyond = Math.max(
    Math.abs(dx * walls[5 * wall + 3] + dy * walls[5 * wall + 4]) - walls[5 * wall + 2],
    0,
  );
  const across = dy * walls[5 * wall + 3] - dx * walls[5 * wall + 4];
  return beyond * beyond + across * across;
}

/** The widest gap between two turned boxes on any of their four axes; 0 or less if they touch. */
export function gapBetweenBoxes({ positions, scene }: World, a: number, b: number): number {
  const halves = scene.halfSizes!;
  const turns = scene.rotations!;
  const dx = positions[2 * b] - positions[2 * a];
  const dy = positions[2 * b + 1] - positions[2 * a + 1];
  const cos = Math.abs(turns[2 * a] * turns[2 * b] + turns[2 * a + 1] * turns[2 * b + 1]);
  const sin = Math.abs(turns[2 * a] * turns[2 * b + 1] - turns[2 * a + 1] * turns[2 * b]);
  let widest = -Infinity;
  for (let turn = 0, own = 2 * a, other = 2 * b; turn < 2; turn++, own = 2 * b, other = 2 * a) {
    const first =
      Math.abs(dx * turns[own] + dy * turns[own + 1]) - cos * halves[other] - sin * halves[other + 1];
    const second =
      Math.abs(dy * turns[own] - dx * turns[own + 1]) - sin * halves[other] - cos * halves[other + 1];
    widest = Math.max(widest, first - halves[own], second - halves[own + 1]);
  }
  return widest;
}

/** The `sweep` row, for a library that offers each circle near a box, given by its centre and half-sizes. */
export class Sweeper implements Player {
  private readonly ids: Uint32Array;
  private readonly entries: Float64Array;
  private count = 0;
  private x = 0;
  private y = 0;
  private dx = 0;
  private dy = 0;

  constructor(
    private readonly world: World,
    private readonly search: (x: number, y: number, halfX: number, halfY: number, to: Sweeper) => void,
  ) {
    this.ids = new Uint32Array(world.task.count);
    this.entries = new Float64Array(world.task.count);
  }

  run(call: number): void {
    const { places, scene, task } = this.world;
    const radius = BALL_PER_LENGTH * task.reach;
    const halfX = ((this.dx = scene.aims[call][0]) * task.reach) / 2;
    const halfY = ((this.dy = scene.aims[call][1]) * task.reach) / 2;
    this.x = places[call].x;
    this.y = places[call].y;
    this.count = 0;
    this.search(this.x + halfX, this.y + halfY, Math.abs(halfX) + radius, Math.abs(halfY) + radius, this);
  }

  /** Keeps the circle, in its order, if the ball touches it. */
  offer(id: number, x: number, y: number, radius: number): void {
    const { ids, entries } = this;
    const length = this.world.task.reach;
    const entry = entryOf(x - this.x, y - this.y, radius + BALL_PER_LENGTH * length, this.dx, this.dy);
    if (entry > length) return;
    let at = this.count++;
    for (; at > 0 && entries[at - 1] > entry; at--) {
      entries[at] = entries[at - 1];
      ids[at] = ids[at - 1];
    }
    entries[at] = entry;
    ids[at] = id;
  }

  answer(): Uint32Array {
    return this.ids.subarray(0, this.count);
  }
}

/** A player that lists pairs. On `against`, walls are numbered after the items. */
export function pairing(run: (pairs: IdList) => void): Player {
  const pairs = new IdList();
  return {
    run() {
      pairs.clear();
      run(pairs);
    },
    answer: () => pairs.view(),
  };
}
