// A query sees each item as the last build, insert or update that covered it read it.
import { describe, expect, it } from 'vitest';
import { ask, callsFor, difference, exam } from '../support/answers.js';
import { everyBuild, released } from '../support/backends.js';
import { dimsOf, indexOf, write } from '../support/items.js';
import { AXES, cross, SHAPES, structuresFor } from '../support/matrix.js';
import { Oracle } from '../support/oracle.js';
import { Questioner } from '../support/questions.js';
import { Random, times } from '../support/random.js';
import { randomItems, terrain } from '../support/scenes.js';
import { spread, turnOf } from '../support/spread.js';

const COUNT = 150;
const BUILDS = Object.values(everyBuild);

const arraysOf = ({ positions, radii, halfSizes, rotations, layers }) =>
  [positions, radii, halfSizes, rotations, layers].filter(Boolean);

describe.each(cross({ axes: AXES, shape: SHAPES }))('$shape items in $axes', (format) => {
  const random = new Random(turnOf(format));
  const land = terrain('uniform', random, dimsOf(format.axes));
  const [items, others] = times(2, () => randomItems(random, land, COUNT));
  const oracle = new Oracle(format, items);
  const questioner = new Questioner(random, land, oracle);
  const questions = callsFor(format.shape).flatMap((call) => times(2, () => questioner.draw(call)));
  const assertUnchanged = exam(oracle, questions);

  describe.each(spread(structuresFor(format.axes), turnOf(format), 2))('on %s', (structure) => {
    const options = { ...format, structure };
    const create = () => indexOf(random.pick(BUILDS), options, items);
    const overwrite = (index) => others.forEach((it, id) => write(index, options, id, it));

    it.each([
      ['other items', overwrite],
      ['NaN', (index) => arraysOf(index).forEach((array) => array.fill(NaN))],
    ])('do not see %s before an update, even through rebuilds and growth', (_, scribble) => {
      const index = create();
      // This has 'auto' scan at first, and build again in the middle of the questions.
      times(4, () => (overwrite(index), index.update()));
      items.forEach((it, id) => write(index, options, id, it));
      index.update();

      scribble(index);
      assertUnchanged(index);
      index.reserve(3 * COUNT);
      assertUnchanged(index, 'grown');
      expect(index.stats().size).toBe(COUNT);
      index.dispose();
    });

    it('stay as they were after a refused update, insert or build', () => {
      const index = create();
      overwrite(index);
      index.positions[index.positions.length - 1] = Infinity;
      const last = COUNT - 1;
      for (const change of [
        () => index.update(),
        () => index.update(last),
        () => index.insert(last, 8),
        () => index.build(COUNT),
      ])
        expect(change).toThrow(/item 149/);
      assertUnchanged(index);
      index.dispose();
    });

    it('are read one at a time by update(id)', () => {
      const index = create();
      overwrite(index);
      index.update(7);
      const twin = indexOf(BUILDS[0], options, items.with(7, others[7]));
      for (const question of questions.filter(({ options }) => options.sorted !== false))
        expect(difference(ask(index, question), ask(twin, question))).toBeUndefined();
      for (const it of [index, twin]) it.dispose();
    });
  });
});

it("a scan's order does not depend on what absent ids hold", () => {
  const [first, second] = [0, 1e6].map((absent) => {
    const index = released.simd.createIndex({ capacity: 200, structure: 'brute-force' });
    const ids = times(100, (i) => (i < 50 ? i : 2 * i));
    index.positions.fill(absent);
    for (const id of ids) index.positions.set([id, 0], 2 * id);
    index.build(ids);
    return [...index.withinRadius([0, 0], 500, { sorted: false })];
  });
  expect(first).toHaveLength(100);
  expect(first).toEqual(second);
});
