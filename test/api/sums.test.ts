// `neighborSums`: known answers, its limits, and bad input. The conformance suite checks it against float64.
import { Hits } from 'nearfield';
import { describe, expect, it } from 'vitest';
import { everyBuild, released } from '../support/backends.js';
import { built, lattice, row, sum } from '../support/fixtures.js';
import { indexOf, item } from '../support/items.js';
import { structuresFor } from '../support/matrix.js';
import { Oracle } from '../support/oracle.js';
import { times } from '../support/random.js';
import { sumsJudge } from '../support/sums.js';

describe('neighborSums', () => {
  it('parts a lone pair exactly, and moves the larger less', () => {
    const pair = built({ shape: 'sphere' }, [item([0, 0], 3), item([2, 0], 1), item([50, 0], 1)]);
    expect(pair.neighborSums({ pulls: true, values: [1, 2, 3, 4, 5, 6] }).toJSON()).toEqual({
      count: 3,
      counts: [1, 1, 0],
      pushes: [-0.5, 0, 1.5, 0, 0, 0],
      pulls: [2, 0, -2, 0, 0, 0],
      totals: [3, 4, 1, 2, 0, 0],
    });
  });

  it.each(Object.keys(everyBuild))(
    'is empty for a tree that has been emptied, in used memory, on %s',
    (build) => {
      const spatial = everyBuild[build];
      const [keeper, old] = [1, 5000].map((capacity) => spatial.createIndex({ capacity }));
      old.positions.fill(1.5);
      old.dispose();
      const index = spatial.createIndex({ capacity: 40, structure: 'quadtree' });
      times(40, (id) => (index.positions.set([id, id % 7], 2 * id), index.insert(id)));
      times(40, (id) => index.remove(id));
      expect(index.neighborSums({ distance: 1, values: [] }).count).toBe(0);
      for (const it of [keeper, index]) it.dispose();
    },
  );

  it('parts items in one place in opposite directions, which vary with their ids', () => {
    const couples = built(
      {},
      times(40, (id) => item([10 * (id >> 1), 0])),
    );
    const { pushes } = couples.neighborSums({ distance: 2 });
    const angles = times(20, (couple) => {
      const [ax, ay, bx, by] = pushes.subarray(4 * couple);
      expect([ax + bx, ay + by]).toEqual([0, 0]);
      expect(Math.hypot(ax, ay)).toBeCloseTo(1, 3);
      return Math.round(Math.atan(ay / ax) * 2);
    });
    expect(new Set(angles).size).toBeGreaterThan(4);
  });

  it('has the same bits on every structure and backend', () => {
    const answers = structuresFor('xy').flatMap((structure) =>
      Object.values(released).map((spatial) => {
        const index = spatial.createIndex({ capacity: 900, structure });
        index.buildFrom(times(1800, (i) => (i * i * 0.37) % 61));
        return JSON.stringify(index.neighborSums({ distance: 3.3, pulls: true, values: index.positions }));
      }),
    );
    expect(new Set(answers).size).toBe(1);
  });

  it.each(Object.keys(everyBuild))('does not overflow with 140,000 neighbours, on %s', (build) => {
    const COUNT = 140_001;
    const index = everyBuild[build].createIndex({ capacity: COUNT });
    index.positions.fill(1.25, 2);
    index.layers.fill(2)[0] = 1;
    index.build(COUNT);
    const values = new Float32Array(2 * COUNT).fill(-1.75);
    const sums = index.neighborSums({ distance: 1.99, between: [1, 2], pulls: true, values });
    expect([sums.counts[0], sums.counts[1], sums.pulls[0], sums.totals[1]]).toEqual([
      140_000, 0, 175_000, -245_000,
    ]);
    index.dispose();
  });

  it.each([{ mask: 2 }, { between: [1, 2] }, { between: [2, 2] }])(
    'has the same bits from a few candidates if it takes the ids in several ranges, as a scan does: %j',
    (masks) => {
      const [scan, grid] = ['brute-force', 'grid'].map((structure) => {
        const index = released.simd.createIndex({ capacity: 9000, structure });
        index.layers.set(times(9000, (id) => (id % 40 ? +(id % 7 > 0) : 2)));
        index.buildFrom(times(18_000, (i) => (i * i * 0.37) % 61));
        return index.neighborSums({ distance: 5, pulls: true, values: index.positions, ...masks }).toJSON();
      });
      expect(sum(scan.counts)).toBeGreaterThan(500);
      expect(JSON.stringify(scan)).toBe(JSON.stringify(grid));
    },
  );

  it('pushes the same with a huge sphere far away', () => {
    const circles = times(60, (id) => item([0.7 * (id % 8), 0.9 * (id >> 3)], 0.5));
    const [alone, withHuge] = [circles, [...circles, item([1e6, 0], 1e5)]].map((items) =>
      [...built({ shape: 'sphere' }, items).neighborSums().pushes].slice(0, 120),
    );
    expect(alone[0]).toBeLessThan(-0.1);
    expect(withHuge).toEqual(alone);
  });

  it('totals the same with a huge value far away, or masked out', () => {
    const index = built({}, [item([0, 0]), item([1, 0]), item([500, 0])]);
    index.layers[2] = 2;
    index.update();
    for (const mask of [1, 3]) {
      const { totals } = index.neighborSums({ distance: 2, mask, values: [0.3, 0.1, 0.3, 0.1, 1e5, 0] });
      [0.3, 0.1, 0.3, 0.1, 0, 0].forEach((total, i) => expect(totals[i]).toBeCloseTo(total, 5));
    }
  });

  describe.each(['xy', 'xz', 'xyz'])('with sizes and values of every magnitude, on %s', (axes) => {
    it.each([{}, { between: [1, 2] }, { between: [2, 1], mask: 5 }])(
      'is exact for each row, and has the same bits everywhere: %j',
      (masks) => {
        const width = axes === 'xy' ? 2 : 3;
        // Clumps of ten, each of its own scale and far from the others, with one item in three much smaller.
        const scaleOf = (id) => 2 ** (4 * Math.floor(id / 10) - 40);
        const wave = (i) => Math.sin(i * i);
        const items = times(200, (id) => ({
          ...item(
            times(axes.length, (axis) => scaleOf(id) * (8 + wave(3 * id + axis))),
            scaleOf(id) * (id % 3 ? 0.6 : 1e-4),
          ),
          layers: id % 7 ? 1 : 6,
        }));
        const values = times(200 * width, (i) =>
          Math.fround(wave(i) * 10 ** (((Math.floor(i / (5 * width)) * 7) % 50) - 25)),
        );
        const options = { pulls: true, values, ...masks };
        const judge = sumsJudge(new Oracle({ axes, shape: 'sphere' }, items), options);
        const answers = Object.values(everyBuild).flatMap((spatial) =>
          ['brute-force', 'hierarchical-grid', 'bvh'].map((structure) =>
            indexOf(spatial, { axes, shape: 'sphere', structure }, items).neighborSums(options),
          ),
        );
        expect(sum([...answers[0].counts])).toBeGreaterThan(20);
        expect(judge(answers[0].toJSON())).toBeUndefined();
        for (const answer of answers) expect(answer).toEqual(answers[0]);
      },
    );
  });

  it('does not scan for each row that a few unlike values reach', () => {
    const [alike, unlike] = [1, 1e-9].map((second) => {
      const index = built(
        { structure: 'brute-force' },
        lattice(100).map((it, id) => ({ ...it, layers: id % 5050 ? 1 : 2 })),
      );
      const values = new Float32Array(20_000).fill(1).fill(second, 10_000);
      const { totals } = index.neighborSums({ distance: 30, between: [1, 2], values });
      expect(totals[2 * 5051] / second).toBeCloseTo(1, 4);
      return index.stats().tested;
    });
    expect(alike).toBeGreaterThan(0);
    expect(unlike).toBe(alike);
  });

  it('tests ten times the items for ten times the crowd', () => {
    const [small, large] = [40, 126].map((side) => {
      const index = built({}, lattice(side));
      expect(sum([...index.neighborSums({ distance: 1 }).counts])).toBe(4 * side * (side - 1));
      return index.stats().tested;
    });
    expect(small).toBeGreaterThan(0);
    expect(large / small).toBeLessThan(13);
  });

  it('refuses a heap that `pairs` would refuse', () => {
    const heap = built(
      {},
      times(11_600, () => item([0, 0])),
    );
    expect(() => heap.neighborSums({ distance: 1 })).toThrow(/67,108,864 pairs/);
    expect(heap.neighborSums({ distance: 1, mask: 0 }).count).toBe(11_600);
  });

  const points = built({}, row(3));

  it.each([
    [() => points.neighborSums(), /distance.*points/],
    [() => points.neighborSums({ distance: Infinity }), /distance/],
    [() => points.neighborSums({ distance: 1, values: [1, 2, 3, 4, 5] }), /values\.length.*at least 6/],
    [() => points.neighborSums({ distance: 1, values: [1, 2, 3, NaN, 5, 6] }), /y of item 1 in values/],
    [() => points.neighborSums({ distance: 1, values: [1, 2, 3, 4, 1e39, 6] }), /x of item 2 in values/],
    [() => points.neighborSums({ distance: 1, values: [1, 2, '3', 4, 5, 6] }), /x of item 1 in values.*'3'/],
    [() => points.neighborSums({ distance: 1, values: 3 }), /values/],
    [() => points.neighborSums({ distance: 1, out: new Hits() }), /out.*NeighborSums/],
    [() => built({ shape: 'box' }, row(3, 1)).neighborSums(), /box/],
  ])('refuses bad input %#, and answers as before', (call, message) => {
    expect(call).toThrow(message);
    expect([...points.neighborSums({ distance: 1 }).counts]).toEqual([1, 2, 1]);
  });

  it('ignores the values of absent ids', () => {
    const index = built({}, row(3));
    index.remove(1);
    expect([...index.neighborSums({ distance: 2, values: [1, 2, NaN, 1e30, 5, 6] }).totals]).toEqual([
      5, 6, 0, 0, 1, 2,
    ]);
  });
});
