/** The survivors game on nearfield, with `pairs` and one call for each wall, bullet, tower and aura. */
import { Hits, Pairs, type Spatial, type SpatialIndex } from 'nearfield';
import { BULLET, Survivors, type Arena, type Movers } from './survivors.js';

export class SimpleSurvivors extends Survivors {
  protected readonly walls: SpatialIndex<'box'>;
  private readonly wallBounds: { min: number[]; max: number[] }[] = [];
  private readonly point = { x: 0, y: 0 };
  private readonly direction = { x: 0, y: 0 };
  private readonly touching = { out: new Pairs(), sorted: false };
  private readonly inBox = { out: new Hits(), sorted: false };
  private readonly inAura = { out: new Hits(), sorted: false, distances: false };
  private readonly wallRay = { out: new Hits(), maxDistance: 0 };
  private readonly bulletRay = {
    out: new Hits(),
    maxDistance: 0,
    radius: BULLET.radius,
    limit: BULLET.pierces,
  };
  private readonly aim = { maxDistance: 0, filter: (id: number) => this.inSight(id) };

  /** `monsters` is a built index of spheres, whose positions are `movers.positions`. */
  constructor(
    arena: Arena,
    movers: Movers,
    protected readonly monsters: SpatialIndex,
    spatial: Spatial,
  ) {
    super(arena, movers);
    const count = arena.walls.length / 4;
    this.walls = spatial.createIndex({ capacity: count, shape: 'box' });
    for (let wall = 0; wall < count; wall++) {
      const [x0, y0, x1, y1] = arena.walls.subarray(4 * wall, 4 * wall + 4);
      this.wallBounds.push({
        min: [Math.min(x0, x1), Math.min(y0, y1)],
        max: [Math.max(x0, x1), Math.max(y0, y1)],
      });
      this.walls.positions.set([(x0 + x1) / 2, (y0 + y1) / 2], 2 * wall);
      // A little over, so that rounding leaves the ends inside.
      this.walls.halfSizes.set([Math.abs(x1 - x0) / 2 + 0.01, Math.abs(y1 - y0) / 2 + 0.01], 2 * wall);
    }
    this.walls.build(count);
  }

  protected update(): void {
    this.monsters.update();
  }

  protected separateMonsters(): void {
    const { positions } = this.movers;
    const { radii } = this.arena;
    const { ids } = this.monsters.pairs(this.touching);
    for (let i = 0; i < ids.length; i += 2) {
      const a = ids[i];
      const b = ids[i + 1];
      const dx = positions[2 * a] - positions[2 * b];
      const dy = positions[2 * a + 1] - positions[2 * b + 1];
      this.pushApart(a, b, dx, dy, radii[a], radii[b]);
    }
  }

  protected keepOutOfWalls(): void {
    const { positions } = this.movers;
    const { radii } = this.arena;
    for (let wall = 0; wall < this.wallBounds.length; wall++) {
      const { min, max } = this.wallBounds[wall];
      const hits = this.monsters.withinBox(min, max, this.inBox);
      for (let i = 0; i < hits.count; i++) {
        const id = hits.id(i);
        this.pushOut(wall, id, positions[2 * id], positions[2 * id + 1], radii[id]);
      }
    }
  }

  protected flyBullets(): void {
    const { point, direction, bulletRay } = this;
    const { bullets } = this.movers;
    for (let bullet = 0; bullet < bullets.length / 4; bullet++) {
      point.x = bullets[4 * bullet];
      point.y = bullets[4 * bullet + 1];
      direction.x = bullets[4 * bullet + 2];
      direction.y = bullets[4 * bullet + 3];
      bulletRay.maxDistance = Math.min(this.firstWall(BULLET.flight), BULLET.flight);
      const hits = this.monsters.raycast(point, direction, bulletRay);
      for (let i = 0; i < hits.count; i++) this.struck[bullet * BULLET.pierces + i] = hits.id(i);
    }
  }

  protected aimTowers(): void {
    const { point, aim, targets } = this;
    const { towers } = this.arena;
    for (let tower = 0; tower < targets.length; tower++) {
      point.x = towers[3 * tower];
      point.y = towers[3 * tower + 1];
      aim.maxDistance = towers[3 * tower + 2];
      targets[tower] = this.monsters.closest(point, aim);
    }
  }

  protected watchAuras(): void {
    const { point } = this;
    const { positions } = this.movers;
    const { auras } = this.arena;
    for (let aura = 0; aura < auras.length; aura++) {
      point.x = positions[2 * aura];
      point.y = positions[2 * aura + 1];
      const { ids } = this.monsters.withinRadius(point, auras[aura], this.inAura);
      this.changes.track(aura, ids, ids.length);
    }
  }

  /** Whether no wall stands between `point` and the monster's centre. */
  private inSight(id: number): boolean {
    const { point, direction } = this;
    const dx = (direction.x = this.movers.positions[2 * id] - point.x);
    const dy = (direction.y = this.movers.positions[2 * id + 1] - point.y);
    return (dx === 0 && dy === 0) || this.firstWall(Math.sqrt(dx * dx + dy * dy)) > 1;
  }

  /** The least `crossing` from `point` along `direction`, among the walls whose boxes are within `distance`. */
  private firstWall(distance: number): number {
    const { point, direction, wallRay } = this;
    wallRay.maxDistance = distance;
    const boxes = this.walls.raycast(point, direction, wallRay);
    let first = Infinity;
    for (let i = 0; i < boxes.count; i++) {
      first = Math.min(first, this.crossing(boxes.id(i), point.x, point.y, direction.x, direction.y));
    }
    return first;
  }
}
