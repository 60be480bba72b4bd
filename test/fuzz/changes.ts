// Operations that change an index. Each export is a command of the fuzzer.
import { SINGLE_CALLS } from '../support/answers.js';
import { item, type Item } from '../support/items.js';
import { clampCoordinate } from '../support/questions.js';
import { range } from '../support/random.js';
import { terrain, TERRAINS } from '../support/scenes.js';
import { fresh, POISON, poisoned, someIds, somePresent } from './draws.js';
import type { Session } from './session.js';

/** The ids from 0 up to some count. */
function firstIds(session: Session) {
  const { random } = session;
  const { capacity } = session.model;
  const count = random.pick([capacity, capacity, random.int(0, capacity), capacity - random.int(1, 4)]);
  return range(session.shrinkable(range(count)).length);
}

/** One way for a population to change in a frame. */
function motion(session: Session): (it: Item) => Item {
  const { random } = session;
  const { land } = session.model;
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

export function build(session: Session) {
  const ids = firstIds(session);
  for (const id of ids) session.write(id, fresh(session));
  session.build(ids.length);
}

export function buildIds(session: Session) {
  const List = session.random.pick([Array, Uint32Array, Float64Array]);
  const ids = [];
  session.forEach(someIds(session), (id) => {
    session.write(id, fresh(session));
    ids.push(id);
  });
  session.build(List.from(ids));
}

export function buildFrom(session: Session) {
  const items = firstIds(session).map(() => fresh(session));
  items.forEach((it, id) => session.write(id, { ...it, centre: it.centre.map(() => NaN) }));
  session.buildFrom(items.map((it) => it.centre));
}

export function insert(session: Session) {
  session.forEach(someIds(session), (id) => {
    const it = fresh(session);
    const passLayers = session.random.chance(0.3);
    session.write(id, passLayers ? { ...it, layers: 16 } : it);
    session.insert(id, passLayers ? it.layers : undefined);
  });
}

export function remove(session: Session) {
  const { random } = session;
  const writeFirst = random.chance(0.3);
  session.forEach(random.chance(0.7) ? somePresent(session) : someIds(session), (id) => {
    if (writeFirst) session.write(id, random.pick([fresh(session), poisoned(session, fresh(session))]));
    session.remove(id);
  });
}

/** Spawns, deaths and moves mixed, for long enough to wear out a structure's pools. */
export function churn(session: Session) {
  const { random } = session;
  const { capacity, items } = session.model;
  const move = motion(session);
  session.forEach(range(capacity * random.pick([1, 1, 4])), () => {
    const id = random.int(0, capacity - 1);
    const call = items.has(id) ? random.pick(['update', 'update', 'remove']) : 'insert';
    if (call !== 'remove') session.write(id, call === 'update' ? move(items.get(id)) : fresh(session));
    session[call](id);
  });
}

export function updateEach(session: Session) {
  const move = motion(session);
  session.forEach(somePresent(session), (id) => {
    session.write(id, move(session.model.items.get(id)));
    session.update(id);
  });
}

export function updateAll(session: Session) {
  const { items } = session.model;
  const move = motion(session);
  const movers = session.random.chance(0.5) ? [...items.keys()] : somePresent(session);
  session.forEach(movers, (id) => session.write(id, move(items.get(id))));
  session.update();
}

export function clear(session: Session) {
  session.model.clear();
  session.call('clear');
}

export function reserve(session: Session) {
  const { random, model } = session;
  session.reserve(model.capacity + random.pick([0, 1, 3, 40, Math.min(model.capacity, 200)]));
}

/** From now on new items come from another kind of world, at another scale. */
export function changeTerrain({ random, model }: Session) {
  model.land = terrain(random.pick(TERRAINS), random, model.land.dims);
}

export function poisonAbsentSlots(session: Session) {
  const { random, model } = session;
  const garbage = item(model.land.place().fill(random.pick(POISON)), NaN, 0xffff_ffff);
  garbage.rotation.fill(random.pick([0, NaN]));
  const absent = range(model.capacity).filter((id) => !model.items.has(id));
  session.forEach(absent, (id) => session.write(id, { ...garbage, isPoisoned: true }));
}

/** One item goes bad: calls that read it are refused, and everything else carries on. */
export function poisonItem(session: Session) {
  const { random } = session;
  const [id] = somePresent(session);
  if (id === undefined) return;
  const good = session.model.items.get(id);
  session.write(id, poisoned(session, good));
  const refused = random.pick([['update'], ['update', id], ['insert', id], ['build', [id]], undefined]);
  if (refused) session[refused[0]](refused[1]);
  const questioner = session.questioner();
  session.forEach(range(random.pick([1, 3, 30])), () =>
    session.check(questioner.draw(random.pick(SINGLE_CALLS))),
  );
  session.write(id, good);
  session.update(id);
}
