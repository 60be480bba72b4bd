import type { Hits } from 'nearfield';
import { BULLET, DEAD, length, type Items, type Vector } from './world.js';

const SHOTS_PER_SECOND = 70;
const SPEED = 460;
const RANGE = 230;
/** A bullet is spent after this many kills. */
const PIERCE = 3;
/** The gun takes turns among this many of the nearest, so that it does not shoot one monster twice. */
const TARGETS = 12;

export const MAX_BULLETS = Math.ceil((SHOTS_PER_SECOND * RANGE) / SPEED) + 1;

/** The auto-aiming gun and its bullets, whose ids start at `firstId`. */
export class Gun {
  private readonly velocities = new Float32Array(2 * MAX_BULLETS);
  private readonly secondsLeft = new Float32Array(MAX_BULLETS);
  private readonly killsLeft = new Uint8Array(MAX_BULLETS);
  private shotsFired = 0;
  private shotsReady = 0;

  constructor(readonly firstId: number) {}

  fireAt(items: Items, nearest: Hits, player: Vector, dt: number): void {
    if (nearest.count === 0 || nearest.distance(0) > RANGE) return;
    for (this.shotsReady += SHOTS_PER_SECOND * dt; this.shotsReady >= 1; this.shotsReady--) {
      this.fire(items, player, nearest.id(this.shotsFired % Math.min(TARGETS, nearest.count)));
    }
  }

  moveBullets({ positions, layers }: Items, dt: number): void {
    for (let slot = 0; slot < MAX_BULLETS; slot++) {
      const id = this.firstId + slot;
      if (layers[id] === DEAD) continue;
      positions[2 * id] += this.velocities[2 * slot] * dt;
      positions[2 * id + 1] += this.velocities[2 * slot + 1] * dt;
      this.secondsLeft[slot] -= dt;
      if (this.secondsLeft[slot] <= 0) layers[id] = DEAD;
    }
  }

  countKill({ layers }: Items, id: number): void {
    if (--this.killsLeft[id - this.firstId] === 0) layers[id] = DEAD;
  }

  private fire({ positions, layers }: Items, from: Vector, target: number): void {
    const slot = this.shotsFired++ % MAX_BULLETS;
    const id = this.firstId + slot;
    const dx = positions[2 * target] - from.x;
    const dy = positions[2 * target + 1] - from.y;
    const scale = SPEED / (length(dx, dy) || 1);
    positions[2 * id] = from.x;
    positions[2 * id + 1] = from.y;
    layers[id] = BULLET;
    this.velocities[2 * slot] = dx * scale;
    this.velocities[2 * slot + 1] = dy * scale;
    this.secondsLeft[slot] = RANGE / SPEED;
    this.killsLeft[slot] = PIERCE;
  }
}
