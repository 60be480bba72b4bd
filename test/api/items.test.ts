import { describe, expect, it } from 'vitest';
import { released } from '../support/backends.js';
import { built, idsOf, row } from '../support/fixtures.js';
import { indexOf, item, widthOf } from '../support/items.js';
import { AXES, BACKENDS, cross, structuresFor } from '../support/matrix.js';
import { range, times } from '../support/random.js';

const create = (options: object) => released.simd.createIndex({ capacity: 5, ...options });

describe('a new index', () => {
  it.each(AXES)('in %s has zeroed arrays of exactly the stated lengths, and every layer 1', (axes) => {
    const floats = new Float32Array(5 * widthOf(axes));
    expect(create({ axes })).toMatchObject({ size: 0, capacity: 5, positions: floats });
    expect(create({ axes, shape: 'box' }).halfSizes).toEqual(floats);
    expect(create({ axes, shape: 'sphere' }).radii).toEqual(new Float32Array(5));
    expect(create({ axes, stride: 16, offset: 12 }).positions).toEqual(new Float32Array(80));
    expect(create({ axes }).layers).toEqual(new Uint32Array(5).fill(1));
  });

  it('has only the arrays of its shape and layout', () => {
    const { radii, halfSizes, columns } = create({});
    expect([radii, halfSizes, columns]).toEqual([undefined, undefined, undefined]);
  });

  it("is in 'xy', or in 'xyz' if it is an octree", () => {
    expect(create({}).positions).toHaveLength(10);
    expect(create({ structure: 'octree' }).positions).toHaveLength(15);
  });

  it.each(AXES)('in planar %s has columns that are views of `positions`', (axes) => {
    const { positions, columns } = create({ axes, layout: 'planar' });
    positions.set(range(positions.length));
    expect([...columns.x, ...columns.y, ...(columns.z ?? [])]).toEqual(range(5 * widthOf(axes)));
  });
});

describe.each(cross({ structure: structuresFor('xy'), backend: BACKENDS }))(
  '$structure on $backend',
  (variant) => {
    const make = (items, options = {}) =>
      indexOf(released[variant.backend], { structure: variant.structure, ...options }, items);
    const everything = (index) => idsOf(index.withinRadius([0, 0], Infinity));

    it('works with a capacity of 0, and grows from it', () => {
      const index = make([]);
      index.update();
      expect([index.closest([0, 0]), index.pairs({ distance: 1 }).count, index.neighbors(1).count]).toEqual([
        -1, 0, 0,
      ]);
      index.reserve(2);
      index.insert(1);
      expect(everything(index)).toEqual([1]);
    });

    it('holds exactly what the last build gave it', () => {
      const index = make(row(10));
      index.build(3);
      expect(everything(index)).toEqual([0, 1, 2]);
      index.build(new Int16Array([9, 4, 7]));
      expect(index.ids()).toEqual(new Uint32Array([4, 7, 9]));
      index.build(index.ids());
      expect(everything(index)).toEqual([4, 7, 9]);
      index.build([]);
      expect(index.size).toBe(0);
    });

    it('builds from points, whatever its layout, and touches no other float', () => {
      const strided = make([], { capacity: 3, stride: 4, offset: 1 });
      strided.positions.fill(NaN);
      strided.buildFrom(new Float64Array([1, 2, 3, 4]));
      strided.update();
      expect([...strided.positions]).toEqual([NaN, 1, 2, NaN, NaN, 3, 4, NaN, NaN, NaN, NaN, NaN]);
      const planar = make([], { capacity: 3, layout: 'planar' });
      planar.buildFrom([1, 2, 3, 4]);
      expect([...planar.positions]).toEqual([1, 3, 0, 2, 4, 0]);
      expect([strided.closest([3, 4]), planar.closest([3, 4]), planar.size]).toEqual([1, 1, 2]);
    });

    it('builds from its own positions', () => {
      const index = make(row(6));
      index.buildFrom(index.positions.subarray(4));
      expect([index.size, index.closest([2, 0])]).toEqual([4, 0]);
    });

    it('sets the layers on insert, and updates an id that is already present', () => {
      const index = make(row(3));
      index.positions[0] = 50;
      index.insert(0, 1 << 31);
      expect([index.size, index.layers[0]]).toEqual([3, 0x8000_0000]);
      expect([...index.nearest([50, 0], 3, { mask: ~1 }).distances]).toEqual([0]);
    });

    it('removes without touching the arrays, and says whether the id was there', () => {
      const index = make([item([1, 2], 3, 4)], { shape: 'sphere' });
      expect([index.remove(0), index.remove(0), index.has(0)]).toEqual([true, false, false]);
      expect([...index.positions, ...index.radii, ...index.layers]).toEqual([1, 2, 3, 4]);
    });

    it('has no id out of range', () => {
      const index = make(row(3));
      expect([-1, 0, 0.5, 2, 3, 2 ** 32, Infinity].filter((id) => index.has(id))).toEqual([0, 2]);
    });

    it('clears the items and keeps the arrays', () => {
      const index = make(row(3));
      index.clear();
      expect([index.size, everything(index), index.cellAt([0, 0])?.count ?? 0]).toEqual([0, [], 0]);
      index.insert(2);
      expect(index.nearest([0, 0], 5).distance(0)).toBe(2);
    });

    it('removes in any order, at every size up to 70', () => {
      const orders = [
        (ids) => ids,
        (ids) => ids.toReversed(),
        (ids) => ids.toSorted((a, b) => (a % 5) - (b % 5)),
      ];
      const index = make(row(70));
      for (const [size, order] of range(71).flatMap((size) => orders.map((order) => [size, order]))) {
        index.build(size);
        const ids = order(range(size));
        const remaining = ids.map((id) => index.remove(id) && index.withinBox([0, 0], [70, 0]).count);
        expect(remaining).toEqual(range(size).reverse());
      }
    });
  },
);

describe('a point', () => {
  const items = [item([1, 9]), item([1, 2]), item([1, 3])];

  it.each([
    ['xy', { x: 1, y: 2 }, 1],
    ['xy', { x: 1, y: 2, z: 3 }, 1],
    ['xy', [1, 2, 3], 1],
    ['xy', new Float32Array([1, 3]), 2],
    ['xz', { x: 1, z: 3 }, 2],
    ['xz', { x: 1, y: 9, z: 2, length: () => 3 }, 1],
    ['xz', [1, 3], 2],
    ['xz', new Int32Array([1, 9, 3]), 2],
  ])('in %s may be %j', (axes, point, id) => {
    expect(built({ axes }, items).closest(point, { maxDistance: 0 })).toBe(id);
  });

  it('may come from the `positions` of a packed index, for nearestEach', () => {
    const index = built({}, row(4));
    expect(idsOf(index.nearestEach(built({}, items).positions, 1))).toEqual([1, 1, 1]);
    expect(idsOf(index.nearestEach(index.positions, 1))).toEqual(range(4));
  });
});

describe.each(structuresFor('xy'))('a filter on %s', (structure) => {
  const index = built(
    { structure },
    times(3000, (i) => item([i, 0], 0, i % 2 ? 1 : 2)),
  );

  it.each([
    ['nearest', (options) => idsOf(index.nearest([0, 0], 3, options))],
    ['closest', (options) => [index.closest([0, 0], options), 1501, 2501]],
    ['withinRadius', (options) => idsOf(index.withinRadius([0, 0], 1e4, { ...options, limit: 3 }))],
    ['withinBox', (options) => idsOf(index.withinBox([0, 0], [1e4, 0], { ...options, limit: 3 }))],
    ['withinPlanes', (options) => idsOf(index.withinPlanes([1, 0, 0, 0], options))],
    ['raycast', (options) => idsOf(index.raycast([0, 0], [1, 0], { ...options, radius: 0.1, limit: 3 }))],
  ])('is asked by %s at most once an id, and never about a hidden one', (_, run) => {
    const asked = [];
    const filter = (id) => asked.push(id) && id % 1000 === 501;
    expect(run({ filter, mask: 1, exclude: 7 })).toEqual([501, 1501, 2501]);
    expect(new Set(asked).size).toBe(asked.length);
    expect(asked.filter((id) => id % 2 === 0 || id === 7)).toEqual([]);
  });
});
