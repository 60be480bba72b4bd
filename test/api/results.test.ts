import { Hits, Neighborhoods, Pairs } from 'nearfield';
import { describe, expect, it } from 'vitest';
import { rowsOf } from '../support/answers.js';
import { released } from '../support/backends.js';
import { idsOf, row } from '../support/fixtures.js';
import { indexOf } from '../support/items.js';
import { BACKENDS } from '../support/matrix.js';
import { range, times } from '../support/random.js';

describe.each(BACKENDS)('results on %s', (backend) => {
  const index = indexOf(released[backend], {}, row(5000));

  it('Hits has arrays of exactly `count`, accessors, and iterates over ids', () => {
    const hits = index.nearest([2.25, 0], 3);
    expect(hits).toBeInstanceOf(Hits);
    expect(hits.count).toBe(3);
    expect(hits.ids).toEqual(new Uint32Array([2, 3, 1]));
    expect(hits.distances).toEqual(new Float32Array([0.25, 0.75, 1.25]));
    expect([hits.id(1), hits.distance(1)]).toEqual([3, 0.75]);
    expect([...hits]).toEqual([2, 3, 1]);
  });

  it('Hits has no distances after withinBox and withinPlanes, even if it had before', () => {
    const out = index.nearest([0, 0], 10);
    expect(index.withinBox([1, 0], [2, 0], { out }).distances).toHaveLength(0);
    expect(index.withinRadius([0, 0], 1, { out }).distances).toHaveLength(2);
    expect(index.withinPlanes([-1, 0, 0, 1], { out }).distances).toHaveLength(0);
    expect(idsOf(out)).toEqual([0, 1]);
  });

  it('Pairs holds two ids a pair', () => {
    const pairs = index.pairs({ distance: 1 });
    expect(pairs).toBeInstanceOf(Pairs);
    expect([pairs.count, pairs.ids.length]).toEqual([4999, 9998]);
    expect(pairs.ids.slice(0, 4)).toEqual(new Uint32Array([0, 1, 1, 2]));
    expect([pairs.a(7), pairs.b(7)]).toEqual([7, 8]);
  });

  it('Neighborhoods has a row for each id up to the highest, empty for the absent', () => {
    const sparse = indexOf(released[backend], {}, row(9));
    sparse.build([1, 2, 5]);
    const rows = sparse.neighbors(2);
    expect(rows).toBeInstanceOf(Neighborhoods);
    expect(rows.count).toBe(6);
    expect(rows.offsets).toEqual(new Uint32Array([0, 0, 2, 4, 4, 4, 6]));
    expect(rowsOf(rows)).toEqual([[], [2, 5], [1, 5], [], [], [2, 1]]);
    expect(rows.distances).toEqual(new Float32Array([1, 4, 1, 3, 3, 4]));
  });

  describe.each([
    ['nearest', Hits, (n, options?) => index.nearest([-1, 0], n, options)],
    ['withinRadius', Hits, (n, options?) => index.withinRadius([-1, 0], n, options)],
    ['withinBox', Hits, (n, options?) => index.withinBox([-1, 0], [n - 1, 0], options)],
    ['withinPlanes', Hits, (n, options?) => index.withinPlanes([-1, 0, 0, n - 1], options)],
    [
      'raycast',
      Hits,
      (n, options?) => index.raycast([-1, 0], [1, 0], { radius: 0, maxDistance: n, ...options }),
    ],
    ['pairs', Pairs, (n, options?) => index.pairs({ distance: Math.ceil(n / 200), ...options })],
    ['neighbors', Neighborhoods, (n, options?) => index.neighbors(Math.ceil(n / 200), options)],
    ['nearestEach', Neighborhoods, (n, options?) => index.nearestEach([-1, 0, 9, 9], n, options)],
  ])('of %s', (_, Result, run) => {
    const contents = ({ count, ids, distances, offsets }) => `${count}; ${ids}; ${distances}; ${offsets}`;

    it('fill and return `out`, which grows and shrinks to fit', () => {
      const out = new Result();
      expect([out.count, out.ids.length]).toEqual([0, 0]);
      for (const n of [3, 4000, 0, 5, 5]) {
        expect(run(n, { out })).toBe(out);
        expect(contents(out)).toBe(contents(run(n)));
      }
    });

    it('belong to the caller: later calls leave them alone', () => {
      const kept = run(20);
      const before = contents(run(20));
      run(700);
      index.update();
      index.nearest([4000, 0], 50);
      expect(contents(kept)).toBe(before);
      expect(kept.ids.buffer).not.toBe(index.positions.buffer);
    });

    it('are left empty by a call that throws', () => {
      const out = run(20);
      expect(() => run(20, { out, mask: NaN })).toThrow(/mask/);
      expect([out.count, out.ids.length, out.distances?.length ?? 0]).toEqual([0, 0, 0]);
    });
  });

  it('are never cut short, however much larger than the index they are', () => {
    const small = indexOf(released[backend], {}, row(600));
    const pairs = small.pairs({ distance: Infinity });
    expect(pairs.count).toBe((600 * 599) / 2);
    expect(pairs.ids.join()).toBe(
      range(600)
        .flatMap((a) =>
          range(600)
            .slice(a + 1)
            .flatMap((b) => [a, b]),
        )
        .join(),
    );
    expect(rowsOf(small.neighbors(Infinity)).at(-1)).toEqual(range(599).reverse());
    expect(
      small.nearestEach(
        times(100_000, (i) => i % 7),
        2,
      ).ids,
    ).toHaveLength(100_000);
  });

  it('outlive the index', () => {
    const shortLived = indexOf(released[backend], {}, row(5));
    const [hits, ids] = [shortLived.nearest([9, 0], 2), shortLived.ids()];
    shortLived.dispose();
    indexOf(released[backend], {}, row(5)).nearest([0, 0], 5);
    expect([idsOf(hits), [...ids]]).toEqual([[4, 3], range(5)]);
  });
});
