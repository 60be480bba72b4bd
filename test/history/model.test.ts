import fc from 'fast-check';
import { describe, it } from 'vitest';
import { OPERATION_DECK, OPERATIONS } from '../fuzz/operations.js';
import { Session } from '../fuzz/session.js';
import { everyBuild } from '../support/backends.js';
import { AXES, SHAPES, structuresFor } from '../support/matrix.js';
import { Random } from '../support/random.js';
import { TERRAINS } from '../support/scenes.js';
import { isQuickRun, spread } from '../support/spread.js';

const SEED = 20_240;
const RUNS = isQuickRun ? 2 : 8;
const seeds = fc.noShrink(fc.noBias(fc.nat()));

/** Each command has a seed of its own, so that it does the same when shrinking drops those before it. */
const command = (name: string) =>
  seeds.map((seed) => ({
    check: () => true,
    run(_oracle, session: Session) {
      session.random = new Random(seed);
      OPERATIONS[name](session);
      OPERATIONS.validate(session);
    },
    toString: () => `${name}(${seed})`,
  }));

describe.each(AXES)(`random call sequences in %s (seed ${SEED})`, (axes) => {
  it.each(spread(structuresFor(axes), AXES.indexOf(axes), 2))(
    '%s follows the oracle on every backend and keeps its invariants',
    (structure) => {
      const turn = AXES.indexOf(axes) + structuresFor(axes).indexOf(structure);
      const setups = fc.record({
        shape: fc.constantFrom(...spread(SHAPES, turn)),
        capacity: fc.noBias(fc.integer({ min: 0, max: 200 })),
        terrain: fc.constantFrom(...TERRAINS),
        seed: seeds,
      });
      const histories = fc.commands(OPERATION_DECK.map(command), { maxCommands: 60, size: 'max' });
      const property = fc.property(setups, histories, (setup, commands) => {
        const session = new Session(everyBuild, { ...setup, axes, structure });
        OPERATIONS.build(session);
        fc.modelRun(() => ({ model: session.oracle, real: session }), commands);
        session.dispose();
      });
      fc.assert(property, { seed: SEED + AXES.indexOf(axes), numRuns: RUNS, includeErrorInReport: true });
    },
  );
});
