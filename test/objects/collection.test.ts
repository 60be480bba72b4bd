import { createCollection } from 'nearfield/objects';
import { describe, expect, it } from 'vitest';
import { released } from '../support/backends.js';
import { inChild } from '../support/child.js';
import { times } from '../support/random.js';

const { simd: spatial } = released;
const circles = (options = {}) =>
  createCollection(spatial, { axes: 'xy', radius: (it) => it.r ?? 1, ...options });

function caught(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
}

/** A watcher's options, and the list of what it has been told. */
function recorder(more = {}) {
  const events = [];
  const note = (event) => (a, b, contact) =>
    events.push([event, a, b, ...(contact ? [structuredClone(contact)] : [])]);
  return [{ enter: note('enter'), stay: note('stay'), leave: note('leave'), ...more }, events];
}

describe('a collection', () => {
  it.each([
    ['xy', { x: 3, y: 4 }, {}],
    ['xy', { position: [3, 4], x: 99, y: 99 }, {}],
    ['xz', { position: { x: 3, y: 99, z: 4 } }, {}],
    ['xz', { position: [3, 4] }, {}],
    ['xz', { position: new Float32Array([3, 99, 4]) }, {}],
    ['xyz', { body: { at: [0, 3, 4] } }, { position: (it) => it.body.at }],
  ])('reads a position in %s: %j', (axes, object, options) => {
    const things = createCollection(spatial, { axes, ...options }).add(object);
    expect([4.99, 5].map((radius) => things.withinRadius([0, 0, 0], radius))).toEqual([[], [object]]);
    for (const place of [object, { ...object }])
      expect(things.closest(place, { maxDistance: 0 })).toBe(object);
    expect(things.closest(object, { exclude: object })).toBeUndefined();
    expect(things.get(things.idOf(object))).toBe(object);
  });

  it.each([
    ['xy', undefined, 8, [-1, 0, 0]],
    ['xy', Math.PI / 2, 9, [-1, 0, 0]],
    ['xz', Math.PI / 2, 9, [-1, 0, 0]],
    ['xyz', { x: 0, y: 0, z: 1, w: 1 }, 9, [-1, 0, 0]],
    ['xyz', [0, 0, 1, 1], 9, [-1, 0, 0]],
  ])('casts at boxes in %s, turned by %j', (axes, turn, distance, [x, y, z]) => {
    const crate = { x: 10, y: 0, z: 0 };
    const rotation = turn === undefined ? undefined : () => turn;
    const crates = createCollection(spatial, { axes, halfSize: () => [2, 1, 1], rotation }).add(crate);
    const normal = { x: expect.closeTo(x), y: expect.closeTo(y), z: expect.closeTo(z) };
    const hits = [{ object: crate, distance: expect.closeTo(distance), normal }];
    expect(crates.raycast([0, 0, 0], [1, 0, 0])).toEqual(hits);
    expect(crates.sweep([0, 0, 0], crate)).toEqual(hits);
    expect(crates.sweep([0, 0, 0], crate, { refine: (it) => it.x })[0].distance).toBe(10);
    expect(crates.withinBox([11, 0, 0], [11, 0, 0])).toHaveLength(1);
  });

  it('grows, chooses by layers and sight, and fills an array', () => {
    const all = times(500, (x) => ({ x: 3 * x, y: 0, team: x % 2 }));
    const units = circles({ layers: (it) => 1 << it.team });
    for (const unit of all) units.add(unit).add(unit);
    const out = times(9, () => null);
    expect(units.nearest(all[10], 2, { mask: 2, out })).toBe(out);
    expect(out).toEqual([all[9], all[11]]);
    expect(units.closest(all[10], { mask: 2, facing: [1, 0], halfAngle: 1 })).toBe(all[11]);
    for (const blockedBy of [spatial.createWalls([[29, -1, 29, 1]]), circles().add({ x: 28, y: 0 })])
      expect(units.closest(all[10], { mask: 2, blockedBy })).toBe(all[11]);
    const isFar = (unit) => units.closest(unit, { exclude: unit }).x > 1400;
    expect(units.raycast([-9, 0], [1, 0], { filter: isFar, limit: 1 })).toMatchObject([{ object: all[468] }]);
    expect([units.size, units.index.size]).toEqual([500, 500]);
  });

  it.each([{ x: NaN }, { y: null }, { x: '1' }, { x: undefined }, { r: -1 }, { bits: 0.5 }])(
    'names the object that has %j, and goes on',
    (fault) => {
      const [good, bad] = times(2, (x) => ({ x, y: 0, bits: 1 }));
      const things = circles({ layers: (it) => it.bits })
        .add(good)
        .add(bad);
      const before = { ...bad, r: 1 };
      Object.assign(bad, fault);
      for (const call of [() => things.update(), () => things.update(bad)])
        expect(caught(call).object).toBe(bad);
      const newcomer = { ...bad };
      expect(caught(() => things.add(newcomer)).object).toBe(newcomer);
      expect(things.nearest([0, 0], 9)).toEqual([good, bad]);
      Object.assign(bad, before, { x: -3 });
      things.update();
      expect([things.closest([-3, 0]), things.size]).toEqual([bad, 2]);
    },
  );

  it.each([
    ['an object', { x: 0, y: 0 }, (to, it) => Object.assign(to, { x: it.at, y: 0 })],
    ['a vector with a length', { x: 0, y: 0, length: 2 }, (to, it) => Object.assign(to, { x: it.at })],
    ['an array', [0, 0], (to, it) => Object.assign(to, [it.at, 0])],
  ])('lets `position` fill %s that every call shares', (_, shared, fill) => {
    const things = circles({ position: (it) => fill(shared, it) });
    const all = times(5, (i) => ({ at: 10 * i }));
    for (const thing of all) things.add(thing);
    expect(things.sweep(all[0], all[2]).map((hit) => hit.object)).toEqual(all.slice(0, 3));
    expect(things.withinBox(all[0], all[2])).toEqual(all.slice(0, 3));
    const filter = (it) => (things.update(all[4]), it !== all[0]);
    expect(things.closest(all[0], { filter })).toBe(all[1]);
  });

  it.each(['goalkeeper', 3, () => {}])(
    'asks the accessor about a stranger whose position is %s',
    (position) => {
      const member = { at: [3, 4] };
      const things = circles({ position: (it) => it.at }).add(member);
      expect(things.closest({ at: [3, 4], position }, { maxDistance: 0 })).toBe(member);
    },
  );

  it('asks a refine once about each object that the filter accepts, and lets it delete', () => {
    const all = times(40, (i) => ({ x: 3 * i, y: 0, i }));
    const things = circles();
    for (const it of all) things.add(it);
    const asked = [];
    const refine = (it, distance) => {
      asked.push(it.i);
      if (it.i === 2) things.delete(all[6]);
      return it.i === 2 ? 25 : it.i === 4 ? Infinity : distance;
    };
    const hits = things.raycast([-1, 0], [1, 0], { filter: (it) => it.i % 2 === 0, refine, limit: 3 });
    expect(hits.map(({ object, distance }) => [object.i, distance])).toEqual([
      [0, 0],
      [8, 24],
      [2, 25],
    ]);
    expect(asked.slice(0, 4)).toEqual([0, 2, 4, 8]);
    expect(new Set(asked).size).toBe(asked.length);
    expect(asked.length).toBeLessThan(12);
  });

  it('lets an accessor add, delete and throw', () => {
    const things = circles({ radius: (it) => it.act?.() ?? 1 });
    const [parent, last] = [
      { x: 0, y: 0 },
      { x: 5, y: 0 },
    ];
    const children = times(200, (i) => ({ x: 100 + i, y: 0 }));
    things.add(parent).add(last);
    parent.act = () => {
      things.delete(parent);
      for (const child of children) things.add(child);
    };
    last.x = -5;
    things.update();
    expect(things.nearest([-5, 0], 2)).toEqual([last, children[0]]);
    expect(() => things.add({ x: 0, y: 0, act: () => JSON.parse('') })).toThrow(SyntaxError);
    expect([things.size, things.index.size]).toEqual([201, 201]);
  });

  it.each([
    [() => createCollection(spatial, {}), /axes must be given/],
    [() => createCollection({ axes: 'xy' }), /await load\(\)/],
    [() => circles({ raduis: () => 1 }), /raduis is not an option of createCollection, which takes axes/],
    [() => circles({ radius: 5 }), /radius must be a function, but is 5/],
    [() => circles({ halfSize: () => [1, 1] }), /radius and halfSize/],
    [() => circles({ rotation: () => 0 }), /halfSize must be given with rotation/],
    [() => circles().add({ at: [1, 1] }), /unless you give createCollection a `position` function/],
    [
      () =>
        createCollection(spatial, { axes: 'xyz', halfSize: () => [1, 1, 1], rotation: (it) => it }).add({
          x: 0,
          y: 1,
          z: 0,
        }),
      /in 3D a quaternion/,
    ],
    [() => circles().closest([0, 0], { out: [] }), /out is not an option of closest, which takes mask/],
    [() => circles().nearest([0, 0], 1, { normals: true }), /normals is an option of an index/],
    [() => circles().add(3), /holds objects, but was given 3/],
    [() => circles().update(undefined), /must be in the collection/],
    [() => circles().nearest([0, 0], -1, { filter: () => true }), /k must be/],
    [() => circles().nearest([0, 0], 1, { exclude: 3 }), /exclude must be an object/],
    [() => circles().nearest([0, 0], 1, { range: 3 }), /Did you mean maxDistance/],
    [() => circles().nearest([0, 0], 1, []), /such as \{ out: array \}/],
    [() => circles().nearest({}, 1), /point must be/],
    [() => circles().watch({ onEnter() {} }), /onEnter is not an option of watch/],
    [() => circles().watch(undefined, {}), /a collection or an index/],
    [() => circles().watch([], {}), /a collection or an index/],
    [() => circles().watch(circles({ axes: 'xz' }), {}), /axes/],
    [() => circles({ radius: undefined }).watch({}), /distance must be given/],
  ])('refuses a mistake: %#', (call, message) => expect(call).toThrow(message));
});

describe('a watcher', () => {
  it('tells of the very objects that entered, and lets no newcomer inherit a contact', () => {
    const [orc, rat, bat] = [0, 1.5, 1].map((x) => ({ x, y: 0 }));
    const things = circles().add(orc).add(rat);
    const [options, events] = recorder();
    const watcher = things.watch(options);
    const contact = (depth) => ({ normal: { x: 1, y: 0, z: 0 }, depth });
    watcher.check();
    watcher.check();
    things.delete(rat);
    things.add(bat);
    watcher.check();
    expect(events).toEqual([
      ['enter', orc, rat, contact(0.5)],
      ['stay', orc, rat, contact(0.5)],
      ['leave', orc, rat],
      ['enter', orc, bat, contact(1)],
    ]);
  });

  it('puts the sides in the order of `between`, within a distance', () => {
    const [orc, hero, friend] = [2, 1, 1].map((bits, x) => ({ x: 3 * x, y: 0, bits }));
    const things = circles({ layers: (it) => it.bits })
      .add(orc)
      .add(hero)
      .add(friend);
    const [options, events] = recorder({ between: [1, 2], distance: 1 });
    things.watch(options).check();
    expect(events).toMatchObject([['enter', hero, orc, { normal: { x: -1 } }]]);
  });

  it("gives a line's number and its deepest contact, and an id for any other index", () => {
    const hero = { x: 0.75, y: 0.5 };
    const things = circles().add(hero);
    const walls = spatial.createWalls([
      [50, 0, 51, 0],
      [0, 9, 0, 0, 9, 0],
    ]);
    const [options, events] = recorder();
    const watcher = things.watch(walls, options);
    watcher.check();
    hero.x = 5;
    things.update();
    watcher.check();
    things.watch(circles().add({ x: 90, y: 0 }).add(hero).index, options).check();
    expect(events).toMatchObject([
      ['enter', hero, 1, { normal: { y: -1 }, depth: 0.5 }],
      ['stay', hero, 1, { depth: 0.5 }],
      ['enter', hero, 1, { depth: 2 }],
    ]);
  });

  it('may be disposed of in a callback, but not checked', () => {
    const things = circles();
    for (const x of [0, 1, 2]) things.add({ x, y: 0 });
    let calls = 0;
    const watcher = things.watch({
      enter() {
        expect(() => watcher.check()).toThrow(/inside its own callbacks/);
        watcher.dispose();
        calls++;
      },
    });
    watcher.check();
    expect(calls).toBe(1);
    expect(() => watcher.check()).toThrow(/disposed/);
  });

  it('keeps no object alive once it has left, nor does a query', async () => {
    async function survivors({ load }, entry) {
      const { createCollection } = await new Function('url', 'return import(url)')(entry);
      const things = createCollection(await load(), { axes: 'xy', radius: () => 1 });
      const watcher = things.watch({ enter() {}, leave() {} });
      const count = async (references) => {
        await new Promise((resolve) => setTimeout(resolve));
        globalThis.gc();
        return references.filter((it) => it.deref()).length;
      };
      const references = [0, 1, 2].map((x) => new WeakRef({ x, y: 0 }));
      references.forEach((it) => things.add(it.deref()));
      watcher.check();
      things.nearest(references[0].deref(), 2, { exclude: references[1].deref(), filter: () => true });
      references.forEach((it) => things.delete(it.deref()));
      const beforeLeaving = await count(references);
      watcher.check();
      return [beforeLeaving, await count(references), typeof watcher];
    }
    const input = new URL('../../dist/objects.js', import.meta.url).href;
    expect(await inChild(survivors, { flags: ['--expose-gc'], input })).toEqual([3, 0, 'object']);
  });
});
