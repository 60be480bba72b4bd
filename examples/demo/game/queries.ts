import {
  Hits,
  Moves,
  Neighborhoods,
  NeighborSums,
  Pairs,
  type Spatial,
  type SpatialIndex,
  type Structure,
} from 'nearfield';
import { MAX_BULLETS } from './gun.js';
import { longestStride } from './swarm.js';
import {
  ALIVE,
  BULLET_RADIUS,
  PIERCE,
  type Bullets,
  type Level,
  type Monsters,
  type Slides,
  type Vector,
} from './world.js';

/** Not a scan, which would test every monster against every other to keep them apart. */
export type GameStructure = Exclude<Structure, 'octree' | 'brute-force'>;

/** All that the game asks of nearfield in a frame, but for the ship's own slide and the gun's lines of sight. */
export class Queries {
  readonly monsters: SpatialIndex<'point'>;
  readonly walls: SpatialIndex<'capsule'>;

  /** Where each monster that headed for a wall has ended up. */
  readonly moves = new Moves();
  /** The monsters nearest to the player, nearest first. */
  readonly nearest = new Hits();
  /** How far each monster must move to be clear of the others. */
  readonly crowding = new NeighborSums();
  /** `a` is a monster, and `b` a wall that its next move could reach. */
  readonly nearWalls = new Pairs();
  /** How far each bullet can fly before it meets a wall; `Infinity` if it meets none. */
  readonly clearances = new Float32Array(MAX_BULLETS);
  /** For each bullet, the monsters that it hits before that, in order. */
  readonly hits = new Neighborhoods();

  /** Options and results are made once and reused, so a frame makes next to no garbage. */
  private readonly options;

  constructor(
    spatial: Spatial,
    structure: GameStructure,
    level: Level,
    private readonly bullets: Bullets,
  ) {
    const { homes, monsterRadius, walls } = level;
    this.monsters = spatial.createIndex({ capacity: homes.length / 2, structure });
    this.monsters.buildFrom(homes);
    this.walls = spatial.createWalls(walls, { closed: true, structure: 'bvh' });

    // The monsters are all one size, so they are points, and their radius goes in the queries.
    this.options = {
      moves: { radius: monsterRadius, out: this.moves },
      nearest: { out: this.nearest },
      crowding: { distance: 2 * monsterRadius, between: [ALIVE, ALIVE], out: this.crowding },
      nearWalls: {
        against: this.walls,
        distance: monsterRadius + longestStride(monsterRadius),
        contacts: true,
        sorted: false,
        out: this.nearWalls,
      },
      firstWall: { mask: bullets.masks, limit: 1, out: new Neighborhoods() },
      hits: {
        mask: bullets.masks,
        radius: monsterRadius + BULLET_RADIUS,
        maxDistance: this.clearances,
        limit: PIERCE,
        out: this.hits,
      },
    };
  }

  run(slides: Slides, player: Vector, k: number): void {
    const { monsters, walls, options } = this;
    const { from, to } = this.bullets;
    this.slide(slides);
    monsters.update();
    monsters.neighborSums(options.crowding);
    monsters.nearest(player, k, options.nearest);
    this.findNearWalls();

    // A bullet is swept along its whole move, so however fast it flies it cannot skip a wall or a monster.
    const stops = walls.sweepEach(from, to, options.firstWall);
    for (let bullet = 0; bullet < stops.count; bullet++) {
      const first = stops.offset(bullet);
      this.clearances[bullet] = first < stops.offset(bullet + 1) ? stops.distance(first) : Infinity;
    }
    monsters.sweepEach(from, to, options.hits);
  }

  findNearWalls(): void {
    this.monsters.pairs(this.options.nearWalls);
  }

  private slide({ ids, from, to }: Slides): void {
    const { positions } = this.monsters;
    const ends = this.walls.slideEach(from, to, this.options.moves).positions;
    for (let i = 0; i < ids.length; i++) {
      positions[2 * ids[i]] = ends[2 * i];
      positions[2 * ids[i] + 1] = ends[2 * i + 1];
    }
  }

  /** Takes over another index's monsters. In play nothing is copied: the game writes to `monsters.positions`. */
  copy({ positions, layers }: Monsters): void {
    this.monsters.positions.set(positions);
    this.monsters.layers.set(layers);
  }

  /** The distance to the farthest of the nearest. */
  get reach(): number {
    const { count } = this.nearest;
    return count > 0 ? this.nearest.distance(count - 1) : 0;
  }

  dispose(): void {
    this.monsters.dispose();
    this.walls.dispose();
  }
}
