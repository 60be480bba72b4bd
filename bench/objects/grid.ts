/** The `objects` row by hand: each frame, the objects are read into a grid whose cells are no smaller than a ball. */
import type { World } from '../harness/world.js';
import type { Ball, Contacts, Listener } from './game.js';
import { PairMemory } from './pair-memory.js';

export class ObjectGrid implements Contacts {
  private readonly memory: PairMemory;
  private readonly balls: Ball[] = [];
  /** By slot, where each ball is in `balls`. */
  private readonly places: Int32Array;
  /** It has an empty column on each side and an empty last row, so that a search needs no test of bounds. */
  private readonly across: number;
  private readonly starts: Int32Array;
  private readonly cells: Int32Array;
  /** In the order of the cells: x, y and radius; and slot and cell. */
  private readonly circles: Float32Array;
  private readonly tags: Int32Array;

  constructor(
    { scene, task: { count } }: World,
    private readonly cellSize: number,
    listener: Listener,
  ) {
    this.memory = new PairMemory(count, listener);
    this.places = new Int32Array(2 * count);
    this.across = Math.floor(scene.swarm!.side / cellSize) + 3;
    this.starts = new Int32Array(this.across * this.across + 1);
    this.cells = new Int32Array(count);
    this.circles = new Float32Array(3 * count);
    this.tags = new Int32Array(2 * count);
  }

  add(ball: Ball): void {
    this.memory.add(ball);
    this.places[ball.slot] = this.balls.push(ball) - 1;
  }

  delete(ball: Ball): void {
    this.memory.delete(ball);
    const last = this.balls.pop()!;
    if (last !== ball) this.balls[(this.places[last.slot] = this.places[ball.slot])] = last;
  }

  step(): void {
    this.build();
    this.findPairs();
    this.memory.endFrame();
  }

  private build(): void {
    const { balls, starts, cells, circles, tags, across } = this;
    const scale = 1 / this.cellSize;
    starts.fill(0);
    for (let i = 0; i < balls.length; i++)
      starts[(cells[i] = ((balls[i].y * scale) | 0) * across + ((balls[i].x * scale) | 0) + 1)]++;
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    for (let i = 0; i < balls.length; i++) {
      const ball = balls[i];
      const at = --starts[cells[i]];
      circles[3 * at] = ball.x;
      circles[3 * at + 1] = ball.y;
      circles[3 * at + 2] = ball.radius;
      tags[2 * at] = ball.slot;
      tags[2 * at + 1] = cells[i];
    }
  }

  /** Each ball meets the rest of its cell and the next, and then the three cells of the next row. */
  private findPairs(): void {
    const { starts, circles, tags, across, memory } = this;
    for (let at = 0, count = this.balls.length; at < count; at++) {
      const x = circles[3 * at];
      const y = circles[3 * at + 1];
      const radius = circles[3 * at + 2];
      const cell = tags[2 * at + 1];
      // The two runs share a loop, whose end is then mispredicted once.
      const gap = starts[cell + 2];
      const skipped = starts[cell + across - 1] - gap;
      for (let i = at + 1, end = starts[cell + across + 2] - skipped; i < end; i++) {
        const other = i + (skipped & ((gap - 1 - i) >> 31));
        const dx = circles[3 * other] - x;
        const dy = circles[3 * other + 1] - y;
        const reach = circles[3 * other + 2] + radius;
        if (dx * dx + dy * dy <= reach * reach) memory.touch(tags[2 * at], tags[2 * other]);
      }
    }
  }
}
