// `load({ debug: true })` throws at mistakes that a normal load lets pass.
import { load } from 'nearfield';
import { describe, expect, it } from 'vitest';
import { idsOf, row } from '../support/fixtures.js';
import { indexOf } from '../support/items.js';
import { BACKENDS } from '../support/matrix.js';
import { times } from '../support/random.js';

const O = [0, 0];

it('debug must be true or false', () =>
  expect(load({ debug: 'yes' })).rejects.toThrow("debug must be true or false, but is 'yes'"));

describe.each(BACKENDS)('debug on %s', async (backend) => {
  const spatial = await load({ backend, debug: true });
  const create = (options = {}) => indexOf(spatial, { capacity: 8, ...options }, row(5, 0.25));

  it('throws at an unknown option, however warm the call, and empties `out`', () => {
    const index = create();
    const [out] = times(100, () => index.nearest(O, 2, { mask: 1 }));
    times(2, () => expect(() => index.nearest(O, 2, { out, layers: 1 })).toThrow(/layers.*nearest.*mask/));
    expect(out.count).toBe(0);
  });

  it.each([
    ['nearest', O, 1],
    ['closest', O],
    ['withinRadius', O, 1],
    ['withinBox', O, O],
    ['withinPlanes', []],
    ['raycast', O, [1, 0]],
    ['withinOrientedBox', O, O, [1, 0]],
    ['sweep', O, [1, 0]],
    ['pairs'],
    ['neighbors', 1],
    ['neighborSums'],
    ['nearestEach', O, 1],
    ['withinRadiusEach', O, 1],
    ['sweepEach', O, [1, 0]],
  ])('throws from %s after a forgotten update', (call, ...args) => {
    const index = create({ shape: 'sphere' });
    index.positions[7] = 9;
    expect(() => index[call](...args)).toThrow(/y of item 3 is 9, but was 0.*update\(3\)/);
    index.update(3);
    expect(() => index[call](...args)).not.toThrow();
  });

  it.each([
    [{ layout: 'planar' }, 'positions', 10, 'y of item 2'],
    [{ axes: 'xz', stride: 5, offset: 1 }, 'positions', 8, 'z of item 1'],
    [{ shape: 'sphere' }, 'radii', 4, 'radius of item 4'],
    [{ shape: 'box', axes: 'xz' }, 'halfSizes', 5, 'half-size z of item 1'],
    [{ shape: 'oriented-box' }, 'rotations', 5, 'rotation of item 2'],
    [{}, 'layers', 0, 'layers of item 0'],
  ])('with %j watches %s', (options, array, place, name) => {
    const cures = [['update'], ['build', 5], ['insert', +name.at(-1)], ['remove', +name.at(-1)], ['clear']];
    for (const [cure, ...args] of cures) {
      const index = create(options);
      index[array][place] = 6;
      index.update(3);
      index.reserve(8);
      expect(() => index.closest(O)).toThrow(name);
      index[cure](...args);
      expect(() => index.closest(O)).not.toThrow();
    }
  });

  it('does not count an update that was refused', () => {
    const index = create();
    index.positions[0] = NaN;
    expect(() => index.update()).toThrow(RangeError);
    expect(() => index.closest(O)).toThrow(/x of item 0 is NaN/);
  });

  it("ignores absent ids, ignored axes and the caller's own floats", () => {
    const index = create({ axes: 'xz', stride: 4, shape: 'box' });
    index.positions[1] = index.positions[3] = index.positions[24] = index.halfSizes[1] = index.layers[7] = 9;
    expect(idsOf(index.nearest(O, 2))).toEqual([0, 1]);
    index.buildFrom([5, 0, 5, 1, 0, 1]);
    index.insert(7, 4);
    expect(index.closest(O, { mask: 1 })).toBe(1);
  });

  it('goes on watching through every kind of growth', () => {
    const index = create();
    index.positions[7] = 9;
    for (const capacity of [9, 10, 40]) {
      index.reserve(capacity);
      index.insert(capacity - 1);
      expect(() => index.closest(O)).toThrow(/y of item 3 is 9, but was 0/);
    }
    index.update(3);
    expect(index.closest([4, 0])).toBe(4);
  });
});
