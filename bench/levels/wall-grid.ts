/** Sliding as a game programmer writes it: walls listed in each cell that their box touches, and up to three slides along the first hit. */
import type { Player } from '../contenders/player.js';
import type { World } from '../harness/world.js';
import { MOVER_RADIUS } from '../scenes/levels.js';
import { SIDE } from '../scenes/motion.js';

const SLIDES = 3;

/** It stops this short of a wall, or rounding would leave it inside. */
const SKIN = 1e-4;

export class WallGrid implements Player {
  private readonly walls: Float32Array;
  private readonly across: number;
  private readonly starts: Uint32Array;
  private readonly listed: Uint32Array;
  private readonly ends: Float64Array;
  /** The share of the move before the first hit so far, and that hit's normal. */
  private readonly hit = new Float64Array(3);

  constructor(
    private readonly world: World,
    private readonly cellSize: number,
  ) {
    const { positions, scene, task } = world;
    const walls = (this.walls = Float32Array.from(
      [...scene.level!.indices].flatMap((i) => [positions[2 * i], positions[2 * i + 1]]),
    ));
    const across = (this.across = Math.ceil(SIDE / cellSize));
    const cells = Array.from({ length: across * across }, (): number[] => []);
    for (let at = 0; at < walls.length; at += 4) {
      const [x0, y0, x1, y1] = walls.subarray(at, at + 4);
      for (let y = this.cellOf(Math.min(y0, y1)); y <= this.cellOf(Math.max(y0, y1)); y++)
        for (let x = this.cellOf(Math.min(x0, x1)); x <= this.cellOf(Math.max(x0, x1)); x++)
          cells[y * across + x].push(at);
    }
    this.listed = Uint32Array.from(cells.flat());
    this.starts = new Uint32Array(cells.length + 1);
    cells.forEach((cell, i) => (this.starts[i + 1] = this.starts[i] + cell.length));
    this.ends = new Float64Array(2 * task.queries);
  }

  run(): void {
    const { ends, hit, starts, listed, across } = this;
    const { from, to } = this.world.scene.level!;
    for (let at = 0; at < ends.length; at += 2) {
      let x = from[at];
      let y = from[at + 1];
      let dx = to[at] - x;
      let dy = to[at + 1] - y;
      for (let slide = 0; slide < SLIDES; slide++) {
        hit[0] = 1;
        const left = this.cellOf(Math.min(x, x + dx) - MOVER_RADIUS);
        const right = this.cellOf(Math.max(x, x + dx) + MOVER_RADIUS);
        const top = this.cellOf(Math.max(y, y + dy) + MOVER_RADIUS);
        for (let row = this.cellOf(Math.min(y, y + dy) - MOVER_RADIUS); row <= top; row++) {
          for (let i = starts[row * across + left], end = starts[row * across + right + 1]; i < end; i++)
            this.test(listed[i], x, y, dx, dy);
        }
        x += hit[0] * dx;
        y += hit[0] * dy;
        if (hit[0] === 1) break;
        x += SKIN * hit[1];
        y += SKIN * hit[2];
        const into = dx * hit[1] + dy * hit[2];
        dx = (1 - hit[0]) * (dx - into * hit[1]);
        dy = (1 - hit[0]) * (dy - into * hit[2]);
      }
      ends[at] = x;
      ends[at + 1] = y;
    }
  }

  answer(): Float64Array {
    return this.ends;
  }

  private cellOf(x: number): number {
    return Math.min(Math.max(Math.floor(x / this.cellSize), 0), this.across - 1);
  }

  /** Against a wall's side, or else against the end that the circle is heading past. */
  private test(at: number, x: number, y: number, dx: number, dy: number): void {
    const { walls, hit } = this;
    const edgeX = walls[at + 2] - walls[at];
    const edgeY = walls[at + 3] - walls[at + 1];
    const length = Math.sqrt(edgeX * edgeX + edgeY * edgeY);
    const height = ((x - walls[at]) * edgeY - (y - walls[at + 1]) * edgeX) / length;
    const scale = (height < 0 ? -1 : 1) / length;
    const closing = (dy * edgeX - dx * edgeY) * scale;
    const gap = Math.abs(height) - MOVER_RADIUS;
    if (gap > 0 && gap >= closing * hit[0]) return;
    const share = gap > 0 ? gap / closing : 0;
    const along = ((x + share * dx - walls[at]) * edgeX + (y + share * dy - walls[at + 1]) * edgeY) / length;
    if (along >= 0 && along <= length) {
      if (closing <= 0) return;
      hit[0] = share;
      hit[1] = edgeY * scale;
      hit[2] = -edgeX * scale;
      return;
    }
    const toX = walls[along < 0 ? at : at + 2] - x;
    const toY = walls[along < 0 ? at + 1 : at + 3] - y;
    const toward = toX * dx + toY * dy;
    const squared = dx * dx + dy * dy;
    const depth = toward * toward - squared * (toX * toX + toY * toY - MOVER_RADIUS * MOVER_RADIUS);
    if (toward <= 0 || depth < 0) return;
    const time = Math.max((toward - Math.sqrt(depth)) / squared, 0);
    if (time >= hit[0]) return;
    hit[0] = time;
    hit[1] = (time * dx - toX) / MOVER_RADIUS;
    hit[2] = (time * dy - toY) / MOVER_RADIUS;
  }
}
