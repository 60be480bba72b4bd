/**
 * The cases of the `hard` suite. Each is an input that could cost far more than a control with a like amount of
 * necessary work. Unless it says otherwise, there are 100,000 spheres of radius 0.5 in a square of 1,000.
 */
import { Hits, type Structure, type SweepOptions } from 'nearfield';
import type { Player } from '../contenders/player.js';
import { clustered } from '../scenes/layouts.js';
import { SIDE } from '../scenes/motion.js';
import { floats } from '../scenes/random.js';
import {
  built,
  distancesByHand,
  each,
  filterByHand,
  moving,
  nearest,
  neighbors,
  pairs,
  raysOrCircles,
  sums,
  withPlayers,
} from './players.js';
import { COUNT, MONSTER, PLAYER, RAY_LENGTH, type SetUp } from './set-up.js';

export interface Cliff {
  name: string;
  about: string;
  control: string;
  /** The most that its time over the control's should be. */
  allowed: number;
  /** For a case that is about one structure: that, and the control's if it differs. */
  structures?: [hard: Structure, control?: Structure];
  play(setUp: SetUp, hard: boolean): Player;
}

/** Sweeps along lines through the world, from `start` to `end` as measured from a place in it. */
function sweeps(setUp: SetUp, start: number, end: number, given: SweepOptions): Player {
  const index = built(setUp.spheres(50_000));
  const options = { ...given, out: new Hits() };
  const paths = setUp.places(500).map(([x, y]) => {
    const angle = setUp.random.between(0, 2 * Math.PI);
    return [start, end].map((distance) => [x + distance * Math.cos(angle), y + distance * Math.sin(angle)]);
  });
  return each(paths, (path) => index.sweep(path[0], path[1], options));
}

export const CLIFFS: Cliff[] = [
  {
    name: 'many-sorted-pairs',
    about: '203,000 sorted pairs',
    control: '191,000',
    allowed: 3,
    play: (setUp, hard) => pairs(built(setUp.spheres()), { distance: hard ? 2.6 : 2.49, sorted: true }),
  },
  {
    name: 'mixed-sizes',
    about: '30,000 circles of radius 4 to 8 move, with 2% of 16 to 60: `pairs`',
    control: 'none large',
    allowed: 1.5,
    play(setUp, hard) {
      const index = setUp.monsters();
      if (hard)
        for (let id = 0; id < index.capacity; id += 50) index.radii![id] = setUp.random.between(16, 60);
      return moving(built(index), pairs(index));
    },
  },
  {
    name: 'pairs-and-rays',
    about: '30,000 circles move: `pairs` and ten short rays',
    control: 'no rays',
    allowed: 1.2,
    play(setUp, hard) {
      const index = built(setUp.monsters());
      const rays = setUp.rays(hard ? 10 : 0);
      const options = { maxDistance: RAY_LENGTH, out: new Hits() };
      const { run, answer } = pairs(index);
      return moving(index, {
        run(call) {
          run(call);
          for (const { origin, direction } of rays) index.raycast(origin, direction, options);
        },
        answer,
      });
    },
  },
  {
    name: 'short-rays-grid',
    about: '3,000 rays of length 40 among 30,000 circles',
    control: 'the circles that enclose them',
    allowed: 1,
    structures: ['grid'],
    play: (setUp, hard) => raysOrCircles(setUp, 3000, hard),
  },
  {
    name: 'short-rays-scan',
    about: '30 rays of length 40 among 30,000 circles',
    control: 'the circles that enclose them',
    allowed: 1,
    structures: ['brute-force'],
    play: (setUp, hard) => raysOrCircles(setUp, 30, hard),
  },
  {
    name: 'one-player',
    about: "each item's nearest player, by `neighbors` and `between`, with one player",
    control: '1,000 players',
    allowed: 3,
    play: (setUp, hard) => neighbors(withPlayers(setUp, hard ? 1 : 1000), 1, [MONSTER, PLAYER]),
  },
  {
    name: 'one-player-by-hand',
    about: "each item's nearest player, with one player",
    control: 'a loop in JavaScript',
    allowed: 3,
    play(setUp, hard) {
      const index = withPlayers(setUp, 1);
      return hard ? neighbors(index, 1, [MONSTER, PLAYER]) : distancesByHand(index);
    },
  },
  {
    name: 'between-order',
    about: '`pairs` between the many and 10 others',
    control: 'the masks swapped',
    allowed: 3,
    play: (setUp, hard) =>
      pairs(withPlayers(setUp, 10), { between: hard ? [MONSTER, PLAYER] : [PLAYER, MONSTER] }),
  },
  {
    name: 'two-armies',
    about: '`pairs` within 2 between one half and the other',
    control: 'all the pairs',
    allowed: 3,
    play: (setUp, hard) =>
      pairs(withPlayers(setUp, COUNT / 2), { distance: 2, between: hard ? [MONSTER, PLAYER] : undefined }),
  },
  {
    name: 'few-predators',
    about: '`neighborSums` within 8 of the many over 200 others',
    control: 'the masks swapped',
    allowed: 3,
    play: (setUp, hard) =>
      sums(withPlayers(setUp, 200), { distance: 8, between: hard ? [MONSTER, PLAYER] : [PLAYER, MONSTER] }),
  },
  {
    name: 'few-reach-far',
    about: 'all move: `pairs` within 60 of the 100 items in a mask',
    control: 'within 2',
    allowed: 3,
    play(setUp, hard) {
      const index = withPlayers(setUp, 100);
      return moving(index, pairs(index, { mask: PLAYER, distance: hard ? 60 : 2 }));
    },
  },
  {
    name: 'dead-pool',
    about: '`neighbors(4)`, with half on no layer and parked at one far spot',
    control: 'not parked',
    allowed: 3,
    play(setUp, hard) {
      const index = setUp.spheres();
      index.layers.fill(0, COUNT / 2);
      if (hard) index.positions.fill(-10 * SIDE, COUNT);
      return neighbors(built(index), 4);
    },
  },
  {
    name: 'heap',
    about: '`neighbors(6)` of 20,000 spheres in a square of 3',
    control: 'as points',
    allowed: 3,
    play: (setUp, hard) => neighbors(built(setUp.spheres(20_000, 3, hard ? 'sphere' : 'point')), 6),
  },
  {
    name: 'pillars',
    about: '`pairs` of 50 × 50 boxes of 0.8 × 100 × 0.8, 1 apart',
    control: 'cubes',
    allowed: 3,
    play(setUp, hard) {
      const index = setUp.index(2500, { shape: 'box', axes: 'xyz' });
      for (let id = 0; id < index.capacity; id++) {
        index.positions.set([id % 50, 0, Math.floor(id / 50)], 3 * id);
        index.halfSizes!.set([0.4, hard ? 50 : 0.4, 0.4], 3 * id);
      }
      return pairs(built(index));
    },
  },
  {
    name: 'huge-item',
    about: 'all move, and one has radius 1,000: 20 small radius queries',
    control: 'none huge',
    allowed: 3,
    play(setUp, hard) {
      const index = setUp.spheres();
      if (hard) index.radii![0] = 1000;
      const options = { out: new Hits() };
      return moving(
        built(index),
        each(setUp.places(20), (place) => index.withinRadius(place, 5, options)),
      );
    },
  },
  {
    name: 'scattered-ids',
    about: '500 items among 1,000,000 ids move: 10 `closest`',
    control: 'ids 0 to 499',
    allowed: 3,
    play(setUp, hard) {
      const index = setUp.spheres(1_000_000);
      const ids = Array.from({ length: 500 }, (_, i) => (hard ? 2000 * i + setUp.random.below(2000) : i));
      index.build(ids);
      return moving(
        index,
        each(setUp.places(10), (place) => index.closest(place)),
        ids,
      );
    },
  },
  {
    name: 'still-level',
    about: '20 move by `update(id)` among 490,000 tiles: `pairs` between them and the tiles',
    control: '1,024 tiles',
    allowed: 3,
    play(setUp, hard) {
      const side = hard ? 700 : 32;
      const movers = Array.from({ length: 20 }, (_, i) => side ** 2 + i);
      const index = setUp.index(side ** 2 + movers.length, { shape: 'box' });
      index.positions.set(floats(2 * side ** 2, (i) => (i % 2 ? Math.floor(i / 2 / side) : (i / 2) % side)));
      index.positions.set(setUp.places(movers.length, side).flat(), 2 * movers[0]);
      index.halfSizes!.fill(0.5);
      index.layers.fill(PLAYER, movers[0]);
      return moving(built(index), pairs(index, { between: [PLAYER, MONSTER] }), movers);
    },
  },
  {
    name: 'ids-in-order',
    about: 'the nearest, beside the last row of a lattice in row order',
    control: 'the 25 nearest',
    allowed: 3,
    structures: ['brute-force'],
    play(setUp, hard) {
      const side = 316;
      const index = setUp.spheres(side ** 2, SIDE, 'point');
      index.positions.set(floats(2 * side ** 2, (i) => (i % 2 ? Math.floor(i / 2 / side) : (i / 2) % side)));
      return nearest(built(index), [[side - 10.3, side - 1.6]], hard ? 1 : 25);
    },
  },
  {
    name: 'far-outside',
    about: 'the 10 nearest, 500 times, from ten worlds away',
    control: 'from inside',
    allowed: 5,
    play(setUp, hard) {
      const outside = setUp
        .rays(500)
        .map(({ direction }) => direction.map((it) => SIDE / 2 + 10 * SIDE * it));
      return nearest(built(setUp.spheres()), hard ? outside : setUp.places(500), 10);
    },
  },
  {
    name: 'rare-filter',
    about: 'the 10 nearest, with a `filter` that accepts 10 items',
    control: 'a loop in JavaScript',
    allowed: 5,
    play(setUp, hard) {
      const index = built(setUp.spheres());
      const wanted = new Uint8Array(COUNT).map((_, id) => +(id % 10_000 === 0));
      const filter = (id: number): boolean => wanted[id] === 1;
      return hard
        ? nearest(index, setUp.places(1), 10, filter)
        : filterByHand(index, setUp.places(1), filter);
    },
  },
  {
    name: 'clumps-3d',
    about: 'the 10 nearest, 256 times, among clustered 3D points',
    control: "`'spatial-hash'`",
    allowed: 3,
    structures: ['hierarchical-grid', 'spatial-hash'],
    play(setUp) {
      const { positions } = clustered(COUNT, 3, setUp.random);
      const index = setUp.index(COUNT, { axes: 'xyz' });
      index.buildFrom(positions);
      const places = Array.from({ length: 256 }, (_, id) =>
        Array.from(positions.subarray(3 * id, 3 * id + 3), (it) => it + 0.5),
      );
      return nearest(index, places, 10);
    },
  },
  {
    name: 'long-sweep-first',
    about: 'the first hit of 500 sweeps of length 1e9, among 50,000 circles',
    control: 'of length 1,500',
    allowed: 3,
    play: (setUp, hard) => sweeps(setUp, 0, hard ? 1e9 : 1.5 * SIDE, { limit: 1 }),
  },
  {
    name: 'long-sweep-capped',
    about: 'the same sweeps with a `maxDistance` of 100',
    control: 'of length 100',
    allowed: 3,
    play: (setUp, hard) => sweeps(setUp, 0, hard ? 1e9 : 100, { maxDistance: 100 }),
  },
  {
    name: 'far-sweep',
    about: 'the first hit of 500 sweeps that start 1e9 away from 50,000 circles',
    control: '1,500 away',
    allowed: 3,
    play: (setUp, hard) => sweeps(setUp, hard ? -1e9 : -1.5 * SIDE, 0, { limit: 1 }),
  },
];
