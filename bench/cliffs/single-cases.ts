/** The `hard` suite's cases for single queries. */
import { Hits } from 'nearfield';
import { clustered } from '../scenes/layouts.js';
import { SIDE } from '../scenes/motion.js';
import { floats } from '../scenes/random.js';
import { built, each, filterByHand, moving, nearest, raysOrCircles, sweeps } from './players.js';
import { COUNT } from './set-up.js';
import type { Cliff } from './cases.js';

export const SINGLE_CLIFFS: Cliff[] = [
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
