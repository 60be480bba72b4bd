// The kernel's own contract, below the public API: the run step of a query writes only the workspace, and the parts
// of a batch do not depend on each other.
import { describe, expect, it } from 'vitest';
import { Area, QueryKind } from '../../assembly/protocol.js';
import { Arenas } from '../../bindings/runtime/arena.js';
import { Config } from '../../bindings/check/config.js';
import { Index } from '../../bindings/api/spatial-index.js';
import { callsFor, exam, query } from '../support/answers.js';
import { dimsOf, indexOf, write } from '../support/items.js';
import { instancesOf } from '../support/kernels.js';
import { cross, pairDistance, SHAPES, structuresFor } from '../support/matrix.js';
import { Oracle } from '../support/oracle.js';
import { Questioner } from '../support/questions.js';
import { Random, times } from '../support/random.js';
import { randomItems, terrain } from '../support/scenes.js';
import { spread, turnOf } from '../support/spread.js';

const modules = { 'usual limits': 'checked-simd', 'tiny limits': 'tiny-simd' };

/** The real bindings, on a kernel some of whose exports are replaced by what `replace` returns. */
function spatialOn(build, replace) {
  const arenas = new Arenas(
    instancesOf(build, (exports, buffer) => ({ ...exports, ...replace(exports, Buffer.from(buffer)) })),
  );
  return { createIndex: (options) => new Index(arenas, new Config(options)) };
}

/** Compares all memory up to the index's scratch, except the workspace, before and after each step. */
function watchSteps(changes) {
  return (exports, bytes) => {
    const workspace = exports.address(0, Area.Workspace);
    const workspaceEnd = workspace + bytes.readInt32LE(exports.describe(0, Area.Workspace) + 8);
    const watched =
      (step) =>
      (index, kind, ...rest) => {
        const outside = () =>
          Buffer.concat([
            bytes.subarray(0, workspace),
            bytes.subarray(workspaceEnd, exports.address(index, Area.Scratch)),
          ]);
        const before = outside();
        const result = exports[step](index, kind, ...rest);
        changes[step].push({ kind, hasChanged: !outside().equals(before) });
        return result;
      };
    const [run, commit] = [watched('run'), watched('commit')];
    function ask(index, kind) {
      exports.prepare(index, kind);
      const count = run(index, kind, 0);
      commit(index, kind);
      return count;
    }
    return { run, commit, ask };
  };
}

function runBackward(exports) {
  let parts = 0;
  return {
    begin: (index, kind) => (parts = exports.begin(index, kind)),
    run: (index, kind, part) => exports.run(index, kind, parts - 1 - part),
  };
}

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
  const assertBatches = exam(oracle, batches);
  const assertAnswers = exam(oracle, [
    query('withinRadius', [[500, 500, 500].slice(0, land.dims), 200], { sorted: false, distances: false }),
    query('withinRadius', [[500, 500, 500].slice(0, land.dims), 200]),
    ...callsFor(format.shape).flatMap((call) => times(3, () => questioner.draw(call))),
    query('pairs', [], { distance, against: { format, items: items.slice(0, 50) }, contacts: true }),
    ...batches,
  ]);

  describe.each(spread(structuresFor(format.axes), turnOf(format)))('on %s', (structure) => {
    it.each(Object.keys(modules))(
      'running a query changes no byte outside the workspace, with %s',
      (build) => {
        const changes = { run: [], commit: [] };
        const index = indexOf(
          spatialOn(modules[build], watchSteps(changes)),
          { ...format, structure },
          items,
        );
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
        expect(new Set(changes.run.map((it) => it.kind)).size).toBe(
          QueryKind.Sums - 2 + +hasNeighbors + +callsFor(format.shape).includes('neighborSums') + +hasRings,
        );
        // The same comparison does see the counters that a commit writes.
        expect(changes.commit.some((it) => it.hasChanged)).toBe(true);
      },
    );

    it("a batch's parts give the same answer in reverse order", () => {
      let runs = 0;
      const spatial = spatialOn(modules['tiny limits'], (exports) => {
        const steps = runBackward(exports);
        return { ...steps, run: (...args) => (runs++, steps.run(...args)) };
      });
      assertBatches(indexOf(spatial, { ...format, structure }, items));
      expect(runs).toBeGreaterThan(5 * batches.length);
    });
  });
});
