import { Moves } from 'nearfield';
import { describe, expect, it } from 'vitest';
import { released } from '../support/backends.js';
import { add, ball, gapBetween, hullOf, length, minus, path } from '../support/hulls.js';
import { indexOf, item } from '../support/items.js';
import { SHAPES, VERTEX_SHAPES, cross } from '../support/matrix.js';
import { Random, range, times } from '../support/random.js';
import { randomItems, terrain } from '../support/scenes.js';

const BALL = { radius: 0.5 };
const UPRIGHT = { radius: 0.5, up: [0, 1, 0] };

function expectAt(moves, position, digits = 5) {
  expect([...moves.positions]).toEqual(position.map((x) => expect.closeTo(x, digits)));
}

/** Squares of two triangles each, from -2 to 14 on x and z. */
function ground(spatial, heightAt = () => 0, offset = 0) {
  const vertices = range(17 * 17).flatMap((i) => {
    const [x, z] = [(i % 17) - 2, Math.floor(i / 17) - 2];
    return [x + offset, heightAt(x, z) + offset, z + offset];
  });
  return spatial.createMesh(
    vertices,
    times(256, (i) => i + (i >> 4)).flatMap((i) => [i, i + 17, i + 18, i, i + 18, i + 1]),
  );
}

/** Takes the same step again and again, and returns every position. */
function walk(index, from, step, options, count) {
  let at = from;
  return times(count, () => {
    const { positions, grounded } = index.slide(at, add(at, step), options);
    return { at: (at = [...positions]), grounded: grounded[0] };
  });
}

describe.each(Object.entries(released))('on %s, a ball', (_, spatial) => {
  it('does not snag on the seams of a floor', () => {
    expectAt(ground(spatial).slide([0.25, 0.5, 0.25], [8.25, 0.4, 8.25], BALL), [8.25, 0.5, 8.25]);
  });

  it('rests in a corner, to the bit', () => {
    const walls = spatial.createWalls([[-10, 2, 0, 0, -10, -2]]);
    const first = walls.slide([-8, 0], [5, 0.3], BALL);
    expectAt(first, [-2.5495, 0], 4);
    expect([...first.touched.ids].sort()).toEqual([0, 1]);
    let at = first.positions;
    for (let frame = 0; frame < 50; frame++) at = walls.slide(at, [5, 0.3], BALL).positions;
    expect(at).toEqual(first.positions);
  });

  it.each([1000, 1e9, 1e18])('does not tunnel on its way to x = %d', (x) => {
    const moves = spatial.createWalls([[5, -100, 5, 100]]).slide([0, 0], [x, 10], BALL);
    expectAt(moves, [4.5, 10]);
    expect(moves.toJSON().touched).toEqual({
      count: 1,
      offsets: [0, 1],
      ids: [0],
      distances: [],
      normals: [-1, 0],
    });
  });

  it('is moved out of a wall though it stands still', () => {
    const moves = spatial.createWalls([[0, -5, 0, 5]]).slide([0.2, 0], [0.2, 0], BALL);
    expectAt(moves, [0.5, 0]);
    expect([...moves.touched.normals]).toEqual([1, 0]);
  });

  it('creeps down a ramp only without `up`', () => {
    const ramp = spatial.createWalls([[-4, -3, 4, 3]]);
    const held = ramp.slide([-0.3, 0.4], [-0.3, 0.3], UPRIGHT);
    expect([...held.positions, ...held.grounded]).toEqual([Math.fround(-0.3), Math.fround(0.4), 1]);
    const free = ramp.slide([-0.3, 0.4], [-0.3, 0.3], BALL);
    expectAt(free, [-0.348, 0.364]);
    expect([...free.grounded]).toEqual([0]);
  });

  it('keeps the ground at a wall', () => {
    const moves = spatial.createWalls([[-5, 0, 2, 0, 2, 5]]).slide([0, 0.5], [3, 0.4], UPRIGHT);
    expectAt(moves, [1.5, 0.5]);
    expect(moves.toJSON()).toMatchObject({ grounded: [1], touched: { ids: [0, 1], normals: [0, 1, -1, 0] } });
  });
});

const { simd: spatial } = released;

describe('a mover', () => {
  it('ends on `to` to the bit with nothing in the way, and along or away from what it touches', () => {
    const walls = spatial.createWalls([[-9, 0, 0, 0, 9, 0]]);
    for (const [from, to] of [
      [
        [0.1, 7],
        [-0, 1e-3 + 0.5],
      ],
      [
        [1e7, 3],
        [0.1, 0.7],
      ],
      [
        [-3, 0.5],
        [3.3, 0.5],
      ],
      [
        [0, 0.5],
        [0.1, 0.9],
      ],
    ]) {
      const moves = walls.slide(from, to, BALL);
      expect(moves.positions).toEqual(Float32Array.from(to));
      expect(moves.touched.ids.length).toBe(0);
    }
  });

  it('rests on ground that has not turned it, and leaves it in a jump', () => {
    const floor = spatial.createWalls([[-9, 0, 9, 0]]);
    expect(floor.slide([0, 0.5], [1, 0.5], UPRIGHT).toJSON()).toMatchObject({
      grounded: [1],
      touched: { ids: [0], normals: [0, 1] },
    });
    expect(floor.slide([0, 0.5], [1, 0.6], UPRIGHT).toJSON()).toMatchObject({
      grounded: [0],
      touched: { ids: [] },
    });
  });

  const tiles = (shape, dims, offset) =>
    indexOf(
      spatial,
      { shape, axes: dims === 2 ? 'xy' : 'xyz' },
      times(dims === 2 ? 16 : 256, (i) =>
        item([(i % 16) - 2 + offset, offset - 0.5, (i >> 4) - 2 + offset].slice(0, dims), 0.5),
      ),
    );
  const floors = {
    walls: (offset) => spatial.createWalls([range(17).map((x) => [x - 2 + offset, offset])]),
    triangles: (offset) => ground(spatial, undefined, offset),
    'tiles in 2D': (offset) => tiles('box', 2, offset),
    'tiles in 3D': (offset) => tiles('box', 3, offset),
    'turned tiles': (offset) => tiles('oriented-box', 3, offset),
  };

  describe.each(Object.keys(floors))('on a floor of %s', (name) => {
    const dims = name === 'walls' || name.endsWith('2D') ? 2 : 3;

    it.each(cross({ offset: [0, 3000], pull: [0, 1e-5, 1e-3, 0.2], height: [undefined, 1.8] }))(
      'loses no speed and gains no height: %o',
      ({ offset, pull, height }) => {
        const stand = offset + (height ?? 1) / 2;
        const step = [0.09375, -pull, 0.0625].slice(0, dims);
        const from = [offset, stand, offset].slice(0, dims);
        for (const options of height ? [{ ...UPRIGHT, height }] : [BALL, UPRIGHT]) {
          walk(floors[name](offset), from, step, options, 100).forEach(({ at, grounded }, i) => {
            expect(Math.abs(at[0] - (offset + (i + 1) * step[0]))).toBeLessThan(1e-4);
            expect(Math.abs(at[1] - stand)).toBeLessThan(offset ? 1.5e-3 : 1.5e-4);
            expect(grounded).toBe(+!!options.up);
          });
        }
      },
    );

    it('comes up if it starts deep in it', () => {
      const from = [3.45, name.includes('tiles') ? -0.3 : 0.1, 3.4].slice(0, dims);
      for (const height of [1, 1.8]) {
        const moves = floors[name](0).slide(from, add(from, [0, -0.1, 0]), { ...UPRIGHT, height });
        expect(moves.positions[1]).toBeCloseTo(height / 2, 3);
        expect([...moves.grounded]).toEqual([1]);
      }
    });
  });

  it('walks up ground at full speed, and stays on it over a crest', () => {
    const hill = ground(spatial, (x) => 0.7 * Math.max(0, 4 - Math.abs(x - 6)));
    const steps = walk(hill, [0, 0.9, 3.3], [0.1, -0.1, 0], { ...UPRIGHT, height: 1.8 }, 120);
    steps.forEach(({ at, grounded }, i) =>
      expect([at[0], at[2], grounded]).toEqual([expect.closeTo(0.1 * (i + 1), 3), expect.closeTo(3.3, 4), 1]),
    );
    expect(Math.max(...steps.map(({ at }) => at[1]))).toBeCloseTo(2.8 + 0.9, 2);
  });

  it.each([0, 0.001, 0.1])('does not climb a steeper slope under a pull of %d, but goes along it', (pull) => {
    const cliff = ground(spatial, (x) => 1.1 * Math.max(0, x - 2));
    const { at, grounded } = walk(cliff, [0, 0.5, 0], [0.3, -pull, 0.1], UPRIGHT, 60).at(-1);
    expect([at[1], at[2], grounded]).toEqual([expect.closeTo(0.5, 3), expect.closeTo(6, 3), 1]);
    expect(
      walk(cliff, [0, 0.5, 0], [0.3, -pull, 0], { ...UPRIGHT, maxSlope: 0.9 }, 20).at(-1).at[1],
    ).toBeGreaterThan(4);
  });

  it('slides down a steeper slope, but stands on one of just `maxSlope`', () => {
    const fall = (slope) =>
      walk(spatial.createWalls([[-90, -90 * slope, 90, 90 * slope]]), [0, 2], [0, -0.5], UPRIGHT, 20).at(-1);
    expect(fall(1)).toEqual({ at: [0, expect.closeTo(Math.SQRT1_2, 5)], grounded: 1 });
    expect(fall(1.01).at[0]).toBeLessThan(-4);
    expect(fall(1.01).grounded).toBe(0);
  });

  it('follows the crease between a ramp and a ceiling', () => {
    const wedge = spatial.createMesh([
      -50, -25, -90, 50, 25, 0, -50, -25, 90, -50, 2, -90, 50, 2, 0, -50, 2, 90,
    ]);
    const { at } = walk(wedge, [0, 0.56, 0], [0.3, -0.1, 0.1], UPRIGHT, 50).at(-1);
    expect(at).toEqual([expect.closeTo(1.882, 3), expect.closeTo(1.5, 4), expect.closeTo(5, 3)]);
  });

  it('is stopped by a ceiling at its whole height', () => {
    const room = spatial.createWalls([[-5, 3, 5, 3]]);
    expectAt(room.slide([0, 0], [1, 9], { ...UPRIGHT, height: 2 }), [1, 2]);
    expectAt(room.slide([0, 0], [1, 9], { radius: 0.5, up: [7, 0], height: 2 }), [1, 2.5]);
  });

  it('goes along a corridor that is just its width, or narrower, and never out of it', () => {
    for (const width of [1, 0.9999, 0.6]) {
      const corridor = spatial.createWalls([0, width].map((y) => range(300).map((x) => [x - 9, y])));
      const { at } = walk(corridor, [0, width / 2], [0.1, 0.07], BALL, 2000).at(-1);
      expect(at[1]).toBeCloseTo(width / 2, 3);
      if (width > 0.99) expect(at[0]).toBeCloseTo(200, 1);
    }
  });

  it('does not snag on seams where it has too little room, and gets no deeper', () => {
    for (const ceiling of [1.7995, 1.79, 1.5]) {
      const tunnel = spatial.createWalls([0, ceiling].map((y) => range(41).map((x) => [x, y])));
      const { at } = walk(
        tunnel,
        [1.2, 0.9],
        [0.1, -0.003],
        { radius: 0.4, height: 1.8, up: [0, 1] },
        200,
      ).at(-1);
      if (ceiling > 1.5) expect(at[0]).toBeCloseTo(21.2, 3);
      expect(Math.abs(at[1] - ceiling / 2)).toBeLessThan(0.9 - ceiling / 2 + 1e-4);
    }
  });

  it.each([0.1, 0.5, 2, 8, 1e9])('is not thrown over a ledge by a kerb, at %d a step', (speed) => {
    const street = spatial.createWalls([
      [-9, 0, 5, 0, 5, 0.4, 1e10, 0.4],
      [3.5, 0, 3.5, 0.1],
    ]);
    const steps = walk(street, [0, 0.5], [speed, -0.05], UPRIGHT, 60);
    expect(steps.at(-1)).toEqual({ at: [expect.closeTo(4.51, 2), expect.closeTo(0.5, 3)], grounded: 1 });
  });

  it("goes round a wall's end, and is not thrown wide of it", () => {
    expectAt(spatial.createWalls([[0, -9, 0, 0]]).slide([-0.6, 0.2], [4.4, 0.2], BALL), [4.4, 0.2]);
  });

  it('crosses thousands of tiles in one move', () => {
    const floor = spatial.createWalls([range(5000).map((x) => [x, 0])]);
    expectAt(floor.slide([1, 0.5], [4000, -900], UPRIGHT), [4000, 0.5], 2);
  });

  it('is on the ground where steep sides hold it up', () => {
    const fall = (level, from) => walk(level, from, [0, -0.2, 0], UPRIGHT, 20).at(-1).grounded;
    const gutter = (slope) => ground(spatial, (x, z) => 1.2 * Math.abs(x - 6) + slope * (z - 10));
    expect(fall(spatial.createWalls([[-5, 6, 0, 0, 5, 6]]), [0, 2])).toBe(1);
    expect(fall(spatial.createWalls([[0, 6, 0, 0, 5, 6]]), [0.6, 2])).toBe(1);
    expect([0, 0.1, 1.1].map((slope) => fall(gutter(slope), [6, 2, 10]))).toEqual([1, 1, 0]);
    expect(fall(spatial.createWalls([0, 1].map((x) => [x, -9, x, 9])), [0.5, 2])).toBe(0);
  });

  it('comes up from a floor that its centre is on, whichever way that runs', () => {
    for (const x of [9, -9]) {
      const floor = spatial.createWalls([[-x, 0, x, 0]]);
      expectAt(floor.slide([0, 0], [0, -0.003], UPRIGHT), [0, 0.5]);
      expectAt(floor.slide([0, 0], [0, -0.003], { ...UPRIGHT, height: 2 }), [0, 1]);
      expectAt(
        spatial.createMesh([-x, 0, -9, x, 0, -9, 0, 0, 9]).slide([0, 0, 0], [0, 0, 0], UPRIGHT),
        [0, 0.5, 0],
      );
    }
  });

  it('is moved out of a wedge along it, and not through a wall', () => {
    const wedge = spatial.createWalls([[-10, 2, 0, 0, -10, -2]]);
    expectAt(wedge.slide([-1.5, 0.1], [-1.5, 0.1], BALL), [-2.5495, 0], 4);
    const cell = spatial.createWalls([[0, 0, 0.4, 0, 0.4, 0.4, 0, 0.4]], { closed: true });
    expectAt(cell.slide([0.1, 0.2], [0.1, 0.2], BALL), [0.1, 0.2]);
  });

  it('passes what its mask hides, and the item that it excludes', () => {
    const walls = spatial.createWalls([1, 2, 3].map((x) => [x, -5, x, 5]));
    walls.insert(2, 4);
    expectAt(walls.slide([0, 0], [9, 0], { radius: 0.25, exclude: 0, mask: 1 }), [2.75, 0]);
    const moves = walls.slideEach([0, 0, 0, 0], [9, 0, 9, 0], {
      radius: [0.5, 0.25],
      mask: [1, 4],
      exclude: [0, -1],
    });
    expectAt(moves, [2.5, 0, 1.75, 0]);
  });

  it("takes its y from `to` on the 'xz' axes", () => {
    const walls = spatial.createWalls([[5, 0, -9, 5, 0, 9]], { axes: 'xz' });
    expectAt(walls.slide([0, 1, 0], { x: 9, y: 2, z: 3 }, BALL), [4.5, 2, 3]);
    expectAt(walls.slide([0, 0], [9, 3], BALL), [4.5, 0, 3]);
    const moves = walls.slideEach([0, 1, 0, 0, 1, 0], [9, 2, 3, 1, 7, 1], BALL);
    expect(moves.toJSON()).toMatchObject({
      positions: [4.5, 2, 3, 1, 7, 1],
      touched: { normals: [-1, 0, 0] },
    });
  });

  it('fills a result again, and leaves it empty if it is refused', () => {
    const walls = spatial.createWalls([[5, -9, 5, 9]]);
    const out = new Moves();
    expect(walls.slideEach([0, 0, 0, 1], [9, 0, 9, 1], { ...BALL, out })).toBe(out);
    expect(walls.slide([0, 0], [9, 0], { ...BALL, out })).toEqual(walls.slide([0, 0], [9, 0], BALL));
    expect(out).not.toEqual(walls.slide([0, 0], [9, 1], BALL));
    expect(() => walls.slide([0, 0], [9, NaN], { ...BALL, out })).toThrow(/to\.y/);
    expect(out).toEqual(new Moves());
    expect(walls.slideEach([], [], { ...BALL, out }).toJSON()).toEqual(new Moves().toJSON());
  });

  it.each([
    [undefined, /options must be an object/],
    [{}, /radius must be from 0 to 1e18, but is undefined/],
    [{ radius: -1 }, /radius must be from 0 to 1e18, but is -1/],
    [{ radius: 1, height: 3 }, /height needs the option up/],
    [{ radius: 1, maxSlope: 1 }, /maxSlope needs the option up/],
    [{ radius: 1, up: [0, 0] }, /up must be finite and not zero on the axes 'xy', but is \[0, 0\]/],
    [
      { radius: 1, up: [0, 1], maxSlope: 45 },
      /maxSlope must be from 0 to Math.PI \/ 2, in radians, but is 45/,
    ],
    [
      { radius: 1, up: [0, 1], height: 1.5 },
      /height must be from twice the radius \(2\) to 1e18, but is 1.5/,
    ],
    [{ radius: 1, up: [0, 1], height: Infinity }, /height must be from twice the radius/],
    [{ radius: 1, filter: () => true }, /filter .* is not an option of slide/],
  ])('refuses the options %o', (options, message) => {
    const walls = spatial.createWalls([[5, -9, 5, 9]]);
    expect(() => walls.slide([0, 0], [1, 1], options)).toThrow(message);
    expect(() => walls.slideEach([0, 0], [1, 1], options)).toThrow(message);
  });
});

describe.each(cross({ axes: ['xy', 'xyz'], shape: [...SHAPES, ...VERTEX_SHAPES] }))(
  'among $shape items in $axes',
  (format) => {
    it.each([0, 1])('a mover stays out of them all, and gets no farther from its goal: %d', (isTall) => {
      const random = new Random(isTall);
      const land = terrain('uniform', random, format.axes.length);
      const items = randomItems(random, land, 40).map((it) => ({
        ...it,
        layers: 1,
        centre: it.centre.map((x) => x / 6),
      }));
      const index = indexOf(spatial, format, items);
      const hulls = items.map((it) => hullOf(format.shape, it));
      const up = [0, 1, 0].slice(0, land.dims);
      const options = isTall ? { radius: 2, up, height: 7 } : { radius: 2 };
      let at = times(land.dims, () => 200);
      let touches = 0;
      for (let step = 0; step < 250; step++) {
        const to = add(random.pick(items).centre, land.place(), 0.002).map(Math.fround);
        const moves = index.slide(at, to, options);
        const end = [...moves.positions];
        const mover = isTall ? path(add(end, up, -1.5), add(end, up, 1.5), 2) : ball(end, 2);
        for (const id of index.nearest(end, 4)) expect(gapBetween(hulls[id], mover)).toBeGreaterThan(-2e-3);
        if (!isTall) expect(length(minus(end, to))).toBeLessThanOrEqual(length(minus(at, to)) + 2e-3);
        if (!moves.touched.ids.length) expect(end).toEqual(to);
        touches += moves.touched.ids.length;
        at = end;
      }
      expect(touches).toBeGreaterThan(100);
    });
  },
);
