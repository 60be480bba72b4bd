import { describe, expect, it } from 'vitest';
import { ask, callsFor, difference } from '../support/answers.js';
import { released } from '../support/backends.js';
import { dimsOf, indexOf, write } from '../support/items.js';
import { cross, nameOf, SHAPES, structuresFor } from '../support/matrix.js';
import { Oracle } from '../support/oracle.js';
import { Questioner } from '../support/questions.js';
import { Random, range, times } from '../support/random.js';
import { randomItems, terrain } from '../support/scenes.js';
import { spread, turnOf } from '../support/spread.js';

const COUNT = 300;

describe.each(cross({ axes: ['xy', 'xyz'], shape: SHAPES }))('$shape items in $axes', (format) => {
  const random = new Random(7);
  // A lattice is full of ties, which are where a history would show.
  const land = terrain('lattice', random, dimsOf(format.axes));
  const items = randomItems(random, land, COUNT);
  const others = randomItems(random, terrain('uniform', random, land.dims), 2 * COUNT);
  const questioner = new Questioner(random, land, new Oracle(format, items));
  const questions = callsFor(format.shape).flatMap((call) => times(4, () => questioner.draw(call)));
  for (const question of questions) delete question.options.sorted;

  function settle(index, ids: number[], tell: (id: number) => void) {
    for (const id of ids) {
      write(index, format, id, items[id]);
      tell(id);
    }
    return index;
  }

  const histories = {
    'inserted from the last id down'(create) {
      const index = create([], COUNT);
      return settle(index, range(COUNT).reverse(), (id) => index.insert(id));
    },
    'moved into place one at a time'(create) {
      const index = create(others.slice(0, COUNT));
      return settle(index, random.shuffled(range(COUNT)), (id) => index.update(id));
    },
    'moved into place together, after other queries'(create) {
      const index = create(others.slice(0, COUNT));
      for (const question of questions) ask(index, question);
      settle(index, range(COUNT), () => {}).update();
      return index;
    },
    'left over from a larger crowd'(create) {
      const index = create([...items, ...others.slice(COUNT)]);
      for (const id of random.shuffled(range(COUNT))) index.remove(COUNT + id);
      return index;
    },
    'grown by reserve'(create) {
      const index = create(items.slice(0, 10));
      index.reserve(COUNT);
      return settle(index, range(COUNT).slice(10), (id) => index.insert(id));
    },
    'built from shuffled ids'(create) {
      const index = create(items);
      index.build(random.shuffled(range(COUNT)));
      return index;
    },
  };

  const reference = indexOf(released.simd, { ...format, structure: 'brute-force' }, items);
  const expected = questions.map((question) => ask(reference, question));

  it.each(Object.keys(histories))('give the same bits when %s', (history) => {
    const variants = cross({ backend: Object.keys(released), structure: structuresFor(format.axes) });
    for (const variant of spread(variants, turnOf(format) + Object.keys(histories).indexOf(history), 5)) {
      const options = { ...format, structure: variant.structure };
      const index = histories[history]((first, capacity = first.length) =>
        indexOf(released[variant.backend], { ...options, capacity }, first),
      );
      const faults = questions.flatMap((question, i) => difference(ask(index, question), expected[i]) ?? []);
      expect(faults, nameOf(variant)).toEqual([]);
      index.dispose();
    }
  });
});
