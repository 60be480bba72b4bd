import { Moves, type SpatialIndex } from 'nearfield';
import { EDGE, clamp, length, type Vector } from './world.js';

export const SHIP_RADIUS = 9;
const TOP_SPEED = 170;
const AGILITY = 6;
/** What the shield gains in a second at rest, and at top speed. */
const SHIELD_AT_REST = -0.1;
const SHIELD_AT_TOP_SPEED = 0.2;

export class Player implements Vector {
  x = 0;
  y = 0;
  heading = Math.PI / 2;
  /** From 0 to 1, as is `shield`. */
  thrust = 0;
  shield = 1;
  private readonly velocity = { x: 0, y: 0 };
  private readonly next = { x: 0, y: 0 };
  private readonly hull = { radius: SHIP_RADIUS, out: new Moves() };

  /** `steering` is at most 1 long. */
  move(steering: Vector, walls: SpatialIndex, dt: number): void {
    const { velocity, next } = this;
    velocity.x += (steering.x * TOP_SPEED - velocity.x) * AGILITY * dt;
    velocity.y += (steering.y * TOP_SPEED - velocity.y) * AGILITY * dt;
    next.x = clamp(this.x + velocity.x * dt, -EDGE, EDGE);
    next.y = clamp(this.y + velocity.y * dt, -EDGE, EDGE);
    const { positions, touched } = walls.slide(this, next, this.hull);
    // A wall takes away the speed that led into it.
    if (touched.offset(1) > 0 && dt > 0) {
      velocity.x = (positions[0] - this.x) / dt;
      velocity.y = (positions[1] - this.y) / dt;
    }
    this.x = positions[0];
    this.y = positions[1];

    this.thrust = length(velocity.x, velocity.y) / TOP_SPEED;
    if (this.thrust > 0.01) this.heading = Math.atan2(velocity.y, velocity.x);
    const charge = SHIELD_AT_REST + (SHIELD_AT_TOP_SPEED - SHIELD_AT_REST) * this.thrust;
    this.shield = Math.min(this.shield + charge * dt, 1);
  }
}
