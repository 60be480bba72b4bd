// Inputs that could cost far more than a control with a like amount of necessary work. Cost is counted in items tested.
import { describe, expect, it } from 'vitest';
import { exam, query } from '../support/answers.js';
import { everyBuild, released } from '../support/backends.js';
import { indexOf, item } from '../support/items.js';
import { GRIDS } from '../support/matrix.js';
import { Oracle } from '../support/oracle.js';
import { Random, times } from '../support/random.js';
import { spread } from '../support/spread.js';

const COUNT = 20_000;
const SIDE = 450;
const [MONSTER, PLAYER] = [1, 2];

function scatter(count = COUNT, side = SIDE, size = 0.5) {
  const random = new Random(7);
  return times(count, () => item([random.real(0, side), random.real(0, side)], size));
}

/** What the last of several rounds costs, by when `auto` has settled. */
function costOf(options, items, ask, rounds = 3) {
  const index = indexOf(released.simd, { shape: 'sphere', ...options }, items);
  times(rounds, () => ask(index));
  const { tested } = index.stats();
  index.dispose();
  return tested;
}

/** A frame in which everything has moved. */
function moveAll(index) {
  for (let i = 0; i < index.positions.length; i++) index.positions[i] += 0.125;
  index.update();
}

describe('pairs', () => {
  const frame = (index) => (moveAll(index), index.pairs({ sorted: false }));

  it.each([2, 6, 9, 20])('within %d cost one join to sort', (distance) => {
    const cost = (sorted) => costOf({}, scatter(), (index) => index.pairs({ distance, sorted }));
    expect(cost(true)).toBe(cost(false));
  });

  it('come in order when there are so many that some are spilled', () => {
    const index = indexOf(released.simd, {}, scatter(60_000, 1000, 0));
    const keysOf = ({ ids, count }) =>
      new Float64Array(count).map((_, i) => ids[2 * i] * 2 ** 24 + ids[2 * i + 1]);
    const expected = keysOf(index.pairs({ distance: 31, sorted: false })).sort();
    const { tested } = index.stats();
    const found = keysOf(index.pairs({ distance: 31 }));
    expect(found.length).toBeGreaterThan(5_000_000);
    expect(Buffer.from(found.buffer).equals(Buffer.from(expected.buffer))).toBe(true);
    expect(index.stats().tested).toBe(tested);
    expect(() => index.pairs({ distance: 120 })).toThrow(/67,108,864/);
  });

  it('cost one join to sort when the first few items touch all the rest', () => {
    const items = scatter(3000, 170).map((it, id) => (id < 8 ? item(it.centre, 500) : it));
    const cost = (sorted) => costOf({}, items, (index) => index.pairs({ sorted }));
    expect(cost(true)).toBe(cost(false));
    const assertAnswers = exam(new Oracle({ axes: 'xy', shape: 'sphere' }, items), [query('pairs', [])]);
    assertAnswers(indexOf(released.simd, { shape: 'sphere' }, items), 'auto');
  });

  it('come in order when near items have near ids, and very different numbers of partners', () => {
    const items = scatter(3000, 1, 0).map(({ centre: [x, y] }, id) =>
      item([(id >> 7) * 50 + 9 * x ** 4, 9 * y ** 4].map(Math.fround)),
    );
    const assertAnswers = exam(new Oracle({ axes: 'xy', shape: 'point' }, items), [
      query('pairs', [], { distance: 2 }),
    ]);
    for (const spatial of Object.values(released)) assertAnswers(indexOf(spatial, {}, items), 'auto');
  });

  // These fill no chunk, keep all in the scratch, spill to the bindings, and overfill a bin, which is then sorted in parts.
  it.each(spread([0.5, 8, 17, 33, 70], 1, 2))(
    'within %d come in order, however many they are',
    (distance) => {
      const items = scatter(1000, 200, 0);
      const assertAnswers = exam(new Oracle({ axes: 'xy', shape: 'point' }, items), [
        query('pairs', [], { distance }),
      ]);
      for (const structure of ['auto', 'bvh', 'spatial-hash']) {
        for (const spatial of Object.values(released))
          assertAnswers(indexOf(spatial, { structure }, items), structure);
      }
    },
  );

  it.each(['auto', 'grid', 'spatial-hash'])('on %s cost little more with a few large items', (structure) => {
    const small = scatter(COUNT, 3700, 6);
    const mixed = small.map((it, id) => (id % 50 ? it : item(it.centre, 16 + (id % 45))));
    expect(costOf({ structure }, mixed, frame)).toBeLessThan(1.5 * costOf({ structure }, small, frame));
  });

  it('keep their grid when a frame has ten rays too', () => {
    const index = indexOf(released.simd, { shape: 'sphere' }, scatter());
    for (let round = 0; round < 4; round++) {
      frame(index);
      times(10, (i) => index.raycast([40 * i, 200], [1, 1], i % 2 ? { maxDistance: 10 } : {}));
    }
    expect(index.structure).toBe('grid');
  });

  it.each([true, false])('cost the same whichever side of between is few (sorted: %s)', (sorted) => {
    const items = scatter().map((it, id) => ({ ...it, layers: id % 2000 ? MONSTER : PLAYER }));
    const cost = (between) => costOf({}, items, (index) => index.pairs({ between, sorted }), 6);
    expect(cost([MONSTER, PLAYER])).toBeLessThanOrEqual(3 * cost([PLAYER, MONSTER]));
  });

  describe('between two large sides', () => {
    const between = [MONSTER, PLAYER];
    const armies = (count, side, layersOf) =>
      scatter(count, side).map((it, id) => ({ ...it, layers: layersOf(it.centre[0] / side, id) }));
    const apart = (x) => (x < 0.5 ? MONSTER : PLAYER);

    it('cost one join, and not a query an item', () => {
      const items = armies(COUNT, SIDE, (_, id) => (id % 2 ? MONSTER : PLAYER));
      const cost = (options) => costOf({}, items, (index) => index.pairs({ distance: 2, ...options }));
      expect(cost({ between })).toBe(cost({}));
    });

    it('do not pay for the pairs within each side', () => {
      const items = armies(COUNT, SIDE, apart);
      const cost = (options) =>
        costOf({ structure: 'bvh' }, items, (index) => index.pairs({ distance: 40, ...options }), 1);
      expect(cost({ between })).toBeLessThan(cost({}) / 4);
    });

    it('do not keep the cells that `auto` made for a join that was given up', () => {
      const cellSizeFor = (options) => {
        const index = indexOf(released.simd, { shape: 'sphere' }, armies(COUNT, SIDE, apart));
        index.pairs({ distance: 15, ...options });
        return index.stats().cellSize;
      };
      expect(cellSizeFor({})).toBeGreaterThan(15);
      expect(cellSizeFor({ between })).toBeLessThan(10);
    });

    it.each(['auto', 'grid', 'bvh'])('are right on %s, even if the join is given up partway', (structure) => {
      // The items crowd toward one edge, so the first parts of the join succeed.
      const items = armies(3000, 150, (x, id) => (id % 50 ? apart(x) : id % 7)).map((it) => {
        const [x, y] = it.centre;
        return item([x, 150 * (y / 150) ** 0.3], 0.5, it.layers);
      });
      const oracle = new Oracle({ axes: 'xy', shape: 'sphere' }, items);
      for (const options of [
        { distance: 1, mask: 5 },
        { distance: 1 },
        { distance: 6 },
        { distance: 6, sorted: false },
      ]) {
        const assertAnswers = exam(oracle, [query('pairs', [], { between, ...options })]);
        for (const [name, spatial] of Object.entries(everyBuild))
          assertAnswers(indexOf(spatial, { shape: 'sphere', structure }, items), name);
      }
    });
  });

  it('of long thin boxes cost about what those of cubes do', () => {
    const boxes = (height) =>
      times(2500, (id) => item([id % 50, 0, Math.floor(id / 50)], [0.4, height, 0.4]));
    const cost = (height) => costOf({ shape: 'box', axes: 'xyz' }, boxes(height), (index) => index.pairs());
    expect(cost(50)).toBeLessThanOrEqual(3 * cost(0.4));
  });
});

describe('sums over a few candidates', () => {
  const items = scatter().map((it, id) => ({ ...it, layers: id % 200 ? MONSTER : PLAYER }));
  const cost = (options) => costOf({}, items, (index) => index.neighborSums({ distance: 8, ...options }));

  it.each([{ mask: PLAYER }, { between: [MONSTER, PLAYER] }])(
    'cost what those few rows would: %j',
    (options) => {
      expect(cost(options)).toBeLessThanOrEqual(2 * cost({ between: [PLAYER, MONSTER] }));
    },
  );
});

describe('a few items that reach far among many', () => {
  const items = scatter().map((it, id) => ({ ...it, layers: id % 1000 ? MONSTER : PLAYER }));

  it.each([
    ['pairs', { mask: PLAYER }],
    ['neighborSums', { between: [PLAYER, PLAYER] }],
  ])('have no cells made for their %s', (call, options) => {
    const index = indexOf(released.simd, { shape: 'sphere' }, items);
    times(3, () => (moveAll(index), index[call]({ distance: 60, ...options })));
    expect(index.stats().cellSize ?? 0).toBeLessThan(10);
  });
});

describe('neighbors', () => {
  it.each([1, 10, 100, 1000])('among %d players test a few dozen items a row', (players) => {
    const items = scatter().map((it, id) => ({ ...it, layers: id < players ? PLAYER : MONSTER }));
    const cost = costOf({}, items, (index) => index.neighbors(1, { between: [MONSTER, PLAYER] }));
    expect(cost).toBeLessThan(COUNT * Math.min(players + 1, 60));
  });

  it.each([3000, 9000, 20_000])('cost no more with a pool of dead items parked %d away', (far) => {
    const dead = (park) =>
      scatter().map((it, id) => (id % 2 ? it : item(park ? [-far, -far] : it.centre, 0.5, 0)));
    const cost = (park) => costOf({}, dead(park), (index) => index.neighbors(4));
    expect(cost(true)).toBeLessThanOrEqual(cost(false));
  });

  it.each(['auto', 'quadtree', 'bvh'])('of spheres in a pile cost what points do, on %s', (structure) => {
    const cost = (shape) => costOf({ shape, structure }, scatter(5000, 1.5), (index) => index.neighbors(6));
    expect(cost('sphere')).toBeLessThanOrEqual(3 * cost('point'));
  });

  it.each([1, 8, 9, 18, 28, 29])(
    'give the %d nearest in a pile and on a lattice, where keys tie or nearly do',
    (k) => {
      const format = { axes: 'xy', shape: 'sphere' };
      const items = [
        ...scatter(700, 1.5),
        ...times(400, (id) => item([10 + (id % 20) * 1.1, Math.floor(id / 20) * 1.1], 0.25)),
      ];
      const assertAnswers = exam(new Oracle(format, items), [query('neighbors', [k])]);
      for (const structure of ['auto', 'grid', 'kd-tree']) {
        for (const spatial of Object.values(released))
          assertAnswers(indexOf(spatial, { ...format, structure }, items), structure);
      }
    },
  );
});

describe('a hierarchical grid', () => {
  const format = { axes: 'xyz', shape: 'point' };
  const random = new Random(3);
  const cube = (count, side, corner) =>
    times(count, () => item(times(3, () => Math.fround(corner + random.real(0, side)))));
  // Two clumps, dense enough to sink to the finer levels.
  const items = [...cube(1500, 2, 20), ...cube(1500, 2, 80), ...cube(9000, 100, 0)];

  it('does not look at its finer levels away from the clumps', () => {
    const cost = (structure) =>
      costOf({ ...format, structure }, items, (index) => index.nearest([50, 20, 70], 10), 1);
    expect(cost('hierarchical-grid')).toBeLessThanOrEqual(3 * cost('spatial-hash'));
  });

  it('finds an item that has moved out of a clump, and stayed on its level', () => {
    const index = indexOf(released.simd, { ...format, structure: 'hierarchical-grid' }, items);
    expect(index.stats().depth).toBeGreaterThan(0);
    // Each move leaves a tombstone for the next to take.
    for (let id = 0; id < 300; id++) {
      const place = [-10 - 7 * id, 50, 50];
      index.positions.set(place, 3 * id);
      index.update(id);
      expect(Array.from(index.withinRadius(place, 1).ids)).toEqual([id]);
    }
  });
});

describe.each([...GRIDS, 'quadtree'])('on %s', (structure) => {
  it('a short ray tests no more than the circle around it', () => {
    const ray = costOf({ structure }, scatter(), (index) =>
      index.raycast([200, 200], [3, 4], { maxDistance: 20 }),
    );
    expect(ray).toBeLessThanOrEqual(
      costOf({ structure }, scatter(), (index) => index.withinRadius([206, 208], 10)),
    );
  });

  it.each([
    [-4500, -3000],
    [-4500, 200],
  ])('the nearest to (%d, %d), far outside, test a small share of the items', (x, y) => {
    expect(costOf({ structure }, scatter(), (index) => index.nearest([x, y], 10), 1)).toBeLessThan(
      COUNT / 20,
    );
  });

  it('one huge item does not widen a small query', () => {
    const ask = (index) => index.withinRadius([100, 100], 5);
    const huge = scatter().with(0, item([300, 300], 1000));
    expect(costOf({ structure }, huge, ask)).toBeLessThanOrEqual(3 * costOf({ structure }, scatter(), ask));
  });
});
