/** The flock on a hand-written 3D grid, which meets each pair once and adds to both boids, in the order of its slots. */
import type { Player } from '../contenders/player.js';
import type { World } from '../harness/world.js';
import { flockAnswer, SKY_SIDE } from './flock.js';

/** Numbers in a slot's sums: its push, pull and total, and its count. */
const SUMS = 10;

export class GridFlock implements Player {
  readonly counts: Uint32Array;
  readonly pushes: Float32Array;
  readonly pulls: Float32Array;
  readonly totals: Float32Array;
  /** With an empty border, so that a cell's neighbours always exist. */
  private readonly side: number;
  /** Cell `c` holds the slots from `starts[c]` up to `starts[c + 1]`, so a row of cells is one range. */
  private readonly starts: Int32Array;
  private readonly cellOfId: Int32Array;
  private readonly ids: Uint32Array;
  /** The position and then the velocity, for each slot. */
  private readonly boids: Float32Array;
  private readonly sums: Float64Array;
  private readonly found: Int32Array;

  /** `cellSize` is at least the task's reach. */
  constructor(
    private readonly world: World,
    private readonly cellSize: number,
  ) {
    const { count } = world.task;
    this.counts = new Uint32Array(count);
    this.pushes = new Float32Array(3 * count);
    this.pulls = new Float32Array(3 * count);
    this.totals = new Float32Array(3 * count);
    this.side = Math.floor(SKY_SIDE / cellSize) + 3;
    this.starts = new Int32Array(this.side ** 3 + 1);
    this.cellOfId = new Int32Array(count);
    this.ids = new Uint32Array(count);
    this.boids = new Float32Array(6 * count);
    this.sums = new Float64Array(SUMS * count);
    this.found = new Int32Array(count);
  }

  run(): void {
    const { side, starts, cellOfId, ids, sums, counts, pushes, pulls, totals } = this;
    this.build();
    sums.fill(0);
    for (let slot = 0; slot < ids.length; slot++) {
      const id = ids[slot];
      const cell = cellOfId[id];
      // Half of the neighbouring cells: the rest of this one with the next, the row above, and three rows behind.
      let count = this.near(slot, slot + 1, starts[cell + 2], 0);
      count = this.near(slot, starts[cell + side - 1], starts[cell + side + 2], count);
      for (let row = cell + side * side - side, i = 0; i < 3; i++, row += side)
        count = this.near(slot, starts[row - 1], starts[row + 2], count);
      this.addTerms(slot, count);

      // No later slot adds to this one.
      counts[id] = sums[SUMS * slot + 9];
      for (let axis = 0; axis < 3; axis++) {
        pushes[3 * id + axis] = sums[SUMS * slot + axis];
        pulls[3 * id + axis] = sums[SUMS * slot + 3 + axis];
        totals[3 * id + axis] = sums[SUMS * slot + 6 + axis];
      }
    }
  }

  answer(): Float64Array {
    return flockAnswer(this);
  }

  private build(): void {
    const { side, starts, cellOfId, ids, boids } = this;
    const { positions } = this.world;
    const velocities = this.world.scene.velocities!;
    const scale = 1 / this.cellSize;
    starts.fill(0);
    for (let id = 0; id < ids.length; id++) {
      let cell = 0;
      for (let axis = 2; axis >= 0; axis--) cell = cell * side + ((positions[3 * id + axis] * scale) | 0) + 1;
      cellOfId[id] = cell;
      starts[cell]++;
    }
    for (let cell = 0, sum = 0; cell < starts.length; cell++) starts[cell] = sum = (sum + starts[cell]) | 0;
    for (let id = 0; id < ids.length; id++) {
      const slot = --starts[cellOfId[id]];
      ids[slot] = id;
      for (let axis = 0; axis < 3; axis++) {
        boids[6 * slot + axis] = positions[3 * id + axis];
        boids[6 * slot + 3 + axis] = velocities[3 * id + axis];
      }
    }
  }

  /** Adds a slot's neighbours in one range to the first `count` of `found`, with no branch to mispredict. */
  private near(slot: number, other: number, end: number, count: number): number {
    const { boids, found } = this;
    const { reach } = this.world.task;
    const x = boids[6 * slot];
    const y = boids[6 * slot + 1];
    const z = boids[6 * slot + 2];
    for (; other < end; other++) {
      const dx = x - boids[6 * other];
      const dy = y - boids[6 * other + 1];
      const dz = z - boids[6 * other + 2];
      found[count] = other;
      count += +(dx * dx + dy * dy + dz * dz <= reach * reach);
    }
    return count;
  }

  private addTerms(slot: number, count: number): void {
    const { boids, found, sums } = this;
    const { reach } = this.world.task;
    const a = 6 * slot;
    const own = SUMS * slot;
    sums[own + 9] += count;
    for (let i = 0; i < count; i++) {
      const b = 6 * found[i];
      const other = SUMS * found[i];
      const dx = boids[a] - boids[b];
      const dy = boids[a + 1] - boids[b + 1];
      const dz = boids[a + 2] - boids[b + 2];
      const distance = Math.sqrt(dx * dx + dy * dy + dz * dz);
      const push = distance && (0.5 * (reach - distance)) / distance;
      this.addTerm(own, b, dx, dy, dz, push);
      this.addTerm(other, a, -dx, -dy, -dz, push);
      sums[other + 9]++;
    }
  }

  private addTerm(at: number, boid: number, dx: number, dy: number, dz: number, push: number): void {
    const { boids, sums } = this;
    sums[at] += dx * push;
    sums[at + 1] += dy * push;
    sums[at + 2] += dz * push;
    sums[at + 3] -= dx;
    sums[at + 4] -= dy;
    sums[at + 5] -= dz;
    sums[at + 6] += boids[boid + 3];
    sums[at + 7] += boids[boid + 4];
    sums[at + 8] += boids[boid + 5];
  }
}
