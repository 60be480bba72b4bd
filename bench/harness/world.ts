/** One contender's copy of a scene. Every copy goes through the same frames. */
import { travel, type Motion } from '../scenes/motion.js';
import type { Scene } from '../scenes/scene.js';
import type { Task } from './task.js';

export const MOVERS_PER_CHURN = 1000;

export interface Place {
  x: number;
  y: number;
  z: number;
}

export function toPlace([x, y, z = 0]: ArrayLike<number> & Iterable<number>): Place {
  return { x, y, z };
}

export class World {
  positions: Float32Array;
  readonly bullets: Float32Array;
  readonly places: Place[];
  /** On `churn`, the items that last moved are those in `scene.order` from here up to `moversEnd`. */
  moversStart = 0;
  moversEnd = 0;
  private frame = 0;
  private motion?: Motion;

  constructor(
    readonly task: Task,
    readonly scene: Scene,
  ) {
    this.positions = scene.positions.slice();
    this.bullets = new Float32Array(scene.bullets ?? []);
    this.places = scene.places.map(toPlace);
    this.motion = structuredClone(scene.motion);
  }

  /** Whether nothing has moved since the start or the last `rewind`. */
  get isAtStart(): boolean {
    return this.frame === 0;
  }

  /** From now on, items move in this array: an index's own. */
  moveInto(positions: Float32Array): void {
    positions.set(this.positions);
    this.positions = positions;
  }

  /** Where call number `call` asks its query number `query`. */
  place(call: number, query = 0): Place {
    return this.places[(call * this.task.queries + query) % this.places.length];
  }

  /** The corners of the box query at each place. */
  windows(): { min: Place; max: Place }[] {
    const corner = (place: number[], offset: number): Place =>
      toPlace(place.map((it) => Math.fround(it + offset)));
    const { reach } = this.task;
    return this.scene.places.map((place) => ({ min: corner(place, -reach), max: corner(place, reach) }));
  }

  advance(): void {
    const { motion, positions, scene } = this;
    if (!motion) return;
    this.frame++;
    if (motion.kind === 'replay') {
      const last = motion.frames.length - 1;
      const frame = motion.frames[last - Math.abs((this.frame % (2 * last)) - last)];
      positions.set(frame.positions);
      this.bullets.set(frame.bullets);
    } else if (scene.order) {
      this.moversStart = this.moversEnd % this.task.count;
      this.moversEnd = Math.min(this.moversStart + MOVERS_PER_CHURN, this.task.count);
      for (let i = this.moversStart; i < this.moversEnd; i++) {
        // Two frames' travel: up to 2 on each axis.
        travel(motion, positions, scene.order[i], scene.order[i] + 1);
        travel(motion, positions, scene.order[i], scene.order[i] + 1);
      }
    } else {
      // Bouncing treats every axis alike, so it serves 3D too.
      travel(motion, positions, 0, positions.length / 2);
    }
  }

  /** Puts every item back at its start, which counts as a move of them all. False if none had moved. */
  rewind(): boolean {
    if (this.frame === 0) return false;
    this.frame = 0;
    this.positions.set(this.scene.positions);
    this.bullets.set(this.scene.bullets ?? []);
    this.motion = structuredClone(this.scene.motion);
    this.moversStart = 0;
    this.moversEnd = this.task.count;
    return true;
  }
}
