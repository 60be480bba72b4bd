// Small inputs that have broken other spatial indexes, each with its right answer.
import { describe, expect, it } from 'vitest';
import { everyBuild } from '../support/backends.js';
import { idsOf, lattice, row } from '../support/fixtures.js';
import { indexOf, item } from '../support/items.js';
import { cross, nameOf, SHAPES, UNTURNED_SHAPES, variantsFor } from '../support/matrix.js';
import { range, times } from '../support/random.js';

const TAKES_BOUNDS = ['quadtree', 'octree', 'grid'];
const TAKES_LEAF_SIZE = ['quadtree', 'octree', 'kd-tree', 'bvh'];

/** Declares a test that runs on every structure, shape and backend. */
function everywhere(name: string, check, { axes = 'xy', shapes = SHAPES } = {}) {
  it(name, () => {
    for (const { variant, shape, build } of cross({
      variant: variantsFor(axes),
      shape: shapes,
      build: Object.keys(everyBuild),
    })) {
      const made = [];
      const make = (items, options = {}) => {
        made.push(indexOf(everyBuild[build], { ...variant, axes, shape, ...options }, items));
        return made.at(-1);
      };
      const expectThat = (value: unknown) => expect(value, nameOf({ ...variant, shape, build }));
      check(make, expectThat, variant.structure);
      for (const index of made) {
        expectThat(index.stats().size).toBe(index.size);
        index.dispose();
      }
    }
  });
}

const pairsOf = (hits) => times(hits.count, (i) => [hits.id(i), hits.distance(i)]);

describe('borders', () => {
  for (const axes of ['xy', 'xyz']) {
    everywhere(
      `items at the centre and corners of ${axes} bounds are found, once`,
      (make, expectThat, structure) => {
        const all = (x: number) => times(axes.length, () => x);
        const options = TAKES_BOUNDS.includes(structure) ? { bounds: { min: all(0), max: all(64) } } : {};
        const index = make(
          times(130, (i) => item(all(i % 65))),
          options,
        );
        for (const x of [0, 16, 32, 64]) {
          expectThat(idsOf(index.withinBox(all(x), all(x)))).toEqual([x, x + 65]);
          expectThat(idsOf(index.withinRadius(all(x), 0))).toEqual([x, x + 65]);
        }
        expectThat(idsOf(index.withinBox(all(0), all(64)))).toEqual(range(130));
      },
      { axes },
    );
  }

  everywhere(
    'a 4 × 4 unit lattice has 24 pairs within 1',
    (make, expectThat) => {
      expectThat(make(lattice(4)).pairs({ distance: 1 }).count).toBe(24);
      expectThat(make(lattice(4)).pairs({ distance: 1 - 2 ** -24 }).count).toBe(0);
    },
    { shapes: UNTURNED_SHAPES },
  );

  everywhere('a radius of 0 finds an item at that very place, at +0', (make, expectThat) => {
    expectThat(pairsOf(make([item([1, 2])]).withinRadius([1, 2], 0))).toEqual([[0, 0]]);
    expectThat(pairsOf(make([item([-0, -0], -0)]).withinRadius([0, 0], -0))).toEqual([[0, 0]]);
  });

  everywhere('maxDistance is plain, not squared', (make, expectThat) => {
    const index = make([item([3, 4])]);
    expectThat(pairsOf(index.nearest([0, 0], 1, { maxDistance: 5 }))).toEqual([[0, 5]]);
    expectThat(index.closest([0, 0], { maxDistance: 4.9 })).toBe(-1);
  });

  everywhere('an item reported at d is found within d, and not within less', (make, expectThat) => {
    const index = make(times(60, (i) => item([1000.1 + i * 0.37, i * i * 0.011], 0.013 * i)));
    const missed = pairsOf(index.nearest([990.3, 7.7], 60)).filter(([id, distance]) => {
      const within = (radius: number) => index.withinRadius([990.3, 7.7], radius).ids.includes(id);
      return !within(distance) || within(distance * (1 - 2 ** -23));
    });
    expectThat(missed).toEqual([]);
  });

  everywhere(
    'in a pile, the nearest centre goes first',
    (make, expectThat) => {
      const index = make([item([3, 0], 9), item([1, 0], 9), item([2, 0], 9), item([-1, 0], 9)]);
      expectThat(idsOf(index.nearest([0, 0], 4))).toEqual([1, 3, 2, 0]);
      expectThat(idsOf(index.neighbors(1))).toEqual([2, 2, 0, 1]);
      expectThat(idsOf(index.raycast([0, 0], [1, 0]))).toEqual([0, 1, 2, 3]);
    },
    { shapes: ['sphere', 'box'] },
  );
});

describe('k', () => {
  everywhere('may exceed the items, or be 0, or meet no items', (make, expectThat) => {
    const counts = [
      make(row(3)).nearest([0, 0], 10),
      make(row(3)).nearest([0, 0], 0),
      make([]).nearest([0, 0], 3),
    ];
    expectThat(counts.map((hits) => hits.count)).toEqual([3, 0, 0]);
    expectThat(make(row(3)).nearest([0, 0], 2 ** 32 + 1).count).toBe(3);
  });

  everywhere('still counts when unsorted', (make, expectThat) => {
    const hits = make(row(20)).nearest([19, 0], 5, { maxDistance: 12, sorted: false });
    expectThat(idsOf(hits).sort()).toEqual([15, 16, 17, 18, 19]);
  });
});

describe('rays', () => {
  const boxes = { axes: 'xyz', shapes: ['box'] };

  everywhere(
    'touch a box along its edges and faces',
    (make, expectThat) => {
      const index = make([item([0.5, 0.5, 0.5], 0.5)]);
      for (const [x, y] of [
        [0, 0],
        [1, 1],
        [0, 0.5],
        [0.5, 1],
      ]) {
        expectThat(pairsOf(index.raycast([x, y, 5], [0, -0, -1]))).toEqual([[0, 4]]);
      }
      expectThat(index.raycast([1 + 2 ** -23, 0, 5], [0, 0, -1]).count).toBe(0);
    },
    boxes,
  );

  everywhere(
    'hit at 0 from inside',
    (make, expectThat) => {
      const index = make([item([2.5, 0, 0], [0.5, 1, 1]), item([0, 0, 0], 10)]);
      expectThat(pairsOf(index.raycast([0, 0, 0], [1, 0, 0]))).toEqual([
        [1, 0],
        [0, 2],
      ]);
    },
    boxes,
  );

  everywhere('measure in world units, however long the direction', (make, expectThat) => {
    const index = make([item([10, 0])]);
    for (const length of [1e-30, 0.25, 1e18]) {
      expectThat(pairsOf(index.raycast([0, 0], [length, 0], { radius: 1 }))).toEqual([[0, 9]]);
    }
  });

  everywhere(
    'judge a distant graze rightly',
    (make, expectThat) => {
      const index = make([item([100_000, 0.999], 1), item([100_000, -1.001], 1)]);
      expectThat(idsOf(index.raycast([0, 0], [1, 0]))).toEqual([0]);
    },
    { shapes: ['sphere'] },
  );
});

describe('changes', () => {
  everywhere('a NaN item is named, and can be removed', (make, expectThat) => {
    const index = make(row(100));
    index.positions[2 * 50] = NaN;
    expectThat(() => index.update()).toThrow(/\b50\b/);
    index.remove(50);
    index.update();
    expectThat(index.closest([70.1, 0])).toBe(70);
  });

  everywhere('an emptied index takes a new item', (make, expectThat) => {
    const index = make(row(100));
    for (const id of range(100)) index.remove(id);
    index.insert(42);
    expectThat(idsOf(index.nearest([0, 0], 100))).toEqual([42]);
  });

  everywhere('an item removed after an untold move leaves no ghost', (make, expectThat) => {
    const index = make(row(100));
    index.positions.set([9e5, -9e5], 2 * 30);
    expectThat(index.remove(30)).toBe(true);
    expectThat(idsOf(index.withinRadius([0, 0], Infinity))).toEqual(range(100).toSpliced(30, 1));
  });

  everywhere(
    'an item that grows where it stands is found from farther away',
    (make, expectThat) => {
      const index = make(lattice(20, 0.26));
      for (const size of [0.3, 0.45, 0.9, 1.7, 3, 50]) {
        index.radii?.fill(size, 210, 211);
        index.halfSizes?.fill(size, 420, 422);
        index.update(210);
        for (const x of [10 - 0.99 * size, 10 + 0.99 * size]) {
          expectThat(idsOf(index.withinBox([x, 10], [x, 10]))).toContain(210);
        }
      }
    },
    { shapes: ['sphere', 'box'] },
  );

  everywhere('every item can be removed after a split', (make, expectThat, structure) => {
    const index = make(row(9), TAKES_LEAF_SIZE.includes(structure) ? { leafSize: 8 } : {});
    index.clear();
    for (const id of range(9)) index.insert(id);
    expectThat(range(9).filter((id) => index.remove(id))).toEqual(range(9));
    expectThat([index.size, index.closest([0, 0])]).toEqual([0, -1]);
  });

  everywhere('300 unit boxes inserted from left to right are all found', (make, expectThat) => {
    const index = make(row(300, 0.5));
    index.clear();
    for (const id of range(300)) index.insert(id);
    expectThat(times(300, (x) => index.closest([x, 0]))).toEqual(range(300));
  });
});
