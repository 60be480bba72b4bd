// The kernel's own contract, below the public API: running a query writes nothing but its context.
import { describe, expect, it } from 'vitest';
import { Query } from '../../assembly/protocol.js';
import { callsFor, exam, query } from '../support/answers.js';
import { released } from '../support/backends.js';
import { dimsOf, indexOf, write } from '../support/items.js';
import { instancesOf, spatialOver } from '../support/kernels.js';
import { LEVEL_FORMATS, levelQuestions, stretched } from '../support/levels.js';
import { cross, pairDistance, SHAPES, structuresFor } from '../support/matrix.js';
import { Oracle } from '../support/oracle.js';
import { Questioner } from '../support/questions.js';
import { Random, times } from '../support/random.js';
import { scanOracle } from '../support/scan-oracle.js';
import { randomItems, terrain } from '../support/scenes.js';
import { spread, turnOf } from '../support/spread.js';

const modules = { 'usual limits': 'checked-simd', 'tiny limits': 'tiny-simd' };

/** A `spatial` whose kernel compares all of its memory but the context, constants included, before and after each step. */
function watchSteps(build, changes) {
  const watch = (exports, buffer) => {
    const bytes = Buffer.from(buffer);
    let context = [0, 0];
    const outside = () => Buffer.concat([bytes.subarray(0, context[0]), bytes.subarray(context[1])]);
    const watched = (step) => (ctx, index, query) => {
      const before = outside();
      const result = exports[step](ctx, index, query);
      changes[step].push({ query, hasChanged: !outside().equals(before) });
      return result;
    };
    const [run, commit] = [watched('run'), watched('commit')];
    return {
      ...exports,
      run,
      commit,
      openContexts(ctx, ...sizes) {
        context = [ctx, ctx + exports.measureContexts(...sizes)];
        exports.openContexts(ctx, ...sizes);
      },
      ask(...args) {
        exports.prepare(...args);
        const count = run(...args);
        commit(...args);
        return count;
      },
    };
  };
  return spatialOver(instancesOf(build, watch));
}

it('no call writes the constants below the heap, so the kernel has no writable statics', () => {
  const kernels = [];
  const note = (exports, buffer) => {
    const statics = Buffer.from(buffer, 0, exports.heapBase());
    kernels.push({ statics, atFirst: Buffer.from(statics) });
    return exports;
  };
  const spatial = spatialOver(instancesOf('checked-scalar', note));
  const random = new Random(3);
  const items = randomItems(random, terrain('mixedSizes', random, 3), 300);
  for (const { structure, shape } of cross({ structure: structuresFor('xyz'), shape: SHAPES })) {
    const index = indexOf(spatial, { axes: 'xyz', shape, structure }, items);
    index.update(7);
    index.remove(8);
    index.update();
    expect(index.cells().length).toBeGreaterThan(0);
    index.cellAt(items[0].centre);
    spatial.restore(index.save()).dispose();
    index.dispose();
  }
  for (const { statics, atFirst } of kernels) expect(statics.equals(atFirst)).toBe(true);
});

describe.each(cross({ axes: ['xy', 'xyz'], shape: SHAPES }))('$shape items in $axes', (format) => {
  const random = new Random(3);
  const land = terrain('mixedSizes', random, dimsOf(format.axes));
  const items = randomItems(random, land, 200);
  const oracle = new Oracle(format, items);
  const questioner = new Questioner(random, land, oracle);
  const distance = pairDistance(format.shape, 90);
  const hasNeighbors = callsFor(format.shape).includes('neighbors');
  const batches = [
    query('pairs', [], { distance, sorted: false }),
    query('pairs', [], { distance, sorted: false, between: [1, 2] }),
    ...(hasNeighbors ? [query('neighbors', [3])] : []),
    query('nearestEach', [items.flatMap((it) => it.centre), 2]),
  ];
  const assertAnswers = exam(oracle, [
    query('withinRadius', [[500, 500, 500].slice(0, land.dims), 200], { sorted: false, distances: false }),
    query('withinRadius', [[500, 500, 500].slice(0, land.dims), 200]),
    ...callsFor(format.shape).flatMap((call) => times(3, () => questioner.draw(call))),
    query('pairs', [], { distance, against: { format, items: items.slice(0, 50) }, contacts: true }),
    ...batches,
  ]);

  describe.each(spread(structuresFor(format.axes), turnOf(format)))('on %s', (structure) => {
    it.each(Object.keys(modules))('running a query changes no byte outside its context, with %s', (build) => {
      const changes = { run: [], commit: [] };
      const index = indexOf(watchSteps(modules[build], changes), { ...format, structure }, items);
      // Single changes leave tombstones, spilled items and scattered leaves.
      for (let id = 0; id < 60; id++) {
        write(index, format, id, items[199 - id]);
        index.update(id);
        write(index, format, id, items[id]);
        index.update(id);
      }
      assertAnswers(index);
      const hasRings = structure === 'grid' || structure === 'spatial-hash';
      if (hasRings) index.nearest(items[0].centre, 3, { rings: 2 });

      expect(changes.run.filter((it) => it.hasChanged)).toEqual([]);
      expect(new Set(changes.run.map((it) => it.query)).size).toBe(
        Query.WithinPlanes + 4 + +hasNeighbors + +callsFor(format.shape).includes('neighborSums'),
      );
      // The same comparison does see the counters that a commit writes.
      expect(changes.commit.some((it) => it.hasChanged)).toBe(true);
    });
  });
});

it.each(LEVEL_FORMATS.filter((it) => it.axes !== 'xz'))(
  'nor does a slide, or any query among long $shape items in $axes',
  (format) => {
    const random = new Random(3);
    const land = terrain('uniform', random, dimsOf(format.axes));
    const items = randomItems(random, land, 100).map(stretched(400));
    const oracle = scanOracle(released.simd, format, items);
    const changes = { run: [], commit: [] };
    const index = indexOf(watchSteps('tiny-simd', changes), format, items);
    exam(oracle, levelQuestions(random, land, oracle))(index);
    if (format.shape === 'capsule' && land.dims === 2) index.enclosing([0, 0]);
    expect(changes.run.length).toBeGreaterThan(50);
    expect(changes.run.filter((it) => it.hasChanged)).toEqual([]);
  },
);
