// Sharing jobs, with helpers that take turns on this thread. The kernel's limits are tiny, so that every job has many parts.
import { describe, expect, it } from 'vitest';
import { ask, callsFor, difference, exam, query, SINGLE_CALLS } from '../support/answers.js';
import { withHelpers } from '../support/helpers.js';
import { dimsOf, indexOf, widen, write } from '../support/items.js';
import { AXES, cross, pairDistance, SHAPES, structuresFor } from '../support/matrix.js';
import { Oracle } from '../support/oracle.js';
import { Questioner } from '../support/questions.js';
import { Random } from '../support/random.js';
import { randomItems, terrain } from '../support/scenes.js';
import { spread, turnOf } from '../support/spread.js';

function worldOf(format, count = 260) {
  const random = new Random(7 + turnOf(format));
  const land = terrain('clustered', random, dimsOf(format.axes));
  const items = randomItems(random, land, count);
  const oracle = new Oracle(format, items);
  const questioner = new Questioner(random, land, oracle);
  const points = items.flatMap((it) => widen(format.axes, it.centre));
  const distance = pairDistance(format.shape, 20);
  const against = { format, items: items.slice(0, 100) };
  const batches = [
    query('pairs', [], { distance }),
    query('pairs', [], { distance, sorted: false }),
    query('pairs', [], { distance, between: [1, 2] }),
    query('pairs', [], { distance, against }),
    query('pairs', [], { distance, against, sorted: false, contacts: true }),
    query('neighbors', [3]),
    query('neighbors', [20]),
    query('neighbors', [40]),
    query('neighborSums', [], { distance: 20, pulls: true, values: points }),
    query('withinRadiusEach', [points, 20], { sorted: false, distances: false }),
    query('sweepEach', [points, points.map((x) => x + 30)], { radius: 3, normals: true }),
  ].filter(({ call }) => callsFor(format.shape).includes(call));
  const drawn = callsFor(format.shape).filter((call) => !SINGLE_CALLS.includes(call));
  return { items, oracle, batches, questions: [...batches, ...drawn.map((call) => questioner.draw(call))] };
}

/** Answers, unsorted ones included, and all that they leave behind in the index. */
function expectSame(index, twin, questions) {
  for (const question of questions) {
    expect(difference(ask(index, question), ask(twin, question)), question.call).toBeUndefined();
    expect(index.stats()).toEqual(twin.stats());
  }
}

describe.each(cross({ axes: AXES, shape: SHAPES }))('$shape items in $axes', (format) => {
  const { items, oracle, questions } = worldOf(format);
  const assertAnswers = exam(oracle, questions);

  it.each(spread(structuresFor(format.axes), turnOf(format), 8))(
    '%s answers the same with any helpers',
    (structure) => {
      for (const count of spread([1, 2, 7], turnOf(format), 2)) {
        const spatial = withHelpers('tiny-simd', count, count);
        const [index, twin] = [spatial, withHelpers('tiny-simd', 0)].map((it) =>
          indexOf(it, { ...format, structure }, items),
        );
        expectSame(index, twin, questions);
        assertAnswers(index);
        expect(spatial.helped()).toBeGreaterThan(5);
      }
    },
  );
});

describe('helpers', () => {
  const format = { axes: 'xy', shape: 'sphere' };
  const { items, batches } = worldOf(format, 900);
  const helpsWith = (spatial, call) => {
    const before = spatial.helped();
    call();
    return spatial.helped() - before;
  };

  it('take part in every kind of batch', () => {
    const spatial = withHelpers('tiny-simd', 3);
    const index = indexOf(spatial, { ...format, structure: 'grid' }, items);
    for (const question of batches)
      expect(
        helpsWith(spatial, () => ask(index, question)),
        question.call,
      ).toBeGreaterThan(3);
  });

  it.each(structuresFor('xy'))(
    'take part in an update of %s, and build what one thread does',
    (structure) => {
      const spatial = withHelpers('tiny-simd', 3);
      const [index, twin] = [spatial, withHelpers('tiny-simd', 0)].map((it) =>
        indexOf(it, { ...format, structure }, items),
      );
      for (const each of [index, twin]) items.toReversed().forEach((it, id) => write(each, format, id, it));
      twin.update();
      // Reading the items alone takes about 20 parts of theirs.
      expect(helpsWith(spatial, () => index.update())).toBeGreaterThan(structure === 'brute-force' ? 10 : 50);
      expect(index.cells()).toEqual(twin.cells());
      expectSame(index, twin, [
        query(
          'withinBox',
          [
            [-1e9, -1e9],
            [1e9, 1e9],
          ],
          { sorted: false },
        ),
      ]);
    },
  );

  it('take part in a long scan', () => {
    const spatial = withHelpers('tiny-simd', 3);
    const random = new Random(2);
    const points = Float32Array.from({ length: 100_000 }, () => random.real(0, 100));
    const [index, twin] = [spatial, withHelpers('tiny-simd', 0)].map((it) => {
      const scan = it.createIndex({ capacity: 50_000, structure: 'brute-force' });
      scan.buildFrom(points);
      return scan;
    });
    for (const k of [1, 100]) {
      const question = query('nearest', [[50, 50], k], { sorted: false });
      expect(helpsWith(spatial, () => expectSame(index, twin, [question]))).toBeGreaterThan(3);
    }
  });
});
