// Mistakes that would otherwise pass in silence.
import { Hits, Neighborhoods, NeighborSums, load } from 'nearfield';
import { beforeEach, describe, expect, it } from 'vitest';
import { released } from '../support/backends.js';
import { built, lattice, row } from '../support/fixtures.js';
import { indexOf, item } from '../support/items.js';
import { BACKENDS, structuresFor } from '../support/matrix.js';
import { times } from '../support/random.js';

const O = [0, 0];

describe('an unknown query option', () => {
  let spatial, index;
  const create = () => indexOf(spatial, { shape: 'sphere', structure: 'grid' }, row(5, 0.5));

  beforeEach(async () => {
    spatial = await load();
    index = create();
  });

  it.each([
    ['pairs', [], { maxDistance: 4 }, /maxDistance.*pairs.*mean distance\?/],
    ['closest', [O], { radius: 1 }, /radius.*closest.*mean maxDistance\?/],
    ['nearest', [O, 2], { layers: 2 }, /layers.*nearest.*mean mask\?/],
    ['nearest', [O, 2], { limit: 1 }, /limit.*nearest.*mean the argument k\?/],
    ['withinRadius', [O, 2], { maxDistance: 1 }, /maxDistance.*withinRadius.*mean the argument radius\?/],
    ['withinBox', [O, O], { sort: false }, /sort.*withinBox.*mean sorted\?/],
    ['withinOrientedBox', [O, O, [1, 0]], { sort: false }, /sort.*withinOrientedBox.*mean sorted\?/],
    ['withinPlanes', [[]], { fitler: () => false }, /fitler.*withinPlanes.*mean filter\?/],
    ['raycast', [O, [1, 0]], { maxdistance: 1 }, /maxdistance.*raycast.*mean maxDistance\?/],
    ['neighbors', [1], { colour: 1 }, /colour.*neighbors, which takes .*between[^?]*$/],
    ['nearestEach', [O, 1], { between: [2, 2] }, /between.*nearestEach.*mean mask\?/],
    ['nearest', [O, 2], new Hits(), /options of nearest.*\{ out/],
    ['withinRadius', [O, 2], new Hits(), /options of withinRadius.*\{ out/],
    ['sweep', [O, [3, 0]], new Hits(), /options of sweep.*\{ out/],
    ['sweepEach', [O, [3, 0]], new Neighborhoods(), /options of sweepEach.*\{ out/],
    ['withinRadiusEach', [O, 2], new Neighborhoods(), /options of withinRadiusEach.*\{ out/],
    ['neighborSums', [], new NeighborSums(), /options of neighborSums.*\{ out/],
    ['nearest', [O, 0], [1, 2], /options of nearest.*\[1, 2\]/],
    ['nearest', [O, 3], [], /options of nearest.*\[\]/],
    ['closest', [O], Object.create({ radius: 1 }), /radius.*closest/],
  ])('of %s throws, however warm the call: %j %j', (call, args, options, message) => {
    times(100, () => index[call](...args, { mask: 1 }));
    times(100, () => expect(() => index[call](...args, options)).toThrow(message));
  });

  it('leaves `out` empty', () => {
    const out = index.nearest(O, 2);
    expect(() => index.nearest(O, 2, { out, limit: 1 })).toThrow(TypeError);
    expect(out.count).toBe(0);
  });

  it('is refused if it is an array to fill, in place of a flag', () => {
    expect(() => index.withinRadius(O, 1, { distances: new Float32Array(4) })).toThrow(/true or false/);
  });

  it('is not reported if it is undefined, nor is any known one', () => {
    const single = { mask: 1, exclude: 1, filter: () => true, nothing: undefined };
    const out = new Hits();
    index.nearest(O, 1, { ...single, out, maxDistance: 1, sorted: true, rings: 1 });
    index.closest(O, { ...single, maxDistance: 1 });
    index.withinRadius(O, 1, { ...single, out, sorted: true, limit: 1 });
    index.withinBox(O, O, { ...single, out, sorted: true, limit: 1 });
    index.withinPlanes([], { ...single, out, sorted: true, limit: 1 });
    const ray = { ...single, out, maxDistance: 1, limit: 1, radius: 1, refine: () => 0 };
    index.raycast(O, [1, 0], ray);
    index.sweep(O, [1, 0], { ...ray, normals: true });
    index.pairs({ mask: 1, out: index.pairs(), sorted: true, distance: 1, between: [1, 1] });
    index.neighbors(1, { mask: 1, out: index.neighbors(1), maxDistance: 1, between: [1, 1] });
    index.nearestEach(O, 1, { mask: 1, out: index.neighbors(1), maxDistance: 1 });
    expect(() => index.pairs({ filter: () => true })).toThrow(/by mask/);
  });
});

describe("an index's arrays", () => {
  it.each(['positions', 'radii', 'halfSizes', 'rotations', 'layers', 'columns'])(
    'cannot be replaced: %s',
    (name) => {
      const index = built({ shape: 'sphere', layout: 'planar' }, row(3));
      for (const step of [() => {}, () => index.reserve(9), () => index.dispose()]) {
        step();
        expect(() => (index[name] = new Float32Array(6))).toThrow(TypeError);
      }
    },
  );

  it('cannot be replaced in `columns`', () => {
    const { columns } = built({ layout: 'planar' }, row(3));
    expect(() => (columns.x = new Float32Array(3))).toThrow(TypeError);
  });

  it('are plain fields, and all that an index shows', () => {
    const index = built({}, row(1));
    index.closest(O, { filter: () => true });
    expect(Object.getOwnPropertyDescriptor(index, 'positions').value).toBe(index.positions);
    expect(Reflect.ownKeys({ ...index })).toEqual([
      'positions',
      'vertices',
      'columns',
      'radii',
      'halfSizes',
      'rotations',
      'layers',
    ]);
    expect(JSON.stringify(index)).toBe('{"positions":{"0":0,"1":0},"layers":{"0":1}}');
  });
});

describe.each(BACKENDS)('a ray on %s', (backend) => {
  const circle = (axes) => indexOf(released[backend], { axes, shape: 'sphere' }, [item([0, -10], 1)]);

  it.each([
    ['xz', [0, -1.2e-16, -1]],
    ['xz', { x: 0, y: 1e-6, z: -1 }],
    ['xy', [0, -1e300, 1e293]],
    ['xy', { x: 0, y: -1e-300, z: -1e-307 }],
  ])('in %s may leave the plane by rounding noise: %j', (axes, direction) => {
    expect([...circle(axes).raycast(O, direction).distances]).toEqual([9]);
  });

  it.each([
    [0, 1.1e-6, -1],
    [0, 1e-9, -1e-9],
    [0, 1e-30, 0],
    [0, NaN, -1],
    [0, Infinity, -1],
    [0, '0', -1],
  ])('but by no more: %s, %s, %s', (...direction) => {
    expect(() => circle('xz').raycast(O, direction)).toThrow(/direction\.y.*plane/);
  });

  it('of no direction is pointed to sweep', () => {
    expect(() => circle('xy').raycast(O, O)).toThrow(/non-zero.*sweep/);
  });
});

it.each(structuresFor('xy'))('`structure` is the one in use, on %s', (structure) => {
  const index = built({ structure }, lattice(60));
  const seen = [index.structure, index.stats().structure];
  index.neighbors(2);
  expect([seen[0], index.structure]).toEqual([seen[1], index.stats().structure]);
  index.dispose();
  expect(index.structure).toBe(structure === 'auto' ? 'brute-force' : structure);
});
