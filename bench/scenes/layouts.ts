/** Where the items are: two synthetic scenes and one real. */
import type { Arena } from '../games/survivors.js';
import type { Level } from './levels.js';
import { bounce, orbit, SIDE, type Motion } from './motion.js';
import { floats, type Random } from './random.js';
import type { Battle, Swarm } from './units.js';

export interface Layout {
  positions: Float32Array;
  /** Called only for rows that move. */
  motion: () => Motion;
  /** The rest of the survivors game. */
  arena?: Arena;
  battle?: Battle;
  swarm?: Swarm;
  /** What a flock's boids add up for alignment. */
  velocities?: Float32Array;
  bullets?: Float32Array;
  level?: Level;
}

export function uniform(count: number, dims: number, random: Random): Layout {
  return {
    positions: floats(count * dims, () => random.between(0, SIDE)),
    motion: () => bounce(count, random),
  };
}

const CLUMPS = 40;

export function clustered(count: number, dims: number, random: Random): Layout {
  const centres = floats(CLUMPS * dims, () => random.between(0, SIDE));
  const sigmas = floats(CLUMPS, (clump) => 2 + (25 * clump) / (CLUMPS - 1));
  const clumps = floats(count, () => random.below(CLUMPS));
  const clumpAt = (i: number): number => clumps[Math.floor(i / dims)];
  const pivots = floats(count * dims, (i) => centres[clumpAt(i) * dims + (i % dims)]);
  const positions = floats(count * dims, (i) => pivots[i] + sigmas[clumpAt(i)] * random.gaussian());
  return { positions, motion: () => orbit(positions, pivots, random) };
}

let coastline: number[][] | undefined;

/** Longitude and latitude of each vertex of Natural Earth's 1:10m land outline, from the world-atlas package. */
async function loadCoastline(): Promise<number[][]> {
  const { default: atlas } = await import('world-atlas/land-10m.json', { with: { type: 'json' } });
  const { transform } = await import('topojson-client');
  const topology = atlas as unknown as { transform: Parameters<typeof transform>[0]; arcs: number[][][] };
  const decode = transform(topology.transform);
  return topology.arcs.flatMap((arc) => arc.map((point, i) => decode(point, i > 0)));
}

function onMap([longitude, latitude]: number[]): number[] {
  return [longitude, latitude].map((degrees) => SIDE / 2 + (degrees * SIDE) / 360);
}

function onGlobe(degrees: number[]): number[] {
  const [longitude, latitude] = degrees.map((it) => (it * Math.PI) / 180);
  const ring = Math.cos(latitude);
  return [ring * Math.cos(longitude), Math.sin(latitude), ring * Math.sin(longitude)].map(
    (it) => ((1 + it) * SIDE) / 2,
  );
}

/** The world's coastlines, on a map in 2D and a globe in 3D. Vertices repeat if `count` exceeds them. */
export async function coast(count: number, dims: number, random: Random): Promise<Layout> {
  const vertices = (coastline ??= await loadCoastline());
  const project = dims === 2 ? onMap : onGlobe;
  const positions = new Float32Array(count * dims);
  for (let id = 0; id < count; id++) {
    positions.set(project(vertices[Math.floor((id * vertices.length) / count)]), id * dims);
  }
  const pivots = (): Float32Array => positions.map((it) => it + random.between(-0.5, 0.5));
  return { positions, motion: () => orbit(positions, pivots(), random) };
}
