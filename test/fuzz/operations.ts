// The steps of a random history, shared by the fuzzer and the model-based test.
import assert from 'node:assert/strict';
import { CALLS, callsFor, judge, query, SINGLE_CALLS } from '../support/answers.js';
import { item, widen, type Item } from '../support/items.js';
import { clampCoordinate } from '../support/questions.js';
import { range, times } from '../support/random.js';
import { randomItem, terrain, TERRAINS } from '../support/scenes.js';
import { rareFilter } from './rare-filter.js';
import { restoreDamaged, saveAndRestore } from './saving.js';
import type { Session } from './session.js';
import { walk } from './walk.js';

const POISON = [NaN, Infinity, -Infinity, 1e23, -3e38];

/** The oracle takes n² steps for a whole-world query, so large worlds get them less often. */
const WHOLE_WORLD_ITEMS = 400;

const fresh = ({ random, land }: Session) => randomItem(random, land);

function some({ random }: Session, ids: Iterable<number>) {
  const shuffled = random.chance(0.7) ? random.shuffled(ids) : [...ids];
  const all = shuffled.length;
  return shuffled.slice(0, random.pick([1, 1, 3, 20, all >> 4, all >> 1, all - 1, all]));
}

const somePresent = (session: Session) => some(session, session.items.keys());
const someIds = (session: Session) => some(session, range(session.capacity));

function someCount({ random, capacity }: Session) {
  return random.pick([capacity, capacity, random.int(0, capacity), Math.max(capacity - random.int(1, 4), 0)]);
}

/** One way for a population to change in a frame. */
function motion(session: Session): (it: Item) => Item {
  const { random, land } = session;
  const shifted = (it: Item, step) => ({
    ...it,
    centre: it.centre.map((x, i) => clampCoordinate(x + step(i))),
  });
  const spot = land.place();
  const pace = land.size() * random.pick([0.01, 0.3, 1, 5]);
  return random.pick([
    (it) => shifted(it, () => pace * random.real(-1, 1)),
    (it) => shifted(it, () => pace * random.int(-1, 1)),
    (it) => shifted(it, (axis) => spot[axis]),
    (it) => ({ ...it, centre: spot }),
    (it) => ({ ...it, centre: land.place() }),
    (it) => ({ ...fresh(session), centre: it.centre }),
    (it) => ({ ...it, rotation: fresh(session).rotation }),
    (it) => ({ ...it, layers: fresh(session).layers }),
    () => fresh(session),
  ]);
}

function refill(session: Session, ids: number[]) {
  session.forgetAll();
  for (const id of ids) session.put(id, fresh(session));
}

function poisoned({ random, land, options }: Session, it: Item): Item {
  const axis = random.int(0, land.dims - 1);
  if (options.shape === 'oriented-box' && random.chance(0.4))
    return { ...it, rotation: it.rotation.map(() => 0).with(axis, random.pick([0, -0, NaN, Infinity])) };
  if (options.shape === 'point' || random.chance(0.6))
    return { ...it, centre: it.centre.with(axis, random.pick(POISON)) };
  const size = random.pick([...POISON, -1]);
  return { ...it, radius: size, halfSize: it.halfSize.with(axis, size) };
}

const changes = {
  build(session: Session) {
    const count = someCount(session);
    refill(session, range(count));
    session.call((index) => index.build(count));
  },

  buildIds(session: Session) {
    const ids = someIds(session);
    refill(session, ids);
    const given = session.random.pick([ids, new Uint32Array(ids), new Float64Array(ids)]);
    session.call((index) => index.build(given));
  },

  buildFrom(session: Session) {
    const items = times(someCount(session), () => fresh(session));
    session.forgetAll();
    items.forEach((it, id) => {
      session.put(id, it);
      session.scribble(id, { ...it, centre: it.centre.map(() => NaN) });
    });
    const points = items.flatMap((it) => widen(session.options.axes, it.centre, 5));
    session.call((index) => index.buildFrom(points));
  },

  insert(session: Session) {
    for (const id of someIds(session)) {
      const it = fresh(session);
      const passLayers = session.random.chance(0.3);
      session.put(id, it);
      if (passLayers) session.scribble(id, { ...it, layers: 16 });
      session.call((index) => (passLayers ? index.insert(id, it.layers | 0) : index.insert(id)));
    }
  },

  remove(session: Session) {
    const scribbleFirst = session.random.chance(0.3);
    for (const id of session.random.chance(0.7) ? somePresent(session) : someIds(session)) {
      if (scribbleFirst)
        session.scribble(id, session.random.pick([fresh(session), poisoned(session, fresh(session))]));
      const present = session.forget(id);
      session.call((index, label) => assert.equal(index.remove(id), present, `${label} remove(${id})`));
    }
  },

  /** Spawns, deaths and moves mixed, for long enough to wear out a structure's pools. */
  churn(session: Session) {
    const { random, capacity, items } = session;
    const move = motion(session);
    for (let left = capacity * random.pick([1, 1, 4]); left > 0; left--) {
      const id = random.int(0, capacity - 1);
      const call = items.has(id) ? random.pick(['update', 'update', 'remove']) : 'insert';
      if (call === 'remove') session.forget(id);
      else session.put(id, call === 'update' ? move(items.get(id)) : fresh(session));
      session.call((index) => index[call](id));
    }
  },

  updateEach(session: Session) {
    const move = motion(session);
    for (const id of somePresent(session)) {
      session.put(id, move(session.items.get(id)));
      session.call((index) => index.update(id));
    }
  },

  updateAll(session: Session) {
    const move = motion(session);
    const movers = session.random.chance(0.5) ? [...session.items.keys()] : somePresent(session);
    for (const id of movers) session.put(id, move(session.items.get(id)));
    session.call((index) => index.update());
  },

  clear(session: Session) {
    session.forgetAll();
    session.call((index) => index.clear());
  },

  reserve(session: Session) {
    session.capacity += session.random.pick([0, 1, 3, 40, Math.min(session.capacity, 200)]);
    session.call((index) => index.reserve(session.capacity));
  },

  /** From now on new items come from another kind of world, at another scale. */
  changeTerrain(session: Session) {
    session.land = terrain(session.random.pick(TERRAINS), session.random, session.land.dims);
  },

  poisonAbsentSlots(session: Session) {
    const garbage = item(session.land.place().fill(session.random.pick(POISON)), NaN, 0xffff_ffff);
    garbage.rotation.fill(session.random.pick([0, NaN]));
    for (const id of range(session.capacity)) if (!session.items.has(id)) session.scribble(id, garbage);
  },

  /** One item goes bad: calls that read it are refused, and everything else carries on. */
  poisonItem(session: Session) {
    const { random, items } = session;
    const [id] = somePresent(session);
    if (id === undefined) return;
    session.scribble(id, poisoned(session, items.get(id)));
    const refused = random.pick([['update'], ['update', id], ['insert', id], ['build', [id]], undefined]);
    if (refused) {
      const [call, ...args] = refused;
      session.call((index) =>
        assert.throws(() => index[call](...args), { message: new RegExp(`\\b${id}\\b`) }),
      );
    }
    const questioner = session.questioner();
    for (let left = random.pick([1, 3, 30]); left > 0; left--) {
      const { call, args, options } = questioner.draw(random.pick(SINGLE_CALLS));
      session.check(query(call, args, { ...options, exclude: id }));
    }
    session.scribble(id, items.get(id));
    session.call((index) => index.update(id));
  },
};

function checkOne(call: string) {
  return (session: Session) => {
    const affordable =
      SINGLE_CALLS.includes(call) || session.random.chance(WHOLE_WORLD_ITEMS / session.items.size);
    if (affordable && callsFor(session.options.shape).includes(call))
      session.check(session.questioner().draw(call));
  };
}

const checks = {
  ...Object.fromEntries(CALLS.map((call) => [call, checkOne(call)])),

  /** Enough queries between updates for `'auto'` to change its mind, and for hints to go stale. */
  burst(session: Session) {
    const questioner = session.questioner();
    const calls = session.random.pick([['nearest'], ['closest'], SINGLE_CALLS]);
    times(40, () => session.check(questioner.draw(session.random.pick(calls))));
  },

  /** Which items `rings` sees depends on the cells, but those it reports must be ranked exactly. */
  rings(session: Session) {
    if (!['grid', 'spatial-hash'].includes(session.options.structure)) return;
    const { args, options } = session.questioner().nearest();
    const exact = { ...options, sorted: true };
    const rings = session.random.pick([0, 1, 2, 9, 100_000]);
    session.check(query('nearest', args, { ...exact, rings }), (answer, label) => {
      const seen = new Set(answer.ids);
      const filter = (id: number) => seen.has(id) && (options.filter?.(id) ?? true);
      judge(session.oracle, query('nearest', args, { ...exact, filter }))(
        answer,
        `${label}, rings ${rings}:`,
      );
    });
  },

  membership(session: Session) {
    const ids = new Uint32Array(session.oracle.ids());
    const probe = session.random.int(-1, session.capacity + 1);
    session.call((index, label) => {
      assert.deepEqual(index.ids(), ids, `${label} ids()`);
      assert.equal(index.size, ids.length, `${label} size`);
      assert.equal(index.has(probe), session.items.has(probe), `${label} has(${probe})`);
    });
  },

  /** On a build with assertions, `stats()` checks every invariant. */
  validate(session: Session) {
    session.call((index, label) => assert.equal(index.stats().size, session.items.size, `${label} stats()`));
  },

  lookInside(session: Session) {
    const point = session.land.place();
    session.call((index, label) => {
      const stored = index.cells().reduce((sum, cell) => sum + (cell.leaf ? cell.count : 0), 0);
      assert.equal(stored, session.items.size, `${label} items in the leaves of cells()`);
      for (const id of index.cellAt(point)?.ids ?? [])
        assert.ok(session.items.has(id), `${label} cellAt: ${id}`);
    });
  },
};

export const OPERATIONS: Record<string, (session: Session) => void> = {
  ...changes,
  ...checks,
  rareFilter,
  saveAndRestore,
  restoreDamaged,
  walk: (session) => walk(session, changes),
};

const WEIGHTS = {
  insert: 4,
  remove: 3,
  updateEach: 4,
  updateAll: 5,
  nearest: 4,
  validate: 4,
  pairs: 4,
  neighbors: 2,
  neighborSums: 3,
  walk: 2,
  restoreDamaged: 2,
};

/** Each name as many times as it should be drawn. Those that wipe the history stay rare. */
export const OPERATION_DECK = Object.keys(OPERATIONS).flatMap((name) =>
  times(WEIGHTS[name] ?? 1, () => name),
);
