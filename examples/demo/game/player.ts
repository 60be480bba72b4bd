import { Hits, type SpatialIndex } from 'nearfield';
import { EDGE, clamp, length, type Vector } from './world.js';

const RADIUS = 9;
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
  private readonly hull = { radius: RADIUS, normals: true, out: new Hits() };

  /** `steering` is at most 1 long. */
  move(steering: Vector, walls: SpatialIndex, dt: number): void {
    const { velocity } = this;
    velocity.x += (steering.x * TOP_SPEED - velocity.x) * AGILITY * dt;
    velocity.y += (steering.y * TOP_SPEED - velocity.y) * AGILITY * dt;
    // If sliding along one wall leads into another, the ship is in a corner.
    if (this.slide(walls, dt) && this.slide(walls, dt)) velocity.x = velocity.y = 0;
    this.x = clamp(this.x + velocity.x * dt, -EDGE, EDGE);
    this.y = clamp(this.y + velocity.y * dt, -EDGE, EDGE);

    this.thrust = length(velocity.x, velocity.y) / TOP_SPEED;
    if (this.thrust > 0.01) this.heading = Math.atan2(velocity.y, velocity.x);
    const charge = SHIELD_AT_REST + (SHIELD_AT_TOP_SPEED - SHIELD_AT_REST) * this.thrust;
    this.shield = Math.min(this.shield + charge * dt, 1);
  }

  /** Takes out of the velocity whatever leads into the first wall ahead, and says whether there is one. */
  private slide(walls: SpatialIndex, dt: number): boolean {
    const { velocity, next } = this;
    next.x = this.x + velocity.x * dt;
    next.y = this.y + velocity.y * dt;
    const hits = walls.sweep(this, next, this.hull);
    for (let i = 0; i < hits.count; i++) {
      const x = hits.normal(2 * i);
      const y = hits.normal(2 * i + 1);
      const approach = velocity.x * x + velocity.y * y;
      // A sweep also finds a wall that the ship touches but is leaving, or is sliding along give or take rounding.
      if (approach > -0.01) continue;
      velocity.x -= approach * x;
      velocity.y -= approach * y;
      return true;
    }
    return false;
  }
}
