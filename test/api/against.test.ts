// `pairs` with `against` and `contacts`.
import { inspect } from 'node:util';
import { load, Pairs } from 'nearfield';
import { describe, expect, it } from 'vitest';
import { ask, judge, query } from '../support/answers.js';
import { everyBuild, released } from '../support/backends.js';
import { built, lattice, row, scene } from '../support/fixtures.js';
import { indexOf, item } from '../support/items.js';
import { cross, partitionsFor, SHAPES, structuresFor } from '../support/matrix.js';
import { Oracle } from '../support/oracle.js';
import { times } from '../support/random.js';

describe('against', () => {
  it.each(Object.keys(released))(
    'pairs every two shapes across two memories, either way round, on %s',
    (backend) => {
      const [few, many] = [scene('lattice', 45, 'xy', 1), scene('lattice', 70, 'xy', 2)];
      const spatial = released[backend];
      for (const shape of SHAPES) {
        const format = { axes: 'xy', shape };
        const index = indexOf(spatial, { ...format, capacity: 600_000 }, few);
        const other = indexOf(spatial, format, []);
        expect(index.positions.buffer === other.positions.buffer).toBe(false);
        for (const { items, otherShape } of cross({ items: [many, many.slice(0, 40)], otherShape: SHAPES })) {
          const against = { format: { axes: 'xy', shape: otherShape }, items };
          const question = query('pairs', [], { against, distance: 0, contacts: true });
          judge(new Oracle(format, few), question)(ask(index, question));
        }
        index.dispose();
      }
    },
  );

  it.each(Object.keys(everyBuild))(
    'sorts pairs whose ids there are far beyond the capacity here, on %s',
    (build) => {
      const here = indexOf(
        everyBuild[build],
        { shape: 'sphere' },
        times(40, () => item([0, 0], 1)),
      );
      const there = everyBuild[build].createIndex({ capacity: 3_000_000, structure: 'brute-force' });
      const ids = [7, 1_234_567, 2_999_999];
      there.build(ids);
      expect([...here.pairs({ against: there })]).toEqual(times(40, (a) => ids.map((b) => [a, b])).flat());
      there.dispose();
    },
  );

  it.each(['auto', ...partitionsFor('xy')])('costs by the smaller index, on %s', (structure) => {
    const tested = (side: number, isAsked: boolean) => {
      const large = built({ structure, shape: 'box' }, lattice(side, 0.3));
      const small = built({ shape: 'sphere' }, row(50, 0.5));
      expect(isAsked ? large.pairs({ against: small }).count : small.pairs({ against: large }).count).toBe(
        50,
      );
      expect(small.stats().tested).toBe(0);
      return large.stats().tested;
    };
    for (const isAsked of [true, false]) expect(tested(200, isAsked)).toBeLessThan(3 * tested(50, isAsked));
  });

  it('counts as the smaller the side with fewer items in its mask', () => {
    const bullets = built(
      { shape: 'sphere' },
      lattice(100, 0.1).map((it, id) => ({ ...it, layers: id < 3 ? 2 : 1 })),
    );
    const walls = built({ shape: 'box', structure: 'bvh' }, lattice(70, 0.3));
    expect([...bullets.pairs({ against: walls, between: [2, 1] }).ids]).toEqual([0, 0, 1, 1, 2, 2]);
    expect(walls.stats().tested).toBeLessThan(200);
  });

  it.each(structuresFor('xy'))('is not harmed by garbage that awaits an update, on %s', (structure) => {
    const here = built({ structure, shape: 'oriented-box' }, row(60, 0.25));
    for (const [i, garbage] of [NaN, Infinity, -3e38, 0, -7].entries()) {
      const there = built({ shape: 'oriented-box' }, row(9, 0.25));
      for (const array of [there.positions, there.halfSizes, there.rotations].slice(i % 3))
        array.fill(garbage, 0, 2);
      const pairs = [...here.pairs({ against: there, contacts: true })];
      expect(pairs.filter(([, b]) => b > 0)).toEqual(times(8, (id) => [id + 1, id + 1]));
    }
  });

  it('refuses what is not another live index of the same load and axes', async () => {
    const index = built({}, row(3));
    const disposed = built({ shape: 'box' }, row(3));
    disposed.dispose();
    const out = new Pairs();
    for (const [options, message] of [
      [{ against: {} }, /against must be an index, but is/],
      [{ against: null }, /against must be an index, but is null/],
      [{ against: index }, /against must be another index/],
      [{ against: disposed }, /against.*disposed/],
      [{ against: built({ axes: 'xz', shape: 'box' }, []) }, /axes of against must be 'xy'.*but is 'xz'/],
      [{ against: (await load()).createIndex({ capacity: 1, shape: 'box' }) }, /same load/],
      [{ against: built({}, []) }, /distance must be given/],
      [{ distance: 1, contacts: 1 }, /contacts must be true or false, but is 1/],
    ]) {
      expect(index.pairs({ distance: 1, contacts: true, out }).count).toBe(2);
      expect(() => index.pairs({ ...options, out })).toThrow(message);
      expect(out.toJSON()).toEqual({ count: 0, ids: [] });
    }
  });

  it('sees a getter dispose of the other index, and debug sees its forgotten update', async () => {
    const spatial = await load({ debug: true });
    const [here, there] = times(2, () => indexOf(spatial, { shape: 'sphere' }, row(2)));
    there.radii[1] = 3;
    expect(() => here.pairs({ against: there })).toThrow(/radius of item 1/);
    const options = {
      against: there,
      get sorted() {
        return there.dispose();
      },
    };
    expect(() => here.pairs(options)).toThrow(/disposed/);
  });
});

describe('contacts', () => {
  const diamond = { ...item([0, 0], 5), rotation: [3, 4] };

  it.each([
    ['spheres that overlap', ['sphere', item([0, 0], 4)], ['sphere', item([3, 4], 2)], [0.6, 0.8], 1],
    ['points with a gap', ['point', item([0, 0])], ['point', item([0, -2])], [0, -1], -2],
    ['spheres in one place', ['sphere', item([1, 1], 1)], ['sphere', item([1, 1], 2)], [-1, 0], 3],
    ['boxes, on the shallower axis', ['box', item([0, 0], 2)], ['box', item([1, -2.5], 1)], [0, -1], 0.5],
    ['boxes with a gap at a corner', ['box', item([0, 0], 1)], ['box', item([5, 6], 1)], [0.6, 0.8], -5],
    ['a sphere inside a box', ['sphere', item([1.5, 0], 1)], ['box', item([0, 0], 2)], [-1, 0], 1.5],
    ['a turned box and a sphere', ['oriented-box', diamond], ['sphere', item([3.6, 4.8], 3)], [0.6, 0.8], 2],
    ['a point in a turned box', ['point', item([-2.4, 1.8])], ['oriented-box', diamond], [0.8, -0.6], 2],
  ])('part %s', (_, [shapeA, a], [shapeB, b], normal, depth) => {
    const against = built({ shape: shapeB }, [b]);
    const pairs = built({ shape: shapeA }, [a]).pairs({ against, distance: 9, contacts: true });
    const expected = [...normal, depth].map((x) => expect.closeTo(x, 5));
    expect([pairs.normal(0), pairs.normal(1), pairs.depth(0)]).toEqual(expected);
  });

  it("have a y of 0 on 'xz', show in the result, and are gone unless asked for", () => {
    const index = built({ shape: 'sphere', axes: 'xz' }, [item([0, 0], 2), item([0, 3], 2)]);
    const out = index.pairs({ contacts: true });
    expect(out.toJSON()).toEqual({ count: 1, ids: [0, 1], normals: [0, 0, 1], depths: [1] });
    expect(inspect(out)).toMatch(/depths/);
    index.pairs({ out });
    expect([out.normals.length, out.depths.length]).toEqual([0, 0]);
    expect(() => out.depth(0)).toThrow(RangeError);
  });
});
