// Plays histories until one fails, and shrinks that one.
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { histories } from './commands.js';
import { World } from './world.js';

const HANG_MS = 60_000;
/** After this long, a failure is reported as far as it has shrunk. */
const PATIENCE_MS = 600_000;

function play(builds, commands) {
  const world = new World(builds);
  function run() {
    fc.modelRun(() => ({ model: world.models, real: world }), commands);
    for (const name of [...world.models.keys()]) world.close(name);
  }
  try {
    // A script's timeout is the one thing that can interrupt an endless loop in WebAssembly.
    runInNewContext('run()', { run }, { timeout: HANG_MS, displayErrors: false });
  } catch (cause) {
    world.abandon();
    throw Object.assign(new Error('a history failed', { cause }), { transcript: world.transcript });
  }
}

/**
 * Returns the failure, if there is one. Its `replay`, passed in place of the other settings, plays just that history.
 * `load` gives the builds, by label, and is called for each history.
 */
export async function search({ load, largest = Infinity }, { seed = 0, runs = 1, replay = '' }) {
  const [replayedSeed, path, replayPath] = replay.split(',');
  const property = fc.asyncProperty(histories(largest, replayPath), async (history) =>
    play(await load(), history),
  );
  const details = await fc.check(property, {
    ...(replay
      ? { seed: Number(replayedSeed), path, numRuns: 1, endOnFailure: true }
      : { seed, numRuns: runs }),
    interruptAfterTimeLimit: PATIENCE_MS,
    markInterruptAsFailure: true,
  });
  if (!details.failed) return undefined;
  if (!details.errorInstance?.transcript)
    throw details.errorInstance ?? new Error(fc.defaultReportMessage(details));
  // fast-check gives this out only in the text of the commands.
  const [, foundPath] = /replayPath="(.*?)"/.exec(details.counterexample[0]);
  return {
    runs: details.numRuns,
    calls: String(details.errorInstance.transcript),
    cause: details.errorInstance.cause,
    replay: replay || [details.seed, details.counterexamplePath, foundPath].join(),
  };
}
