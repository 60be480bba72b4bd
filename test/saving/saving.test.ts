import { runInNewContext } from 'node:vm';
import { load } from 'nearfield';
import { describe, expect, it } from 'vitest';
import { bitsOf, callsFor, exam } from '../support/answers.js';
import { checked, everyBuild, released } from '../support/backends.js';
import { built, row, scene } from '../support/fixtures.js';
import { dimsOf, indexOf, loadOf, widthOf, write } from '../support/items.js';
import { AXES, cross, nameOf, SHAPES, variantsFor } from '../support/matrix.js';
import { Oracle } from '../support/oracle.js';
import { Questioner } from '../support/questions.js';
import { Random, times } from '../support/random.js';
import { compose, parse, sealed } from '../support/saved.js';
import { randomItem, randomItems, terrain } from '../support/scenes.js';
import { spread, turnOf } from '../support/spread.js';

const { restore } = released.simd;

const arraysOf = (index) =>
  ['positions', 'radii', 'halfSizes', 'rotations', 'layers'].map((name) => bitsOf(index[name]));

describe.each(cross({ axes: AXES, shape: SHAPES }))('$shape items in $axes', (format) => {
  const layouts = [{}, { layout: 'planar' }, { stride: widthOf(format.axes) + 2, offset: 1 }];
  const variants = variantsFor(format.axes).map((it, i) => ({ ...it, ...layouts[(i + turnOf(format)) % 3] }));

  it.each(spread(variants, turnOf(format), 6).map((it) => [nameOf(it), it]))(
    '%s comes back whole, on every backend',
    (_, variant) => {
      const random = new Random(9);
      const land = terrain('mixedSizes', random, dimsOf(format.axes));
      const items = randomItems(random, land, 150);
      const options = { ...format, ...variant, capacity: 160 };
      const oracle = new Oracle(format, items);
      const saved = Object.values(released).map((spatial) => {
        const index = indexOf(spatial, options, items);
        for (let id = 0; id < 150; id += 7) index.remove(id);
        index.reserve(170);
        // The caller's own floats, and those of absent ids, may be any bits.
        bitsOf(index.positions)[options.offset ? 0 : index.positions.length - 1] = 0x7fa00001;
        return { bytes: index.save(), arrays: arraysOf(index), ids: index.ids() };
      });
      for (let id = 0; id < 150; id += 7) oracle.remove(id);
      const [{ bytes, arrays, ids }] = saved;
      expect(saved.map((it) => it.bytes)).toEqual(saved.map(() => bytes));
      expect(bytes.length).toBeLessThanOrEqual(
        arrays.reduce((sum, it) => sum + it.byteLength, 8 * ids.length + 1024),
      );
      expect(sealed(bytes)).toEqual(bytes);

      const examOf = () =>
        exam(
          oracle,
          callsFor(format.shape).map((call) => new Questioner(random, land, oracle).draw(call)),
        );
      const indexes = Object.values(everyBuild).map((spatial) => {
        const index = spatial.restore(bytes);
        loadOf.set(index, spatial);
        expect([index.capacity, index.ids(), arraysOf(index)]).toEqual([170, ids, arrays]);
        expect(parse(index.save()).options).toEqual({ ...options, capacity: 170 });
        return index;
      });
      const assertAnswers = examOf();
      indexes.forEach((index) => assertAnswers(index));

      for (const id of times(60, () => random.int(0, 169))) {
        const it = randomItem(random, land);
        oracle.set(id, it);
        for (const index of indexes) {
          write(index, options, id, it);
          index.insert(id);
        }
      }
      const assertChanged = examOf();
      for (const index of indexes) {
        assertChanged(index);
        expect(index.stats().size).toBe(oracle.ids().length);
        index.dispose();
      }
    },
  );
});

describe('a saved tree', () => {
  const items = scene('clustered', 2000);
  const trees = [
    { structure: 'bvh' },
    { structure: 'bvh', split: 'sah' },
    { structure: 'kd-tree', leafSize: 1 },
  ];

  it.each(trees)('is the same tree again: %j', (options) => {
    const index = built({ ...options, shape: 'box' }, items);
    const copy = checked['checked simd'].restore(index.save());
    expect([copy.cells(), copy.stats().nodes]).toEqual([index.cells(), index.stats().nodes]);
    expect(copy.save()).toEqual(index.save());
  });

  it('takes its shape from the bytes, and is not built afresh', () => {
    const sah = built({ ...trees[1], shape: 'box' }, items);
    const saved = parse(sah.save());
    const relabelled = { ...saved, options: { ...saved.options, split: 'median' } };
    expect(restore(compose(relabelled)).cells()).toEqual(sah.cells());
    expect(restore(compose({ ...relabelled, splits: [] })).cells()).not.toEqual(sah.cells());
  });

  it('is built afresh if its order would make queries slow', () => {
    const index = built(trees[0], items);
    const saved = parse(index.save());
    const copy = restore(compose({ ...saved, ids: new Random(1).shuffled(saved.ids) }));
    expect(copy.cells()).toEqual(index.cells());
  });
});

describe("a saved 'auto'", () => {
  it.each([
    ['grid', (index) => index.closest([500, 500])],
    ['quadtree', (index) => index.raycast([0, 0], [1, 1], { radius: 1 })],
  ])('is %s at once, if it was', (structure, use) => {
    const index = built({}, scene('uniform', 1000));
    times(500, () => use(index));
    const copy = restore(index.save());
    expect([index.structure, copy.structure, parse(copy.save()).options.structure]).toEqual([
      structure,
      structure,
      'auto',
    ]);
  });
});

describe('save', () => {
  it('takes the arrays as update() would, and leaves the index as it is', () => {
    const index = built({ structure: 'bvh', leafSize: 2 }, row(20));
    index.positions[0] = 100;
    expect([restore(index.save()).closest([99, 0]), index.closest([99, 0])]).toEqual([0, 19]);
  });

  it('refuses numbers that update() would', () => {
    const index = built({ structure: 'kd-tree' }, row(20));
    index.positions[7] = NaN;
    expect(() => index.save()).toThrow(/^y of item 3 must be finite/);
    expect(index.closest([3, 0])).toBe(3);
  });

  it('keeps bounds in any form, whatever becomes of the object', () => {
    const bounds = { min: { x: -8, y: 99, z: -4 }, max: new Float32Array([8, 0, 4]) };
    const index = released.simd.createIndex({ capacity: 0, structure: 'grid', axes: 'xz', bounds });
    bounds.max.fill(-100);
    expect(parse(restore(index.save()).save()).options.bounds).toEqual({ min: [-8, -4], max: [8, 4] });
  });

  it('may be called from a filter', () => {
    const index = built({ structure: 'bvh', leafSize: 2 }, row(20));
    const filter = (id) => restore(index.save()).size === 20 && id % 2 === 1;
    expect([...index.nearest([0, 0], 3, { filter })]).toEqual([1, 3, 5]);
  });

  it('is refused after dispose()', () => {
    const index = built({}, row(2));
    index.dispose();
    expect(() => index.save()).toThrow(/disposed/);
  });
});

describe('restore', () => {
  const bytes = built({ structure: 'bvh', leafSize: 2 }, row(9)).save();
  const saved = parse(bytes);

  function placed(offset: number, Buffer = ArrayBuffer) {
    const view = new Uint8Array(new Buffer(bytes.length + 9), offset, bytes.length);
    view.set(bytes);
    return view;
  }

  it.each([
    ['an ArrayBuffer', () => bytes.slice().buffer],
    ['a view at an odd offset', () => placed(3)],
    ['a DataView', () => new DataView(placed(2).buffer, 2, bytes.length)],
    ['floats', () => new Float32Array(placed(4).buffer, 4, bytes.length / 4)],
    ["Node's Buffer", () => Buffer.concat([Buffer.of(1), bytes]).subarray(1)],
    ['shared memory', () => placed(8, SharedArrayBuffer)],
    ["another realm's", () => runInNewContext('Uint8Array.from(bytes).buffer', { bytes })],
  ])('takes %s', (_, source) => {
    expect(restore(source()).save()).toEqual(bytes);
  });

  it('names a promise or a Blob, which have yet to be read', () => {
    expect(() => restore(Promise.resolve(bytes))).toThrow(/Promise/);
    expect(() => restore(new Blob([bytes]))).toThrow(/Blob/);
  });

  it.each([undefined, null, 5, 'NRFD', [...bytes], {}])('refuses what is not bytes (%#)', (source) => {
    expect(() => restore(source)).toThrow(/^bytes must be an ArrayBuffer or a view of one/);
  });

  it('says that every shorter piece is cut short', () => {
    for (let length = 0; length < bytes.length; length++)
      expect(() => restore(bytes.subarray(0, length))).toThrow(/cut short/);
  });

  it('refuses every change of one bit', () => {
    for (let bit = 0; bit < 8 * bytes.length; bit++) {
      const faults =
        bit < 32 ? /not a saved/ : bit < 64 ? /newer|damaged/ : bit < 96 ? /cut short|damaged/ : /damaged/;
      expect(() => restore(bytes.with(bit >> 3, bytes[bit >> 3] ^ (1 << (bit & 7))))).toThrow(faults);
    }
  });

  it.each([
    [/not a saved nearfield index/, new TextEncoder().encode('<!doctype html><title>Not found</title>')],
    [/newer format, version 3: this release reads up to 2/, bytes.with(4, 3)],
    [/damaged: their version must be 1, for their shape, but is 2/, bytes.with(4, 2)],
    [/damaged: their length or checksum/, Uint8Array.from([...bytes, 0])],
    [/damaged: an id is repeated/, compose({ ...saved, ids: saved.ids.with(0, saved.ids[1]) })],
    [/damaged: ids\[2\] must be an integer from 0 to 8/, compose({ ...saved, ids: saved.ids.with(2, 9) })],
    [
      /damaged: x of item 1 must be finite/,
      compose({ ...saved, positions: saved.positions.with(2, 0x7f800000) }),
    ],
    [
      /damaged: structure must be one of/,
      compose({ ...saved, options: { ...saved.options, structure: 'r-tree' } }),
    ],
  ])('says %s', (fault, source) => {
    expect(() => restore(source)).toThrow(fault);
  });

  it('takes no memory for a vast index that the bytes cannot hold', async () => {
    const vast = compose({ ...saved, options: { capacity: 8_388_608, stride: 16 } });
    const before = process.memoryUsage().external;
    expect(() => restore(vast)).toThrow(/damaged: their length must be 570425\d+/);
    expect(process.memoryUsage().external - before).toBeLessThan(2 ** 20);
  });

  it('gives back the memory of an index that it then refuses', async () => {
    const spatial = await load();
    const { buffer } = spatial.restore(bytes).positions;
    const damaged = compose({ ...saved, ids: saved.ids.with(2, 9) });
    // This many blocks would fill the first memory several times.
    for (let i = 0; i < 50; i++) expect(() => spatial.restore(damaged)).toThrow(/damaged/);
    expect(spatial.restore(bytes).positions.buffer === buffer).toBe(true);
  });

  it('has read its items, as far as debug can tell', async () => {
    const index = (await load({ debug: true })).restore(bytes);
    expect(index.closest([2, 0])).toBe(2);
    index.positions[0] = 5;
    expect(() => index.closest([2, 0])).toThrow(/call update/);
  });
});
