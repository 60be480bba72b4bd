/** Scatters monsters and walls over the world. Uneven spreads are where the structures differ most. */
import { Hits, type Spatial } from 'nearfield';
import { scatterOutlines } from './outlines.js';
import { EDGE, polar, type Level, type Vector } from './world.js';

const CLUMPS = 90;
const GALAXY_ARMS = 3;
/** The share of an uneven spread that is scattered evenly, so that no place is empty. */
const STRAYS = 0.4;

const LARGEST_MONSTER = 3.5;
/** In a larger horde they are smaller, so that together they cover no more than this share of the world. */
const MOST_COVER = 0.2;

function anywhere(): Vector {
  return { x: (2 * Math.random() - 1) * EDGE, y: (2 * Math.random() - 1) * EDGE };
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

function scatterMonsters(count: number, spread: Spread, isFree: (place: Vector) => boolean): Float32Array {
  const places = new Float32Array(2 * count);
  for (let id = 0; id < count; id++) {
    let place = Math.random() < STRAYS ? anywhere() : SPREADS[spread]();
    while (Math.max(Math.abs(place.x), Math.abs(place.y)) >= EDGE || !isFree(place)) place = anywhere();
    places[2 * id] = place.x;
    places[2 * id + 1] = place.y;
  }
  return places;
}

export function createLevel(spatial: Spatial, monsters: number, spread: Spread, polygons: number): Level {
  const monsterRadius = Math.min(2 * EDGE * Math.sqrt(MOST_COVER / (Math.PI * monsters)), LARGEST_MONSTER);
  const walls = scatterOutlines(polygons);
  // Walls are hollow, so a monster born inside a polygon would stay there.
  const index = spatial.createWalls(walls, { closed: true });
  const [touching, around] = [{ maxDistance: monsterRadius }, { out: new Hits() }];
  const homes = scatterMonsters(
    monsters,
    spread,
    (place) => index.closest(place, touching) < 0 && index.enclosing(place, around).count === 0,
  );
  index.dispose();
  return { homes, monsterRadius, walls };
}
