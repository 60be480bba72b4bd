// Every query with each of its options.
import type {
  ClosestOptions,
  Hits,
  NearestEachOptions,
  NearestOptions,
  Neighborhoods,
  NeighborsOptions,
  Pairs,
  PairsOptions,
  Point,
  RaycastOptions,
  WithinOptions,
} from 'nearfield';
import type { Report } from '../report.js';
import type { World } from './worlds.js';

export const hitsOf = (hits: Hits) => [hits.ids, hits.distances];
const rowsOf = (rows: Neighborhoods) => [rows.ids, rows.offsets, rows.distances];

/** One string for each hit or pair, for comparing answers as sets. */
const keysOfHits = (hits: Hits) => Array.from(hits.ids, (id, i) => `${id} ${hits.distances[i]}`).sort();
const keysOfPairs = (pairs: Pairs) =>
  Array.from({ length: pairs.count }, (_, i) => `${pairs.a(i)} ${pairs.b(i)}`).sort();

export function askEverything(world: World, report: Report): void {
  const { index, format, variant, setup } = world;
  const answer = (step: string, value: unknown) => report.answer(`${format}: ${step}`, value, variant);
  const check = (step: string, holds: boolean) => report.check(`${format}: ${step}`, holds, variant);
  const here = world.at(0, 5, -5);

  /** Asks with no options, and then with each of `mask`, `exclude` and `filter`. */
  function single(name: string, ask: (options: ClosestOptions) => Hits): void {
    const plain = ask({});
    answer(name, hitsOf(plain));
    answer(name, hitsOf(ask({ exclude: -1, mask: -1 })));

    const asked: number[] = [];
    const filter = (id: number) => asked.push(id) > 0 && id % 2 === 1;
    const narrowed = [
      ask({ mask: 1 << 31 }),
      ask({ mask: 6 }),
      ask({ exclude: plain.id(0) }),
      ask({ filter }),
    ];
    answer(`${name} with mask, exclude, filter`, narrowed.map(hitsOf));
    check(`${name} asks its filter once an id`, new Set(asked).size === asked.length);
  }

  function unsorted(name: string, ask: (options: { sorted: boolean }) => Hits): void {
    const [sorted, anyOrder] = [ask({ sorted: true }), ask({ sorted: false })];
    answer(name, hitsOf(sorted));
    check(`${name} unsorted has the same hits`, `${keysOfHits(anyOrder)}` === `${keysOfHits(sorted)}`);
    report.sameOnEveryBackend(`${format}: ${name} unsorted`, anyOrder.ids, variant);
  }

  function region(name: string, ask: (options: WithinOptions) => Hits): void {
    single(name, ask);
    unsorted(name, ask);
    answer(
      `${name} with limit`,
      [0, 3, 1000].map((limit) => hitsOf(ask({ limit }))),
    );
    const [all, some] = [keysOfHits(ask({})), keysOfHits(ask({ sorted: false, limit: 3 }))];
    check(
      `${name} unsorted with limit`,
      new Set(some).size === 3 && some.length === 3 && some.every((key) => all.includes(key)),
    );
  }

  const nearest = (options: NearestOptions) => index.nearest(here, 7, options);
  single('nearest', nearest);
  unsorted('nearest', nearest);
  answer(
    'nearest with k 0 and Infinity',
    [0, Infinity].map((k) => hitsOf(index.nearest(here, k))),
  );
  answer(
    'nearest with maxDistance',
    hitsOf(index.nearest(here, 50, { maxDistance: nearest({}).distance(6) })),
  );
  if (setup.cellSize && setup.structure !== 'hierarchical-grid') {
    answer(
      'nearest with rings',
      [0, 1].map((rings) => hitsOf(index.nearest(world.at(1, 5, -5), 50, { rings }))),
    );
  }

  const object = { xy: { x: 0, y: 5 }, xz: { x: 0, z: -5 }, xyz: { x: 0, y: 5, z: -5 } }[setup.axes];
  const spellings: Point[] = [
    object,
    { x: 0, y: 5, z: -5 },
    [0, 5, -5],
    new Float32Array(here),
    new Float64Array(here),
  ];
  for (const point of spellings) answer('nearest', hitsOf(index.nearest(point, 7)));

  const closest: number = index.closest(here);
  const ways: ClosestOptions[] = [
    { mask: 4 },
    { exclude: closest },
    { filter: (id) => id > 80 },
    { maxDistance: 9 },
  ];
  const tooFar = index.closest(world.at(90, 0, 0), { maxDistance: 9 });
  answer('closest', [closest, tooFar, ...ways.map((options) => index.closest(here, options))]);

  region('withinRadius', (options) => index.withinRadius(here, 15, options));
  region('withinBox', (options) =>
    index.withinBox(world.at(-10, -5, -Infinity), world.at(5, Infinity, 10), options),
  );
  const planes = [1, 0, 0, 10, -3, setup.axes === 'xz' ? 0 : 2, 1, 20, 0, 0, -0.5, 5];
  region('withinPlanes', (options) => index.withinPlanes(planes, options));

  const raycast = (options: RaycastOptions) =>
    index.raycast(world.at(-25, -9, -7), world.at(5, 2, 1.5), { radius: 6, ...options });
  single('raycast', raycast);
  answer(
    'raycast with limit, maxDistance',
    [raycast({ limit: 2 }), raycast({ maxDistance: 25 })].map(hitsOf),
  );

  const pairs = (options: PairsOptions) => index.pairs({ distance: 5, ...options });
  const anyOrder = pairs({ sorted: false });
  answer('pairs', pairs({}).ids);
  answer('pairs', pairs({ sorted: true }).ids);
  answer('pairs with mask, between', [
    pairs({ mask: 3 }).ids,
    pairs({ between: [2, 1] }).ids,
    pairs({ between: [2, 5], mask: 3 }).ids,
  ]);
  check('pairs unsorted has the same pairs', `${keysOfPairs(anyOrder)}` === `${keysOfPairs(pairs({}))}`);
  report.sameOnEveryBackend(`${format}: pairs unsorted`, anyOrder.ids, variant);

  if (setup.shape !== 'point') {
    answer('raycast with no radius', hitsOf(index.raycast(world.at(-25, 0, 0), world.at(1, 0, 0))));
    answer('pairs that touch', index.pairs().ids);
  }

  const neighbors = (k: number, options?: NeighborsOptions) => rowsOf(index.neighbors(k, options));
  answer('neighbors', neighbors(2));
  answer('neighbors with mask, between', [neighbors(1, { mask: 2 }), neighbors(1, { between: [4, 1] })]);
  answer('neighbors with maxDistance', neighbors(Infinity, { maxDistance: 3 }));

  const points = [0, 5, -5, 12.5, -3, 7].slice(0, 2 * world.width);
  const nearestEach = (k: number, options?: NearestEachOptions) =>
    rowsOf(index.nearestEach(points, k, options));
  answer('nearestEach', nearestEach(4));
  answer('nearestEach with mask, maxDistance', [
    nearestEach(4, { mask: 2 }),
    nearestEach(Infinity, { maxDistance: 9 }),
  ]);
}
