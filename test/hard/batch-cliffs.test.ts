// Whole-world calls that could cost far more than a control. Cost is counted in items tested.
import { describe, expect, it } from 'vitest';
import { released } from '../support/backends.js';
import { built, lattice } from '../support/fixtures.js';
import { item } from '../support/items.js';
import { Random, times } from '../support/random.js';

const SIDE = 450;

function scatter(count, size = 0.5, side = SIDE) {
  const random = new Random(7);
  return times(count, () => item([random.real(0, side), random.real(0, side)], size));
}

function walls(list) {
  const index = released.simd.createIndex({ capacity: list.length, shape: 'oriented-box' });
  list.forEach(([x, y, length, angle], id) => {
    index.positions.set([x, y], 2 * id);
    index.halfSizes.set([length / 2, 0.05], 2 * id);
    index.rotations.set([Math.cos(angle), Math.sin(angle)], 2 * id);
  });
  index.build(list.length);
  return index;
}

describe('neighborSums', () => {
  function costOf(items, options = {}) {
    const index = built({ shape: 'sphere' }, items);
    times(3, () => index.neighborSums({ distance: 2, ...options }));
    return index.stats().tested;
  }

  it.each([undefined, -1e4, 1e7, 1e9])('costs little more with a few on no layer, parked at %d', (place) => {
    const living = scatter(20_000);
    const dead = (it) => ({ ...it, layers: 0, centre: place ? [place, place] : it.centre });
    const someDead = living.map((it, id) => (id % 30 ? it : dead(it)));
    expect(costOf(someDead)).toBeLessThan(1.3 * costOf(living));
  });

  it('costs no more under two masks of which one takes in the other', () => {
    expect(costOf(scatter(20_000), { between: [3, 3], mask: 1 })).toBe(costOf(scatter(20_000)));
  });
});

describe('against', () => {
  const costOf = (here, there) => {
    const { count } = here.pairs({ against: there });
    return { count, tested: here.stats().tested + there.stats().tested };
  };

  it.each([0, 1000])(
    'has long turned walls ask, though they are the more, of points from id %d',
    (firstId) => {
      const random = new Random(3);
      const list = scatter(4000).map(({ centre }) => [...centre, 200, random.real(0, 7)]);
      const [fewer, more] = [3999, 4001].map((count) => {
        const points = built({}, scatter(firstId + count, 0));
        points.build(times(count, (i) => firstId + i));
        return costOf(points, walls(list));
      });
      expect(fewer.count).toBeGreaterThan(3999);
      expect(fewer.tested).toBeLessThan(1.5 * more.tested);
    },
  );

  it('costs no more for long diagonal walls than for their pieces', () => {
    const [whole, cut] = [1, 20].map((pieces) => {
      const along = (piece) => ((piece + 0.5) / pieces) * 200;
      const line = (x) =>
        times(pieces, (piece) => [x + along(piece), along(piece), (200 * Math.SQRT2) / pieces, Math.PI / 4]);
      return costOf(built({ shape: 'sphere' }, scatter(20_000)), walls(times(200, line).flat()));
    });
    expect(whole.count).toBeGreaterThan(1000);
    expect(whole.tested).toBeLessThan(3 * cut.tested);
  });
});

describe('pairs', () => {
  const random = new Random(5);
  const heap = (count, side) =>
    scatter(count, 0, side).map(({ centre }) => [...centre, 4, random.real(0, 7)]);

  it.each([0, 6])('refuses a heap of oriented boxes, %d wide, from a sample', (side) => {
    const index = walls(heap(60_000, side));
    expect(() => index.pairs()).toThrow(/67,108,864 pairs/);
    expect(index.stats().tested).toBeLessThan(100 * 60_000);
  });

  it.each(['grid', 'quadtree', 'bvh'])('finds every pair after the sample, on %s', (structure) => {
    const touching = built({ shape: 'sphere', structure }, lattice(160, 0.5)).pairs({ sorted: false });
    expect(touching.count).toBe(2 * 160 * 159);
  });

  it('costs no more right after one call with a far distance', () => {
    const [after, control] = [40, 0].map((distance) => {
      const index = built({ shape: 'sphere' }, scatter(20_000, 0.5, 2 * SIDE));
      for (const options of [{ distance }, {}, {}]) index.pairs({ ...options, sorted: false });
      return index.stats();
    });
    expect(after).toMatchObject({ structure: control.structure, tested: control.tested });
  });

  it('takes neither a few huge items nor a masked heap for one', () => {
    const items = scatter(40_000, 0.1).map((it, id) => (id % 1000 ? it : item(it.centre, 1000)));
    expect(built({ shape: 'sphere' }, items).pairs({ sorted: false }).count).toBeGreaterThan(39 * 40_000);

    const index = walls(heap(60_000, 0));
    index.layers.fill(2, 0, 3);
    index.update();
    expect(index.pairs({ mask: 2 }).count).toBe(3);
  });
});
