// Oriented boxes and `withinOrientedBox`: cases with known answers, changes, and bad input.
import { load } from 'nearfield';
import { describe, expect, it } from 'vitest';
import { released } from '../support/backends.js';
import { built, idsOf, lattice } from '../support/fixtures.js';
import { item } from '../support/items.js';
import { partitionsFor, structuresFor } from '../support/matrix.js';
import { range, times } from '../support/random.js';

const shape = 'oriented-box';
const turned = (centre, halfSize, rotation) => ({ ...item(centre, halfSize), rotation });
const wall = ([ax, ay], [bx, by]) =>
  turned([(ax + bx) / 2, (ay + by) / 2], [Math.hypot(bx - ax, by - ay) / 2, 0], [bx - ax, by - ay]);

describe.each(structuresFor('xy'))('a diagonal wall in %s', (structure) => {
  const create = () => built({ structure, shape }, [wall([0, 0], [10, 10]), wall([0, 50], [10, 50])]);

  it('is judged itself, and not by its bounds', () => {
    const index = create();
    expect(index.nearest([8, 2], 1).distance(0)).toBeCloseTo(3 * Math.SQRT2, 5);
    expect(index.withinRadius([8, 2], 4).count).toBe(0);
    expect(idsOf(index.withinBox([6, -Infinity], [Infinity, 5]))).toEqual([]);
    expect(idsOf(index.withinBox([6, -Infinity], [Infinity, 6.1]))).toEqual([0]);
    expect(idsOf(index.withinPlanes([1, -1, 0, -1]))).toEqual([]);
    expect(idsOf(index.withinOrientedBox([6, 4], [9, 1], [1, 1]))).toEqual([]);
    expect(idsOf(index.withinOrientedBox([6, 4], [9, 1], [-1, 1]))).toEqual([0]);
    expect(index.raycast([8, 0], [0, 1]).distance(0)).toBeCloseTo(8, 5);
    expect(index.raycast([1, 0], [1, 1]).count).toBe(0);
  });

  it('follows an update that only turns it, even within the same bounds', () => {
    const index = create();
    index.rotations.set([-1, 1]);
    index.update(0);
    expect(idsOf(index.withinRadius([9, 1], 0.1))).toEqual([0]);
    index.rotations.set([0, 1, 0, 1]);
    index.update();
    expect(idsOf(index.withinBox([4, 11], [6, 46]))).toEqual([0, 1]);
  });
});

describe('rotations', () => {
  it.each([
    ['xy', [1, 0]],
    ['xz', [1, 0]],
    ['xyz', [0, 0, 0, 1]],
  ])('on %s start as no turn, and are kept by reserve', (axes, none) => {
    const index = released.simd.createIndex({ capacity: 2, shape, axes });
    index.rotations[1] = 5;
    index.reserve(3);
    expect([...index.rotations]).toEqual([...none.with(1, 5), ...none, ...none]);
  });

  it("on 'xz' turn x toward z", () => {
    const index = built({ shape, axes: 'xz' }, [wall([0, 0], [3, 4])]);
    expect(index.nearest({ x: 3, y: 99, z: 4 }, 1).distance(0)).toBeCloseTo(0, 5);
    expect(index.withinOrientedBox([0, 0, 4], [9, 0, 1], { x: 3, z: 4 }).count).toBe(0);
  });

  describe.each(structuresFor('xy'))('in %s', (structure) => {
    it.each([[[0, -0]], [[NaN, 1]], [[1, Infinity]]])('may not be %j, and nothing is lost', (rotation) => {
      const index = built({ structure, shape }, lattice(5, 0.5));
      index.rotations.set(rotation, 14);
      const message = new RegExp(
        `rotation of item 7 must be finite and not zero, but is \\[${rotation[0]}, `,
      );
      for (const args of [
        ['update'],
        ['update', 7],
        ['insert', 7],
        ['build', 9],
        ['buildFrom', times(16, () => 1)],
      ])
        expect(() => index[args[0]](...args.slice(1))).toThrow(message);
      index.rotations.set([0, 1], 14);
      index.update(7);
      expect(index.pairs().count).toBe(72);
    });
  });

  it('that await an update are found by debug', async () => {
    const index = (await load({ debug: true })).createIndex({ capacity: 1, shape });
    index.build(1);
    index.rotations[1] = 1;
    expect(() => index.closest([0, 0])).toThrow(/the rotation of item 0 is 1, but was 0/);
  });
});

describe('between oriented boxes', () => {
  const index = built({ shape }, lattice(2, 0.5));

  it('those that touch are paired, and all have neighbours', () => {
    expect(index.pairs({ distance: 0 }).count).toBe(6);
    expect([...index.neighbors(1).distances]).toEqual([0, 0, 0, 0]);
  });

  it('setBox is refused', () => {
    expect(() => index.setBox(0, [0, 0], [1, 1])).toThrow(/shape must be 'box' for setBox, but is '/);
  });
});

describe('withinOrientedBox', () => {
  const [flat, solid] = [built({}, lattice(9)), built({ axes: 'xyz' }, [item([0, 0, 0])])];

  it('has inclusive borders, and takes a rotation of any length', () => {
    for (const length of [1, 1e-300, 1e300]) {
      expect(idsOf(flat.withinOrientedBox([1, 1], [1, 0], [0, length]))).toEqual([1, 10, 19]);
      expect(idsOf(flat.withinOrientedBox([4, 4], [9, 0], [length, length]))).toEqual(
        range(9).map((i) => 10 * i),
      );
    }
  });

  it.each(partitionsFor('xy'))('costs by a thin box and not by its bounds, on %s', (structure) => {
    const index = built({ structure }, lattice(200));
    expect(index.withinOrientedBox([100, 100], [200, 0.1], [1, 1]).count).toBe(200);
    expect(index.stats().tested).toBeLessThan(200 ** 2 / 8);
  });

  it.each([
    [
      flat,
      [
        [0, NaN],
        [1, 1],
        [1, 0],
      ],
      /center\.y/,
    ],
    [
      flat,
      [
        [0, 0],
        [1, -1],
        [1, 0],
      ],
      /halfSize\.y must be from 0.*-1/,
    ],
    [flat, [[0, 0], 1, [1, 0]], /halfSize must be/],
    [
      flat,
      [
        [0, 0],
        [1, 1],
        [0, 0],
      ],
      /rotation must be finite and not zero.*\[0, 0\]/,
    ],
    [
      flat,
      [
        [0, 0],
        [1, 1],
        [NaN, 1],
      ],
      /rotation must be finite/,
    ],
    [flat, [[0, 0], [1, 1], 0.5], /rotation must be.*\[cos, sin\].*0\.5/],
    [flat, [[0, 0], [1, 1], { x: 1, y: 0, z: 0, w: 1 }], /rotation must be a direction/],
    [
      solid,
      [
        [0, 0, 0],
        [1, 1, 1],
        [1, 0, 0],
      ],
      /rotation must be a quaternion/,
    ],
    [solid, [[0, 0, 0], [1, 1, 1], { x: 1, y: 0, z: 0 }], /rotation must be a quaternion/],
    [
      solid,
      [
        [0, 0, 0],
        [1, 1, 1],
        [0, 0, 0, 0],
      ],
      /rotation must be finite and not zero/,
    ],
  ])('refuses bad arguments: %#', (index, args, message) => {
    expect(() => index.withinOrientedBox(...args)).toThrow(message);
  });
});
