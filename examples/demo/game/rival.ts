import { Radar } from './radar.js';
import type { Vector } from './world.js';

/** Repeats the game's scans on another backend, for the chart. A real game has no need of this. */
export class Rival extends Radar {
  /** Whether every answer so far has been the same on both backends. */
  agrees = true;

  repeat(radar: Radar, player: Vector, k: number): void {
    this.copy(radar.index);
    this.scan(player, k);
    this.agrees &&= this.hasSameNearest(radar) && this.hasSameImpacts(radar);
  }

  private hasSameNearest({ nearest }: Radar): boolean {
    const own = this.nearest;
    for (let i = 0; i < Math.min(own.count, nearest.count); i++) {
      if (own.id(i) !== nearest.id(i) || own.distance(i) !== nearest.distance(i)) return false;
    }
    return own.count === nearest.count;
  }

  private hasSameImpacts({ impacts }: Radar): boolean {
    const own = this.impacts;
    for (let i = 0; i < Math.min(own.count, impacts.count); i++) {
      if (own.a(i) !== impacts.a(i) || own.b(i) !== impacts.b(i)) return false;
    }
    return own.count === impacts.count;
  }
}
