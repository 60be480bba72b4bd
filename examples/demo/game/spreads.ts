/** Ways to scatter monsters over the world. Uneven ones are where the structures differ most. */
import { EDGE, type Vector } from './world.js';

const CLUMPS = 90;
const GALAXY_ARMS = 3;
/** The share of an uneven spread that is scattered evenly, so that no place is empty. */
const STRAYS = 0.4;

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

/** Places for `count` monsters: x0, y0, x1, y1, … */
export function scatter(count: number, spread: Spread): Float32Array {
  const places = new Float32Array(2 * count);
  for (let id = 0; id < count; id++) {
    const place = Math.random() < STRAYS ? anywhere() : SPREADS[spread]();
    const { x, y } = Math.max(Math.abs(place.x), Math.abs(place.y)) < EDGE ? place : anywhere();
    places[2 * id] = x;
    places[2 * id + 1] = y;
  }
  return places;
}
