import type { Hits, NeighborSums } from 'nearfield';
import { ALIVE, DEAD, LONGEST_STEP, clamp, length, type Monsters, type Vector } from './world.js';

const TOP_CHASE_SPEED = 51;
const ROAM_RADIUS = 34;
/** The share of the way to its goal that a roaming monster covers in a second. */
const ROAM_EASE = 0.6;
/** Along each axis, as is the push. */
const TOP_ROAM_SPEED = 50;
const MOST_PUSH_PER_RADIUS = 0.7;
const RESPAWN_SECONDS = 5;
/** No monster respawns nearer to the player than this. */
const RESPAWN_CLEARANCE = 160;
/** Monsters share this many paths around their homes, which spares each a sine and a cosine a frame. */
const PATHS = 256;

/** The farthest that a monster can move in a frame. A swerve, like a move along both axes, adds a factor of √2. */
export function longestStride(radius: number): number {
  const speed = Math.max(TOP_CHASE_SPEED, TOP_ROAM_SPEED);
  return Math.SQRT2 * (MOST_PUSH_PER_RADIUS * radius + speed * LONGEST_STEP);
}

/** The monsters, ids 0 to `count - 1`. The nearest chase the player and the rest roam around their homes. */
export class Swarm {
  readonly count: number;
  dead = 0;
  private readonly isChasing: Uint8Array;
  private readonly respawnIn: Float32Array;
  private readonly paths = new Float32Array(2 * PATHS);

  constructor(
    private readonly homes: Float32Array,
    private readonly radius: number,
  ) {
    this.count = homes.length / 2;
    this.isChasing = new Uint8Array(this.count);
    this.respawnIn = new Float32Array(this.count);
  }

  kill({ layers }: Monsters, id: number): void {
    layers[id] = DEAD;
    this.respawnIn[id] = RESPAWN_SECONDS;
    this.dead++;
  }

  separate({ positions }: Monsters, { pushes, counts }: NeighborSums): void {
    const most = MOST_PUSH_PER_RADIUS * this.radius;
    for (let id = 0; id < counts.length; id++) {
      if (counts[id] === 0) continue;
      // Many neighbours push at once, so the whole sum would overshoot.
      const share = 1 / Math.sqrt(counts[id]);
      positions[2 * id] += clamp(share * pushes[2 * id], -most, most);
      positions[2 * id + 1] += clamp(share * pushes[2 * id + 1], -most, most);
    }
  }

  chase({ positions }: Monsters, nearest: Hits, player: Vector, dt: number): void {
    for (let i = 0; i < nearest.count; i++) {
      const id = nearest.id(i);
      const dx = player.x - positions[2 * id];
      const dy = player.y - positions[2 * id + 1];
      // Each has a pace and a swerve of its own, so that they arrive as a swirl and not as a ring.
      const step = (TOP_CHASE_SPEED * ((5 + (id % 11)) / 15) * dt) / (length(dx, dy) + 1);
      const swerve = (id % 7) / 6;
      positions[2 * id] += (dx - swerve * dy) * step;
      positions[2 * id + 1] += (dy + swerve * dx) * step;
      this.isChasing[id] = 1;
    }
  }

  /** Moves all that `chase` did not move in this frame, and brings back the dead. */
  roam(monsters: Monsters, player: Vector, time: number, dt: number): void {
    const { positions, layers } = monsters;
    const { count, homes, paths, isChasing, respawnIn } = this;
    const ease = ROAM_EASE * dt;
    const most = TOP_ROAM_SPEED * dt;
    this.advancePaths(time);
    for (let id = 0; id < count; id++) {
      if (isChasing[id]) {
        isChasing[id] = 0;
      } else if (layers[id] === DEAD) {
        respawnIn[id] -= dt;
        if (respawnIn[id] <= 0) this.respawn(monsters, id, player);
      } else {
        const path = 2 * (id % PATHS);
        positions[2 * id] += clamp((homes[2 * id] + paths[path] - positions[2 * id]) * ease, -most, most);
        positions[2 * id + 1] += clamp(
          (homes[2 * id + 1] + paths[path + 1] - positions[2 * id + 1]) * ease,
          -most,
          most,
        );
      }
    }
  }

  private advancePaths(time: number): void {
    for (let path = 0; path < PATHS; path++) {
      this.paths[2 * path] = ROAM_RADIUS * Math.cos(path + time * (0.4 + (path % 5) / 8));
      this.paths[2 * path + 1] = ROAM_RADIUS * Math.sin(2.3 * path + time * (0.4 + (path % 7) / 12));
    }
  }

  private respawn({ positions, layers }: Monsters, id: number, player: Vector): void {
    const x = this.homes[2 * id];
    const y = this.homes[2 * id + 1];
    if (length(x - player.x, y - player.y) < RESPAWN_CLEARANCE) return;
    positions[2 * id] = x;
    positions[2 * id + 1] = y;
    layers[id] = ALIVE;
    this.dead--;
  }
}
