/** The survivors game on nearfield, with one call for each kind of question. */
import { Neighborhoods, NeighborSums, Pairs, type Spatial, type SpatialIndex, type Tracker } from 'nearfield';
import { BULLET, Survivors, type Arena, type Movers } from './survivors.js';

export class BatchedSurvivors extends Survivors {
  private readonly walls: SpatialIndex<'oriented-box'>;
  private readonly tracker: Tracker;
  private readonly from: Float32Array;
  private readonly to: Float32Array;
  private readonly flights: Float32Array;
  private readonly towers: Float32Array;
  private readonly ranges: Float32Array;
  private readonly sums = new NeighborSums();
  private readonly contacts = new Pairs();
  private readonly rows = new Neighborhoods();
  private readonly firstWall = { out: new Neighborhoods(), limit: 1 };

  /** `monsters` is a built index of spheres, whose positions are `movers.positions`. */
  constructor(
    arena: Arena,
    movers: Movers,
    private readonly monsters: SpatialIndex,
    spatial: Spatial,
  ) {
    super(arena, movers);
    const count = arena.walls.length / 4;
    this.walls = spatial.createIndex({ capacity: count, shape: 'oriented-box' });
    for (let wall = 0; wall < count; wall++) {
      const [x0, y0, x1, y1] = arena.walls.subarray(4 * wall, 4 * wall + 4);
      this.walls.positions.set([(x0 + x1) / 2, (y0 + y1) / 2], 2 * wall);
      this.walls.halfSizes[2 * wall] = Math.hypot(x1 - x0, y1 - y0) / 2;
      this.walls.rotations.set([x1 - x0, y1 - y0], 2 * wall);
    }
    this.walls.build(count);
    this.tracker = spatial.createTracker();
    this.from = new Float32Array(movers.bullets.length / 2);
    this.to = new Float32Array(movers.bullets.length / 2);
    this.flights = new Float32Array(movers.bullets.length / 4);
    this.towers = arena.towers.filter((_, i) => i % 3 < 2);
    this.ranges = arena.towers.filter((_, i) => i % 3 === 2);
  }

  protected update(): void {
    this.monsters.update();
  }

  protected separateMonsters(): void {
    this.pushes.set(this.monsters.neighborSums({ out: this.sums }).pushes);
  }

  protected keepOutOfWalls(): void {
    const { pushes } = this;
    const options = { against: this.walls, contacts: true, sorted: false, out: this.contacts };
    const { ids, normals, depths } = this.monsters.pairs(options);
    for (let i = 0; i < depths.length; i++) {
      pushes[2 * ids[2 * i]] -= normals[2 * i] * depths[i];
      pushes[2 * ids[2 * i] + 1] -= normals[2 * i + 1] * depths[i];
    }
  }

  protected flyBullets(): void {
    const { from, to, flights, struck } = this;
    const { bullets } = this.movers;
    for (let i = 0; i < from.length; i += 2) {
      to[i] = (from[i] = bullets[2 * i]) + bullets[2 * i + 2] * BULLET.flight;
      to[i + 1] = (from[i + 1] = bullets[2 * i + 1]) + bullets[2 * i + 3] * BULLET.flight;
    }
    const { offsets: stops, distances } = this.walls.sweepEach(from, to, this.firstWall);
    for (let bullet = 0; bullet < flights.length; bullet++)
      flights[bullet] = stops[bullet] < stops[bullet + 1] ? distances[stops[bullet]] : BULLET.flight;

    const options = { radius: BULLET.radius, maxDistance: flights, limit: BULLET.pierces, out: this.rows };
    const { offsets, ids } = this.monsters.sweepEach(from, to, options);
    for (let bullet = 0; bullet < flights.length; bullet++) {
      for (let i = offsets[bullet], at = bullet * BULLET.pierces; i < offsets[bullet + 1]; i++)
        struck[at++] = ids[i];
    }
  }

  protected aimTowers(): void {
    const { towers, targets } = this;
    const options = { maxDistance: this.ranges, blockedBy: this.walls, out: this.rows };
    const { offsets, ids } = this.monsters.nearestEach(towers, 1, options);
    for (let tower = 0; tower < targets.length; tower++)
      targets[tower] = offsets[tower] < offsets[tower + 1] ? ids[offsets[tower]] : -1;
  }

  protected watchAuras(): void {
    const { auras } = this.arena;
    const centres = this.movers.positions.subarray(0, 2 * auras.length);
    const inside = this.monsters.withinRadiusEach(centres, auras, {
      sorted: false,
      distances: false,
      out: this.rows,
    });
    this.changes.read(this.tracker.track(inside));
  }
}
