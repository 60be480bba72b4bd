// All of the game's spatial code.
import { load } from 'nearfield';
import { createCollection, slide } from 'nearfield/objects';
import type { Circle, Enemy, Events, Gem, Player, Point, Zone } from './things.js';

const spatial = await load();
const circles = { axes: 'xy', radius: (it: Circle) => it.radius } as const;

export class Space {
  players = createCollection<Player>(spatial, circles);
  enemies = createCollection<Enemy>(spatial, circles);
  gems = createCollection<Gem>(spatial, circles);
  zones = createCollection<Zone>(spatial, circles);
  private walls;
  private watchers;
  constructor(polygons: number[][], on: Events) {
    this.walls = spatial.createWalls(polygons, { closed: true });
    this.watchers = [
      this.enemies.watch({ stay: on.jostle }),
      this.players.watch(this.enemies, { stay: on.bite }),
      this.players.watch(this.gems, { enter: on.take }),
      this.players.watch(this.zones, { enter: on.enter, leave: on.leave }),
    ];
  }

  update(): void {
    for (const movers of [this.players, this.enemies]) movers.update();
    for (const watcher of this.watchers) watcher.check();
  }

  walk = (body: Circle, to: Point): void => body.moveTo(slide(this.walls, body, to, { radius: body.radius }));
  seenBy = ({ x, y, range, facing, halfAngle }: Enemy): Player | undefined =>
    this.players.closest({ x, y }, { maxDistance: range, facing, halfAngle, blockedBy: this.walls });
  firstEnemy = (from: Circle, to: Point): Enemy | undefined =>
    this.enemies.sweep(from, to, { radius: from.radius, limit: 1 })[0]?.object;
  distanceToWall(from: Point, to: Point): number | undefined {
    const hits = this.walls.sweep(from, to, { limit: 1 });
    return hits.count > 0 ? hits.distance(0) : undefined;
  }
}
