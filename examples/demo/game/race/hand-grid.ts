import { MAX_BULLETS } from '../gun.js';
import { longestStride } from '../swarm.js';
import {
  BULLET_RADIUS,
  EDGE,
  PIERCE,
  length,
  type Bullets,
  type Level,
  type Monsters,
  type Slides,
  type Vector,
} from '../world.js';
import { Cells } from './cells.js';
import { HandWalls } from './hand-walls.js';

/** A distance and an id are sorted as one float64, with the id in the low bits. */
const IDS = 2 ** 20;
const STEPS_PER_UNIT = 2 ** 16;

const keyOf = (distance: number, id: number): number => Math.floor(distance * STEPS_PER_UNIT) * IDS + id;

/** The work of `Queries`, as a game programmer would write it with no library: a grid on typed arrays, tuned to this game. */
export class HandGrid {
  /** The ids of the nearest, in order. */
  readonly nearest: Uint32Array;
  /** By id, what parts each monster from the others, and how many those are. */
  readonly pushes: Float32Array;
  readonly counts: Uint32Array;
  readonly clearances = new Float32Array(MAX_BULLETS);
  /** PIERCE places for each bullet, with -1 in those to spare. */
  readonly hits = new Int32Array(PIERCE * MAX_BULLETS);
  readonly monsters: Monsters;
  readonly walls: HandWalls;

  private readonly cells: Cells;
  /** By slot, so that adding to them stays in the cache: push x, push y and count. */
  private readonly sums: Float32Array;
  private readonly keys: Float64Array;
  private reach = 1;

  constructor(
    private readonly level: Level,
    private readonly bullets: Bullets,
  ) {
    const count = level.homes.length / 2;
    this.monsters = { positions: new Float32Array(2 * count), layers: new Uint32Array(count) };
    this.cells = new Cells(count, Math.max(2 * level.monsterRadius, (1.2 * EDGE) / Math.sqrt(count)));
    this.nearest = new Uint32Array(count);
    this.pushes = new Float32Array(2 * count);
    this.counts = new Uint32Array(count);
    this.walls = new HandWalls(level);
    this.sums = new Float32Array(3 * count);
    this.keys = new Float64Array(count);
  }

  copy({ positions, layers }: Monsters): void {
    this.monsters.positions.set(positions);
    this.monsters.layers.set(layers);
  }

  run(slides: Slides, player: Vector, k: number): void {
    const { monsterRadius } = this.level;
    this.walls.slide(slides, this.monsters);
    this.cells.build(this.monsters);
    this.separate();
    this.findNearest(player, Math.min(k, this.cells.count));
    this.walls.findNear(this.cells, monsterRadius + longestStride(monsterRadius));
    this.hits.fill(-1);
    this.clearances.fill(Infinity);
    for (let bullet = 0; bullet < MAX_BULLETS; bullet++) if (this.bullets.masks[bullet]) this.fly(bullet);
  }

  private separate(): void {
    const { cells, sums, pushes, counts } = this;
    const { side, starts, ids, points, found } = cells;
    const gap = 2 * this.level.monsterRadius;
    pushes.fill(0);
    counts.fill(0);
    for (let slot = 0; slot < cells.count; slot++) {
      const x = points[2 * slot];
      const y = points[2 * slot + 1];
      const cell = cells.cellAt(x, y);
      // Half of the neighbouring cells: the rest of this one with the next, then the three above.
      let touching = 0;
      for (let row = 0, other = slot + 1, end = starts[cell + 2]; row < 2; row++) {
        for (; other < end; other++) {
          const dx = x - points[2 * other];
          const dy = y - points[2 * other + 1];
          // Counting in place of a branch, which could not be predicted.
          found[touching] = other;
          touching += +(dx * dx + dy * dy <= gap * gap);
        }
        other = starts[cell + side - 1];
        end = starts[cell + side + 2];
      }
      // Earlier slots have already added their share to this one's.
      let pushX = sums[3 * slot];
      let pushY = sums[3 * slot + 1];
      for (let i = 0; i < touching; i++) {
        const other = found[i];
        const dx = x - points[2 * other];
        const dy = y - points[2 * other + 1];
        const scale = gap / (2 * length(dx, dy) || 1) - 0.5;
        pushX += dx * scale;
        pushY += dy * scale;
        sums[3 * other] -= dx * scale;
        sums[3 * other + 1] -= dy * scale;
        sums[3 * other + 2]++;
      }
      pushes[2 * ids[slot]] = pushX;
      pushes[2 * ids[slot] + 1] = pushY;
      counts[ids[slot]] = sums[3 * slot + 2] + touching;
    }
    sums.fill(0);
  }

  /** The last frame's reach is a good guess at this one's. */
  private findNearest({ x, y }: Vector, k: number): void {
    const { cells, keys } = this;
    const { ids, points, found } = cells;
    let count = 0;
    for (let radius = 1.05 * this.reach; count < k; radius *= 1.3) {
      count = 0;
      for (let i = cells.search(x, y, radius, radius) - 1; i >= 0; i--) {
        const distance = length(points[2 * found[i]] - x, points[2 * found[i] + 1] - y);
        if (distance <= radius) keys[count++] = keyOf(distance, ids[found[i]]);
      }
    }
    keys.subarray(0, count).sort();
    for (let i = 0; i < k; i++) this.nearest[i] = keys[i] - IDS * Math.floor(keys[i] / IDS);
    this.reach = 1 + (k && keys[k - 1] / IDS / STEPS_PER_UNIT);
  }

  private fly(bullet: number): void {
    const { cells, keys } = this;
    const { ids, points, found } = cells;
    const { from, to } = this.bullets;
    const [x, y] = [from[2 * bullet], from[2 * bullet + 1]];
    const [moveX, moveY] = [to[2 * bullet] - x, to[2 * bullet + 1] - y];
    const move = length(moveX, moveY);
    const [aimX, aimY] = [moveX / move, moveY / move];
    const flight = Math.min(move, (this.clearances[bullet] = this.walls.firstHit(x, y, moveX, moveY)));

    const radius = this.level.monsterRadius + BULLET_RADIUS;
    const [halfX, halfY] = [Math.abs(moveX) / 2 + radius, Math.abs(moveY) / 2 + radius];
    let count = 0;
    for (let i = cells.search(x + moveX / 2, y + moveY / 2, halfX, halfY) - 1; i >= 0; i--) {
      const dx = points[2 * found[i]] - x;
      const dy = points[2 * found[i] + 1] - y;
      const along = dx * aimX + dy * aimY;
      const halfChord = Math.sqrt(radius ** 2 - (dx * aimY - dy * aimX) ** 2);
      if (along + halfChord >= 0 && along - halfChord <= flight)
        keys[count++] = keyOf(Math.max(along - halfChord, 0), ids[found[i]]);
    }
    keys.subarray(0, count).sort();
    for (let i = 0; i < Math.min(count, PIERCE); i++) this.hits[PIERCE * bullet + i] = keys[i] % IDS;
  }
}
