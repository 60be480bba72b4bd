/** Scatters monsters and walls over the world. Uneven spreads are where the structures differ most. */
import { EDGE, length, type Level, type Vector, type Walls } from './world.js';

const CLUMPS = 90;
const GALAXY_ARMS = 3;
/** The share of an uneven spread that is scattered evenly, so that no place is empty. */
const STRAYS = 0.4;

const LARGEST_MONSTER = 3.5;
/** In a larger horde they are smaller, so that together they cover no more than this share of the world. */
const MOST_COVER = 0.2;

/** Half a wall's thickness. No monster moves this far in a frame, so none can step through. */
const HALF_THICKNESS = 4;
/** No wall comes this near to where the ship starts. */
const CLEARING = 50;

function anywhere(): Vector {
  return { x: (2 * Math.random() - 1) * EDGE, y: (2 * Math.random() - 1) * EDGE };
}

function polar(radius: number, angle: number): Vector {
  return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
}

/** A point from a normal distribution, by the Box-Muller transform. */
function around(center: Vector, deviation: number): Vector {
  const offset = polar(deviation * Math.sqrt(-2 * Math.log(1 - Math.random())), 2 * Math.PI * Math.random());
  return { x: center.x + offset.x, y: center.y + offset.y };
}

function inClump(): Vector {
  const clump = Math.floor(Math.random() * CLUMPS);
  const goldenAngle = 2.39996; // spaces the clumps like the seeds of a sunflower
  return around(polar(EDGE * Math.sqrt((clump + 1) / CLUMPS), clump * goldenAngle), 45 + ((clump * 37) % 60));
}

function inGalaxy(): Vector {
  const arm = Math.floor(Math.random() * GALAXY_ARMS);
  const along = Math.random() ** 0.6;
  return around(
    polar(EDGE * (0.1 + 0.85 * along), 2 * Math.PI * (arm / GALAXY_ARMS + along)),
    40 + 50 * along,
  );
}

const SPREADS = { uniform: anywhere, clumps: inClump, galaxy: inGalaxy };
export type Spread = keyof typeof SPREADS;

function scatterMonsters(count: number, spread: Spread): Float32Array {
  const places = new Float32Array(2 * count);
  for (let id = 0; id < count; id++) {
    const place = Math.random() < STRAYS ? anywhere() : SPREADS[spread]();
    const { x, y } = Math.max(Math.abs(place.x), Math.abs(place.y)) < EDGE ? place : anywhere();
    places[2 * id] = x;
    places[2 * id + 1] = y;
  }
  return places;
}

function scatterWalls(count: number): Walls {
  const [positions, halfSizes, rotations] = [0, 1, 2].map(() => new Float32Array(2 * count));
  for (let id = 0; id < count;) {
    const { x, y } = anywhere();
    const halfLength = 25 + 65 * Math.random();
    if (length(x, y) < halfLength + CLEARING) continue;
    const direction = polar(1, Math.PI * Math.random());
    positions.set([x, y], 2 * id);
    halfSizes.set([halfLength, HALF_THICKNESS], 2 * id);
    rotations.set([direction.x, direction.y], 2 * id++);
  }
  return { positions, halfSizes, rotations };
}

export function createLevel(monsters: number, spread: Spread, walls: number): Level {
  return {
    homes: scatterMonsters(monsters, spread),
    monsterRadius: Math.min(2 * EDGE * Math.sqrt(MOST_COVER / (Math.PI * monsters)), LARGEST_MONSTER),
    walls: scatterWalls(walls),
  };
}
