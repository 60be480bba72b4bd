// Sharing a batch, with helpers that this thread moves a step at a time.
import { describe, expect, it } from 'vitest';
import { QueryKind } from '../../assembly/protocol.js';
import { ask, callsFor, difference, exam, query, SINGLE_CALLS } from '../support/answers.js';
import { withFitfulHelpers, withHelpers } from '../support/helpers.js';
import { dimsOf, indexOf, item, widen } from '../support/items.js';
import { AXES, cross, pairDistance, SHAPES, structuresFor } from '../support/matrix.js';
import { Oracle } from '../support/oracle.js';
import { Questioner } from '../support/questions.js';
import { Random, times } from '../support/random.js';
import { randomItems, terrain } from '../support/scenes.js';
import { spread, turnOf } from '../support/spread.js';

const alone = (build = 'tiny-simd') => withHelpers(build, 0, () => {});

/** Moves a helper on until it has done this, or has nothing more to do. */
function until(helper, step: string) {
  for (let idle = 0, done; idle < 3 && done !== step;) idle += (done = helper.next().value) === 'idle';
}

/** Helpers that take every part that they can. */
const eager = (build = 'tiny-simd') => withHelpers(build, 1, ([helper]) => until(helper, 'never'));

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
    query('pairs', [], { distance, against, sorted: false }),
    query('neighbors', [3]),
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
      for (const spatial of [
        eager(),
        ...spread([1, 2, 7], turnOf(format)).map((count) => withFitfulHelpers('tiny-simd', count, count)),
      ]) {
        const [index, twin] = [spatial, alone()].map((it) => indexOf(it, { ...format, structure }, items));
        expectSame(index, twin, questions);
        assertAnswers(index);
        expect(spatial.taken.filter((it) => it.isTaken).length).toBeGreaterThan(5);
      }
    },
  );
});

describe('a helper', () => {
  const format = { axes: 'xy', shape: 'sphere', structure: 'grid' };
  const { items, batches } = worldOf(format);
  const kindsOf = (taken) => new Set(taken.flatMap((it) => (it.isTaken ? it.kind : [])));

  it('helps with every kind of batch', () => {
    const spatial = eager();
    expectSame(indexOf(spatial, format, items), indexOf(alone(), format, items), batches);
    const { Pairs, Against, Neighbors, Each, Sums } = QueryKind;
    expect(kindsOf(spatial.taken)).toEqual(new Set([Pairs, Against, Neighbors, Each, Sums]));
  });

  it.each(['woke', 'joined', 'claimed', 'ran'])(
    'that stalls once it has %s, and goes on in a later call, changes nothing',
    (step) => {
      for (const [first, second] of batches.map((it, i) => [it, batches[(i + 3) % batches.length]])) {
        let play = (helper) => until(helper, step);
        let hasPlayed = false;
        const spatial = withHelpers('tiny-simd', 1, ([helper]) => {
          if (!hasPlayed) play(helper);
          hasPlayed = true;
        });
        const [index, twin] = [spatial, alone()].map((it) => indexOf(it, format, items));
        expectSame(index, twin, [first]);
        if (step === 'claimed') expect(spatial.taken.map((it) => it.isTaken)).toEqual([false]);

        // The block is now another index's.
        index.dispose();
        const others = [spatial, alone()].map((it) =>
          indexOf(it, { ...format, structure: 'bvh' }, items.toReversed()),
        );
        [play, hasPlayed] = [(helper) => until(helper, 'never'), false];
        spatial.taken.length = 0;
        expectSame(...others, [second]);
        expect(spatial.taken.some((it) => it.isTaken)).toBe(true);
      }
    },
  );

  it('whose tray is full leaves the rest to the caller, has a larger one next time, and a small one again once that will do', () => {
    const pile = times(360, () => item([0, 0]));
    const spatial = eager();
    const [index, twin] = [spatial, alone()].map((it) => indexOf(it, { structure: 'bvh' }, pile));
    const failures = times(4, () => {
      spatial.taken.length = 0;
      expectSame(index, twin, [query('pairs', [], { distance: 1, sorted: false })]);
      return spatial.taken.filter((it) => !it.isTaken).length;
    });
    expect([failures[0], failures.at(-1)]).toEqual([1, 0]);

    const grown = spatial.publisher.board.sizes.sheets;
    const small = indexOf(spatial, { structure: 'bvh' }, pile.slice(0, 33));
    times(520, () => small.pairs({ distance: 1 }));
    expect(spatial.publisher.board.sizes.sheets).toBeLessThan(grown / 8);
  });

  it('is not mistaken for its former self when the numbers of jobs start again', () => {
    let isStalling = false;
    const spatial = withHelpers('tiny-simd', 1, ([helper]) =>
      until(helper, isStalling ? 'claimed' : 'never'),
    );
    const [index, twin] = [spatial, alone()].map((it) => indexOf(it, format, items));
    expectSame(index, twin, [batches[1]]);
    spatial.publisher.job = 2 ** 24 - 1;
    const { board } = spatial.publisher;
    isStalling = true;
    expectSame(index, twin, [query('pairs', [], { distance: 5, sorted: false })]);
    expect([spatial.publisher.job, spatial.publisher.board === board]).toEqual([1, false]);
  });

  it.each([
    query('pairs', [], { distance: 9 }),
    query('pairs', [], { distance: 9, sorted: false }),
    query('neighborSums', [], { distance: 9 }),
    query('neighbors', [2]),
  ])('goes on with $call when a grid that serves badly is given up', (question) => {
    const world = times(1800, (i) => item([8 * (i % 30), 8 * Math.floor(i / 30)]));
    const spatials = [eager(), alone()];
    const indexes = spatials.map((it) => indexOf(it, { structure: 'spatial-hash', cellSize: 0.3 }, world));
    expectSame(...indexes, [question]);
    expect(spatials.map((it) => it.restarts())).toEqual([1, 1]);
  });

  it.each([1, 2, 5])(
    "finds each item's %i nearest of a few players, whose rows may be narrower than a vector",
    (k) => {
      const world = items.map((it, id) => ({ ...it, layers: id % 40 ? 1 : 2 }));
      const spatial = eager();
      const questions = [Infinity, 200].map((maxDistance) =>
        query('neighbors', [k], { mask: 2, maxDistance }),
      );
      expectSame(indexOf(spatial, format, world), indexOf(alone(), format, world), questions);
      expect(kindsOf(spatial.taken)).toEqual(new Set([QueryKind.Neighbors]));
    },
  );

  it('adds to sums that are too large for their records', () => {
    // One giant touches 70,000 others, which is more than twice what a record holds.
    const dust = times(70_000, (i) => item([i % 300, Math.floor(i / 300)], 0.1));
    const world = [item([-5, -5], 1000), ...dust];
    for (const spatial of [eager('checked-simd'), withFitfulHelpers('checked-simd', 3)]) {
      const indexes = [spatial, alone('checked-simd')].map((it) =>
        indexOf(it, { shape: 'sphere', structure: 'bvh' }, world),
      );
      expectSame(...indexes, [query('neighborSums', [], { pulls: true })]);
      expect(spatial.taken.length).toBeGreaterThan(0);
    }
  });
});
