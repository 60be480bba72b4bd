/** The scenes of the games. */
import { SKY_SIDE } from '../games/flock.js';
import { INTEREST_SIDE } from '../games/interest.js';
import { GridSurvivors } from '../games/survivors-grid.js';
import { ARENA_SIDE, BULLET, type Arena, type Movers } from '../games/survivors.js';
import type { Layout } from './layouts.js';
import { floats, heading, type Random } from './random.js';

const COUNTS = { heroes: 8, walls: 400, bullets: 3000, towers: 500, auras: 50 };
const MONSTER_SPEED = 2;
const BULLET_LIFE = 12;
/** Crowds form around the heroes before the recording starts. */
const FRAMES = { unrecorded: 100, recorded: 32 };

function monsterRadius(id: number, random: Random): number {
  return id % 1000 === 999 ? 60 : id % 50 === 49 ? 16 : random.between(4, 8);
}

function records(count: number, record: (i: number) => number[]): Float32Array {
  return Float32Array.from(Array.from({ length: count }, (_, i) => record(i)).flat());
}

/** Moves each monster by its push, and a step toward the nearest hero. */
function chase(positions: Float32Array, pushes: Float32Array, heroes: Float32Array): void {
  for (let i = 0; i < positions.length; i += 2) {
    let nearest = 0;
    let least = Infinity;
    for (let hero = 0; hero < heroes.length; hero += 2) {
      const square = (heroes[hero] - positions[i]) ** 2 + (heroes[hero + 1] - positions[i + 1]) ** 2;
      if (square >= least) continue;
      least = square;
      nearest = hero;
    }
    const step = MONSTER_SPEED / Math.max(Math.sqrt(least), MONSTER_SPEED);
    positions[i] += pushes[i] + (heroes[nearest] - positions[i]) * step;
    positions[i + 1] += pushes[i + 1] + (heroes[nearest + 1] - positions[i + 1]) * step;
  }
}

/**
 * Plays the survivors game once and records it. Contenders that each played their own would drift apart by
 * rounding, and the one that ran more frames would meet denser crowds.
 */
export function arena(count: number, _dims: number, random: Random): Layout {
  const anywhere = (): number => random.between(0, ARENA_SIDE);
  const heroes = floats(2 * COUNTS.heroes, () => random.between(0.1, 0.9) * ARENA_SIDE);
  const arena: Arena = {
    radii: floats(count, (id) => monsterRadius(id, random)),
    walls: records(COUNTS.walls, () => {
      const [x, y, length, [dx, dy]] = [anywhere(), anywhere(), random.between(40, 160), heading(random)];
      return [x, y, x + length * dx, y + length * dy];
    }),
    towers: records(COUNTS.towers, () => [anywhere(), anywhere(), random.between(80, 400)]),
    auras: floats(COUNTS.auras, () => random.between(60, 200)),
  };
  // Heroes fire half of the bullets, and towers the rest.
  const shots = records(COUNTS.bullets, (i) => {
    const [shooters, at] =
      i % 2 ? [heroes, 2 * random.below(COUNTS.heroes)] : [arena.towers, 3 * random.below(COUNTS.towers)];
    return [shooters[at], shooters[at + 1], ...heading(random)];
  });
  const bulletsAt = (frame: number): Float32Array =>
    shots.map((value, i) => {
      const age = (frame + (i >> 3)) % BULLET_LIFE;
      return i % 4 < 2 ? value + shots[i + 2] * BULLET.flight * age : value;
    });

  const positions = floats(2 * count, anywhere);
  const game = new GridSurvivors(arena, { positions, bullets: shots }, 16);
  const frames: Movers[] = [];
  for (let frame = -FRAMES.unrecorded; frame < FRAMES.recorded; frame++) {
    game.findPushes();
    chase(positions, game.pushes, heroes);
    if (frame >= 0) frames.push({ positions: positions.slice(), bullets: bulletsAt(frame) });
  }
  return { ...frames[0], arena, motion: () => ({ kind: 'replay', frames }) };
}

/** All numbers are multiples of a quarter, so that float32 and float64 agree on who is within a radius. */
export function server(count: number, _dims: number, random: Random): Layout {
  const quarters = (low: number, high: number): Float32Array =>
    floats(2 * count, () => Math.round(4 * random.between(low, high)) / 4);
  return {
    positions: quarters(0, INTEREST_SIDE),
    motion: () => ({ kind: 'bounce', velocities: quarters(-10, 10), side: INTEREST_SIDE }),
  };
}

/** All numbers are multiples of 1/64, so that float32 and float64 agree on which boids are neighbours. */
export function sky(count: number, _dims: number, random: Random): Layout {
  const exact = (low: number, high: number): Float32Array =>
    floats(3 * count, () => Math.round(64 * random.between(low, high)) / 64);
  const velocities = exact(-1, 1);
  return {
    positions: exact(0, SKY_SIDE),
    velocities,
    motion: () => ({ kind: 'bounce', velocities, side: SKY_SIDE }),
  };
}
