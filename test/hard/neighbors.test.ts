// `neighbors` on scenes that strain its windows: rows that run past them, sizes that reach into them, keys that tie.
import { describe, it } from 'vitest';
import { exam, query } from '../support/answers.js';
import { everyBuild } from '../support/backends.js';
import { loadChecked } from '../support/checked.js';
import { dimsOf, indexOf, item } from '../support/items.js';
import { cross, orthantTree, UNTURNED_SHAPES } from '../support/matrix.js';
import { Oracle } from '../support/oracle.js';
import { Random, times } from '../support/random.js';
import { spread, turnOf } from '../support/spread.js';

const COUNT = 900;
const builds = { ...everyBuild, tiny: await loadChecked('tiny', 'simd') };

/** Each gives an item, from a place in an even scatter whose spacing is 1. */
const SCENES = {
  'a density that falls away steeply': (place) =>
    item(
      place.map((x) => 1.4 ** x),
      0.1,
    ),
  'a few large among the small': (place, random) =>
    item(place, random.chance(0.03) ? random.real(2, 9) : 0.2),
  'long thin items': (place, random) =>
    item(
      place,
      place.map((_, axis) => random.real(0, axis === 1 ? 6 : 0.1)),
    ),
  'twins and triplets': (place) =>
    item(
      place.map((x) => Math.round(x / 1.3)),
      0.1,
    ),
  'coarse floats, far from the origin': (place) =>
    item(
      place.map((x) => 3e6 + x),
      0.3,
    ),
  'gaps whose squares underflow': (place) =>
    item(
      place.map((x) => 1e-22 * x),
      1e-23,
    ),
  'the largest numbers': (place) =>
    item(
      place.map((x) => 6e16 * x - 9e17),
      1e16,
    ),
};

const QUESTIONS = [
  query('neighbors', [1]),
  query('neighbors', [8]),
  query('neighbors', [12], { maxDistance: 1.5 }),
  query('neighbors', [5], { between: [1, 2], mask: 5 }),
  query('neighbors', [30]),
];

describe.each(cross({ axes: ['xy', 'xyz'], shape: UNTURNED_SHAPES }))('$shape items in $axes', (format) => {
  it.each(spread(Object.keys(SCENES), turnOf(format), 6))('with %s', (name) => {
    const random = new Random(3);
    const dims = dimsOf(format.axes);
    const items = times(COUNT, () => {
      const place = times(dims, () => random.real(0, COUNT ** (1 / dims)));
      return { ...SCENES[name](place, random), layers: random.int(1, 7) };
    });
    const assertAnswers = exam(new Oracle(format, items), QUESTIONS);
    for (const structure of ['grid', 'spatial-hash', orthantTree(format.axes)]) {
      for (const [build, spatial] of Object.entries(builds)) {
        const index = indexOf(spatial, { ...format, structure }, items);
        assertAnswers(index, `${structure} on ${build}`);
        index.dispose();
      }
    }
  });
});
