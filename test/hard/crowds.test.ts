// Whole populations that pile up, arrive in order, or move all at once.
import { describe, expect, it } from 'vitest';
import { exam, query } from '../support/answers.js';
import { released } from '../support/backends.js';
import { built, idsOf, lattice, scene } from '../support/fixtures.js';
import { indexOf, item, write } from '../support/items.js';
import { BACKENDS, cross, partitionsFor, SHAPES, structuresFor, UNTURNED_SHAPES } from '../support/matrix.js';
import { Oracle } from '../support/oracle.js';
import { Random, range, times } from '../support/random.js';
import { isQuickRun, spread, turnOf } from '../support/spread.js';

const COUNT = isQuickRun ? 20_000 : 100_000;

/** Every shape and every backend, without paying for all nine crossings at this size. */
const SHAPE_ON_BACKEND = UNTURNED_SHAPES.map((shape, i) => ({ shape, backend: BACKENDS[(i + 2) % 3] }));

function unitSized(backend: string, options: object) {
  const index = released[backend].createIndex({ capacity: COUNT, ...options });
  (index.radii ?? index.halfSizes)?.fill(0.5);
  return index;
}

describe.each(SHAPE_ON_BACKEND)(
  `${COUNT.toLocaleString('en')} $shape items on $backend`,
  ({ shape, backend }) => {
    const turn = SHAPES.indexOf(shape);

    it.each(spread(['auto', ...partitionsFor('xyz')], turn, 3))(
      'in one place give %s a linear neighbors(1)',
      (structure) => {
        const index = unitSized(backend, { structure, shape, axes: 'xyz' });
        index.positions.fill(1);
        index.build(COUNT);
        const hits = index.nearest([1, 1, 1], 10);
        expect([idsOf(hits), [...hits.distances]]).toEqual([range(10), times(10, () => 0)]);
        const { ids } = index.neighbors(1);
        expect([ids.length, ids[0], ids.findLastIndex((id) => id !== 0)]).toEqual([COUNT, 1, 0]);
        expect(index.stats().tested).toBeLessThan(300 * COUNT);
        index.dispose();
      },
    );

    it.each(spread(structuresFor('xy'), turn, 3))(
      'inserted from left to right leave %s shallow',
      (structure) => {
        const index = unitSized(backend, { structure, shape });
        for (let id = 0; id < COUNT; id++) {
          index.positions[2 * id] = id;
          index.insert(id);
        }
        const probes = times(100, (i) => Math.floor(COUNT / 99) * i);
        expect(probes.map((x) => index.closest([x, 0]))).toEqual(probes);
        const stats = index.stats();
        expect(stats.depth).toBeLessThanOrEqual(2 * Math.log2(COUNT));
        if (structure !== 'brute-force') expect(stats.tested).toBeLessThan(COUNT / 50);
        expect(index.withinBox([0, 0], [COUNT, 0]).count).toBe(COUNT);
        index.dispose();
      },
    );
  },
);

describe('a lattice in row order', () => {
  const ordered = lattice(316);
  const shuffled = new Random(1).shuffled(ordered);

  it.each(spread(partitionsFor('xy'), 0, 2))('gives %s the shape that it has when shuffled', (structure) => {
    const [a, b] = [ordered, shuffled].map((items) => built({ structure }, items).stats());
    expect(a.depth).toBeLessThanOrEqual(b.depth + 1);
    expect(a.nodes / b.nodes).toBeCloseTo(1, 1);
  });
});

describe.each(cross({ axes: ['xy', 'xyz'], shape: SHAPES }))(
  'a population of $shape items in $axes',
  (format) => {
    const SIZE = 3000;
    const scattered = (seed: number) =>
      scene('uniform', SIZE, format.axes, seed).map((it) => item(it.centre, 1));
    const home = scattered(1);
    const mapped = (move) => home.map((it) => item(it.centre.map(move), 1));

    /** Each frame's items, and whether they are spread out enough to be pruned. */
    const FRAMES = [
      ...[2, 3].map((seed) => ['teleported', scattered(seed), true]),
      ...[300, 900, 5000].map((by) => ['drifted out of bounds', mapped((x) => x + by), false]),
      ...[1e-2, 1e-6, 0].map((scale) => ['collapsed', mapped((x) => 77 + x * scale), false]),
      ['spread again', home, true],
    ].map(([name, items, prunable]) => {
      const { centre } = items[9];
      const questions = [
        query('withinRadius', [centre, 40]),
        query('nearest', [centre, 200]),
        query('nearest', [centre, 3]),
      ];
      return { name, items, prunable, assertAnswers: exam(new Oracle(format, items), questions) };
    });

    it.each(spread(structuresFor(format.axes), turnOf(format)))(
      'teleports, drifts, collapses and spreads again in %s',
      (structure) => {
        const box = { min: home[0].centre.map(() => -500), max: home[0].centre.map(() => 500) };
        const bounds = ['quadtree', 'octree', 'grid'].includes(structure) ? { bounds: box } : {};
        const ways = cross({ oneByOne: [false, true], backend: BACKENDS });
        for (const { backend, oneByOne } of spread(ways, structuresFor(format.axes).indexOf(structure), 2)) {
          const index = indexOf(released[backend], { ...format, structure, ...bounds }, home);
          for (const { name, items, prunable, assertAnswers } of FRAMES) {
            items.forEach((it, id) => {
              write(index, format, id, it);
              if (oneByOne) index.update(id);
            });
            if (!oneByOne) index.update();
            const label = `${backend}, ${name}${oneByOne ? ' one by one' : ''}`;
            assertAnswers(index, label);
            const { tested, structure: inUse } = index.stats();
            expect
              .soft(tested, label)
              .toBeLessThanOrEqual(prunable && inUse !== 'brute-force' ? SIZE / 4 : 3 * SIZE);
          }
          index.dispose();
        }
      },
    );
  },
);
