/**
 * The scenes of `sight` and `objects`. Their sides follow the count, so a smaller one is as crowded. Places and radii
 * are multiples of 1/64, so that float32 and float64 agree on who is in range and who touches.
 */
import type { Layout } from './layouts.js';
import { floats, heading, type Random } from './random.js';

export interface Battle {
  side: number;
  /** 0 or 1 for each unit. */
  teams: Uint8Array;
  /** A unit vector for each unit. */
  facings: Float32Array;
  /** The two ends of each. */
  walls: Float32Array;
}

export interface Swarm {
  side: number;
  /** One for each position. There are two positions a seat, which its occupants follow in turn. */
  radii: Float32Array;
  /** The order in which seats get new occupants. */
  turns: Uint32Array;
}

export const HALF_ANGLE = 1;
const UNITS_PER_WALL = 10;
const AREA_EACH = { unit: 50, circle: 100 };

function exact(value: number): number {
  return Math.round(64 * value) / 64;
}

function roaming(count: number, side: number, random: Random): Layout {
  const numbers = (low: number, high: number): Float32Array =>
    floats(2 * count, () => exact(random.between(low, high)));
  const velocities = numbers(-1, 1);
  return { positions: numbers(0, side), motion: () => ({ kind: 'bounce', velocities, side }) };
}

/** A range of 32 holds about 30 enemies, and walls hide about a fifth of the first choices. */
export function battle(count: number, _dims: number, random: Random): Layout {
  const side = Math.round(Math.sqrt(AREA_EACH.unit * count));
  const wall = (): number[] => {
    const [x, y] = [random.between(0, side), random.between(0, side)];
    const [half, [dx, dy]] = [random.between(5, 16), heading(random)];
    return [x - half * dx, y - half * dy, x + half * dx, y + half * dy].map(exact);
  };
  return {
    ...roaming(count, side, random),
    battle: {
      side,
      teams: Uint8Array.from({ length: count }, () => random.below(2)),
      facings: Float32Array.from(Array.from({ length: count }, () => heading(random)).flat()),
      walls: Float32Array.from(Array.from({ length: Math.ceil(count / UNITS_PER_WALL) }, wall).flat()),
    },
  };
}

/** About four pairs touch for every ten circles. */
export function swarm(count: number, _dims: number, random: Random): Layout {
  const side = Math.round(Math.sqrt(AREA_EACH.circle * count));
  const radii = floats(2 * count, () => exact(random.between(1.5, 3.5)));
  return { ...roaming(2 * count, side, random), swarm: { side, radii, turns: random.permutation(count) } };
}
