import { describe, expect, it } from 'vitest';
import { released } from '../support/backends.js';
import { idsOf, row } from '../support/fixtures.js';
import { indexOf } from '../support/items.js';
import { BACKENDS, structuresFor } from '../support/matrix.js';
import { range, times } from '../support/random.js';

describe.each(BACKENDS)('the arrays on %s', (backend) => {
  const spatial = released[backend];

  it.each(structuresFor('xy'))(
    'stay valid through everything else that %s and its neighbours do',
    (structure) => {
      const index = indexOf(spatial, { structure, shape: 'sphere' }, row(500));
      const { positions, radii, layers } = index;

      const others = [10, 3000, 400_000].map((capacity) => spatial.createIndex({ capacity, structure }));
      others[0].reserve(50_000);
      for (const other of others) other.dispose();
      index.pairs({ distance: Infinity });
      index.neighbors(100);
      index.clear();
      index.build(500);

      [positions[14], radii[7], layers[7]] = [-90, 2, 8];
      index.update();
      expect(index.nearest([-100, 0], 1, { mask: 8 }).distance(0)).toBe(8);
      expect(index.positions).toBe(positions);
      expect(index.radii).toBe(radii);
      expect(index.layers).toBe(layers);
    },
  );

  it.each([{}, { layout: 'planar' }, { stride: 5, offset: 2 }])(
    'are new after reserve, with %o',
    (layout) => {
      const index = indexOf(spatial, { shape: 'box', structure: 'bvh', ...layout }, row(6, 0.25));
      index.remove(4);
      index.layers[4] = 9;
      const old = [index.positions, index.halfSizes, index.layers];
      index.reserve(1000);

      expect(index).toMatchObject({ capacity: 1000, size: 5 });
      expect([...index.layers.subarray(3, 8)]).toEqual([1, 9, 1, 1, 1]);
      expect([...index.halfSizes.subarray(10, 14)]).toEqual([0.25, 0.25, 0, 0]);
      expect(index.columns?.y.length ?? 1000).toBe(1000);

      const newcomers = times(8, () =>
        indexOf(spatial, { shape: 'box', structure: 'bvh', ...layout }, row(6)),
      );
      for (const array of old) array.fill(NaN);
      expect(() => index.insert(4)).toThrow(/reserve/);
      index.insert(4);
      expect(() => index.update()).toThrow(/reserve/);
      for (const each of [index, ...newcomers]) {
        each.update();
        expect(idsOf(each.nearest([9, 0], 9))).toEqual([5, 4, 3, 2, 1, 0]);
      }
    },
  );

  it('keep the floats between items through reserve', () => {
    const index = spatial.createIndex({ capacity: 2, stride: 4, offset: 1 });
    index.positions.set(range(8));
    index.reserve(3);
    expect([...index.positions]).toEqual([...range(8), 0, 0, 0, 0]);
  });

  it.each(structuresFor('xy'))('of a %s survive reserve with an unread NaN in them', (structure) => {
    const index = indexOf(spatial, { structure }, row(100));
    index.positions[20] = NaN;
    index.reserve(200);
    expect([index.size, index.positions[20], index.closest([70.1, 0])]).toEqual([100, NaN, 70]);
  });

  it('never shrink', () => {
    const index = indexOf(spatial, {}, row(10));
    index.reserve(4);
    expect([index.capacity, index.size]).toEqual([10, 10]);
  });

  it('start out clear in memory that other indexes have used', () => {
    for (const capacity of range(60).map((i) => 2000 - 33 * i)) {
      const index = spatial.createIndex({ capacity, shape: 'sphere', structure: 'bvh' });
      expect(new Set([...index.positions, ...index.radii])).toEqual(new Set([0]));
      expect(new Set(index.layers)).toEqual(new Set([1]));
      expect([index.size, index.has(3), index.closest([5, 5])]).toEqual([0, false, -1]);
      for (const array of [index.positions, index.radii, index.layers]) array.fill(5);
      index.build(capacity);
      index.dispose();
    }
  });

  it('of 2,000 small indexes share a few memories and do not overlap', () => {
    const indexes = times(2000, () => spatial.createIndex({ capacity: 20 }));
    indexes.forEach((index, i) => index.buildFrom([i, 0]));
    expect(indexes.map((index) => index.nearest([0, 0], 2).distance(0))).toEqual(range(2000));
    // Chromium allows a page about 120 memories.
    expect(new Set(indexes.map((index) => index.positions.buffer)).size).toBeLessThan(30);
  });
});
