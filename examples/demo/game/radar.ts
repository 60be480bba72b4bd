import { Hits, Pairs, type Backend, type Spatial, type SpatialIndex, type Structure } from 'nearfield';
import { BULLET, MONSTER, type Items, type Vector } from './world.js';

export type Structure2D = Exclude<Structure, 'octree'>;

const HIT_DISTANCE = 8;

/** All that the game asks of nearfield: who is nearest to the player, and which bullets hit. */
export class Radar {
  readonly backend: Backend;
  readonly index: SpatialIndex;
  readonly nearest = new Hits();
  /** `a` is the bullet and `b` the monster. */
  readonly impacts = new Pairs();
  /** How long the last scan took. */
  milliseconds = 0;

  // Options and results are made once and reused, so a scan makes no garbage.
  private readonly nearestOptions = { mask: MONSTER, out: this.nearest };
  private readonly impactOptions = {
    distance: HIT_DISTANCE,
    between: [BULLET, MONSTER] as [number, number],
    out: this.impacts,
  };

  constructor(spatial: Spatial, structure: Structure2D, items: Items) {
    this.backend = spatial.backend;
    this.index = spatial.createIndex({ capacity: items.layers.length, structure });
    this.copy(items);
    this.index.build(this.index.capacity);
  }

  scan(player: Vector, k: number): void {
    const start = performance.now();
    this.index.update();
    this.index.nearest(player, k, this.nearestOptions);
    this.index.pairs(this.impactOptions);
    this.milliseconds = performance.now() - start;
  }

  /** Takes over another index's items. In play nothing is copied: the game writes to `index.positions`. */
  copy(items: Items): void {
    this.index.positions.set(items.positions);
    this.index.layers.set(items.layers);
  }

  /** The distance to the farthest of the nearest. */
  get reach(): number {
    const { count } = this.nearest;
    return count > 0 ? this.nearest.distance(count - 1) : 0;
  }
}
