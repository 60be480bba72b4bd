import type { Spatial } from 'nearfield';
import { Gun, MAX_BULLETS } from './gun.js';
import { Player } from './player.js';
import { Radar, type Structure2D } from './radar.js';
import { Sparks } from './sparks.js';
import { Swarm } from './swarm.js';
import { DEAD, MONSTER, type Items, type Vector } from './world.js';

const BITE_DISTANCE = 14;
const BITE_DAMAGE = 0.02;
/** A failing shield takes the nearest with it, out to this distance, so that the next run starts in the clear. */
const BLAST_RADIUS = 260;

/** The rules. A run lasts until the shield fails, and its score is the monsters shot. */
export class Game {
  readonly player = new Player();
  readonly sparks = new Sparks();
  readonly swarm: Swarm;
  radar: Radar;
  time = 0;
  score = 0;
  best = 0;
  lastBlastTime = -1000;
  private readonly gun: Gun;

  constructor(spatial: Spatial, structure: Structure2D, homes: Float32Array) {
    this.swarm = new Swarm(homes);
    this.gun = new Gun(this.swarm.count);
    this.radar = new Radar(spatial, structure, startingItems(this.swarm));
  }

  /** Carries on in a new index. The answers are the same in any, so only the speed changes. */
  switchIndex(spatial: Spatial, structure: Structure2D): void {
    const old = this.radar.index;
    this.radar = new Radar(spatial, structure, old);
    old.dispose();
  }

  /** Acts on the last scan, moves everything, and scans again. */
  step(steering: Vector, k: number, dt: number): void {
    const { player, swarm, gun, radar } = this;
    this.time += dt;
    this.resolveImpacts();
    this.resolveBites();

    player.move(steering, dt);
    swarm.chase(radar.index, radar.nearest, player, dt);
    swarm.roam(radar.index, player, this.time, dt);
    gun.fireAt(radar.index, radar.nearest, player, dt);
    gun.moveBullets(radar.index, dt);

    radar.scan(player, k);
  }

  private resolveImpacts(): void {
    const { index, impacts } = this.radar;
    for (let i = 0; i < impacts.count; i++) {
      const bullet = impacts.a(i);
      if (index.layers[bullet] !== DEAD && this.kill(impacts.b(i))) {
        this.gun.countKill(index, bullet);
        this.best = Math.max(this.best, ++this.score);
      }
    }
  }

  private resolveBites(): void {
    this.player.shield -= BITE_DAMAGE * this.killWithin(BITE_DISTANCE);
    if (this.player.shield > 0) return;
    this.killWithin(BLAST_RADIUS);
    this.lastBlastTime = this.time;
    this.player.shield = 1;
    this.score = 0;
  }

  /** The nearest come sorted, so those within a distance are the first few. Returns how many died. */
  private killWithin(distance: number): number {
    const { nearest } = this.radar;
    let killed = 0;
    for (let i = 0; i < nearest.count && nearest.distance(i) <= distance; i++) {
      if (this.kill(nearest.id(i))) killed++;
    }
    return killed;
  }

  /** False if something else got the monster first. */
  private kill(id: number): boolean {
    const { index } = this.radar;
    if (index.layers[id] === DEAD) return false;
    this.swarm.kill(index, id);
    this.sparks.add(index.positions[2 * id], index.positions[2 * id + 1], this.time);
    return true;
  }
}

/** Every monster at home, followed by the bullets, none of them fired. */
function startingItems({ count, homes }: Swarm): Items {
  const positions = new Float32Array(2 * (count + MAX_BULLETS));
  positions.set(homes);
  return { positions, layers: new Uint32Array(count + MAX_BULLETS).fill(MONSTER, 0, count) };
}
