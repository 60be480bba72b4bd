import type { Vector } from './geometry.js';
import type { Item } from './items.js';
import { times, type Random } from './random.js';

/** A kind of world: where things lie and how big they are. Items and queries are both drawn from it. */
export interface Terrain {
  dims: number;
  place(): Vector;
  /** A size or a short distance. */
  size(): number;
}

const NASTY_SIZES = [0, -0, 1e-45, 1e-40, 1.1754944e-38, 1e-30, 1e-23, 1e-19, 0.1, 1, 16_777_216, 1e17, 1e18];

type Recipe = (random: Random, dims: number) => Omit<Terrain, 'dims'>;

const RECIPES = {
  uniform: (random, dims) => ({
    place: () => times(dims, () => random.real(-500, 500)),
    size: () => random.real(0, 8 * dims),
  }),

  clustered(random, dims) {
    const clumps = times(8, () => ({
      at: times(dims, () => random.real(0, 1000)),
      spread: random.real(2, 27),
    }));
    return {
      place() {
        const { at, spread } = random.pick(clumps);
        return at.map((x) => x + spread * random.bell());
      },
      size: () => random.real(0, 3),
    };
  },

  /** Ties, duplicates, and items exactly on every kind of border. */
  lattice: (random, dims) => ({
    place: () => times(dims, () => (dims === 2 ? random.int(-8, 8) : random.int(-4, 4))),
    size: () => random.pick([0, 0, 0.5, 0.5, 1, 2]),
  }),

  piles(random, dims) {
    const spots = times(random.int(1, 4), () => times(dims, () => random.int(-3, 3)));
    return { place: () => [...random.pick(spots)], size: () => random.pick([0, 1, 1, 1.5]) };
  },

  line(random, dims) {
    const slope = times(dims, (axis) => (axis === 0 ? 1 : random.int(-1, 1)));
    return {
      place() {
        const along = random.int(0, 2000) / 4;
        return slope.map((x) => x * along);
      },
      size: () => random.int(0, 4) / 4,
    };
  },

  /** So far from the origin that float32 rounding decides the answers. */
  distant(random, dims) {
    const centre = times(dims, () => random.pick([1e6, -1e6, 3e7]));
    return { place: () => centre.map((x) => x + random.real(-50, 50)), size: () => random.real(0, 3) };
  },

  /** Bosses beside bullets. */
  mixedSizes: (random, dims) => ({
    place: () => times(dims, () => random.real(0, 1000)),
    size: () => (random.chance(0.02) ? random.magnitude(1, 3) : random.magnitude(-3, 1)),
  }),

  /** An ordinary world in very large or very small units. */
  scaled(random, dims) {
    const unit = random.magnitude(-44, 17);
    return {
      place: () => times(dims, () => unit * random.real(-1, 1)),
      size: () => unit * random.real(0, 0.03),
    };
  },

  /** Every order of magnitude at once, which makes trees as deep as they get. */
  exponential: (random, dims) => ({
    place() {
      const unit = random.magnitude(-30, 18);
      return times(dims, () => unit * random.real(-1, 1));
    },
    size: () => random.magnitude(-30, 10),
  }),

  nasty: (random, dims) => ({
    place: () => times(dims, () => random.pick([1, -1]) * random.pick(NASTY_SIZES)),
    size: () => random.pick(NASTY_SIZES),
  }),
} satisfies Record<string, Recipe>;

export type TerrainName = keyof typeof RECIPES;
export const TERRAINS = Object.keys(RECIPES) as TerrainName[];

export function terrain(name: TerrainName, random: Random, dims: number): Terrain {
  return { dims, ...RECIPES[name](random, dims) };
}

const LAYERS = [1, 1, 1, 2, 2, 3, 4, 6, 0x8000_0000, 0xffff_ffff, 0];

/** Any turn, or one that leaves edges parallel to others' or nearly so, at any length. */
export function randomRotation(random: Random, dims: number) {
  const part = random.pick([
    () => random.bell(),
    () => random.bell(),
    () => random.int(-1, 1),
    () => random.pick([0, 0, 1, -1, 1e-7, -1e-20, 3e-4]),
  ]);
  const scale = random.pick([1, 1, 1, 1, 70, 1e-38, 1e37]);
  const rotation = times(2 * dims - 2, () => part() * scale);
  return rotation.some((x) => Math.fround(x)) ? rotation : rotation.fill(scale);
}

export function randomItem(random: Random, land: Terrain): Item {
  const halfSize = times(land.dims, land.size);
  const unturned = { centre: land.place(), radius: land.size(), halfSize, layers: random.pick(LAYERS) };
  return { ...unturned, rotation: randomRotation(random, land.dims) };
}

export const randomItems = (random: Random, land: Terrain, count: number) =>
  times(count, () => randomItem(random, land));
