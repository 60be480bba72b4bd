/** The `hard` suite's cases for long, diagonal walls and triangles. */
import { Hits, type SpatialIndex } from 'nearfield';
import type { Player } from '../contenders/player.js';
import { SIDE } from '../scenes/motion.js';
import { built, each, pairs } from './players.js';
import type { SetUp } from './set-up.js';
import type { Cliff } from './cases.js';

const PIECE = 20;

function onWalls(name: string, about: string, play: (walls: SpatialIndex, setUp: SetUp) => Player): Cliff {
  return {
    name: `long-walls-${name}`,
    about: `${about}, among 2,000 walls across the world at 45°`,
    control: `the same, cut into pieces of ${PIECE}`,
    allowed: 3,
    play: (setUp, hard) => play(built(setUp.diagonalWalls(hard ? Infinity : PIECE)), setUp),
  };
}

/** 2,000 triangles around a slanted pipe, or as many for each of its sections. */
function pipe(setUp: SetUp, sections: number): SpatialIndex {
  const index = setUp.index(2000 * sections, { shape: 'triangle', axes: 'xyz' });
  for (let id = 0; id < index.capacity; id += 2) {
    const [side, section] = [(id / 2) % 1000, Math.floor(id / 2000)];
    const corners = [0, 1, 2, 1, 3, 2].map((corner) =>
      onPipe((side + (corner & 1)) / 1000, (section + (corner >> 1)) / sections, 100),
    );
    index.vertices!.set(corners.flat(), 9 * id);
  }
  return built(index);
}

function onPipe(turn: number, along: number, radius: number): number[] {
  const [cos, sin] = [Math.cos, Math.sin].map((f) => radius * f(2 * Math.PI * turn));
  return [cos + sin, sin - cos, -2 * sin].map((x) => x + along * SIDE);
}

export const LEVEL_CLIFFS: Cliff[] = [
  onWalls('closest', '1,000 `closest`', (walls, setUp) =>
    each(setUp.places(1000), (place) => walls.closest(place)),
  ),
  onWalls('ray', 'the first hit of 1,000 rays', (walls, setUp) => {
    const options = { limit: 1, out: new Hits() };
    return each(setUp.rays(1000, SIDE), ({ origin, direction }) => walls.raycast(origin, direction, options));
  }),
  onWalls('slide', '1,000 slides', (walls, setUp) => {
    const steps = setUp.rays(1000, SIDE);
    const from = Float32Array.from(steps.flatMap(({ origin }) => origin));
    const to = from.map((it, i) => it + steps[i >> 1].direction[i & 1]);
    const options = { radius: 0.1, out: walls.slideEach([], [], { radius: 0 }) };
    return {
      run: () => walls.slideEach(from, to, options),
      answer: () => Float64Array.from(options.out.positions),
    };
  }),
  onWalls('against', '`pairs` with 100,000 spheres', (against, setUp) =>
    pairs(built(setUp.spheres()), { against }),
  ),
  {
    name: 'long-triangles-ray',
    about: 'the first hit of 1,000 rays inside a slanted pipe of 2,000 triangles',
    control: 'the same in 50 sections',
    allowed: 3,
    play(setUp, hard) {
      const mesh = pipe(setUp, hard ? 1 : 50);
      const draw = (radius: number): number[] =>
        onPipe(setUp.random.between(0, 1), setUp.random.between(0.4, 0.6), radius);
      const rays = Array.from({ length: 1000 }, () => [draw(50), draw(100)]).map(([a, b]) => [
        a,
        b.map((x, i) => x - a[i]),
      ]);
      const options = { limit: 1, out: new Hits() };
      return each(rays, (ray) => mesh.raycast(ray[0], ray[1], options));
    },
  },
];
