import { Hits } from 'nearfield';
import { describe, expect, it } from 'vitest';
import { ask, CALLS, exam, query, rowsOf, SINGLE_CALLS } from '../support/answers.js';
import { everyBuild, released } from '../support/backends.js';
import { idsOf, row, scene } from '../support/fixtures.js';
import { indexOf, item, write } from '../support/items.js';
import { BACKENDS, cross, pairDistance, SHAPES, structuresFor } from '../support/matrix.js';
import { Oracle } from '../support/oracle.js';
import { Questioner } from '../support/questions.js';
import { Random, range, times } from '../support/random.js';
import { terrain } from '../support/scenes.js';
import { spread } from '../support/spread.js';

const GARBAGE = [NaN, Infinity, -Infinity, 3e38, -1e30, -7];

describe.each(SHAPES)('garbage in %s items that has not been through update', (shape) => {
  const format = { axes: 'xy', shape };
  const items = scene('uniform', 400);
  const isClean = (id: number) => id % 37 !== 0;
  const oracle = new Oracle(format, items);
  for (const id of range(400)) if (!isClean(id)) oracle.remove(id);
  const spoiled = range(400).length - oracle.ids().length;

  const pairsOf = (target) => {
    const { ids } = target.pairs({ distance: pairDistance(shape, 30) });
    return times(ids.length / 2, (i) => [ids[2 * i], ids[2 * i + 1]]).filter((pair) => pair.every(isClean));
  };
  const expectedPairs = pairsOf(oracle).join(' ');
  const expectedRows = shape === 'oriented-box' ? undefined : rowsOf(oracle.neighbors(14));

  /** The clean part of a nearest-first answer must be the start of the oracle's. */
  function expectCleanStart(ids: number[], expected: number[], k: number, label: string) {
    const clean = ids.filter(isClean);
    expect(clean, label).toEqual(expected.slice(0, Math.max(clean.length, Math.min(k, 400) - spoiled)));
  }

  it.each(spread(structuresFor('xy'), SHAPES.indexOf(shape)))('harms no other item in %s', (structure) => {
    for (const [label, spatial] of Object.entries(everyBuild)) {
      const index = indexOf(spatial, { ...format, structure }, items);
      range(400)
        .filter((id) => !isClean(id))
        .forEach((id, i) =>
          write(index, format, id, item([GARBAGE[i % 6], GARBAGE[i % 5]], GARBAGE[(i + 3) % 6])),
        );

      for (const [i, k] of [1, 15, 100, Infinity].flatMap((k) => times(12, (i) => [i, k]))) {
        const { centre } = items[i];
        expectCleanStart(idsOf(index.nearest(centre, k)), idsOf(oracle.nearest(centre, k)), k, label);
      }
      for (const question of [
        query('withinRadius', [[0, 0], 300]),
        query('withinBox', [
          [-Infinity, 0],
          [200, Infinity],
        ]),
        query('withinPlanes', [[1, 1, 0, 50]]),
        query(
          'raycast',
          [
            [-500, -500],
            [1, 1],
          ],
          { radius: 40 },
        ),
      ]) {
        expect(idsOf(ask(index, question)).filter(isClean), label).toEqual(idsOf(ask(oracle, question)));
      }

      expect(pairsOf(index).join(' '), label).toBe(expectedPairs);
      if (expectedRows) {
        const rows = rowsOf(index.neighbors(14));
        for (const id of [1, 2, 200, 399]) expectCleanStart(rows[id], expectedRows[id], 14, label);
      }
      index.dispose();
    }
  });
});

describe.each(cross({ structure: structuresFor('xy'), backend: BACKENDS }))(
  '$structure on $backend',
  (variant) => {
    const make = (items, options = {}) =>
      indexOf(released[variant.backend], { structure: variant.structure, ...options }, items);

    it('passes on what a filter throws, empties `out`, and can be changed again', () => {
      const index = make(row(100));
      const failure = new Error('from the filter');
      const filter = (id: number) => {
        if (id === 5) throw failure;
        return true;
      };
      const out = new Hits();
      expect(() => index.nearest([0, 0], 10, { filter, out })).toThrow(failure);
      expect(() => index.withinBox([0, 0], [9, 0], { filter, out })).toThrow(failure);
      expect(out.count).toBe(0);
      index.remove(0);
      expect(idsOf(index.nearest([0, 0], 3))).toEqual([1, 2, 3]);
    });

    it('lets a filter run other queries, on it and on a neighbour', () => {
      const items = scene('uniform', 300);
      const [index, neighbour] = [make(items), make(row(50))];
      const oracle = new Oracle({ axes: 'xy', shape: 'point' }, items);
      const random = new Random(5);
      const questioner = new Questioner(random, terrain('uniform', random, 2), oracle);
      const inner = CALLS.map((call) => questioner.draw(call));
      const wanted = (id: number) => id % 29 === 0;
      const busy = (id: number) => {
        if (id % 4 === 0) ask(index, inner[id % inner.length]);
        neighbour.update();
        neighbour.raycast([id, 9], [0, -1], { radius: 3, mask: 6, exclude: 1 });
        return wanted(id);
      };
      for (const { call, args, options } of SINGLE_CALLS.flatMap((call) =>
        times(2, () => questioner.draw(call)),
      )) {
        const plain = {
          radius: options.radius,
          limit: call === 'nearest' || call === 'closest' ? undefined : 7,
        };
        expect(ask(index, query(call, args, { ...plain, filter: busy }))).toEqual(
          ask(oracle, query(call, args, { ...plain, filter: wanted })),
        );
      }
    });

    it('refuses every change from inside a filter', () => {
      const index = make(row(10), { capacity: 20 });
      const changes = [
        ['build', 1],
        ['buildFrom', [0, 0]],
        ['insert', 15],
        ['remove', 1],
        ['update'],
        ['update', 1],
        ['clear'],
        ['reserve', 50],
        ['dispose'],
      ];
      for (const [call, ...args] of changes) {
        const filter = () => {
          index.closest([0, 0], { filter: () => true });
          return index[call](...args);
        };
        expect(() => index.closest([0, 0], { filter }), call).toThrow(/filter/);
      }
      expect([index.capacity, idsOf(index.nearest([0, 0], 20))]).toEqual([20, range(10)]);
    });

    it('is unharmed by neighbours in its arena that fill up, fail and are disposed', () => {
      const items = scene('clustered', 200);
      const [before, index, after] = times(3, () => make(items));
      expect([before, after].map((other) => other.positions.buffer)).toContain(index.positions.buffer);
      for (const neighbour of [before, after]) {
        neighbour.pairs({ distance: Infinity });
        neighbour.neighbors(Infinity);
        neighbour.positions.fill(NaN);
        expect(() => neighbour.update()).toThrow(/NaN/);
        neighbour.dispose();
        make(scene('piles', 200));
      }
      const questions = [query('neighbors', [3]), query('nearest', [[0, 0], Infinity])];
      exam(new Oracle({ axes: 'xy', shape: 'point' }, items), questions)(index);
    });
  },
);
