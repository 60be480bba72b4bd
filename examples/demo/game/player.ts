import { EDGE, clamp, length, type Vector } from './world.js';

const TOP_SPEED = 170;
const AGILITY = 6;
const SHIELD_PER_SECOND = 0.08;

export class Player implements Vector {
  x = 0;
  y = 0;
  heading = Math.PI / 2;
  /** From 0 to 1, as is `shield`. */
  thrust = 0;
  shield = 1;
  private readonly velocity = { x: 0, y: 0 };

  /** `steering` is at most 1 long. */
  move(steering: Vector, dt: number): void {
    const { velocity } = this;
    velocity.x += (steering.x * TOP_SPEED - velocity.x) * AGILITY * dt;
    velocity.y += (steering.y * TOP_SPEED - velocity.y) * AGILITY * dt;
    this.x = clamp(this.x + velocity.x * dt, -EDGE, EDGE);
    this.y = clamp(this.y + velocity.y * dt, -EDGE, EDGE);
    this.thrust = length(velocity.x, velocity.y) / TOP_SPEED;
    if (this.thrust > 0.01) this.heading = Math.atan2(velocity.y, velocity.x);
    this.shield = Math.min(this.shield + SHIELD_PER_SECOND * dt, 1);
  }
}
