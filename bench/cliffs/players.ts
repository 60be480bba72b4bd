/** The calls that the `hard` suite times, and the loops in JavaScript that some are held to. */
import {
  Hits,
  Neighborhoods,
  NeighborSums,
  Pairs,
  type NeighborSumsOptions,
  type PairsOptions,
  type SpatialIndex,
  type SweepOptions,
} from 'nearfield';
import { sortedPairs, type Player } from '../contenders/player.js';
import { Random } from '../scenes/random.js';
import { PLAYER, RAY_LENGTH, type SetUp } from './set-up.js';

export function built(index: SpatialIndex): SpatialIndex {
  index.build(index.capacity);
  return index;
}

/** Before each call the `movers`, or else all items, go back or forth by up to 1 on each axis, and are updated. */
export function moving(index: SpatialIndex, player: Player, movers?: number[]): Player {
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

export function pairs(index: SpatialIndex, given?: PairsOptions): Player {
  const options = { sorted: false, ...given, out: new Pairs() };
  return { run: () => index.pairs(options), answer: () => sortedPairs(options.out.ids) };
}

export function neighbors(index: SpatialIndex, k: number, between?: [number, number]): Player {
  const options = { between, out: new Neighborhoods() };
  return { run: () => index.neighbors(k, options), answer: () => options.out.ids };
}

export function sums(index: SpatialIndex, given: NeighborSumsOptions): Player {
  const options = { ...given, out: new NeighborSums() };
  return { run: () => index.neighborSums(options), answer: () => options.out.counts };
}

/** One query for each of the `inputs`. The answer is each query's sum of ids, which costs little to keep. */
export function each<T>(inputs: T[], query: (input: T) => Hits | number): Player {
  const totals = new Float64Array(inputs.length);
  return {
    run() {
      for (let i = 0; i < inputs.length; i++) {
        const found = query(inputs[i]);
        totals[i] = typeof found === 'number' ? found : 0;
        if (typeof found !== 'number') for (let j = 0; j < found.count; j++) totals[i] += found.id(j);
      }
    },
    answer: () => totals,
  };
}

export function nearest(
  index: SpatialIndex,
  places: number[][],
  k: number,
  filter?: (id: number) => boolean,
): Player {
  const options = { filter, out: new Hits() };
  return each(places, (place) => index.nearest(place, k, options));
}

export function raysOrCircles(setUp: SetUp, count: number, asRays: boolean): Player {
  const index = built(setUp.monsters());
  const ray = { maxDistance: RAY_LENGTH, out: new Hits() };
  const circle = { out: new Hits() };
  return each(setUp.rays(count), ({ origin, direction, middle }) =>
    asRays ? index.raycast(origin, direction, ray) : index.withinRadius(middle, RAY_LENGTH / 2, circle),
  );
}

export function withPlayers(setUp: SetUp, count: number): SpatialIndex {
  const index = setUp.spheres();
  index.layers.fill(PLAYER, 0, count);
  return built(index);
}

/** Each item's distance to item 0, in plain JavaScript. */
export function distancesByHand({ positions, radii, capacity }: SpatialIndex): Player {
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
export function filterByHand(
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

/** Sweeps along lines through the world, from `start` to `end` as measured from a place in it. */
export function sweeps(setUp: SetUp, start: number, end: number, given: SweepOptions): Player {
  const index = built(setUp.spheres(50_000));
  const options = { ...given, out: new Hits() };
  const paths = setUp.places(500).map(([x, y]) => {
    const angle = setUp.random.between(0, 2 * Math.PI);
    return [start, end].map((distance) => [x + distance * Math.cos(angle), y + distance * Math.sin(angle)]);
  });
  return each(paths, (path) => index.sweep(path[0], path[1], options));
}
