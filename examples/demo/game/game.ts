import type { Spatial } from 'nearfield';
import { Gun } from './gun.js';
import { Player } from './player.js';
import { Queries, type GameStructure } from './queries.js';
import { Sparks } from './sparks.js';
import { Strides } from './strides.js';
import { Swarm } from './swarm.js';
import { DEAD, type Level, type Vector } from './world.js';

const BITE_DISTANCE = 14;
const BITE_DAMAGE = 0.012;
/** A run starts with no monster nearer than this. */
const HEAD_START = 120;

/** The rules. A run lasts until the shield fails, and its score is the monsters shot. */
export class Game {
  readonly player = new Player();
  readonly sparks = new Sparks();
  readonly gun = new Gun();
  readonly swarm: Swarm;
  readonly strides: Strides;
  queries: Queries;
  time = 0;
  score = 0;
  /** When the shield failed, if this run is over. */
  endTime: number | undefined;
  /** How long all of the last frame's nearfield work took. */
  milliseconds = 0;
  /** The part of that which went on the ship and the gun, whose single queries no thread shares. */
  unshared = 0;

  constructor(
    spatial: Spatial,
    structure: GameStructure,
    readonly level: Level,
    public best = 0,
  ) {
    this.swarm = new Swarm(level.homes, level.monsterRadius);
    this.strides = new Strides(this.swarm.count, level.monsterRadius);
    this.queries = new Queries(spatial, structure, level, this.gun.bullets);
    this.queries.findNearWalls();
    this.startRun();
  }

  get isOver(): boolean {
    return this.endTime !== undefined;
  }

  startRun(): void {
    for (const id of this.queries.monsters.withinRadius(this.player, HEAD_START))
      this.swarm.kill(this.queries.monsters, id);
    this.player.shield = 1;
    this.score = 0;
    this.endTime = undefined;
  }

  /** Carries on in a new index. The answers are the same in any, so only the speed changes. */
  switchIndex(spatial: Spatial, structure: GameStructure): void {
    const old = this.queries;
    this.queries = new Queries(spatial, structure, this.level, this.gun.bullets);
    this.queries.copy(old.monsters);
    this.queries.monsters.update();
    this.queries.findNearWalls();
    old.dispose();
  }

  /** Acts on the last frame's answers, moves everything, and asks again. `dt` is at most `LONGEST_STEP`. */
  step(steering: Vector, k: number, dt: number): void {
    const { player, swarm, strides, gun, queries } = this;
    const { monsters, nearest } = queries;
    this.time += dt;
    this.resolveShots();
    if (!this.isOver) this.resolveBites();

    strides.begin(monsters);
    swarm.separate(monsters, queries.crowding);
    swarm.chase(monsters, nearest, player, dt);
    swarm.roam(monsters, player, this.time, dt);
    strides.end(monsters, queries.nearWalls);

    const start = performance.now();
    if (!this.isOver) {
      player.move(steering, queries.walls, dt);
      gun.fireAt(monsters, nearest, queries.walls, player, dt);
    }
    gun.moveBullets(dt);
    this.unshared = performance.now() - start;
    queries.run(strides.slides, player, k);
    this.milliseconds = performance.now() - start;
  }

  private resolveShots(): void {
    const { gun } = this;
    const { hits, clearances } = this.queries;
    for (let bullet = 0; bullet < hits.count; bullet++) {
      for (let i = hits.offset(bullet); i < hits.offset(bullet + 1) && gun.isFlying(bullet); i++) {
        if (!this.kill(hits.id(i))) continue;
        gun.countKill(bullet);
        if (!this.isOver) this.best = Math.max(this.best, ++this.score);
      }
      if (clearances[bullet] < Infinity) gun.stop(bullet);
    }
  }

  /** The nearest come sorted, so those that can bite are the first few. Each dies as it does. */
  private resolveBites(): void {
    const { nearest } = this.queries;
    for (let i = 0; i < nearest.count && nearest.distance(i) <= BITE_DISTANCE; i++) {
      if (this.kill(nearest.id(i))) this.player.shield -= BITE_DAMAGE;
    }
    if (this.player.shield <= 0) this.endTime = this.time;
  }

  /** False if something else got the monster first. */
  private kill(id: number): boolean {
    const { monsters } = this.queries;
    if (monsters.layers[id] === DEAD) return false;
    this.swarm.kill(monsters, id);
    this.sparks.add(monsters.positions[2 * id], monsters.positions[2 * id + 1], this.time);
    return true;
  }
}
