import { Hits, type SpatialIndex } from 'nearfield';
import { ALIVE, PIERCE, length, type Bullets, type Monsters, type Vector } from './world.js';

const SHOTS_PER_SECOND = 110;
const SPEED = 900;
const RANGE = 300;
/** The gun takes turns among this many of the nearest, so that it does not shoot one monster twice. */
const TARGETS = 20;

export const MAX_BULLETS = Math.ceil((SHOTS_PER_SECOND * RANGE) / SPEED) + 4;

export function createBullets(): Bullets {
  const [from, to] = [0, 1].map(() => new Float32Array(2 * MAX_BULLETS));
  return { from, to, masks: new Uint32Array(MAX_BULLETS) };
}

/** The gun, which aims itself, and its bullets. */
export class Gun {
  readonly bullets = createBullets();
  private readonly velocities = new Float32Array(2 * MAX_BULLETS);
  private readonly secondsLeft = new Float32Array(MAX_BULLETS);
  private readonly killsLeft = new Uint8Array(MAX_BULLETS);
  private readonly target = { x: 0, y: 0 };
  private readonly anyWall = { limit: 1, out: new Hits() };
  private turn = 0;
  private shotsFired = 0;
  private shotsReady = 0;

  fireAt({ positions }: Monsters, nearest: Hits, walls: SpatialIndex, player: Vector, dt: number): void {
    const { target } = this;
    for (this.shotsReady += SHOTS_PER_SECOND * dt; this.shotsReady >= 1; this.shotsReady--) {
      // If a wall is in the way, it tries one further out.
      for (
        let i = this.turn++ % TARGETS;
        i < nearest.count && nearest.distance(i) <= RANGE;
        i += TARGETS + (i >> 1)
      ) {
        target.x = positions[2 * nearest.id(i)];
        target.y = positions[2 * nearest.id(i) + 1];
        if (walls.sweep(player, target, this.anyWall).count > 0) continue;
        this.fire(player, target);
        break;
      }
    }
  }

  /** Starts each bullet's next move where its last one ended. */
  moveBullets(dt: number): void {
    const { from, to, masks } = this.bullets;
    from.set(to);
    for (let bullet = 0; bullet < MAX_BULLETS; bullet++) {
      if (this.secondsLeft[bullet] <= 0) this.stop(bullet);
      if (!masks[bullet]) continue;
      to[2 * bullet] += this.velocities[2 * bullet] * dt;
      to[2 * bullet + 1] += this.velocities[2 * bullet + 1] * dt;
      this.secondsLeft[bullet] -= dt;
    }
  }

  isFlying(bullet: number): boolean {
    return this.bullets.masks[bullet] !== 0;
  }

  countKill(bullet: number): void {
    if (--this.killsLeft[bullet] === 0) this.stop(bullet);
  }

  stop(bullet: number): void {
    this.bullets.masks[bullet] = 0;
  }

  private fire(player: Vector, target: Vector): void {
    const { to, masks } = this.bullets;
    const bullet = this.shotsFired++ % MAX_BULLETS;
    const dx = target.x - player.x;
    const dy = target.y - player.y;
    const scale = SPEED / (length(dx, dy) || 1);
    to[2 * bullet] = player.x;
    to[2 * bullet + 1] = player.y;
    masks[bullet] = ALIVE;
    this.velocities[2 * bullet] = dx * scale;
    this.velocities[2 * bullet + 1] = dy * scale;
    this.secondsLeft[bullet] = RANGE / SPEED;
    this.killsLeft[bullet] = PIERCE;
  }
}
