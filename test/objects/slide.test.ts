import { createCollection, slide } from 'nearfield/objects';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { released } from '../support/backends.js';

const { simd: spatial } = released;
const near = (x, y, z, grounded = false) => ({
  x: expect.closeTo(x, 2),
  y: expect.closeTo(y, 2),
  z: expect.closeTo(z, 2),
  grounded,
});
const wall = (axes = 'xy') =>
  spatial.createWalls(
    [
      [
        [10, -99],
        [10, 99],
      ],
    ],
    { axes },
  );
const crates = () =>
  createCollection(spatial, {
    axes: 'xyz',
    position: (it) => it.at,
    halfSize: (it) => it.half,
    layers: () => 2,
  });

describe('slide', () => {
  it.each([
    [
      { x: 0, y: 0 },
      { x: 20, y: 5 },
    ],
    [
      [0, 0],
      [20, 5],
    ],
    [{ position: { x: 0, y: 0 }, x: 99, y: 99 }, { position: [20, 5] }],
  ])('goes along a wall from %j to %j, and changes neither', (from, to) => {
    const before = structuredClone([from, to]);
    expect(slide(wall(), from, to, { radius: 1 })).toStrictEqual(near(9, 5, 0));
    expect([from, to]).toEqual(before);
  });

  it.each([[{ x: 20, y: 7, z: 5 }], [[20, 7, 5]], [new Vector3(20, 7, 5)]])(
    "takes y from %j on 'xz'",
    (to) => {
      expect(slide(wall('xz'), [0, 0, 0], to, { radius: 1 })).toEqual(near(9, 7, 5));
    },
  );

  it('gives a new object each time, rounded to float32', () => {
    const level = wall();
    const moves = [0.1, 0.2].map((x) => slide(level, [0, 0], [x, 0], { radius: 1 }));
    expect(moves.map((it) => it.x)).toEqual([Math.fround(0.1), Math.fround(0.2)]);
  });

  it('lands on a collection, which reads places with its own accessor', () => {
    const hero = { at: [0, 5, 0], half: [1, 1, 1] };
    const level = crates()
      .add({ at: [0, -1, 0], half: [50, 1, 50] })
      .add(hero);
    const body = { radius: 0.5, height: 2, up: [0, 1, 0], maxSlope: 0.5, exclude: hero };
    expect(slide(level, hero, { at: [3, -5, 4] }, body)).toEqual(near(3, 1, 4, true));
    expect(slide(level, hero, [3, 4, 4], body)).toEqual(near(3, 4, 4));
    expect(slide(level, hero, [3, -5, 4], { ...body, mask: 1 })).toEqual(near(3, -5, 4));
  });

  it('excludes an id from an index', () => {
    expect(slide(wall(), [0, 0], [20, 5], { radius: 1, exclude: 0 })).toEqual(near(20, 5, 0));
  });

  it.each([
    [() => slide(undefined, [0, 0], [1, 1], { radius: 1 }), /must be a collection or an index/],
    [() => slide([], [0, 0], [1, 1], { radius: 1 }), /must be a collection or an index/],
    [() => slide(wall(), [0, 0], [1, 1]), /the options of slide must be an object/],
    [() => slide(wall(), [0, 0], [1, 1], {}), /radius must be/],
    [() => slide(wall(), [0, 0], [1, 1], { radius: 1, out: {} }), /out is not an option of slide/],
    [() => slide(wall(), undefined, [1, 1], { radius: 1 }), /from must be/],
    [() => slide(wall(), [0, 0], { x: NaN, y: 0 }, { radius: 1 }), /to\.x must be/],
    [() => slide(wall(), [0, 0], [1, 1], { radius: 1, exclude: {} }), /exclude must be/],
    [() => slide(crates(), [0, 0, 0], [1, 1, 1], { radius: 1, exclude: 0 }), /exclude must be an object/],
  ])('refuses %s', (call, message) => expect(call).toThrow(message));
});
