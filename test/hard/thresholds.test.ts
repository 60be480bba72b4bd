// Counts and k on both sides of every multiple of the lane width and of every power of two.
import { describe, it } from 'vitest';
import { exam, query } from '../support/answers.js';
import { everyBuild, released } from '../support/backends.js';
import { scene } from '../support/fixtures.js';
import { dimsOf, indexOf, item } from '../support/items.js';
import { cross, pairDistance, SHAPES, structuresFor } from '../support/matrix.js';
import { Oracle } from '../support/oracle.js';
import { Random, range, times } from '../support/random.js';
import { spread, turnOf } from '../support/spread.js';

const SIZES = [...range(36), ...[48, 64, 128, 256, 512, 1024, 2048, 4096].flatMap((n) => [n - 1, n, n + 1])];

const FORMATS = SHAPES.flatMap((shape, i) => cross({ axes: spread(['xy', 'xyz'], i), shape: [shape] }));

describe.each(FORMATS)('$shape items in $axes', (format) => {
  const items = scene('uniform', 4097, format.axes);
  const all = (x: number) => times(dimsOf(format.axes), () => x);

  const byCount = SIZES.map((count) => {
    // The last item is the one that a dropped lane loses; the next is the one that a stray lane finds.
    const last = items[Math.max(count - 1, 0)].centre;
    const next = items[count % items.length].centre;
    const questions = [
      query('closest', [last]),
      query('nearest', [next, 3]),
      query('withinBox', [all(-Infinity), all(Infinity)]),
      query('raycast', [last, next.map((x, axis) => x - last[axis] || 1)], { radius: 5 }),
    ];
    if (count < 300) questions.push(query('pairs', [], { distance: pairDistance(format.shape, 200) }));
    if (count < 300 && format.shape !== 'oriented-box') questions.push(query('neighbors', [2]));
    return exam(new Oracle(format, items.slice(0, count)), questions);
  });

  const byK = exam(
    new Oracle(format, items),
    spread(SIZES, SHAPES.indexOf(format.shape), 2).flatMap((k) => [
      query('nearest', [items[k % 97].centre, k]),
      query('nearestEach', [items[k % 89].centre, k]),
      query('withinBox', [all(-450), all(Infinity)], { limit: k }),
    ]),
  );

  it.each(spread(structuresFor(format.axes), turnOf(format)))(
    '%s is exact at every count and every k',
    (structure) => {
      for (const [label, spatial] of Object.entries(everyBuild)) {
        const index = indexOf(spatial, { ...format, structure }, items);
        byK(index, label);
        SIZES.forEach((count, i) => {
          index.build(count);
          byCount[i](index, `${label}, ${count} items:`);
        });
        index.dispose();
      }
    },
  );
});

describe.each([0, 1e-3])('shells of 30 items, %d thick', (thickness) => {
  const random = new Random(9);
  const items = random.shuffled(
    times(900, (i) => {
      const radius = 10 * (1 + Math.floor(i / 30)) + random.real(0, thickness);
      return item(random.shuffled([0, random.pick([radius, -radius])]));
    }),
  );
  const assertAnswers = exam(
    new Oracle({ axes: 'xy', shape: 'point' }, items),
    times(600, (k) => query('nearest', [[0, 0], k])),
  );

  it.each(spread(structuresFor('xy'), thickness ? 1 : 0, 2))(
    'are cut exactly by %s, wherever in a shell the k-th falls',
    (structure) => {
      for (const [label, spatial] of Object.entries(released))
        assertAnswers(indexOf(spatial, { structure }, items), label);
    },
  );
});
