// Frames in which one asker moves a little at a time, which a scan follows, with other changes in between.
import { query } from '../support/answers.js';
import { clampCoordinate } from '../support/questions.js';
import { range } from '../support/random.js';
import { randomItem } from '../support/scenes.js';
import * as changes from './changes.js';
import type { Session } from './session.js';

export function walk(session: Session) {
  const { random, model } = session;
  const { land, items, oracle } = model;
  let point = random.pick([...items.values()])?.centre ?? land.place();
  const k = random.pick([1, 3, 8, 26, 40]);
  const radius = oracle.nearest(point, k + 1).distances.at(-1) ?? land.size();
  const pace = radius * random.pick([0, 0.03, 0.2]);
  const beside = (by: number) => point.map((x) => clampCoordinate(x + by * random.real(-1, 1)));
  const options = random.pick([{}, {}, { sorted: false }, { mask: 1 }]);
  const questions = [
    () => query('nearest', [point, k], options),
    () => query('withinRadius', [point, radius], options),
    () =>
      query(
        'withinBox',
        [-1, 1].map((sign) => point.map((x) => x + (sign * radius) / 2)),
        options,
      ),
  ];
  const usual = random.pick(questions);

  /** An item, present or not, comes beside the asker, or grows until it reaches there. */
  function arrive(call: 'insert' | 'update') {
    const id = call === 'insert' ? random.int(0, model.capacity - 1) : random.pick([...items.keys()]);
    if (id === undefined || model.capacity === 0) return;
    const it = randomItem(random, land);
    const size = Math.max(...it.centre.map((x, axis) => Math.abs(x - point[axis])));
    const grown = {
      ...it,
      radius: clampCoordinate(1.5 * size),
      halfSize: it.halfSize.map(() => clampCoordinate(size)),
    };
    session.write(id, random.chance(0.6) ? { ...it, centre: beside(radius) } : grown);
    session[call](id);
  }

  function removeNearest() {
    for (const id of oracle.nearest(point, random.pick([1, k])).ids) session.remove(id);
  }

  const events = [
    () => arrive('insert'),
    () => arrive('update'),
    () => arrive('update'),
    removeNearest,
    () => (point = beside(2 * radius)),
    () => changes.poisonItem(session),
    () => changes[random.pick(['updateAll', 'buildIds', 'build', 'poisonAbsentSlots'])](session),
  ];
  session.forEach(range(12), () => {
    session.update();
    if (random.chance(0.5)) random.pick(events)();
    point = beside(pace);
    session.check(usual());
    if (random.chance(0.3)) random.pick(events)();
    if (random.chance(0.4)) session.check(random.pick(questions)());
  });
}
