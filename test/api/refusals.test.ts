// A refusal is a TypeError or RangeError that names the argument or id, the value, and what is allowed.
import { frustumPlanes, Hits, Pairs } from 'nearfield';
import { describe, expect, it } from 'vitest';
import { released } from '../support/backends.js';
import { built, idsOf, row } from '../support/fixtures.js';
import { indexOf } from '../support/items.js';
import { BACKENDS, cross, structuresFor } from '../support/matrix.js';

function expectRefusal(action: () => unknown, ...parts: (string | RegExp)[]) {
  expect(action).toThrow(
    expect.toSatisfy((error) => error instanceof TypeError || error instanceof RangeError),
  );
  for (const part of parts) expect(action).toThrow(part);
}

const WHOLE = /whole|integer/;
const NOT_NEGATIVE = /negative|0 or more|at least 0|from 0|≥ 0|>= 0/;
const IN_RANGE = /1e\+?18/;
const O = [0, 0];

describe('createIndex refuses', () => {
  const square = { min: O, max: [1, 1] };

  it.each([
    [{ capacity: undefined }, 'capacity', 'undefined', /8,?388,?608/],
    [{ capacity: -1 }, 'capacity', '-1', /8,?388,?608/],
    [{ capacity: 1.5 }, 'capacity', '1.5', WHOLE],
    [{ capacity: NaN }, 'capacity', 'NaN', WHOLE],
    [{ capacity: '7' }, 'capacity', '7', WHOLE],
    [{ capacity: 8_388_609 }, 'capacity', /8,?388,?609/, /8,?388,?608/],
    [{ capacity: 8_388_608, stride: 64 }, 'capacity', /need \d+ MiB/, '2 GiB'],
    [{ structure: 'r-tree' }, 'structure', 'r-tree', 'kd-tree'],
    [{ axes: 'yz' }, 'axes', 'yz', 'xz'],
    [{ shape: 'cone' }, 'shape', 'cone', 'sphere'],
    [{ layout: 'packed' }, 'layout', 'packed', 'planar'],
    [{ structure: 'quadtree', axes: 'xyz' }, 'quadtree', 'xyz', /octree|'xz'/],
    [{ structure: 'octree', axes: 'xz' }, 'octree', 'xz', /quadtree|xyz/],
    [{ stride: 1 }, 'stride', '1', '2'],
    [{ stride: 2.5 }, 'stride', '2.5', WHOLE],
    [{ stride: 4, offset: 3 }, /offset|stride/, /3|4/, /2|5/],
    [{ stride: 4, offset: -1 }, 'offset', '-1', '0'],
    [{ layout: 'planar', stride: 4 }, 'stride', /planar|interleaved/],
    [{ layout: 'planar', offset: 1 }, 'offset', /planar|interleaved/],
    [{ structure: 'bvh', leafsize: 4 }, 'leafsize', 'leafSize'],
    [{ leafSize: 4 }, 'leafSize', 'auto'],
    [{ structure: 'brute-force', bounds: square }, 'bounds', 'brute-force'],
    [{ structure: 'quadtree', cellSize: 4 }, 'cellSize', 'quadtree'],
    [{ structure: 'kd-tree', margin: 1 }, 'margin', 'kd-tree'],
    [{ structure: 'bvh', looseness: 1.5 }, 'looseness', 'bvh'],
    [{ structure: 'grid', leafSize: 4 }, 'leafSize', 'grid'],
    [{ structure: 'spatial-hash', bounds: square }, 'bounds', 'spatial-hash'],
    [{ structure: 'quadtree', split: 'sah' }, 'split', 'sah', 'center'],
    [{ structure: 'bvh', split: 'center' }, 'split', 'center', 'sah'],
    [{ structure: 'kd-tree', splitAxis: 'x' }, 'splitAxis', 'x', 'cycle'],
    [{ structure: 'quadtree', leafSize: 0 }, 'leafSize', '0', '1'],
    [{ structure: 'kd-tree', leafSize: NaN }, 'leafSize', 'NaN', WHOLE],
    [{ structure: 'quadtree', leafSize: 8, mergeSize: 9 }, 'mergeSize', '9', /7|8|leafSize/],
    [{ structure: 'quadtree', maxDepth: -1 }, 'maxDepth', '-1', WHOLE],
    [{ structure: 'quadtree', looseness: 0.9 }, 'looseness', '0.9', /1.*2/],
    [{ structure: 'quadtree', looseness: 2.5 }, 'looseness', '2.5', /1.*2/],
    [{ structure: 'bvh', margin: -1 }, 'margin', '-1', NOT_NEGATIVE],
    [{ structure: 'grid', cellSize: 0 }, 'cellSize', '0'],
    [{ structure: 'spatial-hash', cellSize: NaN }, 'cellSize', 'NaN'],
    [{ structure: 'hierarchical-grid', cellSize: Infinity }, 'cellSize', 'Infinity', IN_RANGE],
    [{ structure: 'grid', bounds: { min: [5, 0], max: [3, 1] } }, 'min', 'max', '5', '3'],
    [{ structure: 'grid', bounds: { min: O, max: [NaN, 1] } }, 'bounds.max', 'NaN', IN_RANGE],
    [{ structure: 'quadtree', bounds: { min: O } }, 'bounds.max', 'undefined'],
  ])('%o', (options, ...parts) => {
    expectRefusal(() => released.simd.createIndex({ capacity: 4, ...options }), ...parts);
  });

  it('no options', () => expectRefusal(() => released.simd.createIndex(), /capacity|options/, 'undefined'));
});

describe('an index refuses', () => {
  const points = () => built({ capacity: 20 }, row(10));
  const thick = { radius: 1 };

  it.each([
    ['build', [21], 'count', '21', '20'],
    ['build', [-1], 'count', '-1', '20'],
    ['build', [2.5], 'count', '2.5', WHOLE],
    ['build', [NaN], 'count', 'NaN', WHOLE],
    ['build', [undefined], 'undefined'],
    ['build', [[1, 20]], 'id', '20', /19|capacity/],
    ['build', [[1, -3]], 'id', '-3', /19|capacity/],
    ['build', [[1, 2.5]], 'id', '2.5', WHOLE],
    ['buildFrom', [[1, 2, 3]], 'points', '3', '2'],
    ['buildFrom', [new Float32Array(42)], 'points', /21|42/, /20|40/],
    ['buildFrom', [[7, 7, 8, NaN]], /\b1\b/, 'NaN', IN_RANGE],
    ['insert', [20], 'id', '20', /19|capacity/],
    ['insert', [-1], 'id', '-1', /19|capacity/],
    ['insert', [0.5], 'id', '0.5', WHOLE],
    ['insert', [12, NaN], 'layers', 'NaN', /32|whole|integer/],
    ['remove', [20], 'id', '20', /19|capacity/],
    ['remove', [NaN], 'id', 'NaN', WHOLE],
    ['update', [15], '15', /not in|absent|present|insert/],
    ['update', [20], 'id', '20', /19|capacity/],
    ['update', [undefined], 'id', 'undefined', WHOLE],
    ['reserve', [8_388_609], 'capacity', /8,?388,?609/, /8,?388,?608/],
    ['reserve', [NaN], 'capacity', 'NaN', WHOLE],
    ['nearest', [[NaN, 0], 1], 'point', 'NaN', IN_RANGE],
    ['nearest', [{ x: 0, y: Infinity }, 1], 'point', 'Infinity', IN_RANGE],
    ['nearest', [[1e23, 0], 1], 'point', /1e\+23/, IN_RANGE],
    ['nearest', [[1], 1], 'point', '1', '2'],
    ['nearest', [{ x: 1 }, 1], 'point', 'y'],
    ['nearest', [null, 1], 'point', 'null'],
    ['nearest', [O, -1], 'k', '-1', WHOLE],
    ['nearest', [O, 1.5], 'k', '1.5', WHOLE],
    ['nearest', [O, NaN], 'k', 'NaN', WHOLE],
    ['nearest', [O], 'k', 'undefined', WHOLE],
    ['nearest', [O, 1, { maxDistance: -1 }], 'maxDistance', '-1', NOT_NEGATIVE],
    ['nearest', [O, 1, { mask: NaN }], 'mask', 'NaN', /32|whole|integer/],
    ['nearest', [O, 1, { exclude: -2 }], 'exclude', '-2', '-1'],
    ['nearest', [O, 1, { exclude: 0.5 }], 'exclude', '0.5', WHOLE],
    ['nearest', [O, 1, { exclude: 20 }], 'exclude', '20', /19|capacity/],
    ['nearest', [O, 1, { filter: 3 }], 'filter', '3', 'function'],
    ['nearest', [O, 1, { rings: 1 }], 'rings', 'spatial-hash'],
    ['nearest', [O, 1, { out: new Pairs() }], 'out', 'Hits'],
    ['closest', [[0, NaN]], 'point', 'NaN', IN_RANGE],
    ['closest', [O, { maxDistance: NaN }], 'maxDistance', 'NaN', NOT_NEGATIVE],
    ['withinRadius', [O, -1], 'radius', '-1', NOT_NEGATIVE],
    ['withinRadius', [O, NaN], 'radius', 'NaN', NOT_NEGATIVE],
    ['withinRadius', [O], 'radius', 'undefined', NOT_NEGATIVE],
    ['withinRadius', [O, 1, { limit: -1 }], 'limit', '-1', WHOLE],
    ['withinBox', [O, [1, 1], { limit: 0.5 }], 'limit', '0.5', WHOLE],
    [
      'withinBox',
      [
        [0, 5],
        [1, 3],
      ],
      'min',
      'max',
      '5',
      '3',
    ],
    [
      'withinBox',
      [
        [NaN, 0],
        [1, 1],
      ],
      'min',
      'NaN',
    ],
    ['withinBox', [O, [1, NaN]], 'max', 'NaN'],
    ['withinPlanes', [[1, 0, 0, 0, 1]], 'planes', '5', /4|four/],
    ['withinPlanes', [undefined], 'planes', 'undefined'],
    ['withinPlanes', [[1, 0, 0, NaN]], 'plane', 'NaN', /number|finite/],
    ['withinPlanes', [[1, 0, NaN, 0]], 'plane', 'NaN', /number|finite/],
    ['raycast', [O, O, thick], 'direction', /zero|0/],
    ['raycast', [O, [NaN, 1], thick], 'direction', 'NaN'],
    ['raycast', [[Infinity, 0], [1, 0], thick], 'origin', 'Infinity', IN_RANGE],
    ['raycast', [O, [1, 0, 2], thick], 'direction', '2', 'plane'],
    ['raycast', [O, [1, 0]], 'radius', 'points'],
    ['raycast', [O, [1, 0], { radius: -1 }], 'radius', '-1', NOT_NEGATIVE],
    ['pairs', [], 'distance', 'points'],
    ['pairs', [{ distance: -1 }], 'distance', '-1', NOT_NEGATIVE],
    ['pairs', [{ distance: NaN }], 'distance', 'NaN', NOT_NEGATIVE],
    ['pairs', [{ distance: 1, between: [1] }], 'between'],
    ['pairs', [{ distance: 1, between: [1, NaN] }], 'between', 'NaN'],
    ['pairs', [{ distance: 1, out: new Hits() }], 'out', 'Pairs'],
    ['neighbors', [-1], 'k', '-1', WHOLE],
    ['neighbors', [1, { maxDistance: -1 }], 'maxDistance', '-1', NOT_NEGATIVE],
    ['neighbors', [1, { out: new Hits() }], 'out', 'Neighborhoods'],
    ['nearestEach', [O, 0.5], 'k', '0.5', WHOLE],
    ['nearestEach', [[1, 2, 3], 1], 'points', '3', '2'],
    ['nearestEach', [[1, 2, 3, NaN], 1], 'point', 'NaN', IN_RANGE],
    ['cellAt', [[NaN, 0]], 'point', 'NaN', IN_RANGE],
  ])('%s with %j, and carries on', (call, args, ...parts) => {
    const index = points();
    expectRefusal(() => index[call](...args), ...parts);
    index.update();
    expect(idsOf(index.nearest([20, 0], Infinity))).toEqual([9, 8, 7, 6, 5, 4, 3, 2, 1, 0]);
  });

  it.each([
    ['xz', 'closest', [{ x: 1, y: 2 }], 'point', 'z'],
    ['xz', 'withinPlanes', [[0, 0.5, 0, 1]], '0.5', "'xyz'"],
    ['xz', 'raycast', [O, [1, 2, 0], thick], 'direction', '2', 'plane'],
    ['xz', 'nearestEach', [[1, 2, 3, 4], 1], 'points', '4', '3'],
    ['xyz', 'closest', [[1, 2]], 'point', '2', '3'],
    ['xyz', 'closest', [{ x: 1, y: 2 }], 'point', 'z'],
  ])('in %s, %s with %j', (axes, call, args, ...parts) => {
    expectRefusal(() => built({ axes }, [])[call](...args), ...parts);
  });

  it('more than 4,096 planes', () => {
    expect(points().withinPlanes(new Float32Array(4 * 4096)).count).toBe(10);
    expectRefusal(() => points().withinPlanes(new Float32Array(4 * 4097)), 'planes', /4,?096|16,?384/);
  });

  it.each([-1, 0.5, NaN])('rings: %d', (rings) => {
    expectRefusal(
      () => built({ structure: 'grid' }, row(3)).nearest(O, 1, { rings }),
      'rings',
      `${rings}`,
      WHOLE,
    );
  });

  it.each([{ layout: 'planar' }, { stride: 4 }])(
    'the positions of an index with %o, in nearestEach',
    (layout) => {
      expectRefusal(
        () => points().nearestEach(built(layout, row(4)).positions, 1),
        'points',
        /layout|stride|planar/,
      );
    },
  );

  it.each([
    ['build', 1],
    ['buildFrom', O],
    ['insert', 0],
    ['remove', 0],
    ['update'],
    ['update', 0],
    ['has', 0],
    ['ids'],
    ['clear'],
    ['reserve', 99],
    ['nearest', O, 1],
    ['closest', O],
    ['withinRadius', O, 1],
    ['withinBox', O, O],
    ['withinPlanes', []],
    ['raycast', O, [1, 0], thick],
    ['pairs', { distance: 1 }],
    ['neighbors', 1],
    ['nearestEach', O, 1],
    ['cells'],
    ['cellAt', O],
    ['stats'],
  ])('%s after dispose', (call, ...args) => {
    const index = points();
    index[Symbol.dispose]();
    expectRefusal(() => index[call](...args), 'dispose');
  });
});

describe.each(cross({ structure: structuresFor('xy'), backend: BACKENDS }))(
  '$structure on $backend',
  (variant) => {
    const FAULTS = [
      ...[NaN, Infinity, -Infinity, 2 ** 60, -(2 ** 80)].map((value) => ['point', 'positions', 2, value]),
      ...[NaN, Infinity, -1, 2 ** 60].flatMap((value) => [
        ['sphere', 'radii', 1, value],
        ['box', 'halfSizes', 2, value],
      ]),
    ];

    it('refuses a bad item by its id, wherever it lies, and keeps the items it had', () => {
      for (const [shape, array, width, value] of FAULTS) {
        const index = indexOf(released[variant.backend], { structure: variant.structure, shape }, row(43));
        for (const id of [0, 21, 42]) {
          const slot = id * width + (id % width);
          const good = index[array][slot];
          index[array][slot] = value;
          const message = new RegExp(
            `^(?=.*\\b${id}\\b)(?=.*${`${value}`.slice(0, 4)})(?=.*${IN_RANGE.source})`,
          );
          const calls = [['build', 43], ['build', [id]], ['update'], ['update', id], ['insert', id]];
          for (const [call, ...args] of calls) expect(() => index[call](...args)).toThrow(message);
          expect([index.size, index.closest([30, 0])]).toEqual([43, 30]);
          index.remove(id);
          expect(() => index.insert(id)).toThrow(RangeError);
          expect(index.has(id)).toBe(false);
          index[array][slot] = good;
          index.insert(id);
        }
        index.dispose();
      }
    });
  },
);

describe('a very long list', () => {
  const LONG = 2 ** 24;
  const create = (axes = 'xy') => built({ capacity: 20, axes }, row(10));
  const points = new Float32Array(20);

  /** An array that claims `length` elements, of which only the first three are `good`. It lists those that are read. */
  function longList(length: number, good: number, bad: unknown) {
    const reads = [];
    const get = (_, key) => {
      if (key === 'length') return length;
      if (reads.push(+key) > 1000) throw new Error('too much is read');
      return +key < 3 ? good : bad;
    };
    return { list: new Proxy([], { get }), reads };
  }

  /** The array buffers that are made are counted whether their pages are touched or not. */
  function expectLittleMemory(action: () => unknown) {
    const before = process.memoryUsage().arrayBuffers;
    action();
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(2 ** 20);
  }

  const sums = (index, values) => index.neighborSums({ distance: 1, values });

  it.each([
    ['buildFrom', (index, list) => index.buildFrom(list), /count of points.*capacity, 20/],
    ['nearestEach', (index, list) => index.nearestEach(list, 1), /points.*67108864/],
    ['radius', (index, list) => index.withinRadiusEach(points, list), /radius\.length/],
    ['to', (index, list) => index.sweepEach(points, list, { radius: 1 }), /to\.length/],
    ...['mask', 'exclude', 'maxDistance', 'radius'].map((name) => [
      `${name} of sweepEach`,
      (index, list) => index.sweepEach(points, points, { radius: 1, [name]: list }),
      `${name}.length`,
    ]),
    ['planes', (index, list) => index.withinPlanes(list), /planes\.length/],
    ['between', (index, between) => index.pairs({ distance: 1, between }), /between/],
  ])('is refused unread as %s', (_, call, message) => {
    const index = create();
    const { list, reads } = longList(2e8, 1, 1);
    for (const each of [list, new Int8Array(2e8)])
      expectLittleMemory(() => expectRefusal(() => call(index, each), message));
    expect(reads).toEqual([]);
  });

  describe.each([
    ['ids', (index, list) => index.build(list), /ids\[3\]/],
    ['points', (index, list) => index.nearestEach(list, 1), /y of item 1 in points/],
    ['from', (index, list) => index.sweepEach(list, list, { radius: 1 }), /y of item 1 in from/],
    ['values', sums, /y of item 1 in values/],
  ])('of %s', (_, call, message) => {
    it.each([undefined, NaN, Infinity])('is read no further than its first %s', (bad) => {
      const index = create();
      const { list, reads } = longList(LONG, 1, bad);
      expectLittleMemory(() => expectRefusal(() => call(index, list), message));
      expect(Math.max(...reads)).toBe(3);
    });

    it('is not copied to be refused, if it is typed', () => {
      const [index, list] = [create(), new Float32Array(LONG).fill(NaN, 3, 4)];
      expectLittleMemory(() => expectRefusal(() => call(index, list), message));
    });
  });

  it.each([
    ['buildFrom', 20, (index, list) => index.buildFrom(list), /y of item 1/],
    ['to', 20, (index, list) => index.sweepEach(points, list, { radius: 1 }), /y of item 1/],
    ['mask', 10, (index, mask) => index.nearestEach(points, 1, { mask }), /mask\[3\]/],
  ])('or any other is read no further than its first NaN, as %s', (_, length, call, message) => {
    const { list, reads } = longList(length, 1, NaN);
    expectRefusal(() => call(create(), list), message);
    expect(Math.max(...reads)).toBe(3);
  });

  it('of values is read once, and only up to the highest id', () => {
    const index = create();
    const expected = sums(index, Array(20).fill(1)).toJSON();
    const { list, reads } = longList(2e8, 1, 1);
    for (const values of [list, new Int8Array(2e8).fill(1, 0, 20)])
      expectLittleMemory(() => expect(sums(index, values).toJSON()).toEqual(expected));
    expect(reads).toEqual([...Array(20).keys()]);
  });

  it('of values is read up to an id that its getter adds', () => {
    const index = create();
    index.positions.set([9, 0], 2 * 15);
    const get = (_, key) => (key === 'length' ? LONG : (key === '19' && index.insert(15), +key));
    expect(sums(index, new Proxy([], { get })).toJSON()).toEqual(sums(index, [...Array(32).keys()]).toJSON());
  });

  it('may hold anything on an ignored axis, and for an absent id', () => {
    const index = create('xz');
    index.build([0, 2]);
    expect([...index.nearestEach([2, 'up', 0, 0, NaN, 0], 1).ids]).toEqual([2, 0]);
    const values = [1, null, 2, 'a', NaN, undefined, 3, NaN, 4];
    expect([...index.neighborSums({ distance: 2, values }).totals]).toEqual([3, 0, 4, 0, 0, 0, 1, 0, 2]);
  });

  it.each([Array, Float32Array])('is taken whole if it is good, from %o', (List) => {
    const rows = 600_000;
    const list = new List(2 * rows).fill(0);
    for (let i = 0; i < rows; i++) list[2 * i] = i % 10;
    const index = create();
    const { ids } = index.nearestEach(list, 1);
    expect([ids.length, ids.every((id, i) => id === i % 10)]).toEqual([rows, true]);
    index.build(list.fill(7, 1, -1).fill(3, -1));
    expect([...index.ids()]).toEqual([0, 3, 7]);
  });
});

describe('frustumPlanes refuses', () => {
  const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

  it.each([
    [[identity.slice(1)], 'viewProjection', '15', '16'],
    [[identity.with(5, NaN)], 'viewProjection', 'NaN'],
    [[identity, { depth: 'metal' }], 'depth', 'metal', 'webgpu'],
    [[identity, { dept: 'webgpu' }], 'dept', 'depth'],
    [[identity, { out: new Float32Array(20) }], 'out', '20', '24'],
  ])('%j', (args, ...parts) => expectRefusal(() => frustumPlanes(...args), ...parts));
});
