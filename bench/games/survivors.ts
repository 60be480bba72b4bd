/**
 * A survivors game's frame: its spatial questions, the exact tests that go with them, and where the answers go.
 * A contender subclasses it and answers the questions in its own way.
 */
import type { Player } from '../contenders/player.js';
import { Changes } from './changes.js';

export const ARENA_SIDE = 4500;
export const BULLET = { radius: 2, flight: 40, pierces: 5 };

/** What does not change from frame to frame. */
export interface Arena {
  /** Of the monsters. */
  radii: Float32Array;
  /** The x and y of one end, then of the other. */
  walls: Float32Array;
  /** x, y and range. */
  towers: Float32Array;
  /** Radii. Aura `i` is centred on monster `i`. */
  auras: Float32Array;
}

/** What does. The harness rewrites these arrays between frames. */
export interface Movers {
  positions: Float32Array;
  /** x, y and a unit direction. */
  bullets: Float32Array;
}

export abstract class Survivors implements Player {
  /** How far each monster must move along x and y to get out of the others and the walls. */
  readonly pushes: Float32Array;
  /** `BULLET.pierces` places a bullet: the monsters that it hits, then -1. */
  protected readonly struck: Int32Array;
  /** Each tower's nearest monster in range and in sight, or -1. */
  protected readonly targets: Int32Array;
  protected readonly changes: Changes;

  constructor(
    protected readonly arena: Arena,
    protected readonly movers: Movers,
  ) {
    this.pushes = new Float32Array(2 * arena.radii.length);
    this.struck = new Int32Array((movers.bullets.length / 4) * BULLET.pierces);
    this.targets = new Int32Array(arena.towers.length / 3);
    this.changes = new Changes(arena.auras.length, arena.radii.length);
  }

  protected abstract update(): void;
  protected abstract separateMonsters(): void;
  protected abstract keepOutOfWalls(): void;
  protected abstract flyBullets(): void;
  protected abstract aimTowers(): void;
  protected abstract watchAuras(): void;

  run(): void {
    this.findPushes();
    this.struck.fill(-1);
    this.flyBullets();
    this.aimTowers();
    this.changes.startFrame();
    this.watchAuras();
  }

  findPushes(): void {
    this.update();
    this.pushes.fill(0);
    this.separateMonsters();
    this.keepOutOfWalls();
  }

  answer(): Float64Array {
    const struck = this.struck.slice();
    for (let at = 0; at < struck.length; at += BULLET.pierces)
      struck.subarray(at, at + BULLET.pierces).sort();
    return Float64Array.from([...this.pushes, ...struck, ...this.targets, ...this.changes.answer()]);
  }

  /** Parts two monsters that overlap, moving the larger less. `dx` and `dy` lead from `b` to `a`. */
  protected pushApart(a: number, b: number, dx: number, dy: number, radiusA: number, radiusB: number): void {
    const { pushes } = this;
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance === 0) return;
    const scale = 1 / distance - 1 / (radiusA + radiusB);
    pushes[2 * a] += dx * scale * radiusB;
    pushes[2 * a + 1] += dy * scale * radiusB;
    pushes[2 * b] -= dx * scale * radiusA;
    pushes[2 * b + 1] -= dy * scale * radiusA;
  }

  /** Pushes a monster out of a wall, if it touches it. */
  protected pushOut(wall: number, id: number, x: number, y: number, radius: number): void {
    const { walls } = this.arena;
    const alongX = walls[4 * wall + 2] - walls[4 * wall];
    const alongY = walls[4 * wall + 3] - walls[4 * wall + 1];
    const fromX = x - walls[4 * wall];
    const fromY = y - walls[4 * wall + 1];
    const share = (fromX * alongX + fromY * alongY) / (alongX * alongX + alongY * alongY);
    const clamped = share < 0 ? 0 : share > 1 ? 1 : share;
    const dx = fromX - clamped * alongX;
    const dy = fromY - clamped * alongY;
    const square = dx * dx + dy * dy;
    if (square >= radius * radius || square === 0) return;
    const scale = radius / Math.sqrt(square) - 1;
    this.pushes[2 * id] += dx * scale;
    this.pushes[2 * id + 1] += dy * scale;
  }

  /** How far a ray goes before it crosses a wall, in lengths of its direction; `Infinity` if it never does. */
  protected crossing(wall: number, x: number, y: number, dx: number, dy: number): number {
    const { walls } = this.arena;
    const alongX = walls[4 * wall + 2] - walls[4 * wall];
    const alongY = walls[4 * wall + 3] - walls[4 * wall + 1];
    const toX = walls[4 * wall] - x;
    const toY = walls[4 * wall + 1] - y;
    const scale = 1 / (dx * alongY - dy * alongX);
    const onRay = (toX * alongY - toY * alongX) * scale;
    const onWall = (toX * dy - toY * dx) * scale;
    return onRay >= 0 && onWall >= 0 && onWall <= 1 ? onRay : Infinity;
  }
}
