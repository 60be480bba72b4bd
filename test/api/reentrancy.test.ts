// Getters, proxies and filters run the caller's code in the middle of a call.
import { frustumPlanes, Hits, load } from 'nearfield';
import { describe, expect, it, vi } from 'vitest';
import { released } from '../support/backends.js';
import { idsOf, lattice, row } from '../support/fixtures.js';
import { indexOf } from '../support/items.js';
import { BACKENDS } from '../support/matrix.js';

/** Points that crowd toward the origin. They make a deep tree, whose build needs far more stack than a query does. */
const SPIRAL = Array.from({ length: 4000 }, (_, i) => 0.98 ** (i >> 1) * (i & 1 ? 1 : 0.7));

/** Tries an action with the stack full, and again with a little more free each time until it succeeds. Returns the tries. */
function retryFromFullStack(action) {
  let tries = 0;
  const dive = () => {
    try {
      dive();
    } catch {
      tries++;
      action();
    }
  };
  dive();
  return tries;
}

/** The same value, which calls `onRead(path)` before each read of it or of anything in it. */
function watched(value, onRead, path = '') {
  if (typeof value !== 'object') return value;
  return new Proxy(value, {
    get(target, key) {
      onRead(`${path}.${String(key)}`);
      return watched(target[key], onRead, `${path}.${String(key)}`);
    },
  });
}

const odd = (id) => id % 2 === 1;
const single = { mask: 1, exclude: 14 };

// prettier-ignore
const QUERIES = [
  ['nearest', { x: 2.2, y: 2.1 }, 5, { ...single, maxDistance: 1.5, sorted: true, rings: 2 }],
  ['nearest', [2.2, 2.1], 5, { filter: odd }],
  ['closest', [2.2, 2.1, 0], { ...single, maxDistance: 3 }],
  ['withinRadius', { x: 2, y: 2 }, 1.5, { ...single, limit: 4 }],
  ['withinBox', [1, 1], { x: 3, y: 2 }, { ...single, filter: odd }],
  ['withinPlanes', [1, 0, 0, -2, 0, -1, 0, 2], { ...single, limit: 9 }],
  ['raycast', [-1, 2], [1, 0, 0], { ...single, radius: 0.25, maxDistance: 5, limit: 3 }],
  ['sweep', [-1, 2], { x: 6, y: 3 }, { ...single, radius: 0.5, limit: 3, normals: true, refine: (id) => id % 5 }],
  ['raycast', { x: -1, y: 2 }, { x: 1, y: 0.25, z: 0 }, { radius: 0.5 }],
  ['pairs', { distance: 1, mask: 1, between: [1, 3], sorted: true }],
  ['neighbors', 2, { maxDistance: 1, mask: 1, between: [1, 3] }],
  ['nearestEach', [0, 0, 4.2, 3.1], 2, { maxDistance: 2, mask: 1 }],
  ['cellAt', { x: 2, y: 3 }],
];
const CHANGES = [
  ['build', [3, 9, 20]],
  ['buildFrom', [7, 7, 8, 8, 1, 1]],
];

describe.each(BACKENDS)('on %s', (backend) => {
  const spatial = released[backend];
  const bounds = { min: [0, 0], max: [6, 6] };
  const create = () => indexOf(spatial, { structure: 'grid', cellSize: 2, bounds }, lattice(6));

  function outcome(index, call, args) {
    const result = index[call](...args) ?? index.nearest([0, 0], Infinity);
    return result.ids ? [result.ids, result.distances, result.offsets] : result;
  }

  /** Sets every argument that the kernel has, to something else. */
  function askOtherThings(index) {
    index.raycast([9, 9], [0, -1], { radius: 9, mask: 2, exclude: 1, limit: 1, maxDistance: 0 });
    index.withinPlanes([0, 1, 0, -99], { sorted: false, filter: () => false });
    index.nearestEach([5, 5, 5, 5, 5, 5], 1);
    index.pairs({ distance: 0, between: [4, 8] });
    index.nearest([5, 0], 1, { rings: 0, mask: 2 });
  }

  describe.each([...QUERIES, ...CHANGES])('%s', (call, ...args) => {
    const expected = outcome(create(), call, args);
    const run = (index, onRead) =>
      outcome(
        index,
        call,
        args.map((arg, i) => watched(arg, onRead, `${i}`)),
      );

    it('reads each value once', () => {
      const reads = [];
      expect(run(create(), (path) => reads.push(path))).toEqual(expected);
      expect(reads).toEqual([...new Set(reads)]);
    });

    it.each([
      ['queries the index', askOtherThings],
      ['queries another', (_, other) => askOtherThings(other)],
      ['rebuilds the index', (index) => index.build(index.ids())],
      ['grows the index', (index) => index.reserve(index.capacity + 1)],
      ['creates an index', () => create().dispose()],
    ])('is right when a getter %s', (_, meddle) => {
      const [index, other] = [create(), create()];
      expect(run(index, () => meddle(index, other))).toEqual(expected);
    });

    it("is refused when any getter disposes of the index, and spares the block's next owner", () => {
      let reads = 0;
      run(create(), () => reads++);
      for (let fatal = 0; fatal < reads; fatal++) {
        const index = create();
        let [read, heir] = [0, undefined];
        const dispose = () => read++ === fatal && (index.dispose(), (heir = create()));
        expect(() => run(index, dispose)).toThrow(/disposed/);
        expect([heir.size, heir.closest([0, 0])]).toEqual([36, 0]);
        heir.dispose();
      }
    });
  });

  it('createIndex reads each option once, and a getter may use other indexes', () => {
    const options = { capacity: 9, structure: 'quadtree', axes: 'xy', stride: 4, leafSize: 2, bounds };
    const [other, reads] = [create(), []];
    const index = spatial.createIndex(watched(options, (path) => (reads.push(path), askOtherThings(other))));
    const plain = spatial.createIndex(options);
    for (const each of [index, plain]) each.buildFrom([1, 1]);
    expect(index.cells()).toEqual(plain.cells());
    expect(reads).toEqual([...new Set(reads)]);
  });

  it('a list is checked after the getters that could spoil it', () => {
    const points = new Float32Array(2);
    const options = watched({ mask: 1 }, (path) => path === '.mask' && points.fill(NaN));
    expect(() => create().nearestEach(points, 1, options)).toThrow(/NaN/);
  });

  it("a typed array's own `length` is not believed", () => {
    const index = create();
    index.buildFrom(Object.defineProperty(new Float32Array([1, 1, 9, 9]), 'length', { value: 2 }));
    expect([index.size, index.closest([9, 9])]).toEqual([2, 1]);
  });

  it.each([-400, 0.5, '4'])('a list whose length is %j is refused', (length) => {
    const list = new Proxy([0, 0, 0, 0], { get: (target, key) => (key === 'length' ? length : target[key]) });
    for (const call of ['build', 'buildFrom', 'withinPlanes'])
      expect(() => create()[call](list)).toThrow(/length/);
    expect(() => create().nearestEach(list, 1)).toThrow(/length/);
  });

  it('an ignored y is converted before the index is touched', () => {
    const index = spatial.createIndex({ capacity: 2, axes: 'xz' });
    index.buildFrom([1, { valueOf: () => (index.reserve(9), 5) }, 2]);
    expect([index.size, ...index.positions.subarray(0, 3)]).toEqual([1, 1, 5, 2]);
  });

  it('a filter that overflows the stack leaves no lock', () => {
    // Each unused argument moves the overflow by one word.
    for (let padding = 0; padding < 120; padding += 6) {
      const index = indexOf(spatial, { structure: 'brute-force' }, row(3));
      const filter = () => index.closest([0, 0], { filter }) >= 0;
      expect(() => filter(...Array(padding))).toThrow(RangeError);
      index.remove(0);
      expect(idsOf(index.nearest([0, 0], 3, { filter: odd }))).toEqual([1]);
      index.dispose();
    }
  });

  it('a query that overflows the stack while it builds the index loses nothing', () => {
    const index = spatial.createIndex({ capacity: 2000 });
    index.buildFrom(SPIRAL);
    const asked = SPIRAL.slice(0, 200);
    expect(retryFromFullStack(() => index.nearestEach(asked, 1))).toBeGreaterThan(1);
    expect(index.structure).not.toBe('brute-force');
    expect(index.withinBox([-1, -1], [1, 1]).count).toBe(2000);
    expect([...index.nearestEach(asked, 1).ids]).toEqual([...Array(100).keys()]);
  });

  it.each(['quadtree', 'kd-tree', 'bvh', 'grid'])(
    'changes to a %s that overflow the stack lose nothing',
    (structure) => {
      const index = spatial.createIndex({ capacity: 2000, structure });
      index.positions.set(SPIRAL);
      let id = 0;
      const tries = retryFromFullStack(() => {
        for (; id < 2000; id++) index.insert(id);
        for (; id < 3000; id++) index.remove(2 * (id - 2000));
      });
      expect(tries).toBeGreaterThan(1);
      expect([...index.withinBox([-1, -1], [1, 1]).ids]).toEqual(
        Array.from({ length: 1000 }, (_, i) => 2 * i + 1),
      );
    },
  );

  it('a filter may fill the `out` of its own query', () => {
    const [index, out] = [create(), new Hits()];
    const filter = (id) => index.withinBox([0, 0], [9, 9], { out }).count > 0 && odd(id);
    expect(idsOf(index.nearest([0, 0], 2, { filter, out }))).toEqual([1, 7]);
  });
});

it('a query of many planes leaves none for a later query to copy', async () => {
  const index = indexOf(await load(), {}, row(3));
  const planes = new Float32Array(4 * 4096).fill(12_345);
  index.withinPlanes(planes, { filter: odd });
  const words = new Int32Array(index.positions.buffer, 0, index.positions.byteOffset / 4);
  const set = vi.spyOn(Float32Array.prototype, 'set');
  const before = words.slice();
  index.closest([0, 0], { filter: odd });
  const longest = Math.max(0, ...set.mock.calls.map(([source]) => source.length));
  set.mockRestore();
  expect(longest).toBeLessThan(100);
  expect(words.filter((word, i) => word !== before[i]).length).toBeLessThan(100);
});

it('frustumPlanes reads each number once, and a getter may call it', () => {
  const matrix = Array.from({ length: 16 }, (_, i) => Math.sin(i));
  const reads = [];
  const meddle = (path) => (reads.push(path), frustumPlanes(matrix.toReversed()));
  expect(frustumPlanes(watched(matrix, meddle))).toEqual(frustumPlanes(matrix));
  expect(reads).toEqual([...new Set(reads)]);
});
