// Random histories against the model. With no variable set, the same few every time.
//   FUZZ_SECONDS  soak for this long and to the end of a round, from a random seed
//   FUZZ_SEED     start from this seed instead
//   FUZZ_BUILDS   only `tiny`, which is quicker and the likeliest to fail, or only `all`
//   FUZZ_REPLAY   play just the history that a failure printed
import { randomInt } from 'node:crypto';
import { it } from 'vitest';
import { loadChecked } from '../support/checked.js';
import { withHelpers } from '../support/helpers.js';
import { isQuickRun } from '../support/spread.js';
import { search } from './search.js';
import { OWN_ORDER } from './session.js';

/** Made anew for each history, so that neither their memories nor the order of the helpers' parts depend on those before. */
const tiny = async () => ({
  [OWN_ORDER]: await loadChecked('tiny', 'simd'),
  [`${OWN_ORDER} and helpers`]: withHelpers('tiny-simd', 2),
});

// Imported late, so that `tiny` runs with only its own kernel built.
const all = async () => ({ ...(await tiny()), ...(await import('../support/backends.js')).everyBuild });

const SUITES = [
  // The oracle spends seconds on thousands of items, and hundreds reach nearly all the tiny limits.
  { builds: 'tiny', load: tiny, largest: 600, runs: 20, seed: 1_000 },
  { builds: 'all', load: all, runs: 10, seed: 2_000 },
];

function wholeNumber(name: string) {
  const text = process.env[name];
  if (text && !/^\d+$/.test(text)) throw new Error(`${name} takes a whole number, not ${text}`);
  return text ? Number(text) : undefined;
}

const { FUZZ_BUILDS, FUZZ_REPLAY: replay } = process.env;
const seconds = wholeNumber('FUZZ_SECONDS');
const firstSeed = wholeNumber('FUZZ_SEED') ?? (seconds ? randomInt(1e9) : undefined);
const suites = SUITES.filter(({ builds }) => !FUZZ_BUILDS || builds === FUZZ_BUILDS);
if (suites.length === 0) throw new Error(`FUZZ_BUILDS takes tiny or all, not ${FUZZ_BUILDS}`);

async function assertNoFailure(suite, settings) {
  const failure = await search(suite, settings);
  if (!failure) return;
  const command = `FUZZ_BUILDS=${suite.builds} FUZZ_REPLAY=${failure.replay} npx vitest run test/fuzz/fuzz.test.ts`;
  const heading = `History ${failure.runs} failed, and shrank to:`;
  throw new Error([heading, failure.calls, `Replay with: ${command}`].join('\n\n'), { cause: failure.cause });
}

// No timeout: `search` has its own, which leave time to shrink.
it.for(suites)('random histories follow the model on builds: $builds', { timeout: 0 }, async (suite) => {
  if (replay) return assertNoFailure(suite, { replay });
  const start = firstSeed ?? suite.seed;
  const end = Date.now() + (1000 * seconds) / suites.length;
  let rounds = 0;
  // In rounds, so that the end of a soak never cuts shrinking short.
  do await assertNoFailure(suite, { seed: start + rounds++, runs: suite.runs });
  while (seconds ? Date.now() < end : !isQuickRun && rounds < 8);
  if (seconds)
    console.log(`${rounds * suite.runs} histories passed on ${suite.builds} builds, from seed ${start}`);
});
