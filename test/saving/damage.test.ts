// A share of what the fuzzer does to saved bytes, on every structure.
import { runInNewContext } from 'node:vm';
import { describe, it } from 'vitest';
import { OPERATIONS } from '../fuzz/operations.js';
import { Session } from '../fuzz/session.js';
import { checked, released } from '../support/backends.js';
import { AXES, SHAPES, structuresFor } from '../support/matrix.js';
import { times } from '../support/random.js';
import { TERRAINS } from '../support/scenes.js';
import { isQuickRun } from '../support/spread.js';

const HANG_MS = 60_000;

const spatials = { 'checked simd': checked['checked simd'], js: released.js };

describe.each(AXES)('damaged bytes of an index in %s', (axes) => {
  it.each([...structuresFor(axes), 'bvh', 'kd-tree'].map((it, i) => [it, i + 10 * AXES.indexOf(axes)]))(
    'are refused or answer rightly: %s, seed %i',
    (structure, seed) => {
      const setup = { shape: SHAPES[seed % SHAPES.length], terrain: TERRAINS[seed % TERRAINS.length] };
      const session = new Session(spatials, { ...setup, axes, structure, capacity: 90, seed });
      OPERATIONS.build(session);
      // A script's timeout is the one thing that can interrupt an endless loop in WebAssembly.
      const run = () => times(isQuickRun ? 12 : 200, () => OPERATIONS.restoreDamaged(session));
      runInNewContext('run()', { run }, { timeout: HANG_MS });
      session.dispose();
    },
  );
});
