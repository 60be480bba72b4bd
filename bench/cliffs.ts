/**
 * The cases of the `hard` suite. Each is an input that could cost far more than a control with a like amount of
 * necessary work. Unless it says otherwise, there are 100,000 spheres of radius 0.5 in a square of 1,000.
 */
import {
  Hits,
  Neighborhoods,
  Pairs,
  type IndexOptions,
  type PairsOptions,
  type Spatial,
  type SpatialIndex,
  type Structure,
} from 'nearfield';
import { sortedPairs, type Player } from './contenders/player.js';
import { ARENA_SIDE } from './games/survivors.js';
import { clustered } from './scenes/layouts.js';
import { SIDE } from './scenes/motion.js';
import { floats, Random } from './scenes/random.js';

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

const COUNT = 100_000;
const [MONSTER, PLAYER] = [1, 2];
const RAY_LENGTH = 40;

/** Makes a case's items. The indexes that it returns are not yet built. */
export class SetUp {
  readonly random = new Random(2024);

  constructor(
    private readonly spatial: Spatial,
    private readonly structure: Structure,
  ) {}

  index(capacity: number, options?: Pick<IndexOptions, 'shape' | 'axes'>): SpatialIndex {
    const structure = this.structure === 'quadtree' && options?.axes === 'xyz' ? 'octree' : this.structure;
    return this.spatial.createIndex({ capacity, structure, ...options });
  }

  spheres(count = COUNT, side = SIDE, shape: 'sphere' | 'point' = 'sphere'): SpatialIndex {
    const index = this.index(count, { shape });
    index.positions.set(floats(2 * count, () => this.random.between(0, side)));
    index.radii?.fill(0.5);
    return index;
  }

  /** 30,000 circles of radius 4 to 8. */
  monsters(): SpatialIndex {
    const index = this.spheres(30_000, ARENA_SIDE);
    index.radii!.set(floats(index.capacity, () => this.random.between(4, 8)));
    return index;
  }

  places(count: number, side = SIDE): number[][] {
    return Array.from({ length: count }, () => [this.random.between(0, side), this.random.between(0, side)]);
  }

  rays(count: number): { origin: number[]; direction: number[]; middle: number[] }[] {
    return this.places(count, ARENA_SIDE).map((origin) => {
      const angle = this.random.between(0, 2 * Math.PI);
      const direction = [Math.cos(angle), Math.sin(angle)];
      return { origin, direction, middle: origin.map((it, axis) => it + (direction[axis] * RAY_LENGTH) / 2) };
    });
  }
}

function built(index: SpatialIndex): SpatialIndex {
  index.build(index.capacity);
  return index;
}

/** Before each call the `movers`, or else all items, go back or forth by up to 1 on each axis, and are updated. */
function moving(index: SpatialIndex, player: Player, movers?: number[]): Player {
  const { positions } = index;
  const random = new Random(1);
  const homes = positions.slice();
  const away = homes.map((it) => it + random.between(-1, 1));
  return {
    move(call) {
      const source = call % 2 ? away : homes;
      if (movers) for (const id of movers) positions.set(source.subarray(2 * id, 2 * id + 2), 2 * id);
      else positions.set(source);
    },
    run(call) {
      // When every item moves, a game updates them all at once.
      if (movers && movers.length < index.size) for (const id of movers) index.update(id);
      else index.update();
      player.run(call);
    },
    answer: player.answer,
  };
}

function pairs(index: SpatialIndex, given?: PairsOptions): Player {
  const options = { sorted: false, ...given, out: new Pairs() };
  return { run: () => index.pairs(options), answer: () => sortedPairs(options.out.ids) };
}

function neighbors(index: SpatialIndex, k: number, between?: [number, number]): Player {
  const options = { between, out: new Neighborhoods() };
  return { run: () => index.neighbors(k, options), answer: () => options.out.ids };
}

/** One query for each of the `inputs`. The answer is each query's sum of ids, which costs little to keep. */
function each<T>(inputs: T[], query: (input: T) => Hits | number): Player {
  const sums = new Float64Array(inputs.length);
  return {
    run() {
      for (let i = 0; i < inputs.length; i++) {
        const found = query(inputs[i]);
        sums[i] = typeof found === 'number' ? found : 0;
        if (typeof found !== 'number') for (let j = 0; j < found.count; j++) sums[i] += found.id(j);
      }
    },
    answer: () => sums,
  };
}

function nearest(
  index: SpatialIndex,
  places: number[][],
  k: number,
  filter?: (id: number) => boolean,
): Player {
  const options = { filter, out: new Hits() };
  return each(places, (place) => index.nearest(place, k, options));
}

function raysOrCircles(setUp: SetUp, count: number, asRays: boolean): Player {
  const index = built(setUp.monsters());
  const ray = { maxDistance: RAY_LENGTH, out: new Hits() };
  const circle = { out: new Hits() };
  return each(setUp.rays(count), ({ origin, direction, middle }) =>
    asRays ? index.raycast(origin, direction, ray) : index.withinRadius(middle, RAY_LENGTH / 2, circle),
  );
}

function withPlayers(setUp: SetUp, count: number): SpatialIndex {
  const index = setUp.spheres();
  index.layers.fill(PLAYER, 0, count);
  return built(index);
}

/** Each item's distance to item 0, in plain JavaScript. */
function distancesByHand({ positions, radii, capacity }: SpatialIndex): Player {
  const distances = new Float32Array(capacity);
  return {
    run() {
      for (let id = 1; id < capacity; id++) {
        const dx = positions[2 * id] - positions[0];
        const dy = positions[2 * id + 1] - positions[1];
        distances[id] = Math.max(Math.sqrt(dx * dx + dy * dy) - radii![id] - radii![0], 0);
      }
    },
    answer: () => distances,
  };
}

/** Asks the filter about every id and sorts those that pass, in plain JavaScript. */
function filterByHand(
  { positions, capacity }: SpatialIndex,
  places: number[][],
  filter: (id: number) => boolean,
): Player {
  return each(places, ([x, y]) => {
    const passed: number[] = [];
    for (let id = 0; id < capacity; id++) if (filter(id)) passed.push(id);
    const square = (id: number): number => (positions[2 * id] - x) ** 2 + (positions[2 * id + 1] - y) ** 2;
    return passed.sort((a, b) => square(a) - square(b))[0];
  });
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
];
