// Arrays that a program has kept from before a `reserve` or a `dispose`.
import { load } from 'nearfield';
import { describe, expect, it } from 'vitest';
import { released } from '../support/backends.js';
import { built, idsOf, row } from '../support/fixtures.js';
import { indexOf } from '../support/items.js';
import { BACKENDS } from '../support/matrix.js';
import { range, times } from '../support/random.js';

const O = [0, 0];

/** An index of five items that has moved, and its arrays from before. */
function moved(options = {}, spatial = released.simd) {
  const index = indexOf(spatial, { capacity: 8, ...options }, row(5, 0.25));
  const old = { ...index };
  index.reserve(20);
  return { index, old };
}

describe.each(BACKENDS)('on %s', (backend) => {
  it.each([
    ['dispose', (index) => index.dispose()],
    ['reserve', (index) => index.reserve(2 * index.capacity)],
    ['reserve and dispose', (index) => (index.reserve(2 * index.capacity), index.dispose())],
  ])('no view from before %s reaches a later index', async (_, end) => {
    const spatial = await load({ backend });
    const stale = [];
    for (const capacity of [...times(60, (i) => 10 + 37 * i), 200_000, 200_000, 200_000]) {
      const index = indexOf(spatial, { capacity, shape: 'oriented-box', structure: 'bvh' }, row(9));
      const tracker = spatial.createTracker();
      tracker.track(index.withinRadius(O, 2));
      for (const view of stale) view.fill(-1);
      expect(idsOf(index.nearest(O, 20))).toEqual(range(9));
      index.update();
      expect(idsOf(tracker.track(index.withinRadius(O, 3)).entered)).toEqual([3]);

      const { positions, halfSizes, rotations, layers } = index;
      const remade = new Int32Array(positions.buffer, positions.byteOffset, positions.length);
      stale.push(remade, halfSizes.subarray(1), rotations, layers);
      tracker.dispose();
      end(index);
    }
  });

  it.each(['positions', 'radii', 'halfSizes', 'rotations', 'layers'])(
    'a write to the replaced %s throws once, however many times the index has grown',
    (name) => {
      const { index, old } = moved(
        { shape: name === 'radii' ? 'sphere' : 'oriented-box' },
        released[backend],
      );
      index.reserve(40);
      old[name][2] = old[name][3] = 7;
      expect(index.closest([4, 0])).toBe(4);
      expect(() => index.update()).toThrow(new RegExp(`${name}\\[2\\].* 7 .*reserve.*index\\.${name}`));
      index.update();
    },
  );
});

describe('a write to a replaced array', () => {
  it.each([
    ['update'],
    ['update', 3],
    ['insert', 3],
    ['insert', 3, 8],
    ['build', 4],
    ['build', [9, 3]],
    ['buildFrom', times(8, () => 50)],
  ])('stops %s(%j) before anything changes', (call, ...args) => {
    const { index, old } = moved();
    index.positions[6] = -5;
    const before = index.save();
    old.positions[7] = 9;
    expect(() => index[call](...args)).toThrow(/positions\[7\].*reserve/);
    expect(index.save()).toEqual(before);
    expect(() => index[call](...args)).not.toThrow();
  });

  it('waits for a call that covers its item', () => {
    const { index, old } = moved();
    old.positions[13] = 9;
    for (const [call, ...args] of [
      ['update'],
      ['update', 4],
      ['insert', 15],
      ['build', 6],
      ['build', [5, 7]],
    ])
      index[call](...args);
    index.buildFrom([1, 1]);
    index.clear();
    expect(() => index.update(6)).toThrow(/present/);
    expect(() => index.insert(6)).toThrow(/positions\[13\]/);
    expect(index.size).toBe(0);
  });

  it.each([
    [{ layout: 'planar' }, 8 + 2],
    [{ layout: 'planar', axes: 'xz' }, 16 + 2],
    [{ stride: 5, offset: 1 }, 10],
    [{ stride: 5, offset: 1 }, 14],
  ])('with %j at %i belongs to item 2', (options, place) => {
    const { index, old } = moved(options);
    old.positions[place] = 9;
    for (const id of [1, 3]) index.update(id);
    expect(() => index.update(2)).toThrow(/positions.*reserve/);
    old.positions[place] = 8;
    expect(() => index.update()).toThrow(/positions.*reserve/);
  });

  it('is not left out of a save', () => {
    const { index, old } = moved();
    old.positions[0] = 9;
    expect(() => index.save()).toThrow(/positions.*reserve/);
  });

  it('is named along with those to the other arrays', () => {
    const { index, old } = moved({ shape: 'sphere' });
    old.positions[0] = old.radii[1] = 9;
    expect(() => index.update()).toThrow(/positions\[0\].*radii\[1\]/);
  });

  it('is not lost if the new array has it too', () => {
    const { index, old } = moved();
    old.positions[0] = -9;
    index.positions.set(old.positions);
    index.update();
    index.positions[0] = -8;
    index.update();
    expect(index.nearest([-10, 0], 1).distance(0)).toBe(2);
  });

  it('is not imagined where a NaN was all along', () => {
    const index = built({ stride: 3 }, row(5));
    index.positions[2] = NaN;
    index.reserve(20);
    index.positions[2] = 1;
    expect(() => index.update()).not.toThrow();
  });

  it('is watched for through 100 whole updates, and any number of single ones', () => {
    const { index, old } = moved();
    times(500, () => (index.update(1), index.clear(), index.insert(1)));
    times(99, () => index.update());
    old.positions[2] = 9;
    expect(() => index.update()).toThrow(/reserve/);
    index.update();
    old.positions[2] = 8;
    expect(() => index.update()).not.toThrow();
  });
});

describe('growing in small steps', () => {
  it.each([{}, { stride: 5, offset: 2 }, { shape: 'oriented-box' }])(
    'mostly leaves the old arrays working, with %j',
    (options) => {
      const index = built({ capacity: 100, ...options }, row(5));
      const { stride = 2, offset = 0 } = options;
      let moves = 0;
      for (let capacity = 101; capacity <= 1000; capacity++) {
        const { positions } = index;
        index.reserve(capacity);
        expect([index.capacity, index.positions.length]).toEqual([capacity, capacity * stride]);
        expect(() => index.insert(capacity)).toThrow(RangeError);
        index.insert(capacity - 1);
        expect(index.layers.at(-1)).toBe(1);
        positions[offset] = -capacity;
        try {
          index.update(0);
        } catch {
          moves++;
          continue;
        }
        expect(index.closest([-capacity, 0], { maxDistance: 0 })).toBe(0);
      }
      expect(moves).toBeLessThanOrEqual(6);
      expect(released.js.restore(index.save()).save()).toHaveLength(index.save().length);
    },
  );

  it('keeps a planar capacity exact for a few steps, and then rounds it up', () => {
    const index = built({ capacity: 100, layout: 'planar' }, row(5));
    const capacities = new Set();
    for (let asked = 101; asked <= 10_000; asked++) {
      index.reserve(asked);
      expect(index.capacity).toBeGreaterThanOrEqual(asked);
      capacities.add(index.capacity);
    }
    expect([...capacities].slice(0, 3)).toEqual([101, 102, 103]);
    expect(capacities.size).toBeLessThan(40);
    expect([index.columns.y.length, index.closest([3, 0])]).toEqual([index.capacity, 3]);
  });

  it('leaves a grid with the cells that its restored copy has', () => {
    const bounds = { min: O, max: [1000, 1000] };
    const index = built({ capacity: 100_000, structure: 'grid', cellSize: 1.4, bounds }, row(50));
    index.reserve(100_001);
    expect(released.simd.restore(index.save()).stats().cellSize).toBe(index.stats().cellSize);
  });
});

describe.each(BACKENDS)('restoring a large index on %s', (backend) => {
  const large = { capacity: 200_000, structure: 'bvh' };

  it("is out of reach of a disposed one's arrays", async () => {
    const spatial = await load({ backend });
    let level = indexOf(spatial, large, row(9));
    const bytes = level.save();
    const stale = [];
    for (let i = 0; i < 4; i++) {
      stale.push(level.positions.subarray(0, 20));
      level.dispose();
      level = spatial.restore(bytes);
      for (const view of stale) view[0] = 99;
      level.update();
      expect([level.closest(O), level.pairs({ distance: 1 }).count]).toEqual([0, 8]);
    }
    // WebAssembly can detach them, and so use their pages again.
    expect(stale.map((view) => view.length)).toEqual(times(4, () => (backend === 'js' ? 20 : 0)));
  });

  it('leaves the arrays that another has outgrown, and their watch, as they are', async () => {
    const spatial = await load({ backend });
    const index = indexOf(spatial, large, row(9));
    const [bytes, { positions }] = [index.save(), index];
    index.reserve(400_000);
    spatial.restore(bytes).dispose();
    spatial.restore(bytes);
    index.update();
    positions[0] = 99;
    expect(() => index.update()).toThrow(/reserve/);
  });
});
