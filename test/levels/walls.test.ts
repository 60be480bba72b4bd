import { Hits } from 'nearfield';
import { describe, expect, it } from 'vitest';
import { everyBuild, released } from '../support/backends.js';
import { structuresFor } from '../support/matrix.js';
import { Random, times } from '../support/random.js';

const { simd: spatial } = released;
const SQUARE = [0, 0, 4, 0, 4, 4, 0, 4];
const pointsOf = (flat) => times(flat.length / 2, (i) => flat.slice(2 * i, 2 * i + 2));
const wallsOf = (index) => Array.from(index.ids(), (id) => [...index.vertices.subarray(4 * id, 4 * id + 4)]);

describe('createWalls', () => {
  it.each([
    ['flat numbers', SQUARE],
    ['doubles', Float64Array.from(SQUARE)],
    ['small integers', Int8Array.from(SQUARE)],
    ['arrays', pointsOf(SQUARE)],
    ['objects', pointsOf(SQUARE).map(([x, y]) => ({ x, y }))],
    ['points with a z', pointsOf(SQUARE).map(([x, y]) => [x, y, 9])],
    ['a ring that ends at its start', [...SQUARE, 0, 0]],
    ['repeated vertices', [0, 0, 0, 0, 4, 0, 4, 1e-50, 4, 4, 0, 4, 0, 4, 0, 0, 0, 0]],
  ])('makes the same walls of %s', (_, line) => {
    expect(wallsOf(spatial.createWalls([line], { closed: true }))).toEqual([
      [0, 0, 4, 0],
      [4, 0, 4, 4],
      [4, 4, 0, 4],
      [0, 4, 0, 0],
    ]);
  });

  it('numbers a wall by its first vertex, and knows its line after a save or growth', () => {
    const walls = spatial.createWalls(
      [
        [0, 0, 1, 0, 1, 0, 2, 0],
        [5, 5, 5, 5],
        [...SQUARE, 0, 0],
      ],
      { radius: 0.5 },
    );
    const restored = spatial.restore(walls.save());
    walls.reserve(5000);
    for (const index of [walls, restored]) {
      expect([...index.ids()]).toEqual([0, 2, 6, 7, 8, 9]);
      expect(Array.from(index.ids(), (id) => index.lineOf(id))).toEqual([0, 0, 2, 2, 2, 2]);
      expect(index.nearest([2, 7], 1).toJSON()).toEqual({ count: 1, ids: [8], distances: [2.5] });
      expect([...index.enclosing([1, 1])]).toEqual([2]);
      expect(index.positions).toBeUndefined();
    }
    expect(walls.lineOf(4000)).toBe(-1);
    expect(() => walls.lineOf(5000)).toThrow(/id must be an integer from 0 to 4999/);
  });

  it('takes other axes, a structure, and no lines at all', () => {
    const flat = spatial.createWalls([[0, NaN, 0, 0, 7, 0, 4, 1, 3]], { axes: 'xz', structure: 'bvh' });
    expect([flat.structure, ...flat.ids(), flat.nearest({ x: 8, z: 6 }, 1).distance(0)]).toEqual([
      'bvh',
      1,
      5,
    ]);
    expect(
      spatial
        .createWalls(
          [
            [
              [0, 0, 0],
              [0, 0, 9],
            ],
          ],
          { axes: 'xyz' },
        )
        .nearest([3, 4, 5], 1)
        .distance(0),
    ).toBe(5);
    expect(spatial.createWalls([]).slide([0, 0], [1, 2], { radius: 1 }).toJSON().positions).toEqual([1, 2]);
  });

  it.each([
    [[SQUARE], /lines\[0\] must be a list of points or of numbers, but is 0\. .*wrap it in a list/],
    [[pointsOf(SQUARE)], /lines\[0\] must have at least two vertices, but is \[0, 0\]\. .*wrap it in a list/],
    [[[{ x: 0, y: 0 }]], /lines\[0\] must be a list.*wrap it in a list/],
    [[[[pointsOf(SQUARE)]]], /lines\[0\] must be one line, but is a list of them/],
    [[[SQUARE, []]], /lines\[1\] must have at least two vertices/],
    [[[[0, 0, 1, 1, 2]]], /lines\[0\]\.length must be a multiple of 2, but is 5/],
    [[[SQUARE, [0, 0, 1, NaN]]], /y of vertex 1 in lines\[1\] must be finite.*, but is NaN/],
    [
      [
        [
          [
            [0, 0],
            [Infinity, 1],
          ],
        ],
      ],
      /lines\[0\]\[1\]\.x must be finite/,
    ],
    [[[[0, 0, '1', 1]]], /x of vertex 1 in lines\[0\] must be finite.*, but is '1'/],
    [[[new Array(2e8)]], /the count of vertices must be at most 8388608/],
    [[undefined], /lines must be a list of lines/],
    [[[SQUARE], { close: true }], /close \(true\) is not an option of createWalls/],
    [[[SQUARE], { radius: -1 }], /radius must be from 0 to 1e18/],
    [[[SQUARE], { closed: 1 }], /closed must be true or false/],
  ])('refuses what it cannot read, by its place: %#', (args, message) => {
    expect(() => spatial.createWalls(...args)).toThrow(message);
  });
});

/** Exact for whole numbers and halves. */
function isInside([x, y], ring) {
  let winding = 0;
  for (const [i, [ax, ay]] of ring.entries()) {
    const [bx, by] = ring[(i + 1) % ring.length];
    const side = (bx - ax) * (y - ay) - (by - ay) * (x - ax);
    const isBetween = (a, b, c) => Math.min(a, b) <= c && c <= Math.max(a, b);
    if (side === 0 && isBetween(ax, bx, x) && isBetween(ay, by, y)) return true;
    // Upward from the point, where the kernel looks to the right.
    if (ax <= x !== bx <= x && side < 0 === bx > ax) winding++;
  }
  return winding % 2 === 1;
}

describe('enclosing', () => {
  it.each(Object.entries(everyBuild))(
    'goes by the even-odd rule on %s, for rings that cross themselves and each other',
    (_, build) => {
      const random = new Random(1);
      const rings = times(30, () => [
        [-1, random.int(0, 9)],
        ...times(random.int(2, 9), () => times(2, () => random.int(0, 9))),
      ]);
      for (const structure of structuresFor('xy')) {
        const zones = build.createWalls(rings, { closed: true, structure });
        for (const point of times(150, () => times(2, () => random.int(-4, 20) / 2)))
          expect([...zones.enclosing(point)], `${structure}: ${point}`).toEqual(
            rings.flatMap((ring, i) => (isInside(point, ring) ? i : [])),
          );
      }
    },
  );

  it('counts a line only while its walls form a loop, and a mask chooses whole lines', () => {
    const zones = spatial.createWalls([SQUARE, [...SQUARE, 0, 0], [...SQUARE, 0, 0]]);
    const out = new Hits();
    const around = (point, mask) => [...zones.enclosing(point, { mask, out })];
    expect(around([1, 1])).toEqual([1, 2]);
    zones.insert(7, 2);
    expect([around([1, 1], 1), around([1, 1], 2), around([-1, 1], 1)]).toEqual([[1, 2], [1], []]);
    zones.remove(7);
    expect([around([1, 1]), around([-1, 1])]).toEqual([[2], []]);
    zones.insert(7);
    for (let i = 4 * 9; i < 4 * 13; i++) zones.vertices[i] += 10;
    zones.update();
    expect([around([1, 1]), around([11, 11])]).toEqual([[1], [2]]);
  });

  it('is only for walls in 2D', () => {
    expect(() => spatial.createIndex({ capacity: 1 }).enclosing([0, 0])).toThrow(
      /shape must be 'capsule' for enclosing/,
    );
    expect(() => spatial.createIndex({ capacity: 1 }).lineOf(0)).toThrow(
      /shape must be 'capsule' for lineOf/,
    );
    expect(() => spatial.createWalls([], { axes: 'xyz' }).enclosing([0, 0, 0])).toThrow(
      /axes must be 'xy' or 'xz'/,
    );
  });
});
