// Large worlds that have made other indexes quadratic, wrong or endless.
import { query, type Query } from '../support/answers.js';
import { lattice, row } from '../support/fixtures.js';
import { item, type Item } from '../support/items.js';
import { Random, times } from '../support/random.js';

const COUNT = 100_000;

/** A query, and the share of the items that a structure may test to answer it. */
type Probe = [share: number, question: Query];

/** What no input may push a query past: a few brute-force passes. */
export const FEW_PASSES = 3;

export interface LargeScene {
  axes?: string;
  /** Options for the grids, which are then the only structures tried. */
  gridOptions?: object;
  items(random: Random): Item[];
  probes: Probe[];
}

const square = (random: Random, side: number, from = 0) => times(2, () => from + random.real(0, side));
const uniform = (random: Random) => times(COUNT, () => item(square(random, 1000), 0.5));

/** One of each kind of single query around a place, `reach` being a few times the spacing of the items. */
function around(place: number[], reach: number, share: number): Probe[] {
  const shifted = (by: number) => place.map((x) => x + by);
  const direction = shifted(0).map((_, axis) => axis + 1);
  return [
    [share, query('closest', [place])],
    [share, query('nearest', [place, 10])],
    [Math.max(share, 0.15), query('nearest', [place, 1000])],
    [share, query('withinRadius', [place, reach])],
    [share, query('withinBox', [shifted(-reach), shifted(reach)])],
    [Math.max(share, 0.15), query('raycast', [place, direction], { radius: reach / 10 })],
  ];
}

export const LARGE_SCENES: Record<string, LargeScene> = {
  'sorted, collinear points, each added twice': {
    items: () => [...row(15_000), ...row(15_000)],
    probes: [
      [
        0.02,
        query('withinBox', [
          [0, 0],
          [1, 0],
        ]),
      ],
      ...around([7000.5, 0], 5, 0.02),
    ],
  },

  'a lattice in row order': {
    items: () => lattice(316, 0.25),
    probes: around([100, 200], 3, 0.01),
  },

  'everything in one place': {
    axes: 'xyz',
    items: () => times(COUNT, () => item([1, 1, 1], 0.5)),
    probes: [...around([1, 1, 1], 1, FEW_PASSES), [FEW_PASSES, query('nearest', [[4, 5, 1], 10])]],
  },

  'one far outlier': {
    items: (random) => [...times(COUNT, () => item(square(random, 1), 0.0005)), item([1e17, 0])],
    probes: [...around([0.5, 0.5], 0.01, 0.01), [FEW_PASSES, query('nearest', [[9e16, 0], 3])]],
  },

  'a small world far from the origin': {
    items: (random) => times(COUNT, () => item(square(random, 100, 1e6 - 50), 0.05)),
    probes: around([1e6 + 7.3, 1e6 - 20.1], 1, 0.02),
  },

  'a large k in a tiny radius, queries far outside, and masks that few or none have': {
    items: (random) => uniform(random).map((it, id) => ({ ...it, layers: id % 10_000 === 77 ? 3 : 1 })),
    probes: [
      [0.01, query('nearest', [[500, 500], 1000], { maxDistance: 3 })],
      [0.1, query('nearest', [[-3000, 400], 10])],
      [FEW_PASSES, query('nearest', [[1e5, 1e5], 1000])],
      [FEW_PASSES, query('nearest', [[-1e18, 1e18], 1000])],
      ...[2, 4].flatMap((mask) =>
        [1, 5, 1000].map((k): Probe => [FEW_PASSES, query('nearest', [[500, 500], k], { mask })]),
      ),
      [4 * FEW_PASSES, query('nearest', [[500, 500], 5], { filter: (id) => id % 10_000 === 77 })],
    ],
  },

  'a void between clumps, at negative coordinates': {
    items: (random) => times(COUNT, (id) => item(square(random, 50, id % 2 ? -1e5 : -100), 0.02)),
    probes: [...around([-4e4, -5e4], 100, FEW_PASSES), ...around([-75, -75], 1, 0.02)],
  },

  'a circle around the query': {
    items: () =>
      times(COUNT, (id) =>
        item(
          [Math.cos(id), Math.sin(id)].map((x) => 1000 * x),
          0.5,
        ),
      ),
    probes: around([0, 0], 999.5, FEW_PASSES),
  },

  'one world-sized item among small ones': {
    items: (random) => uniform(random).with(500, item([500, 500], 500)),
    probes: around([200, 700], 10, 0.02),
  },

  'sizes over six orders of magnitude': {
    items: (random) => times(COUNT, () => item(square(random, 100_000), random.magnitude(-3, 3))),
    probes: around([20_000, 70_000], 500, 0.15),
  },

  'a cellSize a million times too small': {
    gridOptions: { cellSize: 5e-6 },
    items: uniform,
    probes: around([200, 700], 10, FEW_PASSES),
  },

  'a cellSize a million times too large': {
    gridOptions: { cellSize: 5e6 },
    items: uniform,
    probes: around([200, 700], 10, FEW_PASSES),
  },

  'a ray across a vast emptiness': {
    gridOptions: { cellSize: 1 },
    items: (random) => times(1000, (id) => item(square(random, 30, id % 2 ? -1e15 : 0), 0.5)),
    probes: [
      [
        FEW_PASSES,
        query(
          'raycast',
          [
            [-1e15, -1e15],
            [1, 1],
          ],
          { radius: 1 },
        ),
      ],
      [
        FEW_PASSES,
        query(
          'raycast',
          [
            [-1e18, 15],
            [1, 0],
          ],
          { radius: 1 },
        ),
      ],
      [
        FEW_PASSES,
        query('withinBox', [
          [-1e14, -1e14],
          [1e18, 1e18],
        ]),
      ],
      [FEW_PASSES, query('closest', [[-4e14, 3e14]])],
    ],
  },
};
