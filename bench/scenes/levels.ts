/** The scenes of the `levels` suite, with the questions that are asked of them. */
import type { Layout } from './layouts.js';
import { SIDE, bounce } from './motion.js';
import { heading, type Random } from './random.js';

export const MOVER_RADIUS = 0.5;

// A frame's walk, and its fall.
const STEP = 0.15;
const FALL = 0.06;
const QUESTIONS = 10_000;

/** The layout's positions are its vertices. */
export interface Level {
  /** Three for each triangle, or two for each wall. */
  indices: Uint32Array;
  /** Where movers start, and where they head. */
  from: Float32Array;
  to: Float32Array;
  /** Over a mesh: places in the air, and a unit vector for each. */
  origins: number[][];
  directions: number[][];
}

function list<T>(count: number, make: (i: number) => T): T[] {
  return Array.from({ length: count }, (_, i) => make(i));
}

function layoutOf(
  vertices: number[][],
  indices: number[],
  steps: number[][][],
  rays: number[][][],
  random: Random,
): Layout {
  const [from, to] = [0, 1].map((end) => Float32Array.from(steps.flatMap((step) => step[end])));
  const [origins, directions] = [0, 1].map((part) => rays.map((ray) => ray[part].map(Math.fround)));
  return {
    positions: Float32Array.from(vertices.flat()),
    motion: () => bounce(0, random),
    level: { indices: Uint32Array.from(indices), from, to, origins, directions },
  };
}

/** The corners of a building's four walls and its roof, by their bits on x, y and z. */
const BUILDING = '046 062 137 175 023 031 457 476 267 273'.replaceAll(' ', '').split('').map(Number);

/**
 * Rolling terrain in `count` triangles, a fifth of which are buildings from 0.2 to 20 wide, one in each square of a lattice.
 * A quarter of the movers walk into a building's wall.
 */
export function terrain(count: number, _dims: number, random: Random): Layout {
  const cells = Math.round(Math.sqrt(0.4 * count));
  const cell = SIDE / cells;
  const hillAt = (i: number, j: number): number =>
    12 * Math.sin((i * cell) / 47) * Math.cos((j * cell) / 61) + 2 * Math.sin(((i + 2 * j) * cell) / 19);
  const vertices = list((cells + 1) ** 2, (n) => [n % (cells + 1), Math.floor(n / (cells + 1))]).map(
    ([i, j]) => [i * cell, hillAt(i, j), j * cell],
  );
  const indices = list(cells * cells, (n) => n + Math.floor(n / cells)).flatMap((n) => [
    n,
    n + cells + 1,
    n + cells + 2,
    n,
    n + cells + 2,
    n + 1,
  ]);

  /** The height of the ground, and of a mover that stands 0.02 over it. */
  function heightsAt(x: number, z: number): number[] {
    const [i, j] = [Math.floor(x / cell), Math.floor(z / cell)];
    const [u, v] = [x / cell - i, z / cell - j];
    const [first, last, side] = [
      hillAt(i, j),
      hillAt(i + 1, j + 1),
      u > v ? hillAt(i + 1, j) : hillAt(i, j + 1),
    ];
    const [alongX, alongZ] = u > v ? [side - first, last - side] : [last - side, side - first];
    const ground = first + u * alongX + v * alongZ;
    return [ground, ground + 0.02 + MOVER_RADIUS * Math.hypot(1, alongX / cell, alongZ / cell)];
  }

  const plots = Math.round(Math.sqrt(count / 50));
  const plot = SIDE / plots;
  const buildings = list(plots * plots, (n) => {
    const [x, z] = [n % plots, Math.floor(n / plots)].map((it) => (it + 0.5) * plot);
    const half = 0.1 * 100 ** random.between(0, 1);
    const [cos, sin] = heading(random);
    const at = (u: number, v: number): number[] => [
      x + (u * cos - v * sin) * Math.SQRT1_2,
      z + (u * sin + v * cos) * Math.SQRT1_2,
    ];
    const [ground] = heightsAt(x, z);
    indices.push(...BUILDING.map((corner) => vertices.length + corner));
    for (let corner = 0; corner < 8; corner++) {
      const [cornerX, cornerZ] = at(corner & 1 ? half : -half, corner & 4 ? half : -half);
      vertices.push([cornerX, corner & 2 ? ground + 1 + 2 * half : ground - half, cornerZ]);
    }
    return { x, z, half, at };
  });

  const steps = list(QUESTIONS, (i) => {
    const { x, z, half, at } = buildings[random.below(buildings.length)];
    const [dx, dz] = heading(random);
    const away = random.between(half + 1, plot / 2 + 1) - 0.3;
    const start =
      i % 4 ? [x + away * dx, z + away * dz] : at(half + 0.55 * Math.SQRT2, random.between(-half, half));
    const toWall = [x - start[0], z - start[1]];
    const way = i % 4 ? heading(random) : toWall.map((it) => it / Math.hypot(...toWall));
    const [fromX, fromZ] = start.map((it) => Math.min(Math.max(it, 1), SIDE - 1));
    const y = heightsAt(fromX, fromZ)[1];
    return [
      [fromX, y, fromZ],
      [fromX + STEP * way[0], y - FALL, fromZ + STEP * way[1]],
    ];
  });
  const rays = list(QUESTIONS, () => {
    const [x, z] = list(2, () => random.between(0, SIDE));
    const direction = [random.gaussian(), -Math.abs(random.gaussian()), random.gaussian()];
    return [
      [x, heightsAt(x, z)[0] + random.between(1, 30), z],
      direction.map((it) => it / Math.hypot(...direction)),
    ];
  });
  return layoutOf(vertices, indices, steps, rays, random);
}

const SIDES = 5;

/** `count` walls, as pentagons of radius 2 to 5 on a lattice. Half of the movers start beside a wall, and take a step of 1 in any direction. */
export function pillars(count: number, _dims: number, random: Random): Layout {
  const plots = Math.ceil(Math.sqrt(count / SIDES));
  const plot = SIDE / plots;
  const all = list(Math.floor(count / SIDES), (n) => {
    const [radius, turn] = [random.between(2, 5), random.between(0, 2 * Math.PI)];
    const at = (side: number, distance: number): number[] =>
      [Math.cos, Math.sin].map(
        (f, axis) =>
          ((axis ? Math.floor(n / plots) : n % plots) + 0.5) * plot +
          distance * f(turn + (2 * Math.PI * side) / SIDES),
      );
    return { radius, at };
  });
  const steps = list(QUESTIONS, (i) => {
    const { radius, at } = all[random.below(all.length)];
    const toSide = radius * Math.cos(Math.PI / SIDES);
    const from =
      i % 2
        ? at(random.below(SIDES) + 0.5, toSide + MOVER_RADIUS + random.between(0.001, 0.3))
        : at(random.between(0, SIDES), random.between(radius + 0.6, plot / 2));
    const way = heading(random);
    return [from, from.map((it, axis) => it + way[axis])];
  });
  const vertices = all.flatMap(({ radius, at }) => list(SIDES, (side) => at(side, radius)));
  const indices = vertices.flatMap((_, i) => [i, i % SIDES === SIDES - 1 ? i + 1 - SIDES : i + 1]);
  return layoutOf(vertices, indices, steps, [], random);
}
