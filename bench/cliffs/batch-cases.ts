/** The `hard` suite's cases for calls that answer for the whole world. */
import { Hits } from 'nearfield';
import { SIDE } from '../scenes/motion.js';
import { floats } from '../scenes/random.js';
import { built, distancesByHand, moving, neighbors, pairs, sums, withPlayers } from './players.js';
import { COUNT, MONSTER, PLAYER, RAY_LENGTH } from './set-up.js';
import type { Cliff } from './cases.js';

export const BATCH_CLIFFS: Cliff[] = [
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
    name: 'parked-dead',
    about: '`neighborSums` within 2, with one in 30 on no layer and parked 1e9 away',
    control: 'none dead',
    allowed: 1.3,
    play(setUp, hard) {
      const index = setUp.spheres();
      for (let id = 0; hard && id < COUNT; id += 30) {
        index.layers[id] = 0;
        index.positions.fill(1e9, 2 * id, 2 * id + 2);
      }
      return sums(built(index), { distance: 2 });
    },
  },
  {
    name: 'dead-in-place',
    about: 'the same, with the dead left where they were',
    control: 'none dead',
    allowed: 1.3,
    play(setUp, hard) {
      const index = setUp.spheres();
      for (let id = 0; hard && id < COUNT; id += 30) index.layers[id] = 0;
      return sums(built(index), { distance: 2 });
    },
  },
  {
    name: 'unlike-values',
    about: '`neighborSums` within 7, of values that fall from 1 to 1e-15 across the world',
    control: 'all 1',
    allowed: 3,
    play(setUp, hard) {
      const index = built(setUp.spheres());
      const values = floats(2 * COUNT, (i) => (hard ? 1e-15 ** (index.positions[i & ~1] / SIDE) : 1));
      return sums(index, { distance: 7, values });
    },
  },
  {
    name: 'diagonal-walls',
    about: '`pairs` against 2,000 walls across the whole world at 45°',
    control: 'cut into pieces of 20',
    allowed: 3,
    play: (setUp, hard) =>
      pairs(built(setUp.spheres()), { against: built(setUp.diagonals(hard ? Infinity : 20)) }),
  },
  {
    name: 'against-side',
    about: '`pairs` of 19,999 points against 20,000 turned walls of length 200',
    control: '20,001 points',
    allowed: 3,
    play(setUp, hard) {
      const walls = setUp.walls(
        setUp.places(20_000).map(([x, y]) => [x, y, 200, setUp.random.between(0, 7)]),
      );
      return pairs(built(setUp.spheres(hard ? 19_999 : 20_001, SIDE, 'point')), { against: built(walls) });
    },
  },
  {
    name: 'old-choice',
    about: '`pairs` of 50,000 still circles, after one call with a `distance` of 80',
    control: 'without that call',
    allowed: 3,
    play(setUp, hard) {
      const index = built(setUp.spheres(50_000, 2 * SIDE));
      if (hard) index.pairs({ distance: 80, sorted: false });
      return pairs(index);
    },
  },
];
